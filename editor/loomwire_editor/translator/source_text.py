"""What a sentence is translated from: its English, how that has changed, its note, and other languages."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.translator.marked_text import (
    changes_of,
    escaped,
    marked_passage,
    section,
    sentence_passage,
    with_placeholder_links,
)
from loomwire_editor.widgets.forms import named
from loomwire_i18n import language_name, tr
from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.translating.notes import note_for
from loomwire_i18n.translating.progress import TranslationEntry


class SourceText(QWidget):
    placeholder_chosen = Signal(str)

    def __init__(self, entry: TranslationEntry, beside: Sequence[TranslationEntry]) -> None:
        super().__init__()
        self.setObjectName("source_text")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addWidget(section(tr("translator.english")))
        column.addWidget(self._english("\n".join(entry.message.english.values())))
        note = note_for(entry.message.key)
        if note.about:
            column.addWidget(sentence_passage(note.about, SOURCE_LANGUAGE, "muted"))
        for name, filling in note.values.items():
            line = f"{with_placeholder_links('{{' + name + '}}')} {escaped(filling.meaning)}"
            label = marked_passage(f"{line}: <i>{escaped(filling.example)}</i>", look="caption")
            label.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
            column.addWidget(label)
        if entry.is_stale:
            changes = changes_of(entry.record.english, entry.message)
            column.addWidget(section(tr("translator.english_changed")))
            column.addWidget(named(marked_passage(changes), "english_changes"))
        for other in beside:
            column.addWidget(section(language_name(other.language)))
            text = "\n".join(other.texts.values()) or "–"
            column.addWidget(named(sentence_passage(text, other.language), f"beside_{other.language}"))

    def _english(self, text: str) -> QWidget:
        label = named(marked_passage(with_placeholder_links(text)), "english", text)
        label.setTextInteractionFlags(label.textInteractionFlags() | Qt.TextInteractionFlag.LinksAccessibleByMouse)
        label.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a click on a placeholder leaves the cursor in its box
        label.linkActivated.connect(self.placeholder_chosen)
        return label
