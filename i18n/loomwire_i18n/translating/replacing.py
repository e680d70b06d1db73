"""Find and replace in a language's translations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loomwire_i18n.translating.bulk import Proposal
from loomwire_i18n.translating.differences import Mark, Piece
from loomwire_i18n.translating.progress import LanguageProgress, TranslationEntry
from loomwire_i18n.translating.states import State
from loomwire_i18n.translating.wording import changed_command

_IN_BRACES = re.compile(r"\{\{.*?\}\}")  # a placeholder, or an expression that is shown as an example


class Search(NamedTuple):
    old: str
    new: str
    match_case: bool = False
    whole_words: bool = False


class Replacement(NamedTuple):
    proposal: Proposal
    pieces: list[list[Piece]]  # for each form
    is_safe: bool  # not if it would change a placeholder or a command, or leave nothing


def replacements(progress: LanguageProgress, search: Search) -> Iterator[Replacement]:
    if not search.old:
        return
    wanted = rf"(?<!\w){re.escape(search.old)}(?!\w)" if search.whole_words else re.escape(search.old)
    pattern = re.compile(wanted, re.NOFLAG if search.match_case else re.IGNORECASE)
    for entry in progress.entries.values():
        if not any(map(pattern.search, entry.texts.values())):
            continue
        pieces = {form: list(_pieces(text, pattern, search)) for form, text in entry.texts.items()}
        texts = {form: "".join(each.text for each in pieces[form] if each.mark is not Mark.REMOVED) for form in pieces}
        if texts != entry.texts:
            # One that is out of date stays so, and a model's stays a model's: only a word of it was looked at.
            record = entry.record
            record = record._replace(state=State.TRANSLATED) if record.state is State.REVIEWED else record
            is_safe = all(_is_safe(entry, form, text) for form, text in texts.items())
            yield Replacement(Proposal(entry, texts, record), list(pieces.values()), is_safe)


def _pieces(text: str, pattern: re.Pattern[str], search: Search) -> Iterator[Piece]:
    """A match may hold a whole placeholder, as when the quotation marks around it are changed, but no part of one."""
    inside = {at for found in _IN_BRACES.finditer(text) for at in range(found.start() + 1, found.end())}
    done = start = 0
    while found := pattern.search(text, start):
        if not inside.isdisjoint(found.span()):
            start = found.start() + 1
            continue
        begins_sentence = found[0][0].isupper() and search.old[0].islower()
        yield Piece(text[done : found.start()])
        yield Piece(found[0], Mark.REMOVED)
        yield Piece(search.new[:1].title() + search.new[1:] if begins_sentence else search.new, Mark.ADDED)
        done = start = found.end()
    yield Piece(text[done:])


def _is_safe(entry: TranslationEntry, form: str, text: str) -> bool:
    before, english = entry.texts[form], entry.message.english_for(form)
    return (
        bool(text.strip())
        and sorted(_IN_BRACES.findall(text)) == sorted(_IN_BRACES.findall(before))
        and changed_command(english, text) in (None, changed_command(english, before))
    )
