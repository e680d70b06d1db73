"""An item whose bounds Qt knows without asking Python, which it would do several times a frame for each item."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QGraphicsRectItem

_NO_PEN = QPen(Qt.PenStyle.NoPen)


class BoundedItem(QGraphicsRectItem):
    """`setRect` gives it its bounds, and it paints whatever it likes within them."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(_NO_PEN)
