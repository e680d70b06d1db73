"""Runs every rule over a flow."""

from collections.abc import Iterator
from dataclasses import dataclass

from loomwire_engine.flow import Flow, Node, OutlineRow
from loomwire_engine.flow.model import MAX_ROUNDS, MAX_VISITS
from loomwire_engine.validation.bypass import bypassed_approvals
from loomwire_engine.validation.findings import Finding, FlowInvalid, Severity
from loomwire_engine.validation.passes import Passes
from loomwire_engine.validation.settings import Settings, read_settings
from loomwire_engine.validation.structure import Structure
from loomwire_engine.validation.variables import Variables
from loomwire_i18n import Reason


@dataclass(frozen=True)
class Report:
    findings: list[Finding]  # errors first
    structure: Structure
    variables: Variables

    @property
    def has_errors(self) -> bool:
        return any(finding.severity is Severity.ERROR for finding in self.findings)

    def raise_errors(self) -> None:
        if self.has_errors:
            raise FlowInvalid(self.findings)


class Validator:
    """Remembers what each config came to, so that checking an edited flow reads only the configs that changed."""

    def __init__(self) -> None:
        self._read: dict[str, tuple[Node, Settings]] = {}

    def settings(self, node: Node) -> Settings:
        known = self._read.get(node.id)
        if known is None or known[0].config is not node.config or known[0].kind != node.kind:
            known = self._read[node.id] = (node, read_settings(node))
        return known[1]

    def check(self, flow: Flow) -> Report:
        structure = Structure(flow, self.settings)
        passes = Passes(structure)
        variables = Variables(structure, passes)
        findings = [
            *_limit_errors(flow),
            *structure.errors,
            *(finding for settings in structure.settings.values() for finding in settings.findings),
            *structure.warnings(),
            *variables.findings,
            *bypassed_approvals(structure, passes),
        ]
        findings.sort(key=lambda finding: finding.severity is Severity.WARNING)
        return Report(findings, structure, variables)


def validate(flow: Flow) -> list[Finding]:
    """Every finding, errors first. A flow with no error can run."""
    return Validator().check(flow).findings


def outline(flow: Flow) -> list[OutlineRow]:
    """The reachable nodes in run order, each with the number of loops around it."""
    return Structure(flow, read_settings).outline


def _limit_errors(flow: Flow) -> Iterator[Finding]:
    for name, value, highest in (
        ("rounds", flow.limits.rounds, MAX_ROUNDS),
        ("visits", flow.limits.visits, MAX_VISITS),
    ):
        if not 1 <= value <= highest:
            problem = Reason("shape_at_least", limit=1) if value < 1 else Reason("shape_at_most", limit=highest)
            yield Finding(Reason("config_invalid", field=f"limits.{name}", problem=problem), path=("limits", name))
