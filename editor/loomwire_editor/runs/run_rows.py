"""Runs as rows of two lines."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from loomwire_editor.lists.rows import Row, RowList
from loomwire_editor.widgets.glyphs import glyph_icon
from loomwire_editor.widgets.lists import Index, paint_row_ground, write_line
from loomwire_editor.widgets.statuses import GLYPHS
from loomwire_editor.widgets.theme import theme, ui_font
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
        row, colors = self._list.rows[index.row()], theme()
        rect = option.rect.adjusted(6, 1, -6, -1)
        painter.save()
        paint_row_ground(painter, rect, option.state)
        if row.glyph:
            glyph_icon(row.glyph).paint(painter, QRect(rect.x() + 8, rect.y() + 6, 18, 18))
        upper = QRect(rect.x() + 34, rect.y() + 5, rect.width() - 42, 20)
        aside = QFontMetrics(ui_font(12)).horizontalAdvance(row.aside) + 2
        for place, text, font, color in (
            (upper.adjusted(0, 0, -aside - 8, 0), row.title, ui_font(13, QFont.Weight.DemiBold), colors.text),
            (upper.adjusted(upper.width() - aside, 0, 0, 0), row.aside, ui_font(12), colors.muted),
            (upper.translated(0, 18), row.detail, ui_font(12), colors.muted),
        ):
            write_line(painter, place, text, font, color)
        painter.restore()
