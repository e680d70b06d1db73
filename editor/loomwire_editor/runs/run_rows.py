"""Runs as rows of two lines."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from loomwire_editor.look.icons import icon
from loomwire_editor.look.theme import theme, ui_font
from loomwire_editor.panels.rows import Index, Row, RowList
from loomwire_editor.runs.statuses import GLYPHS
from loomwire_engine.store.words import status_word
from loomwire_i18n import format_instant, tr

if TYPE_CHECKING:
    from loomwire_engine.store.runs import RunRow


def run_row(run: "RunRow") -> Row:
    detail = f"{status_word(run.status)} · {format_instant(run.started_at)}"
    spoken = f"{tr('runs.page.run', run=run.id)} · {run.flow}"
    return Row(run.title or run.flow, detail, run.id, glyph=GLYPHS[run.status], aside=f"#{run.id}", spoken=spoken)


class TwoLines(QStyledItemDelegate):
    def __init__(self, rows: RowList) -> None:
        super().__init__(rows)
        self._list = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 50)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colors, flag = self._list.rows[index.row()], theme(), QStyle.StateFlag
        rect = option.rect.adjusted(6, 1, -6, -1)
        painter.save()
        if option.state & (flag.State_Selected | flag.State_MouseOver | flag.State_HasFocus):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colors.accent if option.state & flag.State_HasFocus else QColor(Qt.GlobalColor.transparent))
            painter.setBrush(colors.accent_soft if option.state & flag.State_Selected else colors.hover)
            painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        if row.glyph:
            icon(row.glyph[0], getattr(colors, row.glyph[1])).paint(painter, QRect(rect.x() + 8, rect.y() + 6, 18, 18))
        upper = QRect(rect.x() + 34, rect.y() + 5, rect.width() - 42, 20)
        aside = QFontMetrics(ui_font(12)).horizontalAdvance(row.aside) + 2
        for place, text, font, color in (
            (upper.adjusted(0, 0, -aside - 8, 0), row.title, ui_font(13, QFont.Weight.DemiBold), colors.text),
            (upper.adjusted(upper.width() - aside, 0, 0, 0), row.aside, ui_font(12), colors.muted),
            (upper.translated(0, 18), row.detail, ui_font(12), colors.muted),
        ):
            painter.setFont(font)
            painter.setPen(color)
            shown = painter.fontMetrics().elidedText(
                " ".join(text[:200].split()), Qt.TextElideMode.ElideRight, place.width()
            )
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, shown)
        painter.restore()
