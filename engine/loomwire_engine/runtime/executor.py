"""Executes one claim on a run: takes its steps, performs their effects, and commits what they did.

`RunExecutor` owns the run's state, and `RunWriter` all that is not yet committed.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256

import sqlalchemy as sa

from loomwire_engine.effects.context import EffectContext
from loomwire_engine.effects.servers import parse_server
from loomwire_engine.effects.watched import WatchedFiles
from loomwire_engine.kinds.base import Answer, Ask, Decision, Effect, Failure, Request, Verdict, Woken
from loomwire_engine.performing import action_of, perform, prepare
from loomwire_engine.runtime import calling
from loomwire_engine.runtime.calling import Write
from loomwire_engine.runtime.endings import attempts_made, end_run
from loomwire_engine.store import approvals, calls, inbox, ledger, queue, runs, servers_and_secrets
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.columns import MILLISECOND
from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.packing import ValueView
from loomwire_engine.store.queue import Claim
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import ApprovalStatus, NoticeKind, RunStatus
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.store.versions import Version
from loomwire_engine.values import dump_json
from loomwire_engine.walk import (
    LedgerEntry,
    PendingVisit,
    RunState,
    Transition,
    WaitKind,
    answer_by_clock,
    step,
    withhold_request,
)
from loomwire_i18n import Reason

MAX_TITLE = 200
COMMIT_RETRY_SECONDS = 0.5
MAX_ATTEMPTS = 5
FIRST_PAUSE = timedelta(minutes=1)
# Steps with no effect share a commit for this long. It is also how late a pause or a cancel can be seen.
BATCH_SECONDS = 0.05


class RunExecutor:
    """Executes a claimed run, from its continuation until it waits or ends."""

    def __init__(
        self,
        store: Store,
        claim: Claim,
        version_of: Callable[[int], Version],
        *,
        lost: threading.Event,
        stopping: threading.Event,
        on_effect: Callable[[], None],
    ) -> None:
        self._store, self._claim = store, claim
        self._lost, self._stopping, self._on_effect = lost, stopping, on_effect
        with store.read() as connection:
            self._run = runs.get(connection, claim.run)
            self._state, stored = StoredState.load(connection, claim.continuation, ValueView.TRUE)
        self._version = version_of(self._run.version)
        self._writer = RunWriter(store, claim, self._run, stored)

    def execute(self, on_release: Write | None = None) -> None:
        """Raises `ClaimLost` once the run is no longer this worker's. `on_release` shares the last commit."""
        writer = self._writer
        waiting = False
        while self._state.ending is None and self._may_run():
            pending = None if self._state.declared else self._state.pending
            answer = pending and self._answer(pending)
            if pending and answer is None:
                waiting = True
                break
            transition = self._step(answer)
            if isinstance(transition.request, Effect):
                self._perform(transition.request)
            elif isinstance(transition.request, Request):
                self._call(transition.request)
            elif transition.request:
                waiting = True
                break
            elif writer.seconds_since_commit > BATCH_SECONDS and self._state.ending is None:
                writer.commit(self._state)
        writer.release(self._state, waiting=waiting, also=on_release)

    def _step(self, answer: Answer | None) -> Transition:
        transition = step(self._version.program, self._state, self._writer.now(), answer)
        self._state = transition.state
        self._writer.note(transition)
        return transition

    def _may_run(self) -> bool:
        return self._writer.controls.may_run and not self._stopping.is_set()

    def _answer(self, pending: PendingVisit) -> Answer | None:
        if pending.wait is WaitKind.CALL:
            return self._reply()
        if pending.wait is WaitKind.EFFECT:  # its intent was committed, and its result never was
            return Failure.error(Reason("outcome_unknown", detail=Reason("worker_lost")))
        if pending.wait is WaitKind.DECISION:
            return self._decision(pending)
        if self._writer.controls.skip_wait == pending.ticket:
            return Woken()
        return answer_by_clock(pending, self._writer.now())

    def _decision(self, pending: PendingVisit) -> Decision | None:
        with self._store.read() as connection:
            approval = approvals.of_visit(connection, self._run.id, pending.visit)
        if approval.status is ApprovalStatus.PENDING and approval.deadline <= self._writer.now():
            approval = self._writer.expire(approval)
        if approval.settled_at is None or approval.status is ApprovalStatus.WITHDRAWN:
            return None
        verdict = None if approval.expired else Verdict(approval.status)
        return Decision(approval.settled_at, verdict, approval.settled_by, approval.comment)

    def _call(self, request: Request) -> None:
        writer = self._writer
        with self._store.read() as connection:
            prepared = calling.prepare(connection, self._run, self._state, request)
        if isinstance(prepared, Failure):
            self._step(prepared)
        elif prepared:
            writer.add_write(prepared)
            writer.commit(self._state)

    def _reply(self) -> Answer | None:
        writer = self._writer
        with self._store.read() as connection:
            answer = calling.poll_reply(connection, self._run.id, self._version.program, self._state, writer.now())
            if answer and self._state.watched:
                self._set_watched(calling.watched_after(connection, self._run.id, self._version.program, self._state))
        if isinstance(answer, Failure) and answer.run and answer.cause:
            writer.add_write(partial(calls.set_reported, run=answer.run, reported=True))
        return answer

    def _set_watched(self, stamps: dict[str, str]) -> None:
        if stamps != self._state.watched:
            self._state = replace(self._state, watched=stamps)

    def _perform(self, masked: Effect) -> None:
        writer = self._writer
        self._on_effect()
        prepared = prepare(self._version.program, self._state, masked, self._context(masked))
        if isinstance(prepared, Failure):
            answer: Answer = prepared
        else:
            # An intent left in doubt would count as an effect begun.
            writer.commit(self._state, retry_for=self._claim.lease)
            while writer.seconds_since_commit > self._claim.lease.total_seconds() / 2:
                writer.commit(self._state)  # this process was stalled, and the run may have been taken over meanwhile
            if not self._may_run():
                self._state = withhold_request(self._state)
                return
            answer = perform(*prepared)
            self._set_watched(prepared[1].watched.stamps)
        self._step(answer)
        if self._state.ending is None:
            writer.commit(self._state, retry_for=self._claim.lease)

    def _context(self, masked: Effect) -> EffectContext:
        state, servers = self._state, {}
        assert state.pending
        if action_of(masked).needs_servers(masked.request):
            with self._store.read() as connection:
                servers = {
                    name: parse_server(each) for name, each in servers_and_secrets.all_servers(connection).items()
                }
        # The same for every attempt of a step, unless a resubmit changed the request.
        identity = dump_json([self._run.key, state.pending.visit, masked.request], compact=True)
        return EffectContext(
            folder=self._version.folder,
            idempotency_key=sha256(identity.encode()).hexdigest()[:32],
            servers=servers,
            cancelled=self._lost,
            in_doubt=state.pending.in_doubt,
            watched=WatchedFiles(state.watched),
            withheld=self._store.password_variables,
        )


class RunWriter:
    """Collects what the steps of a claimed run produce, and commits it. Every transaction first checks the claim."""

    def __init__(self, store: Store, claim: Claim, run: RunRow, stored: StoredState) -> None:
        self._store, self._claim, self._run, self._stored = store, claim, run, stored
        self.controls = claim.controls  # as last read, less the steps taken since
        self._set_clock(claim.at)
        self._entries: list[LedgerEntry] = []
        self._asked: Ask | None = None
        self._title: str | None = None
        self._steps_used = 0
        self._writes: list[Write] = []

    @property
    def seconds_since_commit(self) -> float:
        return time.monotonic() - self._ticks

    def now(self) -> datetime:
        """The database's time, carried on by this machine's steady clock."""
        return self._time + int(self.seconds_since_commit * 1000) * MILLISECOND

    def _set_clock(self, at: datetime) -> None:
        self._time, self._ticks = at, time.monotonic()

    def note(self, transition: Transition) -> None:
        self._entries += map(ledger.trim_growing_lists, transition.entries)
        self._title = transition.run_title or self._title
        if isinstance(transition.request, Ask):
            self._asked = transition.request
        if self.controls.steps and transition.state.pending is None:
            self._steps_used += 1
            self.controls = self.controls._replace(steps=self.controls.steps - 1)

    def add_write(self, write: Write) -> None:
        """Adds a change of another run to the next commit."""
        self._writes.append(write)
        self._run = replace(self._run, linked=True)

    @contextmanager
    def _transaction(self, *, ends_run: bool = False) -> Iterator[sa.Connection]:
        with self._store.write() as connection:
            if self._writes or (self._run.linked and ends_run):
                calls.lock_linked_runs(connection)
            current = queue.lock_claim(connection, self._claim)
            self.controls = current.controls._replace(steps=max(current.controls.steps - self._steps_used, 0))
            self._set_clock(current.now)
            yield connection

    def expire(self, approval: Approval) -> Approval:
        """The approval as it is afterwards: a decision may have come first."""
        with self._transaction() as connection:
            if approvals.expire(connection, approval.id):
                inbox.add_notice(connection, self._run, NoticeKind.EXPIRED, approval.title, approval.details)
            return approvals.get(connection, approval.id)

    def commit(self, state: RunState, *, retry_for: timedelta = timedelta()) -> None:
        """Keeps the claim. `retry_for` is how long to keep trying while the store is away."""
        self._commit(state, retry_for, release=False)

    def release(self, state: RunState, *, waiting: bool, also: Write | None) -> None:
        """The claim's last commit, which `also` shares. `waiting` says that the pending step has no answer yet."""
        self._commit(state, self._claim.lease, release=True, waiting=waiting, also=also)

    def _commit(
        self, state: RunState, retry_for: timedelta, *, release: bool, waiting: bool = False, also: Write | None = None
    ) -> None:
        stored = self._stored.set_state(state)
        rows = ledger.rows_for(self._run.id, self._entries, stored, state.hidden)
        give_up, doubtful = time.monotonic() + retry_for.total_seconds(), False
        while True:
            try:
                stored.upload()
                with self._transaction(ends_run=state.ending is not None) as connection:
                    # The last try may have been committed, unless it would have ended the claim that still holds.
                    row = doubtful and not release and queue.find(connection, self._run.id)
                    if not (row and row.continuation == stored.continuation):
                        ledger.add(connection, rows)
                        self._write(connection, state, release=release, waiting=waiting)
                    if also:
                        also(connection)
                break
            except StoreError:
                if time.monotonic() >= give_up:
                    raise
                doubtful = True
                time.sleep(COMMIT_RETRY_SECONDS)
        stored.mark_committed()
        self._entries, self._asked, self._title, self._steps_used, self._writes = [], None, None, 0, []

    def _write(self, connection: sa.Connection, state: RunState, *, release: bool, waiting: bool) -> None:
        run, stored, hidden = self._run, self._stored, state.hidden
        stored.write(connection, run.id)
        for notice in (entry.notice for entry in self._entries if entry.notice):
            inbox.add_notice(connection, run, NoticeKind.NOTIFY, *map(hidden.text, notice))
        if (asked := self._asked) and state.pending:
            shown = replace(asked, title=hidden.text(asked.title), details=hidden.text(asked.details))
            approvals.ask(connection, run, state.pending, shown)
        if self._title:
            runs.change(connection, run.id, title=hidden.text(self._title)[:MAX_TITLE])
        if self._writes:
            runs.change(connection, run.id, linked=True)
        for write in self._writes:
            write(connection)
        if state.ending:
            status, attempts = RunStatus(state.ending), attempts_made(state)
            failure = state.failure and replace(state.failure, data=None).masked(hidden)
            end_run(connection, run, status, stored.continuation, self._time, failure, attempts)
            return
        # This claim has made progress, so it is the first of any row of attempts that follows.
        columns = {"continuation": stored.continuation, "steps": self.controls.steps, "attempts": 1, "trouble": None}
        if release:
            columns |= {"needs_key": None, "attempts": 0, "token": None, "wake_at": self._wake_time(state, waiting)}
            status = RunStatus.WAITING if state.pending else RunStatus.QUEUED
            runs.change(connection, run.id, status=RunStatus.PAUSED if self.controls.paused else status)
        queue.write(connection, self._claim, **columns)

    def _wake_time(self, state: RunState, waiting: bool) -> datetime | None:
        if not self.controls.may_run:
            return None
        pending = state.pending
        return pending.until if pending and waiting and not self.controls.woken else self._time


def release_without_key(store: Store, claim: Claim, missing: KeyMissing) -> None:
    """Leaves the run due, for a worker that has the key. This does not count as an attempt."""
    with store.write() as connection:
        current = queue.lock_claim(connection, claim)
        left = {"needs_key": missing.key, "trouble": missing.reason.to_json(), "attempts": current.attempts - 1}
        queue.write(connection, claim, token=None, wake_at=current.now if current.controls.may_run else None, **left)
        runs.change(connection, claim.run, status=RunStatus.PAUSED if current.controls.paused else RunStatus.WAITING)


def record_failed_attempt(store: Store, claim: Claim, cause: Reason) -> None:
    """Has the run tried again later, from its last commit, and fails it after `MAX_ATTEMPTS`."""
    with store.write() as connection:
        calls.lock_linked_runs(connection)
        current = queue.lock_claim(connection, claim)
        if current.attempts < MAX_ATTEMPTS:
            pause = timedelta() if current.controls.woken else FIRST_PAUSE * 2 ** (current.attempts - 1)
            wake_at = current.now + pause if current.controls.may_run else None
            queue.write(connection, claim, token=None, wake_at=wake_at, trouble=cause.to_json())
            runs.change(
                connection, claim.run, status=RunStatus.PAUSED if current.controls.paused else RunStatus.WAITING
            )
            return
        row = queue.find(connection, claim.run)
        assert row
        failure = Failure.error(Reason("resume_failed", attempts=MAX_ATTEMPTS, cause=cause))
        run = runs.get(connection, claim.run)
        end_run(connection, run, RunStatus.FAILED, row.continuation, current.now, failure, MAX_ATTEMPTS)
