"""Text, ports and badges, as every item paints them."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_engine.validation import Severity
from loomwire_engine.values.text import one_line
from loomwire_engine.walk.ledger import StepStatus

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
    """One line, cut to fit. Returns how wide it came out."""
    metrics = QFontMetricsF(face)
    line = metrics.elidedText(one_line(text, _LONGEST_LINE), Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(face)
    painter.setPen(color)
    painter.drawText(rect, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, line)
    return metrics.horizontalAdvance(line)


def draw_icon(painter: QPainter, centre: QPointF, name: str, color: QColor, side: float = 18) -> None:
    icon(name, color).paint(painter, square(centre, side).toRect())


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
