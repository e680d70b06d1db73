"""Writes down what a claimed run has done. Every transaction first proves that the claim still holds."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import sqlalchemy as sa

from loomwire_engine.kinds.base import Ask
from loomwire_engine.store import approvals, failed_events, inbox, ledger, queue, runs
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.columns import MILLISECOND
from loomwire_engine.store.database import Store, StoreTrouble
from loomwire_engine.store.queue import Claim
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.shelf import Shelf
from loomwire_engine.store.statuses import NoticeKind, RunStatus
from loomwire_engine.walk import Ending, Entry, State, Transition

MAX_TITLE = 200
RETRY_SECONDS = 0.5


class Journal:
    def __init__(self, store: Store, claim: Claim, run: RunRow, state: State, shelf: Shelf) -> None:
        self._store, self._claim, self._run, self._shelf = store, claim, run, shelf
        self.state, self.wishes = state, claim.wishes
        self._set_clock(claim.at)
        self._entries: list[Entry] = []
        self._asked: Ask | None = None
        self._title: str | None = None
        self._steps_used = 0

    @property
    def seconds_since_commit(self) -> float:
        return time.monotonic() - self._ticks

    def now(self) -> datetime:
        """The database's time, carried on by this machine's steady clock."""
        return self._time + int(self.seconds_since_commit * 1000) * MILLISECOND

    def _set_clock(self, at: datetime) -> None:
        self._time, self._ticks = at, time.monotonic()

    def note(self, transition: Transition) -> None:
        self.state = transition.state
        self._entries += transition.entries
        self._title = transition.run_title or self._title
        if isinstance(transition.request, Ask):
            self._asked = transition.request
        if self.wishes.steps and self.state.pending is None:
            self._steps_used += 1
            self.wishes = self.wishes._replace(steps=self.wishes.steps - 1)

    @contextmanager
    def holding(self) -> Iterator[sa.Connection]:
        with self._store.write() as connection:
            held = queue.hold(connection, self._claim)
            self.wishes = held.wishes._replace(steps=max(held.wishes.steps - self._steps_used, 0))
            self._set_clock(held.now)
            yield connection

    def expire(self, approval: Approval) -> Approval:
        """The approval as it is afterwards: a decision may have come first."""
        with self.holding() as connection:
            if approvals.expire(connection, approval.id):
                inbox.add_notice(connection, self._run, NoticeKind.EXPIRED, approval.title, approval.details)
            return approvals.get(connection, approval.id)

    def commit(self, *, release: bool = False, patience: timedelta = timedelta()) -> None:
        """`patience` is how long to keep trying while the store is away."""
        shelf, rows = self._shelf.holding(self.state), ledger.rows_for(self._run.id, self._entries)
        give_up, doubtful = time.monotonic() + patience.total_seconds(), False
        while True:
            try:
                with self.holding() as connection:
                    # The connection may have broken after the last try was committed.
                    row = doubtful and queue.find(connection, self._run.id)
                    if not (row and row.continuation == shelf.continuation):
                        ledger.add(connection, rows)
                        self._write(connection, shelf, release)
                break
            except StoreTrouble:
                if time.monotonic() >= give_up:
                    raise
                doubtful = True
                time.sleep(RETRY_SECONDS)
        self._shelf, self._entries, self._asked, self._title, self._steps_used = shelf, [], None, None, 0

    def _write(self, connection: sa.Connection, shelf: Shelf, release: bool) -> None:
        run, state = self._run, self.state
        shelf.write(connection, run.id)
        for notice in (entry.notice for entry in self._entries if entry.notice):
            inbox.add_notice(connection, run, NoticeKind.NOTIFY, *notice)
        if self._asked and state.pending:
            approvals.ask(connection, run, state.pending, self._asked)
        if self._title:
            runs.change(connection, run.id, title=self._title[:MAX_TITLE])
        if state.ending:
            self._end(connection, state.ending, shelf)
            return
        # This claim has made progress, so it is the first of any row of attempts that follows.
        columns = {"continuation": shelf.continuation, "steps": self.wishes.steps, "attempts": 1, "trouble": None}
        if release:
            columns |= {"attempts": 0, "token": None, "wake_at": self._wake_time()}  # type: ignore[dict-item]
            waiting = RunStatus.WAITING if state.pending else RunStatus.QUEUED
            runs.change(connection, run.id, status=RunStatus.PAUSED if self.wishes.paused else waiting)
        queue.write(connection, self._claim, **columns)

    def _wake_time(self) -> datetime | None:
        if not self.wishes.may_move:
            return None
        until = self.state.pending and self.state.pending.until
        return until if until and not self.wishes.woken else self._time

    def _end(self, connection: sa.Connection, ending: Ending, shelf: Shelf) -> None:
        failure, pending = self.state.failure, self.state.pending
        runs.end(connection, self._run.id, RunStatus(ending), shelf.continuation, self._time, failure)
        if failure and ending is Ending.FAILED:
            attempts = pending.attempt - pending.earlier_attempts if pending else 1
            failed_events.add(connection, self._run.id, failure, attempts)
        elif failure:
            inbox.add_notice(connection, self._run, NoticeKind.FAULTED, failure.code, str(failure.reason))
