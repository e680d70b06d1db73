"""Sets of ways through a flow, as binary decision diagrams over the choices that its nodes make."""

from typing import NewType

PathSet = NewType("PathSet", int)

NO_PATH = PathSet(0)
EVERY_PATH = PathSet(1)

# A diagram can grow exponentially. This keeps all the work on them in proportion to the flow.
FIRST_ALLOWANCE = 50_000
ALLOWANCE_PER_OPERATION = 20


class PathAlgebra:
    """Equal sets are the same number. The newest choice is at the root, so that a further choice costs one node."""

    def __init__(self) -> None:
        self._nodes: list[tuple[int, PathSet, PathSet]] = [(0, NO_PATH, NO_PATH), (0, EVERY_PATH, EVERY_PATH)]
        self._numbers: dict[tuple[int, PathSet, PathSet], PathSet] = {}
        self._solved: dict[tuple[PathSet, PathSet, PathSet], PathSet] = {}
        self._choices = 0
        self._allowance = FIRST_ALLOWANCE

    def split(self, ways: PathSet) -> tuple[PathSet, PathSet]:
        """The two sides of a new, free choice."""
        self._choices += 1
        return self._node(self._choices, ways, NO_PATH), self._node(self._choices, NO_PATH, ways)

    def both(self, first: PathSet, second: PathSet) -> PathSet:
        return self._pick(first, second, NO_PATH)

    def either(self, first: PathSet, second: PathSet) -> PathSet:
        return self._pick(first, EVERY_PATH, second)

    def without(self, ways: PathSet, excluded: PathSet) -> PathSet:
        return self._pick(excluded, NO_PATH, ways)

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
                return self.split(EVERY_PATH)[0]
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

    def _sides(self, ways: PathSet, choice: int) -> tuple[PathSet, PathSet]:
        top, yes, no = self._nodes[ways]
        return (yes, no) if top == choice else (ways, ways)
