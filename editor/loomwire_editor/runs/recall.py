"""The variables that a node saw, as far as a run's record tells."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from loomwire_editor.runs.follower import RunFollower
from loomwire_engine.expressions import compile_expression
from loomwire_engine.flow import Node
from loomwire_engine.kinds import foreach
from loomwire_engine.values import Json, format_iso
from loomwire_i18n import Refusal

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Step


def variables_seen(follower: RunFollower, node: str, loops: Sequence[Node]) -> dict[str, Json] | None:
    """The run's latest variables, the items of the rounds shown, and over both what the node is recorded to have read.

    `loops` are those around it today, outermost first: a node that was added since the run gets a preview too.
    """
    report, marks, step = follower.report, follower.marks, follower.steps.get(node)
    if report is None or report.state is None or marks is None:
        return None
    state, now = report.state, step.started_at if step else report.run.started_at
    seen: dict[str, Json] = {"input": state.input, "run": state.run, "now": format_iso(now)} | state.variables
    if state.error:
        seen["error"] = state.error.shown()
    for loop in loops:
        number = marks.rounds.get(loop.id, (1, 1))[0]
        facts: dict[str, Json] = {"index": number, "index0": number - 1, "first": number == 1}
        if len(items := _items(loop, seen)) >= number:
            seen[str(loop.config.get("as", "item"))] = items[number - 1]
            facts |= {"last": number == len(items), "length": len(items)}
        seen["loop"] = facts
    return _as_recorded(seen, report, step) if step else seen


def _items(loop: Node, seen: dict[str, Json]) -> list[Json]:
    text = loop.config.get("items")
    if loop.kind == foreach.KIND.name and isinstance(text, str):
        with suppress(Refusal):
            items = compile_expression(text).value(seen)
            return items if isinstance(items, list) else []
    return []


def _as_recorded(seen: dict[str, Json], report: "RunReport", step: "Step") -> dict[str, Json]:
    entry, place = step.last, report.version.program.places.get(step.last.node)
    if place is None or entry.abridged or entry.answered or not isinstance(entry.inputs, dict):
        return seen
    for path, read in place.reads.items():
        if path in entry.inputs and read.name != "secrets":
            seen[read.name] = _with(seen.get(read.name), read.keys, entry.inputs[path])
    return seen


def _with(whole: Json, keys: Sequence[str | int], value: Json) -> Json:
    if not keys:
        return value
    key = keys[0]
    if isinstance(key, str):
        fields = whole if isinstance(whole, dict) else {}
        return fields | {key: _with(fields.get(key), keys[1:], value)}
    if isinstance(whole, list) and 0 <= key < len(whole):
        return [*whole[:key], _with(whole[key], keys[1:], value), *whole[key + 1 :]]
    return whole
