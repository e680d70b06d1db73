"""Dragging a kind from the palette onto the canvas."""

from PySide6.QtCore import QMimeData, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from loomwire_editor.canvas.actions.adding import add_name, centred
from loomwire_editor.canvas.gestures.gesture import Gesture, outline
from loomwire_editor.canvas.gestures.landing import Landing, landing_at
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import edits, geometry
from loomwire_editor.document.clipboard import KIND_MIME
from loomwire_editor.widgets.theme import theme
from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import Finding


def dragged_kind(mime: QMimeData) -> str | None:
    kind = bytes(mime.data(KIND_MIME).data()).decode(errors="replace")
    return kind if kind in KINDS else None


class DropKind(Gesture):
    pans_at_edges = False

    def __init__(self, stage: Stage, kind: str) -> None:
        super().__init__(stage)
        self._kind, self._rect, self._landing = kind, QRectF(), Landing(None)
        node, settings = edits.blank(kind)
        self._size, self._splices = geometry.own_size(node, settings), edits.can_splice(settings)
        self._judged: dict[Landing, Finding | None] = {}

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self._rect = QRectF(*centred(self._kind, point), *self._size)
        self._landing = landing_at(self.scene, point, splices=self._splices)
        if self._landing not in self._judged:
            self._judged[self._landing] = self.stage.objection(self._edited().flow)
        self.refusal = self._judged[self._landing]

    def finish(self) -> None:
        if not self.refusal:
            edited = self._edited()
            self.stage.document.edit(add_name(self._kind), edited.flow)
            self.stage.select(edited.nodes)
            self.stage.setFocus()

    def paint(self, painter: QPainter) -> None:
        outline(painter, self._rect, theme().accent, Qt.PenStyle.DashLine)
        self._landing.paint(painter, self.scene, self._rect, refused=bool(self.refusal))

    def _edited(self) -> edits.Edited:
        at = self._rect.x(), self._rect.y()
        return edits.add_node(self.stage.plan, self._kind, at, self._landing.region, on=self._landing.wire)
