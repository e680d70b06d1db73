"""Executes one claim on a run: takes its steps, performs their effects, and has what they did committed."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

import sqlalchemy as sa

from loomwire_engine.kinds.base import Effect, Failure, Request
from loomwire_engine.kinds.base.memory import MemoryRequest
from loomwire_engine.performing import perform
from loomwire_engine.runtime.calling import Write
from loomwire_engine.runtime.endings import end_run
from loomwire_engine.runtime.parallel import RoundScheduler
from loomwire_engine.runtime.slots import Slots
from loomwire_engine.runtime.steps import BATCH_SECONDS, POLL_SECONDS, StepRunner
from loomwire_engine.store import calls, queue, runs
from loomwire_engine.store.database import Store
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.queue import Claim, ClaimLost, ClaimStatus
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.versions import Version
from loomwire_engine.walk import (
    withhold_request,
)
from loomwire_i18n import Reason

MAX_ATTEMPTS = 5
FIRST_PAUSE = timedelta(minutes=1)


class RunExecutor:
    """Executes a claimed run, from its continuation until it waits or ends."""

    def __init__(
        self,
        store: Store,
        claim: Claim,
        version_of: Callable[[int], Version],
        *,
        slots: Slots,
        lost: threading.Event,
        stopping: threading.Event,
    ) -> None:
        self._steps = StepRunner(store, claim, version_of, lost, stopping)
        self._slots, self.writer = slots, self._steps.writer
        self._waiting = False  # the pending step has no answer yet
        self._has_stepped = False  # so that a commit is never made for the time alone
        self._request: Request | None = None  # that the last step made, until it is served

    def execute(self, on_release: Write | None = None, on_effect: Callable[[], object] = bool) -> None:
        """Raises `ClaimLost` once the run is no longer this worker's. `on_release` shares the last commit."""
        steps, main = self._steps, self._steps.main
        while self._request or self._can_move():
            if self._request:
                request, self._request = self._request, None
                if isinstance(request, Effect):
                    on_effect()
                self._serve(request)
            elif main.state.is_forked:
                on_effect()
                self._waiting = RoundScheduler(steps, self._slots).run()
            elif self._has_stepped and self._owes_commit():
                self._has_stepped = False
                self.writer.commit(main.state)
            else:
                self._take_step()
        self.writer.release(main.state, waiting=self._waiting, also=on_release)

    def walk_briefly(self) -> Write | None:
        """Takes the steps that only compute. If the run then waits or has ended, gives `RunWriter.shared_release`.

        Unless that is committed and `mark_released` follows, `execute` goes on from here.
        """
        give_way = time.monotonic() + BATCH_SECONDS
        while self._can_move() and not self._request:
            if self._steps.main.state.is_forked or self.writer.keeps_caller_waiting or time.monotonic() > give_way:
                return None
            self._take_step()
        return None if self._request else self.writer.shared_release(self._steps.main.state, waiting=self._waiting)

    def mark_released(self) -> None:
        self.writer.mark_released(self._steps.main.state)

    def _can_move(self) -> bool:
        return not self._waiting and self._steps.main.state.ending is None and self._steps.may_run()

    def _owes_commit(self) -> bool:
        return self.writer.keeps_caller_waiting or self.writer.seconds_since_commit > BATCH_SECONDS

    def _take_step(self) -> None:
        steps, main = self._steps, self._steps.main
        pending = None if main.state.declared else main.state.pending
        answer = pending and steps.answer(main, pending)
        if pending and answer is None:
            self._waiting = True
            return
        request, self._has_stepped = steps.step(main, answer).request, True
        if isinstance(request, Request):
            self._request = request
        elif request:
            self._waiting = True

    def _serve(self, request: Request) -> None:
        steps, main = self._steps, self._steps.main
        if isinstance(request, Effect):
            self._perform(request)
        elif isinstance(request, MemoryRequest):
            steps.remember({main: request})
        elif steps.call(main, request):
            self.writer.commit(main.state)

    def _perform(self, masked: Effect) -> None:
        steps, main = self._steps, self._steps.main
        prepared = steps.prepare(main, masked)
        if isinstance(prepared, Failure):
            steps.step(main, prepared)
        else:
            with self._slot() as has_slot:
                if has_slot:
                    steps.commit_intent()
                if not (has_slot and steps.may_run()):
                    main.state = withhold_request(main.state)
                    return
                steps.finish_effect(main, prepared[1], perform(*prepared))
        if main.state.ending is None:
            steps.writer.commit(main.state, retry_for=steps.claim.lease)

    @contextmanager
    def _slot(self) -> Iterator[bool]:
        """Waits for one, unless the worker stops first."""
        steps, granted = self._steps, threading.Event()
        slot = self._slots.request(granted.set)
        try:
            while not slot.granted and steps.may_run():
                if steps.lost.is_set():
                    raise ClaimLost
                granted.wait(POLL_SECONDS)
            yield slot.granted
        finally:
            self._slots.release(slot)


def _leave_waiting(
    connection: sa.Connection, claim: Claim, current: ClaimStatus, pause: timedelta, **columns: object
) -> None:
    wake_at = current.now + pause if current.controls.may_run else None
    queue.write(connection, claim, token=None, wake_at=wake_at, **columns)
    runs.change(connection, claim.run, status=RunStatus.PAUSED if current.controls.paused else RunStatus.WAITING)


def release_without_key(store: Store, claim: Claim, missing: KeyMissing) -> None:
    """Leaves the run due, for a worker that has the key. This does not count as an attempt."""
    with store.write() as connection:
        current = queue.lock_claim(connection, claim)
        left = {"needs_key": missing.key, "trouble": missing.reason.to_json(), "attempts": current.attempts - 1}
        _leave_waiting(connection, claim, current, timedelta(), **left)


def record_failed_attempt(store: Store, claim: Claim, cause: Reason) -> None:
    """Has the run tried again later, from its last commit, and fails it after `MAX_ATTEMPTS`."""
    with store.write() as connection:
        calls.lock_linked_runs(connection)
        current = queue.lock_claim(connection, claim)
        if current.attempts < MAX_ATTEMPTS:
            pause = timedelta() if current.controls.woken else FIRST_PAUSE * 2 ** (current.attempts - 1)
            _leave_waiting(connection, claim, current, pause, trouble=cause.to_json())
            return
        row = queue.find(connection, claim.run)
        assert row
        failure = Failure.error(Reason("resume_failed", attempts=MAX_ATTEMPTS, cause=cause))
        run = runs.get(connection, claim.run)
        end_run(connection, run, RunStatus.FAILED, row.continuation, current.now, failure, MAX_ATTEMPTS)
