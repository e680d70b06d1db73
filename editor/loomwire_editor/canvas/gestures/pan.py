from PySide6.QtCore import QPointF, Qt

from loomwire_editor.canvas.gestures.gesture import Gesture
from loomwire_editor.canvas.stage import Stage


class Pan(Gesture):
    """Keeps the point that was grabbed under the pointer."""

    pans_at_edges = False

    def __init__(self, stage: Stage, grabbed: QPointF) -> None:
        super().__init__(stage)
        self._grabbed = grabbed

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self.stage.pan_by((self._grabbed - point) * self.stage.zoom)

    def finish(self) -> None:
        """The view is where it should be already."""
