"""Snapping a dragged box to its neighbours' edges, or else to the grid."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF

from loomwire_editor.document.boxes import Box
from loomwire_editor.document.placement import snapped


class Snap(NamedTuple):
    box: Box
    guides: list[QLineF]


def snap(box: Box, neighbours: Sequence[Box], reach: float) -> Snap:
    x, y = snapped(box.corner)
    across = _nearest(box.x, [x for other in neighbours for x in (other.x, other.right - box.width)], reach)
    down = _nearest(box.y, [y for other in neighbours for y in (other.y, other.bottom - box.height)], reach)
    box = Box(x if across is None else across, y if down is None else down, *box.size)
    guides = []
    for edge in (box.x, box.right):
        if level := [other for other in neighbours if edge in (other.x, other.right)]:
            ends = [y for each in (box, *level) for y in (each.y, each.bottom)]
            guides.append(QLineF(edge, min(ends) - 20, edge, max(ends) + 20))
    for edge in (box.y, box.bottom):
        if level := [other for other in neighbours if edge in (other.y, other.bottom)]:
            ends = [x for each in (box, *level) for x in (each.x, each.right)]
            guides.append(QLineF(min(ends) - 20, edge, max(ends) + 20, edge))
    return Snap(box, guides)


def _nearest(value: float, candidates: list[float], reach: float) -> float | None:
    within = (each for each in candidates if abs(each - value) <= reach)
    return min(within, key=lambda each: abs(each - value), default=None)
