"""The column at the left: the languages, and the one that the window shows."""

from PySide6.QtWidgets import QComboBox, QFrame, QVBoxLayout

from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.translator.languages import LanguageList
from loomwire_editor.translator.workbench import Workbench
from loomwire_editor.widgets.basic import Button, Label
from loomwire_i18n import PSEUDO_LANGUAGE, language, language_name, languages, tr

_WIDTH = 220


class Sidebar(QFrame):
    def __init__(self, bench: Workbench, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("translator_side")
        self._bench, self._preferences = bench, preferences
        self.languages = LanguageList()
        self.new = Button(tr("translator.new_language"), icon_name="plus")
        self.new.setObjectName("new_language")
        self._shown = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._shown.setObjectName("window_language")
        self._shown.setAccessibleName(tr("translator.window_language"))
        self._shown.setMaxVisibleItems(20)
        self._shown.activated.connect(self._show_window_in)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 16, 10, 12)
        column.setSpacing(8)
        column.addWidget(Label(tr("translator.languages").upper(), "section"))
        column.addWidget(self.languages, 1)
        column.addWidget(self.new)
        column.addSpacing(6)
        column.addWidget(Label(tr("translator.window_language"), "caption", wrap=True))
        column.addWidget(self._shown)

    def follow(self) -> None:
        bench = self._bench
        self.languages.show_surveys([bench.survey(code) for code in bench.languages()], bench.language)
        self._shown.clear()
        for code in sorted(languages(), key=language_name):
            self._shown.addItem(language_name(code), code)
        self._shown.addItem(tr("translator.pseudo"), PSEUDO_LANGUAGE)
        self._shown.setCurrentIndex(self._shown.findData(language()))
        self.setFixedWidth(max(_WIDTH, self.new.sizeHint().width() + 24, self._shown.sizeHint().width() + 24))

    def _show_window_in(self) -> None:
        code = self._shown.currentData()
        self._preferences.set(Key.LANGUAGE, code)
        if language() != code:  # it was the preference already, and LOOMWIRE_LANG went before it
            self._preferences.changed.emit(Key.LANGUAGE)
