"""How a called run ended, as its caller or its callback is told."""

from dataclasses import replace

import sqlalchemy as sa

from loomwire_engine.kinds.base import Failure, FailureKind, Result
from loomwire_engine.runtime.starting import start_run
from loomwire_engine.store import publications, runs
from loomwire_engine.store.calls import Origin
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.shelf import unpack
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.unpacking import View
from loomwire_engine.values import Json
from loomwire_engine.values.file_value import Interruption
from loomwire_engine.values.hidden import NOTHING
from loomwire_engine.walk import RunState
from loomwire_i18n import Reason, Refusal


def last_state(connection: sa.Connection, ended: RunRow, view: View = View.MASKED) -> RunState | None:
    try:
        return unpack(connection, runs.last_continuation(connection, ended.id), view)[0]
    except Interruption:
        raise
    except Refusal:  # a run that failed for its damaged continuation still has its failure
        return None


def reply_of(connection: sa.Connection, called: RunRow) -> Result | Failure:
    if called.status is RunStatus.CANCELLED:
        cancelled = Failure.error(Reason("call_cancelled", run=called.id, flow=called.flow))
        return replace(cancelled, run=called.id, flow=called.flow)
    state = last_state(connection, called, View.TRUE)
    own = (state and state.failure) or called.failure
    if own is None and state:
        return Result(state.output, state.hidden.for_value(state.output))
    if own is None:
        return Failure.error(Reason("continuation_damaged"))
    hidden = state.hidden.for_value(own.shown()) if state else NOTHING
    # A fault that the called flow met and did not handle is no answer that it meant to give.
    kind = FailureKind.FAULT if called.status is RunStatus.FAULTED else FailureKind.ERROR
    told = Failure(kind, own.code, own.reason, own.data, run=called.id, flow=called.flow, hidden=hidden)
    return replace(told, cause=replace(own, data=None))


def start_callback(connection: sa.Connection, called: RunRow, origin: Origin) -> None:
    """Raises `Refusal`, having written nothing, if the callback is not published or does not take the input."""
    assert origin.callback
    callback, reply = publications.get(connection, origin.callback), reply_of(connection, called)
    given: dict[str, Json] = {"ticket": called.id, "status": called.status.value, "output": None, "error": None}
    if isinstance(reply, Result):
        given["output"] = reply.value
    else:
        given["error"] = replace(reply, node=reply.cause.node if reply.cause else None).shown()
    if declared := {each.name for each in callback.inputs}:
        # It gets the keys that it declares, and its own defaults in place of null.
        given = {name: value for name, value in given.items() if name in declared and value is not None}
    origin = replace(origin, callback=None, is_callback=True, digest=None)
    version, starter = callback.version, called.starter
    start_run(connection, version, given, pool=callback.pool, starter=starter, origin=origin, hidden=reply.hidden)
