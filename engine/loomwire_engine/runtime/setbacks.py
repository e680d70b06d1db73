"""What becomes of a run when going on with it trips, or its claims keep running out."""

from datetime import timedelta

from loomwire_engine.kinds.base import Failure
from loomwire_engine.runtime.endings import end_run
from loomwire_engine.store import calls, queue, runs
from loomwire_engine.store.database import Store
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.queue import Claim
from loomwire_engine.store.statuses import RunStatus
from loomwire_i18n import Reason

MAX_ATTEMPTS = 5
FIRST_PAUSE = timedelta(minutes=1)


def leave_to_others(store: Store, claim: Claim, missing: KeyMissing) -> None:
    """The run stays due, for a worker that has the key. It is no attempt."""
    with store.write() as connection:
        held = queue.hold(connection, claim)
        left = {"needs_key": missing.key, "trouble": missing.reason.to_json(), "attempts": held.attempts - 1}
        queue.write(connection, claim, token=None, wake_at=held.now if held.wishes.may_move else None, **left)
        runs.change(connection, claim.run, status=RunStatus.PAUSED if held.wishes.paused else RunStatus.WAITING)


def record_setback(store: Store, claim: Claim, cause: Reason) -> None:
    """The continuation stays as it was last committed."""
    with store.write() as connection:
        calls.lock_ties(connection)
        held = queue.hold(connection, claim)
        if held.attempts < MAX_ATTEMPTS:
            pause = timedelta() if held.wishes.woken else FIRST_PAUSE * 2 ** (held.attempts - 1)
            wake_at = held.now + pause if held.wishes.may_move else None
            queue.write(connection, claim, token=None, wake_at=wake_at, trouble=cause.to_json())
            runs.change(connection, claim.run, status=RunStatus.PAUSED if held.wishes.paused else RunStatus.WAITING)
            return
        row = queue.find(connection, claim.run)
        assert row
        failure = Failure.error(Reason("resume_failed", attempts=MAX_ATTEMPTS, cause=cause))
        run = runs.get(connection, claim.run)
        end_run(connection, run, RunStatus.FAILED, row.continuation, held.now, failure, MAX_ATTEMPTS)
