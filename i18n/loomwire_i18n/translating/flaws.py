"""What can be wrong with one translation. The workbench asks at every keystroke."""

import re
from collections.abc import Iterable, Iterator, Mapping

from loomwire_i18n.placeholders import COUNT, PLACEHOLDER, names_in
from loomwire_i18n.text import Reason
from loomwire_i18n.translating.findings import Code, Flaw
from loomwire_i18n.translating.messages import Message, Texts, counts_by_form, sample_counts
from loomwire_i18n.translating.states import Record, State

_ACCELERATOR = re.compile(r"(?<!&)&(\w)")


def flaws_of(message: Message, language: str, texts: Texts, record: Record) -> list[Flaw]:
    """For a key that has some text."""
    flaws = [*errors_of(message, language, texts)]
    if record.english != message.wording:
        flaws.append(Flaw(Code.TRANSLATION_STALE, Reason("translation_stale", english=record.english)))
    pairs = [(text, message.english_for(form)) for form, text in texts.items()]
    if record.state is not State.REVIEWED and all(text == english and _has_words(text) for text, english in pairs):
        flaws.append(Flaw(Code.TRANSLATION_SAME, Reason("translation_same")))
    if any(_whitespace(text) != _whitespace(english) for text, english in pairs):
        flaws.append(Flaw(Code.WHITESPACE_DIFFERS, Reason("whitespace_differs")))
    return flaws


def errors_of(message: Message, language: str, texts: Texts) -> Iterator[Flaw]:
    lacking: set[str] = set()
    unknown: set[str] = set()
    for form, text in texts.items():
        lacking |= message.names - names_in(text) - ({COUNT} if _is_one_number(language, form) else set())
        unknown |= names_in(text) - message.names - ({COUNT} if message.is_plural else set())
        unknown |= set() if _in_braces(message.wording) else _in_braces(text)
    if problem := placeholder_problem(lacking, unknown):
        yield Flaw(Code.PLACEHOLDER_MISMATCH, problem)
    for form in message.forms(language):
        if form not in texts:
            yield plural_missing(language, form)


def plural_missing(language: str, form: str) -> Flaw:
    counts = ", ".join(map(str, sample_counts(language, form)))
    return Flaw(Code.PLURAL_MISSING, Reason("plural_missing", form=form, counts=counts))


def placeholder_problem(lacking: Iterable[str], unknown: Iterable[str]) -> Reason | None:
    lacking, unknown = (" ".join("{{" + name + "}}" for name in sorted(names)) for names in (lacking, unknown))
    if lacking and unknown:
        return Reason("placeholder_swapped", lacking=lacking, unknown=unknown)
    if lacking:
        return Reason("placeholder_lacking", lacking=lacking)
    return Reason("placeholder_unknown", unknown=unknown) if unknown else None


def accelerator_clashes(entries: Mapping[str, str]) -> Iterator[tuple[str, Flaw]]:
    """The keys of one group are the items of one menu. A group's `title` stands a level up, in the menu bar."""
    taken: dict[tuple[str, str], list[str]] = {}
    for key, text in entries.items():
        if "&" in text and (found := _ACCELERATOR.search(text)):
            taken.setdefault((key.removesuffix(".title").rpartition(".")[0], found[1].upper()), []).append(key)
    for (_, letter), keys in taken.items():
        for key in keys if len(keys) > 1 else ():
            others = ", ".join(other for other in keys if other != key)
            yield key, Flaw(Code.ACCELERATOR_CLASH, Reason("accelerator_clash", letter=letter, others=others))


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
