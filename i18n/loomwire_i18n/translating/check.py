"""Holds the catalogs to the keys that the source uses."""

from collections.abc import Iterable, Iterator, Sequence

from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.placeholders import COUNT
from loomwire_i18n.text import REASONS, RETIRED, Reason, explain
from loomwire_i18n.translating.findings import Code, Finding
from loomwire_i18n.translating.flaws import (
    accelerator_clashes,
    errors_of,
    flaws_of,
    placeholder_problem,
    plural_missing,
)
from loomwire_i18n.translating.messages import SINGLE, Message, messages_in, stem_of
from loomwire_i18n.translating.shelf import Catalog, Place, Shelf
from loomwire_i18n.translating.source import Need, Use


def check(shelf: Shelf, uses: Sequence[Use], languages: Iterable[str] | None = None) -> list[Finding]:
    english = shelf.read(SOURCE_LANGUAGE)
    if english.broken:
        return list(_file_findings(english))  # there is nothing to hold the others to
    messages = messages_in(english.entries)
    least_needed_first = sorted(uses, key=lambda use: -use.need.value)
    wanted = {use.key: use for use in least_needed_first if use.key and not use.dotted}
    wanted |= {key: Use(english.place(each), key) for key, each in messages.items() if key.startswith(RETIRED)}
    findings = [finding for use in uses if (finding := _source_finding(use, messages))]
    for language in dict.fromkeys(languages or shelf.languages()):
        shelf.require(language)
        catalog = english if language == SOURCE_LANGUAGE else shelf.read(language)
        findings += _file_findings(catalog)
        if not catalog.broken:
            findings += _unused(catalog, wanted, messages)
            for key, use in wanted.items():
                findings += _entry_findings(catalog, messages.get(key) or _without_english(key, use, catalog), use)
    return findings


def _source_finding(use: Use, messages: dict[str, Message]) -> Finding | None:
    if use.key is None:
        reason = Reason("key_not_literal") if use.is_python else Reason("source_unreadable")
        return Finding(Code.KEY_NOT_LITERAL, reason, use.place)
    if use.dotted:
        return Finding(Code.KEY_HAS_DOT, Reason("key_has_dot", name=use.dotted), use.place, None, use.key)
    message = messages.get(use.key)
    if message and use.values is not None:
        taken = message.names | ({COUNT} if message.is_plural else set())
        if problem := placeholder_problem(use.values - taken, taken - use.values):
            return Finding(Code.PLACEHOLDER_MISMATCH, problem, use.place, SOURCE_LANGUAGE, use.key)
    return None


def _file_findings(catalog: Catalog) -> Iterator[Finding]:
    for broken in (*catalog.broken, *catalog.skipped):
        yield Finding(Code.CATALOG_INVALID, explain(broken), Place(broken.path, broken.line), catalog.language)
    for key, place in catalog.repeated.items():
        yield Finding(Code.KEY_DUPLICATE, Reason("key_duplicate"), place, catalog.language, key)
    for key, place in catalog.taken:
        yield Finding(Code.KEY_TAKEN, Reason("key_taken"), place, catalog.language, key)
    for key, flaw in accelerator_clashes(catalog.entries):
        yield Finding(*flaw, catalog.places[key], catalog.language, key)


def _unused(catalog: Catalog, wanted: dict[str, Use], messages: dict[str, Message]) -> Iterator[Finding]:
    for key in catalog.entries:
        stem = stem_of(key)
        is_own = key in wanted and not (key in messages and messages[key].is_plural)
        is_form = stem != key and stem in wanted and (stem not in messages or messages[stem].is_plural)
        if not is_own and not is_form:
            code = (stem if stem in messages else key).removeprefix(REASONS)
            reason = Reason("code_unused", code=code) if key.startswith(REASONS) else Reason("key_unused")
            yield Finding(Code.KEY_UNUSED, reason, catalog.places[key], catalog.language, key)


def _without_english(key: str, use: Use, catalog: Catalog) -> Message:
    """Stands in for a message that English lacks, with the shape that this catalog gives it."""
    is_plural = COUNT in (use.values or ()) and key not in catalog.entries
    return Message(key, {} if is_plural else {SINGLE: ""})


def _entry_findings(catalog: Catalog, message: Message, use: Use) -> Iterator[Finding]:
    language, texts = catalog.language, message.texts_in(catalog.entries)
    if not texts:
        is_brought = use.languages is None or language in use.languages
        is_advice = use.need is Need.ADVISED and not message.wording and language == SOURCE_LANGUAGE
        if is_brought and not catalog.is_draft and (message.wording or use.need is Need.REQUIRED or is_advice):
            reason = Reason("key_missing", language=language)
            yield Finding(Code.KEY_MISSING, reason, use.place, language, message.key, is_advice)
        return
    if not message.wording:
        flaws = [plural_missing(language, form) for form in message.forms(language) if form not in texts]
    elif language == SOURCE_LANGUAGE:
        flaws = list(errors_of(message, language, texts))
    else:
        flaws = flaws_of(message, language, texts, catalog.record(message))
    for flaw in flaws:
        yield Finding(*flaw, catalog.place(message), language, message.key)
