"""The direction in which a language is written, and the marks that keep text of the other direction apart in it.

Marks are for the eye alone, so sentences get them only where a display has asked: in the window's own thread, a web
page or a mail. Whatever a worker stores or the command line prints has none.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache

from loomwire_i18n.catalog import PSEUDO_LANGUAGES, PSEUDO_RTL_LANGUAGE, SHIPPED_LANGUAGES, language

LEFT_TO_RIGHT_ISOLATE, FIRST_STRONG_ISOLATE, END_OF_ISOLATE = "\u2066", "\u2068", "\u2069"
RIGHT_TO_LEFT_MARK = "\u200f"

_ISOLATE_MARK = re.compile("[\u2066-\u2069]")
_OWN_MARK = re.compile("[\u2066-\u2069\u200f]")
_PARAGRAPH = re.compile("[^\n\r\x1c-\x1e\x85\u2029]+")  # an isolate ends with its paragraph

_is_displayed: ContextVar[bool] = ContextVar("is_displayed", default=False)


def is_right_to_left(code: str | None = None) -> bool:
    """Whether a language, by default the present one, is written from right to left."""
    return _is_right_to_left(code or language())


@cache
def _is_right_to_left(code: str) -> bool:
    if code in (*SHIPPED_LANGUAGES, *PSEUDO_LANGUAGES):  # known without Babel, which is slow to import
        return code == PSEUDO_RTL_LANGUAGE
    from babel import Locale, UnknownLocaleError

    for name in (code, code.partition("_")[0]):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(name).text_direction == "rtl"
    return False


def set_displaying(is_displayed: bool) -> None:
    """Says whether this thread words its sentences for a display. Other threads do not inherit it."""
    _is_displayed.set(is_displayed)


@contextmanager
def displaying(is_displayed: bool = True) -> Iterator[None]:
    before = _is_displayed.set(is_displayed)
    try:
        yield
    finally:
        _is_displayed.reset(before)


def needs_marks() -> bool:
    return _is_displayed.get() and is_right_to_left()


def unmarked(reason: object) -> str:
    """The text of a reason, for keeping as data. Marks that its values came with stay."""
    with displaying(False):
        return str(reason)


def without_marks(shown: str) -> str:
    """Text that was worded for a display, for use as a name or a value."""
    return _OWN_MARK.sub("", shown) if needs_marks() else shown


def isolated(text: str, opening: str = FIRST_STRONG_ISOLATE) -> str:
    """Text that takes its own direction and leaves its neighbours alone, if the reader needs that."""
    if not needs_marks():
        return text
    return _PARAGRAPH.sub(lambda line: opening + _balanced(line[0]) + END_OF_ISOLATE, text)


def left_to_right(text: str) -> str:
    """For code, a path or the way through a flow."""
    return isolated(text, LEFT_TO_RIGHT_ISOLATE)


def _balanced(line: str) -> str:
    """An end too many would close the isolate around the line, and one too few would take that isolate's own."""
    depth = 0

    def kept(mark: re.Match[str]) -> str:
        nonlocal depth
        if mark[0] == END_OF_ISOLATE and not depth:
            return ""
        depth += -1 if mark[0] == END_OF_ISOLATE else 1
        return mark[0]

    return _ISOLATE_MARK.sub(kept, line) + END_OF_ISOLATE * depth


@lru_cache(maxsize=4096)
def strong_directions(text: str) -> str:
    """An `L` or an `R` for each letter."""
    classes = map(unicodedata.bidirectional, text)
    return "".join("L" if each == "L" else "R" for each in classes if each in ("L", "R", "AL"))
