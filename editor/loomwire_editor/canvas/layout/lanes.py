"""The usual way round: a wire swerves into a level lane, runs along it past the cards, and swerves to its target."""

from collections.abc import Iterator, Sequence
from math import inf

from loomwire_editor.canvas.layout.boxes import Box
from loomwire_editor.canvas.layout.curves import bend, line, swerve
from loomwire_engine.flow import Point

# More than half the gap between tidy rows, so that a wire takes the lane that was left for it.
MARGIN = 24
# A longer wire keeps further off, so that wires which skip the same cards do not lie on each other.
WIDEST_MARGIN, LENGTH_PER_MARGIN = 56, 40
# Tidying leaves its lanes under the cards, so the way over the top has to be this much shorter.
OVER_THE_TOP = 120
NARROWEST_SWERVE, WIDEST_SWERVE = 30, 130
SIDE_MARGIN, OVERHEAD = 6, 18
LANES_TRIED = 12


def by_lane(start: Point, end: Point, boxes: Sequence[Box], *, downward: bool) -> list[Point] | None:
    passed = [box for box in boxes if box[0] < end[0] and start[0] < box[0] + box[2]]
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
    for upper, lower in [*sorted((box[1], box[1] + box[3]) for box in boxes), (inf, inf)]:
        if upper - top >= 2 * MARGIN:
            # Above the highest box there may be a loop's head.
            off = min(margin, (upper - top) / 2) if top > -inf else OVERHEAD
            for y in (start[1], end[1]):
                yield y if top + MARGIN - SIDE_MARGIN <= y <= upper - MARGIN else min(max(y, top + off), upper - off)
        top = max(top, lower)


def _along(y: float, start: Point, end: Point, boxes: Sequence[Box], *, downward: bool) -> list[Point] | None:
    # Each swerve stays within a rectangle that no box reaches into.
    first = min((box[0] for box in _level_with(boxes, start[1] + (2 * SIDE_MARGIN if downward else 0), y)), default=inf)
    last = max((box[0] + box[2] for box in _level_with(boxes, y, end[1])), default=-inf)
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
    return (box for box in boxes if box[1] < bottom and top < box[1] + box[3])
