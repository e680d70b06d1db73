"""A region with a header, which holds the nodes that run each round."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath

from loomwire_editor.canvas.items.node import RADIUS, NodeItem, Part
from loomwire_editor.canvas.items.strokes import draw_icon, draw_line, faded, font, square
from loomwire_editor.document.geometry import LOOP_HEAD
from loomwire_editor.widgets.icons import kind_color
from loomwire_editor.widgets.theme import code_font, theme
from loomwire_engine.kinds.base import Loop
from loomwire_i18n import tr

_BORDER = 7  # how far in from its edge a loop can be grabbed
_BUTTON = 24
_MIDDLE = LOOP_HEAD / 2


class LoopItem(NodeItem):
    def layer(self) -> float:
        """Below notes, and above the loop that holds it."""
        return -2 - 1 / (self.sheet.plan.regions.depth[self.node_id] + 1)

    @property
    def is_collapsed(self) -> bool:
        return self.node_id in self.sheet.plan.collapsed

    def buttons(self) -> dict[Part, QRectF]:
        fold = square(QPointF(self.body.width() - 28, _MIDDLE), _BUTTON)
        if not self._rounds():
            return {Part.FOLD: fold}
        after = fold.translated(-_BUTTON - 8, 0)
        before = after.translated(-_BUTTON - self._remark_width(), 0)
        return {Part.FOLD: fold, Part.ROUND_BEFORE: before, Part.ROUND_AFTER: after}

    def part_at(self, point: QPointF) -> Part | None:
        if not self.is_collapsed and self.grip_rect().contains(point):
            return Part.GRIP
        if self.body.adjusted(_BORDER, LOOP_HEAD, -_BORDER, -_BORDER).contains(point) and not self.is_collapsed:
            return Part.INSIDE
        return next((part for part, rect in self.buttons().items() if rect.contains(point)), super().part_at(point))

    def paint_body(self, painter: QPainter) -> None:
        color = kind_color(self.sheet.plan.nodes[self.node_id].kind)
        whole, strip = QPainterPath(), QPainterPath()
        whole.addRoundedRect(self.body, RADIUS + 2, RADIUS + 2)
        strip.addRect(0, 0, self.body.width(), LOOP_HEAD)
        painter.fillPath(whole, faded(color, 0.05))
        painter.fillPath(whole.intersected(strip), theme().tint(color, 0.15))
        painter.strokePath(whole, self.outline_pen(theme().tint(color, 0.55)))
        if not self.is_collapsed:
            self.paint_grip(painter, color)
        self._paint_title(painter, right=self._paint_controls(painter))

    def _paint_title(self, painter: QPainter, right: float) -> None:
        sheet, name = self.sheet, self.node_id
        kind, color = sheet.plan.settings[name].kind, kind_color(sheet.plan.nodes[name].kind)
        draw_icon(painter, QPointF(26, _MIDDLE), kind.icon if kind else "help", color)
        line = QRectF(43, 0, right - 53, LOOP_HEAD)
        width = draw_line(painter, line, sheet.title(name), font(13, strong=True), theme().text)
        line.setLeft(line.left() + width + 8)
        if summary := sheet.summary(name):
            draw_line(painter, line, summary, code_font(), color)
        elif kind:
            draw_line(painter, line, tr("canvas.card.not_set_up"), font(11), theme().muted)

    def _paint_controls(self, painter: QPainter) -> float:
        """Returns where they begin."""
        colors, buttons = theme(), self.buttons()
        fold = buttons[Part.FOLD]
        draw_icon(painter, fold.center(), "chevron-down" if self.is_collapsed else "chevron-up", colors.muted)
        if not (rounds := self._rounds()):
            remark = QRectF(fold.left() - self._remark_width(), 0, self._remark_width(), LOOP_HEAD)
            draw_line(painter, remark, self._remark(), font(11), colors.muted, Qt.AlignmentFlag.AlignHCenter)
            return remark.left()
        before, after = buttons[Part.ROUND_BEFORE], buttons[Part.ROUND_AFTER]
        picker = before.united(after)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colors.surface)
        painter.drawRoundedRect(picker, 7, 7)
        draw_icon(painter, before.center(), "chevron-left", colors.text if rounds[0] > 1 else colors.border)
        draw_icon(painter, after.center(), "chevron-right", colors.text if rounds[0] < rounds[1] else colors.border)
        draw_line(painter, picker, self._remark(), font(11), colors.text, Qt.AlignmentFlag.AlignHCenter)
        return picker.left()

    def _rounds(self) -> tuple[int, int] | None:
        rounds = self.sheet.marks.rounds.get(self.node_id) if self.sheet.marks else None
        return rounds if rounds and rounds[1] else None

    def _remark(self) -> str:
        plan = self.sheet.plan
        settings = plan.settings[self.node_id]
        if (rounds := self._rounds()) and (marks := self.sheet.marks):
            return tr("canvas.loop.round", round=rounds[0], rounds=marks.planned.get(self.node_id, rounds[1]))
        if self.is_collapsed:
            return tr("canvas.loop.holds", count=len(plan.regions.contents(self.node_id)))
        if isinstance(settings.kind, Loop) and settings.config and self.body.width() > 500:
            return tr("canvas.loop.limit", count=settings.kind.round_limit(settings.config, self.sheet.round_limit))
        return ""

    def _remark_width(self) -> float:
        return QFontMetricsF(font(11)).horizontalAdvance(self._remark()) + 8
