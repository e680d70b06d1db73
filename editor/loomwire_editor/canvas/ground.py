"""The dotted ground under a drawing."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from loomwire_editor.widgets.theme import theme

_DOT, _GAP = 2, 20
_DOTS_FROM_ZOOM = 0.5


def paint_ground(painter: QPainter, rect: QRectF) -> None:
    painter.fillRect(rect, theme().canvas)
    to_view = painter.worldTransform()
    if to_view.m11() < _DOTS_FROM_ZOOM:
        return
    # One row of dots is drawn and then copied, which spares thousands of points a frame.
    row, left = _row(rect, to_view.m11(), painter.device().devicePixelRatio()), to_view.map(rect.topLeft()).x()
    painter.resetTransform()
    for number in range(int(rect.top() // _GAP), int(rect.bottom() // _GAP) + 2):
        painter.drawPixmap(round(left), round(to_view.m22() * (number * _GAP - _DOT / 2) + to_view.dy()), row)
    painter.setWorldTransform(to_view)


def _row(rect: QRectF, zoom: float, ratio: float) -> QPixmap:
    row = QPixmap(ceil(rect.width() * zoom * ratio), ceil(_DOT * zoom * ratio))
    row.fill(theme().canvas)
    dots = QPen(theme().grid, _DOT, c=Qt.PenCapStyle.FlatCap)
    dots.setDashPattern([1, _GAP / _DOT - 1])
    with QPainter(row) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom * ratio, zoom * ratio)
        painter.setPen(dots)
        painter.drawLine(QPointF(-(rect.left() % _GAP) - _DOT / 2, _DOT / 2), QPointF(rect.width(), _DOT / 2))
    row.setDevicePixelRatio(ratio)
    return row
