"""Breakpoints, pinned answers and gaps in coverage, as they are painted on a node."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from loomwire_editor.canvas.items.strokes import draw_icon, square
from loomwire_editor.document.marks import Flags
from loomwire_editor.widgets.glyphs import Tone, tone_color
from loomwire_editor.widgets.theme import theme

_DOT, _DIAMOND = 8, 9.5


def breakpoint_rect(body: QRectF) -> QRectF:
    return square(body.topLeft() + QPointF(3, 1), 2 * _DOT + 2)


def draw_flags(painter: QPainter, body: QRectF, flags: Flags, node: str, *, inviting: bool) -> None:
    """`inviting` shows where a click would put a breakpoint."""
    centre = breakpoint_rect(body).center()
    if node in flags.breakpoints:
        _draw_dot(painter, centre, "danger", "help" if flags.breakpoints[node] else None)
    elif inviting:
        painter.setPen(QPen(theme().muted, 1.2, Qt.PenStyle.DotLine))
        painter.setBrush(theme().surface)
        painter.drawEllipse(centre, _DOT - 2, _DOT - 2)
    if node in flags.pinned:
        _draw_dot(painter, centre + QPointF(2 * _DOT + 3, 0), "accent", "pin")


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
