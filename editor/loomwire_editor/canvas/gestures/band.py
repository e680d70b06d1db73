from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from loomwire_editor.canvas.gestures.gesture import Gesture
from loomwire_editor.canvas.items.loop import LoopItem
from loomwire_editor.canvas.items.strokes import faded
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.widgets.theme import theme


class Band(Gesture):
    """Selects the cards that it touches and the loops that it holds whole."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, stage: Stage, start: QPointF, *, adding: bool) -> None:
        super().__init__(stage)
        self._start, self._rect = start, QRectF()
        self._before = stage.document.selection
        self._kept = self._before.nodes if adding else frozenset()

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self._rect = QRectF(self._start, point).normalized()
        caught = (
            item.node_id
            for item in self.scene.nodes_in(self._rect)
            if (self._rect.contains if isinstance(item, LoopItem) else self._rect.intersects)(item.frame())
        )
        self.stage.select(self._kept.union(caught))

    def finish(self) -> None:
        """The selection has followed the band all along."""

    def cancel(self) -> None:
        plan = self.stage.plan  # an edit cancels it too
        self.stage.select(plan.nodes.keys() & self._before.nodes, plan.wires.keys() & self._before.wires)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(theme().accent, 0))
        painter.setBrush(faded(theme().accent, 0.08))
        painter.drawRect(self._rect)
