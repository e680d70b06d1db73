"""Puts a run on the queue, in the transaction of whoever starts it: a person, a trigger or a call."""

from datetime import timedelta

import sqlalchemy as sa

from loomwire_engine.store import calls, handlers, queue, runs
from loomwire_engine.store.calls import CallOrigin
from loomwire_engine.store.database import Store
from loomwire_engine.store.handlers import HandlerOrigin
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.store.versions import Version
from loomwire_engine.values import FileValue, Json, format_iso
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_engine.values.json import leaves
from loomwire_engine.walk import Program, RunState, begin
from loomwire_engine.walk.calls import admitted_input


def checked_input(version: Version, given: Json) -> Json:
    """The run's `input`. Raises `Refusal` if the flow does not take it."""
    return admitted_input(version.program, given)


def has_files(value: Json) -> bool:
    return any(isinstance(leaf, FileValue) for leaf in leaves(value))


def upload_files(store: Store, program: Program, given: Json) -> None:
    """Stores the input's files ahead of the transaction of `start_run`, which a large one would make a long one."""
    if has_files(given):
        StoredState(store).set_state(begin(program, given, {})).upload()


def start_run(
    connection: sa.Connection,
    version: Version,
    given: Json,
    *,
    pool: str,
    starter: str,
    origin: CallOrigin | None = None,
    expires: timedelta | None = None,
    watched: dict[str, str] | None = None,
    hidden: Hidden = NOTHING,
    file: str | None = None,
    request: dict[str, Json] | None = None,
    handles: HandlerOrigin | None = None,
) -> RunRow:
    """Input that the flow does not take is refused before anything is written.

    With the `file` that it is started from, the run has that file's memory, and not the published flow's.
    """
    run, state = add_run(
        connection,
        version,
        given,
        pool=pool,
        starter=starter,
        is_called=bool(origin),
        hidden=hidden,
        file=file,
        request=request,
    )
    if origin:
        calls.add(connection, run.id, origin)
    if handles:
        handlers.add(connection, run.id, handles)
    state.watched = watched or {}
    (stored := StoredState(Store.of(connection)).set_state(state)).write(connection, run.id)
    enqueue_run(connection, run, version, stored.continuation, origin, expires, handles)
    return run


def add_run(
    connection: sa.Connection,
    version: Version,
    given: Json,
    *,
    pool: str,
    starter: str,
    is_called: bool = False,
    hidden: Hidden = NOTHING,
    file: str | None = None,
    request: dict[str, Json] | None = None,
) -> tuple[RunRow, RunState]:
    """Its row and its first state. The transaction has to queue it or to end it."""
    given, limited = checked_input(version, given), version.flow.limits.concurrent is not None
    if limited:
        calls.lock_linked_runs(connection)
    linked = limited or is_called or bool(version.flow.handler)  # its end may start a flow that has a limit
    run = runs.add(connection, version.name, version.id, pool, starter, version.author, linked=linked, file=file)
    facts: dict[str, Json] = {"id": run.id, "flow": run.flow, "started_at": format_iso(run.started_at)}
    if request:
        facts["request"] = request
    return run, begin(version.program, given, facts, hidden)


def restart_run(
    connection: sa.Connection, run: RunRow, version: Version, stored: StoredState, expires: timedelta | None = None
) -> None:
    """Puts a failed run back. Needs `calls.lock_linked_runs`."""
    linked = run.linked or version.flow.limits.concurrent is not None or bool(version.flow.handler)
    cleared = dict.fromkeys(("ended_at", "failure", "continuation"))
    runs.change(connection, run.id, status=RunStatus.QUEUED, version=version.id, linked=linked, **cleared)
    calls.set_reported(connection, run.id, False)
    stored.write(connection, run.id)
    enqueue_run(connection, run, version, stored.continuation, calls.origin_of(connection, run.id), expires)


def enqueue_run(
    connection: sa.Connection,
    run: RunRow,
    version: Version,
    continuation: str,
    origin: CallOrigin | None = None,
    expires: timedelta | None = None,
    handles: HandlerOrigin | None = None,
) -> None:
    start_by = None if expires is None else runs.now(connection) + expires
    above = handlers.origin_of(connection, origin.root) if origin else handles
    queue.enqueue(connection, run.id, run.pool, continuation, above.root if above else None, start_by)
    if limit := version.flow.limits.concurrent:
        queue.apply_limit(connection, run.id, run.flow, limit)
