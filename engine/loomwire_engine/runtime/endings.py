"""The end of a run, and all that follows from it in the same transaction.

The end of a linked run needs `calls.lock_linked_runs`.
"""

from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from loomwire_engine.kinds.base import AWAITED, Failure
from loomwire_engine.runtime.calling import last_state, start_callback
from loomwire_engine.runtime.failure_handlers import start_handler
from loomwire_engine.store import approvals, calls, failed_events, inbox, queue, rounds, runs
from loomwire_engine.store.calls import CallOrigin
from loomwire_engine.store.database import Store
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import NoticeKind, RunStatus
from loomwire_engine.walk import RunState
from loomwire_i18n import Reason, Refusal
from loomwire_i18n.direction import unmarked

EXPIRED_AT_ONCE = 100


def end_run(
    connection: sa.Connection,
    run: RunRow,
    status: RunStatus,
    continuation: str,
    at: datetime,
    failure: Failure | None = None,
    attempts: int = 1,
) -> None:
    queue.remove(connection, run.id)
    runs.end(connection, run.id, status, continuation, at, failure)
    if not (run.linked or failure):
        return
    ended = replace(run, status=status, ended_at=at, failure=failure)
    if not run.linked:
        _report(connection, ended, attempts)
        return
    queue.admit_held_back(connection, run.flow)
    origin = calls.origin_of(connection, run.id)
    if origin and origin.callback:
        _call_back(connection, ended, origin)
    elif origin and origin.mode in AWAITED and queue.find(connection, origin.caller):
        queue.wake(connection, origin.caller)
        rounds.hint(connection, origin.caller, origin.visit)
    else:
        _report(connection, ended, attempts)
    for uncollected in calls.unreported(connection, run.id):
        called = runs.get(connection, uncollected)
        _report(connection, called, attempts_made(last_state(connection, called)))


def attempts_made(state: RunState | None) -> int:
    return state.pending.attempt - state.pending.earlier_attempts if state and state.pending else 1


def cancel_run(connection: sa.Connection, run: int) -> None:
    """Cancels the run, and the calls whose outcome only it would have received."""
    row = queue.find(connection, run, lock=True)
    assert row
    approvals.withdraw(connection, run)
    end_run(connection, runs.get(connection, run), RunStatus.CANCELLED, row.continuation, runs.now(connection))
    for called in calls.unfinished(connection, run):
        cancel_run(connection, called)


def expire_requests(store: Store) -> None:
    """Fails the calls that no worker started in time: in every pool, since the cause may be that a pool has none."""
    with store.write() as connection:
        calls.lock_linked_runs(connection)
        for run_id, continuation, deadline in queue.lock_expired(connection, EXPIRED_AT_ONCE):
            run = runs.get(connection, run_id)
            failure = Failure.error(Reason("request_expired", flow=run.flow, deadline=deadline))
            end_run(connection, run, RunStatus.FAILED, continuation, runs.now(connection), failure)


def _call_back(connection: sa.Connection, ended: RunRow, origin: CallOrigin) -> None:
    try:
        start_callback(connection, ended, origin)
    except Refusal as refusal:
        reason = Reason("callback_not_started", flow=origin.callback or "", cause=refusal.reason)
        _add_event(connection, ended, replace(Failure.error(reason), code=refusal.reason.code), 1)


def _add_event(connection: sa.Connection, run: RunRow, failure: Failure, attempts: int) -> None:
    failed_events.add(connection, run.id, failure, attempts)
    start_handler(connection, run, failure)


def _report(connection: sa.Connection, ended: RunRow, attempts: int) -> None:
    """Tells people of a failure that no caller receives."""
    if ended.failure is None:
        return
    if ended.status is RunStatus.FAILED:
        _add_event(connection, ended, ended.failure, attempts)
    else:
        inbox.add_notice(connection, ended, NoticeKind.FAULTED, ended.failure.code, unmarked(ended.failure.reason))
    if ended.linked:
        calls.set_reported(connection, ended.id, True)
