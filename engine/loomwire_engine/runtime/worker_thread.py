"""One thread of a worker. It executes a batch of claims, and claims the next batch in the last commit of that one."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

import sqlalchemy as sa

from loomwire_engine.runtime.calling import Write
from loomwire_engine.runtime.executor import MAX_ATTEMPTS, RunExecutor, record_failed_attempt, release_without_key
from loomwire_engine.runtime.slots import Slots
from loomwire_engine.runtime.steps import BATCH_SECONDS
from loomwire_engine.store import calls, queue
from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.queue import Claim, ClaimLost, QueueFilter
from loomwire_engine.store.shared_commits import commit_together
from loomwire_engine.store.versions import Version
from loomwire_i18n import Reason, Refusal, tr

# After this long a thread claims no more, so that the worker's other pools and expired requests have their turn.
CHAIN_SECONDS = 0.25
LARGEST_BATCH = 32
BATCH_GROWTH = 4

log = logging.getLogger("loomwire.worker")


@dataclass(eq=False)
class WorkerContext:
    """What the threads of a worker share."""

    store: Store
    lease: timedelta
    version_of: Callable[[int], Version]
    slots: Slots
    spare_threads: Callable[[], int]  # that would be left if every claim had the thread that it may need
    stopping: threading.Event = field(default_factory=threading.Event)
    changed: threading.Event = field(default_factory=threading.Event)  # the worker should look at its threads
    # It grows while runs come to rest within a shared commit. Those that do not are better left for any worker.
    batch_size: int = 1

    def claim_batch(
        self, connection: sa.Connection, queue_filter: QueueFilter, at_least: int = 1, *, has_thread: bool = False
    ) -> list[Claim]:
        """No more than could each get a thread, or some would wait behind an effect while other workers are idle."""
        most = min(max(self.batch_size, at_least), LARGEST_BATCH, self.spare_threads() + has_thread)
        return queue_filter.claim(connection, self.lease, most) if most > 0 else []


@dataclass(eq=False)
class ActiveClaim:
    """A claim that a worker holds. The worker's own thread calls `renew`."""

    claim: Claim
    lost: threading.Event = field(default_factory=threading.Event)
    executor: RunExecutor | None = None
    release: Write | None = None  # once it has come to rest, for a shared commit

    def renew(self, store: Store, left: timedelta | None) -> None:
        """`left` is the rest of its lease, or None if the run was cancelled or taken over."""
        if left is None:
            self.lost.set()
        elif not 0.75 < left / self.claim.lease <= 1:  # by the store's clock, which may jump
            queue.renew(store, self.claim)


class WorkerThread:
    """The runs of a batch that only compute until they wait or end share one commit. The others follow in turn.

    Whenever the run in hand takes long, the worker gives the rest of the batch to another thread.
    """

    def __init__(self, context: WorkerContext, queue_filter: QueueFilter, batch: Sequence[ActiveClaim]) -> None:
        self._context, self.filter = context, queue_filter
        self._last_claim_by = time.monotonic() + CHAIN_SECONDS
        self._unwalked, self._walked = deque(batch), deque[ActiveClaim]()
        self._in_hand: list[ActiveClaim] = []
        self.began = time.monotonic()  # its batch
        self.in_effect = False  # the run in hand has begun one
        self.claims_executed, self.done = 0, False
        self.trouble: StoreError | None = None

    @property
    def claims(self) -> list[ActiveClaim]:
        return [*self._unwalked.copy(), *self._walked.copy(), *self._in_hand]

    @property
    def threads_needed(self) -> int:
        """If each of its runs that has not come to rest turned out to be slow."""
        return max(sum(not each.release for each in self.claims), 1)

    def give_up_rest(self) -> list[ActiveClaim]:
        """Its claims but for those in hand. Called from the worker's thread."""
        return [*_drained(self._walked), *_drained(self._unwalked)]

    def run(self) -> None:
        try:
            while self._unwalked:
                self._execute_batch()
        except StoreError as trouble:  # the lease runs out, and the run goes on from its last commit
            self.trouble = trouble
        except ClaimLost:
            pass
        finally:
            self.done = True
            self._context.changed.set()

    def _execute_batch(self) -> None:
        """Or as much of it as takes `BATCH_SECONDS` to walk."""
        context, commit_by = self._context, time.monotonic() + BATCH_SECONDS
        for active in _drained(self._unwalked):
            self._in_hand, self.in_effect = [active], False
            if active.release or self._attempt(active, self._walk_briefly):
                self._walked.append(active)
            if time.monotonic() > commit_by:
                break
        self._in_hand = batch = list(_drained(self._walked))
        resting = sorted((each for each in batch if each.release), key=lambda each: each.claim.run)
        is_last = len(resting) == len(batch) and not self._unwalked
        if is_last:
            context.batch_size = max(context.batch_size, len(batch) * BATCH_GROWTH)
        else:
            context.batch_size = max(len(batch) // 2, 1) if len(resting) == len(batch) else 1
        released = self._release_together(resting, is_last=is_last) if resting else []
        self.claims_executed += len(released)
        self._walked += [each for each in batch if each not in released]
        for active in _drained(self._walked):
            self._in_hand, self.in_effect, active.release = [active], False, None
            if self._attempt(active, self._execute):
                self.claims_executed += 1

    def _release_together(self, resting: list[ActiveClaim], *, is_last: bool) -> list[ActiveClaim]:
        """Gives those that it has released. Any other is tried alone, where its trouble is its own."""
        executors = [each.executor for each in resting if each.executor]
        claimed: list[Claim] = []
        try:
            outcomes = commit_together(
                self._context.store,
                [each.release for each in resting if each.release],
                first=calls.lock_linked_runs if any(each.writer.is_linked for each in executors) else None,
                last=partial(self._claim_next, claimed) if is_last else None,
            )
        except StoreError:
            return []
        released = [each for each, outcome in zip(resting, outcomes, strict=True) if outcome is None]
        for executor, outcome in zip(executors, outcomes, strict=True):
            if outcome is None:
                executor.mark_released()
        self._begin_batch(claimed)
        return released

    def _attempt(self, active: ActiveClaim, work: Callable[[ActiveClaim, RunExecutor], None]) -> bool:
        """Whether it went well. If not, the claim is over: one bad run must never stop the others."""
        store, claim = self._context.store, active.claim
        with suppress(ClaimLost):
            try:
                if claim.attempts > MAX_ATTEMPTS:
                    raise Refusal(Reason("claims_ran_out"))
                active.executor = active.executor or self._executor(active)
                work(active, active.executor)
            except (ClaimLost, StoreError):
                raise
            except KeyMissing as missing:
                log.warning("%s", tr("worker.left_run", run=claim.run, cause=missing.reason))
                release_without_key(store, claim, missing)
            except Exception as error:
                log.debug("run %s", claim.run, exc_info=True)
                # Any other error's text might hold a secret.
                cause = (
                    error.reason if isinstance(error, Refusal) else Reason("internal_error", error=type(error).__name__)
                )
                log.warning("%s", tr("worker.tripped", run=claim.run, cause=cause))
                record_failed_attempt(store, claim, cause)
            else:
                return True
        self.claims_executed += 1
        return False

    def _executor(self, active: ActiveClaim) -> RunExecutor:
        context = self._context
        signals = {"lost": active.lost, "stopping": context.stopping}
        return RunExecutor(context.store, active.claim, context.version_of, slots=context.slots, **signals)

    def _walk_briefly(self, active: ActiveClaim, executor: RunExecutor) -> None:
        active.release = executor.walk_briefly()

    def _execute(self, active: ActiveClaim, executor: RunExecutor) -> None:
        claimed: list[Claim] = []
        is_last = not (self._walked or self._unwalked)
        executor.execute(partial(self._claim_next, claimed) if is_last else None, self._on_effect)
        self._begin_batch(claimed)

    def _on_effect(self) -> None:
        if not self.in_effect:
            self.in_effect = True
            self._context.changed.set()

    def _begin_batch(self, claimed: list[Claim]) -> None:
        if claimed:
            self.began, self.in_effect, self._in_hand = time.monotonic(), False, []
            self._unwalked += list(map(ActiveClaim, claimed))

    def _claim_next(self, claimed: list[Claim], connection: sa.Connection) -> None:
        """The claims count only once their commit has returned."""
        goes_on = time.monotonic() < self._last_claim_by and not self._context.stopping.is_set()
        claimed[:] = self._context.claim_batch(connection, self.filter, has_thread=True) if goes_on else []


def _drained(claims: deque[ActiveClaim]) -> Iterator[ActiveClaim]:
    """Each is taken out as its turn comes, so another thread may take the rest meanwhile."""
    with suppress(IndexError):
        while True:
            yield claims.popleft()
