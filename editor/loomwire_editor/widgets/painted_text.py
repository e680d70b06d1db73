"""Finds the text that a widget paints, and where, by having it paint on a device that only takes notes.

That reaches what no property tells: the rows of a delegate, the cards of the canvas, and each line of a wrapped label.
"""

from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPaintEngine, QPainter, QRegion, QTextItem
from PySide6.QtWidgets import QGraphicsView, QStyleOptionGraphicsItem, QWidget

_SAME_LINE = 2  # pixels between the runs of one line


class TextRun(NamedTuple):
    """Text in one font and one direction."""

    text: str
    rect: QRectF


class PaintedLine(NamedTuple):
    runs: list[TextRun]

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def rect(self) -> QRectF:
        return bounds_of(self.runs)


def bounds_of(runs: list[TextRun]) -> QRectF:
    """`QRectF.united` would pass over a run with no width."""
    rects = [run.rect for run in runs]
    left, top = min(each.left() for each in rects), min(each.top() for each in rects)
    return QRectF(QPointF(left, top), QPointF(max(each.right() for each in rects), max(map(QRectF.bottom, rects))))


def painted_lines(widget: QWidget) -> list[PaintedLine]:
    """Without those of its children, in its own coordinates and in the order of painting."""
    device, view = _NotingDevice(), widget.parentWidget()
    if isinstance(view, QGraphicsView) and widget is view.viewport():
        _paint_items(view, device)
    else:
        QWidget.render(widget, device, QPoint(), QRegion(), QWidget.RenderFlag.IgnoreMask)  # a view has another
    lines: list[PaintedLine] = []
    for run in device.engine.runs:
        line = PaintedLine([run])
        while lines and _continues(lines[-1].rect, line.rect):  # of mixed directions, a run may close an earlier gap
            line = PaintedLine(lines.pop().runs + line.runs)
        lines.append(line)
    return lines


def _continues(line: QRectF, run: QRectF) -> bool:
    is_level = line.top() < run.center().y() < line.bottom()
    return is_level and run.left() <= line.right() + _SAME_LINE and run.right() >= line.left() - _SAME_LINE


def _paint_items(view: QGraphicsView, device: QPaintDevice) -> None:
    """The view would paint them from its cache of pixmaps."""
    with QPainter(device) as painter:
        for item in view.items(view.viewport().rect()):
            painter.save()
            painter.setTransform(item.deviceTransform(view.viewportTransform()))
            option = QStyleOptionGraphicsItem()
            option.exposedRect = item.boundingRect()
            item.paint(painter, option, view.viewport())
            painter.restore()


class _NotingEngine(QPaintEngine):
    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.runs: list[TextRun] = []

    def drawTextItem(self, start: QPointF | QPoint | Any, item: QTextItem) -> None:
        rect = QRectF(start.x(), start.y() - item.ascent(), item.width(), item.ascent() + item.descent())
        self.runs.append(TextRun(item.text(), self.painter().deviceTransform().mapRect(rect)))

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def _pass_over(self, *_: object) -> bool:
        return True

    begin = end = updateState = drawPath = drawPolygon = drawPixmap = drawImage = drawTiledPixmap = _pass_over  # type: ignore[assignment]
    drawRects = drawLines = drawEllipse = drawPoints = _pass_over  # type: ignore[assignment]


class _NotingDevice(QPaintDevice):
    def __init__(self) -> None:
        super().__init__()
        self.engine, self._like = _NotingEngine(), QImage(1, 1, QImage.Format.Format_RGB32)

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        is_size = metric in (QPaintDevice.PaintDeviceMetric.PdmWidth, QPaintDevice.PaintDeviceMetric.PdmHeight)
        return 1 << 14 if is_size else self._like.metric(metric)
