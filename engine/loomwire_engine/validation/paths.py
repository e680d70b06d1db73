"""Works out on which paths through a flow each node runs and each port is taken.

Sets of paths are binary decision diagrams over the choices that nodes make. The outline is followed once, and a
loop's body stands for its first round, in which the least is known.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import reduce
from typing import NamedTuple, NewType, Self

from loomwire_engine.flow import BODY, NEXT, Join, WireKey
from loomwire_engine.kinds.base import Ends, Loop
from loomwire_engine.validation.structure import Structure
from loomwire_engine.values.steps import Steps

PathSet = NewType("PathSet", int)

NO_PATH = PathSet(0)
EVERY_PATH = PathSet(1)

# A diagram can grow exponentially. This keeps all the work on them in proportion to the flow.
FIRST_ALLOWANCE = 50_000
ALLOWANCE_PER_OPERATION = 20


class PathAlgebra:
    """Set operations on paths. Equal sets are one number, and a new choice, being at the root, costs one node."""

    def __init__(self) -> None:
        self._nodes: list[tuple[int, PathSet, PathSet]] = [(0, NO_PATH, NO_PATH), (0, EVERY_PATH, EVERY_PATH)]
        self._numbers: dict[tuple[int, PathSet, PathSet], PathSet] = {}
        self._solved: dict[tuple[PathSet, PathSet, PathSet], PathSet] = {}
        self.choices = 0
        self.is_exact = True  # until the allowance first runs out
        self._allowance = FIRST_ALLOWANCE

    def split(self, paths: PathSet) -> tuple[PathSet, PathSet]:
        """The two sides of a new, free choice."""
        self.choices += 1
        return self._node(self.choices, paths, NO_PATH), self._node(self.choices, NO_PATH, paths)

    def both(self, first: PathSet, second: PathSet) -> PathSet:
        return self._pick(first, second, NO_PATH)

    def either(self, first: PathSet, second: PathSet) -> PathSet:
        return self._pick(first, EVERY_PATH, second)

    def without(self, paths: PathSet, excluded: PathSet) -> PathSet:
        return self._pick(excluded, NO_PATH, paths)

    def whatever_follows(self, paths: PathSet, choices: int) -> PathSet:
        """The paths that agree with one of these in the first so many choices."""
        self._allowance += ALLOWANCE_PER_OPERATION
        result, seen, stack = NO_PATH, {paths}, [paths]
        while stack:
            if self._allowance <= 0:
                return self._unknown()
            self._allowance -= 1
            choice, *sides = self._nodes[part := stack.pop()]
            if choice <= choices:
                result = self.either(result, part)
            else:
                stack.extend(PathSet(side) for side in sides if side not in seen)
                seen.update(map(PathSet, sides))
        return result

    def _unknown(self) -> PathSet:
        self.is_exact = False
        return self.split(EVERY_PATH)[0]

    def _node(self, choice: int, yes: PathSet, no: PathSet) -> PathSet:
        if yes == no:
            return yes
        number = self._numbers.setdefault((choice, yes, no), PathSet(len(self._nodes)))
        if number == len(self._nodes):
            self._nodes.append((choice, yes, no))
        return number

    def _known(self, task: tuple[PathSet, PathSet, PathSet]) -> PathSet | None:
        test, then, otherwise = task
        then = EVERY_PATH if then == test else then
        otherwise = NO_PATH if otherwise == test else otherwise
        if test == NO_PATH:
            return otherwise
        if test == EVERY_PATH or then == otherwise:
            return then
        return test if (then, otherwise) == (EVERY_PATH, NO_PATH) else self._solved.get(task)

    def _pick(self, test: PathSet, then: PathSet, otherwise: PathSet) -> PathSet:
        """If-then-else. Past the allowance it gives a set of which nothing is known, so that the rules warn."""
        self._allowance += ALLOWANCE_PER_OPERATION
        if test <= EVERY_PATH:
            return then if test else otherwise
        tasks = [goal := (test, then, otherwise)]
        while (answer := self._known(goal)) is None:
            if self._allowance <= 0:
                return self._unknown()
            self._allowance -= 1
            task = tasks[-1]
            choice = max(self._nodes[part][0] for part in task)
            a, b, c = (self._sides(part, choice) for part in task)
            halves = [(a[0], b[0], c[0]), (a[1], b[1], c[1])]
            yes, no = map(self._known, halves)
            if yes is None or no is None:
                tasks.append(halves[yes is not None])
            else:
                self._solved[tasks.pop()] = self._node(choice, yes, no)
        return answer

    def _sides(self, paths: PathSet, choice: int) -> tuple[PathSet, PathSet]:
        top, yes, no = self._nodes[paths]
        return (yes, no) if top == choice else (paths, paths)


class Phase(Enum):
    VISIT = auto()
    ROUND_END = auto()
    FINISHED = auto()


class Checkpoint(NamedTuple):
    node: str
    phase: Phase
    paths: PathSet  # when finished, those on which it did not fail
    failed: PathSet = NO_PATH


class _AnalyzedLoop(NamedTuple):
    finish: Checkpoint
    alive: PathSet


class PathAnalysis:
    """On which paths each node runs, succeeds and takes each port, with a checkpoint for each phase of it."""

    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        self.algebra = PathAlgebra()
        self.taken: dict[tuple[str, str], PathSet] = defaultdict(lambda: NO_PATH)
        self.worked: dict[str, PathSet] = {}
        self.arriving: dict[str, list[WireKey]] = defaultdict(list)
        self._wired: dict[str, dict[str, None]] = defaultdict(dict)
        self._alive = EVERY_PATH  # the ways on which no stop or break has come yet
        self._choices_made: dict[str, tuple[int, int]] = {}  # before a loop's own, and before those of its body
        self.checkpoints: list[Checkpoint] = []

    def steps(self) -> Steps[Self]:
        reached = self.structure.reached
        for wire in self.structure.wires:
            yield
            if wire.source in reached:
                self.arriving[wire.target].append(wire)
                self._wired[wire.source][wire.port] = None
        for checkpoint in self._follow():
            yield
            self.checkpoints.append(checkpoint)
        return self

    def in_some_round(self, loop: str, paths: PathSet) -> PathSet:
        """The paths on which a round of the loop may take one of these. Each round chooses anew."""
        return self.algebra.whatever_follows(paths, self._choices_made[loop][1])

    def whether_or_not_it_fails(self, loop: str, paths: PathSet) -> PathSet:
        """The paths that come to the loop as one of these does. Its body is only followed where it does not fail."""
        return self.algebra.whatever_follows(paths, self._choices_made[loop][0])

    def _follow(self) -> Iterator[Checkpoint]:
        loops: list[_AnalyzedLoop] = []
        for node, depth in self.structure.outline:
            while len(loops) > depth:
                yield from self._close(loops.pop())
            runs = self._runs(node)
            yield Checkpoint(node, Phase.VISIT, runs)
            choices = self.algebra.choices
            finish = self._choose_ports(node, runs)
            if self.structure.is_loop(node) or BODY in self._wired[node]:
                self._choices_made[node] = choices, self.algebra.choices
                loops.append(_AnalyzedLoop(finish, self._alive))
            else:
                yield finish
        while loops:
            yield from self._close(loops.pop())

    def _close(self, loop: _AnalyzedLoop) -> Iterator[Checkpoint]:
        node = loop.finish.node
        yield Checkpoint(node, Phase.ROUND_END, self.algebra.both(self.taken[node, BODY], self._alive))
        self._alive = loop.alive
        yield loop.finish

    def _runs(self, node: str) -> PathSet:
        join = self.algebra.both if self.structure.nodes[node].join is Join.ALL else self.algebra.either
        arriving = [self.taken[wire.source, wire.port] for wire in self.arriving[node]]
        return self.algebra.both(reduce(join, arriving or [EVERY_PATH]), self._alive)

    def _choose_ports(self, node: str, runs: PathSet) -> Checkpoint:
        settings, wired = self.structure.settings[node], self._wired[node]
        kind, config = settings.kind, settings.config
        if kind is None:
            self.taken.update({(node, port): runs for port in wired})
            return Checkpoint(node, Phase.FINISHED, runs)
        if kind.ends in (Ends.RUN, Ends.LOOP):
            self._alive = self.algebra.without(self._alive, runs)
        worked = runs
        # A failure with no wire ends the run or the loop, so no later node of this pass sees it.
        for port in kind.failure_ports:
            if port in wired:
                self.taken[node, port], worked = self.algebra.split(worked)
        self.worked[node] = rest = worked
        if isinstance(kind, Loop):
            certain = config is None or kind.always_has_a_round(config)
            self.taken[node, BODY] = worked if certain else self.algebra.split(worked)[0]
            self.taken[node, NEXT] = worked
        else:
            ports = [port for port in settings.ports if port not in kind.failure_ports]
            for port in ports:
                is_last = port == ports[-1] and not (config and kind.may_skip(config))
                self.taken[node, port], rest = (rest, NO_PATH) if is_last else self.algebra.split(rest)
        return Checkpoint(node, Phase.FINISHED, worked, self.algebra.without(runs, worked))
