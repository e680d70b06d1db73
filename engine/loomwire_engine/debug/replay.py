"""A stored run, walked again in memory with the times and the answers that its ledger holds."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from loomwire_engine.debug.answers import Recorded
from loomwire_engine.debug.debugger import Debugger
from loomwire_engine.debug.repairs import recover_changes
from loomwire_engine.debug.timeline import Timeline
from loomwire_engine.kinds.base import Answer, Decision, Result, Verdict, Woken
from loomwire_engine.walk import Ending, Entry, Pending, Program, State, StepStatus, Wait, begin, declare_done, reopen
from loomwire_i18n import Reason, Refusal


@dataclass(frozen=True)
class StoredRun:
    program: Program  # the version that it is on now
    entries: Sequence[Entry]
    state: State  # the last one
    started_at: datetime


class Replayed(NamedTuple):
    debugger: Debugger  # at the last moment that could be replayed
    caveat: Reason | None  # how this differs from what really happened


def replay(run: StoredRun) -> Replayed:
    """Raises `Refusal` if the run's version no longer takes its input."""
    return _Replay(run).walk()


class _Replay:
    def __init__(self, run: StoredRun) -> None:
        self.run, self.program = run, run.program
        self.timeline = Timeline(run.program, begin(run.program, run.state.input, run.state.run), run.started_at)
        self.debugger = Debugger(self.timeline)
        self.ledger: dict[int, deque[Entry]] = defaultdict(deque)  # by visit, the attempts still to come
        for entry in run.entries:
            self.ledger[entry.visit].append(entry)
        self.unused = len(run.entries)
        unfinished = (*(loop.visit for loop in run.state.loops), run.state.pending)
        self.unfinished = {visit.visit: visit for visit in unfinished if visit}
        self.caveat: Reason | None = None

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
        if self.unused or timeline.last.visits != self.run.state.visits:
            self.caveat = Reason("replay_stops", step=timeline.last.visits, total=self.run.state.visits)
        elif not self.caveat and timeline.last.variables != self.run.state.variables:
            self.caveat = Reason("replay_values_differ")
        return Replayed(self.debugger, self.caveat)

    def _move(self) -> bool:
        state = self.timeline.last
        if state.ending:
            return state.ending is Ending.FAILED and self.unused > 0 and self._resubmit(state)
        if state.pending and not state.declared:
            return self._resume(state.pending)
        if self.timeline.moments[-1].edited:
            coming = self.run.entries[-self.unused]
            self.timeline.extend(coming.ended_at or coming.started_at)
            return True
        visit = state.visits + 1
        if attempts := self.ledger[visit]:
            self.timeline.extend(attempts[0].started_at)
        elif visit in self.unfinished:
            self.timeline.extend(self.unfinished[visit].visited_at)
        elif self.run.state.ending and state.visits >= self.program.limits.visits:
            self.timeline.extend(self.timeline.moments[-1].now)
        else:
            return False
        return True

    def _resubmit(self, failed: State) -> bool:
        later = self.run.entries[-self.unused :]
        state = reopen(self.program, failed, recover_changes(self.program, failed, later, self.run.state))
        declared = later[0].answered and later[0].inputs is None and later[0].node == state.node
        self.timeline.edit(declare_done(self.program, state, later[0].result) if declared else state)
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
        return self.program.places[node].node.title if node in self.program.places else node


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
