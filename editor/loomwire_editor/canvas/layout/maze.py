"""The way round when no simple one is free: a search along the edges of the boxes, with few turns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import product

from loomwire_editor.canvas.layout.boxes import Box
from loomwire_engine.flow import Point

Step = tuple[int, int]
State = tuple[int, int, Step]  # column, row, and the step that led there

RIGHT, DOWN, LEFT = (1, 0), (0, 1), (-1, 0)
TURN_COST = 60


class Maze:
    """A grid of the lines that run `margin` off the boxes' edges, and through a wire's ends."""

    def __init__(self, start: Point, end: Point, boxes: Sequence[Box], margin: float, *, downward: bool) -> None:
        self._ends = start, end
        self._heading = DOWN if downward else RIGHT
        self._from = start[0] + self._heading[0] * margin, start[1] + self._heading[1] * margin
        self._to = end[0] - margin, end[1]
        walls = [(x - margin, y - margin, x + width + margin, y + height + margin) for x, y, width, height in boxes]
        middle = (start[1] + end[1]) / 2
        outer = min(start[1], end[1]) - 2 * margin, max(start[1], end[1]) + 2 * margin
        self._xs = sorted({self._from[0], self._to[0], *(x for wall in walls for x in wall[::2])})
        self._ys = sorted({self._from[1], self._to[1], middle, *outer, *(y for wall in walls for y in wall[1::2])})
        # Crossings have even numbers here, and the ways between them odd ones.
        self._closed: set[tuple[int, int]] = set()
        for left, top, right, bottom in walls:
            self._closed.update(product(_inside(self._xs, left, right), _inside(self._ys, top, bottom)))

    def corners(self) -> list[Point] | None:
        """The wire's ends, and where it turns between them."""
        first = (self._xs.index(self._from[0]), self._ys.index(self._from[1]), self._heading)
        last = (self._xs.index(self._to[0]), self._ys.index(self._to[1]))
        came_from: dict[State, State] = {}
        queue = [(0.0, 0.0, first, first)]
        while queue:
            _, saved, state, before = heappop(queue)
            if state in came_from:
                continue
            came_from[state] = before
            if state[:2] == last and state[2] != LEFT:
                return self._trace(came_from, state)
            for cost, after in self._moves(state):
                ahead = abs(self._xs[after[0]] - self._to[0]) + abs(self._ys[after[1]] - self._to[1])
                # The cost so far is kept negative, so that of equal ways the one furthest along goes on.
                heappush(queue, (cost - saved + ahead, saved - cost, after, state))
        return None

    def _moves(self, state: State) -> Iterator[tuple[float, State]]:
        column, row, (across, down) = state
        for turn, step in ((0, (across, down)), (TURN_COST, (down, across)), (TURN_COST, (-down, -across))):
            to_column, to_row = column + step[0], row + step[1]
            inside = 0 <= to_column < len(self._xs) and 0 <= to_row < len(self._ys)
            if inside and (column + to_column, row + to_row) not in self._closed:
                length = abs(self._xs[to_column] - self._xs[column]) + abs(self._ys[to_row] - self._ys[row])
                yield turn + length, (to_column, to_row, step)

    def _trace(self, came_from: dict[State, State], state: State) -> list[Point]:
        corners, onward = [self._ends[1]], RIGHT
        while True:
            if state[2] != onward:
                corners.append((self._xs[state[0]], self._ys[state[1]]))
            if came_from[state] == state:
                return [self._ends[0], *reversed(corners)]
            state, onward = came_from[state], state[2]


def _inside(lines: list[float], low: float, high: float) -> range:
    # The slack keeps a rounding error from closing the line that runs along a wall.
    return range(2 * bisect_right(lines, low + 1e-6) - 1, 2 * bisect_left(lines, high - 1e-6))
