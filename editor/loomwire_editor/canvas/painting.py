"""What the scene's items paint with: text, ports, badges and the debugger's markers."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsRectItem

from loomwire_editor.document.decorations import DebugMarkers
from loomwire_editor.widgets.icons import Tone, icon, tone_color
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_engine.validation import Severity
from loomwire_engine.values.text import one_line
from loomwire_engine.walk.ledger import StepStatus
from loomwire_i18n.direction import isolated

_NO_PEN = QPen(Qt.PenStyle.NoPen)

_ON_A_LINE = Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip

PORT_RADIUS = 5
BADGE_RADIUS = 9
_LONGEST_LINE = 400  # far more than fits; measuring a megabyte of text would stall the paint
_GLYPHS: dict[Severity | StepStatus, str] = {
    Severity.ERROR: "exclamation-thick",
    Severity.WARNING: "exclamation-thick",
    StepStatus.DONE: "check-bold",
    StepStatus.WAITING: "timer-sand",
    StepStatus.SKIPPED: "skip-next",
    StepStatus.FAILED: "close-thick",
    StepStatus.CANCELLED: "stop",
}

_DOT, _DIAMOND = 8, 9.5


class BoundedItem(QGraphicsRectItem):
    """An item whose bounds are set by `setRect`, so that Qt need not ask Python for them several times a frame."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(_NO_PEN)


# Text, ports and badges, as every item paints them.


@cache
def font(pixels: int, *, strong: bool = False) -> QFont:
    made = ui_font(pixels, QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    # Hinted text changes its width with the zoom.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def faded(color: QColor, opacity: float) -> QColor:
    made = QColor(color)
    made.setAlphaF(opacity)
    return made


def draw_line(
    painter: QPainter,
    rect: QRectF,
    text: str,
    face: QFont,
    color: QColor,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> float:
    """Draws one line of text, cut to fit, and returns its width. Left is left in every language, as for the flow."""
    metrics = QFontMetricsF(face)
    line = metrics.elidedText(one_line(text, _LONGEST_LINE), Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(face)
    painter.setPen(color)
    painter.drawText(rect, align | _ON_A_LINE, isolated(line))
    return metrics.horizontalAdvance(line)


def draw_icon(painter: QPainter, centre: QPointF, name: str, color: QColor, side: float = 18) -> None:
    icon(name, color, mirrors=False).paint(painter, square(centre, side).toRect())


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def draw_port(painter: QPainter, centre: QPointF, color: QColor, *, filled: bool) -> None:
    painter.setPen(QPen(color, 1.5))
    painter.setBrush(color if filled else theme().surface)
    painter.drawEllipse(centre, PORT_RADIUS - 0.75, PORT_RADIUS - 0.75)


def status_color(of: Severity | StepStatus) -> QColor:
    match of:
        case Severity.ERROR | StepStatus.FAILED:
            return theme().danger
        case Severity.WARNING | StepStatus.WAITING:
            return theme().warning
        case StepStatus.DONE:
            return theme().success
    return theme().port


def draw_badge(painter: QPainter, centre: QPointF, of: Severity | StepStatus) -> None:
    painter.setPen(QPen(theme().surface, 1.5))
    painter.setBrush(status_color(of))
    # An error has corners, so that more than its colour tells it from a warning.
    rounding = 5 if of is Severity.ERROR else BADGE_RADIUS + 1
    painter.drawRoundedRect(square(centre, 2 * BADGE_RADIUS + 1.5), rounding, rounding)
    draw_icon(painter, centre, _GLYPHS[of], theme().surface, 12)


# Breakpoints, pinned answers and gaps in coverage, as they are painted on a node.


def breakpoint_rect(body: QRectF) -> QRectF:
    return square(body.topLeft() + QPointF(3, 1), 2 * _DOT + 2)


def draw_markers(painter: QPainter, body: QRectF, markers: DebugMarkers, node: str, *, inviting: bool) -> None:
    """Draws a node's breakpoint and pin. `inviting` shows where a click would put a breakpoint."""
    centre = breakpoint_rect(body).center()
    if node in markers.breakpoints:
        _draw_dot(painter, centre, "danger", "help" if markers.breakpoints[node] else None)
    elif inviting:
        painter.setPen(QPen(theme().muted, 1.2, Qt.PenStyle.DotLine))
        painter.setBrush(theme().surface)
        painter.drawEllipse(centre, _DOT - 2, _DOT - 2)
    if node in markers.pinned:
        _draw_dot(painter, centre + QPointF(2 * _DOT + 3, 0), "accent", "pin")
    if survivors := markers.survivors.get(node):
        _draw_survivors(painter, body.topRight() + QPointF(-2 * BADGE_RADIUS, 0), len(survivors))


def _draw_survivors(painter: QPainter, right: QPointF, count: int) -> None:
    """A tag on the node's top edge, beside the place of its badge."""
    tag = QRectF(0, 0, 28 + 7 * len(str(count)), 2 * _DOT + 2)
    tag.moveTopRight(right - QPointF(0, _DOT))
    painter.setPen(QPen(theme().surface, 1.5))
    painter.setBrush(theme().warning)
    painter.drawRoundedRect(tag, _DOT + 1, _DOT + 1)
    draw_icon(painter, QPointF(tag.left() + 12, tag.center().y()), "eye-off-outline", theme().surface, 12)
    draw_line(painter, tag.adjusted(21, 0, 0, 0), str(count), font(11, strong=True), theme().surface)


def draw_far_dots(painter: QPainter, corners: list[QPointF], tone: Tone, glyph: str) -> None:
    """At their full size, whatever the zoom."""
    to_screen = painter.transform()
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for corner in corners:
        _draw_dot(painter, to_screen.map(corner), tone, glyph)
    painter.restore()


def draw_uncovered_node(painter: QPainter, body: QRectF, radius: float) -> None:
    painter.setPen(QPen(theme().warning, 2, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(body.adjusted(-4, -4, 4, 4), radius + 4, radius + 4)


def draw_uncovered_port(painter: QPainter, centre: QPointF) -> None:
    painter.setPen(QPen(theme().warning, 2))
    painter.setBrush(theme().tint(theme().warning, 0.25))
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * _DIAMOND for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))]))


def _draw_dot(painter: QPainter, centre: QPointF, tone: Tone, glyph: str | None) -> None:
    painter.setPen(QPen(theme().surface, 1.5))
    painter.setBrush(tone_color(tone))
    painter.drawEllipse(centre, _DOT, _DOT)
    if glyph:
        draw_icon(painter, centre, glyph, theme().surface, 12)
