"""The tree and the table from which values are dragged. They tell a place by its keys, the variable's name first."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTreeWidgetItem,
)

from loomwire_editor.value_viewer.expected import Expected
from loomwire_editor.value_viewer.grids import Cell, Grid
from loomwire_editor.value_viewer.json_tree import JsonItem, JsonTree
from loomwire_editor.value_viewer.references import Keys
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.item_views import Index, paint_placeholder
from loomwire_editor.widgets.theme import code_font, theme, ui_font
from loomwire_engine.values import FileValue, Json
from loomwire_i18n import tr
from loomwire_i18n.direction import isolated

_ROOT = QModelIndex()
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
_MEASURED = 30  # rows and columns, for the widths
_PADDING, _WIDEST = 9, 340


class DataTree(JsonTree):
    """What is unfolded is remembered by its place, so it stays so from one node or run to the next."""

    dragged = Signal(object)  # Keys
    moved = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setDragEnabled(True)
        self.setItemDelegateForColumn(1, _TypeDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setMinimumSectionSize(90)
        self._is_unfolded: dict[Keys, bool] = {}
        self._names: list[str] = []
        self.removeAction(self.copy_action)
        for action in self.actions():  # Return puts a value into a field here
            action.setShortcut(QKeySequence())
        self.itemExpanded.connect(self._remember)
        self.itemCollapsed.connect(self._remember)
        self.currentItemChanged.connect(self.moved)

    def show_data(self, values: Mapping[str, Json], unfold: list[Keys]) -> None:
        """Also unfolds the ways to `unfold`, but for what the user has folded."""
        if self._names != (names := list(values)):
            self._names = names
            self.clear()
        self.show_values(values)
        wanted = {keys[:length] for keys in unfold for length in range(1, len(keys) + 1)}
        waiting = [self.invisibleRootItem()]
        for parent in waiting:
            for item in _children(parent):
                keys = self.keys_of(item)
                if _has_own_place(item) and self._is_unfolded.get(keys, keys in wanted):
                    chosen = keys in self._is_unfolded
                    item.setExpanded(True)
                    waiting.append(item)
                    if not chosen:
                        self._is_unfolded.pop(keys, None)

    def current_keys(self) -> Keys:
        return self.keys_of(self.currentItem())

    def keys_of(self, item: QTreeWidgetItem | None) -> Keys:
        keys: Keys = ()
        while isinstance(item, JsonItem) and item.part:
            part, item = item.part, item.parent()
            is_fact = isinstance(item, JsonItem) and item.part and isinstance(item.part.value, FileValue)
            keys = (part.name, *keys) if is_fact else keys if part.key is None else (part.key, *keys)
        return keys

    def startDrag(self, actions: Qt.DropAction) -> None:
        self.dragged.emit(self.current_keys())

    def _remember(self, item: QTreeWidgetItem) -> None:
        if _has_own_place(item):
            self._is_unfolded[self.keys_of(item)] = item.isExpanded()


class _TypeDelegate(QStyledItemDelegate):
    """Writes the type of a stand-in in grey, so that it is not taken for a value."""

    def __init__(self, tree: DataTree) -> None:
        super().__init__(tree)
        self._tree = tree

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        item = self._tree.itemFromIndex(index)
        if isinstance(item, JsonItem) and item.part and isinstance(item.part.value, Expected):
            option.palette.setColor(QPalette.ColorRole.Text, theme().muted)


def _children(parent: QTreeWidgetItem) -> Iterator[QTreeWidgetItem]:
    return filter(None, map(parent.child, range(parent.childCount())))


def _has_own_place(item: QTreeWidgetItem) -> bool:
    return isinstance(item, JsonItem) and item.part is not None and item.part.key is not None


class _GridModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.show_grid(Grid())

    def show_grid(self, grid: Grid) -> None:
        self.beginResetModel()
        self.grid, self.cell = grid, lru_cache(4096)(grid.cell)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.grid.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.grid.headings) or 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.cell(index.row(), index.column()).text if role in _TEXT_ROLES else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _TEXT_ROLES:
            return None
        if orientation is Qt.Orientation.Vertical:
            return self.grid.row_heading(section) if section < self.grid.rows else None
        return self.grid.headings[section] if section < len(self.grid.headings) else None


class _CellDelegate(QStyledItemDelegate):
    """Paints without the style, which would ask the model seven times for each cell. A number has its own colour."""

    def __init__(self, model: _GridModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        (text, value), colors, rect = self._model.cell(index.row(), index.column()), theme(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colors.accent_soft)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), colors.accent)
        is_text = isinstance(value, str) and not isinstance(value, Expected) and (value or text != '""')
        painter.setLayoutDirection(option.direction)
        painter.setFont(option.font)
        painter.setPen(colors.text if is_text else colors.accent if isinstance(value, int | Decimal) else colors.muted)
        room = rect.adjusted(_PADDING, 0, -_PADDING // 2, 0)
        shown = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(
            room,
            Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine,
            shown if self._model.grid.is_code else isolated(shown),
        )


class _DragHeader(QHeaderView):
    dragged = Signal(int)

    def __init__(self, orientation: Qt.Orientation) -> None:
        super().__init__(orientation)
        self._pressed: QPoint | None = None
        self.setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        self._pressed = at if event.button() == Qt.MouseButton.LeftButton and not self._resizes_at(at) else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed if event.buttons() & Qt.MouseButton.LeftButton else None
        if pressed is None:
            super().mouseMoveEvent(event)
        elif (event.position().toPoint() - pressed).manhattanLength() >= QApplication.startDragDistance():
            self._pressed = None
            if (section := self.logicalIndexAt(pressed)) >= 0:
                self.dragged.emit(section)

    def _resizes_at(self, at: QPoint) -> bool:
        grip = QPoint(self.style().pixelMetric(QStyle.PixelMetric.PM_HeaderGripMargin), 0)
        return self.logicalIndexAt(at - grip) != self.logicalIndexAt(at + grip) and at.x() >= grip.x()


class GridView(QTableView):
    """A cell drags its value, a heading its column, and a row's number the row."""

    dragged = Signal(object)  # Keys
    moved = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.empty = ""
        self._model = _GridModel(self)
        keep_left_to_right(self)
        columns, rows = _DragHeader(Qt.Orientation.Horizontal), _DragHeader(Qt.Orientation.Vertical)
        self.setHorizontalHeader(columns)
        self.setVerticalHeader(rows)
        self.setModel(self._model)
        self.setItemDelegate(_CellDelegate(self._model))
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        for corner in self.findChildren(QAbstractButton):
            corner.setAccessibleName(tr("data.place"))
        self.setDragEnabled(True)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        columns.setStretchLastSection(True)
        columns.dragged.connect(self._drag_column)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(1)
        rows.dragged.connect(self._drag_row)
        self.selectionModel().currentChanged.connect(self.moved)

    @property
    def grid(self) -> Grid:
        return self._model.grid

    def show_grid(self, grid: Grid) -> None:
        """One with the same columns keeps its widths and its place, as when a run goes on."""
        is_alike = type(grid) is type(self.grid) and grid.headings == self.grid.headings and self.grid.rows > 0
        current, top = self.currentIndex(), self.verticalScrollBar().value()
        self._model.show_grid(grid)
        self.horizontalHeader().setVisible(bool(grid.headings and grid.rows))
        self.verticalHeader().setVisible(bool(grid.rows and grid.row_heading(0)))
        self.verticalHeader().setDefaultSectionSize(19 if grid.is_code else 24)
        self.setFont(code_font() if grid.is_code else ui_font())
        if is_alike:
            self.setCurrentIndex(self._model.index(current.row(), current.column()))
            self.updateGeometries()
            self.verticalScrollBar().setValue(top)
        else:
            self._fit_columns()
            self.scrollToTop()

    def cell(self, row: int, column: int) -> Cell:
        return self._model.cell(row, column)

    def current_keys(self) -> Keys:
        index = self.currentIndex()
        return self.grid.keys(index.row(), index.column()) if index.isValid() else ()

    def keyboardSearch(self, search: str) -> None:
        """Qt's would ask for every row."""

    def startDrag(self, actions: Qt.DropAction) -> None:
        self.dragged.emit(self.current_keys())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.grid.rows:
            paint_placeholder(self, self.empty)

    def _fit_columns(self) -> None:
        metrics, count = QFontMetrics(ui_font()), self.grid.rows
        rows = range(count - 1, -1, -(count // _MEASURED + 1))  # from all over the list
        for column, heading in enumerate(self.grid.headings[:_MEASURED]):
            widest = max(map(metrics.horizontalAdvance, [heading, *(self.cell(row, column).text for row in rows)]))
            self.setColumnWidth(column, min(widest + 3 * _PADDING, _WIDEST))

    def _drag_column(self, column: int) -> None:
        if keys := self.grid.column_keys(column):
            self.dragged.emit(keys)

    def _drag_row(self, row: int) -> None:
        self.dragged.emit(self.grid.keys(row, -1))
