"""An example on the welcome page."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy, QVBoxLayout, QWidget

from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.icons import paint_kind_tile
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import tr
from loomwire_resources import kinds_taught

_TILE, _GAP = 32, 16


class Face(NamedTuple):
    title: str
    description: str


def faces() -> dict[str, Face]:
    return {
        "big-invoices": Face(tr("examples.big_invoices.title"), tr("examples.big_invoices.description")),
        "invoice-folder": Face(tr("examples.invoice_folder.title"), tr("examples.invoice_folder.description")),
        "reminder": Face(tr("examples.reminder.title"), tr("examples.reminder.description")),
        "order-webhook": Face(tr("examples.order_webhook.title"), tr("examples.order_webhook.description")),
        "nightly-sync": Face(tr("examples.nightly_sync.title"), tr("examples.nightly_sync.description")),
        "rolling-patch": Face(tr("examples.rolling_patch.title"), tr("examples.rolling_patch.description")),
    }


class ExampleCard(QPushButton):
    def __init__(self, name: str, face: Face) -> None:
        super().__init__()
        self.setObjectName(f"example:{name}")
        self.setProperty("look", "card")
        self.setAccessibleName(face.title)
        self.setAccessibleDescription(face.description)
        self.setAutoDefault(True)  # so that Enter opens it
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(16, 16, 16, 14)
        self._column.addWidget(_Chain(kinds_taught(name)))
        self._column.addSpacing(4)
        self._column.addWidget(Label(face.title, "heading", wrap=True))
        self._column.addWidget(Label(face.description, "muted", wrap=True))
        self._column.addStretch()

    def sizeHint(self) -> QSize:
        return self._column.sizeHint()


class _Chain(QWidget):
    """The kinds' icons, wired in a row."""

    def __init__(self, kinds: tuple[str, ...]) -> None:
        super().__init__()
        self._kinds = kinds
        self.setFixedHeight(_TILE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(theme().border, 2))
            for place, kind in enumerate(self._kinds):
                left = place * (_TILE + _GAP)
                if place:
                    painter.drawLine(QLineF(left - _GAP + 1, _TILE / 2, left - 1, _TILE / 2))
                paint_kind_tile(painter, QRectF(left, 0, _TILE, _TILE), kind)
