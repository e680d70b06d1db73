"""The view's middle column, where the chosen sentence is translated."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QVBoxLayout, QWidget

from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.translator.findings import FindingList
from loomwire_editor.translator.form import TranslationForm
from loomwire_editor.translator.glossary_dialog import GlossaryDialog
from loomwire_editor.translator.hints import MOST_MATCHES, TranslationHints, keys_for_match
from loomwire_editor.translator.marked_text import section
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.po_dialogs import showing_refusals
from loomwire_editor.translator.sentences import EntryStatus, status_of
from loomwire_editor.translator.source_text import SourceText
from loomwire_editor.widgets.basic import Button, ElidedLabel, Label
from loomwire_editor.widgets.dialogs import tell
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import chain_focus, holds_focus
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_editor.widgets.icons import icon, tone_color
from loomwire_editor.widgets.theme import theme, themes
from loomwire_i18n import Refusal, language_name, tr
from loomwire_i18n.translating.glossary import concepts
from loomwire_i18n.translating.memory import Match
from loomwire_i18n.translating.progress import TranslationEntry
from loomwire_i18n.translating.states import State


class EntryPane(QWidget):
    def __init__(self, translator: TranslatorModel, preferences: Preferences) -> None:
        super().__init__()
        self._translator, self._preferences = translator, preferences
        self.form: TranslationForm | None = None
        self._matches: list[Match] = []
        self._surroundings: object = None  # all that the parts around the form were made from
        self._mark, self._status, self._key = QLabel(), Label(look="heading"), ElidedLabel("caption")
        self._beside = Button(tr("translator.beside"), "flat", "translate", icon_only=True)
        self._beside.setObjectName("beside")
        self._beside.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(self._list_languages)
        self._language, self._findings = section(""), FindingList()
        self._source, self._holder, self._hints = QWidget(), QWidget(), QWidget()
        self._parts = QWidget()
        self._next = Button(tr("translator.save_next"), "primary")
        self._review = Button(tr("translator.review"))
        self._copy = Button(tr("translator.copy_english"), "flat", "content-copy", icon_only=True)
        self._copy.setObjectName("copy_english")
        self._lay_out()
        self._copy.clicked.connect(self._copy_english)
        self._review.clicked.connect(self._review_and_go_on)
        self._next.clicked.connect(self._save_and_go_on)
        self._findings.dismissed.connect(self._dismiss)
        themes.changed.connect(self.follow)
        for keys, action in (("Ctrl+S", self.save), ("Ctrl+Shift+Return", self._review.click)):
            QShortcut(QKeySequence(keys), self, action)
        for place in range(MOST_MATCHES):
            QShortcut(keys_for_match(place), self, partial(self._take_match, place))
        self._review.setToolTip(QKeySequence("Ctrl+Shift+Return").toString(QKeySequence.SequenceFormat.NativeText))

    def _lay_out(self) -> None:
        head, buttons = QHBoxLayout(), QHBoxLayout()
        set_margins(head, 16, 0, 10, 0)
        head.setSpacing(6)
        head.addWidget(self._mark)
        head.addWidget(self._status)
        head.addSpacing(4)
        head.addWidget(self._key, 1)
        head.addWidget(self._beside)
        self._page = QVBoxLayout(self._parts)
        self._page.setContentsMargins(16, 0, 16, 8)
        self._page.setSpacing(5)
        for part in (self._source, self._language, self._holder, self._findings, self._hints):
            self._page.addWidget(part)
        self._page.addStretch(1)
        self._scroll = FormScrollArea()
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self._parts)
        set_margins(buttons, 10, 8, 16, 0)
        buttons.setSpacing(8)
        buttons.addWidget(self._copy)
        buttons.addStretch()
        buttons.addWidget(self._review)
        buttons.addWidget(self._next)
        self._content = QWidget()
        column = QVBoxLayout(self._content)
        column.setContentsMargins(0, 10, 0, 12)
        column.setSpacing(0)
        column.addLayout(head)
        column.addWidget(self._scroll, 1)
        column.addLayout(buttons)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(self._content)

    def follow(self) -> None:
        entry = self._translator.entry
        self._content.setVisible(entry is not None)
        if entry:
            if not self._shows(entry):
                self._make_form(entry)
            self._surround(self._translator.progress().entries[entry.message.key])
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
        return all((text.strip() and text) == entry.texts.get(form, "") for form, text in self.form.texts().items())

    def _make_form(self, entry: TranslationEntry) -> None:
        was_typing, before = holds_focus(self._scroll), self.form
        self.form = TranslationForm(entry)
        if before and (before.message, before.language) == (entry.message, entry.language):
            for box in self.form.boxes.values():  # a draft has just come, and the next key was meant for an empty box
                box.selectAll()
        self._holder = self._swap(self._holder, self.form)
        self._language.setText(language_name(entry.language))
        self._scroll.verticalScrollBar().setValue(0)
        self.form.typed.connect(self._note_typing)
        self.form.entered.connect(self._save_and_go_on)
        if was_typing:
            self.form.setFocus()

    def _surround(self, saved: TranslationEntry) -> None:
        """With the English above the form and the hints below it. The form itself stays, with its cursor."""
        translator, key = self._translator, saved.message.key
        beside = [translator.progress(code).entries[key] for code in self._shown_beside() if code != saved.language]
        self._matches = translator.memory().similar(saved.message, MOST_MATCHES)
        surroundings = (self.form, saved.record, beside, self._matches, concepts(), theme().shade)
        if surroundings != self._surroundings:
            assert self.form
            self._surroundings = surroundings
            source, hints = SourceText(saved, beside), TranslationHints(saved.message, saved.language, self._matches)
            self._source, self._hints = self._swap(self._source, source), self._swap(self._hints, hints)
            source.placeholder_chosen.connect(self.form.insert)
            hints.word_chosen.connect(self.form.insert)
            hints.word_wanted.connect(self._ask_for_word)
            hints.match_chosen.connect(self._take_match)

    def _swap(self, old: QWidget, new: QWidget) -> QWidget:
        self._page.insertWidget(self._page.indexOf(old), new)
        new.show()
        if holds_focus(old) and self.form:
            self.form.setFocus()
        self._page.removeWidget(old)
        old.hide()
        old.deleteLater()  # not at once: one of its own signals may have led here
        return new

    def _show_findings(self, entry: TranslationEntry) -> None:
        assert self.form
        self.form.show_previews(entry)
        self._findings.show_entry(entry)
        status = status_of(entry)
        if self._translator.typed is not None:
            status = EntryStatus(tr("translator.state.unsaved"), "pencil-outline", "accent")
        self._mark.setPixmap(icon(status.icon, tone_color(status.tone)).pixmap(16, 16))
        self._status.setText(status.text)
        self._key.say(entry.message.key)
        self._review.setEnabled(bool(entry.texts) and not entry.has_error and not entry.is_reviewed)
        chain_focus(self._beside, self._parts)

    def _note_typing(self) -> None:
        assert self.form
        self._translator.type(self.form.texts())
        if entry := self._translator.entry:
            self._show_findings(entry)

    def _copy_english(self) -> None:
        assert self.form
        self.form.take({form: self.form.message.english_for(form) for form in self.form.boxes})

    def _take_match(self, place: int) -> None:
        if self.form and self._translator.entry and place < len(self._matches):
            self.form.take(self._matches[place].texts_for(self.form.message))

    def _ask_for_word(self, english: str) -> None:
        GlossaryDialog(self, self._translator, english).open()

    def _dismiss(self, code: str, is_dismissed: bool) -> None:
        assert self.form
        self.form.setFocus()
        if self.save():
            with showing_refusals(self.window(), tr("translator.state.unsaved")):
                self._translator.set_dismissed(code, is_dismissed)

    def _shown_beside(self) -> list[str]:
        chosen = self._preferences.texts(Key.BESIDE)
        return [code for code in self._translator.languages() if code in chosen] if chosen else []

    def _list_languages(self) -> None:
        menu = self._beside.menu()
        menu.clear()
        for code in self._translator.languages():
            if code != self._translator.language:
                action = menu.addAction(language_name(code))
                action.setCheckable(True)
                action.setChecked(code in self._shown_beside())
                action.triggered.connect(partial(self._toggle_beside, code))

    def _toggle_beside(self, code: str, *_: object) -> None:
        self._preferences.set(Key.BESIDE, sorted({*self._shown_beside()} ^ {code}))
        self.follow()

    def _review_and_go_on(self) -> None:
        self._save_and_go_on(state=State.REVIEWED)

    def _save_and_go_on(self, *, state: State = State.TRANSLATED) -> None:
        """It stays at an entry with an error, which is saved all the same."""
        if self.save(state) and (entry := self._translator.entry) and not entry.has_error:
            self._translator.go_by(1)
        assert self.form
        self.form.setFocus()
