"""The Translate view. Leaving a sentence, in any way, saves it."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSplitter,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.preferences import Preferences
from loomwire_editor.translator.entry_pane import EntryPane
from loomwire_editor.translator.form import passage
from loomwire_editor.translator.hints import show_glossary
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.po_dialogs import export_file, import_file, showing_refusals
from loomwire_editor.translator.sentences import SentenceTable, filter_names
from loomwire_editor.translator.sidebar import LanguageSidebar, NewLanguageDialog, name_of, progress_of
from loomwire_editor.widgets.basic import Button, Label
from loomwire_i18n import format_number, tr
from loomwire_i18n.text import explain
from loomwire_i18n.translating.progress import EntryFilter


class TranslateView(QWidget):
    def __init__(self, translator: TranslatorModel, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("translator")
        self._translator = translator
        translator.begin()
        self._sidebar, self._table, self._pane = (
            LanguageSidebar(translator, preferences),
            SentenceTable(),
            EntryPane(translator),
        )
        self._name, self._progress, self._broken = Label(look="title"), passage(look="muted"), passage(look="danger")
        self._search = QLineEdit(translator.search, placeholderText=tr("translator.search"))
        self._search.setObjectName("search_sentences")
        self._search.setAccessibleName(tr("translator.search"))
        self._search.setProperty("look", "search")
        self._filter = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._filter.setObjectName("filter")
        self._filter.setAccessibleName(tr("translator.show"))
        self._filter.addItems(list(filter_names().values()))
        self._lay_out()
        self._follow()
        FocusKeeper(translator, self, self._table)
        translator.changed.connect(self._follow)
        self._sidebar.languages.chosen.connect(self._select_language)
        self._sidebar.new.clicked.connect(self._ask_for_language)
        self._table.chosen.connect(self._go_to)
        self._table.activated.connect(self._start_typing)
        self._search.textChanged.connect(self._apply_filter)
        self._filter.activated.connect(self._apply_filter)

    def _lay_out(self) -> None:
        heading, narrowing, head = QHBoxLayout(), QHBoxLayout(), QVBoxLayout()
        heading.addWidget(self._name, 1)
        for text, pressed in (
            (tr("translator.glossary"), self._show_glossary),
            (tr("translator.import"), self._import),
            (tr("translator.export"), self._export),
        ):
            heading.addWidget(button := Button(text))
            button.clicked.connect(pressed)
        narrowing.addWidget(self._search, 1)
        narrowing.addWidget(self._filter)
        head.setContentsMargins(16, 12, 16, 6)
        head.setSpacing(8)
        head.addLayout(heading)
        head.addWidget(self._progress)
        head.addWidget(self._broken)
        head.addLayout(narrowing)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self._table)
        halves.addWidget(self._pane)
        halves.setSizes(self._translator.heights)
        halves.splitterMoved.connect(lambda: setattr(self._translator, "heights", halves.sizes()))
        column = QVBoxLayout()
        column.addLayout(head)
        column.addWidget(halves, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._sidebar)
        row.addLayout(column, 1)

    def _follow(self) -> None:
        translator, progress = self._translator, self._translator.progress()
        self._sidebar.follow()
        self._name.setText(name_of(progress))
        kept_in = tr("translator.kept_in", folder=str(translator.stack.folder_for(translator.key)))
        self._progress.setText(f"{progress_of(progress)}  ·  {kept_in}")
        unreadable = [*progress.catalog.broken, *progress.catalog.skipped]
        self._broken.setText("\n".join(str(explain(broken)) for broken in unreadable))
        self._broken.setVisible(bool(unreadable))
        found = [entry for entry in progress.entries.values() if entry.mentions(translator.search.strip())]
        for row, (each, name) in enumerate(filter_names().items()):
            count = sum(entry.passes(each) for entry in found)
            self._filter.setItemText(row, f"{name} ({format_number(count)})")
        self._filter.setCurrentIndex(list(EntryFilter).index(translator.filter))
        if self._search.text() != translator.search:
            self._search.setText(translator.search)
        self._table.show_entries(progress.entries, translator.listed, translator.key)
        self._pane.follow()

    def _select_language(self, code: str) -> None:
        self._pane.save()
        self._translator.select_language(code)

    def _go_to(self, key: str) -> None:
        self._pane.save()
        self._translator.go_to(key)

    def _apply_filter(self) -> None:
        chosen, search = list(EntryFilter)[self._filter.currentIndex()], self._search.text()
        self._pane.save()
        self._translator.apply_filter(chosen, search)

    def _start_typing(self) -> None:
        if self._pane.form:
            self._pane.form.setFocus()

    def _ask_for_language(self) -> None:
        if self._pane.save():
            NewLanguageDialog(
                self, self._translator.stack.languages(), partial(_start, self.window(), self._translator)
            ).open()

    def _show_glossary(self) -> None:
        show_glossary(self, self._translator.language)

    def _import(self) -> None:
        if self._pane.save():
            import_file(self.window(), self._translator)

    def _export(self) -> None:
        if self._pane.save():
            export_file(self.window(), self._translator)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pane.save()


def _start(window: QWidget, translator: TranslatorModel, code: str) -> None:
    with showing_refusals(window, tr("translator.new_language").rstrip("…")):
        translator.start(code)


class FocusKeeper(QObject):
    """Hands the focus, the text cursor and the scroll position on to the view that replaces this one."""

    def __init__(self, translator: TranslatorModel, view: QWidget, table: QTreeView) -> None:
        super().__init__(view)
        self._translator, self._view, self._table = translator, view, table
        translator.view_replaced.emit()  # the old one is still there, and notes its place
        translator.view_replaced.connect(self._note)
        self._restore_focus()
        QTimer.singleShot(0, self, self._restore_scrolling)  # once the table knows its height

    def _note(self) -> None:
        focused = self._view.focusWidget()
        self._translator.focused = focused.objectName() if focused else ""
        self._translator.cursor = focused.textCursor().position() if isinstance(focused, QPlainTextEdit) else 0
        self._translator.scrolled = self._table.verticalScrollBar().value()

    def _restore_focus(self) -> None:
        focused = self._view.findChild(QWidget, self._translator.focused) if self._translator.focused else None
        if isinstance(focused, QPlainTextEdit):
            cursor = focused.textCursor()
            cursor.setPosition(min(self._translator.cursor, cursor.position()))
            focused.setTextCursor(cursor)
        self._view.setFocusProxy(focused or self._table)

    def _restore_scrolling(self) -> None:
        self._table.doItemsLayout()
        self._table.verticalScrollBar().setValue(self._translator.scrolled)
