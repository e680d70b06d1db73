"""Cubic Bezier splines, as lists of 1 + 3n control points."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from loomwire_editor.canvas.layout.boxes import Box
from loomwire_engine.flow import Point

# A piece of a curve that is this small counts as a point.
GRAIN = 2


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def line(start: Point, end: Point) -> list[Point]:
    """This and the next two give the three points that follow `start`."""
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
    left, top, right, bottom = box[0] - margin, box[1] - margin, box[0] + box[2] + margin, box[1] + box[3] + margin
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
