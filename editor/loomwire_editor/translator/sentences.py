"""The list of sentences: English over the translation, and the status of each."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from loomwire_editor.widgets.direction import mirrored
from loomwire_editor.widgets.icons import Tone, icon, tone_color
from loomwire_editor.widgets.item_views import Index, paint_placeholder, paint_row_background, write_line
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_engine.values.text import one_line
from loomwire_i18n import is_right_to_left, tr
from loomwire_i18n.translating.progress import EntryFilter, TranslationEntry
from loomwire_i18n.translating.states import State

_LONGEST = 1000
_RIGHT_TO_LEFT_ISOLATE = "\u2067"  # which the end of the line closes


class EntryStatus(NamedTuple):
    text: str
    icon: str
    tone: Tone


def filter_names() -> dict[EntryFilter, str]:
    return {
        EntryFilter.ALL: tr("translator.filter.all"),
        EntryFilter.MISSING: tr("translator.filter.missing"),
        EntryFilter.STALE: tr("translator.filter.stale"),
        EntryFilter.UNREVIEWED: tr("translator.filter.unreviewed"),
        EntryFilter.MODEL_TRANSLATED: tr("translator.state.model_translated"),
        EntryFilter.FAULTY: tr("translator.filter.faulty"),
        EntryFilter.DISMISSED: tr("translator.filter.dismissed"),
    }


def status_of(entry: TranslationEntry) -> EntryStatus:
    if not entry.texts:
        return EntryStatus(tr("translator.filter.missing"), "circle-outline", "muted")
    if entry.has_error:
        return EntryStatus(tr("translator.filter.faulty"), "alert-circle-outline", "danger")
    if entry.is_stale:
        return EntryStatus(tr("translator.filter.stale"), "clock-outline", "warning")
    if entry.flaws:
        return EntryStatus(tr("translator.filter.faulty"), "alert-outline", "warning")
    if entry.is_reviewed:
        return EntryStatus(tr("translator.state.reviewed"), "check-circle", "success")
    if entry.record.state is State.MODEL_TRANSLATED:
        return EntryStatus(tr("translator.state.model_translated"), "robot-outline", "muted")
    return EntryStatus(tr("translator.state.translated"), "check", "accent")


class _SentenceModel(QAbstractListModel):
    keys: Sequence[str] = ()
    entries: Mapping[str, TranslationEntry] = {}

    def entry(self, row: int) -> TranslationEntry:
        return self.entries[self.keys[row]]

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.keys)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entry(index.row())
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return one_line(entry.message.wording, _LONGEST)
            case Qt.ItemDataRole.AccessibleDescriptionRole:
                return one_line(" | ".join(entry.texts.values()), _LONGEST)
            case Qt.ItemDataRole.ToolTipRole:
                return status_of(entry).text
        return None


class _SentenceDelegate(QStyledItemDelegate):
    """The status as an icon, then the English over its translation."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 46)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry = cast(_SentenceModel, index.model()).entry(index.row())
        status, row = status_of(entry), option.rect.adjusted(6, 1, -4, -1)
        in_row = partial(mirrored, within=row)
        line = QRect(row.left() + 32, row.top() + 4, row.width() - 40, 18)
        painter.save()
        paint_row_background(painter, row, option.state)
        icon(status.icon, tone_color(status.tone)).paint(painter, in_row(QRect(row.left() + 8, line.top() + 1, 16, 16)))
        write_line(painter, in_row(line), index.data(), ui_font(13), theme().text)
        translation = index.data(Qt.ItemDataRole.AccessibleDescriptionRole)
        write_line(
            painter,
            in_row(line.translated(0, 18)),
            _in_direction(translation, entry.language) or "–",
            ui_font(12),
            theme().muted,
        )
        painter.restore()


def _in_direction(text: str, language: str) -> str:
    """Whatever the window's direction, and also where a placeholder begins the text."""
    return _RIGHT_TO_LEFT_ISOLATE + text if text and is_right_to_left(language) else text


class SentenceList(QListView):
    chosen = Signal(str)  # a key

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setMouseTracking(True)
        self.setObjectName("sentences")
        self.setAccessibleName(tr("translator.sentences"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model, self._is_following = _SentenceModel(self), False
        self.setModel(self._model)
        self.setItemDelegate(_SentenceDelegate(self))
        self.selectionModel().currentRowChanged.connect(self._announce)

    def show_entries(self, entries: Mapping[str, TranslationEntry], listed: Sequence[str], current: str) -> None:
        self._is_following, keys = True, [key for key in listed if key in entries]
        self._model.entries = entries
        if keys != self._model.keys:
            self._model.beginResetModel()
            self._model.keys = keys
            self._model.endResetModel()
        if current in keys and self.currentIndex().row() != keys.index(current):
            self.setCurrentIndex(self._model.index(keys.index(current)))
        self._is_following = False
        self.viewport().update()

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_following:
            self.chosen.emit(self._model.keys[index.row()])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.keys:
            paint_placeholder(self, tr("translator.none_listed"), centred=True)
