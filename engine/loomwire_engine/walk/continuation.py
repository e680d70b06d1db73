"""A state as JSON. Each value goes through `keep`, so that a store can write it once, and encrypt what is hidden."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Protocol

from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.values import Json
from loomwire_engine.values.hidden import NOTHING, Hidden, mask
from loomwire_engine.walk.parallel import RoundChanges
from loomwire_engine.walk.state import (
    Frame,
    FrameKind,
    LoopStart,
    OpenLoop,
    PendingVisit,
    RunEnding,
    RunState,
    WaitKind,
)
from loomwire_i18n import Reason, Refusal

FORMAT = 2
_MICROSECOND = timedelta(microseconds=1)

Show = Callable[[Any], Json]
Fetch = Callable[[Any], Any]


class Keep(Protocol):
    def __call__(self, value: Any, show: Show | None = None, /) -> Any:
        """`show` gives what may be shown of a value for which masking the hidden texts will not do."""


def _identity(value: Any, show: Show | None = None) -> Any:
    return value


def state_to_json(state: RunState, keep: Keep = _identity) -> dict[str, Any]:
    return _own_parts(state, keep) | {"hidden": hidden_to_json(state.hidden, keep) if state.hidden else None}


def round_to_json(changes: RoundChanges, keep: Keep) -> dict[str, Any]:
    """What is hidden is the whole run's, and stored with that."""
    items = [[depth, keep(item)] for depth, item in changes.items.items()]
    return _own_parts(changes.own, keep) | {"hidden": None, "unset": changes.unset, "items": items}


def round_from_json(stored: dict[str, Any], fetch: Fetch) -> RoundChanges:
    items = {depth: fetch(item) for depth, item in stored["items"]}
    return RoundChanges(state_from_json(stored, fetch), stored["unset"], items)


def _own_parts(state: RunState, keep: Keep) -> dict[str, Any]:
    hidden = state.hidden
    roots = {path.partition(".")[0] for path in hidden.paths} if hidden.paths else ()

    def named(name: str, value: Json) -> Any:
        return keep(value, partial(hidden.at, name)) if name in roots else keep(value)

    run = state.run
    stored = {
        "format": FORMAT,
        "run": {name: fact for name, fact in run.items() if name != "request"} if "request" in run else run,
        **({"request": keep(run["request"])} if "request" in run else {}),
        "input": named("input", state.input),
        "stack": [[node, str(mark)] for node, mark in state.stack],
        "arrivals": {node: list(counts) for node, counts in state.arrivals.items()},
        "variables": {name: named(name, value) for name, value in state.variables.items()},
        "loops": [_loop_to_json(loop, keep, hidden) for loop in state.loops],
        "visits": state.visits,
        "error": _failure_to_json(state.error, keep, hidden),
        "pending": state.pending and _pending_to_json(state.pending),
        "declared": state.declared and {"value": keep(state.declared.value, mask if hidden.paths else None)},
        "ending": state.ending and str(state.ending),
        "output": keep(state.output),
        "failure": _failure_to_json(state.failure, keep, hidden),
        "errors": {node: _failure_to_json(failure, keep, hidden) for node, failure in state.errors.items()},
        "watched": state.watched,
    }
    return _with_those_set(stored, state, ("commits", "only_first"))


def _with_those_set(stored: dict[str, Any], source: object, names: tuple[str, ...]) -> dict[str, Any]:
    """Those that are false or zero are left out, and read back as such. Each commit writes all of a state."""
    for name in names:
        if value := getattr(source, name):
            stored[name] = value
    return stored


def state_from_json(stored: dict[str, Any], fetch: Fetch = _identity) -> RunState:
    if stored["format"] > FORMAT:
        raise Refusal(Reason("continuation_newer", format=stored["format"]))
    if stored["format"] == 1:
        stored = _from_format_1(stored)
    return RunState(
        run=stored["run"] | ({"request": fetch(stored["request"])} if "request" in stored else {}),
        input=fetch(stored["input"]),
        stack=[Frame(node, FrameKind(mark)) for node, mark in stored["stack"]],
        arrivals={node: (settled, taken) for node, (settled, taken) in stored["arrivals"].items()},
        variables={name: fetch(kept) for name, kept in stored["variables"].items()},
        loops=[_loop_from_json(loop, fetch) for loop in stored["loops"]],
        visits=stored["visits"],
        error=_failure_from_json(stored["error"], fetch),
        pending=stored["pending"] and _pending_from_json(stored["pending"]),
        declared=stored["declared"] and Result(fetch(stored["declared"]["value"])),
        ending=stored["ending"] and RunEnding(stored["ending"]),
        output=fetch(stored["output"]),
        failure=_failure_from_json(stored["failure"], fetch),
        errors={node: found for node, each in stored["errors"].items() if (found := _failure_from_json(each, fetch))},
        watched=stored["watched"],
        hidden=hidden_from_json(stored["hidden"], fetch) if stored["hidden"] else NOTHING,
        commits=stored.get("commits", 0),
        only_first=stored.get("only_first", False),
    )


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """It had one `error` for all branches."""
    frames = stored["stack"] if stored["pending"] else stored["stack"][:-1]
    coming = [*(node for node, mark in frames if mark == FrameKind.RUN), *stored["arrivals"]]
    coming += [loop["visit"]["node"] for loop in stored["loops"][-1:]]
    return stored | {"errors": dict.fromkeys(coming, stored["error"]), "watched": {}, "hidden": None}


def _loop_to_json(loop: OpenLoop, keep: Keep, hidden: Hidden) -> dict[str, Any]:
    stored = {
        "visit": _pending_to_json(loop.visit),
        "rounds": loop.rounds,
        "items": keep(loop.items),
        "error_before": _failure_to_json(loop.error_before, keep, hidden),
        "item": keep(loop.item),
        "collected": [keep(chunk) for chunk in loop.collected],
    }
    if loop.gap:
        stored["gap"] = loop.gap // _MICROSECOND
    if loop.next_start:
        stored["next_start"] = loop.next_start.isoformat()
    if loop.start:
        stored["start"] = [keep(part) for part in loop.start]
    return _with_those_set(stored, loop, ("round", "weight", "between", "parallel", "forked", "unfinished", "halted"))


def _loop_from_json(stored: dict[str, Any], fetch: Fetch) -> OpenLoop:
    return OpenLoop(**stored)._replace(
        visit=_pending_from_json(stored["visit"]),
        items=fetch(stored["items"]),
        item=fetch(stored["item"]),
        collected=tuple(fetch(chunk) for chunk in stored["collected"]),
        error_before=_failure_from_json(stored["error_before"], fetch),
        gap=stored["gap"] * _MICROSECOND if stored.get("gap") else None,
        next_start=datetime.fromisoformat(stored["next_start"]) if stored.get("next_start") else None,
        start=LoopStart(*map(fetch, stored["start"])) if stored.get("start") else None,
    )


def _pending_to_json(pending: PendingVisit) -> dict[str, Any]:
    visited_at = pending.visited_at.isoformat()
    stored = {
        "node": pending.node,
        "visit": pending.visit,
        "visited_at": visited_at,
        "attempted_at": visited_at if pending.attempted_at is pending.visited_at else pending.attempted_at.isoformat(),
        "wait": str(pending.wait),
        "until": pending.until and pending.until.isoformat(),
    }
    return _with_those_set(stored, pending, ("attempt", "earlier_attempts", "in_doubt"))


def _pending_from_json(stored: dict[str, Any]) -> PendingVisit:
    read: dict[str, Any] = {
        "visited_at": datetime.fromisoformat(stored["visited_at"]),
        "attempted_at": datetime.fromisoformat(stored["attempted_at"]),
        "wait": WaitKind(stored["wait"]),
        "until": stored["until"] and datetime.fromisoformat(stored["until"]),
    }
    return PendingVisit(**stored | read)


def _failure_to_json(failure: Failure | None, keep: Keep, hidden: Hidden) -> dict[str, Any] | None:
    if not failure:
        return None
    return {"words": keep_words(failure, keep, hidden), "data": keep(failure.data), "visit": failure.visit}


def keep_words(failure: Failure, keep: Keep, hidden: Hidden) -> Any:
    """All of a failure but its data. Only its texts are masked, so that what is shown is still a failure."""
    words = replace(failure, data=None)
    return keep(words.to_json(), lambda _: words.masked(hidden).to_json())


def _failure_from_json(stored: dict[str, Any] | None, fetch: Fetch) -> Failure | None:
    if not stored:
        return None
    words = fetch(stored["words"]) if "words" in stored else stored  # in format 1 they were not apart
    return replace(Failure.from_json(words), data=fetch(stored["data"]), visit=stored.get("visit", 0))


def hidden_to_json(hidden: Hidden, keep: Keep) -> dict[str, Any]:
    secrets, *batches = (keep(texts, lambda _: []) for texts in (hidden.secrets, *hidden.batches))
    return {"secrets": secrets, "batches": batches, "paths": sorted(hidden.paths), "lost": hidden.lost}


def hidden_from_json(stored: dict[str, Any], fetch: Fetch) -> Hidden:
    batches = tuple(map(fetch, stored["batches"]))
    return Hidden(fetch(stored["secrets"]), batches, frozenset(stored["paths"]), stored["lost"])
