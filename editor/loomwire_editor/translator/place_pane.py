"""The view's last column, which shows the place of the chosen sentence."""

from PySide6.QtWidgets import QFrame, QVBoxLayout

from loomwire_editor.translator.form import passage
from loomwire_editor.translator.locations import LocationList
from loomwire_editor.translator.model import TranslatorModel
from loomwire_i18n import tr


class PlacePane(QFrame):
    def __init__(self, translator: TranslatorModel) -> None:
        super().__init__()
        self.setObjectName("translator_place")
        self._translator, self._locations = translator, LocationList()
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 16, 12)
        column.addWidget(passage(tr("translator.used"), "section"))
        column.addWidget(self._locations)
        column.addStretch()
        translator.entry_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._locations.setVisible(bool(self._translator.key))
        self._locations.show_key(self._translator.key)
