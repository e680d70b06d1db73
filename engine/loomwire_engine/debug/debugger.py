"""The debugger: a position on a run's timeline, with stepping, breakpoints and edits."""

import time
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from enum import Enum, auto
from typing import NamedTuple, Self

from loomwire_engine.debug import masking
from loomwire_engine.debug.answers import Answers, Question, RecordedAnswer, key_at, key_in, timed
from loomwire_engine.debug.called_flows import CALLBACK, CalledFlows
from loomwire_engine.debug.calls import Calls
from loomwire_engine.debug.goals import Goal
from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.debug.memory import GivenContents, StartingContents, TrialMemory
from loomwire_engine.debug.timeline import CallSite, Timeline, TimelineMoment, variables_of
from loomwire_engine.expressions import Read, compile_expression, is_name, weigh
from loomwire_engine.flow import Flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Answer, Ask, Decision, Failure, Request, Result, StartRun, Woken
from loomwire_engine.kinds.base.asking import hidden_among
from loomwire_engine.kinds.base.memory import MemoryRequest
from loomwire_engine.kinds.base.web_request import checked_request
from loomwire_engine.validation import RESERVED_NAMES, Validator
from loomwire_engine.values import Json, format_iso
from loomwire_engine.values.credentials import credentials_in
from loomwire_engine.values.hidden import Hidden
from loomwire_engine.walk import Program, RunEnding, RunState, Scope, begin, reopen, withhold_request
from loomwire_engine.walk.state import LoopStart
from loomwire_i18n import Reason, Refusal

RUN_ID = 0  # no stored run has it


class StopReason(Enum):
    GOAL = auto()
    BREAKPOINT = auto()
    QUESTION = auto()
    MEMORY = auto()  # its starting contents lack what `memory_request` asks for
    CALLED_RUN = auto()  # it needs the stored runs that are `wanted`
    END = auto()


class WantedRuns(NamedTuple):
    caller: "Debugger"
    position: int
    runs: tuple[int, ...]


def checked_program(flow: Flow) -> Program:
    """Raises `FlowInvalid` if the flow has errors."""
    Validator().check(flow).raise_errors()
    return Program(flow)


class Debugger:
    """That of one run. Inside a call it stands at the call's request, and `inner` is that of the called run."""

    def __init__(
        self,
        timeline: Timeline,
        answers: Answers | None = None,
        memory: StartingContents | None = None,
        calls: Calls | None = None,
        caller: "Debugger | None" = None,
    ) -> None:
        """With no `calls`, a call is a question like any other action."""
        self.timeline = timeline
        self.answers = answers or Answers()
        self.calls, self.caller = calls, caller
        self.root: Debugger = caller.root if caller else self
        self.inner: Debugger | None = None
        if not caller:
            self._follow_calls()
        start = memory or (None if caller else GivenContents())
        self.memory = calls.memory_of(timeline, start) if calls else TrialMemory(start)
        self.position = 0
        self.breakpoints: dict[str, str] = {}  # by node: a condition, or nothing
        self.trouble: Reason | None = None  # why the last breakpoint's condition could not be tested
        self.called_breakpoints: Mapping[str, Mapping[str, str]] = {}  # by flow; only the root's breakpoints count
        self.wanted: WantedRuns | None = None

    @classmethod
    def start(
        cls,
        program: Program,
        given: Json,
        name: str,
        now: datetime | None = None,
        answers: Answers | None = None,
        memory: StartingContents | None = None,
        request: Json = None,
        calls: Calls | None = None,
    ) -> Self:
        """Raises `Refusal` if the trigger does not take the input, or `request` is no webhook's."""
        now = now or datetime.now(UTC).replace(microsecond=0)
        facts: dict[str, Json] = {"id": RUN_ID, "flow": name, "started_at": format_iso(now)}
        if request is not None:
            facts["request"] = checked_request(request)
        return cls(Timeline(program, begin(program, given, facts), now), answers, memory, calls)

    def restarted(self, program: Program, flows: CalledFlows | None = None) -> Self:
        """The same input, answers and starting memory on a changed flow. Raises `Refusal`."""
        first, now = self.timeline.state_at(0), self.timeline.moments[0].now
        timeline = Timeline(program, begin(program, first.input, first.run, self.hidden), now)
        return type(self)(timeline, self.answers, self.memory.start, self.calls and self.calls.anew(flows))

    @property
    def chain(self) -> "list[Debugger]":
        """From the root to the run that is being walked."""
        frames = [self.root]
        while inner := frames[-1].inner:
            frames.append(inner)
        return frames

    @property
    def innermost(self) -> "Debugger":
        return self.chain[-1] if self.root.inner else self.root

    @property
    def program(self) -> Program:
        """The one that the run was on at this position."""
        return self.timeline.program_at(self.position)

    @property
    def hidden(self) -> Hidden:
        """What to mask in all that is shown of this run."""
        return self.timeline.last.hidden

    @property
    def moment(self) -> TimelineMoment:
        return self.timeline.moments[self.position]

    @property
    def state(self) -> RunState:
        return self.timeline.state_at(self.position)

    @property
    def variables(self) -> dict[str, Json]:
        return variables_of(self.program, self.state)

    @property
    def scope(self) -> Scope:
        return Scope(self.program, self.state.copy(), self.moment.now)  # reading adds to what a state hides

    @property
    def masked_scope(self) -> MaskedScope:
        return MaskedScope.at(self.program, self.state, self.moment.now, self.hidden)

    @property
    def shown_request(self) -> Ask | Request | None:
        request, node = self.moment.request, self.moment.node or ""
        return request and masking.shown_request(request, self.hidden, sensitive=self.is_sensitive(node))

    def shown_answer(self, answer: Decision | Result | Failure) -> Decision | Result | Failure:
        """For an answer to the node in hand."""
        return masking.shown_answer(answer, self.hidden, sensitive=self.is_sensitive(self.moment.node or ""))

    def is_sensitive(self, node: str) -> bool:
        return node in self.program.nodes and self.program.nodes[node].sensitive

    @property
    def question(self) -> Question | None:
        request = self.moment.request
        if request is None or isinstance(request, MemoryRequest):
            return None
        attempt_key = key_at(self.timeline, self.position)
        return Question(attempt_key, request, self.answers.recorded.get(attempt_key))

    @property
    def memory_request(self) -> MemoryRequest | None:
        return request if isinstance(request := self.moment.request, MemoryRequest) else None

    @property
    def obstacle(self) -> Reason | None:
        """Why the call in hand cannot be stepped into."""
        if not (self.calls and isinstance(self.moment.request, StartRun)) or self.position in self.timeline.called:
            return None
        if self._stored_runs(self.position) == ():
            return Reason("called_run_pruned")
        return None if self._has_future or self._known() else self.calls.obstacle(self.timeline)

    def go_to(self, position: int) -> None:
        """It leaves the called run that it was in."""
        self.position, self.inner = max(0, min(position, self.timeline.end)), None

    def go_into(self, run: Timeline, position: int) -> None:
        """`run` is its own, or one that it calls however deep."""
        if run is self.timeline:
            self.go_to(position)
            return
        for at, runs in self.timeline.called.items():
            for called in (each for each in runs if run in each.runs()):
                self._enter(at, called).go_into(run, position)

    def step_back(self) -> StopReason:
        """The reverse of a step into. After `CALLED_RUN`, it is to be done again."""
        timeline, target = self.timeline, self.timeline.rest_before(self.position)
        if self.position == 0 and self.caller:
            runs = self.caller.timeline.called[self.caller.position]
            if index := runs.index(timeline):
                self.caller._enter(self.caller.position, runs[index - 1]).go_to(runs[index - 1].end)
            else:
                self.step_back_out()
            return StopReason.GOAL
        for position in reversed(range(target, self.position)):
            if position in timeline.called:
                last = timeline.called[position][-1]
                self._enter(position, last).go_to(last.end)
                return StopReason.GOAL
            if self._stored_runs(position):
                return self._want(position)
        self.go_to(target)
        return StopReason.GOAL

    def step_back_over(self) -> None:
        """To the step before, with a loop or a call as one step."""
        self._back_to_depth(len(self.moment.rounds))

    def step_back_out(self) -> None:
        """To where the innermost loop or call was about to begin."""
        self._back_to_depth(len(self.moment.rounds) - 1)

    def _back_to_depth(self, depth: int) -> None:
        earlier = reversed(self.timeline.rests[: bisect_left(self.timeline.rests, self.position)])
        found = next((at for at in earlier if len(self.timeline.moments[at].rounds) <= depth), None)
        if found is None and self.caller:
            self.caller.go_to(self.caller.timeline.rest_before(self.caller.position))
        else:
            self.go_to(found or 0)

    def run(self, goal: Goal) -> StopReason:
        """It goes on from the innermost run, and may stop in any: see `innermost`."""
        while (halt := self.innermost._move(goal)) is None:
            pass
        return halt

    def run_for(self, goal: Goal, seconds: float) -> StopReason | None:
        """None if the time was up first; calling it again goes on."""
        limit = time.monotonic() + seconds
        while (halt := self.innermost._move(goal)) is None and time.monotonic() < limit:
            pass
        return halt

    def _move(self, goal: Goal) -> StopReason | None:
        is_call = self.calls and isinstance(self.moment.request, StartRun)
        return self._cross(goal, None) if is_call else self._step(goal)

    def _cross(self, goal: Goal, after: Timeline | None) -> StopReason | None:
        """Into the next run of the call in hand, or with none left, on to its answer."""
        assert self.calls
        timeline, position = self.timeline, self.position
        runs, is_open = timeline.called.get(position, []), not (self._has_future or self._known())
        if not runs and self._stored_runs(position) and (is_open or self._may_stop_inside(goal)):
            return self._want(position)
        index = runs.index(after) + 1 if after else 0
        if is_open and index == len(runs):
            self.calls.start_next(timeline)
        if later := timeline.called.get(position, [])[index:]:
            return self._enter(position, later[0])._arrive(goal)
        self.inner = None
        return self._step(goal)

    def _step(self, goal: Goal) -> StopReason | None:
        timeline = self.timeline
        if self.position == timeline.end:
            # A stored run may be unfinished though its caller went on.
            if self.caller and (timeline.last.ending or self._has_future):
                return self.caller._cross(goal, timeline)
            if not self._extend():
                if self.memory_request:
                    return StopReason.MEMORY
                return StopReason.END if timeline.last.ending else StopReason.QUESTION
        self.position += 1
        return self._arrive(goal)

    def _arrive(self, goal: Goal) -> StopReason | None:
        moment, root = self.moment, self.root
        marks: Mapping[str, str] = root.breakpoints
        if self.caller and self.timeline.flow != root.timeline.flow:
            marks = root.called_breakpoints.get(self.timeline.flow, {})
        if self.position == self.timeline.end and self.timeline.last.ending:
            if not self.caller:
                return StopReason.END
        elif moment.resting and moment.node and moment.node in marks and self._breaks(marks[moment.node]):
            return StopReason.BREAKPOINT
        return StopReason.GOAL if goal(moment) and not self._leads_inside() else None

    def _extend(self) -> bool:
        state, now = self.timeline.last, self.timeline.moments[self.position].now
        if state.ending:
            return False
        if not state.pending:
            self.timeline.extend(now)
            return True
        if request := self.memory_request:
            if self.memory.start.lacks(request):
                return False
            self.timeline.extend(now, self.memory.answer(request, self.timeline))
            return True
        if question := self.question:
            if known := self.answers.known(question, self.timeline):
                self._record(question, *known)
            elif self.calls and (known := self.calls.answer(self.timeline)):  # not recorded: the called flow may change
                self.timeline.extend(known[1], known[0])
            return known is not None
        self.timeline.extend(max(now, state.pending.until or now), Woken())
        return True

    @property
    def _has_future(self) -> bool:
        """Whether its own run, or one that called it, has steps after this position."""
        return self.position < self.timeline.end or bool(self.caller and self.caller._has_future)

    def _known(self) -> bool:
        question = self.question
        return bool(question and self.answers.known(question, self.timeline))

    def _enter(self, position: int, run: Timeline) -> "Debugger":
        self.position, self.inner = position, Debugger(run, self.answers, calls=self.calls, caller=self)
        return self.inner

    def _leads_inside(self) -> bool:
        if not (self.calls and isinstance(self.moment.request, StartRun)):
            return False
        if self.position in self.timeline.called or self._stored_runs(self.position):
            return True
        is_open = not (self._has_future or self._known() or self.obstacle)
        return is_open and isinstance(self.calls.callee(self.timeline), Program)

    def _may_stop_inside(self, goal: Goal) -> bool:
        """A stored run is read only if so."""
        root, moment = self.root, self.moment
        inside = moment._replace(node=None, resting=True, calls=(*moment.calls, CallSite("", ())))
        request = moment.request
        calls_root = isinstance(request, StartRun) and request.request["flow"] == root.timeline.flow
        return goal(inside) or any(root.called_breakpoints.values()) or bool(calls_root and root.breakpoints)

    def _stored_runs(self, position: int) -> tuple[int, ...] | None:
        request = self.timeline.moments[position].request
        if not (self.answers.stored_calls and isinstance(request, StartRun)):
            return None
        key = key_at(self.timeline, position)
        earlier = self.answers.recorded.get(key)
        is_changed = earlier and not Question(key, request, earlier).is_unchanged
        return None if is_changed or key.node in self.answers.pins_for(key.node) else self.answers.stored_calls.get(key)

    def _want(self, position: int) -> StopReason:
        self.root.wanted = WantedRuns(self, position, self._stored_runs(position) or ())
        return StopReason.CALLED_RUN

    def take_called(self, position: int, replayed: "Sequence[Debugger]") -> None:
        """The stored runs that were `wanted`. None, if they have been pruned meanwhile."""
        assert self.calls
        timeline, node = self.timeline, self.timeline.moments[position].node or ""
        if not replayed:
            self.answers.stored_calls[key_at(timeline, position)] = ()
        for site, each in zip((node, node + CALLBACK), replayed, strict=False):
            run = each.timeline
            timeline.add_called(position, run, site)
            self.answers.recorded |= {key_in(run, key): answer for key, answer in each.answers.recorded.items()}
            self.answers.stored_calls |= {key_in(run, key): runs for key, runs in each.answers.stored_calls.items()}
            self.calls.memory_of(run, each.memory.start)
        self._follow_calls()

    def _follow_calls(self) -> None:
        if self.calls:
            self.calls.follow(self.root.timeline)
            self.calls.reserve(max((run for runs in self.answers.stored_calls.values() for run in runs), default=0))

    def forget_replies(self) -> None:
        """Those of the calls that led here, so that they are worked out anew."""
        if caller := self.caller:
            self.answers.forget_call(key_at(caller.timeline, caller.position), self.timeline.run_id)
            caller.forget_replies()

    def _cut(self) -> None:
        """Forgets all that comes after this position, in the callers too."""
        had_future = self._has_future or self.position in self.timeline.called
        self.forget_replies()
        self.timeline.cut(self.position)
        self.timeline.called.pop(self.position, None)
        self.inner, frame = None, self
        while caller := frame.caller:
            caller.timeline.cut(caller.position)
            runs = caller.timeline.called[caller.position]
            had_future |= runs[-1] is not frame.timeline
            del runs[runs.index(frame.timeline) + 1 :]
            frame = caller
        if had_future:
            self._follow_calls()

    def _breaks(self, condition: str) -> bool:
        self.trouble = None
        reads: tuple[Read, ...] = ()
        try:
            reads = compile_expression(condition).reads if condition else ()
            return not condition or self.scope.holds(condition)
        except Refusal as refusal:  # running past would hide the mistake
            self.trouble = self.masked_scope.reason(refusal.reason, reads)
            return True

    def answer(self, answer: Answer, *, pin: bool = False) -> None:
        """Starts a new future with this answer to `question`. The next move goes into it."""
        question = self.question
        assert question
        if isinstance(answer, Result | Failure) and isinstance(asked := question.request, Request):
            said = answer.value if isinstance(answer, Result) else answer.data  # as if it had come from outside
            found = KINDS[asked.kind].credentials(asked.request, said)
            answer = replace(answer, hidden=answer.hidden.with_texts(found))
        self._cut()
        self.answers.stored_calls.pop(question.attempt_key, None)
        if pin:
            self.answers.pins_for(question.attempt_key.node)[question.attempt_key.node] = [answer]
        self._record(question, answer, self.moment.now)

    def _record(self, question: Question, answer: Answer, now: datetime) -> None:
        answer, now = timed(answer, question.request, self.moment.now, now)
        if isinstance(answer, Decision) and answer.corrections and isinstance(asked := self.shown_request, Ask):
            answer = replace(answer, hidden=hidden_among(asked.fields, answer.corrections))
        self.answers.recorded[question.attempt_key] = RecordedAnswer(question.request, answer, now)
        self.timeline.extend(now, answer)

    def set_variable(self, name: str, value: Json) -> None:
        """Starts a new future from here. A step that had failed, or was waiting for its answer, is tried again."""
        if name != "input" and (not is_name(name) or name in RESERVED_NAMES):
            raise Refusal(Reason("variable_not_settable", name=name))
        if self.state.ending not in (None, RunEnding.FAILED):
            raise Refusal(Reason("debug_run_over"))
        weigh(value)
        state = reopen(self.program, self.state, {}) if self.state.ending else self.state.copy()
        if name == "input":
            state.take_input(self.program, value)
        else:
            state.hidden = state.hidden.with_texts(credentials_in({name: value}))
            before = state.copy()
            state.assign(self.program, name, value)
            keep_for_later_rounds(before, state)
        self._cut()
        self.timeline.edit(withhold_request(state) if self.moment.request else state)
        self.position += 1


def keep_for_later_rounds(before: RunState, edited: RunState) -> None:
    """As in a resubmit, an edit stays within a parallel round only if that round had set the variable."""
    names = [name for name, value in edited.variables.items() if before.variables.get(name, before) is not value]
    depths = [at for at, loop in enumerate(edited.loops) if loop.item is not before.loops[at].item]
    for depth, loop in reversed(list(enumerate(edited.loops))):
        if start := loop.start:
            names = [name for name in names if start.variables.get(name, before) is before.variables.get(name, before)]
            depths = [at for at in depths if at < depth and start.items[at] is before.loops[at].item]
            items = [edited.loops[at].item if at in depths else item for at, item in enumerate(start.items)]
            variables = start.variables | {name: edited.variables[name] for name in names}
            edited.loops[depth] = loop._replace(start=LoopStart(variables, items))
