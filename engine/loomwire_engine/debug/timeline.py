"""The history of a debugged run. Few states are kept: the walker is pure, so the others can be recomputed."""

from bisect import bisect_left, bisect_right
from collections import ChainMap, Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from datetime import datetime
from operator import itemgetter
from typing import NamedTuple, Self

from loomwire_engine.debug.called_flows import SEPARATOR
from loomwire_engine.kinds.base import Answer, Ask, Request
from loomwire_engine.values import Json
from loomwire_engine.values.hidden import Hidden
from loomwire_engine.walk import LedgerEntry, Program, RunState, Transition, step
from loomwire_engine.walk.program import CompiledNode

CHECKPOINT_EVERY = 200


class CallSite(NamedTuple):
    """The step that started a called run."""

    name: str  # the id of its node, and for a callback `CALLBACK` after that
    rounds: tuple[int, ...]


class TimelineMoment(NamedTuple):
    """Where the run is at one position, and what brought it there."""

    node: str | None
    rounds: tuple[int, ...]
    visits: int
    now: datetime
    resting: bool  # between two visits, at the end, or just after an edit
    request: Ask | Request | None = None
    answer: Answer | None = None
    entries: tuple[LedgerEntry, ...] = ()
    changed: tuple[str, ...] = ()
    edited: bool = False  # a person made this state, not the walker
    begun: bool = False  # it is in the step that `visits` counts, not before the next one
    counted: int | None = None  # in a replay, the visits before this one, to which other rounds have added
    calls: tuple[CallSite, ...] = ()  # that led to its run, outermost first

    @property
    def step(self) -> int:
        return self.visits + (not self.begun)


def variables_of(program: Program, state: RunState) -> dict[str, Json]:
    """With the items of the loops that are open."""
    variables = state.variables.copy()
    for loop in state.loops:
        if name := program.nodes[loop.visit.node].item_name:
            variables[name] = loop.item
    return variables


def _with_count(state: RunState, counted: int | None) -> RunState:
    return state if counted is None or counted == state.visits else replace(state, visits=counted)


class Timeline:
    def __init__(self, program: Program, first: RunState, now: datetime, calls: tuple[CallSite, ...] = ()) -> None:
        self.program = program  # the one that it goes on with
        self._programs = [(0, program)]  # a corrected run has had several, each from a position on
        self.moments = [TimelineMoment(first.node, first.rounds, first.visits, now, resting=True, calls=calls)]
        self.calls = calls
        self.called: dict[int, list[Timeline]] = {}  # by the position of a call's request: its run, and its callback's
        self.rests = [0]  # the positions of the moments that are resting
        self.last, self.end = first, 0
        self._variables = variables_of(program, first)  # of `last`
        self.answers_given = Counter[str]()
        self._checkpoints = {0: first}
        self._endings: dict[str, list[int]] = defaultdict(list)  # by node, the positions that hold an entry of it
        self._seen = (0, first)

    @property
    def flow(self) -> str:
        return str(self.last.run.get("flow", ""))

    @property
    def run_id(self) -> int:
        return int(str(self.last.run.get("id", 0)))

    @property
    def prefix(self) -> str:
        """What stands before the ids of its nodes in a case: nothing, `CALL/`, `CALL/INNER/` and so on."""
        return "".join(site.name + SEPARATOR for site in self.calls)

    def name_of(self, node: str) -> str:
        """For a message about a case: as its card calls it, with the id that the case knows it by."""
        title = self.nodes[node].node.title if node in self.nodes else node
        return self.prefix + node if title == node else f"{title} ({self.prefix}{node})"

    def runs(self) -> "Iterator[Timeline]":
        """Itself, and then all that it calls however deep, in the order in which they began."""
        yield self
        for runs in self.called.values():
            for run in runs:
                yield from run.runs()

    def runs_at(self, prefix: str) -> "Iterator[tuple[int, Timeline]]":
        """The called runs with that prefix, each with the position here of the call that led to it."""
        for position, runs in self.called.items():
            for run in (run for run in runs if prefix.startswith(run.prefix)):
                inner = [run] if run.prefix == prefix else (each for _, each in run.runs_at(prefix))
                yield from ((position, each) for each in inner)

    def add_called(self, position: int, run: "Timeline", site: str) -> None:
        """Puts a replayed run under the call that started it."""
        run.calls = (*self.calls, CallSite(site, self.moments[position].rounds))
        run.moments = [moment._replace(calls=run.calls) for moment in run.moments]
        self.called = dict(sorted((self.called | {position: [*self.called.get(position, ()), run]}).items()))

    def program_at(self, position: int) -> Program:
        return self._programs[bisect_right(self._programs, position, key=lambda each: each[0]) - 1][1]

    @property
    def nodes(self) -> Mapping[str, CompiledNode]:
        """With the nodes that a correction has removed."""
        versions = {id(program): program.nodes for _, program in reversed(self._programs)}
        return ChainMap(*versions.values())

    def snapshot(self) -> Self:
        """For another thread to read while this one moves on."""
        made = copy(self)
        made.moments, made.rests, made._checkpoints = self.moments.copy(), self.rests.copy(), self._checkpoints.copy()
        made._programs = self._programs.copy()
        made.called = {position: [run.snapshot() for run in runs] for position, runs in self.called.items()}
        made.answers_given = self.answers_given.copy()
        made._endings = defaultdict(list, {node: positions.copy() for node, positions in self._endings.items()})
        return made

    def extend(self, now: datetime, answer: Answer | None = None, counted: int | None = None) -> TimelineMoment:
        state = self.last if counted is None else _with_count(self.last, counted)
        return self._add(step(self.program, state, now, answer), now, answer, counted)

    def jump(
        self,
        to: Transition,
        now: datetime,
        answer: Answer | None = None,
        program: Program | None = None,
        *,
        edited: bool = False,
    ) -> None:
        """Goes on with a state that one step does not make of the last, and that is therefore kept."""
        if program and program is not self.program:
            self.program = program
            self._programs.append((self.end + 1, program))
        self._add(to, now, answer, edited=edited)
        self._checkpoints[self.end] = to.state

    def edit(self, state: RunState, program: Program | None = None, request: Ask | Request | None = None) -> None:
        known = self.last.hidden
        self.jump(Transition(state, request=request), self.moments[-1].now, program=program, edited=True)
        self.hide(known)

    def hide(self, more: Hidden) -> None:
        """The last state says what to mask at every position. It keeps what a future that was cut off had learned."""
        own = self.last.hidden
        if more is not own and (both := more.merged(own).with_paths(own.paths)):
            self.last = replace(self.last, hidden=both)

    def _add(
        self, to: Transition, now: datetime, answer: Answer | None, counted: int | None = None, edited: bool = False
    ) -> TimelineMoment:
        state, request, entries = to.state, to.request, tuple(to.entries)
        for entry in entries:
            if not entry.answered:  # a list that grows would otherwise be kept once for each round
                entry.inputs = entry.result = None
        before, after = self._variables, variables_of(self.program, state)
        changed = []
        for name, value in after.items():  # a comprehension is a call of its own, at every step
            if before.get(name, before) is not value:
                changed.append(name)
        node = state.failure.node if state.failure else None if state.ending else state.node
        resting = state.pending is None or state.ending is not None or edited
        begun = bool(state.pending or state.ending)
        moment = TimelineMoment(
            node,
            state.rounds,
            state.visits,
            now,
            resting,
            request,
            answer,
            entries,
            tuple(changed),
            edited,
            begun,
            counted,
            self.calls,
        )
        self.moments.append(moment)
        self.last, self._variables, self.end = state, after, self.end + 1
        if resting:
            self.rests.append(self.end)
        if self.end % CHECKPOINT_EVERY == 0:
            self._checkpoints[self.end] = state
        for entry in entries:
            self._endings[entry.node].append(self.end)
            if entry.answered:
                self.answers_given[entry.node] += 1
        return moment

    def cut(self, position: int) -> None:
        """Forgets all that comes after a position."""
        known, self.last = self.last.hidden, self.state_at(position)
        self.hide(known)
        self._programs = [each for each in self._programs if each[0] <= position]
        self.program = self._programs[-1][1]
        self._variables = variables_of(self.program, self.last)
        del self.rests[bisect_right(self.rests, position) :]
        while self.end > position:
            self._checkpoints.pop(self.end, None)
            self.called.pop(self.end, None)
            self.end -= 1
            for entry in self.moments.pop().entries:
                self._endings[entry.node].pop()
                self.answers_given[entry.node] -= entry.answered
        self._seen = (position, self.last)

    def keep_states(self, positions: Iterable[int]) -> None:
        """For those that will be gone to often."""
        for position in sorted(each for each in positions if each < self.end):
            self._checkpoints[position] = self.state_at(position)

    def state_at(self, position: int) -> RunState:
        if position == self.end:
            return self.last
        start = position
        while start not in self._checkpoints and start != self._seen[0]:
            start -= 1
        state = self._checkpoints.get(start, self._seen[1])
        program = self.program_at(start)  # each change of it is a checkpoint
        for moment in self.moments[start + 1 : position + 1]:
            state = step(program, _with_count(state, moment.counted), moment.now, moment.answer).state
        self._seen = (position, state)
        return state

    def entries(self) -> Iterator[tuple[int, LedgerEntry]]:
        """In the order in which they ended, each with the position that it led to."""
        return ((position, entry) for position, moment in enumerate(self.moments) for entry in moment.entries)

    def visits(self) -> list[tuple[int, str]]:
        """In the order in which they began, each with the position just before it."""
        moments = self.moments
        begun = (at for at in range(self.end) if moments[at + 1].visits > moments[at].visits)
        return [(at, moments[at].node or "") for at in begun]

    def visits_across_calls(self) -> list[tuple[int, str]]:
        """With those of the called runs, as `CALL/NODE` and at the positions of their calls."""
        inner = [
            (at, name) for at, runs in self.called.items() for run in runs for _, name in run.visits_across_calls()
        ]
        return sorted([*inner, *((at, self.prefix + node) for at, node in self.visits())], key=itemgetter(0))

    def latest_entry(self, node: str, position: int) -> LedgerEntry | None:
        positions = self._endings.get(node, [])
        count = bisect_right(positions, position)
        ended = self.moments[positions[count - 1]].entries if count else ()
        return next((entry for entry in reversed(ended) if entry.node == node), None)

    def last_ending(
        self, node: str, position: int, is_early: Callable[[LedgerEntry], bool]
    ) -> tuple[int, LedgerEntry | None]:
        """Its last entry up to a position that `is_early`, as all before that one are, with where it led."""

        def entries(at: int) -> list[LedgerEntry]:
            return [entry for entry in self.moments[at].entries if entry.node == node and is_early(entry)]

        positions = self._endings.get(node, [])
        count = bisect_left(positions, True, hi=bisect_right(positions, position), key=lambda at: not entries(at))
        return (positions[count - 1], entries(positions[count - 1])[-1]) if count else (0, None)

    def rest_before(self, position: int) -> int:
        return self.rests[max(bisect_left(self.rests, position) - 1, 0)]

    def rest_number(self, position: int) -> int:
        """The place in `rests` of the step that a position is in."""
        return bisect_right(self.rests, position) - 1

    def changed_by_step(self, position: int) -> set[str]:
        """The variables that were set on the way from the step before."""
        return {
            name for moment in self.moments[self.rest_before(position) + 1 : position + 1] for name in moment.changed
        }

    def round_start(self, loop: str, rounds: tuple[int, ...]) -> int | None:
        """`rounds` is of the loops around it, and then its own."""
        alike = (at for at in self.rests if self.moments[at].rounds == rounds)
        return next((at for at in alike if self.loops_at(at)[-1:] == [loop]), None)

    def loops_at(self, position: int) -> list[str]:
        """Those that are open, outermost first."""
        moment, nodes = self.moments[position], self.program_at(position).nodes
        node, around = moment.node, list[str]()
        while node:
            around.insert(0, node)
            node = nodes[node].node.parent
        return around[: len(moment.rounds)]

    def where_set(self, name: str, position: int) -> int | None:
        """The position just before the step that gave a variable the value which it has at `position`."""
        changes = (at for at in range(position, 0, -1) if name in self.moments[at].changed)
        return next(map(self.rest_before, changes), None)
