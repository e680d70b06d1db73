"""Finds work that looks as if it needs an approval, but can be reached without one."""

from collections.abc import Iterator
from functools import cache

from loomwire_engine.flow import Join
from loomwire_engine.kinds import approval
from loomwire_engine.kinds.base import Verdict
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_engine.validation.passes import PathAnalysis
from loomwire_engine.validation.structure import Structure
from loomwire_engine.validation.ways import NO_PATH
from loomwire_i18n import Reason


def bypassed_approvals(structure: Structure, passes: PathAnalysis) -> Iterator[Finding]:
    graph = cache(lambda: structure.graph)
    for target, wires in passes.arriving.items():
        if structure.nodes[target].join is Join.ALL:
            continue
        for gate in wires:
            if gate.port != Verdict.APPROVED or structure.settings[gate.source].kind is not approval.KIND:
                continue
            refused = passes.diagrams.without(passes.worked[gate.source], passes.taken[gate.source, gate.port])
            for other in wires:
                if passes.diagrams.both(refused, passes.taken[other.source, other.port]) == NO_PATH:
                    continue
                if not graph().has_path(gate.source, other.source):
                    node, asker, source = (structure.nodes[name].title for name in (target, gate.source, other.source))
                    reason = Reason("approval_bypassed", node=node, approval=asker, source=source)
                    yield Finding(reason, Severity.WARNING, target, gate, hint=Reason("hint_join_all"))
                    break
