"""How far the translation into one language has come, sentence by sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from loomwire_i18n.translating.check import FindingCode, TranslationFlaw, accelerator_clashes, flaws_of
from loomwire_i18n.translating.messages import Message, Texts
from loomwire_i18n.translating.stack import Catalog
from loomwire_i18n.translating.states import Record, State


class EntryFilter(StrEnum):
    ALL = auto()
    MISSING = auto()
    STALE = auto()
    UNREVIEWED = auto()
    FAULTY = auto()


@dataclass
class TranslationEntry:
    message: Message
    language: str
    texts: Texts
    record: Record
    clash: TranslationFlaw | None = None

    @property
    def is_stale(self) -> bool:
        return bool(self.texts) and self.record.english != self.message.wording

    @property
    def is_reviewed(self) -> bool:
        return bool(self.texts) and self.record.state is State.REVIEWED and not self.is_stale

    @cached_property
    def flaws(self) -> list[TranslationFlaw]:
        own = flaws_of(self.message, self.language, self.texts, self.record) if self.texts else []
        return [*own, self.clash] if self.clash else own

    @property
    def has_error(self) -> bool:
        return any(flaw.code.is_error for flaw in self.flaws)

    def passes(self, chosen: EntryFilter) -> bool:
        match chosen:
            case EntryFilter.MISSING:
                return not self.texts
            case EntryFilter.STALE:
                return self.is_stale
            case EntryFilter.UNREVIEWED:
                return bool(self.texts) and not self.is_reviewed
            case EntryFilter.FAULTY:
                return any(flaw.code is not FindingCode.TRANSLATION_STALE for flaw in self.flaws)
        return True

    def mentions(self, text: str) -> bool:
        return text.casefold() in "\n".join((self.message.key, self.message.wording, *self.texts.values())).casefold()


class LanguageProgress:
    def __init__(self, messages: Mapping[str, Message], catalog: Catalog) -> None:
        self.catalog = catalog
        clashes = dict(accelerator_clashes(catalog.entries))
        self.entries = {
            key: TranslationEntry(
                each, catalog.language, each.texts_in(catalog.entries), catalog.record(each), clashes.get(key)
            )
            for key, each in messages.items()
        }
        self.translated = sum(bool(entry.texts) for entry in self.entries.values())
        self.reviewed = sum(entry.is_reviewed for entry in self.entries.values())

    def as_typed(self, key: str, typed: Texts) -> TranslationEntry:
        """The entry as it would be if this were saved."""
        message = self.entries[key].message
        texts = {form: text for form, text in typed.items() if text.strip()}
        clashes = dict(accelerator_clashes(self.catalog.entries | {key: "".join(texts.values())}))
        return TranslationEntry(
            message, self.catalog.language, texts, Record(State.TRANSLATED, message.wording), clashes.get(key)
        )
