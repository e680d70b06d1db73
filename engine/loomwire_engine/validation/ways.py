"""Sets of ways through a flow, as binary decision diagrams over the choices that its nodes make."""

from typing import NewType

Ways = NewType("Ways", int)

NO_WAY = Ways(0)
EVERY_WAY = Ways(1)

# A diagram can grow exponentially. This keeps all the work on them in proportion to the flow.
FIRST_ALLOWANCE = 50_000
ALLOWANCE_PER_OPERATION = 20


class Diagrams:
    """Equal sets are the same number. The newest choice is at the root, so that a further choice costs one node."""

    def __init__(self) -> None:
        self._nodes: list[tuple[int, Ways, Ways]] = [(0, NO_WAY, NO_WAY), (0, EVERY_WAY, EVERY_WAY)]
        self._numbers: dict[tuple[int, Ways, Ways], Ways] = {}
        self._solved: dict[tuple[Ways, Ways, Ways], Ways] = {}
        self._choices = 0
        self._allowance = FIRST_ALLOWANCE

    def split(self, ways: Ways) -> tuple[Ways, Ways]:
        """The two sides of a new, free choice."""
        self._choices += 1
        return self._node(self._choices, ways, NO_WAY), self._node(self._choices, NO_WAY, ways)

    def both(self, first: Ways, second: Ways) -> Ways:
        return self._pick(first, second, NO_WAY)

    def either(self, first: Ways, second: Ways) -> Ways:
        return self._pick(first, EVERY_WAY, second)

    def without(self, ways: Ways, excluded: Ways) -> Ways:
        return self._pick(excluded, NO_WAY, ways)

    def _node(self, choice: int, yes: Ways, no: Ways) -> Ways:
        if yes == no:
            return yes
        number = self._numbers.setdefault((choice, yes, no), Ways(len(self._nodes)))
        if number == len(self._nodes):
            self._nodes.append((choice, yes, no))
        return number

    def _known(self, task: tuple[Ways, Ways, Ways]) -> Ways | None:
        test, then, otherwise = task
        then = EVERY_WAY if then == test else then
        otherwise = NO_WAY if otherwise == test else otherwise
        if test == NO_WAY:
            return otherwise
        if test == EVERY_WAY or then == otherwise:
            return then
        return test if (then, otherwise) == (EVERY_WAY, NO_WAY) else self._solved.get(task)

    def _pick(self, test: Ways, then: Ways, otherwise: Ways) -> Ways:
        """If-then-else. Past the allowance it gives a set of which nothing is known, so that the rules warn."""
        self._allowance += ALLOWANCE_PER_OPERATION
        if test <= EVERY_WAY:
            return then if test else otherwise
        tasks = [goal := (test, then, otherwise)]
        while (answer := self._known(goal)) is None:
            if self._allowance <= 0:
                return self.split(EVERY_WAY)[0]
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

    def _sides(self, ways: Ways, choice: int) -> tuple[Ways, Ways]:
        top, yes, no = self._nodes[ways]
        return (yes, no) if top == choice else (ways, ways)
