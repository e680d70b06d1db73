"""The translation memory: sentences with similar English, and how they were translated."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loomwire_i18n.text import PLACEHOLDER
from loomwire_i18n.translating.bulk import Proposal
from loomwire_i18n.translating.check import errors_of
from loomwire_i18n.translating.messages import Message, Texts
from loomwire_i18n.translating.progress import LanguageProgress, TranslationEntry
from loomwire_i18n.translating.states import Record, State

_LEAST_PERCENT = 60
_WORD_START = re.compile(r"\b\w{2,4}")


class Match(NamedTuple):
    english: str  # that the translation was made from
    entry: TranslationEntry
    percent: int  # 100 only for the very same English

    def texts_for(self, message: Message) -> Texts:
        """In the forms that `message` needs, and with its placeholders where those merely have other names."""
        theirs, ours = _placeholders(self.english), _placeholders(message.wording)
        spare, lacking = [name for name in theirs if name not in ours], [name for name in ours if name not in theirs]
        renamed = (
            {old: ours[new] for old, new in zip(spare, lacking, strict=True)} if len(spare) == len(lacking) else {}
        )
        texts = self.entry.texts
        return {
            form: PLACEHOLDER.sub(
                lambda found: renamed.get(found[1], found[0]), texts.get(form) or [*texts.values()][-1]
            )
            for form in message.forms(self.entry.language)
        }


class TranslationMemory:
    def __init__(self, progress: LanguageProgress) -> None:
        self._entries = [entry for entry in progress.entries.values() if entry.texts]
        self._english = [_comparable(entry.record.english) for entry in self._entries]

    def similar(self, message: Message, most: int = 3) -> list[Match]:
        """The closest first, and among equals those that a person has read."""
        from rapidfuzz import fuzz, process

        wanted = _comparable(message.wording)
        starts, found = set(_WORD_START.findall(wanted)), []
        for english, score, place in process.extract(
            wanted, self._english, scorer=fuzz.ratio, score_cutoff=_LEAST_PERCENT, limit=None
        ):
            entry = self._entries[place]
            is_same = entry.record.english == message.wording
            # "Close" and "Clone" share letters, and nothing else.
            if entry.message.key != message.key and (is_same or starts.intersection(_WORD_START.findall(english))):
                found.append(Match(entry.record.english, entry, 100 if is_same else min(99, int(score))))
        matches: dict[tuple[str, ...], Match] = {}
        for match in sorted(found, key=lambda each: (-each.percent, -list(State).index(each.entry.record.state))):
            if len(matches) < most and _is_sound(match.entry):
                matches.setdefault(tuple(match.entry.texts.values()), match)
        return list(matches.values())


def identical_translations(progress: LanguageProgress) -> Iterator[Proposal]:
    """For each missing sentence whose very English has been translated, and always in the same way."""
    missing = [entry for entry in progress.entries.values() if not entry.texts]
    sources: dict[str, list[TranslationEntry]] = {entry.message.wording: [] for entry in missing}
    for entry in progress.entries.values():
        if entry.texts and entry.message.wording in sources and not entry.is_stale and _is_sound(entry):
            sources[entry.message.wording].append(entry)
    for entry in missing:
        same = [each for each in sources[entry.message.wording] if each.message.english == entry.message.english]
        if same and all(each.texts == same[0].texts for each in same):
            # Never reviewed: nobody has read it in this place.
            by_model = all(each.record.state is State.MODEL_TRANSLATED for each in same)
            state = State.MODEL_TRANSLATED if by_model else State.TRANSLATED
            yield Proposal(entry, same[0].texts, Record(state, entry.message.wording))


def _is_sound(entry: TranslationEntry) -> bool:
    return entry.is_stale or not any(errors_of(entry.message, entry.language, entry.texts))


def _comparable(english: str) -> str:
    """A placeholder counts as one character, whatever its name."""
    return PLACEHOLDER.sub("\0", english).lower()


def _placeholders(sentence: str) -> dict[str, str]:
    return {found[1]: found[0] for found in PLACEHOLDER.finditer(sentence)}
