"""Starts the flow that a failed flow names in `on_failure`, in the transaction of the failed event."""

from contextlib import suppress
from dataclasses import replace

import sqlalchemy as sa

from loomwire_engine.kinds.base import Failure
from loomwire_engine.runtime.calling import last_state
from loomwire_engine.runtime.starting import has_files, start_run
from loomwire_engine.store import calls, handlers, inbox, publications, versions
from loomwire_engine.store.handlers import HandlerOrigin
from loomwire_engine.store.publications import Publication
from loomwire_engine.store.runs import RunRow
from loomwire_engine.values import Json
from loomwire_i18n import Refusal
from loomwire_i18n.direction import unmarked


def start_handler(connection: sa.Connection, failed: RunRow, failure: Failure) -> None:
    """A handler that cannot be started leaves a notice, and never keeps the event from being committed."""
    if not (name := _handler_name(connection, failed)):
        return
    called = calls.origin_of(connection, failed.id)
    above = handlers.origin_of(connection, called.root if called else failed.id)
    if name in (*above.flows, failed.flow):
        return  # it would be told of a failure that it had a part in, and perhaps without end
    origin = HandlerOrigin(above.root, [*above.flows, failed.flow, name])
    connection.exec_driver_sql("SAVEPOINT handler")
    try:
        handler = publications.get(connection, name)
        given = _input(handler, failed, _with_data(connection, failed, failure))
        start_run(connection, handler.version, given, pool=handler.pool, starter=failed.starter, handles=origin)
    except Refusal as refusal:
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT handler")
        inbox.add_handler_notice(connection, failed, name, refusal.reason)
    connection.exec_driver_sql("RELEASE SAVEPOINT handler")


def _handler_name(connection: sa.Connection, failed: RunRow) -> str:
    with suppress(Refusal):  # the run may have failed because its flow cannot be read
        return versions.get(connection, failed.version).flow.handler
    return ""


def _with_data(connection: sa.Connection, failed: RunRow, failure: Failure) -> Failure:
    """From the masked state, so the handler learns no hidden value and the worker needs no key."""
    with suppress(Refusal):
        state = last_state(connection, failed)
        if state and state.failure and state.failure.code == failure.code and not has_files(state.failure.data):
            return replace(failure, data=state.failure.data)
    return failure


def _input(handler: Publication, failed: RunRow, failure: Failure) -> Json:
    """A handler that declares inputs gets only those. One that it declares as text comes as text."""
    given: dict[str, Json] = {"flow": failed.flow, "run": failed.id, "node": failure.node, "error": failure.shown()}
    if not handler.inputs:
        return given
    texts = {"run": str(failed.id), "node": failure.node or "", "error": unmarked(failure.reason)}
    return {
        each.name: texts[each.name] if each.type == "text" and each.name in texts else given[each.name]
        for each in handler.inputs
        if each.name in given and (given[each.name] is not None or each.required)
    }
