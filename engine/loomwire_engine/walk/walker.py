"""Takes one step of a run: a visit or an answer, and then all that follows up to the next visit."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from loomwire_engine.expressions import check_weight, weigh
from loomwire_engine.flow import BODY, ERROR, FAULT, NEXT
from loomwire_engine.kinds.base import (
    Action,
    Answer,
    Ask,
    AwaitRun,
    Break,
    Decision,
    Done,
    Effect,
    Enter,
    Failure,
    FailureKind,
    Loop,
    Outcome,
    Request,
    Result,
    Retryable,
    Sleep,
    StartRun,
    Stop,
    When,
    Woken,
)
from loomwire_engine.kinds.base.asking import defaults_of, hidden_among
from loomwire_engine.kinds.base.memory import MemoryRequest
from loomwire_engine.values import Json
from loomwire_engine.values.credentials import credentials_in
from loomwire_engine.values.file_value import Interruption
from loomwire_engine.values.hidden import MASK, NOTHING, Hidden
from loomwire_engine.walk.ledger import LedgerEntry, StepStatus
from loomwire_engine.walk.parallel import round_state
from loomwire_engine.walk.program import CompiledNode, Program
from loomwire_engine.walk.scope import Scope, with_quotes
from loomwire_engine.walk.state import (
    BEACON,
    REQUESTED,
    RUN,
    Frame,
    LoopStart,
    OpenLoop,
    PendingVisit,
    RunEnding,
    RunState,
    WaitKind,
)
from loomwire_i18n import Reason, Refusal

_DECISION, _DONE = WaitKind.DECISION, StepStatus.DONE  # as with `RUN`


@dataclass(slots=True)
class Transition:
    state: RunState
    entries: list[LedgerEntry] = field(default_factory=list)
    request: Ask | Request | None = None  # its secrets are masked here
    run_title: str | None = None


def begin(program: Program, given: Json, run: dict[str, Json], hidden: Hidden = NOTHING) -> RunState:
    """Raises `Refusal` if the trigger does not take the input."""
    state = RunState(run, None, [Frame(program.trigger, RUN)], {}, {}, [], hidden=hidden)
    if "request" in run:
        state.hidden = hidden.with_texts(credentials_in(run["request"]))
    state.take_input(program, given)
    return state


def step(program: Program, state: RunState, now: datetime, answer: Answer | None = None) -> Transition:
    """A state with a pending visit needs that visit's answer."""
    walk = _Walker(program, state.copy(), now)
    if state.declared:
        walk.finish_declared()
    elif state.pending:
        assert answer is not None
        walk.resume(state.pending, answer)
    elif state.stack[-1].mark is RUN:
        walk.visit()
    else:
        walk.begin_turn_again()
    walk.advance()
    return walk.transition


def answer_by_clock(pending: PendingVisit, now: datetime) -> Answer | None:
    """What time alone has to say to a wait."""
    if pending.wait in REQUESTED or (pending.until and pending.until > now):
        return None
    return Decision(pending.until or now) if pending.wait is WaitKind.DECISION else Woken()


def resolve_request(program: Program, state: RunState, secrets: Mapping[str, str]) -> Outcome:
    """The pending request with its secrets filled in, or the failure that this gives. It must never be stored."""
    assert state.pending
    current, scope = program.nodes[state.pending.node], Scope(program, state, state.pending.visited_at)
    scope.secrets = secrets
    scope.observer = None  # it has seen this request already
    return _outcome(current, scope)


def withhold_request(state: RunState) -> RunState:
    """Takes back a request that was asked for and not begun. The next step asks for it again."""
    assert state.pending
    return replace(state, pending=state.pending._replace(wait=WaitKind.ATTEMPT, attempt=state.pending.attempt - 1))


def _outcome(current: CompiledNode, scope: Scope, answer: Answer | None = None) -> Outcome:
    try:
        return (
            current.kind.resume(current.config, scope, answer) if answer else current.kind.step(current.config, scope)
        )
    except Interruption:
        raise
    except Refusal as refusal:
        return Failure.of(refusal)


class _Walker:
    __slots__ = ("now", "program", "state", "transition")

    def __init__(self, program: Program, state: RunState, now: datetime) -> None:
        self.program, self.state, self.now = program, state, now
        self.transition = Transition(state, [])

    def visit(self) -> None:
        state, limit = self.state, self.program.limits.visits
        if state.visits >= limit:
            failure = Failure.error(Reason("visit_limit_exceeded", limit=limit))
            state.ending, state.failure = RunEnding.FAILED, replace(failure, node=state.node)
            return
        state.visits += 1
        self._attempt(PendingVisit(state.stack.pop().node, state.visits, self.now, self.now, 1))

    def resume(self, pending: PendingVisit, answer: Answer) -> None:
        self.state.pending = None
        if pending.wait is WaitKind.ATTEMPT:
            self._attempt(pending._replace(attempt=pending.attempt + 1, attempted_at=self.now, until=None))
            return
        if pending.wait is WaitKind.RATE:
            self.state.loops[-1] = self.state.loops[-1]._replace(next_start=None)
            return
        current = self.program.nodes[pending.node]
        if isinstance(answer, Result | Failure | Decision):
            self.state.hidden = self.state.hidden.merged(answer.hidden)
        scope = self._scope(current, pending)
        entry = self._entry(pending, inputs=scope.values_at(current.reads))
        entry.answered, entry.hidden_parts = True, current.hidden_parts
        if isinstance(answer, Result | Failure) and answer.printed:
            entry.printed, answer = answer.printed, replace(answer, printed="")
        if pending.wait in REQUESTED and isinstance(asked := _outcome(current, scope), Request):
            entry.inputs = asked.request
        if not isinstance(answer, Failure):
            self._apply(current, pending, entry, scope, _outcome(current, scope, answer))
            return
        if not isinstance(current.kind, Action):  # it asked the memory, or is not installed here
            self._hide_quotes(current, answer)
            self._fail(current, pending, entry, answer)
            return
        if current.sensitive:
            self.state.hidden = with_quotes(self.state.hidden, current, answer)
        attempts = pending.attempt - pending.earlier_attempts
        pause = current.kind.pause_before_retry(current.config, scope, answer, attempts, in_doubt=pending.in_doubt)
        if current.kind.retryable(answer, in_doubt=False) is Retryable.IF_IDEMPOTENT:
            pending = pending._replace(in_doubt=True)
        if pause is None:
            self._fail(current, pending, entry, answer)
        else:
            entry.status, entry.failure = StepStatus.FAILED, replace(answer, node=current.id)
            self.transition.entries.append(entry)
            self.state.pending = pending._replace(wait=WaitKind.ATTEMPT, until=self.now + pause)

    def begin_turn_again(self) -> None:
        """A run stands at a beacon only after a repair. The loop's entry then tells a replay when it went on."""
        loop = self.state.loops[-1]
        self.state.loops[-1] = loop._replace(visit=loop.visit._replace(attempted_at=self.now))

    def finish_declared(self) -> None:
        state, declared = self.state, self.state.declared
        assert declared
        failed = (
            state.pending._replace(attempt=state.pending.attempt + 1) if state.pending else self._close_loop().visit
        )
        state.pending = state.declared = None
        state.hidden = state.hidden.with_texts(credentials_in(declared.value))
        entry = self._entry(failed._replace(attempted_at=self.now))
        entry.answered = True
        self._finish(self.program.nodes[failed.node], entry, NEXT, declared.value)

    def advance(self) -> None:
        """Passes over nodes and turns rounds, until a node is to run or the run waits or ends."""
        state = self.state
        while state.pending is None and state.ending is None:
            if not state.stack:
                state.ending = RunEnding.SUCCEEDED
            elif (top := state.stack[-1]).mark is RUN:
                state.error = state.errors.pop(top.node, None)
                return
            elif top.mark is not BEACON:
                state.settle(self.program, self.program.nodes[state.stack.pop().node].wires, None)
            elif state.is_forked:
                return
            else:
                self._turn_round()

    def _scope(self, current: CompiledNode, pending: PendingVisit) -> Scope:
        if not current.acts:
            # An approval's fields, or a request to the memory, must come out again as they were when it asked.
            now = pending.attempted_at if current.remembers or pending.wait is _DECISION else self.now
            scope = Scope(self.program, self.state, now)
            if scope.observer is not None:
                scope.observer.follows = current.remembers or not current.sensitive
            return scope
        # All attempts of an action see one `now`, so that they make one and the same request.
        scope = Scope(self.program, self.state, pending.visited_at)
        scope.secrets = dict.fromkeys(current.secrets, MASK)
        return scope

    def _entry(self, visit: PendingVisit, inputs: Json = None) -> LedgerEntry:
        node, number, visited_at, attempted_at, attempt = visit[:5]
        made = LedgerEntry(number, attempt, node, self.state.rounds, _DONE, attempted_at, self.now, None, inputs)
        made.sensitive = self.program.nodes[node].sensitive
        if attempt == 1 and visited_at != attempted_at:
            made.visited_at = visited_at
        return made

    def _attempt(self, pending: PendingVisit) -> None:
        current = self.program.nodes[pending.node]
        scope = self._scope(current, pending)
        entry = self._entry(pending, scope.values_at(current.reads))
        outcome = _outcome(current, scope)
        if type(outcome) is Done:  # by far the commonest
            self._complete(current, entry, scope, outcome)
            return
        if isinstance(outcome, Failure):
            self._hide_quotes(current, outcome)
        self._apply(current, pending, entry, scope, outcome)

    def _hide_quotes(self, current: CompiledNode, failure: Failure) -> None:
        """For a failure of a node's own expressions."""
        if hidden := self.state.hidden:
            reads = current.reads_at(*When)
            read = list(Scope(self.program, self.state, self.now).values_at(reads).values())
            if current.sensitive or any(map(hidden.covers, reads)) or hidden.finds(read):
                self.state.hidden = with_quotes(hidden, current, failure)

    def _apply(
        self, current: CompiledNode, pending: PendingVisit, entry: LedgerEntry, scope: Scope, outcome: Outcome
    ) -> None:
        state = self.state
        entry.missing = scope.missing
        match outcome:
            case Done():
                self._complete(current, entry, scope, outcome)
            case Enter():
                self._open_loop(current, pending, outcome)
            case Break():
                self.transition.entries.append(entry)
                self._end_loop()
            case Stop(output, fault):
                entry.result, entry.failure = output, fault and replace(fault, node=current.id)
                self.transition.entries.append(entry)
                state.ending = RunEnding.FAULTED if fault else RunEnding.SUCCEEDED
                state.output, state.failure = output, entry.failure
            case Sleep(until):
                state.pending = pending._replace(wait=WaitKind.TIME, until=until)
            case Ask():
                state.pending = pending._replace(wait=WaitKind.DECISION, until=outcome.deadline)
                if outcome.fields:
                    state.hidden = state.hidden.merged(hidden_among(outcome.fields, defaults_of(outcome.fields)))
                self.transition.request = outcome
            case Request():
                self._request(current, pending, outcome, sensitive=entry.sensitive)
            case Failure():
                self._fail(current, pending, entry, outcome)

    def _complete(self, current: CompiledNode, entry: LedgerEntry, scope: Scope, done: Done) -> None:
        state = self.state
        for name, value in scope.assigned.items():
            state.assign(self.program, name, value)
        entry.missing, entry.log, entry.notice = scope.missing, done.log, done.notice
        self.transition.run_title = done.run_title
        if current.kind.responds:
            entry.response = done.result
            state.hidden = state.hidden.with_texts(credentials_in(done.result))
        self._finish(current, entry, done.port, done.result)

    def _request(self, current: CompiledNode, pending: PendingVisit, asked: Request, *, sensitive: bool) -> None:
        state, self.transition.request = self.state, asked
        if isinstance(asked, MemoryRequest):
            state.pending = pending._replace(wait=WaitKind.MEMORY, until=None)
            return
        timeout = asked.timeout if isinstance(asked, AwaitRun) else None
        wait = WaitKind.EFFECT if isinstance(asked, Effect) else WaitKind.CALL
        state.pending = pending._replace(wait=wait, until=None if timeout is None else self.now + timeout)
        state.hidden = state.hidden.with_texts(current.kind.credentials(asked.request, asked.request))
        if sensitive and isinstance(asked, StartRun):  # the called run stores its input
            state.hidden = state.hidden.with_all_of(asked.request["input"])

    def _finish(self, current: CompiledNode, entry: LedgerEntry, port: str | None, result: Json) -> None:
        entry.port, entry.result = port, result
        if port is None or current.disabled:
            entry.status = StepStatus.SKIPPED
        self.transition.entries.append(entry)
        if current.save_as:
            self.state.assign(self.program, current.save_as, result)
        self.state.settle(self.program, current.wires, port)

    def _open_loop(self, current: CompiledNode, visit: PendingVisit, enter: Enter) -> None:
        state, parallel = self.state, current.rounds_at_once > 1
        start = None
        if parallel and not state.forks:
            start = LoopStart(state.variables.copy(), [loop.item for loop in state.loops])
        loop = OpenLoop(visit, enter.rounds, enter.items, state.error, gap=enter.gap, parallel=parallel, start=start)
        state.loops.append(loop)
        state.stack.append(Frame(current.id, BEACON))

    def _turn_round(self) -> None:
        state, loop = self.state, self.state.loops[-1]
        state.error = state.errors.get(loop.visit.node) or loop.error_before
        try:
            if len(state.loops) == state.floor:
                state.output = collected_in(self.program, state, self.now)
                state.stack, state.ending = [], RunEnding.SUCCEEDED
                return
            if loop.parallel and not loop.start and loop.rounds:
                _check_rounds(self.program, loop)
                state.loops[-1] = loop._replace(forked=True)
                return
            turn = next_round(self.program, state, self.now)
        except Interruption:
            raise
        except Refusal as refusal:
            self.fail_turn(refusal)
            return
        state.loops[-1] = turn.loop
        if turn.goes_on:
            self.start_round(turn.loop)
        elif turn.loop.between:
            state.pending = loop.visit._replace(wait=WaitKind.RATE, until=loop.next_start)
        else:
            state.error = loop.error_before or (None if loop.parallel else state.error)
            self._end_loop(turn.missing)

    def start_round(self, loop: OpenLoop) -> None:
        state = self.state
        if loop.start:
            state.return_to(loop.start)
        state.error = loop.error_before  # no round sees the last one's failure
        state.errors.pop(loop.visit.node, None)
        state.settle(self.program, self.program.nodes[loop.visit.node].body, BODY)

    def fail_turn(self, refusal: Refusal) -> None:
        node = self.state.loops[-1].visit.node
        failure = replace(Failure.error(refusal.reason), node=node)
        self._hide_quotes(self.program.nodes[node], failure)
        self._unwind(failure)

    def join(self, ended: list[Json] | Failure) -> None:
        state = self.state
        state.loops[-1] = loop = state.loops[-1]._replace(forked=False)
        state.error = loop.error_before
        if isinstance(ended, list):
            try:
                weigh(ended)
            except Refusal as refusal:
                self.fail_turn(refusal)
                return
            state.loops[-1] = loop._replace(collected=(ended,))
            self._end_loop()
        else:  # in order, too, no port takes the visit limit
            self._unwind(ended, may_catch=ended.code != "visit_limit_exceeded" or ended.run is not None)

    def _close_loop(self) -> OpenLoop:
        """Drops the stack to the innermost beacon, and forgets the joins that were waiting above it."""
        state, loop = self.state, self.state.loops.pop()
        while state.stack.pop().mark is not BEACON:
            pass
        for waiting in (state.arrivals, state.errors):
            for node in [node for node in waiting if self.program.nodes[node].node.parent == loop.visit.node]:
                del waiting[node]
        if (latest := state.errors.pop(loop.visit.node, None)) and state.loops and not loop.parallel:
            state.errors[state.loops[-1].visit.node] = latest
        if loop.start:
            state.return_to(loop.start)
        return loop

    def _end_loop(self, missing: str | None = None) -> None:
        loop = self._close_loop()
        current, entry = self.program.nodes[loop.visit.node], self._entry(loop.visit)
        entry.missing = missing
        collected = [value for chunk in loop.collected for value in chunk] if current.save_as else None
        self._finish(current, entry, NEXT, collected)

    def _fail(self, current: CompiledNode, pending: PendingVisit, entry: LedgerEntry, failure: Failure) -> None:
        failure = replace(failure, node=current.id)
        ports = (FAULT, ERROR) if failure.kind is FailureKind.FAULT else (ERROR,)
        port = next((port for port in ports if port in current.wired), None)
        if port or self._catching_depth() is not None:
            self._record_failure(current, entry, failure, port)
        else:
            # The visit stays in hand and the variables as it found them, so that it can be resubmitted.
            entry.status, entry.failure = StepStatus.FAILED, failure
            self.transition.entries.append(entry)
            self.state.pending = pending._replace(wait=WaitKind.ATTEMPT, until=None)
        if not port:
            self._unwind(failure)

    def _catching_depth(self) -> int | None:
        """A round with a state of its own leaves the loops around it to whoever forked it."""
        loops, nodes = self.state.loops, self.program.nodes
        depths = reversed(range(self.state.floor, len(loops)))
        return next((at for at in depths if ERROR in nodes[loops[at].visit.node].wired), None)

    def _unwind(self, failure: Failure, *, may_catch: bool = True) -> None:
        """Ends loops up to the innermost one whose `error` port is wired. With none, the run fails."""
        state, depth = self.state, self._catching_depth() if may_catch else None
        if depth is None:
            state.ending, state.failure = RunEnding.FAILED, failure
            if state.pending is None and len(state.loops) > state.floor and failure.node == state.node:
                self._record_failed_turn(failure)
            return
        while len(state.loops) > depth:
            visit = self._close_loop().visit
            port = ERROR if len(state.loops) == depth else None
            self._record_failure(self.program.nodes[visit.node], self._entry(visit), failure, port)

    def _record_failed_turn(self, failure: Failure) -> None:
        """The loop stays open at its beacon, so that it can be resubmitted from there."""
        loop = self.state.loops[-1]
        entry = self._entry(loop.visit)
        entry.rounds, entry.status, entry.failure = entry.rounds[:-1], StepStatus.FAILED, failure
        self.transition.entries.append(entry)

    def _record_failure(self, current: CompiledNode, entry: LedgerEntry, failure: Failure, port: str | None) -> None:
        entry.status, entry.failure, entry.port = StepStatus.FAILED, failure, port
        self.transition.entries.append(entry)
        state = self.state
        state.variables.pop(current.save_as or "", None)
        if port:
            worded = failure.worded(state.wordings.get((entry.node, entry.rounds), {}))
            state.error = entry.failure = replace(worded, visit=state.visits)
            if state.loops:
                state.pass_error_to(state.loops[-1].visit.node)
            state.settle(self.program, current.wires, port)


class RoundDecision(NamedTuple):
    loop: OpenLoop
    goes_on: bool
    missing: str | None = None


def next_round(program: Program, state: RunState, now: datetime) -> RoundDecision:
    """Ends a round at its beacon and decides on another. It changes nothing, so it can be retried."""
    loop = state.loops[-1]
    current = program.nodes[loop.visit.node]
    kind, config = current.kind, current.config
    assert isinstance(kind, Loop)

    if loop.round and not loop.between:
        for value in collected_in(program, state, now):
            loop = loop.with_collected(value, weigh(value))
            check_weight(loop.weight)
        if kind.was_last_round(config, Scope(program, state, now)):
            return RoundDecision(loop, goes_on=False)
    if loop.round == loop.rounds:
        return RoundDecision(loop, goes_on=False)
    if loop.next_start and loop.next_start > now:
        return RoundDecision(loop._replace(between=True), goes_on=False)

    coming = _begun(loop, now)
    scope = Scope(program, state, now, [*state.loops[:-1], coming])
    if not kind.starts_round(config, scope):
        return RoundDecision(loop._replace(between=False), goes_on=False, missing=scope.missing)
    _check_rounds(program, coming)
    return RoundDecision(coming, goes_on=True)


def collected_in(program: Program, state: RunState, now: datetime) -> list[Json]:
    """What the round at its beacon adds to its loop's result: one value, or none."""
    config = program.nodes[state.loops[-1].visit.node].config
    if config.collect is None:
        return []
    scope = Scope(program, state, now)
    wanted = config.collect_when is None or scope.holds(config.collect_when)
    return [scope.evaluate(config.collect)] if wanted else []


def _begun(loop: OpenLoop, now: datetime) -> OpenLoop:
    item, next_start = loop.items[loop.round] if loop.items else None, now + loop.gap if loop.gap else None
    return loop._replace(round=loop.round + 1, item=item, next_start=next_start, between=False)


def _check_rounds(program: Program, loop: OpenLoop) -> None:
    current = program.nodes[loop.visit.node]
    assert isinstance(current.kind, Loop)
    limit = current.kind.round_limit(current.config, program.limits.rounds)
    if (loop.rounds or loop.round) > limit:
        detail = Reason("rounds_needed", count=loop.rounds) if loop.rounds else Reason("rounds_one_more")
        raise Refusal(Reason("loop_limit_exceeded", detail=detail, limit=limit))


def fork_round(program: Program, owner: RunState, now: datetime) -> tuple[RunState, RunState]:
    """Begins the next round of a forked loop. Gives the owner's new state, and the round's first."""
    after, loop = owner.copy(), _begun(owner.loops[-1], now)
    after.loops[-1] = loop._replace(item=None, unfinished=loop.unfinished + 1)
    walk = _Walker(program, round_state(after, loop.round), now)
    walk.state.stack = [Frame(loop.visit.node, BEACON)]
    walk.start_round(walk.state.loops[-1])
    walk.advance()
    return after, walk.state


def join_rounds(program: Program, owner: RunState, now: datetime, ended: list[Json] | Failure) -> Transition:
    """Ends a forked loop: with what its rounds collected, or with the failure of the earliest."""
    walk = _Walker(program, owner.copy(), now)
    walk.join(ended)
    walk.advance()
    return walk.transition
