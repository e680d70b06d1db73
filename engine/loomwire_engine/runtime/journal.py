"""Writes down what a claimed run has done. Every transaction first proves that the claim still holds."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from loomwire_engine.kinds.base import Ask
from loomwire_engine.runtime.calling import Write
from loomwire_engine.runtime.endings import attempts_made, end_run
from loomwire_engine.store import approvals, calls, inbox, ledger, queue, runs
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.columns import MILLISECOND
from loomwire_engine.store.database import Store, StoreTrouble
from loomwire_engine.store.queue import Claim
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.shelf import Shelf
from loomwire_engine.store.statuses import NoticeKind, RunStatus
from loomwire_engine.walk import LedgerEntry, RunState, Transition

MAX_TITLE = 200
RETRY_SECONDS = 0.5


class Journal:
    def __init__(self, store: Store, claim: Claim, run: RunRow, state: RunState, shelf: Shelf) -> None:
        self._store, self._claim, self._run, self._shelf = store, claim, run, shelf
        self.state, self.wishes = state, claim.wishes
        self._set_clock(claim.at)
        self._entries: list[LedgerEntry] = []
        self._asked: Ask | None = None
        self._title: str | None = None
        self._steps_used = 0
        self._ties: list[Write] = []
        self.resting = False  # it has looked, and what it waits for has not come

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
        self._entries += map(ledger.lighten, transition.entries)
        self._title = transition.run_title or self._title
        if isinstance(transition.request, Ask):
            self._asked = transition.request
        if self.wishes.steps and self.state.pending is None:
            self._steps_used += 1
            self.wishes = self.wishes._replace(steps=self.wishes.steps - 1)

    def tie(self, write: Write) -> None:
        """Adds a change of another run to the next commit."""
        self._ties.append(write)
        self._run = replace(self._run, tied=True)

    @contextmanager
    def holding(self) -> Iterator[sa.Connection]:
        with self._store.write() as connection:
            if self._ties or (self._run.tied and self.state.ending):
                calls.lock_ties(connection)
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

    def commit(self, *, release: bool = False, patience: timedelta = timedelta(), also: Write | None = None) -> None:
        """`patience` is how long to keep trying while the store is away. `also` comes last in each try."""
        shelf = self._shelf.holding(self.state)
        rows = ledger.rows_for(self._run.id, self._entries, shelf, self.state.hidden)
        give_up, doubtful = time.monotonic() + patience.total_seconds(), False
        while True:
            try:
                shelf.upload()
                with self.holding() as connection:
                    # The last try may have been committed, unless it would have ended the claim that still holds.
                    row = doubtful and not release and queue.find(connection, self._run.id)
                    if not (row and row.continuation == shelf.continuation):
                        ledger.add(connection, rows)
                        self._write(connection, shelf, release)
                    if also:
                        also(connection)
                break
            except StoreTrouble:
                if time.monotonic() >= give_up:
                    raise
                doubtful = True
                time.sleep(RETRY_SECONDS)
        shelf.written()
        self._entries, self._asked, self._title, self._steps_used, self._ties = [], None, None, 0, []

    def _write(self, connection: sa.Connection, shelf: Shelf, release: bool) -> None:
        run, state, hidden = self._run, self.state, self.state.hidden
        shelf.write(connection, run.id)
        for notice in (entry.notice for entry in self._entries if entry.notice):
            inbox.add_notice(connection, run, NoticeKind.NOTIFY, *map(hidden.text, notice))
        if (asked := self._asked) and state.pending:
            shown = replace(asked, title=hidden.text(asked.title), details=hidden.text(asked.details))
            approvals.ask(connection, run, state.pending, shown)
        if self._title:
            runs.change(connection, run.id, title=hidden.text(self._title)[:MAX_TITLE])
        if self._ties:
            runs.change(connection, run.id, tied=True)
        for write in self._ties:
            write(connection)
        if state.ending:
            status, attempts = RunStatus(state.ending), attempts_made(state)
            failure = state.failure and replace(state.failure, data=None).masked(hidden)
            end_run(connection, run, status, shelf.continuation, self._time, failure, attempts)
            return
        # This claim has made progress, so it is the first of any row of attempts that follows.
        columns = {"continuation": shelf.continuation, "steps": self.wishes.steps, "attempts": 1, "trouble": None}
        if release:
            columns |= {"needs_key": None, "attempts": 0, "token": None, "wake_at": self._wake_time()}
            waiting = RunStatus.WAITING if state.pending else RunStatus.QUEUED
            runs.change(connection, run.id, status=RunStatus.PAUSED if self.wishes.paused else waiting)
        queue.write(connection, self._claim, **columns)

    def _wake_time(self) -> datetime | None:
        if not self.wishes.may_move:
            return None
        pending = self.state.pending
        return pending.until if pending and self.resting and not self.wishes.woken else self._time
