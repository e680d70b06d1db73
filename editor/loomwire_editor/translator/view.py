"""Puts the parts of the Translate view together. Leaving a sentence, by any way, saves it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSplitter, QVBoxLayout, QWidget

from loomwire_editor.preferences import Preferences
from loomwire_editor.translator.entry_pane import EntryPane
from loomwire_editor.translator.exchange import export_file, import_file, refusals_told
from loomwire_editor.translator.form import passage
from loomwire_editor.translator.hints import show_glossary
from loomwire_editor.translator.languages import name_of, progress_of
from loomwire_editor.translator.new_language import NewLanguageDialog
from loomwire_editor.translator.place import PlaceKeeper
from loomwire_editor.translator.sentences import SentenceTable
from loomwire_editor.translator.sidebar import Sidebar
from loomwire_editor.translator.status import filter_names
from loomwire_editor.translator.workbench import Workbench
from loomwire_editor.widgets.basic import Button, Label
from loomwire_i18n import format_number, tr
from loomwire_i18n.text import explain
from loomwire_i18n.translating.survey import Filter


class TranslateView(QWidget):
    def __init__(self, bench: Workbench, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("translator")
        self._bench = bench
        bench.begin()
        self._sidebar, self._table, self._pane = Sidebar(bench, preferences), SentenceTable(), EntryPane(bench)
        self._name, self._progress, self._broken = Label(look="title"), passage(look="muted"), passage(look="danger")
        self._search = QLineEdit(bench.search, placeholderText=tr("translator.search"))
        self._search.setObjectName("search_sentences")
        self._search.setAccessibleName(tr("translator.search"))
        self._search.setProperty("look", "search")
        self._filter = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._filter.setObjectName("filter")
        self._filter.setAccessibleName(tr("translator.show"))
        self._filter.addItems(list(filter_names().values()))
        self._lay_out()
        self._follow()
        PlaceKeeper(bench, self, self._table)
        bench.changed.connect(self._follow)
        self._sidebar.languages.chosen.connect(self._turn_to)
        self._sidebar.new.clicked.connect(self._ask_for_language)
        self._table.chosen.connect(self._go_to)
        self._table.activated.connect(self._start_typing)
        self._search.textChanged.connect(self._narrow)
        self._filter.activated.connect(self._narrow)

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
        halves.setSizes(self._bench.heights)
        halves.splitterMoved.connect(lambda: setattr(self._bench, "heights", halves.sizes()))
        column = QVBoxLayout()
        column.addLayout(head)
        column.addWidget(halves, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._sidebar)
        row.addLayout(column, 1)

    def _follow(self) -> None:
        bench, survey = self._bench, self._bench.survey()
        self._sidebar.follow()
        self._name.setText(name_of(survey))
        self._progress.setText(
            f"{progress_of(survey)}  ·  {tr('translator.kept_in', folder=str(bench.shelf.folder_for(bench.key)))}"
        )
        unreadable = [*survey.catalog.broken, *survey.catalog.skipped]
        self._broken.setText("\n".join(str(explain(broken)) for broken in unreadable))
        self._broken.setVisible(bool(unreadable))
        found = [entry for entry in survey.entries.values() if entry.mentions(bench.search.strip())]
        for row, (each, name) in enumerate(filter_names().items()):
            count = sum(entry.passes(each) for entry in found)
            self._filter.setItemText(row, f"{name} ({format_number(count)})")
        self._filter.setCurrentIndex(list(Filter).index(bench.filter))
        if self._search.text() != bench.search:
            self._search.setText(bench.search)
        self._table.show_entries(survey.entries, bench.listed, bench.key)
        self._pane.follow()

    def _turn_to(self, code: str) -> None:
        self._pane.save()
        self._bench.turn_to(code)

    def _go_to(self, key: str) -> None:
        self._pane.save()
        self._bench.go_to(key)

    def _narrow(self) -> None:
        chosen, search = list(Filter)[self._filter.currentIndex()], self._search.text()
        self._pane.save()
        self._bench.narrow(chosen, search)

    def _start_typing(self) -> None:
        if self._pane.form:
            self._pane.form.setFocus()

    def _ask_for_language(self) -> None:
        if self._pane.save():
            NewLanguageDialog(self, self._bench.shelf.languages(), partial(_start, self.window(), self._bench)).open()

    def _show_glossary(self) -> None:
        show_glossary(self, self._bench.language)

    def _import(self) -> None:
        if self._pane.save():
            import_file(self.window(), self._bench)

    def _export(self) -> None:
        if self._pane.save():
            export_file(self.window(), self._bench)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pane.save()


def _start(window: QWidget, bench: Workbench, code: str) -> None:
    with refusals_told(window, tr("translator.new_language").rstrip("…")):
        bench.start(code)
