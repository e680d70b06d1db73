"""Routes one wire around the cards: directly, else along a level lane, else by a search on a grid."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise, product
from math import dist, inf

from loomwire_editor.document.boxes import Box
from loomwire_engine.flow import Point

CLEARANCE = 8
# A wire runs about this far straight out of a port before it may turn back.
LEAD = 20
WIDEST_BEND = 220
SEARCH_MARGINS = (18, 6)
# A search that has to mind more boxes than this would make dragging stutter.
MOST_WALLS = 60

# More than half the gap between tidy rows, so that a wire takes the lane that was left for it.
MARGIN = 24
# A longer wire keeps further off, so that wires which skip the same cards do not lie on each other.
WIDEST_MARGIN, LENGTH_PER_MARGIN = 56, 40
# Tidying leaves its lanes under the cards, so the way over the top has to be this much shorter.
OVER_THE_TOP = 120
NARROWEST_SWERVE, WIDEST_SWERVE = 30, 130
SIDE_MARGIN, OVERHEAD = 6, 18
LANES_TRIED = 12

Step = tuple[int, int]
State = tuple[int, int, Step]  # column, row, and the step that led there

RIGHT, DOWN, LEFT = (1, 0), (0, 1), (-1, 0)
TURN_COST = 60

# A piece of a curve that is this small counts as a point.
GRAIN = 2


def route(start: Point, end: Point, obstacles: Sequence[Box], *, downward: bool = False) -> list[Point]:
    """The control points of a cubic spline that leaves `start` to the right, or downward, and enters `end` level.

    It keeps clear of the obstacles. Only where they leave no way does it pass through them.
    """
    # There is no way round a box that covers an end.
    boxes = [box for box in obstacles if not _covers(box, start, -1) and not _covers(box, end, -1)]
    plain = _plain(start, end, downward=downward)
    if plain and not (boxes and _in_the_way(plain, boxes)):
        return plain
    if end[0] - start[0] > 2 * LEAD and (spline := by_lane(start, end, boxes, downward=downward)):
        return spline
    for margin in SEARCH_MARGINS:
        if spline := _by_search(start, end, boxes, margin, downward=downward):
            return spline
    return plain or _loose(start, end, downward=downward)


def _plain(start: Point, end: Point, *, downward: bool) -> list[Point] | None:
    across, down = end[0] - start[0], end[1] - start[1]
    if downward:
        if min(across, down) < LEAD / 2:
            return None
        # A long wire gets down early, and runs level under the cards that follow.
        level = end if across <= WIDEST_BEND else (start[0] + WIDEST_BEND / 2, end[1])
        return [start, *bend(start, (start[0], end[1]), level), *(line(level, end) if level != end else ())]
    return [start, *swerve(start, end)] if across >= min(LEAD, abs(down)) and across > 0 else None


def _loose(start: Point, end: Point, *, downward: bool) -> list[Point]:
    pull = LEAD + min(dist(start, end) / 2, 150)
    leaving = (start[0], start[1] + pull) if downward else (start[0] + pull, start[1])
    return [start, leaving, (end[0] - pull, end[1]), end]


def _by_search(start: Point, end: Point, boxes: list[Box], margin: float, *, downward: bool) -> list[Point] | None:
    """Searches a route that minds only the boxes that earlier tries ran into, which in a large flow are few."""
    walls = [box for box in boxes if _covers(box, start, 2 * margin) or _covers(box, end, 2 * margin)]
    while len(walls) <= MOST_WALLS and (corners := GridSearch(start, end, walls, margin, downward=downward).corners()):
        spline = rounded(corners, 2 * margin)
        struck = [box for box in _in_the_way(spline, boxes) if box not in walls]
        if not struck:
            return spline
        walls += struck
    return None


def _in_the_way(spline: list[Point], boxes: Iterable[Box]) -> list[Box]:
    xs, ys = zip(*spline, strict=True)
    left, top, right, bottom = min(xs) - CLEARANCE, min(ys) - CLEARANCE, max(xs) + CLEARANCE, max(ys) + CLEARANCE
    struck = []
    for box in boxes:
        if box.x < right and left < box.x + box.width and box.y < bottom and top < box.y + box.height:
            # A wire has to touch the nodes at its ends.
            at_an_end = _covers(box, spline[0], CLEARANCE) or _covers(box, spline[-1], CLEARANCE)
            if touches(spline, box, -1 if at_an_end else CLEARANCE):
                struck.append(box)
    return struck


def _covers(box: Box, point: Point, margin: float) -> bool:
    x, y, width, height = box
    return x - margin < point[0] < x + width + margin and y - margin < point[1] < y + height + margin


# The usual way round: a wire swerves into a level lane, runs along it past the cards, and swerves to its target.


def by_lane(start: Point, end: Point, boxes: Sequence[Box], *, downward: bool) -> list[Point] | None:
    passed = [box for box in boxes if box.x < end[0] and start[0] < box.x + box.width]
    heights = _heights(start, end, passed, downward=downward)

    def cost(y: float) -> tuple[float, bool, float]:
        length = abs(y - start[1]) + abs(y - end[1]) + (OVER_THE_TOP if y < min(start[1], end[1]) else 0)
        # Of lanes that are as short, one that is level with an end saves a swerve.
        return length, y not in (start[1], end[1]), -y

    for y in sorted(set(heights), key=cost)[:LANES_TRIED]:
        if spline := _along(y, start, end, passed, downward=downward):
            return spline
    return None


def _heights(start: Point, end: Point, boxes: Sequence[Box], *, downward: bool) -> Iterator[float]:
    """The heights at which a lane is free from end to end."""
    margin = min(MARGIN + (end[0] - start[0]) / LENGTH_PER_MARGIN, WIDEST_MARGIN)
    top = start[1] if downward else -inf
    for upper, lower in [*sorted((box.y, box.y + box.height) for box in boxes), (inf, inf)]:
        if upper - top >= 2 * MARGIN:
            # Above the highest box there may be a loop's head.
            off = min(margin, (upper - top) / 2) if top > -inf else OVERHEAD
            for y in (start[1], end[1]):
                yield y if top + MARGIN - SIDE_MARGIN <= y <= upper - MARGIN else min(max(y, top + off), upper - off)
        top = max(top, lower)


def _along(y: float, start: Point, end: Point, boxes: Sequence[Box], *, downward: bool) -> list[Point] | None:
    # Each swerve stays within a rectangle that no box reaches into.
    first = min((box.x for box in _level_with(boxes, start[1] + (2 * SIDE_MARGIN if downward else 0), y)), default=inf)
    last = max((box.x + box.width for box in _level_with(boxes, y, end[1])), default=-inf)
    span = end[0] - start[0]
    leave = 0 if y == start[1] else min(first - start[0], _width(y - start[1], downward), span / 2)
    arrive = 0 if y == end[1] else min(end[0] - last, _width(y - end[1], False), span - max(leave, 0))
    if (y != start[1] and leave < (MARGIN if downward else NARROWEST_SWERVE)) or (
        y != end[1] and arrive < NARROWEST_SWERVE
    ):
        return None
    joins, parts = (start[0] + leave, y), (end[0] - arrive, y)
    spline = [start]
    if leave:
        spline += bend(start, (start[0], y), joins) if downward else swerve(start, joins)
    if joins[0] < parts[0]:
        spline += line(joins, parts)
    if arrive:
        spline += swerve(parts, end)
    return [*spline[:-1], end]


def _width(rise: float, downward: bool) -> float:
    return min(abs(rise) + (10 if downward else 60), WIDEST_SWERVE)


def _level_with(boxes: Sequence[Box], one: float, other: float) -> Iterator[Box]:
    top, bottom = min(one, other) - SIDE_MARGIN, max(one, other) + SIDE_MARGIN
    return (box for box in boxes if box.y < bottom and top < box.y + box.height)


# The way round when no simple one is free: a search along the edges of the boxes, with few turns.


class GridSearch:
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


# Cubic Bezier splines, as lists of 1 + 3n control points.


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def line(start: Point, end: Point) -> list[Point]:
    """A straight segment. Like `swerve` and `bend`, it gives the three points that follow `start`."""
    return [between(start, end, 1 / 3), between(start, end, 2 / 3), end]


def swerve(start: Point, end: Point) -> list[Point]:
    """An S that leaves and arrives level."""
    middle = (start[0] + end[0]) / 2
    return [(middle, start[1]), (middle, end[1]), end]


def bend(start: Point, corner: Point, end: Point) -> list[Point]:
    return [between(start, corner, 0.6), between(end, corner, 0.6), end]


def rounded(corners: Sequence[Point], radius: float) -> list[Point]:
    """A path of straight lines with its corners rounded off. No two neighbouring corners may be the same."""
    spline = [corners[0]]
    for (before, corner), (_, after) in pairwise(pairwise(corners)):
        # A line between two corners is shared by them.
        room_before = dist(before, corner) / (1 if before == corners[0] else 2)
        room_after = dist(corner, after) / (1 if after == corners[-1] else 2)
        entry = between(corner, before, min(radius, room_before) / dist(before, corner))
        leave = between(corner, after, min(radius, room_after) / dist(corner, after))
        if dist(entry, spline[-1]) > 1e-6:
            spline += line(spline[-1], entry)
        spline += bend(entry, corner, leave)
    if dist(spline[-1], corners[-1]) > 1e-6:
        spline += line(spline[-1], corners[-1])
    return [*spline[:-1], corners[-1]]


def touches(spline: Sequence[Point], box: Box, margin: float) -> bool:
    """Whether the spline comes within `margin` of the box."""
    left, top, right, bottom = box.x - margin, box.y - margin, box.x + box.width + margin, box.y + box.height + margin
    pieces = [spline[first : first + 4] for first in range(0, len(spline) - 1, 3)]
    while pieces:
        a, b, c, d = piece = pieces.pop()
        xs, ys = zip(*piece, strict=True)
        # A curve stays within the bounds of its control points.
        if max(xs) <= left or min(xs) >= right or max(ys) <= top or min(ys) >= bottom:
            continue
        if (left < d[0] < right and top < d[1] < bottom) or max(xs) - min(xs) + max(ys) - min(ys) < GRAIN:
            return True
        ab, bc, cd = between(a, b, 0.5), between(b, c, 0.5), between(c, d, 0.5)
        abc, bcd = between(ab, bc, 0.5), between(bc, cd, 0.5)
        middle = between(abc, bcd, 0.5)
        pieces += [(a, ab, abc, middle), (middle, bcd, cd, d)]
    return False
