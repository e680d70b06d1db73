"""The curve of one wire."""

from collections.abc import Iterable, Sequence
from math import dist

from loomwire_editor.canvas.layout.boxes import Box
from loomwire_editor.canvas.layout.curves import bend, line, rounded, swerve, touches
from loomwire_editor.canvas.layout.lanes import by_lane
from loomwire_editor.canvas.layout.maze import Maze
from loomwire_engine.flow import Point

CLEARANCE = 8
# A wire runs about this far straight out of a port before it may turn back.
LEAD = 20
WIDEST_BEND = 220
MAZE_MARGINS = (18, 6)
# A search that has to mind more boxes than this would make dragging stutter.
MOST_WALLS = 60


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
    for margin in MAZE_MARGINS:
        if spline := _by_maze(start, end, boxes, margin, downward=downward):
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


def _by_maze(start: Point, end: Point, boxes: list[Box], margin: float, *, downward: bool) -> list[Point] | None:
    """Minds only the boxes that earlier tries ran into, which in a large flow are few of them."""
    walls = [box for box in boxes if _covers(box, start, 2 * margin) or _covers(box, end, 2 * margin)]
    while len(walls) <= MOST_WALLS and (corners := Maze(start, end, walls, margin, downward=downward).corners()):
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
        if box[0] < right and left < box[0] + box[2] and box[1] < bottom and top < box[1] + box[3]:
            # A wire has to touch the nodes at its ends.
            at_an_end = _covers(box, spline[0], CLEARANCE) or _covers(box, spline[-1], CLEARANCE)
            if touches(spline, box, -1 if at_an_end else CLEARANCE):
                struck.append(box)
    return struck


def _covers(box: Box, point: Point, margin: float) -> bool:
    x, y, width, height = box
    return x - margin < point[0] < x + width + margin and y - margin < point[1] < y + height + margin
