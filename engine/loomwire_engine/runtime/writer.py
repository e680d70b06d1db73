"""Commits what the steps of a claimed run have done."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from loomwire_engine.kinds.base import Effect
from loomwire_engine.kinds.base.memory import MemoryRequest
from loomwire_engine.runtime.calling import Write
from loomwire_engine.runtime.endings import attempts_made, end_run
from loomwire_engine.runtime.recording import StepRecord
from loomwire_engine.store import approvals, calls, inbox, queue, responses, rounds, runs
from loomwire_engine.store.approvals import ApprovalOutcome
from loomwire_engine.store.columns import MILLISECOND
from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.queue import Claim
from loomwire_engine.store.rounds import RoundRow
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import NoticeKind, RunStatus
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.walk import (
    RunState,
    Transition,
)

COMMIT_RETRY_SECONDS = 0.5


class RunWriter:
    """Collects what the steps of a claimed run produce, and commits it. Every transaction first checks the claim."""

    def __init__(self, store: Store, claim: Claim, run: RunRow, stored: StoredState) -> None:
        self._store, self._claim, self._run, self._stored = store, claim, run, stored
        self.controls = claim.controls  # as last read, less the steps taken since
        self._time, self._ticks = claim.at, claim.ticks
        self._record = StepRecord()
        self._steps_used = 0
        self._writes: list[Write] = []
        self._rounds: list[RoundRow] = []
        self._closed_forks: list[str] = []
        self._has_taken_hints = False
        self.next_start: datetime | None = None  # when the `rate` of the run's own parallel loop lets a round begin
        self.round_attempts: int | None = None  # of the failed step, if the run fails in a round of a parallel loop

    @property
    def seconds_since_commit(self) -> float:
        return time.monotonic() - self._ticks

    @property
    def is_linked(self) -> bool:
        return self._run.linked

    @property
    def keeps_caller_waiting(self) -> bool:
        return self._record.response is not None

    def now(self) -> datetime:
        """The database's time, carried on by this machine's steady clock."""
        return self._time + int(self.seconds_since_commit * 1000) * MILLISECOND

    def note(self, transition: Transition) -> None:
        self._record.note(transition)
        # A round that begins to wait has had the step, or every other round would take it too.
        rests_in_round = transition.state.floor and not isinstance(transition.request, Effect | MemoryRequest)
        if self.controls.steps and (transition.state.pending is None or rests_in_round):
            self._steps_used += 1
            self.controls = self.controls._replace(steps=self.controls.steps - 1)

    def add_write(self, write: Write) -> None:
        """Adds a change of another run to the next commit."""
        self._writes.append(write)
        self._run = replace(self._run, linked=True)

    def close_fork(self, fork: str) -> None:
        """The next commit removes the rounds of a parallel loop that has ended."""
        self._closed_forks.append(fork)

    def add_rounds(self, rows: Sequence[RoundRow]) -> None:
        """For the next commit."""
        self._rounds += rows

    @contextmanager
    def _transaction(self, *, ends_run: bool = False) -> Iterator[sa.Connection]:
        with self._store.write() as connection:
            if self._writes or (self._run.linked and ends_run):
                calls.lock_linked_runs(connection)
            self._lock_claim(connection)
            yield connection

    def _lock_claim(self, connection: sa.Connection) -> None:
        self.controls, _, self._time = queue.lock_claim(connection, self._claim)
        self._ticks = time.monotonic()
        if self._steps_used:
            self.controls = self.controls._replace(steps=max(self.controls.steps - self._steps_used, 0))

    def expire(self, visit: int) -> ApprovalOutcome:
        """How that visit's approval stands afterwards: a decision may have come first."""
        with self._transaction() as connection:
            approval = approvals.of_visit(connection, self._run.id, visit)
            if approvals.expire(connection, approval.id):
                inbox.add_notice(connection, self._run, NoticeKind.EXPIRED, approval.title, approval.details)
            return approvals.outcome_of(connection, self._run.id, visit)

    def commit(self, state: RunState, *, retry_for: timedelta = timedelta()) -> None:
        """Keeps the claim. `retry_for` is how long to keep trying while the store is away."""
        self._commit(state, retry_for, release=False)

    def release(self, state: RunState, *, waiting: bool, also: Write | None) -> None:
        """The claim's last commit, which `also` shares. `waiting` says that the pending step has no answer yet."""
        self._commit(state, self._claim.lease, release=True, waiting=waiting, also=also)

    def shared_release(self, state: RunState, *, waiting: bool) -> Write | None:
        """`release` as a part of a commit that other runs share, or None if it needs one of its own.

        That commit takes its runs in the order of their ids, and `calls.lock_linked_runs` first if any `is_linked`.
        `mark_released` follows it.
        """
        write_steps = self._pack(state)
        if self._stored.changes_blobs and not self._store.path:  # two such commits could lock blobs crosswise
            return None
        self._stored.upload()

        def write(connection: sa.Connection) -> None:
            self._lock_claim(connection)
            write_steps(connection)
            self._write(connection, state, release=True, waiting=waiting)

        return write

    def mark_released(self, state: RunState) -> None:
        self._mark_committed(state, has_ended=state.ending is not None)

    def _commit(
        self, state: RunState, retry_for: timedelta, *, release: bool, waiting: bool = False, also: Write | None = None
    ) -> None:
        state.commits += bool(self._rounds or self._closed_forks or state.is_forked)  # or it may take only hints
        stored, write_steps = self._stored, self._pack(state)
        give_up, doubtful = time.monotonic() + retry_for.total_seconds(), False
        while True:
            try:
                stored.upload()
                with self._transaction(ends_run=state.ending is not None) as connection:
                    # The last try may have been committed, unless it would have ended the claim that still holds.
                    row = doubtful and not release and queue.find(connection, self._run.id)
                    if not (row and row.continuation == stored.continuation):
                        write_steps(connection)
                        self._write(connection, state, release=release, waiting=waiting)
                    if also:
                        also(connection)
                break
            except StoreError:
                if time.monotonic() >= give_up:
                    raise
                doubtful = True
                time.sleep(COMMIT_RETRY_SECONDS)
        self._mark_committed(state, has_ended=state.ending is not None)

    def commit_steps(self, take: Callable[[sa.Connection], RunState], before: RunState) -> None:
        """Commits steps that depend on what the transaction reads, and keeps the claim even if they end the run.

        `take` takes them and gives the run's state. After a try that was lost it is called again, to start over.
        """
        stored, entries, rounds_, used = self._stored, self._record.entries, self._rounds, self._steps_used
        stored.set_state(before)  # so that little is left to pack while others wait
        give_up, state, tried = time.monotonic() + self._claim.lease.total_seconds(), before, None
        while True:
            try:
                stored.upload()
                self._steps_used = used
                with self._transaction() as connection:
                    row = tried and queue.find(connection, self._run.id)
                    if not (row and row.continuation == tried):
                        self._record.entries, self._rounds = entries.copy(), rounds_.copy()
                        state = take(connection)
                        state.commits += state.is_forked
                        write_steps, tried = self._pack(state), stored.continuation
                        write_steps(connection)
                        self._write(connection, state, release=False, waiting=False, may_end=False)
                break
            except StoreError:
                if time.monotonic() >= give_up:
                    raise
                time.sleep(COMMIT_RETRY_SECONDS)
        self._mark_committed(state)

    def _pack(self, state: RunState) -> Write:
        return self._record.pack(self._run, state, self._stored)

    def _mark_committed(self, state: RunState, *, has_ended: bool = False) -> None:
        self._stored.mark_committed()
        record, self._record = self._record, StepRecord(has_responded=self._record.has_responded)
        self._steps_used, self._writes, self._rounds, self._closed_forks = 0, [], [], []
        self._has_taken_hints |= state.is_forked
        if record.response or (has_ended and "request" in state.run):
            for listener in responses.listeners(self._store)[:]:
                listener(self._run.id, record.response if record.response_stands else None)

    def _write(
        self, connection: sa.Connection, state: RunState, *, release: bool, waiting: bool, may_end: bool = True
    ) -> None:
        run, stored, hidden = self._run, self._stored, state.hidden
        self._write_rounds(connection, state)
        if self._writes:
            runs.change(connection, run.id, linked=True)
        for write in self._writes:
            write(connection)
        if state.ending and may_end:
            status, attempts = RunStatus(state.ending), self.round_attempts or attempts_made(state)
            failure = state.failure and replace(state.failure, data=None).masked(hidden)
            end_run(connection, run, status, stored.continuation, self._time, failure, attempts)
            return
        # This claim has made progress, so it is the first of any row of attempts that follows.
        columns = {"continuation": stored.continuation, "steps": self.controls.steps, "attempts": 1, "trouble": None}
        if release:
            columns |= {
                "needs_key": None,
                "attempts": 0,
                "token": None,
                "wake_at": self._wake_time(connection, state, waiting),
            }
            status = RunStatus.WAITING if state.pending or (waiting and state.is_forked) else RunStatus.QUEUED
            runs.change(connection, run.id, status=RunStatus.PAUSED if self.controls.paused else status)
        queue.write(connection, self._claim, **columns)

    def _write_rounds(self, connection: sa.Connection, state: RunState) -> None:
        rounds.save(connection, self._run.id, self._rounds)
        for fork in self._closed_forks:
            rounds.remove(connection, self._run.id, fork)
        if state.is_forked and (self.controls.woken or not self._has_taken_hints):
            rounds.take_hints(connection, self._run.id)

    def _wake_time(self, connection: sa.Connection, state: RunState, waiting: bool) -> datetime | None:
        if not self.controls.may_run:
            return None
        if waiting and state.is_forked:
            return min(filter(None, (rounds.next_wake(connection, self._run.id), self.next_start)), default=None)
        pending = state.pending
        return pending.until if pending and waiting and not self.controls.woken else self._time
