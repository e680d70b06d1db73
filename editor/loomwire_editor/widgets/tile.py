"""The square icon that heads a page about a node or a flow."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from loomwire_editor.widgets.icons import icon, paint_kind_tile
from loomwire_editor.widgets.theme import theme


class Tile(QWidget):
    """A kind's tile, or a grey one with any icon."""

    def __init__(self, *, kind: str = "", icon_name: str | None = None) -> None:
        super().__init__()
        self._kind, self._icon_name = kind, icon_name
        self.setFixedSize(34, 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._icon_name is None:
                paint_kind_tile(painter, QRectF(self.rect()), self._kind)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme().hover)
            painter.drawRoundedRect(self.rect(), 8.5, 8.5)
            icon(self._icon_name).paint(painter, self.rect().adjusted(7, 7, -7, -7))
