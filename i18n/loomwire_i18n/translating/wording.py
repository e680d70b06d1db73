"""Compares a translation with its English for what should carry over: terms, commands, numbers and punctuation."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container
from functools import lru_cache

from loomwire_i18n.text import PLACEHOLDER, Reason
from loomwire_i18n.translating.glossary import Concept, concepts_in

# What people type, or look for.
_TYPED = re.compile(
    r"""
    `[^`]+` | \{\{[ ].*?[ ]\}\}                                      # code, an expression
    | (?<![\w./-]) (?:loomwire|python[ ]-m|pip|sudo|xvfb-run)
      (?:[ ](?:[a-z][a-z0-9-]*|-[a-z]\b))+                           # a command
    | (?<![\w-]) --[a-z][a-z-]*                                      # a flag
    | (?<=[“ ]) \|[ ][a-z_]+ (?=[”.])                                # a filter
    | \b[A-Za-z]+(?:_[A-Za-z0-9]+)+\b                                # an identifier, a variable of the environment
    | \*\.[a-z.]*[a-z] | \b[a-z]+://                                 # a file pattern, a scheme
    """,
    re.ASCII | re.VERBOSE,
)
# Names, quotations and the direction, in which a word of the glossary is not its concept.
_NAME = re.compile(r"\S*\w[./=]\w\S*|\B\.\w\S*|“[^”]+”|\b[A-Z]{2,}\b|(?<=\w )[A-Z]\w+|to the right")
_NUMBER = re.compile(r"\d+(?:[.,'’\u00a0\u202f\u066b\u066c]\d+| \d{3}(?!\d))*")
_ACCELERATOR = re.compile(r"\(&\w\)|&(?=\w)")

_FINAL_MARKS = {".": ".。．।۔։።။។", "?": "?？؟\u037e", "!": "!！", ":": ":：", "…": "…"}
_CLOSERS = " \u00a0\u202f\n\"'“”‘’«»‹›」』)）\u200e\u200f"
_WITHOUT_FULL_STOPS = {"th", "lo"}

# Words of the glossary that are also everyday verbs or adjectives count only where they stand as nouns.
_BEFORE_A_NOUN = (
    r"\b(?:an?|the|this|these|each|every|its|your|no|one|another|of|all|any|in|into|per"
    r"|first|next|last|failed|paused|waiting|running) "
)
_ALSO_NOT_NOUNS = {"run", "step", "store", "note", "right", "round", "schedule", "watch", "loop", "wire", "notice"}
_NUMBERED = {"run", "step", "round"}  # as in "Run 42 is cancelled"


def changed_command(english: str, text: str) -> Reason | None:
    typed = (found.strip("`") for found in _TYPED.findall(PLACEHOLDER.sub("\0", english)))
    lacking = [each for each in typed if not re.search(rf"(?<![\w-]){re.escape(each)}(?!\B\w)", text, re.ASCII)]
    return Reason("command_changed", command=lacking[0]) if lacking else None


def changed_number(english: str, text: str) -> Reason | None:
    """A number may be grouped in another way, or written in other digits. The translation may have more of them."""
    numbers = _NUMBER.findall(PLACEHOLDER.sub("\0", english))
    wanted, given = Counter(map(_digits, numbers)), Counter(map(_digits, _NUMBER.findall(PLACEHOLDER.sub("\0", text))))
    # A number that the English repeats may be said once, but no other takes its place.
    lost = wanted - given if given.total() >= wanted.total() else wanted.keys() - given.keys()
    lacking = [number for number in numbers if _digits(number) in lost and number != "00"]  # of 9:00
    return Reason("number_changed", number=lacking[0]) if lacking else None


def _digits(number: str) -> str:
    return "".join(str(unicodedata.decimal(each)) for each in number if each.isdecimal())


def changed_punctuation(english: str, text: str, language: str) -> Reason | None:
    wanted, given = _final_mark(english, "en"), _final_mark(text, language)
    if wanted == given or (wanted == "." and not given and language.partition("_")[0] in _WITHOUT_FULL_STOPS):
        return None
    if not wanted and re.search(r"[.:] .*\}\}$", english) and not text.rstrip(_CLOSERS)[:-1].endswith("}}"):
        return None  # a value stood in place of the English full stop, and has moved
    return Reason("punctuation_lacking", mark=wanted) if wanted else Reason("punctuation_added", mark=given)


def _final_mark(text: str, language: str) -> str:
    last = _ACCELERATOR.sub("", text).replace("...", "…").rstrip(_CLOSERS)[-1:]
    if last == ";" and language == "el":
        return "?"
    return next((mark for mark, forms in _FINAL_MARKS.items() if last and last in forms), "")


def unused_term(english: str, text: str, language: str, everyday: Container[str]) -> Reason | None:
    """The `everyday` words have another meaning in this sentence than in the glossary."""
    written = _folded(text)
    for concept in _concepts_meant(english):
        forms = concept.forms(language)
        is_used = any(all(stem in written for stem in _stems(form)) for form in forms)
        if forms and not is_used and concept.english not in everyday:
            return Reason("glossary_unused", english=concept.english, word=forms[0])
    return None


def _concepts_meant(english: str) -> list[Concept]:
    prose = _prose(english)
    return [each for each in concepts_in(prose) if _is_meant(each.english, prose)]


@lru_cache(maxsize=8192)
def _prose(english: str) -> str:
    return _TYPED.sub("\0", _NAME.sub("\0", PLACEHOLDER.sub("0", _ACCELERATOR.sub("", english))))


def _is_meant(term: str, english: str) -> bool:
    numbered = rf"|(?:^|[.,] ){term} 0\b" if term in _NUMBERED else ""
    return term not in _ALSO_NOT_NOUNS or bool(
        re.search(rf"^{term}s?$|{_BEFORE_A_NOUN}{term}s?\b{numbered}", english, re.IGNORECASE)
    )


def _stems(term: str) -> list[str]:
    """The start of each word, which most endings leave alone. Scripts with no case are taken whole."""
    words = re.findall(r"\w+", _folded(term))
    return [word[: max(3, len(word) * 2 // 3)] if word.islower() else word for word in words if len(word) > 2] or words


def _folded(text: str) -> str:
    """Without case and accents, which inflection changes."""
    plain = unicodedata.normalize("NFKD", _ACCELERATOR.sub("", PLACEHOLDER.sub(" ", text)).casefold())
    return re.sub("[\u0300-\u036f]", "", plain)
