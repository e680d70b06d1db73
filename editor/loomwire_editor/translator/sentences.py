"""The table of sentences: English beside the translation, and the status of each."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeView

from loomwire_editor.widgets.icons import Tone, icon, tone_color
from loomwire_editor.widgets.item_views import Index, paint_placeholder
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr
from loomwire_i18n.translating.progress import EntryFilter, TranslationEntry
from loomwire_i18n.translating.states import State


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
        EntryFilter.FAULTY: tr("translator.filter.faulty"),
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


class _SentenceColumn(IntEnum):
    ENGLISH, TRANSLATION, STATUS = range(3)


class _SentenceModel(QAbstractTableModel):
    keys: Sequence[str] = ()
    entries: Mapping[str, TranslationEntry] = {}

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(_SentenceColumn)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return (tr("translator.english"), tr("translator.translation"), tr("translator.status"))[section]
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry, column = self.entries[self.keys[index.row()]], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            if column == _SentenceColumn.STATUS:
                return status_of(entry).text
            texts = entry.message.english if column == _SentenceColumn.ENGLISH else entry.texts
            return one_line(" | ".join(texts.values()), 1000)
        if role == Qt.ItemDataRole.DecorationRole and column == _SentenceColumn.STATUS:
            status = status_of(entry)
            return icon(status.icon, tone_color(status.tone))
        return None


class SentenceTable(QTreeView):
    chosen = Signal(str)  # a key

    def __init__(self) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, allColumnsShowFocus=True)
        self.setObjectName("sentences")
        self.setAccessibleName(tr("translator.sentences"))
        self._model, self._is_following = _SentenceModel(self), False
        self.setModel(self._model)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(_SentenceColumn.STATUS, QHeaderView.ResizeMode.Fixed)
        words = [*filter_names().values(), tr("translator.state.model_translated")]
        header.resizeSection(_SentenceColumn.STATUS, max(map(self.fontMetrics().horizontalAdvance, words)) + 56)
        self.selectionModel().currentRowChanged.connect(self._announce)

    def show_entries(self, entries: Mapping[str, TranslationEntry], listed: Sequence[str], current: str) -> None:
        self._is_following, keys = True, [key for key in listed if key in entries]
        self._model.entries = entries
        if keys != self._model.keys:
            self._model.beginResetModel()
            self._model.keys = keys
            self._model.endResetModel()
        if current in keys and self.currentIndex().row() != keys.index(current):
            self.setCurrentIndex(self._model.index(keys.index(current), _SentenceColumn.ENGLISH))
        self._is_following = False
        self.viewport().update()

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_following:
            self.chosen.emit(self._model.keys[index.row()])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.keys:
            paint_placeholder(self, tr("translator.none_listed"), centred=True)
