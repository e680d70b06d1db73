"""The Translate view. Leaving a sentence, in any way, saves it."""

import sys
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QMenu,
    QPlainTextEdit,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.preferences import Preferences
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.translator.entry_pane import EntryPane
from loomwire_editor.translator.glossary_dialog import GlossaryDialog
from loomwire_editor.translator.languages import (
    LanguageChooser,
    NewLanguageDialog,
    ProgressBar,
    WindowLanguageChooser,
    progress_of,
)
from loomwire_editor.translator.marked_text import passage
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.place_pane import PlacePane
from loomwire_editor.translator.po_dialogs import export_file, import_file, showing_refusals
from loomwire_editor.translator.replace_dialog import ReplaceDialog
from loomwire_editor.translator.report_bar import ReportBar, WorkBar
from loomwire_editor.translator.sentences import SentenceList, filter_names
from loomwire_editor.widgets.basic import Button, ElidedLabel, Label
from loomwire_editor.widgets.dialogs import as_title
from loomwire_editor.widgets.forms import named
from loomwire_i18n import format_number, tr
from loomwire_i18n.text import explain
from loomwire_i18n.translating.glossary import broken_glossaries
from loomwire_i18n.translating.memory import identical_translations
from loomwire_i18n.translating.progress import EntryFilter


class TranslateView(QWidget):
    def __init__(self, translator: TranslatorModel, preferences: Preferences, client: StoreClient) -> None:
        super().__init__()
        self.setObjectName("translator")
        self._translator, self._client = translator, client
        translator.begin()
        self._languages, self._window_language = LanguageChooser(translator), WindowLanguageChooser(preferences)
        self._new = Button(tr("translator.new_language"), "flat", "plus")
        self._new.setObjectName("new_language")
        self._progress, self._bar = ElidedLabel("caption"), ProgressBar()
        self._broken, self._kept_in = passage(look="danger"), ElidedLabel("caption")
        self._list, self._pane, self._place = SentenceList(), EntryPane(translator, preferences), PlacePane(translator)
        self._work, self._report, self._tools = WorkBar(translator), ReportBar(translator), self._make_tools()
        self._search = QLineEdit(translator.search, placeholderText=tr("translator.search"))
        self._search.setObjectName("search_sentences")
        self._search.setAccessibleName(tr("translator.search"))
        self._search.setProperty("look", "search")
        self._filter = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._filter.setObjectName("filter")
        self._filter.setAccessibleName(tr("translator.show"))
        self._filters: list[EntryFilter | None] = []
        self._counted: object = None
        self._lay_out()
        self._follow()
        FocusKeeper(translator, self, self._list)
        translator.changed.connect(self._follow)
        translator.work_changed.connect(self._work.follow)
        self._languages.chosen.connect(self._select_language)
        self._new.clicked.connect(self._ask_for_language)
        self._list.chosen.connect(self._go_to)
        self._list.activated.connect(self._start_typing)
        self._search.textChanged.connect(self._apply_filter)
        self._filter.activated.connect(self._apply_filter)
        self._search.returnPressed.connect(self._start_typing)
        for keys, action in (
            ("Ctrl+F", self._start_searching),
            ("Ctrl+Shift+H" if sys.platform == "darwin" else "Ctrl+H", self._replace),  # Command+H hides a program
            ("Alt+Down", partial(self._go_by, 1)),
            ("Alt+Up", partial(self._go_by, -1)),
        ):
            QShortcut(QKeySequence(keys), self, action)

    def open_sentence(self, key: str) -> None:
        """Shows this sentence ready for typing, whatever the filter."""
        self._pane.save()
        self._translator.open_sentence(key)
        self._start_typing()

    def _make_tools(self) -> list[Button]:
        glossary = Button(tr("translator.glossary"), icon_name="book-open-outline")
        replace = Button(tr("translator.replace"), icon_name="find-replace")
        fill = Button(tr("translator.fill"), icon_name="auto-fix")
        more = Button(tr("translator.more"), "flat", "dots-horizontal", icon_only=True)
        glossary.setObjectName("open_glossary")
        replace.setObjectName("open_replace")
        glossary.clicked.connect(self._show_glossary)
        replace.clicked.connect(self._replace)
        for name, button, fill_menu in (("fill", fill, self._list_fillings), ("more", more, self._list_more)):
            button.setObjectName(f"translator_{name}")
            button.setMenu(menu := QMenu(self))
            menu.aboutToShow.connect(partial(fill_menu, menu))
        return [fill, replace, glossary, more]

    def _list_fillings(self, menu: QMenu) -> None:
        progress = self._translator.progress()
        menu.clear()
        identical = sum(1 for _ in identical_translations(progress))
        menu.addAction(tr("translator.fill_identical", number=identical), self._fill).setEnabled(identical > 0)
        can_draft = progress.translated < len(progress.entries) and self._translator.work is None
        menu.addAction(tr("translator.ask_drafts"), self._ask_for_drafts).setEnabled(can_draft)

    def _list_more(self, menu: QMenu) -> None:
        menu.clear()
        menu.addAction(tr("translator.import"), self._import)
        menu.addAction(tr("translator.export"), self._export)
        menu.addSeparator()
        undo = menu.addAction(tr("translator.undo_last"), self._report.undo)
        undo.setEnabled(self._translator.last_change is not None)

    def _lay_out(self) -> None:
        columns = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (self._list_column(), self._pane, self._place):
            columns.addWidget(part)
        columns.setSizes(self._translator.widths)
        columns.splitterMoved.connect(lambda: setattr(self._translator, "widths", columns.sizes()))
        self._broken.setContentsMargins(16, 8, 16, 8)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._header())
        for bar in (self._broken, self._work, self._report):
            column.addWidget(bar)
        column.addWidget(columns, 1)
        column.addWidget(self._footer())

    def _header(self) -> QWidget:
        header, progress = named(QFrame(), "translator_header"), QVBoxLayout()
        self._bar.setMinimumWidth(60)
        progress.setContentsMargins(16, 2, 16, 4)
        progress.setSpacing(3)
        progress.addWidget(self._progress)
        progress.addWidget(self._bar)
        row = QHBoxLayout(header)
        row.setContentsMargins(10, 9, 12, 9)
        row.addWidget(self._languages)
        row.addWidget(self._new)
        row.addLayout(progress)
        row.addStretch(1)
        for button in self._tools:
            row.addWidget(button)
        return header

    def _list_column(self) -> QWidget:
        part, narrowing = QWidget(), QVBoxLayout()
        narrowing.setContentsMargins(10, 10, 10, 0)
        narrowing.addWidget(self._search)
        narrowing.addWidget(self._filter)
        column = QVBoxLayout(part)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(narrowing)
        column.addWidget(self._list, 1)
        return part

    def _footer(self) -> QWidget:
        footer = named(QFrame(), "translator_footer")
        row = QHBoxLayout(footer)
        row.setContentsMargins(16, 4, 12, 4)
        row.addWidget(self._kept_in, 1)
        row.addWidget(Label(tr("translator.window_language"), "caption"))
        row.addWidget(self._window_language)
        return footer

    def _follow(self) -> None:
        translator, progress = self._translator, self._translator.progress()
        self._languages.follow()
        self._window_language.follow()
        self._progress.say(progress_of(progress))
        self._bar.show_progress(progress)
        self._kept_in.say(tr("translator.kept_in", folder=str(translator.stack.folder_for(translator.key))))
        unreadable = [*progress.catalog.broken, *progress.catalog.skipped, *broken_glossaries()]
        self._broken.setText("\n".join(str(explain(broken)) for broken in unreadable))
        self._broken.setVisible(bool(unreadable))
        if (counted := (progress, translator.search, translator.last_change)) != self._counted:
            self._counted = counted
            self._count_sentences()
        self._filter.setCurrentIndex(
            self._filters.index(translator.filter) if translator.filter in self._filters else 0
        )
        if self._search.text() != translator.search:
            self._search.setText(translator.search)
        self._list.show_entries(progress.entries, translator.listed, translator.key)
        for part in (self._pane, self._work, self._report):
            part.follow()

    def _count_sentences(self) -> None:
        translator, names = self._translator, dict[EntryFilter | None, str](filter_names().items())
        if translator.last_change:
            names[None] = tr("translator.filter.changed")
        found = [entry for entry in translator.progress().entries.values() if entry.mentions(translator.search.strip())]
        self._filters = list(names)
        while self._filter.count() != len(names):
            self._filter.addItem("") if self._filter.count() < len(names) else self._filter.removeItem(0)
        for row, (each, name) in enumerate(names.items()):
            count = sum(translator.passes(entry, each) for entry in found)
            self._filter.setItemText(row, f"{name} ({format_number(count)})")

    def _select_language(self, code: str) -> None:
        self._pane.save()
        self._translator.select_language(code)

    def _go_to(self, key: str) -> None:
        self._pane.save()
        self._translator.go_to(key)

    def _apply_filter(self) -> None:
        chosen, search = self._filters[self._filter.currentIndex()], self._search.text()
        self._pane.save()
        self._translator.apply_filter(chosen, search)

    def _go_by(self, rows: int) -> None:
        self._pane.save()
        self._translator.go_by(rows)

    def _start_searching(self) -> None:
        self._search.selectAll()
        self._search.setFocus()

    def _start_typing(self) -> None:
        if self._pane.form:
            self._pane.form.setFocus()

    def _ask_for_language(self) -> None:
        if self._pane.save():
            NewLanguageDialog(
                self, self._translator.stack.languages(), partial(_start, self.window(), self._translator)
            ).open()

    def _show_glossary(self) -> None:
        GlossaryDialog(self, self._translator).open()

    def _replace(self) -> None:
        if self._pane.save():
            ReplaceDialog(self, self._translator).open()

    def _fill(self) -> None:
        if self._pane.save():
            with showing_refusals(self.window(), tr("translator.state.unsaved")):
                self._translator.fill_identical()

    def _ask_for_drafts(self) -> None:
        from loomwire_editor.translator.drafts import DraftDialog

        if self._pane.save():
            DraftDialog(self, self._translator, self._client).open()

    def _import(self) -> None:
        if self._pane.save():
            import_file(self.window(), self._translator)

    def _export(self) -> None:
        if self._pane.save():
            export_file(self.window(), self._translator)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pane.save()


def _start(window: QWidget, translator: TranslatorModel, code: str) -> None:
    with showing_refusals(window, as_title(tr("translator.new_language"))):
        translator.start(code)


class FocusKeeper(QObject):
    """Hands the focus, the text cursor and the scroll position on to the view that replaces this one."""

    def __init__(self, translator: TranslatorModel, view: QWidget, sentences: QListView) -> None:
        super().__init__(view)
        self._translator, self._view, self._list = translator, view, sentences
        translator.view_replaced.emit()  # the old one is still there, and notes its place
        translator.view_replaced.connect(self._note)
        self._restore_focus()
        self._key = translator.key
        QTimer.singleShot(0, self, self._restore_scrolling)  # once the list knows its height

    def _note(self) -> None:
        focused = self._view.focusWidget()
        self._translator.focused = focused.objectName() if focused else ""
        self._translator.cursor = focused.textCursor().position() if isinstance(focused, QPlainTextEdit) else 0
        self._translator.scrolled = self._list.verticalScrollBar().value()

    def _restore_focus(self) -> None:
        focused = self._view.findChild(QWidget, self._translator.focused) if self._translator.focused else None
        if isinstance(focused, QPlainTextEdit):
            cursor = focused.textCursor()
            cursor.setPosition(min(self._translator.cursor, cursor.position()))
            focused.setTextCursor(cursor)
        self._view.setFocusProxy(focused or self._list)

    def _restore_scrolling(self) -> None:
        self._list.doItemsLayout()
        self._list.verticalScrollBar().setValue(self._translator.scrolled)
        if self._translator.key != self._key:  # a sentence has been opened meanwhile
            self._list.scrollTo(self._list.currentIndex(), QListView.ScrollHint.PositionAtCenter)
