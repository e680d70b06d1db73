"""The dialog in which the glossary's words are given, and concepts are added and removed."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.widgets.basic import Button, Caption, ElidedLabel, Label, tooltip
from loomwire_editor.widgets.dialogs import Dialog, DialogOption, ask
from loomwire_editor.widgets.direction import reading_start
from loomwire_editor.widgets.forms import named, scrolling
from loomwire_i18n import Reason, Refusal, is_right_to_left, language_name, tr
from loomwire_i18n.translating.glossary import Concept, concepts, edit_glossary, glossary_file

_ENGLISH_WIDTH, _WORD_WIDTH = 140, 190


class _ConceptRow(QWidget):
    """With no `concept`, it is a new one."""

    def __init__(self, concept: Concept | None, language: str) -> None:
        super().__init__()
        self.concept, self._language = concept, language
        name = concept.english if concept else ""
        self.english = named(QLineEdit(name, readOnly=bool(concept)), f"english_{name}", tr("translator.english"))
        self.word = named(QLineEdit(concept.words.get(language, "") if concept else ""), f"word_of_{name}")
        self.meaning = named(QLineEdit(concept.meaning if concept else ""), f"meaning_{name}", tr("translator.meaning"))
        self.remove = Button(tr("translator.remove_concept"), "flat", "trash-can-outline", icon_only=True)
        self.remove.setObjectName(f"remove_{name}")
        self.remove.setAutoDefault(False)
        self.word.setAccessibleName(name or language_name(language))
        self.word.setAlignment(_start_of(language))
        for box in (self.english, self.meaning):
            box.setAlignment(reading_start() | Qt.AlignmentFlag.AlignVCenter)
        self.meaning.setCursorPosition(0)
        self.meaning.setToolTip(tooltip(self.meaning.text()))
        self.remove.setCheckable(True)
        self.remove.toggled.connect(self._strike_out)
        if concept:
            self.english.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.meaning.setProperty("quiet", True)
        self.english.setFixedWidth(_ENGLISH_WIDTH)
        self.word.setFixedWidth(_WORD_WIDTH)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        for part in (self.english, self.word, self.meaning, self.remove):
            line.addWidget(part)

    def _strike_out(self, is_removed: bool) -> None:
        """It stays in view until the glossary is saved, so that a slip can be seen and taken back."""
        for box in (self.english, self.word, self.meaning):
            font = box.font()
            font.setStrikeOut(is_removed)
            box.setFont(font)
            box.setEnabled(not is_removed)

    @property
    def change(self) -> dict[str, str]:
        before = self.concept or Concept("", {})
        typed = ("meaning", self.meaning, before.meaning), (self._language, self.word, before.words.get(self._language))
        return {name: box.text() for name, box, was in typed if box.text().strip() != (was or "")}

    def mentions(self, text: str) -> bool:
        return any(text.casefold() in box.text().casefold() for box in (self.english, self.word, self.meaning))


def _start_of(language: str) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if is_right_to_left(language) else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter


class GlossaryDialog(Dialog):
    """It opens at the concept whose English is `wanted`, or else at the first that has no word."""

    def __init__(self, parent: QWidget, translator: TranslatorModel, wanted: str = "") -> None:
        super().__init__(parent, tr("translator.glossary"))
        self.setObjectName("glossary")
        self._translator, self._language = translator, translator.language
        self._rows: list[_ConceptRow] = []
        self._search = named(QLineEdit(), "search_glossary", tr("translator.search_glossary"))
        self._search.setPlaceholderText(tr("translator.search_glossary"))
        self._search.setProperty("look", "search")
        self._add, self._trouble = Button(tr("translator.add_concept"), icon_name="plus"), Caption(look="danger")
        self._add.setAutoDefault(False)
        self._list = QVBoxLayout(page := named(QWidget(), "concepts"))
        self._list.setContentsMargins(0, 0, 0, 0)
        self._list.setSpacing(4)
        self._scroll = scrolling(page)
        for concept in sorted(concepts(), key=lambda each: each.english.casefold()):
            self._add_row(concept)
        self._lay_out()
        self._search.textChanged.connect(self._apply_filter)
        self._add.clicked.connect(self._add_concept)
        self.resize(1000, 640)
        chosen = (row for row in self._rows if (row.english.text() == wanted if wanted else not row.word.text()))
        if first := next(chosen, None):
            self._go_to(first.word)

    def _lay_out(self) -> None:
        tools, headings, kept_in = QHBoxLayout(), QHBoxLayout(), ElidedLabel("caption")
        tools.addWidget(self._search, 1)
        tools.addWidget(self._add)
        names = tr("translator.english"), language_name(self._language), tr("translator.meaning")
        for name, width in zip(names, (_ENGLISH_WIDTH, _WORD_WIDTH, 0), strict=True):
            headings.addWidget(label := Label(name, "section"), 0 if width else 1)
            label.setMinimumWidth(width)
            label.setIndent(10)
        headings.setSpacing(6)
        self.body.addWidget(Label(tr("translator.glossary_help"), "muted", wrap=True))
        self.body.addLayout(tools)
        self.body.addLayout(headings)
        self.body.addWidget(self._scroll, 1)
        self.body.addWidget(self._trouble)
        kept_in.say(tr("translator.kept_in", folder=str(glossary_file())))
        self._buttons.insertWidget(0, kept_in, 1)
        self.add_button(tr("button.cancel"), "plain", super().reject)
        self.add_button(tr("command.save"), "primary", self._save)
        self._order_tabs()

    def _add_row(self, concept: Concept | None) -> _ConceptRow:
        self._rows.append(row := _ConceptRow(concept, self._language))
        self._list.addWidget(row)
        return row

    def _add_concept(self) -> None:
        self._search.clear()
        row = self._add_row(None)
        row.show()
        self._order_tabs()
        self._go_to(row.english)

    def _go_to(self, box: QLineEdit) -> None:
        box.setFocus()
        QTimer.singleShot(30, box, partial(self._scroll.ensureWidgetVisible, box))  # once it is laid out

    def _order_tabs(self) -> None:
        """From word to word, as they are filled in. The meanings and the buttons that remove come after those."""
        first = [
            box for row in self._rows for box in ([row.word] if row.concept else [row.english, row.word, row.meaning])
        ]
        rest = [part for row in self._rows for part in ([row.meaning, row.remove] if row.concept else [row.remove])]
        for before, after in pairwise([self._search, self._add, *first, *rest]):
            self.setTabOrder(before, after)

    @property
    def _removed(self) -> list[str]:
        return [row.concept.english for row in self._rows if row.concept and row.remove.isChecked()]

    def _apply_filter(self, text: str) -> None:
        for row in self._rows:
            row.setVisible(row.mentions(text.strip()))

    def _changes(self) -> dict[str, dict[str, str]]:
        """Raises `Refusal`, with the focus on the concept that is at fault."""
        changes: dict[str, dict[str, str]] = {}
        seen = set()
        for row in (each for each in self._rows if not each.remove.isChecked()):
            english = " ".join(row.english.text().split()) if row.concept is None else row.concept.english
            if english.casefold() in seen or (row.change and not english):
                self._search.clear()
                self._go_to(row.english)
                raise Refusal(Reason("concept_repeated", word=english) if english else Reason("concept_unnamed"))
            if english:
                seen.add(english.casefold())
                changes |= {english: row.change} if row.change or row.concept is None else {}
        return changes

    def _save(self) -> None:
        try:
            if (changes := self._changes()) or self._removed:
                edit_glossary(changes, self._removed)
        except Refusal as refusal:
            self._trouble.say(str(refusal.reason))
            return
        self.accept()
        self._translator.changed.emit()

    def reject(self) -> None:
        """Escape, or closing the dialog, must not throw forty words away unasked."""
        if not (self._removed or any(row.change for row in self._rows)):
            super().reject()
            return
        options = [
            DialogOption(tr("translator.discard"), super().reject, "danger"),
            DialogOption(tr("command.save"), self._save, "primary"),
        ]
        ask(self, tr("translator.glossary"), tr("translator.save_glossary"), options)
