from PySide6.QtCore import QPointF, Qt

from loomwire_editor.canvas.gestures.gesture import Gesture
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document.edits import resize_node
from loomwire_editor.document.placement import snapped
from loomwire_i18n import tr


class Resize(Gesture):
    """Drags the corner of a loop or a note. A loop gets no smaller than what it holds."""

    cursor = Qt.CursorShape.SizeFDiagCursor

    def __init__(self, stage: Stage, name: str, start: QPointF) -> None:
        super().__init__(stage)
        self._name, self._start = name, start
        self._size = self._first_size = stage.plan.boxes[name].size

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        pull = point - self._start
        wanted = snapped((self._first_size[0] + pull.x(), self._first_size[1] + pull.y()))
        self._size = self.stage.plan.allowed_size(self._name, wanted)
        self.scene.nodes[self._name].resize(*self._size)
        self.scene.wiring.stretch(key for key in self.scene.wiring.items if key.source == self._name)

    def finish(self) -> None:
        self.cancel()
        if self._size != self._first_size:
            flow = resize_node(self.stage.plan, self._name, self._size)
            self.stage.document.edit(tr("canvas.edit.resize", node=self.stage.sheet.title(self._name)), flow)

    def cancel(self) -> None:
        self.scene.put_back([self._name])
