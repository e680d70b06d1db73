"""Hints for a translator: where a sentence is used, and the glossary."""

from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from loomwire_editor.translator.form import passage
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_i18n import language_name, tr
from loomwire_i18n.translating.glossary import Concept, concepts, concepts_in
from loomwire_i18n.translating.messages import Message

_MOST_LOCATIONS = 3
_LOOK_AGAIN_MS = 200


class TranslationHints(QWidget):
    def __init__(self, message: Message, language: str) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        self._add_glossary(column, concepts_in(message.wording), language)
        column.addStretch()

    def _add_glossary(self, column: QVBoxLayout, found: list[Concept], language: str) -> None:
        if found:
            column.addSpacing(10)
            column.addWidget(passage(tr("translator.glossary"), "section"))
        for concept in found:
            word = concept.words.get(language)
            column.addWidget(passage(f"{concept.english} → {word}" if word else concept.english, "heading"))
            column.addWidget(passage(concept.meaning, "caption"))


def show_glossary(parent: QWidget, language: str) -> None:
    dialog, page = Dialog(parent, tr("translator.glossary")), QWidget()
    grid = QGridLayout(page)
    grid.setContentsMargins(0, 0, 8, 0)
    grid.setSpacing(10)
    for column, heading in enumerate((tr("translator.english"), language_name(language), tr("translator.meaning"))):
        grid.addWidget(passage(heading, "section"), 0, column)
        grid.setColumnStretch(column, (2, 3, 7)[column])
    for row, concept in enumerate(concepts(), 1):
        grid.addWidget(passage(concept.english), row, 0)
        grid.addWidget(passage(concept.words.get(language, "–"), "heading"), row, 1)
        grid.addWidget(passage(concept.meaning, "muted"), row, 2)
    scroll = FormScrollArea()
    scroll.setAccessibleName(tr("translator.glossary"))
    scroll.setWidget(page)
    dialog.body.addWidget(scroll)
    dialog.add_button(tr("button.close"), "primary", dialog.accept)
    dialog.resize(820, 600)
    dialog.open()
