"""Replays a stored run in memory, with the times, the answers and the repairs that the store holds."""

from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from loomwire_engine.debug.answers import RecordedAnswer
from loomwire_engine.debug.debugger import Debugger
from loomwire_engine.debug.timeline import Timeline, variables_of
from loomwire_engine.kinds.base import Action, Answer, Decision, Result, Role, Verdict, Woken
from loomwire_engine.values import Json
from loomwire_engine.values.file_value import Interruption
from loomwire_engine.walk import (
    LedgerEntry,
    PendingVisit,
    Program,
    RunEnding,
    RunState,
    StepStatus,
    WaitKind,
    declare_done,
    reopen,
)
from loomwire_engine.walk.ledger import Restart, RunRecord
from loomwire_engine.walk.state import Frame, FrameKind
from loomwire_i18n import Reason, Refusal


class ReplayResult(NamedTuple):
    debugger: Debugger  # at the last moment that could be replayed
    caveat: Reason | None  # how this differs from what really happened


def replay(run: RunRecord) -> ReplayResult:
    return Replay(run).follow(run)


class Replay:
    """It can keep up with a run that goes on, at the cost of what is new."""

    def __init__(self, run: RunRecord) -> None:
        self.run = run
        self.wordings: dict[int, dict[str, str]] = {}
        first = run.restarts[0] if run.restarts else Restart(0, run.program, run.state)
        began = RunState(run.state.run, first.state.input, [Frame(first.program.trigger, FrameKind.RUN)], {}, {}, [])
        self.timeline = Timeline(first.program, self._knowing(began), run.started_at)
        self.debugger = Debugger(self.timeline)
        self.ledger: dict[int, deque[LedgerEntry]] = defaultdict(deque)  # by visit, the attempts still to come
        self.repairs: deque[Restart] = deque()
        self.unfinished: dict[int, PendingVisit] = {}
        self.unused = self._entries_taken = self._repairs_taken = self._latest_visit = 0
        self.caveat: Reason | None = None
        self._astray = False

    def follow(self, run: RunRecord) -> ReplayResult:
        """`run` is the record that it was made with, or a later one of the same run."""
        self._take(run)
        timeline = self.timeline
        if not (self._astray or self._walk()):
            self._astray = True
            timeline.cut(timeline.rest_before(timeline.end))
        self.debugger.go_to(timeline.end)
        caveat, values_differ = self.caveat, timeline.last.variables != run.state.variables
        if run.masked and (self.unused or caveat or values_differ):
            caveat = Reason("replay_masked")
        elif self.unused or timeline.last.visits != run.state.visits:
            caveat = Reason("replay_stops", step=timeline.last.visits, total=run.state.visits)
        elif values_differ and not caveat:
            caveat = Reason("replay_values_differ")
        return ReplayResult(self.debugger, caveat)

    def _take(self, run: RunRecord) -> None:
        entries, repairs = run.entries[self._entries_taken :], run.restarts[1 + self._repairs_taken :]
        self.run, self._entries_taken = run, len(run.entries)
        self._repairs_taken += len(repairs)
        self.unused += len(entries)
        self.repairs += repairs
        for entry in entries:
            self.ledger[entry.visit].append(entry)
            self._latest_visit = max(self._latest_visit, entry.visit)
            if entry.failure:
                self.wordings.setdefault(self._latest_visit, {}).update(entry.failure.wordings())
        for state in (*(each.state for each in repairs), run.state):
            visits = (*(loop.visit for loop in state.loops), state.pending)
            self.unfinished |= {visit.visit: visit for visit in visits if visit}
        self.timeline.hide(run.state.hidden)

    def _knowing(self, state: RunState) -> RunState:
        """What the run came to hide is hidden from its start."""
        return replace(state, hidden=self.run.state.hidden, wordings=self.wordings)

    def _walk(self) -> bool:
        """False if its last step was not the run's."""
        timeline = self.timeline
        try:
            while self._move():
                self.debugger.go_to(timeline.end)
                if not all(map(self._agrees, timeline.moments[-1].entries)):
                    return False
        except Interruption:
            raise
        except Refusal:  # a corrected flow in which the step that was declared done cannot be
            return False
        return True

    def _move(self) -> bool:
        state, limit = self.timeline.last, self.timeline.program.limits.visits
        at_limit = state.visits >= limit and not (state.ending or state.pending)  # which fails with no entry
        if self.repairs and not at_limit and self._is_due(self.repairs[0], state):
            repair = self.repairs.popleft()
            self.timeline.edit(self._knowing(repair.state), repair.program)
            return True
        if state.ending:
            return state.ending is RunEnding.FAILED and self.unused > 0 and self._resubmit(state)
        if state.pending and not state.declared:
            return self._resume(state.pending)
        if state.declared or state.stack[-1].mark is FrameKind.BEACON:  # just repaired
            return self._go_on_repaired(state)
        visit = state.visits + 1
        if attempts := self.ledger[visit]:
            self.timeline.extend(attempts[0].visited_at or attempts[0].started_at)
        elif visit in self.unfinished:
            self.timeline.extend(self.unfinished[visit].visited_at)
        elif at_limit and (self.run.state.ending or self.repairs):
            self.timeline.extend(self.timeline.moments[-1].now)
        else:
            return False
        return True

    def _is_due(self, repair: Restart, state: RunState) -> bool:
        """Entering a loop leaves no entry, and a run that is failed from outside, as by a deadline, has no ending."""
        if repair.entries > len(self.run.entries) - self.unused:
            return False
        return state.ending is not None or _progress(state) >= _progress(repair.state)

    def _go_on_repaired(self, state: RunState) -> bool:
        visit, last = (state.pending or state.loops[-1].visit).visit, self.run.state
        if attempts := self.ledger[visit]:
            self.timeline.extend(attempts[0].started_at)
        elif state.declared or not (self.repairs or (last.rounds, last.stack) != (state.rounds, state.stack)):
            return False
        else:
            self.timeline.extend(self.unfinished[visit].attempted_at)
        return True

    def _resubmit(self, failed: RunState) -> bool:
        """For a repair that has no record."""
        later, program = self.run.entries[-self.unused :], self.timeline.program
        state = reopen(program, failed, recover_changes(program, failed, later, self.run.state))
        declared = later[0].answered and later[0].inputs is None and later[0].node == state.node
        self.timeline.edit(declare_done(program, state, later[0].result) if declared else state)
        return True

    def _resume(self, pending: PendingVisit) -> bool:
        attempts = self.ledger[pending.visit]
        if pending.wait is not WaitKind.ATTEMPT:
            while len(attempts) > 1 and not attempts[0].answered:
                self._pass_over(attempts)
        elif not attempts and (begun := self.unfinished.get(pending.visit)) and begun.attempt > pending.attempt:
            self.timeline.extend(begun.attempted_at, Woken())
            return True
        if not attempts or (pending.wait is not WaitKind.ATTEMPT and not attempts[0].answered):
            return False
        entry = attempts[0]
        now = entry.started_at if pending.wait is WaitKind.ATTEMPT else entry.ended_at or entry.started_at
        answer = _answer(pending.wait, entry)
        if question := self.debugger.question:
            self.debugger.answers.recorded[question.attempt_key] = RecordedAnswer(question.request, answer, now)
        self.timeline.extend(now, answer)
        return True

    def _agrees(self, made: LedgerEntry) -> bool:
        attempts = self.ledger[made.visit]
        while len(attempts) > 1 and made.status is not StepStatus.FAILED:
            self._pass_over(attempts)
        if not attempts or _way(attempts[0]) != _way(made):
            return False
        stored = attempts.popleft()
        self.unused -= 1
        asked_alike = stored.abridged or not made.answered or (made.inputs or None) == (stored.inputs or None)
        if made.log != stored.log or not asked_alike:
            self.caveat = self.caveat or Reason("replay_values_differ")
        return True

    def _pass_over(self, attempts: deque[LedgerEntry]) -> None:
        """An attempt that failed then and does not now: the flow or the input has been corrected since."""
        self.caveat = Reason("replay_corrected", node=self._title(attempts.popleft().node))
        self.unused -= 1

    def _title(self, node: str) -> str:
        nodes = self.timeline.nodes
        return nodes[node].node.title if node in nodes else node


def _progress(state: RunState) -> tuple[int, bool, int]:
    return state.visits, state.pending is None, state.pending.attempt if state.pending else 0


def _way(entry: LedgerEntry) -> tuple[object, ...]:
    return entry.node, entry.rounds, entry.status, entry.port


def _answer(wait: WaitKind, entry: LedgerEntry) -> Answer:
    if wait in (WaitKind.EFFECT, WaitKind.CALL):
        return replace(entry.failure, node=None) if entry.failure else Result(entry.result)
    if wait is WaitKind.DECISION:
        said: Any = entry.result
        verdict = None if said["expired"] else Verdict(said["outcome"])
        return Decision(datetime.fromisoformat(said["at"]), verdict, said["by"], said["comment"])
    return Woken()


def with_part(whole: Any, keys: Sequence[str | int], part: Json) -> Json:
    """A copy that shares all else, since earlier states hold the same value."""
    if not keys:
        return part
    made = whole.copy()
    made[keys[0]] = with_part(whole[keys[0]], keys[1:], part) if keys[1:] else part
    return made  # type: ignore[no-any-return]


def recover_changes(
    program: Program, failed: RunState, later: Sequence[LedgerEntry], last: RunState
) -> dict[str, Json]:
    """`later` is the ledger after the failure, and `last` the state that it leads to."""
    had = variables_of(program, failed)
    compiled_nodes = [program.nodes[node] for node in {entry.node for entry in later} if node in program.nodes]
    written = {
        slot.text
        for compiled in compiled_nodes
        for slot in compiled.kind.slots(compiled.node.config)
        if slot.role is Role.VARIABLE
    }
    # What no later step wrote is still as the resubmit left it.
    known = {name: value for name, value in last.variables.items() if name not in written}
    retried = later[0]
    compiled = program.nodes.get(retried.node)
    if compiled and not isinstance(compiled.kind, Action) and isinstance(retried.inputs, dict) and not retried.abridged:
        for path, read in compiled.reads.items():
            if read.name in had and path in retried.inputs:
                with suppress(LookupError, TypeError, AttributeError):  # the value was given another shape
                    known[read.name] = with_part(known.get(read.name, had[read.name]), read.keys, retried.inputs[path])
    return {name: value for name, value in known.items() if had.get(name, had) != value}
