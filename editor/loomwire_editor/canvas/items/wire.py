"""A wire, and the curves that wires follow."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from loomwire_editor.canvas.items.bounded import BoundedItem
from loomwire_editor.canvas.items.strokes import BADGE_RADIUS, PORT_RADIUS, draw_badge, draw_line, font, square
from loomwire_editor.canvas.layout import route
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.document.boxes import Box
from loomwire_editor.document.edits import Socket
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import WireKey

# Long antialiased lines wider than a pixel are 12 times slower to draw.
_HAIRLINE_BELOW_ZOOM, _HAIRLINE_OVER_LENGTH = 0.5, 5000
_LARGEST_CACHED = 60_000  # of the area around a wire; copying a larger pixmap costs more than drawing the line
_CACHED, _UNCACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache, QGraphicsItem.CacheMode.NoCache


def curve(start: QPointF, end: QPointF, obstacles: Sequence[Box] = (), *, downward: bool = False) -> QPainterPath:
    """From the rim of one port to the rim of the other."""
    start = start + (QPointF(0, PORT_RADIUS) if downward else QPointF(PORT_RADIUS, 0))
    first, *rest = route((start.x(), start.y()), (end.x() - PORT_RADIUS, end.y()), obstacles, downward=downward)
    path = QPainterPath(QPointF(*first))
    for place in range(0, len(rest), 3):
        path.cubicTo(*rest[place], *rest[place + 1], *rest[place + 2])
    return path


class WireItem(BoundedItem):
    def __init__(self, sheet: Sheet, key: WireKey) -> None:
        super().__init__()
        self.sheet, self.key = sheet, key
        self.path = QPainterPath()
        self._chip: QRectF | None = None

    def set_path(self, path: QPainterPath) -> None:
        self.path, self._chip = path, None
        margin = BADGE_RADIUS + 3
        bounds = path.boundingRect().adjusted(-margin, -margin, margin, margin)
        self.setRect(bounds)
        small = self.sheet.on_screen and bounds.width() * bounds.height() <= _LARGEST_CACHED
        self.setCacheMode(_CACHED if small else _UNCACHED)  # which also drops the pixmap of the old shape

    def passes(self, point: QPointF, within: float) -> bool:
        stroker = QPainterPathStroker()
        stroker.setWidth(2 * within)
        return stroker.createStroke(self.path).contains(point)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        pen = self._pen()
        far = self.sheet.on_screen and painter.worldTransform().m11() < _HAIRLINE_BELOW_ZOOM
        long = self.sheet.on_screen and self.rect().width() + self.rect().height() > _HAIRLINE_OVER_LENGTH
        if far or long:
            pen.setWidth(0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not long)
        painter.strokePath(self.path, pen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if findings := self.sheet.findings.get(self.key):
            draw_badge(painter, self.path.pointAtPercent(0.5), findings[0].severity)
        elif not far and (turn := self.sheet.turns.get(self.key)):
            self._paint_turn(painter, turn, pen.color(), widget)

    def _pen(self) -> QPen:
        sheet, colors = self.sheet, theme()
        failing = sheet.is_failure(Socket(self.key.source, self.key.port))
        style = Qt.PenStyle.DashLine if failing else Qt.PenStyle.SolidLine
        if self.key in sheet.selection.wires:
            return QPen(colors.accent, 2.5, style)
        if sheet.marks is None:
            return QPen(colors.wire, 1.5, style)
        if self.key[:2] in sheet.marks.taken:
            return QPen(colors.danger if failing else colors.success, 2.5, style)
        return QPen(colors.border, 1.5, style)

    def _paint_turn(self, painter: QPainter, turn: int, color: QColor, widget: QWidget | None) -> None:
        if self._chip is None:
            # Near its target, where the wires of one port have parted.
            length = self.path.length()
            self._chip = square(self.path.pointAtPercent(self.path.percentAtLength(max(length / 2, length - 24))), 16)
        chip = self._chip
        if widget and not painter.worldTransform().mapRect(chip).intersects(QRectF(widget.rect())):
            return
        painter.setPen(QPen(color, 1))
        painter.setBrush(theme().surface)
        painter.drawEllipse(chip)
        label = chip.adjusted(-6, 0, 6, 0)
        draw_line(painter, label, str(turn), font(10, strong=True), theme().text, Qt.AlignmentFlag.AlignHCenter)
