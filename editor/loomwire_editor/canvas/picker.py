"""A short list to search and choose from, by keyboard or pointer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.canvas.overlays import EDGE, place_near
from loomwire_editor.canvas.painting import draw_line, font
from loomwire_editor.lists.search import match_rank
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.direction import mirrored, reading_direction, reading_start
from loomwire_editor.widgets.icons import paint_kind_tile
from loomwire_editor.widgets.item_views import Index
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import tr

_WIDTH, _ROW, _ROWS_IN_VIEW = 360, 44, 7
_MOST_ROWS = 200
_KIND, _DETAIL = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class PickerChoice(NamedTuple):
    title: str
    detail: str
    kind: str  # whose icon it shows
    take: Callable[[], object]
    keywords: str = ""

    def rank(self, typed: str) -> int | None:
        return match_rank(typed, self.title, self.detail, self.keywords)


class Picker(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("picker")
        self.setLayoutDirection(reading_direction())  # not the canvas's
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._choices: Sequence[PickerChoice] = ()
        self.matches: list[PickerChoice] = []
        self.search = QLineEdit()
        self.search.setAccessibleName(tr("data.search"))
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._filter)
        self._model = QStandardItemModel(self)
        self.rows = QListView(uniformItemSizes=True)
        self.rows.setAccessibleName(tr("finder.results"))
        self.rows.setModel(self._model)
        self.rows.setItemDelegate(_ChoiceDelegate(self))
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.rows.setMouseTracking(True)
        self.rows.entered.connect(self.rows.setCurrentIndex)
        self.rows.clicked.connect(self._take)
        self._nothing = Label(tr("canvas.picker.nothing"), "muted")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusProxy(self.search)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 8)
        column.addWidget(self.search)
        column.addWidget(self.rows, 1)
        column.addWidget(self._nothing, 1)
        self.hide()

    def offer(self, prompt: str, choices: Sequence[PickerChoice], near: QPoint) -> None:
        self._choices = choices
        self.search.setPlaceholderText(prompt)
        self.search.setAccessibleName(prompt)
        self.search.clear()
        self._filter()
        height = self.search.sizeHint().height() + 26 + _ROW * max(1, min(len(choices), _ROWS_IN_VIEW))
        self.setFixedSize(_WIDTH, max(2 * _ROW, min(height, self._canvas().height() - 2 * EDGE)))
        place_near(self, near, QPoint(8, 8))
        self.search.setFocus()

    def dismiss(self) -> None:
        if self.search.hasFocus():
            self._canvas().setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _LIST_KEYS:
            self.rows.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._take(self.rows.currentIndex())
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Backtab):
            self.dismiss()
        elif event.key() == Qt.Key.Key_Tab:
            # A second Tab goes on past the canvas, which would otherwise trap the focus.
            self.dismiss()
            self._canvas().window().focusNextChild()
        else:
            return False
        return True

    def _canvas(self) -> QWidget:
        parent = self.parentWidget()
        assert parent
        return parent

    def _filter(self) -> None:
        typed = self.search.text()
        ranked = [(rank, choice) for choice in self._choices if (rank := choice.rank(typed)) is not None]
        self.matches = [choice for _, choice in sorted(ranked, key=lambda pair: pair[0])[:_MOST_ROWS]]
        self._model.clear()
        for choice in self.matches:
            row = QStandardItem(choice.title)
            row.setData(choice.kind, _KIND)
            row.setData(choice.detail, _DETAIL)
            self._model.appendRow(row)
        self.rows.setCurrentIndex(self._model.index(0, 0))
        self.rows.setVisible(bool(self.matches))
        self._nothing.setVisible(not self.matches)

    def _take(self, index: QModelIndex) -> None:
        if index.isValid():
            self.dismiss()
            self.matches[index.row()].take()


class _ChoiceDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, colors = QRectF(option.rect), theme()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colors.accent_soft)
            painter.drawRoundedRect(rect.adjusted(0, 1, 0, -1), 7, 7)
        paint_kind_tile(painter, mirrored(QRectF(rect.x() + 8, rect.y() + 8, 28, 28), rect), index.data(_KIND))
        line = mirrored(QRectF(rect.x() + 46, rect.y() + 5, rect.width() - 54, 18), rect)
        draw_line(painter, line, index.data(), font(13, strong=True), colors.text, reading_start())
        draw_line(painter, line.translated(0, 17), index.data(_DETAIL), font(11), colors.muted, reading_start())
        painter.restore()
