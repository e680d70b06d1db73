"""Claims the rows that are due, has threads walk them, and keeps their leases."""

import threading
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import lru_cache
from operator import itemgetter

import sqlalchemy as sa

from loomwire_engine.runtime.endings import expire_requests
from loomwire_engine.runtime.relay import Relay, log
from loomwire_engine.runtime.takeover import Takeover
from loomwire_engine.runtime.triggers.lookout import posted
from loomwire_engine.store import queue, versions
from loomwire_engine.store.database import Store, StoreTrouble
from loomwire_engine.store.shares import Share
from loomwire_engine.store.statuses import DEFAULT_LEASE, DEFAULT_POOL, checked_pool
from loomwire_engine.store.versions import Version
from loomwire_i18n import Reason, tr

MAX_LEGS = 32
POLL_SECONDS = 0.25
RETRY_SECONDS = 0.05  # a due row could not be claimed: another worker is at it, or may yet renew its lease
# Threads that only compute gain nothing from each other, so a new leg has this long to itself.
HEAD_START_SECONDS = 0.1


class Worker:
    """It serves some pools and fires their triggers, or with `run` that run and the runs that it starts."""

    def __init__(
        self,
        store: Store,
        *,
        pools: Sequence[str] = (DEFAULT_POOL,),
        lease: timedelta = DEFAULT_LEASE,
        run: int | None = None,
    ) -> None:
        self._store, self._pools, self._lease, self._run = store, list(map(checked_pool, pools)), lease, run
        self._shares = [Share.of_run(run), Share.started_by(run)] if run else list(map(Share.of_pool, self._pools))
        self._all_shares, self._lacking = self._shares, frozenset[str]()
        self._relays: list[Relay] = []
        self._changed, self._stopping = threading.Event(), threading.Event()
        self._version_of = lru_cache(maxsize=64)(self._read_version)
        self._trouble: StoreTrouble | None = None
        self._reported: Reason | None = None
        self._takeover = Takeover(lease)
        self._checked_at = 0.0
        self.legs_walked = 0

    def stop(self) -> None:
        """Effects under way are finished and recorded, and then `work` returns. Safe in a signal handler."""
        self._stopping.set()

    def nudge(self) -> None:
        """A run was queued, which need not wait for the next poll."""
        if not self._relays:
            self._changed.set()

    def work(self, *, once: bool = False) -> None:
        """With `once`, until nothing is due. Only a worker that stays for good outlasts trouble with the store."""
        with (
            self._store.watched(lambda: self._stopping.is_set() and not self._relays, self._report),
            posted(self._store, [] if self._run else self._pools, self._stopping, self.nudge, once=once) as errands,
        ):
            self._work(once, errands)

    def _report(self, trouble: Reason) -> None:
        if trouble != self._reported:
            self._reported = trouble
            log.warning("%s", trouble)

    def _report_recovery(self) -> None:
        if self._reported:
            self._reported = None
            log.warning("%s", tr("worker.reconnected", store=self._store.name))

    def _work(self, once: bool, errands: list[Callable[[], object]]) -> None:
        try:
            while self._relays or not self._stopping.is_set():
                self._changed.clear()
                try:
                    pause = self._turn(once)
                    if pause is None and errands:
                        errands.pop(0)()
                        pause = 0
                except StoreTrouble as trouble:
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

    def _turn(self, once: bool) -> float | None:
        """How long to rest before the next turn, or None if the work is over."""
        self._collect_relays()
        self._keep_claims()
        if (lacking := self._store.keys.lacking()) != self._lacking:
            self._shares, self._lacking = [share.without(lacking) for share in self._all_shares], lacking
        if self._trouble and not self._stopping.is_set():
            trouble, self._trouble = self._trouble, None
            raise trouble
        if self._stopping.is_set() or len(self._relays) >= MAX_LEGS:
            return POLL_SECONDS if self._relays else 0
        newest = self._relays[-1].held if self._relays else None
        if newest and not newest.in_effect and time.monotonic() - newest.claimed_at < HEAD_START_SECONDS:
            return HEAD_START_SECONDS
        # That the work is over can be told only from one view.
        with self._store.read() if once or self._run else self._store.glance() as connection:
            waits = [(share.time_to_next(connection), share) for share in self._shares]
            expired = queue.any_expired(connection)
            due = sorted(
                ((wait.total_seconds(), share) for wait, share in waits if wait is not None), key=itemgetter(0)
            )
            is_due = bool(due) and due[0][0] <= 0
            over = not is_due and self._is_over(connection, once)
        self._takeover.note_contact()
        if not (is_due or expired):  # or else the trouble may lie in the write that follows
            self._report_recovery()
        if expired:
            expire_requests(self._store)
            return 0
        if is_due:
            return 0 if any(self._claim(share) for wait, share in due if wait <= 0) else RETRY_SECONDS
        if over and not self._relays:
            return None
        return min(due[0][0], POLL_SECONDS) if due else POLL_SECONDS

    def _is_over(self, connection: sa.Connection, once: bool) -> bool:
        if not self._run:
            return once
        # A run that another worker holds is followed until that one lets go.
        ended = once or queue.find(connection, self._run) is None
        return ended and not any(share.is_being_walked(connection) for share in self._shares)

    def _claim(self, share: Share) -> bool:
        with self._store.write() as connection:
            expired, own = share.expired_claims(connection), [relay.held.claim.token for relay in self._relays]
            self._takeover.note_contact()
            claim = share.claim(connection, self._lease, self._takeover.abandoned(share, expired, own))
        if claim is None:
            return False
        self._report_recovery()
        relay = Relay(self._store, share, claim, self._version_of, stopping=self._stopping, changed=self._changed)
        self._relays.append(relay)
        threading.Thread(target=relay.run, daemon=True).start()
        return True

    def _collect_relays(self) -> None:
        for relay in [relay for relay in self._relays if relay.done]:
            self._relays.remove(relay)
            self.legs_walked += relay.legs
            self._trouble = relay.trouble or self._trouble

    def _keep_claims(self) -> None:
        """Renews leases, and tells a leg whose run was cancelled or taken over."""
        now, in_hand = time.monotonic(), [relay.held for relay in self._relays]
        if not in_hand or now - max(self._checked_at, min(held.claimed_at for held in in_hand)) < POLL_SECONDS:
            return
        self._checked_at = now
        with self._store.glance() as connection:
            leases = queue.leases_left(connection, [held.claim.run for held in in_hand])
        self._takeover.note_contact()
        for held in in_hand:
            if held.claim.token not in leases:
                held.lost.set()
            elif not 0.75 < leases[held.claim.token] / self._lease <= 1:  # by the store's clock, which may jump
                queue.renew(self._store, held.claim)

    def _read_version(self, version: int) -> Version:
        with self._store.read() as connection:
            return versions.get(connection, version)
