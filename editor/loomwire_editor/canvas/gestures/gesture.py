from abc import ABC, abstractmethod

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from loomwire_editor.canvas.items.node import RADIUS
from loomwire_editor.canvas.stage import Stage
from loomwire_engine.validation import Finding


class Gesture(ABC):
    """Made when a drag starts. It changes the document only in `finish`, and then by one undo step."""

    cursor = Qt.CursorShape.ClosedHandCursor
    pans_at_edges = True

    def __init__(self, stage: Stage) -> None:
        self.stage, self.scene = stage, stage.flow_scene
        self.refusal: Finding | None = None  # why letting go here would change nothing

    @abstractmethod
    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        """The pointer is at this point of the scene."""

    @abstractmethod
    def finish(self) -> None:
        """The button was let go where the pointer last was."""

    def cancel(self) -> None:  # noqa: B027
        """Puts back whatever the gesture has shown."""

    def paint(self, painter: QPainter) -> None:  # noqa: B027
        """Over the scene, in its coordinates."""


def outline(painter: QPainter, rect: QRectF, color: QColor, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.setPen(QPen(color, 2, style))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, RADIUS, RADIUS)
