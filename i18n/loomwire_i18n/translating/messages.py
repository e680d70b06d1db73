"""A key with its English, and the plural forms that a language needs for it."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from loomwire_i18n.formats import plural_form
from loomwire_i18n.text import names_in

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
SINGLE = ""  # the only form of a sentence that has no plural
EVERYDAY_COUNTS = (*range(1, 1001), 0)

_FORM_SUFFIX = re.compile(rf"_({'|'.join(PLURAL_FORMS)})$")

Texts = dict[str, str]  # by form


class Message(NamedTuple):
    key: str
    english: Texts

    @property
    def is_plural(self) -> bool:
        return SINGLE not in self.english

    @property
    def names(self) -> frozenset[str]:
        return names_in(self.wording)

    @property
    def wording(self) -> str:
        """All of the English in one piece, to tell later whether it has changed."""
        return " | ".join(self.english.values())

    def english_for(self, form: str) -> str:
        return self.english.get(form) or self.english["other"]

    def forms(self, language: str) -> tuple[str, ...]:
        """Those that a translation must have."""
        return tuple(counts_by_form(language)) if self.is_plural else (SINGLE,)

    def entry_keys(self) -> dict[str, str]:
        """The key in a catalog of each form that it may have."""
        return {form: f"{self.key}_{form}" for form in PLURAL_FORMS} if self.is_plural else {SINGLE: self.key}

    def texts_in(self, entries: Mapping[str, str]) -> Texts:
        return {form: entries[key] for form, key in self.entry_keys().items() if entries.get(key, "").strip()}


def messages_in(english: Mapping[str, str]) -> dict[str, Message]:
    """Only `_one` beside `_other` makes a plural, since a code such as `division_by_zero` merely looks like one."""
    found = {}
    for key, sentence in english.items():
        stem = stem_of(key)
        if english.get(f"{stem}_one") and english.get(f"{stem}_other") and stem != key:
            found[stem] = Message(stem, {form: english[f"{stem}_{form}"] for form in ("one", "other")})
        elif sentence.strip():
            found[key] = Message(key, {SINGLE: sentence})
    return found


def stem_of(key: str) -> str:
    return _FORM_SUFFIX.sub("", key)


@cache
def counts_by_form(language: str) -> dict[str, list[int]]:
    """The everyday counts that take each form. A form for millions or for fractions has none, and is left out."""
    counts: dict[str, list[int]] = {form: [] for form in PLURAL_FORMS}
    for count in EVERYDAY_COUNTS:
        counts[plural_form(count, language)].append(count)
    return {form: taken for form, taken in counts.items() if taken}


def sample_counts(language: str, form: str) -> list[int]:
    """The first few, and one past twenty, where many languages start over."""
    counts = counts_by_form(language).get(form, [])
    return sorted({*counts[:3], *[count for count in counts if count > 20][:1]})
