"""The Translate view's selection and unsaved text. It outlives the view, which a save may rebuild."""

from PySide6.QtCore import QObject, Signal

from loomwire_i18n import language, reload_catalogs
from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.translating.messages import Message, Texts
from loomwire_i18n.translating.progress import EntryFilter, LanguageProgress, TranslationEntry
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record, State


class TranslatorModel(QObject):
    changed = Signal()
    entry_changed = Signal()  # with `changed`, and at each keystroke
    wording_changed = Signal()  # of the window itself
    view_replaced = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.stack = CatalogStack.default()
        self.language = self.key = self.search = self.focused = ""
        self.filter, self.scrolled, self.cursor = EntryFilter.ALL, 0, 0
        self.widths = [3000, 4500, 4500]  # of the three columns, in proportion
        # Stays as it is while entries are saved, so that no row goes from under the pointer.
        self.listed: list[str] = []
        self._typed: dict[tuple[str, str], Texts] = {}
        self._progress_by_language: dict[str, tuple[object, LanguageProgress]] = {}
        self._english: tuple[object, dict[str, Message]] = (None, {})
        self.changed.connect(self.entry_changed)

    def languages(self) -> list[str]:
        return [code for code in self.stack.languages() if code != SOURCE_LANGUAGE]

    def progress(self, code: str | None = None) -> LanguageProgress:
        code, of_english = code or self.language, self.stack.stamp(SOURCE_LANGUAGE)
        if self._english[0] != of_english:
            self._english = (of_english, self.stack.messages())
        stamp = (of_english, self.stack.stamp(code))
        if code not in self._progress_by_language or self._progress_by_language[code][0] != stamp:
            self._progress_by_language[code] = (stamp, LanguageProgress(self._english[1], self.stack.read(code)))
        return self._progress_by_language[code][1]

    def begin(self) -> None:
        if not self.language:
            self.select_language(language() if language() in self.languages() else self.languages()[0])

    def select_language(self, code: str) -> None:
        self.language = code
        self.apply_filter(self.filter, self.search)

    def apply_filter(self, chosen: EntryFilter, search: str) -> None:
        self.filter, self.search = chosen, search
        entries = self.progress().entries
        self.listed = [key for key, each in entries.items() if each.passes(chosen) and each.mentions(search.strip())]
        self.go_to(self.key if self.key in self.listed else next(iter(self.listed), ""))

    def go_to(self, key: str) -> None:
        self.key = key
        self.changed.emit()

    def open_sentence(self, key: str) -> None:
        """Also one that the filter or the search leaves out."""
        self.key = key
        if key in self.listed:
            self.changed.emit()
        else:
            self.apply_filter(EntryFilter.ALL, "")

    def go_to_next(self) -> None:
        if self.key in self.listed[:-1]:
            self.go_to(self.listed[self.listed.index(self.key) + 1])

    @property
    def entry(self) -> TranslationEntry | None:
        """The present one, with what has been typed."""
        progress = self.progress()
        if self.key not in progress.entries:
            return None
        return progress.entries[self.key] if self.typed is None else progress.as_typed(self.key, self.typed)

    @property
    def typed(self) -> Texts | None:
        """None if nothing waits to be saved."""
        return self._typed.get((self.language, self.key))

    def type(self, texts: Texts) -> None:
        stored = self.progress().entries[self.key].texts
        if all(text == stored.get(form, "") for form, text in texts.items()):
            self._typed.pop((self.language, self.key), None)
        else:
            self._typed[self.language, self.key] = stored | texts
        self.entry_changed.emit()

    def save(self, state: State = State.TRANSLATED) -> None:
        """Raises `Refusal`, and keeps what was typed, if the catalog cannot be written."""
        entry = self.entry
        if entry and (self.typed is not None or state is State.REVIEWED):
            # All forms go together, since in the user's folder they stand in for the shipped ones as a whole.
            texts = dict.fromkeys(self.typed or (), "") | entry.texts
            self.stack.save(self.language, {self.key: TranslationChange(texts, Record(state, entry.message.wording))})
            self._typed.pop((self.language, self.key), None)
            self.announce(self.language)

    def start(self, code: str) -> None:
        self.stack.start(code)
        reload_catalogs()
        self.filter, self.search = EntryFilter.ALL, ""
        self.select_language(code)

    def announce(self, code: str) -> None:
        """That this language's catalog has been written."""
        self._progress_by_language.pop(code, None)
        reload_catalogs()
        self.changed.emit()
        if code == language():
            self.wording_changed.emit()
