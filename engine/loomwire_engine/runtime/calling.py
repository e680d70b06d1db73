"""`call` and `await` in a store. They do nothing outside it, so each is made in the commit of its own intent."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256

import sqlalchemy as sa

from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import CallMode, Failure, Request, Result, StartRun
from loomwire_engine.runtime.corrections import failed_state
from loomwire_engine.runtime.replies import last_state, reply_of
from loomwire_engine.runtime.starting import admitted, restart_run, start_run
from loomwire_engine.store import calls, failed_events, publications, runs, versions
from loomwire_engine.store.calls import Origin
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import EventStatus, RunStatus
from loomwire_engine.values import Json, dump_json, parse_duration
from loomwire_engine.walk import Program, RunState, reopen, resolve_request
from loomwire_i18n import Reason, Refusal

MAX_DEPTH = 8

Write = Callable[[sa.Connection], object]


def prepare(connection: sa.Connection, caller: RunRow, state: RunState, asked: Request) -> Write | Failure | None:
    """What must be written along with the step's intent, if anything."""
    assert state.pending
    try:
        if isinstance(asked, StartRun):
            return _prepare_call(connection, caller, state, asked.request)
        called = _redeem(connection, caller.id, asked.request["ticket"])
    except Refusal as refusal:
        return Failure.error(refusal.reason)
    return partial(_go_on_in, called=called, expires=None) if state.pending.earlier_attempts else None


def _prepare_call(connection: sa.Connection, caller: RunRow, state: RunState, request: dict[str, Json]) -> Write:
    pending = state.pending
    assert pending
    name, mode, expires = (
        str(request["flow"]),
        CallMode(str(request["mode"])),
        parse_duration(to_text(request["expires"])),
    )
    digest = sha256(dump_json([name, request["input"], mode.value], compact=True).encode()).hexdigest()[:32]
    if pending.earlier_attempts and (earlier := calls.last_of_visit(connection, caller.id, pending.visit)):
        asked = calls.origin_of(connection, earlier)
        over = runs.get(connection, earlier).status in (RunStatus.FAULTED, RunStatus.CANCELLED)
        if asked and asked.digest == digest and not over:
            return partial(_go_on_in, called=earlier, expires=expires)
    above = calls.origin_of(connection, caller.id)
    root, depth = (above.root, above.depth + 1) if above else (caller.id, 1)
    if depth > MAX_DEPTH:
        raise Refusal(Reason("call_too_deep", limit=MAX_DEPTH))
    found = publications.get(connection, name)
    try:
        admitted(found.version, request["input"])
    except Refusal as refusal:
        # On the caller's page, "the flow" alone would read as the caller.
        detail = Reason("input_of_call", flow=name, detail=refusal.reason.values["detail"])
        raise Refusal(Reason("input_invalid", detail=detail)) from None
    callback = to_text(request["callback"]) if mode is CallMode.CALLBACK else None
    if callback == "":
        raise Refusal(Reason("value_missing", path="callback"))
    origin = Origin(caller.id, pending.visit, pending.node, root, depth, mode, callback, digest=digest)
    return lambda writing: start_run(
        writing,
        found.version,
        request["input"],
        pool=found.pool,
        starter=caller.starter,
        origin=origin,
        expires=expires,
        watched=state.watched,
        hidden=state.hidden.for_value(request["input"]),
    )


def _go_on_in(connection: sa.Connection, called: int, expires: timedelta | None) -> None:
    """After a resubmit of the caller, a called run that failed tries its own failed step again."""
    run = runs.get(connection, called)
    if run.status is not RunStatus.FAILED:
        return
    if event := failed_events.open_of_run(connection, called):
        failed_events.close(connection, event.id, EventStatus.RESUBMITTED)
    version = versions.get(connection, run.version)
    state, shelf = failed_state(connection, run)
    never_started = state.visits == 0
    restart_run(
        connection, run, version, shelf.holding(reopen(version.program, state, {})), expires if never_started else None
    )


def _redeem(connection: sa.Connection, caller: int, ticket: Json) -> int:
    """A ticket is the called run's number."""
    text = to_text(ticket).strip()[:80]
    origin = calls.origin_of(connection, int(text)) if text.isdecimal() else None
    if origin is None or (origin.caller, origin.mode) != (caller, CallMode.DEFERRED):
        raise Refusal(Reason("ticket_unknown", ticket=text))
    return int(text)


def called_run(connection: sa.Connection, caller: int, program: Program, state: RunState) -> int:
    """The run that the pending `call` or `await` is about."""
    assert state.pending
    if started := calls.last_of_visit(connection, caller, state.pending.visit):
        return started
    asked = resolve_request(program, state, {})
    if not isinstance(asked, Request) or "ticket" not in asked.request:
        raise Refusal(Reason("continuation_damaged"))
    return _redeem(connection, caller, asked.request["ticket"])


def watched_after(connection: sa.Connection, caller: int, program: Program, state: RunState) -> dict[str, str]:
    """What a called run did to its caller's file counts as the caller's own doing."""
    called = runs.get(connection, called_run(connection, caller, program, state))
    last = last_state(connection, called) if called.ended_at else None
    return last.watched if last and last.watched else state.watched


def look(
    connection: sa.Connection, caller: int, program: Program, state: RunState, now: datetime
) -> Result | Failure | None:
    """The pending step's answer, or None while it has to wait."""
    assert state.pending
    called_id, deadline = called_run(connection, caller, program, state), state.pending.until
    origin = calls.origin_of(connection, called_id)
    if origin and origin.visit == state.pending.visit and origin.mode is not CallMode.SYNC:
        return Result(called_id)
    called = runs.get(connection, called_id)
    if deadline and deadline < (called.ended_at or now):
        late = Failure.error(Reason("response_timeout", run=called.id, flow=called.flow, deadline=deadline))
        return replace(late, run=called.id, flow=called.flow)
    return reply_of(connection, called) if called.ended_at else None
