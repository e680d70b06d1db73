"""A list of two-line cards that changes in place, so that the selection and the scroll position stay."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QItemSelection, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from loomwire_editor.forms.text.box import ENTER_KEYS
from loomwire_editor.widgets.direction import mirrored
from loomwire_editor.widgets.icons import Glyph, icon, tone_color
from loomwire_editor.widgets.item_views import Index, paint_row_background, write_line
from loomwire_editor.widgets.theme import theme, ui_font

_HEIGHT, _TILE = 58, 32


class InboxCard(NamedTuple):
    id: int
    title: str
    detail: str
    time: str
    glyph: Glyph


class _InboxCardModel(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.cards: list[InboxCard] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.cards[index.row()]
        spoken = ". ".join(filter(None, (card.title, card.detail, card.time)))
        return {Qt.ItemDataRole.DisplayRole.value: card.title, Qt.ItemDataRole.AccessibleTextRole: spoken}.get(role)

    def update_cards(self, cards: Sequence[InboxCard]) -> None:
        """Old and new are both in order of id."""
        for first, last in reversed(_spans_without(self.cards, {card.id for card in cards})):
            self.beginRemoveRows(QModelIndex(), first, last)
            del self.cards[first : last + 1]
            self.endRemoveRows()
        for first, last in _spans_without(cards, {card.id for card in self.cards}):
            self.beginInsertRows(QModelIndex(), first, last)
            self.cards[first:first] = cards[first : last + 1]
            self.endInsertRows()
        if changed := [place for place, card in enumerate(cards) if self.cards[place] != card]:
            self.cards = list(cards)
            self.dataChanged.emit(self.index(changed[0]), self.index(changed[-1]))


def _spans_without(cards: Sequence[InboxCard], ids: Collection[int]) -> list[tuple[int, int]]:
    """The first and last place of each stretch of other cards. A view is slow to take thousands one by one."""
    stretches = groupby(range(len(cards)), lambda place: cards[place].id in ids)
    return [(span[0], span[-1]) for span in (list(places) for is_named, places in stretches if not is_named)]


class InboxCardList(QListView):
    picked = Signal()  # the user changed the selection
    entered = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self._model = _InboxCardModel(self)
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_InboxCardDelegate(self))
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.selectionModel().selectionChanged.connect(self.picked)

    @property
    def cards(self) -> Sequence[InboxCard]:
        return self._model.cards

    @property
    def selected(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.cards[place].id for place in sorted(places)]

    def show_cards(self, cards: Sequence[InboxCard]) -> None:
        """A list that is scrolled keeps showing the same cards, whatever comes or goes above them."""
        if cards == self.cards:
            return
        bar = self.verticalScrollBar()
        first, offset = divmod(bar.value(), _HEIGHT)
        anchor = self.cards[first].id if bar.value() and first < len(self.cards) else None
        self.blockSignals(True)
        self.setAutoScroll(False)
        self._model.update_cards(cards)
        self.setAutoScroll(True)
        self.blockSignals(False)
        self.doItemsLayout()
        if anchor is not None:
            bar.setValue(sum(card.id > anchor for card in cards) * _HEIGHT + offset)

    def go_to(self, place: int) -> None:
        index = self._model.index(min(place, len(self.cards) - 1))
        self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.ClearAndSelect)

    def select(self, ids: Collection[int]) -> None:
        selection = QItemSelection()
        for is_meant, run in groupby(range(len(self.cards)), lambda place: self.cards[place].id in ids):
            if is_meant:
                first, *rest = run
                selection.select(self._model.index(first), self._model.index(first + len(rest)))
        self.selectionModel().select(selection, self.selectionModel().SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class _InboxCardDelegate(QStyledItemDelegate):
    def __init__(self, cards: InboxCardList) -> None:
        super().__init__(cards)
        self._list = cards

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, colors, rect = self._list.cards[index.row()], theme(), option.rect.adjusted(8, 1, -8, -1)
        place = partial(mirrored, within=rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_row_background(painter, rect, option.state, radius=8)
        tile = QRect(rect.x() + 10, rect.y() + (rect.height() - _TILE) // 2, _TILE, _TILE)
        color = tone_color(card.glyph[1])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colors.tint(color))
        painter.drawRoundedRect(QRectF(place(tile)), 8, 8)
        icon(card.glyph[0], color).paint(painter, place(tile).adjusted(6, 6, -6, -6))
        upper = QRect(tile.right() + 12, rect.y() + 9, rect.right() - tile.right() - 22, 19)
        write_line(painter, place(upper.translated(0, 19)), card.detail, ui_font(12), colors.muted)
        painter.setFont(ui_font(12))
        width = min(painter.fontMetrics().horizontalAdvance(card.time) + 2, upper.width() // 2)
        write_line(painter, place(upper.adjusted(upper.width() - width, 0, 0, 0)), card.time, ui_font(12), colors.muted)
        strong = ui_font(13, QFont.Weight.DemiBold)
        write_line(painter, place(upper.adjusted(0, 0, -width - 10, 0)), card.title, strong, colors.text)
        painter.restore()
