"""Takes single steps of a claimed run, or of one of its parallel rounds, and finds the answers that they wait for."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

import sqlalchemy as sa

from loomwire_engine.effects.context import EffectContext
from loomwire_engine.effects.servers import parse_server
from loomwire_engine.effects.watched import WatchedFiles
from loomwire_engine.kinds.base import Answer, Decision, Effect, Failure, Request, Verdict, Woken
from loomwire_engine.kinds.base.memory import MemoryRequest
from loomwire_engine.performing import action_of, prepare
from loomwire_engine.runtime import calling
from loomwire_engine.runtime.connections import open_connection
from loomwire_engine.runtime.writer import RunWriter
from loomwire_engine.store import approvals, calls, keys, memory, runs, servers_and_secrets
from loomwire_engine.store.database import Store
from loomwire_engine.store.memory import MemoryOwner
from loomwire_engine.store.packing import ValueView
from loomwire_engine.store.queue import Claim
from loomwire_engine.store.statuses import ApprovalStatus
from loomwire_engine.store.stored_memory import StoredMemory
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.store.versions import Version
from loomwire_engine.values import dump_json
from loomwire_engine.walk import (
    PendingVisit,
    RunState,
    Transition,
    WaitKind,
    answer_by_clock,
    step,
)
from loomwire_engine.walk.parallel import RoundKey
from loomwire_i18n import Reason

# Steps with no effect share a commit for this long. It is also how late a pause or a cancel can be seen.
BATCH_SECONDS = 0.05
POLL_SECONDS = 0.1


@dataclass(eq=False)
class Track:
    """A state that takes steps: the run's own, or that of a round of a parallel loop."""

    state: RunState
    key: RoundKey | None = None
    owner: "Track | None" = None
    skip_wait: bool = False


class StepRunner:
    """The count of visits, what is hidden and the watched files are the whole run's, and kept in its own state."""

    def __init__(
        self,
        store: Store,
        claim: Claim,
        version_of: Callable[[int], Version],
        lost: threading.Event,
        stopping: threading.Event,
    ) -> None:
        self.store, self.claim, self.lost, self._stopping = store, claim, lost, stopping
        self.run = runs.running(claim.row)
        with store.quick_read() as connection:
            state, self.stored = StoredState.load(connection, claim.continuation, ValueView.TRUE)
        state.forks = True
        self.main, self._version = Track(state), version_of(self.run.version)
        self.program = self._version.program
        self.writer = RunWriter(store, claim, self.run, self.stored)
        self._memory = MemoryOwner(self.run.flow, self.run.file)
        if self.program.remembers:
            self._require_memory_keys()

    def _require_memory_keys(self) -> None:
        """Before any effect, since a run that is left to another worker goes back to its last commit."""
        with self.store.read() as connection:
            found = memory.find(connection, self._memory)
            named = filter(None, (found.sealed_by, found.needs_key) if found else ())
            needed = [key for key in named if not keys.is_lost(connection, key)]
        for key in needed:
            self.store.keys.get(key)

    def may_run(self) -> bool:
        return self.writer.controls.may_run and not self._stopping.is_set()

    def state_of(self, track: Track) -> RunState:
        """Brought up to date with the whole run."""
        state, whole = track.state, self.main.state
        state.visits, state.hidden, state.watched = whole.visits, whole.hidden, whole.watched
        return state

    def step(self, track: Track, answer: Answer | None) -> Transition:
        return self.take(track, step(self.program, self.state_of(track), self.writer.now(), answer))

    def take(self, track: Track, transition: Transition) -> Transition:
        track.state, track.skip_wait = transition.state, False
        self.main.state.visits, self.main.state.hidden = track.state.visits, track.state.hidden
        self.writer.note(transition)
        return transition

    def answer(self, track: Track, pending: PendingVisit) -> Answer | None:
        if pending.wait is WaitKind.CALL:
            return self._reply(self.state_of(track))
        if pending.wait is WaitKind.EFFECT:  # its intent was committed, and its result never was
            return Failure.error(Reason("outcome_unknown", detail=Reason("worker_lost")))
        if pending.wait is WaitKind.DECISION:
            return self._decision(pending)
        # Every wait of one loop's rate has the same ticket, so one `wake` would end them all.
        if track.skip_wait or (self.writer.controls.skip_wait == pending.ticket and pending.wait is not WaitKind.RATE):
            return Woken()
        return answer_by_clock(pending, self.writer.now())

    def _decision(self, pending: PendingVisit) -> Decision | None:
        with self.store.quick_read() as connection:
            approval = approvals.outcome_of(connection, self.run.id, pending.visit)
        if approval.status is ApprovalStatus.PENDING and approval.deadline <= self.writer.now():
            approval = self.writer.expire(pending.visit)
        if approval.settled_at is None or approval.status is ApprovalStatus.WITHDRAWN:
            return None
        verdict = None if approval.expired else Verdict(approval.status)
        decision = Decision(approval.settled_at, verdict, approval.settled_by, approval.comment)
        if not approval.is_corrected:
            return decision
        with self.store.read() as connection:
            corrections, hidden = approvals.true_corrections(connection, self.run.id, pending.visit)
        return replace(decision, corrections=corrections, hidden=hidden)

    def call(self, track: Track, request: Request) -> bool:
        """Whether the next commit has to come before the answer is looked for."""
        with self.store.read() as connection:
            prepared = calling.prepare(connection, self.run, track.state, request)
        if isinstance(prepared, Failure):
            self.step(track, prepared)
        elif prepared:
            self.writer.add_write(prepared)
        return callable(prepared)

    def _reply(self, state: RunState) -> Answer | None:
        with self.store.read() as connection:
            answer = calling.poll_reply(connection, self.run.id, self.program, state, self.writer.now())
            if answer and state.watched:
                self.main.state.watched = calling.watched_after(connection, self.run.id, self.program, state)
        if isinstance(answer, Failure) and answer.run and answer.cause:
            self.writer.add_write(partial(calls.set_reported, run=answer.run, reported=True))
        return answer

    def prepare(self, track: Track, masked: Effect) -> tuple[Effect, EffectContext] | Failure:
        state, servers = track.state, {}
        assert state.pending
        if action_of(masked).needs_servers(masked.request):
            with self.store.read() as connection:
                known = servers_and_secrets.all_servers(connection)
            servers = {name: parse_server(each) for name, each in known.items()}
        # The same for every attempt of a step, unless a resubmit changed the request.
        identity = dump_json([self.run.key, state.pending.visit, masked.request], compact=True)
        context = EffectContext(
            folder=self._version.folder,
            idempotency_key=sha256(identity.encode()).hexdigest()[:32],
            servers=servers,
            cancelled=self.lost,
            in_doubt=state.pending.in_doubt,
            watched=WatchedFiles(state.watched),
            withheld=self.store.password_variables,
        )
        return prepare(self.program, state, masked, context, partial(open_connection, self.store))

    def commit_intent(self) -> None:
        """An intent left in doubt would count as an effect begun, so this waits for a store that is away."""
        self.writer.commit(self.main.state, retry_for=self.claim.lease)
        self.confirm_claim()

    def confirm_claim(self) -> None:
        """Between the commit of an intent and its effect."""
        while self.writer.seconds_since_commit > self.claim.lease.total_seconds() / 2:
            self.writer.commit(self.main.state)  # this process was stalled, and the run may have been taken over

    def remember(self, asked: Mapping[Track, MemoryRequest], then: Callable[[], None] | None = None) -> None:
        """Has the memory answer these steps, and commits them with all that they change in it.

        `then` follows the steps, within the transaction.
        """
        before = {track: track.state for track in (self.main, *asked)}
        hidden = self.main.state.hidden
        for request in asked.values():
            _ = request.digests  # worked out before the memory is locked

        def take(connection: sa.Connection) -> RunState:
            for track, state in before.items():
                track.state = state
            self.main.state.hidden = hidden
            stored = StoredMemory.locked(connection, self._memory)
            for track, request in asked.items():
                self.step(track, stored.use(request, self.main.state.hidden))
            if then:
                then()
            return self.main.state

        self.writer.commit_steps(take, self.main.state)

    def finish_effect(self, track: Track, context: EffectContext, answer: Answer) -> None:
        if changed := context.watched.stamps.items() - track.state.watched.items():
            self.main.state.watched = self.main.state.watched | dict(changed)
        self.step(track, answer)
