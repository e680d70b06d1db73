"""A worker's thread. It walks one leg after another, and claims each in the last commit of the one before."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import sqlalchemy as sa

from loomwire_engine.runtime.leg import Leg
from loomwire_engine.runtime.setbacks import MAX_ATTEMPTS, leave_to_others, record_setback
from loomwire_engine.store.database import Store, StoreTrouble
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.queue import Claim, ClaimLost
from loomwire_engine.store.shares import Share
from loomwire_engine.store.versions import Version
from loomwire_i18n import Reason, Refusal, tr

# After this long it claims no more, so that the worker's other shares and expired requests have their turn.
RELAY_SECONDS = 0.25

log = logging.getLogger("loomwire.worker")


@dataclass(eq=False)
class Held:
    claim: Claim
    claimed_at: float = field(default_factory=time.monotonic)
    lost: threading.Event = field(default_factory=threading.Event)
    in_effect: bool = False


class Relay:
    def __init__(
        self,
        store: Store,
        share: Share,
        claim: Claim,
        version_of: Callable[[int], Version],
        *,
        stopping: threading.Event,
        changed: threading.Event,
    ) -> None:
        self._store, self._share, self._version_of = store, share, version_of
        self._stopping, self._changed = stopping, changed
        self._last_claim_by = time.monotonic() + RELAY_SECONDS
        self._next: Claim | None = None
        self.held, self.legs, self.done = Held(claim), 1, False
        self.trouble: StoreTrouble | None = None

    def run(self) -> None:
        try:
            while not (cause := self._try_leg()) and self._next:
                self.held, self._next = Held(self._next), None
                self.legs += 1
            if cause:
                log.warning("%s", tr("worker.tripped", run=self.held.claim.run, cause=cause))
                record_setback(self._store, self.held.claim, cause)
        except ClaimLost:
            pass
        except StoreTrouble as trouble:  # the lease runs out, and the run goes on from its last commit
            self.trouble = trouble
        finally:
            self.done = True
            self._changed.set()

    def _try_leg(self) -> Reason | None:
        """Why it tripped, if it did. One bad row must never stop the worker."""
        claim = self.held.claim
        if claim.attempts > MAX_ATTEMPTS:
            return Reason("claims_ran_out")
        try:
            signals = {"lost": self.held.lost, "stopping": self._stopping}
            Leg(self._store, claim, self._version_of, on_effect=self._on_effect, **signals).walk(self._claim_next)
        except (ClaimLost, StoreTrouble):
            raise
        except KeyMissing as missing:
            log.warning("%s", tr("worker.left_run", run=claim.run, cause=missing.reason))
            leave_to_others(self._store, claim, missing)
            self._next = None
        except Refusal as refusal:
            return refusal.reason
        except Exception as error:
            log.debug("run %s", claim.run, exc_info=True)
            return Reason("internal_error", error=type(error).__name__)  # its text might hold a secret
        return None

    def _on_effect(self) -> None:
        if not self.held.in_effect:
            self.held.in_effect = True
            self._changed.set()

    def _claim_next(self, connection: sa.Connection) -> None:
        """The claim counts only if the leg then ends well, since only then is it sure to be committed."""
        goes_on = time.monotonic() < self._last_claim_by and not self._stopping.is_set()
        self._next = self._share.claim(connection, self.held.claim.lease) if goes_on else None
