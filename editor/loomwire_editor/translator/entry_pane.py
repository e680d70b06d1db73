"""The middle column of the view, where the chosen sentence is translated."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.translator.form import TranslationForm, passage
from loomwire_editor.translator.hints import TranslationHints
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.sentences import status_of
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.dialogs import tell
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_i18n import Refusal, tr
from loomwire_i18n.translating.progress import TranslationEntry
from loomwire_i18n.translating.states import State


class EntryPane(QWidget):
    def __init__(self, translator: TranslatorModel) -> None:
        super().__init__()
        self._translator = translator
        self.form: TranslationForm | None = None
        self._title = passage(look="caption")
        self._errors, self._warnings = passage(look="danger"), passage(look="warning")
        self._middle, self._side = (FormScrollArea() for _ in range(2))
        self._middle.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._side.setObjectName("translator_hints")
        self._side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._next = Button(tr("translator.save_next"), "primary")
        self._review = Button(tr("translator.review"))
        copy = Button(tr("translator.copy_english"), "flat", "content-copy", icon_only=True)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in (copy, self._review, self._next):
            buttons.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 12, 12)
        column.setSpacing(8)
        column.addWidget(self._title)
        column.addWidget(self._middle, 1)
        column.addWidget(self._side, 1)
        column.addWidget(self._errors)
        column.addWidget(self._warnings)
        column.addLayout(buttons)
        self._buttons = (copy, self._review, self._next)
        copy.clicked.connect(self._copy_english)
        self._review.clicked.connect(self._review_and_go_on)
        self._next.clicked.connect(self._save_and_go_on)
        for keys, action in (("Ctrl+S", self.save), ("Ctrl+Shift+Return", self._review.click)):
            QShortcut(QKeySequence(keys), self, action)
        self._review.setToolTip(QKeySequence("Ctrl+Shift+Return").toString(QKeySequence.SequenceFormat.NativeText))

    def follow(self) -> None:
        entry = self._translator.entry
        self.setVisible(entry is not None)
        if entry:
            if not self._shows(entry):
                self._make_form(entry)
            self._show_findings(entry)

    def save(self, state: State = State.TRANSLATED) -> bool:
        try:
            self._translator.save(state)
        except Refusal as refusal:
            tell(self, tr("translator.state.unsaved"), str(refusal.reason))
            return False
        return True

    def _shows(self, entry: TranslationEntry) -> bool:
        if not self.form or (self.form.message, self.form.language) != (entry.message, entry.language):
            return False
        return all(text == entry.texts.get(form, "") for form, text in self.form.texts().items())

    def _make_form(self, entry: TranslationEntry) -> None:
        was_typing = False
        if self.form:
            was_typing = any(box.hasFocus() for box in self.form.boxes.values())
            self._middle.takeWidget().deleteLater()  # not at once: Enter in one of its boxes may have led here
        self.form = TranslationForm(entry)
        self._middle.setWidget(self.form)
        self._side.setWidget(TranslationHints(entry.message, entry.language))
        self.form.typed.connect(self._note_typing)
        self.form.entered.connect(self._save_and_go_on)
        stops: list[QWidget] = [*self.form.boxes.values(), *self._buttons]
        for before, after in pairwise(stops):
            self.setTabOrder(before, after)
        if was_typing:
            self.form.setFocus()

    def _show_findings(self, entry: TranslationEntry) -> None:
        assert self.form
        self.form.show_previews(entry)
        for label, is_error, mark in ((self._errors, True, "✕"), (self._warnings, False, "△")):
            label.setText("\n".join(f"{mark} {flaw.reason}" for flaw in entry.flaws if flaw.code.is_error is is_error))
            label.setVisible(bool(label.text()))
        state = status_of(entry).text if self._translator.typed is None else tr("translator.state.unsaved")
        self._title.setText(f"{state}\n{entry.message.key}")
        self._review.setEnabled(bool(entry.texts) and not entry.has_error and not entry.is_reviewed)

    def _note_typing(self) -> None:
        assert self.form
        self._translator.type(self.form.texts())
        if entry := self._translator.entry:
            self._show_findings(entry)

    def _copy_english(self) -> None:
        assert self.form
        self.form.copy_english()

    def _review_and_go_on(self) -> None:
        self._save_and_go_on(state=State.REVIEWED)

    def _save_and_go_on(self, *, state: State = State.TRANSLATED) -> None:
        """It stays at an entry with an error, which is saved all the same."""
        if self.save(state) and (entry := self._translator.entry) and not entry.has_error:
            self._translator.go_to_next()
        assert self.form
        self.form.setFocus()
