"""A list of one-line rows: an icon, a title, a detail. It paints text itself, so none is read as markup."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from loomwire_editor.widgets.basic import tooltip
from loomwire_editor.widgets.direction import mirrored
from loomwire_editor.widgets.icons import Glyph, glyph_icon, paint_kind_tile
from loomwire_editor.widgets.item_views import Index, paint_placeholder, paint_row_background, write_line
from loomwire_editor.widgets.theme import theme, ui_font

_INDENT = 22


class ListRow(NamedTuple):
    title: str
    detail: str = ""
    subject: Any = None  # None for a heading
    kind: str | None = None  # whose tile it shows
    glyph: Glyph | None = None  # in place of a kind's tile
    aside: str = ""  # at the far edge
    depth: int = 0
    spoken: str = ""  # more, for a screen reader and the tooltip
    aside_acts: bool = False  # a click on it does something
    greyed: bool = False


class _RowModel(QAbstractListModel):
    rows: Sequence[ListRow] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and self.rows[index.row()].subject is not None:
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
        return Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return row.title
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return ". ".join(filter(None, (row.title, row.detail, row.aside, row.spoken)))
        if role == Qt.ItemDataRole.ToolTipRole and (row.detail or row.spoken):
            return tooltip(row.detail) + tooltip(row.spoken)
        return None


class RowList(QListView):
    taken = Signal(object)  # the subject of a row that was clicked, or that Enter was pressed on

    def __init__(self, name: str, *, empty: str = "", row_height: int = 30, strong: bool = True) -> None:
        super().__init__(uniformItemSizes=True)
        self.empty, self.row_height, self.strong = empty, row_height, strong
        self._model = _RowModel(self)
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_RowDelegate(self))
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.clicked.connect(self.take)

    @property
    def rows(self) -> Sequence[ListRow]:
        return self._model.rows

    def show_rows(self, rows: Sequence[ListRow]) -> None:
        if rows != self.rows:
            scrolled = self.verticalScrollBar().value()
            self._model.beginResetModel()
            self._model.rows = rows
            self._model.endResetModel()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)

    def index(self, place: int) -> QModelIndex:
        return self._model.index(place)

    def go_to_first(self) -> None:
        first = next((place for place, row in enumerate(self.rows) if row.subject is not None), -1)
        self.setCurrentIndex(self.index(first))

    def take(self, index: QModelIndex) -> None:
        if index.isValid() and (subject := self.rows[index.row()].subject) is not None:
            self.taken.emit(subject)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.take(self.currentIndex())
            if self.currentIndex().isValid():  # as Qt would, which then also lets the key press a dialog's button
                self.activated.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            paint_placeholder(self, self.empty)


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, rows: RowList) -> None:
        super().__init__(rows)
        self._list = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._list.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colors, rect = self._list.rows[index.row()], theme(), option.rect.adjusted(8, 1, -8, -1)
        painter.save()
        if row.subject is None:
            write_line(
                painter,
                mirrored(rect.adjusted(6, 6, 0, 0), rect),
                row.title.upper(),
                ui_font(11, QFont.Weight.DemiBold),
                colors.muted,
            )
        else:
            paint_row_background(painter, rect, option.state)
            self._paint_row(
                painter, rect.adjusted(5 + row.depth * _INDENT, 0, -8, 0), row, partial(mirrored, within=rect)
            )
        painter.restore()

    def _paint_row(self, painter: QPainter, rect: QRect, row: ListRow, place: Callable[[QRect], QRect]) -> None:
        colors, side = theme(), min(26, rect.height() - 4)
        tile = QRect(rect.x(), rect.center().y() - side // 2 + 1, side, side)
        if row.kind is not None:
            paint_kind_tile(painter, QRectF(place(tile)), row.kind, greyed=row.greyed)
        elif row.glyph:
            glyph_icon(row.glyph).paint(painter, place(tile).adjusted(3, 3, -3, -3))
        rect.setLeft(tile.right() + 10)
        if row.aside:
            width = QFontMetrics(ui_font(12)).horizontalAdvance(row.aside) + 2
            color = colors.accent if row.aside_acts else colors.muted
            write_line(painter, place(rect.adjusted(rect.width() - width, 0, 0, 0)), row.aside, ui_font(12), color)
            rect.setRight(rect.right() - width - 12)
        font = ui_font(13, QFont.Weight.DemiBold if self._list.strong else QFont.Weight.Normal)
        room = rect.adjusted(0, 0, -rect.width() // 2 if row.detail else 0, 0)
        ink = colors.muted if row.greyed else colors.text
        rect.setLeft(rect.left() + write_line(painter, place(room), row.title, font, ink) + (12 if row.title else 0))
        write_line(painter, place(rect), row.detail, ui_font(13), colors.muted)
