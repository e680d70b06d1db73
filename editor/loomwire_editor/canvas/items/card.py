"""A node that says what it will do."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from loomwire_editor.canvas.items.node import RADIUS, NodeItem
from loomwire_editor.canvas.items.strokes import draw_line, font
from loomwire_editor.document import geometry
from loomwire_editor.document.edits import Socket
from loomwire_editor.widgets.icons import paint_kind_tile
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import tr

_TILE = QRectF(12, 14, 32, 32)
_TEXT_LEFT, _TEXT_RIGHT = 53, 10


class CardItem(NodeItem):
    def paint_body(self, painter: QPainter) -> None:
        sheet, name, colors = self.sheet, self.node_id, theme()
        # A painted edge in place of a shadow effect, which is 15 times slower.
        painter.setPen(Qt.PenStyle.NoPen)
        for drop, alpha in ((3, 6), (1.5, 12)):
            painter.setBrush(QColor(10, 15, 40, alpha))
            painter.drawRoundedRect(self.body.adjusted(0, drop, 0, drop), RADIUS, RADIUS)
        painter.setPen(self.outline_pen(colors.border))
        painter.setBrush(colors.surface)
        painter.drawRoundedRect(self.body, RADIUS, RADIUS)
        paint_kind_tile(painter, _TILE, sheet.plan.nodes[name].kind)

        settings, summary = sheet.plan.settings[name], sheet.summary(name)
        if summary is None:
            summary = tr("canvas.card.not_set_up") if settings.kind else tr("canvas.card.unknown_kind")
        line = QRectF(_TEXT_LEFT, 12 if summary else 21, self.body.width() - _TEXT_LEFT - _TEXT_RIGHT, 18)
        draw_line(painter, line, sheet.title(name), font(13, strong=True), colors.text)
        draw_line(painter, line.translated(0, 18), summary, font(11), colors.muted)

        for port in geometry.row_ports(settings):
            row = QRectF(12, self.offset(Socket(name, port)).y() - 9, self.body.width() - 25, 18)
            draw_line(painter, row, sheet.port_name(name, port), font(11), colors.muted, Qt.AlignmentFlag.AlignRight)
