"""Regular expressions in Python's syntax, run by REAL in linear time and paid for from the budget.

The work must be known from the pattern and the text alone, so that a replay agrees. That rules out an engine that
backtracks until a timeout, such as `regex`. RE2 has no lookarounds, and its word boundaries know only ASCII.

One search is linear, but finding all matches need not be: for each short match of `a*b|a`, the engine first reads to
the end of the text. It does not tell how far it has read, so a second pattern, the probe, measures that. In the probe,
each part of the first one also matches the end of the text. On a piece of the text, it therefore reaches the piece's
end just when the real search reads past it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import tee
from typing import Any

from loomwire_engine.expressions.budget import Budget
from loomwire_i18n import Reason, Refusal

MAX_PATTERN_LENGTH = 10_000

_PART = re.compile(
    r"""(?P<comment>\(\?\#[^)]*\))
    |(?P<flags>\(\?[a-zA-Z]+\))
    |(?P<lacking>\\[1-9](?![0-7]{2})|\\[kQ]|\(\?(?:P=|[>(]))
    |(?P<ahead>\(\?[=!])
    |(?P<behind>\(\?<[=!])
    |(?P<flagged>\(\?[a-zA-Z-]*:)
    |(?P<group>\((?:\?P?<\w+>)?)
    |(?P<close>\))
    |(?P<bar>\|)
    |(?P<repeat>(?:[*+?]|\{(?:\d{1,9}(?:,\d{0,9})?|,\d{0,9})\})[?+]?)
    |(?P<any>\[\^?\]?(?:\\.|[^\]\\])*+\]|\\[pPNxu]\{[^}]*\}|\\[pP]\w|\\[wWdDsS]|\.)
    |(?P<one>\\x\w{2}|\\u\w{4}|\\U\w{8}|\\[0-7]{1,3}|\\?.)""",
    re.VERBOSE | re.DOTALL,
)
_POSIX_CLASS = re.compile(r"\[:[a-z]+:\]")
_IGNORED_IF_VERBOSE = re.compile(r"(?:\s|#.*)*+")
_MARK = r"[^\P{M}\ufe00-\ufe0f]"  # but for those that choose how an emoji looks
_WORD = r"[\w\p{M}]"
_BOUNDARIES = {
    r"\b": f"(?:(?<!{_WORD})(?={_WORD})|(?<={_WORD})(?!{_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
}
_LONGEST_LOOKBEHIND = 256
_FIRST_MARGIN = 64
# At worst, the engine tries all parts of a pattern at each place in the text. In steps, with one for a character:
_CLASS_SIZE, _GROUP_SIZE = 8, 12
_GROUPS_THAT_DOUBLE = 10  # the work, since each step copies where the groups are
_STEPS_PER_WORK = 200
_PROBE_STEPS_PER_WORK = 20
_WORK_PER_MATCH = 10


class Pattern:
    def __init__(self, source: str, flags: int, *, marks: bool = False) -> None:
        import real

        if len(source) > MAX_PATTERN_LENGTH:
            raise Refusal(Reason("pattern_too_large"))
        parts = list(_parts(source := _as_in_python(source)))
        try:
            self._real = real.compile(source, flags)
            if marks and not any(kind in ("flags", "flagged") and "a" in text for kind, text in parts):
                parts = list(_parts(source := "".join(_with_marks(parts))))
                self._real = real.compile(source, flags)
            probe, self._size = _probe(iter(parts))
            self._probe: Any = real.compile(probe, flags)
        except real.error as error:
            raise Refusal(_why_refused(source, error)) from None
        except UnicodeError:
            raise Refusal(Reason("pattern_invalid", near=source.encode(errors="replace").decode()[:20])) from None
        self._looks_back = _LONGEST_LOOKBEHIND if any(kind == "behind" for kind, _ in parts) else 1
        self.groups: int = self._real.groups
        self._size += self._size * self.groups // _GROUPS_THAT_DOUBLE
        self.names: dict[str, int] = dict(self._real.groupindex)

    def search(self, budget: Budget, text: str) -> Any:
        self._pay(budget, len(text))
        return self._real.search(text)

    def matches(self, budget: Budget, text: str) -> Iterator[Any]:
        self._pay(budget, len(text))
        start, after_empty = 0, False
        for match in self._real.finditer(text):
            begin, end = match.span()
            budget.spend(_WORK_PER_MATCH + self._size // _GROUP_SIZE)
            self._pay_for_reading_past(budget, text, start, end, after_empty)
            yield match
            start, after_empty = end, begin == end

    def _pay_for_reading_past(self, budget: Budget, text: str, start: int, end: int, after_empty: bool) -> None:
        """For a search that began at `start`, and whose match ends at `end`."""
        margin, first = _FIRST_MARGIN, max(start - self._looks_back, 0)
        while end + margin < len(text):
            piece = text[first : end + margin]
            found = self._probe.search(piece, start - first)
            if after_empty and found.end() == start - first:  # the search passes over that match the second time
                found = next(each for each in self._probe.finditer(piece, start - first) if each.end() > start - first)
            if found.end() < len(piece) - 1:  # `$` also matches before a last line break
                break
            margin *= 2
            budget.spend(_WORK_PER_MATCH + (end - start + margin) * self._size // _PROBE_STEPS_PER_WORK)

    def _pay(self, budget: Budget, length: int) -> None:
        budget.spend(2 + length * self._size // _STEPS_PER_WORK)


@lru_cache(maxsize=256)
def compile_pattern(source: str, ignorecase: bool = False, multiline: bool = False, marks: bool = False) -> Pattern:
    """Raises `Refusal`. `marks` is for a text that has combining marks."""
    return Pattern(source, re.IGNORECASE * ignorecase | re.MULTILINE * multiline, marks=marks)


def has_marks(text: str) -> bool:
    return compile_pattern(_MARK)._real.search(text) is not None


def _with_marks(parts: list[tuple[str, str]]) -> Iterator[str]:
    """Makes marks part of a word: the vowels of Hindi and Thai, or the dots of an ü as a Mac spells it."""
    groups: list[str] = []
    for kind, text in parts:
        if kind in ("ahead", "behind", "flagged", "group"):
            groups.append(kind)
        elif kind == "close":
            groups.pop()
        elif kind == "any" and r"\w" in text.lower():
            text = _class_with_marks(text if text.startswith("[") else f"[{text}]")
        elif "ahead" not in groups and "behind" not in groups:  # one lookaround cannot hold another
            text = _BOUNDARIES.get(text, text)
        yield text


def _class_with_marks(text: str) -> str:
    if r"\W" not in re.findall(r"\\.", text):
        return _respelt(text, {r"\w": r"\w\p{M}"})
    if text.startswith("[^"):
        return rf"(?:\p{{M}}|{text})"
    return r"(?:[^\w\p{M}]|" + _respelt(text, {r"\w": r"\w\p{M}", r"\W": r"\s"}) + ")"


def _respelt(source: str, escapes: dict[str, str]) -> str:
    return re.sub(r"\\.", lambda found: escapes.get(found[0], found[0]), source, flags=re.DOTALL)


def _as_in_python(source: str) -> str:
    r"""To REAL `\<` is the start of a word, and a comment can be repeated. To Python, neither is so."""
    source = _PART.sub(lambda part: "" if part.lastgroup == "comment" else part[0], source)
    return _respelt(source, {r"\<": "<", r"\>": ">"})


def _parts(source: str) -> Iterator[tuple[str, str]]:
    """Each with its kind. Refuses what the engine lacks, or would silently read otherwise than its author meant."""
    verbose, at, before = [False], 0, ""
    while found := _PART.match(source, next(_IGNORED_IF_VERBOSE.finditer(source, at)).end() if verbose[-1] else at):
        kind, text, at = found.lastgroup or "", found[0], found.end()
        if kind == "lacking" or (kind == "repeat" and text[1:].endswith("+")):
            raise Refusal(Reason("pattern_lacks", part=text))
        if kind == "repeat" and before not in ("any", "one", "close"):
            raise Refusal(Reason("pattern_invalid", near=source[found.start() :][:20]))
        if kind == "any" and (posix := _POSIX_CLASS.search(text, 1)):
            raise Refusal(Reason("pattern_posix_class", part=posix[0]))
        on, _, off = text.partition("-") if kind in ("flags", "flagged") else ("", "", "")
        if kind in ("ahead", "behind", "flagged", "group"):
            verbose.append(verbose[-1])
        elif kind == "close" and verbose[1:]:
            verbose.pop()
        verbose[-1] = "x" in on or (verbose[-1] and "x" not in off)
        yield (before := kind), text


def _probe(parts: Iterator[tuple[str, str]], *, plain: bool = False) -> tuple[str, int]:
    """The probe for the parts up to the end of their group, and their size. With `plain`, they stay as they are."""
    pieces: list[str] = []
    sizes: list[int] = []
    for kind, text in parts:
        size = _CLASS_SIZE if kind == "any" else 1
        if kind == "close":
            break
        if kind == "repeat":
            times = max(map(int, re.findall(r"\d+", text)), default=1)
            size = sizes[-1] * max(times - 1, 0)
        elif kind in ("group", "flagged"):
            inner, size = _probe(parts, plain=plain)
            text, size = f"{text if kind == 'flagged' else '(?:'}{inner})", size + _GROUP_SIZE
        elif kind in ("ahead", "behind"):
            text, size = _lookaround(kind, text, parts)
        elif kind in ("any", "one") and not plain:
            text = rf"(?:\Z|{text})"
        pieces.append(text)
        sizes.append(size)
    return "".join(pieces), sum(sizes)


def _lookaround(kind: str, opening: str, parts: Iterator[tuple[str, str]]) -> tuple[str, int]:
    """A look ahead reads past the piece if what it looks for could reach the piece's end."""
    one, other = tee(parts)
    inner, size = _probe(one, plain=True)
    reach = _probe(other)[0] if kind == "ahead" else ""
    return rf"(?:(?:{reach})\Z|{opening}{inner}))", 2 * size + _GROUP_SIZE


def _why_refused(source: str, error: Any) -> Reason:
    if "lookaround" in error.msg or "lookbehind" in error.msg:
        return Reason("pattern_lookaround")
    if "too large" in error.msg or "too deep" in error.msg:
        return Reason("pattern_too_large")
    at = min(error.pos or 0, max(len(source) - 1, 0))
    return Reason("pattern_invalid", near=source[at : at + 20])
