"""The dialog that starts a new language."""

from collections.abc import Callable, Sequence

from babel import Locale
from babel.localedata import locale_identifiers
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from loomwire_editor.lists.rows import Row, RowList
from loomwire_editor.lists.search import Search
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_i18n import locale_name, tr


class NewLanguageDialog(Dialog):
    def __init__(self, parent: QWidget, taken: Sequence[str], then: Callable[[str], object]) -> None:
        super().__init__(parent, tr("translator.new_language").rstrip("…"))
        self._then = then
        names, english = Locale.parse(locale_name()).languages, Locale("en").languages
        codes = (english.keys() & locale_identifiers()).difference(taken, map(locale_name, taken))
        self._rows = sorted(_row(code, names.get(code, english[code]), english[code]) for code in codes)
        self._list = RowList(tr("translator.languages"), empty=tr("translator.no_language"), strong=False)
        self._list.setObjectName("all_languages")
        search = Search(tr("translator.find_language"), self._list)
        search.setObjectName("find_language")
        for widget in (Label(tr("translator.new_language_help"), "muted", wrap=True), search, self._list):
            self.body.addWidget(widget)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self._start = self.add_button(tr("translator.start"), "primary", self._take)
        search.textChanged.connect(self._narrow)
        self._list.activated.connect(self._take)
        self._narrow("")
        self.resize(460, 480)
        search.setFocus()

    def _narrow(self, typed: str) -> None:
        text = typed.strip().casefold().replace("-", "_")
        rows = [row for row in self._rows if text in f"{row.title} {row.detail} {row.spoken} {row.aside}".casefold()]
        self._list.show_rows(sorted(rows, key=lambda row: text not in (row.aside.casefold(), row.title.casefold())))
        self._list.go_to_first()
        self._start.setEnabled(bool(rows))

    def _take(self) -> None:
        self.accept()
        self._then(self._list.rows[self._list.currentIndex().row()].subject)


def _row(code: str, name: str, english: str) -> Row:
    own = QLocale(code).nativeLanguageName()  # Babel would load each language's file for this
    return Row(name, own, code, glyph=("translate", "muted"), aside=code, spoken=english)
