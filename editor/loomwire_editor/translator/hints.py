"""Hints for a translator: similar sentences, and the glossary's words."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from loomwire_editor.translator.marked_text import (
    changes_of,
    escaped,
    marked_passage,
    section,
    sentence_passage,
)
from loomwire_editor.widgets.actions import key_sequence
from loomwire_editor.widgets.basic import Button, Label, tooltip
from loomwire_editor.widgets.forms import named
from loomwire_i18n import tr
from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.formats import format_share
from loomwire_i18n.translating.glossary import Concept, concepts_in
from loomwire_i18n.translating.memory import Match
from loomwire_i18n.translating.messages import Message
from loomwire_i18n.translating.notes import note_for

MOST_MATCHES = 3


def keys_for_match(place: int) -> QKeySequence:
    return key_sequence(f"Alt+{place + 1}")


class TranslationHints(QWidget):
    match_chosen = Signal(int)
    word_chosen = Signal(str)
    word_wanted = Signal(str)  # the English of a concept that has no word yet

    def __init__(self, message: Message, language: str, matches: Sequence[Match]) -> None:
        super().__init__()
        self.setObjectName("translation_hints")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        if matches:
            column.addWidget(section(tr("translator.similar")))
        for place, match in enumerate(matches):
            column.addWidget(self._card(place, match, message))
        everyday = note_for(message.key).everyday
        if found := [each for each in concepts_in(message.wording) if each.english not in everyday]:
            column.addWidget(section(tr("translator.glossary")))
            column.addLayout(self._words(found, language))

    def _card(self, place: int, match: Match, message: Message) -> QWidget:
        card, keys = named(QFrame(), "similar"), keys_for_match(place).toString(QKeySequence.SequenceFormat.NativeText)
        take = named(Button(keys), f"take_{place + 1}", tr("translator.take"))
        take.setProperty("small", True)
        take.setToolTip(tr("translator.take"))
        take.clicked.connect(partial(self._choose_match, place))
        card.setToolTip(tooltip("\n".join((match.entry.message.key, note_for(match.entry.message.key).about)).strip()))
        changes = changes_of(match.english, message)
        grid, corner = QGridLayout(card), Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignTrailing
        grid.setContentsMargins(10, 7, 8, 7)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        grid.addWidget(marked_passage(changes, look="caption"), 0, 0)
        grid.addWidget(Label(format_share(match.percent / 100), "caption"), 0, 1, corner)
        grid.addWidget(sentence_passage("\n".join(match.entry.texts.values()), match.entry.language), 1, 0)
        grid.addWidget(take, 1, 1, corner)
        return card

    def _words(self, found: Sequence[Concept], language: str) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(10)
        for row, concept in enumerate(found):
            word = next(iter(concept.forms(language)), "")
            button = Button(word or tr("translator.add_word"), "plain" if word else "flat")
            button.setObjectName(f"word_{concept.english}")
            button.setProperty("small", True)
            button.setToolTip(tr("translator.insert_word") if word else "")
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor in its box
            button.setMaximumWidth(170)
            button.clicked.connect(partial(self._choose_word, concept.english, word))
            about = f"<b>{escaped(concept.english)}</b>  {escaped(concept.meaning)}"
            label = marked_passage(about, SOURCE_LANGUAGE, "caption")
            label.setContentsMargins(0, 3, 0, 0)
            grid.addWidget(button, row, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label, row, 1)
        return grid

    def _choose_match(self, place: int, *_: object) -> None:
        self.match_chosen.emit(place)

    def _choose_word(self, english: str, word: str, *_: object) -> None:
        self.word_chosen.emit(word) if word else self.word_wanted.emit(english)
