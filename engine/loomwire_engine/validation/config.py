"""Parses and checks one node's config, whatever is around the node."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from loomwire_engine.expressions import ExpressionInvalid, Read, compile_expression, compile_template, is_name
from loomwire_engine.flow import Node
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Config, Family, Kind, Loop, Problem, Role, Slot, When
from loomwire_engine.kinds.base.disabled import SKIPPED
from loomwire_engine.kinds.base.fields import CONNECTION_NAME
from loomwire_engine.validation.findings import Correction, Finding, Severity
from loomwire_engine.validation.spelling import place_of, respelt
from loomwire_engine.values import parse_duration
from loomwire_engine.values.shape import describe_error, nearest, spell_path
from loomwire_i18n import Reason, Refusal

RESERVED_NAMES = frozenset({"input", "run", "now", "secrets", "error", "loop"})


@dataclass(frozen=True, slots=True)
class ParsedConfig:
    """A node's parsed config. A draft with mistakes still gives its ports and variables."""

    kind: Kind[Any] | None
    config: Config | None  # None unless its shape is right
    ports: tuple[str, ...]
    uses: tuple[tuple[Slot, Read | None], ...]  # in order: each read, and with None each write
    findings: tuple[Finding, ...]
    is_parallel: bool = False
    has_expressions: bool = False
    draft: dict[str, Any] = field(default_factory=dict, compare=False)
    foreseen: dict[object, object] = field(default_factory=dict, compare=False)  # a cache for `ShapeAnalysis`

    @property
    def calls(self) -> bool:
        return self.kind is not None and self.kind.starts_runs

    @property
    def collects(self) -> bool:
        """Such a loop has a use with no nodes inside it."""
        return isinstance(self.kind, Loop) and bool(self.draft.get("collect"))


def parse_config(node: Node) -> ParsedConfig:
    kind = KINDS.get(node.kind)
    if kind is None:
        unknown = Finding(Reason("kind_unknown", kind=node.kind), node=node.id, hint=nearest(node.kind, KINDS))
        saved = node.config.get("save_as")  # it means the same in every kind, so its readers are not at fault
        writes = [(Slot(("save_as",), Role.VARIABLE, When.VISIT, saved), None)] if isinstance(saved, str) else []
        return ParsedConfig(None, None, (), tuple(writes), (unknown,))
    config, findings = _parse(kind, node)
    uses: list[tuple[Slot, Read | None]] = []
    has_code = False
    for slot in kind.slots(node.config):
        has_code |= slot.role.is_expression or (slot.role.is_template and "{{" in slot.text)
        try:
            reads = _reads(slot, kind)
        except ExpressionInvalid as invalid:
            setting, column = spell_path(slot.path), invalid.start + 1
            reason = Reason("expression_invalid", field=setting, column=column, detail=invalid.reason)
            found = Finding(reason, node=node.id, path=slot.path, span=(invalid.start, invalid.end))
            if invalid.reason.code == "function_misspelled":
                wrong, meant = (str(invalid.reason.values[each]) for each in ("name", "meant"))
                found = replace(found, correction=respelt(slot, place_of(slot, wrong, invalid.start), meant))
            findings.append(found)
            continue
        uses.extend((slot, read) for read in reads)
        if problem := _slot_problem(slot):
            findings.append(_finding(node, Problem(slot.path, problem)))
        elif slot.role is Role.VARIABLE:
            uses.append((slot, None))
    is_parallel = isinstance(kind, Loop) and (
        kind.rounds_at_once(config) > 1 if config else kind.drafts_parallel(node.config)
    )
    return ParsedConfig(
        kind, config, kind.ports_for(node.config), tuple(uses), tuple(findings), is_parallel, has_code, node.config
    )


def as_skipped(settings: ParsedConfig) -> ParsedConfig:
    """A loop keeps the name of its item, which the inspector offers to the nodes that it holds."""
    items = tuple((slot, read) for slot, read in settings.uses if read is None and slot.when is When.ROUND_START)
    return ParsedConfig(SKIPPED, SKIPPED.parse({}), SKIPPED.ports, items, ())


def _parse(kind: Kind[Any], node: Node) -> tuple[Config | None, list[Finding]]:
    try:
        config = kind.parse(node.config)
    except Refusal as refusal:
        return None, [Finding(refusal.reason, node=node.id)]
    except ValidationError as invalid:
        return None, list(_shape_findings(kind, node, invalid))
    given = [name for name in kind.one_of if node.config.get(name) is not None]
    if kind.one_of and len(given) != 1:
        path = (given[1] if given else kind.one_of[0],)
        names = ", ".join(kind.one_of if given else kind.one_of[1:])
        reason = Reason("setting_one_too_many", names=names) if given else Reason("setting_one_needed", names=names)
        return None, [_finding(node, Problem(path, reason))]
    return config, [*(_finding(node, problem) for problem in kind.check(config)), *unused_settings(kind, node)]


def _shape_findings(kind: Kind[Any], node: Node, invalid: ValidationError) -> Iterator[Finding]:
    absent = [spec.name for spec in kind.fields if spec.name not in node.config]
    errors = invalid.errors()
    hints: dict[object, Reason | None] = {
        error["loc"]: nearest(str(error["loc"][0]), absent)
        for error in errors
        if error["type"] == "extra_forbidden" and len(error["loc"]) == 1
    }
    # A misspelled key is one mistake, not also a missing one.
    misspelled = {(hint.values["name"],) for hint in hints.values() if hint}
    for error in errors:
        if error["loc"] not in misspelled:
            hint = hints.get(error["loc"])
            found = _finding(node, Problem(error["loc"], describe_error(error), hint=hint))
            yield replace(found, correction=Correction(str(hint.values["name"])) if hint else None)


def _finding(node: Node, problem: Problem) -> Finding:
    setting = spell_path(problem.path) or node.title  # a rule about the whole config has no path
    reason = problem.reason if problem.whole else Reason("config_invalid", field=setting, problem=problem.reason)
    severity = Severity.WARNING if problem.is_warning else Severity.ERROR
    return Finding(reason, severity, node.id, None, problem.path, problem.span, problem.hint, _line(node, problem))


def _line(node: Node, problem: Problem) -> int | None:
    if problem.span is None:
        return None
    code = (
        slot.text for slot in KINDS[node.kind].slots(node.config) if (slot.path, slot.role) == (problem.path, Role.CODE)
    )
    return next((text.count("\n", 0, problem.span[0]) + 1 for text in code), None)


def _reads(slot: Slot, kind: Kind[Any]) -> tuple[Read, ...]:
    if slot.role.is_expression:
        reads = compile_expression(slot.text).reads
    else:
        reads = compile_template(slot.text).reads if slot.role.is_template else ()
    for read in reads:
        if read.name == "secrets" and not (kind.reads_secrets and slot.role is not Role.DURATION):
            raise ExpressionInvalid(Reason("secret_out_of_place"), read.start, read.end)
        if read.name == "secrets" and not (read.bare and len(read.keys) == 1):
            raise ExpressionInvalid(Reason("secret_not_bare"), read.start, read.end)
    return reads


def _slot_problem(slot: Slot) -> Reason | None:
    if slot.role is Role.VARIABLE and slot.text in RESERVED_NAMES:
        return Reason("setting_reserved", name=slot.text)
    if slot.role is Role.VARIABLE and not is_name(slot.text):
        return Reason("setting_not_name", name=slot.text)
    if slot.role is Role.CONNECTION and not CONNECTION_NAME.fullmatch(slot.text):
        return Reason("shape_connection_name")
    if slot.role is Role.DURATION and "{{" not in slot.text and parse_duration(slot.text) is None:
        return Reason("shape_duration")
    return None


def unused_settings(kind: Kind[Any], node: Node) -> Iterator[Finding]:
    """An error where the flow would do something else than it reads, and a warning for a mere leftover.

    `content` with no `op` reads the file that was to be written, and a `cron` on another trigger never fires.
    """
    config, unused = node.config, set(kind.unused_fields(node.config))
    selector = kind.selector or ""
    in_doubt = kind.family is Family.TRIGGER or selector not in config
    for spec in kind.fields:
        name = spec.name
        if name not in unused or config.get(name) in (None, spec.default):
            continue
        if in_doubt and (choices := _choices_that_use(kind, config, name)):
            problem = Reason("setting_needs_choice", selector=selector, choices=", ".join(choices))
            yield Finding(Reason("config_invalid", field=name, problem=problem), node=node.id, path=(name,))
        else:
            yield Finding(Reason("setting_unused", field=name), Severity.WARNING, node.id, path=(name,))


def _choices_that_use(kind: Kind[Any], config: dict[str, Any], name: str) -> list[str]:
    return [
        choice
        for spec in kind.fields
        if spec.name == kind.selector
        for choice in spec.choices
        if name not in kind.unused_fields(config | {spec.name: choice})
    ]
