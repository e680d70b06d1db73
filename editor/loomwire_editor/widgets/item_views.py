"""What the lists and tables that paint their own rows have in common."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyle, QTableView

from loomwire_editor.widgets.direction import isolate_cells, mirrored, reading_direction, reading_start
from loomwire_editor.widgets.theme import theme
from loomwire_engine.values.text import one_line
from loomwire_i18n.direction import isolated

Index = QModelIndex | QPersistentModelIndex

_LONGEST_LINE = 500  # far more than fits; measuring a megabyte of text would stall the paint


# A table in the house style.


class RowTable(QTableView):
    """A table that selects one row at a time. Rows have one height, so 100,000 cost no more than a screenful."""

    def __init__(self, name: str, accessible_name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setObjectName(name)
        self.setAccessibleName(accessible_name)
        self.setTabKeyNavigation(False)
        isolate_cells(self)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(28)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)


# What the lists and tables that paint their own rows have in common.


def paint_row_background(painter: QPainter, rect: QRect, state: QStyle.StateFlag, radius: int = 7) -> None:
    """Paints the background of a row that is selected, has the focus or is under the pointer."""
    colors, flag = theme(), QStyle.StateFlag
    if state & (flag.State_Selected | flag.State_MouseOver | flag.State_HasFocus):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colors.accent if state & flag.State_HasFocus else QColor(Qt.GlobalColor.transparent))
        painter.setBrush(colors.accent_soft if state & flag.State_Selected else colors.hover)
        painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def write_line(painter: QPainter, rect: QRect, text: str, font: QFont, color: QColor) -> int:
    """Draws one line of text, cut to fit, and returns its width."""
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(one_line(text, _LONGEST_LINE), Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font)
    painter.setPen(color)
    painter.drawText(rect, reading_start() | Qt.AlignmentFlag.AlignVCenter, isolated(shown))
    return metrics.horizontalAdvance(shown)


def paint_placeholder(view: QAbstractItemView, text: str, *, centred: bool = False) -> None:
    """Paints a text in place of the rows of an empty view."""
    room, wrapped = view.viewport().rect(), Qt.TextFlag.TextWordWrap
    with QPainter(view.viewport()) as painter:
        painter.setPen(theme().muted)
        painter.setLayoutDirection(reading_direction())
        if centred:
            painter.drawText(room.adjusted(40, 0, -40, 0), Qt.AlignmentFlag.AlignCenter | wrapped, text)
        else:
            painter.drawText(mirrored(room.adjusted(18, 10, -12, 0), room), reading_start() | wrapped, text)
