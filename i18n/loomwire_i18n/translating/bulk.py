"""Changes to many translations at once, which can be undone."""

from collections.abc import Iterable
from typing import NamedTuple

from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.text import Reason, Refusal
from loomwire_i18n.translating.messages import Texts
from loomwire_i18n.translating.progress import LanguageProgress, TranslationEntry
from loomwire_i18n.translating.stack import CatalogStack, TranslationChange
from loomwire_i18n.translating.states import Record


class Proposal(NamedTuple):
    """New texts for an entry, as it was when they were worked out."""

    entry: TranslationEntry
    texts: Texts
    record: Record

    @property
    def key(self) -> str:
        return self.entry.message.key


def read_progress(stack: CatalogStack, language: str) -> LanguageProgress:
    """Of a language that can be translated into, and whose files are sound. Otherwise it raises `Refusal`."""
    if language == SOURCE_LANGUAGE:
        raise Refusal(Reason("language_is_source"))
    stack.require(language)
    return LanguageProgress(stack.messages(), stack.read_sound(language))


class BulkChange:
    """Neither applying nor undoing it touches a translation that has been changed in the meantime."""

    def __init__(self, stack: CatalogStack, language: str) -> None:
        self._stack, self.language = stack, language
        self.applied: dict[str, Proposal] = {}
        self._inherited: set[str] = set()  # from a folder below the one that is written
        self._was_draft = False

    def apply(self, proposals: Iterable[Proposal]) -> None:
        """It may be called again, to add to the change."""
        present = read_progress(self._stack, self.language)
        taken = {
            each.key: each
            for each in proposals
            if each.key in present.entries and present.entries[each.key].texts == each.entry.texts
        }
        if not taken:
            return
        self._stack.save(
            self.language, {key: TranslationChange(each.texts, each.record) for key, each in taken.items()}
        )
        self.applied |= taken
        self._was_draft |= present.catalog.is_draft
        for key, each in taken.items():
            if present.catalog.location(each.entry.message).file.parent != self._stack.folder_for(key):
                self._inherited.add(key)

    def undo(self) -> list[str]:
        """Gives the keys that it has put back."""
        present, changes = read_progress(self._stack, self.language).entries, {}
        for key, each in self.applied.items():
            entry = present.get(key)
            if entry and (entry.texts, entry.record) == (each.texts, each.record):
                # A copy of the shipped sentence would hide the next release's.
                before = {} if key in self._inherited else each.entry.texts
                changes[key] = TranslationChange(dict.fromkeys(each.texts, "") | before, each.entry.record)
        if changes:
            self._stack.save(self.language, changes)
            if self._was_draft:
                self._stack.mark_as_draft(self.language)
        return list(changes)
