"""Rectangles, and the room that the layout leaves between them."""

from collections.abc import Iterable
from math import ceil

from loomwire_editor.document.geometry import GRID
from loomwire_engine.flow import Point

Box = tuple[float, float, float, float]  # x, y, width, height

COLUMN_GAP = 70
ROW_GAP = 40


def snap_up(length: float) -> float:
    return float(ceil(length / GRID) * GRID)


def far_corner(boxes: Iterable[Box]) -> Point:
    """How far right and down the boxes reach from the origin."""
    right = bottom = 0.0
    for x, y, width, height in boxes:
        right, bottom = max(right, x + width), max(bottom, y + height)
    return right, bottom
