"""Checks the catalogs against the keys that the source uses, and each translation against its English."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple

from loomwire_i18n.aliases import entry_key
from loomwire_i18n.catalog import SOURCE_LANGUAGE, UnreadableFile, is_own_key
from loomwire_i18n.text import COUNT, PLACEHOLDER, REASONS, RETIRED, Reason, explain, names_in
from loomwire_i18n.translating.fit import fit_problem
from loomwire_i18n.translating.glossary import broken_glossaries
from loomwire_i18n.translating.messages import (
    SINGLE,
    Message,
    Texts,
    counts_by_form,
    messages_in,
    sample_counts,
    stem_of,
)
from loomwire_i18n.translating.notes import Note, note_for
from loomwire_i18n.translating.source import KeyUse, Need
from loomwire_i18n.translating.stack import Catalog, CatalogStack, FileLine
from loomwire_i18n.translating.states import Record, State
from loomwire_i18n.translating.wording import changed_command, changed_number, changed_punctuation, unused_term


class FindingCode(StrEnum):
    KEY_MISSING = auto()
    KEY_UNUSED = auto()
    KEY_DUPLICATE = auto()
    KEY_TAKEN = auto()
    CATALOG_INVALID = auto()
    KEY_NOT_LITERAL = auto()
    KEY_HAS_DOT = auto()
    PLACEHOLDER_MISMATCH = auto()
    PLURAL_MISSING = auto()
    TRANSLATION_STALE = auto()
    TRANSLATION_SAME = auto()
    ACCELERATOR_CLASH = auto()
    WHITESPACE_DIFFERS = auto()
    GLOSSARY_UNUSED = auto()
    COMMAND_CHANGED = auto()
    NUMBER_CHANGED = auto()
    PUNCTUATION_DIFFERS = auto()
    TEXT_TOO_LONG = auto()
    NOTE_MISSING = auto()

    @property
    def is_error(self) -> bool:
        return self not in _WARNINGS

    @property
    def is_dismissible(self) -> bool:
        return self in _DISMISSIBLE


_DISMISSIBLE = {
    FindingCode.TRANSLATION_SAME,
    FindingCode.WHITESPACE_DIFFERS,
    FindingCode.GLOSSARY_UNUSED,
    FindingCode.COMMAND_CHANGED,
    FindingCode.NUMBER_CHANGED,
    FindingCode.PUNCTUATION_DIFFERS,
    FindingCode.TEXT_TOO_LONG,
}
_WARNINGS = {
    *_DISMISSIBLE,
    FindingCode.KEY_TAKEN,
    FindingCode.TRANSLATION_STALE,
    FindingCode.ACCELERATOR_CLASH,
    FindingCode.NOTE_MISSING,
}


class TranslationFlaw(NamedTuple):
    code: FindingCode
    reason: Reason

    def is_among(self, dismissed: Container[str]) -> bool:
        return self.code.is_dismissible and self.code in dismissed


class CatalogFinding(NamedTuple):
    code: FindingCode
    reason: Reason
    location: FileLine
    language: str | None = None  # None for the source's own mistakes
    key: str | None = None
    is_advice: bool = False  # a warning, whatever its code

    @property
    def is_error(self) -> bool:
        return self.code.is_error and not self.is_advice

    @property
    def message(self) -> str:
        if self.code is FindingCode.CATALOG_INVALID:
            return str(self.reason)  # which names the place itself
        return ": ".join(str(part) for part in (self.location, self.key, self.reason) if part)

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code.value,
            "severity": "error" if self.is_error else "warning",
            "language": self.language,
            "key": self.key,
            "message": self.message,
        }


_ACCELERATOR = re.compile(r"(?<!&)&(\w)")


def flaws_of(message: Message, language: str, texts: Texts, record: Record) -> list[TranslationFlaw]:
    """For a key that has some text. Those that were dismissed are among them."""
    flaws = [*errors_of(message, language, texts)]
    if record.english != message.wording:
        flaws.append(
            TranslationFlaw(FindingCode.TRANSLATION_STALE, Reason("translation_stale", english=record.english))
        )
    pairs = [(text, message.english_for(form)) for form, text in texts.items()]
    if record.state is not State.REVIEWED and all(text == english and _has_words(text) for text, english in pairs):
        flaws.append(TranslationFlaw(FindingCode.TRANSLATION_SAME, Reason("translation_same")))
    if any(_whitespace(text) != _whitespace(english) for text, english in pairs):
        flaws.append(TranslationFlaw(FindingCode.WHITESPACE_DIFFERS, Reason("whitespace_differs")))
    found = {
        code: reason
        for text, english in pairs
        for code, reason in _slips(message.key, english, text, language)
        if reason
    }
    return [*flaws, *map(TranslationFlaw, found, found.values())]


def _slips(key: str, english: str, text: str, language: str) -> Iterator[tuple[FindingCode, Reason | None]]:
    if text != english:
        yield FindingCode.GLOSSARY_UNUSED, unused_term(english, text, language, note_for(key).everyday)
        yield FindingCode.COMMAND_CHANGED, changed_command(english, text)
        yield FindingCode.NUMBER_CHANGED, changed_number(english, text)
        yield FindingCode.PUNCTUATION_DIFFERS, changed_punctuation(english, text, language)
        yield FindingCode.TEXT_TOO_LONG, fit_problem(key, text)


def errors_of(message: Message, language: str, texts: Texts) -> Iterator[TranslationFlaw]:
    lacking: set[str] = set()
    unknown: set[str] = set()
    for form, text in texts.items():
        lacking |= message.names - names_in(text) - ({COUNT} if _is_one_number(language, form) else set())
        unknown |= names_in(text) - message.names - ({COUNT} if message.is_plural else set())
        unknown |= set() if _in_braces(message.wording) else _in_braces(text)
    if problem := placeholder_problem(lacking, unknown):
        yield TranslationFlaw(FindingCode.PLACEHOLDER_MISMATCH, problem)
    for form in message.forms(language):
        if form not in texts:
            yield plural_missing(language, form)


def plural_missing(language: str, form: str) -> TranslationFlaw:
    counts = ", ".join(map(str, sample_counts(language, form)))
    return TranslationFlaw(FindingCode.PLURAL_MISSING, Reason("plural_missing", form=form, counts=counts))


def placeholder_problem(lacking: Iterable[str], unknown: Iterable[str]) -> Reason | None:
    lacking, unknown = _braced(lacking), _braced(unknown)
    if lacking and unknown:
        return Reason("placeholder_swapped", lacking=lacking, unknown=unknown)
    if lacking:
        return Reason("placeholder_lacking", lacking=lacking)
    return Reason("placeholder_unknown", unknown=unknown) if unknown else None


def _braced(names: Iterable[str]) -> str:
    return " ".join("{{" + name + "}}" for name in sorted(names))


def accelerator_clashes(entries: Mapping[str, str]) -> Iterator[tuple[str, TranslationFlaw]]:
    """The keys of one group are the items of one menu. A group's `title` stands a level up, in the menu bar."""
    taken: dict[tuple[str, str], list[str]] = {}
    for key, text in entries.items():
        if "&" in text and (found := _ACCELERATOR.search(text)):
            taken.setdefault((key.removesuffix(".title").rpartition(".")[0], found[1].upper()), []).append(key)
    for (_, letter), keys in taken.items():
        for key in keys if len(keys) > 1 else ():
            others = ", ".join(other for other in keys if other != key)
            yield (
                key,
                TranslationFlaw(
                    FindingCode.ACCELERATOR_CLASH, Reason("accelerator_clash", letter=letter, others=others)
                ),
            )


def _in_braces(text: str) -> set[str]:
    """What looks like a placeholder and is none. English has some, where it shows an expression."""
    return set(re.findall(r"\{\{(.*?)\}\}", PLACEHOLDER.sub("", text)))


def _is_one_number(language: str, form: str) -> bool:
    """Whether the form may say "a node". Not in Ukrainian, where the form for 1 is also the one for 21."""
    counts = counts_by_form(language).get(form, [])
    return bool(counts) and sum(count > 0 for count in counts) <= 1


def _has_words(text: str) -> bool:
    """`GET` and `{{name}}: {{value}}` are the same in every language."""
    return any(map(str.islower, PLACEHOLDER.sub("", text)))


def _whitespace(text: str) -> tuple[bool, bool, int]:
    return text[:1].isspace(), text[-1:].isspace(), text.count("\n")


def check(stack: CatalogStack, uses: Sequence[KeyUse], languages: Iterable[str] | None = None) -> list[CatalogFinding]:
    english = stack.read(SOURCE_LANGUAGE)
    if english.broken:
        return list(_file_findings(english))  # there is nothing to hold the others to
    messages = messages_in(english.entries)
    uses = [use._replace(key=entry_key(use.key)) if use.key and use.key not in messages else use for use in uses]
    least_needed_first = sorted(uses, key=lambda use: -use.need.value)
    wanted = {use.key: use for use in least_needed_first if use.key and not use.dotted}
    wanted |= {key: KeyUse(english.location(each), key) for key, each in messages.items() if key.startswith(RETIRED)}
    findings = [finding for use in uses if (finding := _source_finding(use, messages))]
    findings += [_unreadable(file, None) for file in broken_glossaries()]
    for language in dict.fromkeys(languages or stack.languages()):
        stack.require(language)
        catalog = english if language == SOURCE_LANGUAGE else stack.read(language)
        findings += _file_findings(catalog)
        if catalog is english:
            findings += _note_findings(stack, english, {key: messages[key] for key in wanted if key in messages})
        if not catalog.broken:
            findings += _unused(catalog, wanted, messages)
            for key, use in wanted.items():
                findings += _entry_findings(catalog, messages.get(key) or _without_english(key, use, catalog), use)
    return findings


def _source_finding(use: KeyUse, messages: dict[str, Message]) -> CatalogFinding | None:
    if use.key is None:
        reason = Reason("key_not_literal") if use.is_python else Reason("source_unreadable")
        return CatalogFinding(FindingCode.KEY_NOT_LITERAL, reason, use.location)
    if use.dotted:
        return CatalogFinding(
            FindingCode.KEY_HAS_DOT, Reason("key_has_dot", name=use.dotted), use.location, None, use.key
        )
    message = messages.get(use.key)
    if message and use.values is not None:
        taken = message.names | ({COUNT} if message.is_plural else set())
        if problem := placeholder_problem(use.values - taken, taken - use.values):
            return CatalogFinding(FindingCode.PLACEHOLDER_MISMATCH, problem, use.location, SOURCE_LANGUAGE, use.key)
    return None


def _unreadable(file: UnreadableFile, language: str | None) -> CatalogFinding:
    return CatalogFinding(FindingCode.CATALOG_INVALID, explain(file), FileLine(file.path, file.line), language)


def _file_findings(catalog: Catalog) -> Iterator[CatalogFinding]:
    yield from (_unreadable(file, catalog.language) for file in (*catalog.broken, *catalog.skipped))
    for key, location in catalog.repeated.items():
        yield CatalogFinding(FindingCode.KEY_DUPLICATE, Reason("key_duplicate"), location, catalog.language, key)
    for key, location in catalog.taken:
        yield CatalogFinding(FindingCode.KEY_TAKEN, Reason("key_taken"), location, catalog.language, key)
    for key, flaw in accelerator_clashes(catalog.entries):
        yield CatalogFinding(*flaw, catalog.locations[key], catalog.language, key)


def _note_findings(stack: CatalogStack, english: Catalog, messages: dict[str, Message]) -> Iterator[CatalogFinding]:
    notes, broken = stack.notes()
    yield from (_unreadable(file, SOURCE_LANGUAGE) for file in broken)
    first_without_note: dict[tuple[str, bool], str] = {}
    for key, message in () if broken else messages.items():
        note, reason = notes.get(key, Note()), None
        if not note.about and not key.startswith(RETIRED):  # a plug-in is not held to Loomwire's sentences
            other = first_without_note.setdefault((message.wording, is_own_key(key)), key)
            reason = Reason("note_missing_for_twin", other=other) if other != key else None
        lacking = message.names - {name for name, filling in note.values.items() if all(filling)}
        if lacking and key.startswith((REASONS, RETIRED)):
            reason = Reason("note_missing", placeholders=_braced(lacking))
        if reason:
            yield CatalogFinding(FindingCode.NOTE_MISSING, reason, english.location(message), SOURCE_LANGUAGE, key)


def _unused(catalog: Catalog, wanted: dict[str, KeyUse], messages: dict[str, Message]) -> Iterator[CatalogFinding]:
    for key in catalog.entries:
        stem = stem_of(key)
        is_own = key in wanted and not (key in messages and messages[key].is_plural)
        is_form = stem != key and stem in wanted and (stem not in messages or messages[stem].is_plural)
        if not is_own and not is_form:
            code = (stem if stem in messages else key).removeprefix(REASONS)
            reason = Reason("code_unused", code=code) if key.startswith(REASONS) else Reason("key_unused")
            yield CatalogFinding(FindingCode.KEY_UNUSED, reason, catalog.locations[key], catalog.language, key)


def _without_english(key: str, use: KeyUse, catalog: Catalog) -> Message:
    """Stands in for a message that English lacks, with the shape that this catalog gives it."""
    is_plural = COUNT in (use.values or ()) and key not in catalog.entries
    return Message(key, {} if is_plural else {SINGLE: ""})


def _entry_findings(catalog: Catalog, message: Message, use: KeyUse) -> Iterator[CatalogFinding]:
    language, texts = catalog.language, message.texts_in(catalog.entries)
    if not texts:
        is_brought = use.languages is None or language in use.languages
        is_advice = use.need is Need.ADVISED and not message.wording and language == SOURCE_LANGUAGE
        if is_brought and not catalog.is_draft and (message.wording or use.need is Need.REQUIRED or is_advice):
            reason = Reason("key_missing", language=language)
            yield CatalogFinding(FindingCode.KEY_MISSING, reason, use.location, language, message.key, is_advice)
        return
    if not message.wording:
        flaws = [plural_missing(language, form) for form in message.forms(language) if form not in texts]
    elif language == SOURCE_LANGUAGE:
        flaws = list(errors_of(message, language, texts))
    else:
        dismissed = catalog.dismissed(message, texts)
        flaws = [
            each for each in flaws_of(message, language, texts, catalog.record(message)) if not each.is_among(dismissed)
        ]
    for flaw in flaws:
        yield CatalogFinding(*flaw, catalog.location(message), language, message.key)
