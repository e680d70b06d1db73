"""Rectangles, and how they make way for each other."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from loomwire_engine.flow import Point
from loomwire_engine.flow.model import MAX_COORDINATE

# The room left beside a box that was pushed: more across, where wires run.
GAP_X, GAP_Y = 60, 30


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def corner(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def padded(self, dx: float, dy: float) -> "Box":
        return Box(self.x - dx, self.y - dy, self.width + 2 * dx, self.height + 2 * dy)

    def overlaps(self, other: "Box") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom


def within_limits(point: Point) -> Point:
    """Clamps a point to the coordinates that a flow file may hold."""
    x, y = (float(max(-MAX_COORDINATE, min(number, MAX_COORDINATE))) for number in point)
    return x, y


def bounds(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*((box.x, box.y, box.right, box.bottom) for box in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def first_free_below(box: Box, taken: Iterable[Box]) -> Box:
    for other in sorted(taken, key=lambda other: other.y):
        if box.padded(GAP_X / 3, GAP_Y / 3).overlaps(other):
            box = _past(box, other, _Direction.DOWN)
    return box


class _Direction(Enum):
    RIGHT = auto()
    DOWN = auto()
    LEFT = auto()
    UP = auto()


class _BoxIndex:
    """Boxes in order along the axis on which they spread more, so that a search looks at few of them."""

    def __init__(self, boxes: Mapping[str, Box]) -> None:
        whole = bounds(boxes.values())
        self._boxes, self._axis = boxes, int(whole.height > whole.width)
        self._names = sorted(boxes, key=lambda name: boxes[name].corner[self._axis])
        self._starts = [boxes[name].corner[self._axis] for name in self._names]
        self._longest = max(box.size[self._axis] for box in boxes.values())

    def overlapping(self, box: Box) -> list[str]:
        start, length = box.corner[self._axis], box.size[self._axis]
        first, last = (bisect_left(self._starts, edge) for edge in (start - self._longest, start + length))
        return [name for name in self._names[first:last] if box.overlaps(self._boxes[name])]


def push_aside(boxes: Mapping[str, Box], pushers: Sequence[str]) -> dict[str, Box]:
    """The boxes that have to move so that nothing overlaps a pusher. The earlier pusher keeps its place."""
    near = _BoxIndex(boxes).overlapping  # by where they stood at first
    settled: dict[str, Box] = {}
    moved: dict[str, Box] = {}

    def blocker(box: Box) -> Box | None:
        others = [*(settled[name] for name in near(box) if name in settled), *moved.values()]
        return next((other for other in others if box.overlaps(other)), None)

    for pusher in pushers:
        if pusher in settled:
            continue
        settled[pusher] = boxes[pusher]
        pushing = deque[tuple[Box, _Direction | None]]([(boxes[pusher], None)])
        while pushing:
            front, onward = pushing.popleft()
            reach = front.padded(GAP_X / 2, 0) if onward in (_Direction.LEFT, _Direction.RIGHT) else front
            for name in (name for name in near(reach) if name not in settled):
                way = onward or _shortest_way(boxes[name], front)
                box = _past(boxes[name], front, way)
                while other := blocker(box):
                    box = _past(box, other, way)
                settled[name] = moved[name] = box
                pushing.append((box, way))
    return moved


def _shortest_way(box: Box, out_of: Box) -> _Direction:
    # A flow reads left to right, so a push along that line disturbs it least.
    costs = {
        _Direction.RIGHT: (out_of.right - box.x) / 3,
        _Direction.DOWN: out_of.bottom - box.y,
        _Direction.LEFT: box.right - out_of.x,
        _Direction.UP: box.bottom - out_of.y,
    }
    return min(costs, key=costs.__getitem__)


def _past(box: Box, other: Box, way: _Direction) -> Box:
    match way:
        case _Direction.RIGHT:
            return box._replace(x=other.right + GAP_X)
        case _Direction.DOWN:
            return box._replace(y=other.bottom + GAP_Y)
        case _Direction.LEFT:
            return box._replace(x=other.x - GAP_X - box.width)
        case _Direction.UP:
            return box._replace(y=other.y - GAP_Y - box.height)
