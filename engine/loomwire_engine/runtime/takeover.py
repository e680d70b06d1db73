"""Decides when a worker may take over a run whose lease has run out.

Leases go by the wall clock. When a machine wakes from sleep, or its clock is set forward, they all run out at once
although their holders are alive. So a holder first gets a moment, by the steady clock, to renew its lease.
"""

import time
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

GRACE_SECONDS = 2.0
# A worker that was out of touch for this long may not have been the only one, and the others may reconnect later.
GAP_SECONDS = 5.0
GRACE_AFTER_GAP_SECONDS = 15.0


class Takeover:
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

    def abandoned(self, share: object, expired: Sequence[tuple[str, datetime]], own: Collection[str]) -> str | None:
        """The token of a claim to take over, if any. `expired` holds the token and the lease's end of each claim."""
        now, before = time.monotonic(), self._first_seen.get(share, {})
        seen = self._first_seen[share] = {claim: before.get(claim, now) for claim in expired if claim[0] not in own}
        if now < self._not_before:
            return None
        return next((token for (token, _), since in seen.items() if now - since >= GRACE_SECONDS), None)
