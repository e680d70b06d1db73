"""Has a language model draft missing translations, and holds each draft to the check."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from babel import Locale

from loomwire_i18n.catalog import SOURCE_LANGUAGE, speaking
from loomwire_i18n.formats import locale_name
from loomwire_i18n.text import Reason, Refusal
from loomwire_i18n.translating.bulk import Proposal
from loomwire_i18n.translating.check import FindingCode, TranslationFlaw
from loomwire_i18n.translating.glossary import concepts_in
from loomwire_i18n.translating.memory import TranslationMemory
from loomwire_i18n.translating.messages import Message, Texts, sample_counts
from loomwire_i18n.translating.notes import note_for
from loomwire_i18n.translating.progress import LanguageProgress
from loomwire_i18n.translating.states import Record, State

# Takes the instructions, the question and the names of the texts to give. Raises `Refusal`.
Ask = Callable[[str, str, Sequence[str]], Mapping[str, str]]

_SIZES_BY_ATTEMPT = (20, 5, 1)  # sentences in one question
_MOST_CHARACTERS = 2000  # of English in one question, so that a small model's answer is not cut off
_MOST_WORDS_KEPT = 3  # "Code" may well stay as it is, but no sentence does
# The other warnings often hold for a good translation. They get a second attempt, and are then left to the reviewer.
_NEVER_KEPT = {
    FindingCode.COMMAND_CHANGED,
    FindingCode.NUMBER_CHANGED,
    FindingCode.PUNCTUATION_DIFFERS,
    FindingCode.WHITESPACE_DIFFERS,
}

# For the model, and so the same in every language.
_INSTRUCTIONS = """\
You translate the interface of Loomwire, a desktop program for drawing and running automation flows, from English \
into {language} ({code}). The question lists sentences as JSON. Give each translation under its name in "give".
- Keep each placeholder, such as {{{{name}}}} or {{{{count, number}}}}, exactly as it is. You may move it.
- Leave commands, flags, file patterns, identifiers and expressions in English. Keep numbers, line breaks and the \
final punctuation.
- An & before a letter marks a menu's key: keep one.
- Where "give" has several names, each is a plural form, and "counts" has numbers that take it.
- Use the words of "glossary", inflected as needed: other forms of a word follow it after commas.
- Keep to the tone and terms of "similar".
- "key" and "note" say where a sentence shows and what fills its placeholders. Be as short as the English.
- "rejected" is an earlier attempt. Mend its "problems"."""


class AnswerUnusable(Refusal):
    """The model has answered, but not with the texts. It may do better with a shorter question."""


@dataclass
class DraftBatch:
    drafts: dict[str, Proposal] = field(default_factory=dict)
    refused: dict[str, Reason] = field(default_factory=dict)  # by key, with what was wrong with the last attempt
    stopped: Reason | None = None  # why there is no use in going on


def batches(messages: Sequence[Message], size: int = _SIZES_BY_ATTEMPT[0]) -> Iterator[list[Message]]:
    batch: list[Message] = []
    for message in messages:
        if batch and (len(batch) == size or sum(len(each.wording) for each in (*batch, message)) > _MOST_CHARACTERS):
            yield batch
            batch = []
        batch.append(message)
    if batch:
        yield batch


def draft_batch(progress: LanguageProgress, messages: Sequence[Message], ask: Ask) -> DraftBatch:
    """Drafts those that are still missing. It saves nothing."""
    return _Drafter(progress, ask).draft(messages)


class _Drafter:
    def __init__(self, progress: LanguageProgress, ask: Ask) -> None:
        self._progress, self._ask, self._language = progress, ask, progress.catalog.language
        self._memory, self._batch = TranslationMemory(progress), DraftBatch()
        self._rejected: dict[str, tuple[Texts, list[TranslationFlaw]]] = {}
        self._has_answered = False

    def draft(self, messages: Sequence[Message]) -> DraftBatch:
        batch, entries = self._batch, self._progress.entries
        waiting = asked = [each for each in messages if each.key in entries and not entries[each.key].texts]
        try:
            for attempt, size in enumerate(_SIZES_BY_ATTEMPT):
                for part in batches(waiting, size):
                    self._attempt(part)
                again = batch.refused.keys() | (() if attempt else self._rejected.keys())
                waiting = [each for each in waiting if each.key in again]
        except Refusal as refusal:
            batch.stopped, batch.refused = refusal.reason, {}  # they have not had all their attempts
        if len(asked) > 1 and batch.refused and not self._has_answered:
            batch.stopped, batch.refused = next(iter(batch.refused.values())), {}
        return batch

    def _attempt(self, messages: Sequence[Message]) -> None:
        names = [
            {form: f"s{number}_{form}".rstrip("_") for form in message.forms(self._language)}
            for number, message in enumerate(messages, 1)
        ]
        language = Locale.parse(locale_name(self._language)).english_name
        question = {"glossary": self._glossary(messages), "sentences": list(map(self._described, messages, names))}
        try:
            answer = self._ask(
                _INSTRUCTIONS.format(language=language, code=self._language),
                json.dumps(question, ensure_ascii=False),
                [name for by_form in names for name in by_form.values()],
            )
        except AnswerUnusable as unusable:
            self._batch.refused |= {
                each.key: unusable.reason for each in messages if each.key not in self._batch.drafts
            }
            return
        self._has_answered = True
        for message, by_form in zip(messages, names, strict=True):
            self._judge(message, {form: _trimmed(answer[name], message) for form, name in by_form.items()})

    def _judge(self, message: Message, texts: Texts) -> None:
        key, batch = message.key, self._batch
        entry = self._progress.as_typed(key, texts)
        faults = [flaw.reason for flaw in entry.flaws if _is_fault(flaw, message)]
        if not entry.texts:
            faults.append(Reason("draft_empty"))
        if entry.flaws:
            self._rejected[key] = texts, entry.flaws
        if not faults:
            record = Record(State.MODEL_TRANSLATED, message.wording)
            batch.drafts[key] = Proposal(self._progress.entries[key], entry.texts, record)
            batch.refused.pop(key, None)
        elif key not in batch.drafts:
            batch.refused[key] = faults[0]

    def _glossary(self, messages: Sequence[Message]) -> list[dict[str, str | None]]:
        found = {each.english: each for message in messages for each in concepts_in(message.wording)}
        return [
            {"english": english, "meaning": each.meaning, "word": each.words.get(self._language)}
            for english, each in found.items()
        ]

    def _described(self, message: Message, names: dict[str, str]) -> dict[str, Any]:
        texts, flaws = self._rejected.get(message.key, ({}, []))
        with speaking(SOURCE_LANGUAGE):
            problems = [str(flaw.reason) for flaw in flaws]
        described = {
            "key": message.key,
            "english": message.english if message.is_plural else message.wording,
            "give": list(names.values()),
            "counts": message.is_plural and {name: sample_counts(self._language, form) for form, name in names.items()},
            "note": note_for(message.key).lines(),
            "similar": [
                {"english": match.english, "translation": " | ".join(match.entry.texts.values())}
                for match in self._memory.similar(message)
            ],
            "rejected": {names[form]: text for form, text in texts.items()},
            "problems": problems,
        }
        return {name: value for name, value in described.items() if value}


def _is_fault(flaw: TranslationFlaw, message: Message) -> bool:
    if flaw.code is FindingCode.TRANSLATION_SAME:
        return any(len(english.split()) > _MOST_WORDS_KEPT for english in message.english.values())
    return flaw.code.is_error or flaw.code in _NEVER_KEPT


def _trimmed(text: str, message: Message) -> str:
    return text.strip() if message.wording == message.wording.strip() else text
