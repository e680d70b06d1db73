"""Looks up what the record of a run holds for its replay. Taking in a later record costs only what is new."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from loomwire_engine.debug.answers import Answers
from loomwire_engine.walk import LedgerEntry, PendingVisit, Program, RunState
from loomwire_engine.walk.ledger import Restart, RunRecord
from loomwire_i18n import Reason

# A node and the rounds around it name a visit in every order. A loop and the rounds inside it name a round.
Place = tuple[str, tuple[int, ...]]
WHOLE_RUN: Place = ("", ())


class StoredAttempt(NamedTuple):
    position: int  # in the ledger
    entry: LedgerEntry


class RepairedState(NamedTuple):
    """What a repair made of the run's own state, or of one round's."""

    entries: int  # how many came before it
    program: Program
    state: RunState
    owners: tuple[RunState, ...]  # outermost first


class RecordIndex:
    def __init__(self, run: RunRecord) -> None:
        self.run = run
        self.first = run.restarts[0] if run.restarts else Restart(0, run.program, run.state)
        self.attempts: dict[int, deque[StoredAttempt]] = defaultdict(deque)  # by visit, those still to be replayed
        self.unused = 0  # how many those are
        self.unfinished: dict[int, PendingVisit] = {}
        self.repairs: dict[Place, deque[RepairedState]] = defaultdict(deque)  # by round, those still to come
        self.states: Mapping[Place, RunState] = {}  # by round, the latest of those that are unfinished
        self.rounds_around: dict[int, list[Place]] = {}  # by visit, outermost first
        self.begun: dict[Place, int] = {}  # by the visit of a loop, the highest round that has left a trace
        self.answers = Answers()
        self.caveat: Reason | None = None
        self.is_parallel = has_parallel_loop(self.first.program)
        self._numbers: dict[Place, list[int]] = defaultdict(list)  # a correction can move a node to another loop
        self._first_inside: dict[Place, LedgerEntry] = {}  # by the visit of a loop
        self._wordings: dict[Place, dict[str, str]] = {}
        self._entries_taken = self._repairs_taken = 0

    def take(self, run: RunRecord) -> None:
        """`run` is the record that it was made with, or a later one of the same run."""
        self.run, restarts = run, run.restarts or [self.first]
        for repair in restarts[1 + self._repairs_taken :]:
            self.is_parallel |= has_parallel_loop(repair.program)
            states = self._take_states(repair.state, repair.rounds)
            for place, state in states.items():
                owners = _owners(state, states)
                self.repairs[place].append(RepairedState(repair.entries, repair.program, state, owners))
        for position in range(self._entries_taken, len(run.entries)):
            latest = bisect_right(restarts, position, key=lambda restart: restart.entries) - 1
            self._take_entry(StoredAttempt(position, run.entries[position]), restarts[latest].program)
        self._entries_taken, self._repairs_taken = len(run.entries), len(restarts) - 1
        self.states = self._take_states(run.state, run.rounds)

    def _take_entry(self, attempt: StoredAttempt, program: Program) -> None:
        entry = attempt.entry
        self.attempts[entry.visit].append(attempt)
        self.unused += 1
        if entry.failure:
            self._wordings.setdefault((entry.node, entry.rounds), {}).update(entry.failure.wordings())
        if self.is_parallel:
            loops, node = list[str](), entry.node
            while node in program.nodes and (node := program.nodes[node].node.parent or ""):
                loops.insert(0, node)
            self._note_visit(entry.visit, entry.node, loops, entry.rounds)
            for depth, loop in enumerate(loops):
                self._first_inside.setdefault((loop, entry.rounds[:depth]), entry)

    def _take_states(self, whole: RunState, rounds: Sequence[RunState]) -> dict[Place, RunState]:
        states = {round_of(state): state for state in (whole, *rounds)}
        for state in (state for place, state in states.items() if self.states.get(place) is not state):
            loops = [loop.visit.node for loop in state.loops]
            visits = [*(loop.visit for loop in state.loops), state.pending]
            for depth, visit in enumerate(visits[state.floor :], state.floor):
                if visit:
                    self.unfinished[visit.visit] = visit
                if visit and visit.node not in loops[:depth]:  # a wait for the rate is its loop's visit again
                    self._note_visit(visit.visit, visit.node, loops[:depth], state.rounds[:depth])
            self._note_rounds(loops, state.rounds)
        return states

    def _note_visit(self, visit: int, node: str, loops: list[str], rounds: tuple[int, ...]) -> None:
        if visit not in self.rounds_around:
            self.rounds_around[visit] = [(loop, rounds[:depth]) for depth, loop in enumerate(loops, 1)]
            self._numbers[node, rounds].append(visit)
            self._note_rounds(loops, rounds)

    def _note_rounds(self, loops: list[str], rounds: tuple[int, ...]) -> None:
        for depth, (loop, number) in enumerate(zip(loops, rounds, strict=False)):
            self.begun[loop, rounds[:depth]] = max(number, self.begun.get((loop, rounds[:depth]), 0))

    def knowing(self, state: RunState) -> RunState:
        """What the run came to hide is hidden from its start."""
        return replace(state, hidden=self.run.state.hidden, wordings=self._wordings, forks=self.is_parallel)

    def next_visit(self, state: RunState) -> PendingVisit | None:
        """The number and the time that the run gave to the node whose turn it is. None if it did not come to it."""
        node, visit = state.stack[-1].node, state.visits + 1
        if self.is_parallel:
            visit = min((each for each in self._numbers.get((node, state.rounds), ()) if each >= visit), default=0)
        if attempts := self.attempts.get(visit):
            now = attempts[0].entry.visited_at or attempts[0].entry.started_at
            return PendingVisit(node, visit, now, now)
        if visit in self.unfinished:
            return self.unfinished[visit]
        if inside := self._first_inside.get((node, state.rounds)):  # a loop in a round that was given up has no entry
            return PendingVisit(node, state.visits + 1, inside.started_at, inside.started_at)
        return None

    def use(self, visit: int) -> LedgerEntry:
        self.unused -= 1
        return self.attempts[visit].popleft().entry


def round_of(state: RunState) -> Place:
    return _round_at(state, state.floor)


def _round_at(state: RunState, depth: int) -> Place:
    return (state.loops[depth - 1].visit.node, state.rounds[:depth]) if depth else WHOLE_RUN


def _owners(state: RunState, states: Mapping[Place, RunState]) -> tuple[RunState, ...]:
    depths = (depth for depth in range(state.floor) if not depth or state.loops[depth - 1].parallel)
    return tuple(states[_round_at(state, depth)] for depth in depths)


def has_parallel_loop(program: Program) -> bool:
    return any(compiled.rounds_at_once > 1 for compiled in program.nodes.values())
