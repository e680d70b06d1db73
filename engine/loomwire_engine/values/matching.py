"""Finds known texts inside others, also where they have been percent-encoded or JSON-escaped."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import quote, quote_plus

if TYPE_CHECKING:
    from ahocorasick_rs import BytesAhoCorasick

Span = tuple[int, int]

SHORTEST_ANYWHERE = 8  # a shorter text counts only as a whole word
LONGEST_TEXT = 256  # a longer one is known by its start, and then reaches to the end of the text that holds it

_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", "\b": r"\b", "\f": r"\f", " ": "+"}
_ENTITIES = {"&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos"}
_ADDRESS = re.compile(r"https?://[^/?#]*(([^?#]*)\??([^#]*))", re.IGNORECASE)
_SHORTEST_PART = 20  # a shorter path, such as /api/v2, is ordinary text and holds no token


def utf8(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


class TextFinder:
    """For any number of texts, in the spellings that Loomwire itself would give them."""

    def __init__(self, texts: tuple[str, ...]) -> None:
        self.texts = frozenset(texts)

    @cached_property
    def _forms(self) -> list[tuple[bytes, int]]:
        """Each spelling, with the length of its text."""
        found = {}
        for text in self.texts:
            raw = utf8(text)
            escaped = (json.dumps(text, ensure_ascii=each)[1:-1] for each in (True, False))
            for form in (text, quote(raw), quote(raw, safe=""), quote_plus(raw), *escaped):
                found[utf8(form)] = len(text)
        return list(found.items())

    @cached_property
    def _automaton(self) -> "BytesAhoCorasick":
        from ahocorasick_rs import BytesAhoCorasick, Implementation

        return BytesAhoCorasick([form for form, _ in self._forms], implementation=Implementation.ContiguousNFA)

    def spans(self, content: bytes, *, anywhere: bool = False) -> Iterator[Span]:
        """In bytes. They may overlap."""
        for index, start, end in self._automaton.find_matches_as_indexes(content, overlapping=True):
            length = self._forms[index][1]
            if anywhere or length >= SHORTEST_ANYWHERE or _stands_alone(content, start, end):
                yield start, len(content) if length >= LONGEST_TEXT else end


text_finder = lru_cache(maxsize=128)(TextFinder)


def _stands_alone(content: bytes, start: int, end: int) -> bool:
    before = content[max(start - 6, 0) : start]
    joined_before = before[-1:].isalnum() and not re.search(rb"(\\[nrt]|\\u\w{4}|%\w\w)\Z", before)
    joined_after = end < len(content) and content[end - 1 : end + 1].isalnum()
    return not (joined_before and content[start : start + 1].isalnum()) and not joined_after


def in_characters(spans: list[Span], content: bytes) -> list[Span]:
    places, last, count = {}, 0, 0
    for offset in sorted({end for span in spans for end in span}):
        places[offset] = count = count + len(content[last:offset].decode("utf-8", "surrogatepass"))
        last = offset
    return [(places[start], places[end]) for start, end in spans]


@lru_cache(maxsize=64)
def secret_pattern(secrets: tuple[str, ...]) -> re.Pattern[str] | None:
    """For a few texts, in any spelling that the other side may give them."""
    patterns = ["".join(map(_spellings, form)) for form in sorted(forms_of(secrets), key=len, reverse=True)]
    return re.compile("|".join(patterns)) if patterns else None


def forms_of(secrets: Iterable[str]) -> set[str]:
    return {form for secret in secrets for form in _as_sent(secret) if form.strip()}


def _as_sent(secret: str) -> Iterator[str]:
    yield secret
    yield secret.strip()  # a header loses the white space around its value, and a pasted secret often ends in some
    yield from (line.strip() for line in secret.splitlines() if len(line.strip()) >= _SHORTEST_PART)
    if address := _ADDRESS.match(secret.strip()):
        # A server gets a chat hook's address without its host, and names that part in its "not found".
        yield from (part for part in address.groups() if len(part) >= _SHORTEST_PART)


def _spellings(character: str) -> str:
    """A pattern, since encoders differ in which characters they escape, and in the case of hex digits."""
    raw = utf8(character)
    utf16 = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    percent = "".join(f"%(?:25)?{byte:02x}" for byte in raw)
    unicode_escape = "".join(rf"\\u{unit}" for unit in utf16)
    byte_escape = "".join(rf"\\x{byte:02x}" for byte in raw)
    plain = [character, raw.decode("latin-1")]
    if character in "\"'\\/":
        plain.insert(0, "\\" + character)
    if name := _ENTITIES.get(character):
        code = ord(character)
        plain[:0] = [f"&{name};", f"&#{code};", f"&#0{code};", f"&#x{code:x};"]
    if character in _SHORT_ESCAPES:
        plain.append(_SHORT_ESCAPES[character])
    return f"(?:(?i:{percent}|{unicode_escape}|{byte_escape})|{'|'.join(map(re.escape, dict.fromkeys(plain)))})"
