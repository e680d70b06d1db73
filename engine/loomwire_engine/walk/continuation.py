"""A state as JSON. Each value that may be large goes through `keep`, so that a store can write it once."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.values import Json
from loomwire_engine.walk.state import Ending, Frame, Mark, OpenLoop, Pending, State, Wait
from loomwire_i18n import Reason, Refusal

FORMAT = 2

Keep = Callable[[Json], Any]
Fetch = Callable[[Any], Any]


def _as_it_is(value: Any) -> Any:
    return value


def state_to_json(state: State, keep: Keep = _as_it_is) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "run": state.run,
        "input": keep(state.input),
        "stack": [[node, mark.value] for node, mark in state.stack],
        "arrivals": {node: list(counts) for node, counts in state.arrivals.items()},
        "variables": {name: keep(value) for name, value in state.variables.items()},
        "loops": [_loop_to_json(loop, keep) for loop in state.loops],
        "visits": state.visits,
        "error": _failure_to_json(state.error, keep),
        "pending": state.pending and _pending_to_json(state.pending),
        "declared": state.declared and {"value": keep(state.declared.value)},
        "ending": state.ending and state.ending.value,
        "output": keep(state.output),
        "failure": _failure_to_json(state.failure, keep),
        "errors": {node: _failure_to_json(failure, keep) for node, failure in state.errors.items()},
        "watched": state.watched,
    }


def state_from_json(stored: dict[str, Any], fetch: Fetch = _as_it_is) -> State:
    if stored["format"] > FORMAT:
        raise Refusal(Reason("continuation_newer", format=stored["format"]))
    if stored["format"] == 1:
        stored = _from_format_1(stored)
    return State(
        run=stored["run"],
        input=fetch(stored["input"]),
        stack=[Frame(node, Mark(mark)) for node, mark in stored["stack"]],
        arrivals={node: (settled, taken) for node, (settled, taken) in stored["arrivals"].items()},
        variables={name: fetch(kept) for name, kept in stored["variables"].items()},
        loops=[_loop_from_json(loop, fetch) for loop in stored["loops"]],
        visits=stored["visits"],
        error=_failure_from_json(stored["error"], fetch),
        pending=stored["pending"] and _pending_from_json(stored["pending"]),
        declared=stored["declared"] and Result(fetch(stored["declared"]["value"])),
        ending=stored["ending"] and Ending(stored["ending"]),
        output=fetch(stored["output"]),
        failure=_failure_from_json(stored["failure"], fetch),
        errors={node: found for node, each in stored["errors"].items() if (found := _failure_from_json(each, fetch))},
        watched=stored["watched"],
    )


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """It had one `error` for all branches."""
    frames = stored["stack"] if stored["pending"] else stored["stack"][:-1]
    coming = [*(node for node, mark in frames if mark == Mark.RUN), *stored["arrivals"]]
    coming += [loop["visit"]["node"] for loop in stored["loops"][-1:]]
    return stored | {"errors": dict.fromkeys(coming, stored["error"]), "watched": {}}


def _loop_to_json(loop: OpenLoop, keep: Keep) -> dict[str, Any]:
    return loop._asdict() | {
        "visit": _pending_to_json(loop.visit),
        "items": keep(loop.items),
        "item": keep(loop.item),
        "collected": [keep(chunk) for chunk in loop.collected],
        "error_before": _failure_to_json(loop.error_before, keep),
    }


def _loop_from_json(stored: dict[str, Any], fetch: Fetch) -> OpenLoop:
    return OpenLoop(**stored)._replace(
        visit=_pending_from_json(stored["visit"]),
        items=fetch(stored["items"]),
        item=fetch(stored["item"]),
        collected=tuple(fetch(chunk) for chunk in stored["collected"]),
        error_before=_failure_from_json(stored["error_before"], fetch),
    )


def _pending_to_json(pending: Pending) -> dict[str, Any]:
    return pending._asdict() | {
        "visited_at": pending.visited_at.isoformat(),
        "attempted_at": pending.attempted_at.isoformat(),
        "wait": pending.wait.value,
        "until": pending.until and pending.until.isoformat(),
    }


def _pending_from_json(stored: dict[str, Any]) -> Pending:
    return Pending(**stored)._replace(
        visited_at=datetime.fromisoformat(stored["visited_at"]),
        attempted_at=datetime.fromisoformat(stored["attempted_at"]),
        wait=Wait(stored["wait"]),
        until=stored["until"] and datetime.fromisoformat(stored["until"]),
    )


def _failure_to_json(failure: Failure | None, keep: Keep) -> dict[str, Any] | None:
    return failure.to_json() | {"data": keep(failure.data), "visit": failure.visit} if failure else None


def _failure_from_json(stored: dict[str, Any] | None, fetch: Fetch) -> Failure | None:
    if not stored:
        return None
    return replace(Failure.from_json(stored), data=fetch(stored["data"]), visit=stored.get("visit", 0))
