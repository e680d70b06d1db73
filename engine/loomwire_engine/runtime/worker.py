"""The worker: claims the runs that are due, has threads execute them, and renews their leases."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from datetime import datetime, timedelta
from functools import lru_cache
from operator import itemgetter
from typing import TypeVar

import sqlalchemy as sa

from loomwire_engine.runtime.endings import expire_requests
from loomwire_engine.runtime.slots import Slots
from loomwire_engine.runtime.triggers.poller import polling_triggers
from loomwire_engine.runtime.worker_thread import ActiveClaim, WorkerContext, WorkerThread
from loomwire_engine.store import queue, versions
from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.queue import Claim, QueueFilter
from loomwire_engine.store.shared_commits import commit_together
from loomwire_engine.store.statuses import DEFAULT_LEASE, DEFAULT_POOL, DEFAULT_SLOTS, checked_pool, checked_slots
from loomwire_engine.store.versions import Version
from loomwire_i18n import Reason, tr

LEAST_THREADS = 32  # runs at a time; with few slots, the others still compute and wait
POLL_SECONDS = 0.25
RETRY_SECONDS = 0.05  # a due row could not be claimed: another worker is at it, or may yet renew its lease
# Threads that only compute gain nothing from each other, so a new one has this long to itself.
HEAD_START_SECONDS = 0.1
LONGEST_UNPOLLED_SECONDS = 1.0  # however busy the threads are: only a poll finds abandoned and expired runs
GRACE_SECONDS = 2.0  # that a holder gets to renew a lease which has run out
# A worker that was out of touch for this long may not have been the only one, and the others may reconnect later.
GAP_SECONDS = 5.0
GRACE_AFTER_GAP_SECONDS = 15.0

T = TypeVar("T")

log = logging.getLogger("loomwire.worker")


class TakeoverPolicy:
    """Decides when a worker may take over a run whose lease has run out.

    Leases go by the wall clock. When a machine wakes from sleep, or its clock is set forward, they all run out at
    once although their holders are alive. So a holder first gets a moment, by the steady clock, to renew its lease.
    """

    def __init__(self, lease: timedelta) -> None:
        self._grace_after_gap = min(lease.total_seconds(), GRACE_AFTER_GAP_SECONDS)
        self._first_seen: dict[object, dict[tuple[str, datetime], float]] = {}
        self._last_contact = time.time()
        self._not_before = 0.0

    def note_contact(self) -> None:
        """The store has just answered."""
        last, self._last_contact = self._last_contact, time.time()
        if self._last_contact - last > GAP_SECONDS:
            self._not_before = time.monotonic() + self._grace_after_gap

    def abandoned(
        self, queue_filter: object, expired: Sequence[tuple[str, datetime]], own: Collection[str]
    ) -> str | None:
        """The token of a claim to take over, if any. `expired` holds the token and the lease's end of each claim."""
        now, before = time.monotonic(), self._first_seen.get(queue_filter, {})
        seen = self._first_seen[queue_filter] = {
            claim: before.get(claim, now) for claim in expired if claim[0] not in own
        }
        if now < self._not_before:
            return None
        return next((token for (token, _), since in seen.items() if now - since >= GRACE_SECONDS), None)


def _has_head_start(thread: WorkerThread) -> bool:
    return not thread.in_effect and time.monotonic() - thread.began < HEAD_START_SECONDS


class Worker:
    """Executes the runs of some pools and fires their triggers. With `run`, it executes only that and what it calls."""

    def __init__(
        self,
        store: Store,
        *,
        pools: Sequence[str] = (DEFAULT_POOL,),
        lease: timedelta = DEFAULT_LEASE,
        run: int | None = None,
        slots: int = DEFAULT_SLOTS,
    ) -> None:
        self._store, self._pools, self._lease, self._run = store, list(map(checked_pool, pools)), lease, run
        self._filters = (
            [QueueFilter.of_run(run), QueueFilter.started_by(run)]
            if run
            else list(map(QueueFilter.of_pool, self._pools))
        )
        self._all_filters, self._lacking = self._filters, frozenset[str]()
        self._threads: list[WorkerThread] = []
        self._most_threads = max(slots, LEAST_THREADS)
        version_of = lru_cache(maxsize=64)(self._read_version)
        self._context = WorkerContext(store, lease, version_of, Slots(checked_slots(slots)), self._spare_threads)
        self._changed, self._stopping = self._context.changed, self._context.stopping
        self._starting = threading.Lock()  # held by whoever claims for a new thread
        self._claiming_thread: int | None = None  # the one in `commit_and_claim`
        self._is_standing = False  # it works until it is stopped
        self._trouble: StoreError | None = None
        self._reported: Reason | None = None
        self._takeover = TakeoverPolicy(lease)
        self._checked_at = self._polled_at = 0.0
        self.claims_executed = 0

    def stop(self) -> None:
        """Effects under way are finished and recorded, and then `work` returns. Safe in a signal handler."""
        self._stopping.set()

    def nudge(self) -> None:
        """A run was queued, which need not wait for the next poll."""
        is_own_commit = self._claiming_thread == threading.get_ident()
        # Or else it is about to be claimed.
        if not is_own_commit and all(thread.in_effect or thread.done for thread in self._threads[:]):
            self._changed.set()

    def serves(self, pool: str) -> bool:
        """Whether it takes new runs of that pool now."""
        return self._is_standing and pool in self._pools and not self._stopping.is_set()

    def commit_and_claim(
        self,
        writes: Sequence[Callable[[sa.Connection], T]],
        *,
        first: Callable[[sa.Connection], object] | None = None,
        queued: Callable[[], int] | None = None,
    ) -> list[T | Exception]:
        """`commit_together` for writes that queue runs. Their commit also claims the next due ones, if there is room.

        `queued` says how many they have queued, if not one each. Any thread may call it.
        """
        count, filters, claimed = queued or writes.__len__, self._filters, list[Claim]()

        def claim(connection: sa.Connection) -> None:
            if count() and not (self._stopping.is_set() or self._newest_has_head_start()):
                claimed[:] = self._context.claim_batch(connection, filters[0], count())

        # Several pools are served in turn, by the poll.
        may_claim = self._is_standing and len(filters) == 1 and self._starting.acquire(blocking=False)
        if may_claim:
            self._claiming_thread = threading.get_ident()
        try:
            outcomes = commit_together(self._store, writes, first=first, last=claim if may_claim else None)
            if claimed:
                self._start_thread(filters[0], list(map(ActiveClaim, claimed)))
        finally:
            if may_claim:
                self._claiming_thread = None
                self._starting.release()
        if count() and not claimed:
            self.nudge()
        return outcomes

    def work(self, *, once: bool = False) -> None:
        """With `once`, until nothing is due. Trouble with the store is raised with `once` or `run`, else outlasted."""
        with (
            self._store.watched(lambda: self._stopping.is_set() and not self._threads, self._report),
            nullcontext() if once else self._store.wakeups.subscribed(self.nudge),
            polling_triggers(
                self._store, [] if self._run else self._pools, self._stopping, self.nudge, once=once
            ) as tasks,
        ):
            self._work(once, tasks)

    def _report(self, trouble: Reason) -> None:
        if trouble != self._reported:
            self._reported = trouble
            log.warning("%s", trouble)

    def _report_recovery(self) -> None:
        if self._reported:
            self._reported = None
            log.warning("%s", tr("worker.reconnected", store=self._store.name))

    def _work(self, once: bool, tasks: list[Callable[[], object]]) -> None:
        self._is_standing = not (once or self._run)
        try:
            while self._has_work():
                self._changed.clear()
                try:
                    pause = self._poll(once)
                    if pause is None and tasks:
                        tasks.pop(0)()
                        pause = 0
                except StoreError as trouble:
                    if once or self._run:
                        self._trouble = trouble
                        self.stop()
                    else:
                        self._report(trouble.reason)
                    pause = POLL_SECONDS
                if pause is None:
                    break
                self._changed.wait(pause)
        finally:
            self.stop()
        if self._trouble and (once or self._run):
            raise self._trouble

    def _has_work(self) -> bool:
        if not self._stopping.is_set():
            return True
        with self._starting:  # a claim that is being made gets its thread
            return bool(self._threads)

    def _free_threads(self) -> int:
        return self._most_threads - sum(not thread.done for thread in self._threads[:])

    def _spare_threads(self) -> int:
        return self._most_threads - sum(thread.threads_needed for thread in self._threads[:] if not thread.done)

    def _newest_has_head_start(self) -> bool:
        return any(not thread.done and _has_head_start(thread) for thread in self._threads[-1:])

    def _poll(self, once: bool) -> float | None:
        """How long to rest before the next poll, or None if the work is over."""
        self._collect_threads()
        self._renew_claims()
        if (lacking := self._store.keys.lacking()) != self._lacking:
            self._lacking = lacking
            self._filters = [each.without(lacking) for each in self._all_filters]
        if self._trouble and not self._stopping.is_set():
            trouble, self._trouble = self._trouble, None
            raise trouble
        self._relieve_threads()
        if self._stopping.is_set() or self._free_threads() <= 0:
            return POLL_SECONDS if self._threads else 0
        if self._newest_has_head_start() and time.monotonic() - self._polled_at < LONGEST_UNPOLLED_SECONDS:
            return HEAD_START_SECONDS
        self._polled_at = time.monotonic()
        # That the work is over can be told only from one view.
        with self._store.read() if once or self._run else self._store.quick_read() as connection:
            waits = [(each.time_to_next(connection), each) for each in self._filters]
            expired = queue.any_expired(connection)
            due = sorted(((wait.total_seconds(), each) for wait, each in waits if wait is not None), key=itemgetter(0))
            is_due = bool(due) and due[0][0] <= 0
            over = not is_due and self._is_over(connection, once)
        self._takeover.note_contact()
        if not (is_due or expired):  # or else the trouble may lie in the write that follows
            self._report_recovery()
        if expired:
            expire_requests(self._store)
            return 0
        if is_due:
            return 0 if any(self._claim(queue_filter) for wait, queue_filter in due if wait <= 0) else RETRY_SECONDS
        if over and not self._threads:
            return None
        return min(due[0][0], POLL_SECONDS) if due else POLL_SECONDS

    def _is_over(self, connection: sa.Connection, once: bool) -> bool:
        if not self._run:
            return once
        # A run that another worker holds is followed until that one lets go.
        ended = once or queue.find(connection, self._run) is None
        return ended and not any(queue_filter.has_claimed_rows(connection) for queue_filter in self._filters)

    def _claim(self, queue_filter: QueueFilter) -> bool:
        if not self._starting.acquire(timeout=RETRY_SECONDS):  # leases are waiting to be renewed
            return False
        try:
            with self._store.write() as connection:
                expired = queue_filter.expired_claims(connection)
                own = [active.claim.token for active in self._claims()]
                self._takeover.note_contact()
                if abandoned := self._takeover.abandoned(queue_filter, expired, own):
                    # Alone, since it may be the run that killed its last worker.
                    claimed = queue_filter.claim(connection, self._lease, abandoned=abandoned)
                else:
                    claimed = self._context.claim_batch(connection, queue_filter)
            if claimed:
                self._report_recovery()
                self._start_thread(queue_filter, list(map(ActiveClaim, claimed)))
        finally:
            self._starting.release()
        return bool(claimed)

    def _start_thread(self, queue_filter: QueueFilter, batch: list[ActiveClaim]) -> None:
        self._threads.append(thread := WorkerThread(self._context, queue_filter, batch))
        threading.Thread(target=thread.run, daemon=True).start()

    def _relieve_threads(self) -> None:
        """No run waits for a slow one of its batch."""
        for thread in self._threads[:]:
            is_slow = not (thread.done or _has_head_start(thread))
            if is_slow and self._free_threads() > 0 and (rest := thread.give_up_rest()):
                self._start_thread(thread.filter, rest)

    def _claims(self) -> list[ActiveClaim]:
        return [active for thread in self._threads[:] if not thread.done for active in thread.claims]

    def _collect_threads(self) -> None:
        for thread in [thread for thread in self._threads if thread.done]:
            self._threads.remove(thread)
            self.claims_executed += thread.claims_executed
            self._trouble = thread.trouble or self._trouble
            # The trouble may be one run's own, such as a value for which the disk has no room.
            if self._is_standing and not self._stopping.is_set() and (rest := thread.give_up_rest()):
                self._start_thread(thread.filter, rest)

    def _renew_claims(self) -> None:
        """Renews leases, and tells a thread whose run was cancelled or taken over."""
        now, claims = time.monotonic(), self._claims()
        if not claims or now - max(self._checked_at, min(active.claim.ticks for active in claims)) < POLL_SECONDS:
            return
        self._checked_at = now
        with self._store.quick_read() as connection:
            leases = queue.leases_left(connection, [active.claim.run for active in claims])
        self._takeover.note_contact()
        for active in claims:
            active.renew(self._store, leases.get(active.claim.token))

    def _read_version(self, version: int) -> Version:
        with self._store.read() as connection:
            return versions.get(connection, version)
