"""One claim's worth of a run: from its continuation up to its next wait, or its end."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256

from loomwire_engine.effects.context import EffectContext
from loomwire_engine.effects.servers import parse_server
from loomwire_engine.effects.watched import WatchedFiles
from loomwire_engine.kinds.base import Answer, Decision, Effect, Failure, Request, Verdict, Woken
from loomwire_engine.performing import action_of, perform, prepare
from loomwire_engine.runtime import calling
from loomwire_engine.runtime.journal import Journal
from loomwire_engine.store import approvals, calls, places, runs
from loomwire_engine.store.database import Store
from loomwire_engine.store.queue import Claim
from loomwire_engine.store.shelf import unpack
from loomwire_engine.store.statuses import ApprovalStatus
from loomwire_engine.store.unpacking import View
from loomwire_engine.store.versions import Version
from loomwire_engine.values import dump_json
from loomwire_engine.walk import PendingVisit, WaitKind, answer_by_clock, step, withhold_request
from loomwire_i18n import Reason

# Steps with no effect share a commit for this long. It is also how late a pause or a cancel can be seen.
BATCH_SECONDS = 0.05


class Leg:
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
            state, shelf = unpack(connection, claim.continuation, View.TRUE)
        self._version = version_of(self._run.version)
        self._journal = Journal(store, claim, self._run, state, shelf)

    def walk(self, on_release: calling.Write | None = None) -> None:
        """Raises `ClaimLost` once the run is no longer this worker's. `on_release` shares the last commit."""
        journal, program = self._journal, self._version.program
        while journal.state.ending is None and self._may_move():
            waiting = None if journal.state.declared else journal.state.pending
            answer = waiting and self._answer(waiting)
            if waiting and answer is None:
                journal.resting = True
                break
            transition = step(program, journal.state, journal.now(), answer)
            journal.note(transition)
            if isinstance(transition.request, Effect):
                self._do(transition.request)
            elif isinstance(transition.request, Request):
                self._call(transition.request)
            elif transition.request:
                journal.resting = True
                break
            elif journal.seconds_since_commit > BATCH_SECONDS and journal.state.ending is None:
                journal.commit()
        journal.commit(release=True, patience=self._claim.lease, also=on_release)

    def _may_move(self) -> bool:
        return self._journal.wishes.may_move and not self._stopping.is_set()

    def _answer(self, pending: PendingVisit) -> Answer | None:
        if pending.wait is WaitKind.CALL:
            return self._reply()
        if pending.wait is WaitKind.EFFECT:  # its intent was committed, and its result never was
            return Failure.error(Reason("outcome_unknown", detail=Reason("worker_lost")))
        if pending.wait is WaitKind.DECISION:
            return self._decision(pending)
        if self._journal.wishes.cut_short == pending.ticket:
            return Woken()
        return answer_by_clock(pending, self._journal.now())

    def _decision(self, pending: PendingVisit) -> Decision | None:
        with self._store.read() as connection:
            approval = approvals.of_visit(connection, self._run.id, pending.visit)
        if approval.status is ApprovalStatus.PENDING and approval.deadline <= self._journal.now():
            approval = self._journal.expire(approval)
        if approval.settled_at is None or approval.status is ApprovalStatus.WITHDRAWN:
            return None
        verdict = None if approval.expired else Verdict(approval.status)
        return Decision(approval.settled_at, verdict, approval.settled_by, approval.comment)

    def _call(self, request: Request) -> None:
        journal = self._journal
        with self._store.read() as connection:
            prepared = calling.prepare(connection, self._run, journal.state, request)
        if isinstance(prepared, Failure):
            journal.note(step(self._version.program, journal.state, journal.now(), prepared))
        elif prepared:
            journal.tie(prepared)
            journal.commit()

    def _reply(self) -> Answer | None:
        journal = self._journal
        with self._store.read() as connection:
            answer = calling.look(connection, self._run.id, self._version.program, journal.state, journal.now())
            if answer and journal.state.watched:
                self._watch(calling.watched_after(connection, self._run.id, self._version.program, journal.state))
        if isinstance(answer, Failure) and answer.run and answer.cause:
            journal.tie(partial(calls.set_reported, run=answer.run, reported=True))
        return answer

    def _watch(self, stamps: dict[str, str]) -> None:
        if stamps != self._journal.state.watched:
            self._journal.state = replace(self._journal.state, watched=stamps)

    def _do(self, masked: Effect) -> None:
        journal = self._journal
        self._on_effect()
        prepared = prepare(self._version.program, journal.state, masked, self._context(masked))
        if isinstance(prepared, Failure):
            answer: Answer = prepared
        else:
            journal.commit(patience=self._claim.lease)  # an intent left in doubt would count as an effect begun
            while journal.seconds_since_commit > self._claim.lease.total_seconds() / 2:
                journal.commit()  # this process was stalled, and the run may have been taken over meanwhile
            if not self._may_move():
                journal.state = withhold_request(journal.state)
                return
            answer = perform(*prepared)
            self._watch(prepared[1].watched.stamps)
        journal.note(step(self._version.program, journal.state, journal.now(), answer))
        if journal.state.ending is None:
            journal.commit(patience=self._claim.lease)

    def _context(self, masked: Effect) -> EffectContext:
        state, servers = self._journal.state, {}
        assert state.pending
        if action_of(masked).needs_servers(masked.request):
            with self._store.read() as connection:
                servers = {name: parse_server(each) for name, each in places.all_servers(connection).items()}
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
