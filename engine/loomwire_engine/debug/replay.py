"""A stored run, walked again in memory with the times, the answers and the repairs that the store holds."""

from collections import defaultdict, deque
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from loomwire_engine.debug.answers import Recorded
from loomwire_engine.debug.debugger import Debugger
from loomwire_engine.debug.repairs import recover_changes
from loomwire_engine.debug.timeline import Timeline
from loomwire_engine.kinds.base import Answer, Decision, Result, Verdict, Woken
from loomwire_engine.walk import Ending, Entry, Pending, State, StepStatus, Wait, declare_done, reopen
from loomwire_engine.walk.record import Record, Restart
from loomwire_engine.walk.state import Frame, Mark
from loomwire_i18n import Reason, Refusal


class Replayed(NamedTuple):
    debugger: Debugger  # at the last moment that could be replayed
    caveat: Reason | None  # how this differs from what really happened


def replay(run: Record) -> Replayed:
    return _Replay(run).walk()


class _Replay:
    def __init__(self, run: Record) -> None:
        self.run = run
        self.wordings = dict(pair for entry in run.entries if entry.failure for pair in entry.failure.wordings())
        first, *repairs = run.restarts or [Restart(0, run.program, run.state)]
        self.repairs = deque(repairs)
        began = State(run.state.run, first.state.input, [Frame(first.program.trigger, Mark.RUN)], {}, {}, [])
        self.timeline = Timeline(first.program, self._knowing(began), run.started_at)
        self.debugger = Debugger(self.timeline)
        self.ledger: dict[int, deque[Entry]] = defaultdict(deque)  # by visit, the attempts still to come
        for entry in run.entries:
            self.ledger[entry.visit].append(entry)
        self.unused = len(run.entries)
        states = [*(each.state for each in repairs), run.state]
        unfinished = [visit for state in states for visit in (*(loop.visit for loop in state.loops), state.pending)]
        self.unfinished = {visit.visit: visit for visit in unfinished if visit}
        self.caveat: Reason | None = None

    def _knowing(self, state: State) -> State:
        """What the run came to hide is hidden from its start."""
        return replace(state, hidden=self.run.state.hidden, wordings=self.wordings)

    def walk(self) -> Replayed:
        timeline = self.timeline
        try:
            while self._move():
                self.debugger.go_to(timeline.end)
                if not all(map(self._agrees, timeline.moments[-1].entries)):
                    timeline.cut(timeline.rest_before(timeline.end))
                    break
        except Refusal:  # a corrected flow in which the step that was declared done cannot be
            timeline.cut(timeline.rest_before(timeline.end))
        self.debugger.go_to(timeline.end)
        differs = self.unused or self.caveat or timeline.last.variables != self.run.state.variables
        if self.run.masked and differs:
            self.caveat = Reason("replay_masked")
        elif self.unused or timeline.last.visits != self.run.state.visits:
            self.caveat = Reason("replay_stops", step=timeline.last.visits, total=self.run.state.visits)
        elif not self.caveat and timeline.last.variables != self.run.state.variables:
            self.caveat = Reason("replay_values_differ")
        return Replayed(self.debugger, self.caveat)

    def _move(self) -> bool:
        state, limit = self.timeline.last, self.timeline.program.limits.visits
        at_limit = state.visits >= limit and not (state.ending or state.pending)  # which fails with no entry
        if self.repairs and self.repairs[0].entries <= len(self.run.entries) - self.unused and not at_limit:
            repair = self.repairs.popleft()
            self.timeline.edit(self._knowing(repair.state), repair.program)
            return True
        if state.ending:
            return state.ending is Ending.FAILED and self.unused > 0 and self._resubmit(state)
        if state.pending and not state.declared:
            return self._resume(state.pending)
        if state.declared or state.stack[-1].mark is Mark.BEACON:  # just repaired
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

    def _go_on_repaired(self, state: State) -> bool:
        if not self.unused and state.visits == self.run.state.visits:
            return False
        visit = (state.pending or state.loops[-1].visit).visit
        attempts = self.ledger[visit]
        self.timeline.extend(attempts[0].started_at if attempts else self.unfinished[visit].attempted_at)
        return True

    def _resubmit(self, failed: State) -> bool:
        """For a repair that has no record."""
        later, program = self.run.entries[-self.unused :], self.timeline.program
        state = reopen(program, failed, recover_changes(program, failed, later, self.run.state))
        declared = later[0].answered and later[0].inputs is None and later[0].node == state.node
        self.timeline.edit(declare_done(program, state, later[0].result) if declared else state)
        return True

    def _resume(self, pending: Pending) -> bool:
        attempts = self.ledger[pending.visit]
        if pending.wait is not Wait.ATTEMPT:
            while len(attempts) > 1 and not attempts[0].answered:
                self._pass_over(attempts)
        if not attempts or (pending.wait is not Wait.ATTEMPT and not attempts[0].answered):
            return False
        entry = attempts[0]
        now = entry.started_at if pending.wait is Wait.ATTEMPT else entry.ended_at or entry.started_at
        answer = _answer(pending.wait, entry)
        if question := self.debugger.question:
            self.debugger.answers.recorded[question.spot] = Recorded(question.request, answer, now)
        self.timeline.extend(now, answer)
        return True

    def _agrees(self, made: Entry) -> bool:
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

    def _pass_over(self, attempts: deque[Entry]) -> None:
        """An attempt that failed then and does not now: the flow or the input has been corrected since."""
        self.caveat = Reason("replay_corrected", node=self._title(attempts.popleft().node))
        self.unused -= 1

    def _title(self, node: str) -> str:
        places = self.timeline.places
        return places[node].node.title if node in places else node


def _way(entry: Entry) -> tuple[object, ...]:
    return entry.node, entry.rounds, entry.status, entry.port


def _answer(wait: Wait, entry: Entry) -> Answer:
    if wait is Wait.EFFECT:
        return replace(entry.failure, node=None) if entry.failure else Result(entry.result)
    if wait is Wait.DECISION:
        said: Any = entry.result
        verdict = None if said["expired"] else Verdict(said["outcome"])
        return Decision(datetime.fromisoformat(said["at"]), verdict, said["by"], said["comment"])
    return Woken()
