"""The translator's place and unsaved text. It outlives the view, which a save may have made anew."""

from PySide6.QtCore import QObject, Signal

from loomwire_i18n import language, reload_catalogs
from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.translating.messages import Message, Texts
from loomwire_i18n.translating.shelf import Change, Shelf
from loomwire_i18n.translating.states import Record, State
from loomwire_i18n.translating.survey import Entry, Filter, Survey


class Workbench(QObject):
    changed = Signal()
    wording_changed = Signal()  # of the window itself
    view_replaced = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shelf = Shelf.default()
        self.language = self.key = self.search = self.focused = ""
        self.filter, self.scrolled, self.cursor = Filter.ALL, 0, 0
        self.heights = [800, 1200]  # of the table and the entry, in proportion
        # Stays as it is while entries are saved, so that no row goes from under the pointer.
        self.listed: list[str] = []
        self._typed: dict[tuple[str, str], Texts] = {}
        self._surveys: dict[str, tuple[object, Survey]] = {}
        self._english: tuple[object, dict[str, Message]] = (None, {})

    def languages(self) -> list[str]:
        return [code for code in self.shelf.languages() if code != SOURCE_LANGUAGE]

    def survey(self, code: str | None = None) -> Survey:
        code, of_english = code or self.language, self.shelf.stamp(SOURCE_LANGUAGE)
        if self._english[0] != of_english:
            self._english = (of_english, self.shelf.messages())
        stamp = (of_english, self.shelf.stamp(code))
        if code not in self._surveys or self._surveys[code][0] != stamp:
            self._surveys[code] = (stamp, Survey(self._english[1], self.shelf.read(code)))
        return self._surveys[code][1]

    def begin(self) -> None:
        if not self.language:
            self.turn_to(language() if language() in self.languages() else self.languages()[0])

    def turn_to(self, code: str) -> None:
        self.language = code
        self.narrow(self.filter, self.search)

    def narrow(self, chosen: Filter, search: str) -> None:
        self.filter, self.search = chosen, search
        entries = self.survey().entries
        self.listed = [key for key, each in entries.items() if each.passes(chosen) and each.mentions(search.strip())]
        self.go_to(self.key if self.key in self.listed else next(iter(self.listed), ""))

    def go_to(self, key: str) -> None:
        self.key = key
        self.changed.emit()

    def go_to_next(self) -> None:
        if self.key in self.listed[:-1]:
            self.go_to(self.listed[self.listed.index(self.key) + 1])

    @property
    def entry(self) -> Entry | None:
        """The present one, with what has been typed."""
        survey = self.survey()
        if self.key not in survey.entries:
            return None
        return survey.entries[self.key] if self.typed is None else survey.as_typed(self.key, self.typed)

    @property
    def typed(self) -> Texts | None:
        """None if nothing waits to be saved."""
        return self._typed.get((self.language, self.key))

    def type(self, texts: Texts) -> None:
        stored = self.survey().entries[self.key].texts
        if all(text == stored.get(form, "") for form, text in texts.items()):
            self._typed.pop((self.language, self.key), None)
        else:
            self._typed[self.language, self.key] = stored | texts

    def save(self, state: State = State.TRANSLATED) -> None:
        """Raises `Refusal`, and keeps what was typed, if the catalog cannot be written."""
        entry = self.entry
        if entry and (self.typed is not None or state is State.REVIEWED):
            # All forms go together, since in the user's folder they stand in for the shipped ones as a whole.
            texts = dict.fromkeys(self.typed or (), "") | entry.texts
            self.shelf.save(self.language, {self.key: Change(texts, Record(state, entry.message.wording))})
            self._typed.pop((self.language, self.key), None)
            self.announce(self.language)

    def start(self, code: str) -> None:
        self.shelf.start(code)
        reload_catalogs()
        self.filter, self.search = Filter.ALL, ""
        self.turn_to(code)

    def announce(self, code: str) -> None:
        """That this language's catalog has been written."""
        self._surveys.pop(code, None)
        reload_catalogs()
        self.changed.emit()
        if code == language():
            self.wording_changed.emit()
