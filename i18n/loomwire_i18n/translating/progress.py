"""How far the translation into one language has come, sentence by sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from loomwire_i18n.text import Reason, Refusal
from loomwire_i18n.translating.check import FindingCode, TranslationFlaw, accelerator_clashes, flaws_of
from loomwire_i18n.translating.messages import Message, Texts
from loomwire_i18n.translating.stack import Catalog, CatalogStack
from loomwire_i18n.translating.states import Record, State


class EntryFilter(StrEnum):
    ALL = auto()
    MISSING = auto()
    STALE = auto()
    UNREVIEWED = auto()
    MODEL_TRANSLATED = auto()
    FAULTY = auto()
    DISMISSED = auto()


@dataclass
class TranslationEntry:
    message: Message
    language: str
    texts: Texts
    record: Record
    clash: TranslationFlaw | None = None
    dismissed: frozenset[str] = frozenset()  # codes

    @property
    def is_stale(self) -> bool:
        return bool(self.texts) and self.record.english != self.message.wording

    @property
    def is_reviewed(self) -> bool:
        return bool(self.texts) and self.record.state is State.REVIEWED and not self.is_stale

    @cached_property
    def _all_flaws(self) -> list[TranslationFlaw]:
        own = flaws_of(self.message, self.language, self.texts, self.record) if self.texts else []
        return [*own, self.clash] if self.clash else own

    @property
    def flaws(self) -> list[TranslationFlaw]:
        return [flaw for flaw in self._all_flaws if not flaw.is_among(self.dismissed)]

    @property
    def dismissed_flaws(self) -> list[TranslationFlaw]:
        return [flaw for flaw in self._all_flaws if flaw.is_among(self.dismissed)]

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
            case EntryFilter.MODEL_TRANSLATED:
                return bool(self.texts) and self.record.state is State.MODEL_TRANSLATED
            case EntryFilter.DISMISSED:
                return bool(self.dismissed_flaws)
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
            key: self._entry(each, each.texts_in(catalog.entries), catalog.record(each), clashes.get(key))
            for key, each in messages.items()
        }
        self.translated = sum(bool(entry.texts) for entry in self.entries.values())
        self.reviewed = sum(entry.is_reviewed for entry in self.entries.values())

    def as_typed(self, key: str, typed: Texts) -> TranslationEntry:
        """The entry as it would be if this were saved."""
        message = self.entries[key].message
        texts = {form: text for form, text in typed.items() if text.strip()}
        clashes = dict(accelerator_clashes(self.catalog.entries | {key: "".join(texts.values())}))
        return self._entry(message, texts, Record(State.TRANSLATED, message.wording), clashes.get(key))

    def _entry(self, message: Message, texts: Texts, record: Record, clash: TranslationFlaw | None) -> TranslationEntry:
        return TranslationEntry(
            message, self.catalog.language, texts, record, clash, self.catalog.dismissed(message, texts)
        )


def set_dismissed(stack: CatalogStack, language: str, key: str, code: str, is_dismissed: bool) -> None:
    """Dismisses one warning of a saved translation, or brings it back."""
    stack.require(language)
    catalog = stack.read_sound(language)
    message = stack.messages().get(key)
    entry = message and LanguageProgress({key: message}, catalog).entries[key]
    codes = {flaw.code for flaw in (*entry.flaws, *entry.dismissed_flaws) if flaw.code.is_dismissible} if entry else ()
    if not entry or code not in codes:
        raise Refusal(Reason("warning_not_found", key=key, code=code))
    stack.dismiss(language, {key: entry.dismissed | {code} if is_dismissed else entry.dismissed - {code}})
