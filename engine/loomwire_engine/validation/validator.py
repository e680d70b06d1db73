"""Runs every rule over a flow."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from loomwire_engine.flow import Flow, FlowChange, Node, OutlineRow
from loomwire_engine.flow.beside import flow_beside
from loomwire_engine.flow.model import MAX_CONCURRENT, MAX_ROUNDS, MAX_VISITS
from loomwire_engine.kinds import approval
from loomwire_engine.kinds.base import When
from loomwire_engine.kinds.base.foresight import CalledFlow
from loomwire_engine.shapes import NULL, Shape, union
from loomwire_engine.validation.approvals import bypassed_approvals
from loomwire_engine.validation.config import ParsedConfig, parse_config
from loomwire_engine.validation.findings import Finding, FlowInvalid, Severity
from loomwire_engine.validation.keys import unknown_keys
from loomwire_engine.validation.paths import PathAnalysis, Phase
from loomwire_engine.validation.races import RaceAnalysis
from loomwire_engine.validation.shapes import ShapeAnalysis
from loomwire_engine.validation.structure import Structure
from loomwire_engine.validation.variables import VariableAnalysis, may_read_unset
from loomwire_engine.values.steps import Steps, Stepwise
from loomwire_i18n import Reason

_MOST_CALLED = 64
T = TypeVar("T")


class _Analyses:
    """The analyses that follow every way through a flow. Each is done on first use, and may be done in steps."""

    def __init__(self, structure: Structure, folder: Path | None) -> None:
        # None refers back to this object, so an outdated one is freed at once, with no garbage to collect.
        self.paths = paths = Stepwise(lambda: PathAnalysis(structure.as_run()).steps())
        self.variables = _after(paths, lambda found: VariableAnalysis(found).steps())
        self.shapes = _after(paths, lambda found: ShapeAnalysis(found, partial(_called, folder)).steps())
        self.races = _after(paths, lambda found: RaceAnalysis(found).steps())


class ValidationReport:
    """All findings on a flow, with the structure that they were found in. They are worked out on first use."""

    def __init__(self, structure: Structure, unchecked: Flow | None = None, folder: Path | None = None) -> None:
        """`unchecked` is the part of the flow that may have unknown keys, if that is not all of it.

        The flows that it calls are looked for in `folder`.
        """
        self.structure, self.folder = structure, folder
        self._key_findings = [unknown.finding for unknown in unknown_keys(unchecked or structure.flow)]
        self._analyses = _Analyses(structure, folder)
        self._findings = Stepwise(partial(_find, structure, self._key_findings, self._analyses))

    @property
    def findings(self) -> list[Finding]:
        """Errors first."""
        return self._findings.result()

    @property
    def is_checked(self) -> bool:
        """Whether the findings can be read with no more work."""
        return self._findings.is_done

    def steps(self) -> Steps[None]:
        """Works out the findings, the variables and their shapes ahead of their use."""
        for work in (self._findings, self._analyses.variables, self._analyses.shapes):
            yield from work.steps()

    def revised(self, flow: Flow, change: FlowChange | None = None) -> "ValidationReport":
        """The same as a new report on the edited flow, for less work. A `change` from this flow to it spares more."""
        if change is None or change.before is not self.structure.flow or change.after is not flow:
            change = FlowChange(self.structure.flow, flow)
        structure = self.structure.revised(change)
        if not change.only_moves:
            return ValidationReport(structure, None if self._key_findings else _edited_part(change), self.folder)
        moved = copy(self)
        moved.structure = structure
        return moved

    def judge_change(self, changed: Flow) -> Steps[Finding | None]:
        """The first error of structure, or else the first race, that the changed flow has and this one has not.

        Only the search for races takes more than one step.
        """
        structure = self.structure.revised(FlowChange(self.structure.flow, changed))
        if error := _first_new(structure.errors, self.structure.errors):
            return error
        if not structure.parallel_loops:
            return None
        yield
        races = yield from _Analyses(structure, None).races.steps()
        return _first_new(races, (yield from self._analyses.races.steps())) if races else None

    @property
    def variables(self) -> VariableAnalysis:
        return self._after_findings(self._analyses.variables)

    def shapes_seen_by(self, node: str, when: When = When.VISIT) -> Mapping[str, Shape]:
        """For a node that is not wired up yet, those at the end of the flow."""
        phase = Phase.ROUND_END if when is When.ROUND_END else Phase.VISIT
        return self._after_findings(self._analyses.shapes).seen_by(node, phase)

    def advice(self, node: str) -> list[Finding]:
        """What will be wrong with an unreachable node's settings once it is wired up, as warnings."""
        structure = self.structure
        if node not in structure.nodes or node in structure.switched_off or not structure.is_unreachable(node):
            return []
        return [replace(each, severity=Severity.WARNING) for each in structure.settings[node].findings]

    @property
    def reads_other_flows(self) -> bool:
        return self.folder is not None and any(each.calls for each in self.structure.notable.values())

    @property
    def has_errors(self) -> bool:
        return any(finding.severity is Severity.ERROR for finding in self.findings)

    def raise_errors(self) -> None:
        if self.has_errors:
            raise FlowInvalid(self.findings)

    def _after_findings(self, analysis: Stepwise[T]) -> T:
        """The analyses draw on one allowance of work, so findings stay the same only if theirs come first."""
        self._findings.result()
        return analysis.result()


class Validator:
    """Caches parsed configs, so that checking an edited flow parses only those that changed."""

    def __init__(self) -> None:
        self._read: dict[str, tuple[Node, ParsedConfig]] = {}

    def settings(self, node: Node) -> ParsedConfig:
        known = self._read.get(node.id)
        if known is None or known[0].config is not node.config or known[0].kind != node.kind:
            known = self._read[node.id] = (node, parse_config(node))
        return known[1]

    def check(self, flow: Flow, folder: Path | None = None) -> ValidationReport:
        """With the `folder` of its file, what it gives to and takes from the flows beside it is checked too."""
        return ValidationReport(Structure(flow, self.settings), folder=folder)


def validate(flow: Flow, folder: Path | None = None) -> list[Finding]:
    """Every finding, errors first. A flow with no error can run."""
    return Validator().check(flow, folder).findings


def outline(flow: Flow) -> list[OutlineRow]:
    """The reachable nodes in run order, each with the number of loops around it."""
    return Structure(flow, parse_config).outline


def _after(paths: Stepwise[PathAnalysis], analyze: Callable[[PathAnalysis], Steps[T]]) -> Stepwise[T]:
    def steps() -> Steps[T]:
        return (yield from analyze((yield from paths.steps())))

    return Stepwise(steps)


def _find(drawn: Structure, key_findings: list[Finding], analyses: _Analyses) -> Steps[list[Finding]]:
    structure, off = drawn.as_run(), drawn.switched_off
    notable = structure.notable
    telling = [each for name, each in notable.items() if name not in off and not structure.is_unreachable(name)]
    yield
    found = [*key_findings, *_limit_errors(structure.flow), *structure.errors]
    found += [finding for settings in telling for finding in settings.findings]
    found += drawn.warnings
    yield
    # These rules follow every way through the flow, so each runs only if there is something for it to judge.
    if may_read_unset(structure, telling):
        races = (yield from analyses.races.steps()) if structure.parallel_loops else []
        found += races
        racing = {(race.node, race.path, race.reason.values["name"]) for race in races}
        for finding in (yield from analyses.variables.steps()).findings:
            if (finding.node, finding.path, finding.reason.values.get("name")) not in racing:
                found.append(finding)
    if any(each.has_expressions or each.calls for each in notable.values()):
        found += (yield from analyses.shapes.steps()).findings
    if any(settings.kind is approval.KIND for settings in telling):
        found += yield from bypassed_approvals((yield from analyses.paths.steps()))
    return sorted(found, key=lambda finding: finding.severity is Severity.WARNING)


def _called(folder: Path | None, name: str) -> CalledFlow | None:
    found = folder and "{{" not in name and flow_beside(folder, name)
    return _as_called(found[0]) if found else None


_called_flows: dict[int, tuple[Flow, CalledFlow]] = {}


def _as_called(flow: Flow) -> CalledFlow:
    """Its own calls are not followed, so a flow may call itself."""
    if id(flow) not in _called_flows:
        if len(_called_flows) > _MOST_CALLED:
            _called_flows.clear()
        structure = Structure(flow, parse_config)
        output = _Analyses(structure, None).shapes.result().output
        trigger = structure.settings[structure.trigger].config if structure.trigger else None
        _called_flows[id(flow)] = flow, CalledFlow(getattr(trigger, "inputs", ()), union(output, NULL).as_likely())
    return _called_flows[id(flow)][1]


def _first_new(errors: list[Finding], known: list[Finding]) -> Finding | None:
    def identity(error: Finding) -> tuple[object, ...]:
        return error.code, error.node, error.wire, error.path, error.span

    seen = set(map(identity, known))
    return next((error for error in errors if identity(error) not in seen), None)


def _edited_part(change: FlowChange) -> Flow:
    """The flow less the nodes and wires that are known to be as before."""
    kept_wires = 0 if change.added_wires is None else len(change.before.wires)
    edited = {"nodes": tuple(change.changed_nodes), "wires": change.after.wires[kept_wires:]}
    return change.after.model_copy(update=edited)


def _limit_errors(flow: Flow) -> Iterator[Finding]:
    for name, value, highest in (
        ("rounds", flow.limits.rounds, MAX_ROUNDS),
        ("visits", flow.limits.visits, MAX_VISITS),
        ("concurrent", flow.limits.concurrent, MAX_CONCURRENT),
    ):
        if value is not None and not 1 <= value <= highest:
            problem = Reason("shape_at_least", limit=1) if value < 1 else Reason("shape_at_most", limit=highest)
            yield Finding(Reason("config_invalid", field=f"limits.{name}", problem=problem), path=("limits", name))
