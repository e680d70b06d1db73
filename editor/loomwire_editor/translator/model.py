"""The Translate view's selection and unsaved text. It outlives the view, which a save may rebuild."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from loomwire_i18n import Reason, language, reload_catalogs, tr
from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.translating.bulk import BulkChange
from loomwire_i18n.translating.glossary import concepts
from loomwire_i18n.translating.memory import TranslationMemory, identical_translations
from loomwire_i18n.translating.messages import Message, Texts
from loomwire_i18n.translating.progress import EntryFilter, LanguageProgress, TranslationEntry, set_dismissed
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record, State


class _Reading(NamedTuple):
    """A language's progress, with the state of its files and the glossary that it was checked against."""

    stamp: object
    glossary: object
    progress: LanguageProgress


class Work(NamedTuple):
    """Something that goes on in the background."""

    text: str
    stop: Callable[[], object]


class Report(NamedTuple):
    """What came of a change to many sentences."""

    text: str
    change: BulkChange | None
    refused: Mapping[str, Reason]  # by key
    is_trouble: bool


class TranslatorModel(QObject):
    changed = Signal()
    entry_changed = Signal()  # with `changed`, and at each keystroke
    wording_changed = Signal()  # of the window itself
    work_changed = Signal()
    view_replaced = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.stack = CatalogStack.default()
        self.language = self.key = self.search = self.focused = ""
        self.filter: EntryFilter | None = EntryFilter.ALL  # None for the sentences of `last_change`
        self.scrolled = self.cursor = 0
        self.work: Work | None = None
        self.shown_report: Report | None = None
        self._changes: list[BulkChange] = []
        self._memory: tuple[LanguageProgress, TranslationMemory] | None = None
        self.widths = [3000, 4500, 4500]  # of the three columns, in proportion
        # Stays as it is while entries are saved, so that no row goes from under the pointer.
        self.listed: list[str] = []
        self._typed: dict[tuple[str, str], Texts] = {}
        self._progress_by_language: dict[str, _Reading] = {}
        self._english: tuple[object, dict[str, Message]] = (None, {})
        self.changed.connect(self.entry_changed)

    def languages(self) -> list[str]:
        return [code for code in self.stack.languages() if code != SOURCE_LANGUAGE]

    def progress(self, code: str | None = None) -> LanguageProgress:
        code, of_english = code or self.language, self.stack.stamp(SOURCE_LANGUAGE)
        if self._english[0] != of_english:
            self._english = (of_english, self.stack.messages())
        stamp, before = (of_english, self.stack.stamp(code)), self._progress_by_language.get(code)
        if before and (before.stamp, before.glossary) == (stamp, concepts()):
            return before.progress
        progress = LanguageProgress(self._english[1], self.stack.read(code))
        if before and before.glossary == concepts():  # an entry that is as it was need not be checked again
            known = before.progress.entries
            progress.entries |= {key: known[key] for key, each in progress.entries.items() if known.get(key) == each}
        self._progress_by_language[code] = _Reading(stamp, concepts(), progress)
        return progress

    def memory(self) -> TranslationMemory:
        progress = self.progress()
        if not self._memory or self._memory[0] is not progress:
            self._memory = progress, TranslationMemory(progress)
        return self._memory[1]

    def begin(self) -> None:
        if not self.language:
            self.select_language(language() if language() in self.languages() else self.languages()[0])

    def select_language(self, code: str) -> None:
        self.language = code
        self.apply_filter(self.filter or EntryFilter.ALL, self.search)

    def apply_filter(self, chosen: EntryFilter | None, search: str) -> None:
        self.filter, self.search = chosen, search
        found = (each for each in self.progress().entries.values() if each.mentions(search.strip()))
        self.listed = [each.message.key for each in found if self.passes(each, chosen)]
        self.go_to(self.key if self.key in self.listed else next(iter(self.listed), ""))

    def passes(self, entry: TranslationEntry, chosen: EntryFilter | None) -> bool:
        if chosen:
            return entry.passes(chosen)
        return self.last_change is not None and entry.message.key in self.last_change.applied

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

    def go_by(self, rows: int) -> None:
        if self.key in self.listed and 0 <= (row := self.listed.index(self.key) + rows) < len(self.listed):
            self.go_to(self.listed[row])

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

    def being_typed(self, code: str) -> set[str]:
        return {key for typed_in, key in self._typed if typed_in == code}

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

    def set_dismissed(self, code: str, is_dismissed: bool) -> None:
        set_dismissed(self.stack, self.language, self.key, code, is_dismissed)
        self._forget(self.language)
        self.changed.emit()

    def fill_identical(self) -> None:
        change = BulkChange(self.stack, self.language)
        change.apply(identical_translations(self.progress()))
        count = len(change.applied)
        self.report(tr("translator.filled", count=count) if count else tr("translator.none_identical"), change)

    @property
    def last_change(self) -> BulkChange | None:
        """The one that `undo` would take back, in the present language."""
        return next((each for each in reversed(self._changes) if each.language == self.language), None)

    def list_changed(self) -> None:
        self.save()
        self.apply_filter(None, "")

    def undo(self) -> None:
        self.save()
        if change := self.last_change:
            undone = len(change.undo())
            self._changes.remove(change)
            lines = [tr("translator.undone", count=undone)]
            lines += [tr("translator.undo_kept", count=kept)] if (kept := len(change.applied) - undone) else []
            self.shown_report = Report("\n".join(lines), None, {}, False)
            self._announce_many(change.language)

    def report(
        self, text: str, change: BulkChange, refused: Mapping[str, Reason] = {}, *, is_trouble: bool = False
    ) -> None:
        self._changes += [change] if change.applied else []
        self.shown_report = Report(text, change, refused, is_trouble)
        self._announce_many(change.language)

    def close_report(self) -> None:
        self.shown_report = None
        self.changed.emit()

    def show_work(self, text: str | None, stop: Callable[[], object] = str) -> None:
        self.work = None if text is None else Work(text, stop)
        self.work_changed.emit()

    def _announce_many(self, code: str) -> None:
        self.announce(code)
        if self.filter is None and code == self.language:
            self.apply_filter(None if self.last_change else EntryFilter.ALL, self.search)

    def _forget(self, code: str) -> None:
        """A file's stamp may miss a write that comes soon after another."""
        if before := self._progress_by_language.get(code):
            self._progress_by_language[code] = before._replace(stamp=None)

    def start(self, code: str) -> None:
        self.stack.start(code)
        reload_catalogs()
        self.filter, self.search = EntryFilter.ALL, ""
        self.select_language(code)

    def announce(self, code: str) -> None:
        """That this language's catalog has been written."""
        self._forget(code)
        reload_catalogs()
        self.changed.emit()
        if code == language():
            self.wording_changed.emit()
