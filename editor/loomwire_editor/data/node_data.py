"""What a node can read and what it gave, from a source where it has values and from shapes where it has none."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from loomwire_editor.value_viewer.expected import expected
from loomwire_editor.value_viewer.references import ItemVariable, item_of, items_around
from loomwire_editor.value_viewer.sources import DataSource, NodeScope
from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.expressions import PREVIEW_WORK, compile_expression
from loomwire_engine.flow import BODY
from loomwire_engine.kinds.base import When
from loomwire_engine.shapes import ANY
from loomwire_engine.validation import ValidationReport
from loomwire_engine.validation.structure import Structure
from loomwire_engine.values import Json
from loomwire_i18n import Refusal, tr

_BUILT_IN = ("input", "loop", "error", "run", "now")  # in the order in which they are listed, after the flow's own


class Origin(Enum):
    STEP = auto()  # of this very node
    UPSTREAM = auto()  # it did not run: what the nodes before it left
    SHAPES = auto()
    PENDING = auto()  # the source is working it out


class NodeValues(NamedTuple):
    values: Mapping[str, Json]  # masked. Only the names that an expression could have can be dragged.
    origin: Origin
    port: str | None = None


def scope_of(report: ValidationReport, source: DataSource | None, node: str) -> NodeScope | None:
    if source is None or node not in report.structure.nodes:
        return None
    if not source.has_step(node):
        left = _left_for(report.structure, source, node)
        return None if left is None else NodeScope(_with_round(report.structure, node, left))
    if (step := source.step(node)) is None:
        return None
    assigned = {name: step.left.true[name] for name in step.assigned} if step.left else {}
    return NodeScope(step.seen, source.title(), assigned)


def read_by(report: ValidationReport, source: DataSource | None, node: str) -> NodeValues:
    """A loop has what its `collect` can read, since that takes in the rest."""
    structure, scope = report.structure, scope_of(report, source, node)
    when = When.ROUND_END if structure.is_loop(node) else When.VISIT
    values: Mapping[str, Json] = {}
    if scope is not None:
        # A loop with nothing inside has no steps to tell its rounds by.
        seen = scope if scope.in_round else _with_round(structure, node, scope)
        values = seen.in_round.get(when, seen)
    visible = report.variables.visible(node, when)
    items = {item.name for item in items_around(structure, node, when)}
    own = [name for name in visible if name not in (*_BUILT_IN, "secrets")]
    names = [name for name in own if name in items] + [name for name in reversed(own) if name not in items]
    names += [name for name in _BUILT_IN if name in visible and (name != "error" or name in values)]
    shapes = {} if all(name in values for name in names) else report.shapes_seen_by(node, when)
    shown = {name: values[name] if name in values else expected(shapes.get(name, ANY)) for name in names}
    if scope is not None:
        return NodeValues(shown, Origin.STEP if scope.source else Origin.UPSTREAM)
    return NodeValues(shown, Origin.PENDING if source and source.has_step(node) else Origin.SHAPES)


def given_by(report: ValidationReport, source: DataSource | None, node: str) -> NodeValues:
    structure, step = report.structure, source.step(node) if source else None
    names = ["input"] if node == structure.trigger else _written_by(structure, node)
    values: dict[str, Json] = {}
    if step and step.left is not None:
        values = {"input": step.left["input"]} if node == structure.trigger else dict(step.assigned)
        if step.failure is not None:
            return NodeValues({f"({tr('data.failure')})": step.failure}, Origin.STEP, step.port)
        if step.result is not None and not values:
            values[f"({tr('column.result')})"] = step.result
    if missing := [name for name in names if name not in values]:
        after = next((wire.target for wire in structure.wires if wire.source == node and wire.port != BODY), "")
        shapes = report.shapes_seen_by(after)
        values |= {name: expected(shapes.get(name, ANY)) for name in missing}
    if step and step.left is not None:
        return NodeValues(values, Origin.STEP, step.port)
    return NodeValues(values, Origin.PENDING if source and source.has_step(node) and not step else Origin.SHAPES)


def _written_by(structure: Structure, node: str) -> list[str]:
    uses = structure.settings[node].uses
    return [slot.text for slot, read in uses if read is None and slot.when is When.VISIT]


def _left_for(structure: Structure, source: DataSource, node: str) -> MaskedScope | None:
    """What the nearest node before it left, less what the nodes between would set. Nothing in it is evaluated."""
    between: list[tuple[str, bool]] = []
    for earlier, is_entered in _way_back(structure, source, node):
        if not source.has_step(earlier):
            between.append((earlier, is_entered))
            continue
        if (step := source.step(earlier)) is None:
            return None
        if is_entered:
            seen = step.seen if step.seen.in_round else _with_round(structure, earlier, step.seen)
            left = seen.in_round.get(When.ROUND_START, seen)
        else:
            left = step.seen if step.left is None else step.left
        for each, enters in reversed(between):
            if enters:
                left = _with_round(structure, each, left).in_round[When.ROUND_START]
            elif not structure.nodes[each].disabled:
                stale = _written_by(structure, each)
                left = MaskedScope({name: left[name] for name in left if name not in stale})
        return left
    return None


def _way_back(structure: Structure, source: DataSource, node: str) -> Iterator[tuple[str, bool]]:
    """The nodes before it, nearest first, each with whether it is a loop around it. A branch that ran is preferred."""
    wires_to: dict[str, list[tuple[str, bool]]] = {}
    for wire in structure.wires:
        wires_to.setdefault(wire.target, []).append((wire.source, wire.port == BODY))
    while node != structure.trigger:
        if before := wires_to.get(node):
            found = next((each for each in before if source.has_step(each[0])), before[0])
        elif loop := next(iter(structure.regions.around(node)), None):
            found = loop, True
        else:  # not wired up yet, so it is taken for the flow's next step
            ran = (row.node for row in reversed(structure.outline) if source.has_step(row.node))
            yield from [(last, False) for last in ran if not structure.regions.depth[last]][:1]
            return
        yield found
        node = found[0]


def _with_round(structure: Structure, node: str, scope: MaskedScope) -> MaskedScope:
    """For a loop that has had no round, its first item stands for all."""
    if not structure.is_loop(node):
        return scope
    values = {name: scope[name] for name in scope if name != "loop"}
    made = MaskedScope({name: scope[name] for name in scope})
    if item := item_of(structure, node):
        values.pop(item.name, None)
        values |= _first_item(item, scope)
    made.in_round = dict.fromkeys((When.ROUND_START, When.ROUND_END), MaskedScope(values))
    return made


def _first_item(item: ItemVariable, scope: MaskedScope) -> dict[str, Json]:
    with suppress(Refusal):
        items = scope.evaluate(compile_expression(item.of), PREVIEW_WORK)
        if isinstance(items, list) and items:
            return {item.name: items[0]}
    return {}
