"""Finds work that looks as if it needs an approval, but can be reached without one."""

from functools import cache, reduce
from itertools import count
from operator import or_

from loomwire_engine.flow import Join
from loomwire_engine.kinds import approval
from loomwire_engine.kinds.base import Verdict
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_engine.validation.paths import NO_PATH, PathAnalysis
from loomwire_engine.validation.structure import Structure
from loomwire_engine.values.steps import Steps
from loomwire_i18n import Reason


def bypassed_approvals(analysis: PathAnalysis) -> Steps[list[Finding]]:
    structure, found = analysis.structure, []
    upstream = cache(lambda: _approvals_upstream(structure, analysis))
    for target, wires in analysis.arriving.items():
        yield
        if structure.nodes[target].join is Join.ALL:
            continue
        for gate in wires:
            if gate.port != Verdict.APPROVED or structure.settings[gate.source].kind is not approval.KIND:
                continue
            refused = analysis.algebra.without(analysis.worked[gate.source], analysis.taken[gate.source, gate.port])
            for other in wires:
                if analysis.algebra.both(refused, analysis.taken[other.source, other.port]) == NO_PATH:
                    continue
                if upstream()[gate.source] & ~upstream()[other.source]:
                    node, asker, source = (structure.nodes[name].title for name in (target, gate.source, other.source))
                    reason = Reason("approval_bypassed", node=node, approval=asker, source=source)
                    found.append(Finding(reason, Severity.WARNING, target, gate, hint=Reason("hint_join_all")))
                    break
    return found


def _approvals_upstream(structure: Structure, analysis: PathAnalysis) -> dict[str, int]:
    """For each node, a bit for each approval at or before it. A flow is opened with this check, so without networkx."""
    upstream: dict[str, int] = {}
    bits = (1 << number for number in count())
    for node, _ in structure.outline:
        own = next(bits) if structure.settings[node].kind is approval.KIND else 0
        upstream[node] = reduce(or_, (upstream[wire.source] for wire in analysis.arriving.get(node, ())), own)
    return upstream
