"""How a called run ended, as its caller or its callback is told."""

from contextlib import suppress
from dataclasses import replace

import sqlalchemy as sa

from loomwire_engine.kinds.base import Failure, FailureKind, Result
from loomwire_engine.runtime.starting import start_run
from loomwire_engine.store import publications, runs
from loomwire_engine.store.calls import Origin
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.shelf import unpack
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.values import Json
from loomwire_engine.walk import State
from loomwire_i18n import Reason, Refusal


def last_state(connection: sa.Connection, ended: RunRow) -> State | None:
    with suppress(Refusal):  # a run that failed for its damaged continuation still has its failure
        return unpack(connection, ended.id, runs.last_continuation(connection, ended.id))[0]
    return None


def reply_of(connection: sa.Connection, called: RunRow) -> Result | Failure:
    if called.status is RunStatus.CANCELLED:
        cancelled = Failure.error(Reason("call_cancelled", run=called.id, flow=called.flow))
        return replace(cancelled, run=called.id, flow=called.flow)
    state = last_state(connection, called)
    own = (state and state.failure) or called.failure
    if own is None:
        return Result(state.output) if state else Failure.error(Reason("continuation_damaged"))
    # A fault that the called flow met and did not handle is no answer that it meant to give.
    kind = FailureKind.FAULT if called.status is RunStatus.FAULTED else FailureKind.ERROR
    return Failure(kind, own.code, own.reason, own.data, run=called.id, flow=called.flow, cause=replace(own, data=None))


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
    start_run(connection, callback.version, given, pool=callback.pool, starter=called.starter, origin=origin)
