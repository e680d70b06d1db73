"""Cuts a field's text into tokens. It never fails, so that half-typed text can be highlighted."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "True": True, "False": False, "None": None}
KEYWORDS = frozenset({"and", "or", "not", "in", "is", "if", "else", *CONSTANTS})


class TokenKind(Enum):
    BRACE = auto()  # the `{{` or `}}` around an expression
    NAME = auto()  # of a variable
    KEY = auto()  # after a dot, or naming an argument
    FILTER = auto()  # or a test
    KEYWORD = auto()
    NUMBER = auto()
    STRING = auto()
    OPERATOR = auto()  # and whatever is nothing else


class Token(NamedTuple):
    kind: TokenKind
    start: int
    end: int


_NAME = re.compile(r"[^\W\d]\w*")
_INDEX = re.compile(r"\s*(?P<NUMBER>[0-9]+)")
_TOKEN = re.compile(
    rf"""\s*(?:(?P<NAME>{_NAME.pattern})
    |(?P<NUMBER>[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)
    |(?P<STRING>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|['"].*)
    |(?P<OPERATOR>\*\*|//|&&|\|\||[=!<>]=|\S))""",
    re.VERBOSE | re.DOTALL,
)
_NAMES_ARGUMENT = re.compile(r"\s*=(?!=)")


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and text not in KEYWORDS


def tokens(text: str, *, template: bool) -> list[Token]:
    """Text outside `{{ }}` has no token."""
    if not template and not text.lstrip().startswith("{{"):
        return list(_expression(text, 0, in_braces=False))
    found: list[Token] = []
    while (start := text.find("{{", found[-1].end if found else 0)) >= 0:
        found.append(Token(TokenKind.BRACE, start, start + 2))
        found.extend(_expression(text, start + 2, in_braces=True))
    return found


def _expression(text: str, at: int, *, in_braces: bool) -> Iterator[Token]:
    open_objects, before = 0, ("", "")
    while found := (before[1] == "." and _INDEX.match(text, at)) or _TOKEN.match(text, at):
        group = found.lastgroup or ""
        (start, at), word = found.span(group), found[group]
        if in_braces and not open_objects and text.startswith("}}", start):
            yield Token(TokenKind.BRACE, start, start + 2)
            return
        open_objects = max(0, open_objects + (word == "{") - (word == "}"))
        yield Token(_word_kind(word, before, text, at) if group == "NAME" else TokenKind[group], start, at)
        before = (before[1], word)


def _word_kind(word: str, before: tuple[str, str], text: str, end: int) -> TokenKind:
    if before[1] == ".":
        return TokenKind.KEY
    after_is = before[1] == "is" and before[0] != "."
    if before[1] == "|" or (after_is and word != "not") or before == ("is", "not"):
        return TokenKind.FILTER
    if word in KEYWORDS:
        return TokenKind.KEYWORD
    return TokenKind.KEY if before[1] in ("(", ",") and _NAMES_ARGUMENT.match(text, end) else TokenKind.NAME


def rename(text: str, old: str, new: str, *, template: bool) -> str:
    """Renames a variable, and leaves alone keys, filters and text that are spelled the same."""
    for kind, start, end in reversed(tokens(text, template=template)):
        if kind is TokenKind.NAME and text[start:end] == old:
            text = text[:start] + new + text[end:]
    return text
