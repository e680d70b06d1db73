"""The zoom and position at which a flow is looked at, which outlive its canvas."""

from typing import NamedTuple

from PySide6.QtCore import QPointF


class Viewpoint(NamedTuple):
    zoom: float
    centre: QPointF
