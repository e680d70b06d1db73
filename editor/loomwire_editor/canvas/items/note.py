"""A sticky note."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QTextOption

from loomwire_editor.canvas.items.node import NodeItem, Part
from loomwire_editor.canvas.items.strokes import font
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import tr

_LONGEST_TEXT = 10_000


class NoteItem(NodeItem):
    def layer(self) -> float:
        return -1

    def part_at(self, point: QPointF) -> Part | None:
        return Part.GRIP if self.grip_rect().contains(point) else super().part_at(point)

    def paint_body(self, painter: QPainter) -> None:
        colors = theme()
        painter.setPen(self.outline_pen(colors.note_border))
        painter.setBrush(colors.note)
        painter.drawRoundedRect(self.body, 8, 8)
        self.paint_grip(painter, colors.muted)

        text = self.sheet.summary(self.node_id) or self.sheet.plan.nodes[self.node_id].label
        if not (text or self.sheet.on_screen):
            return
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        painter.setFont(font(13))
        painter.setPen(colors.text if text else colors.muted)
        shown = text[:_LONGEST_TEXT] if text else tr("canvas.card.empty_note")
        painter.drawText(self.body.adjusted(12, 10, -12, -8), shown, wrapping)
