"""Remembers the sentences that the window has looked up, to tell which of them a text on the screen is."""

import re
from collections.abc import Iterable

from loomwire_i18n.direction import strong_directions
from loomwire_i18n.text import Reason, Value, observe_lookups

_MOST_FOR_A_KEY = 500  # with different values, as the summaries of a large flow's cards have
_SHORTEST_PIECE = 3
_UNSEEN = re.compile("[&\u200b-\u200f\u202a-\u202e\u2066-\u2069]")

# By key and then by sentence, with the values in it. The key that was looked up last comes last.
_looked_up: dict[str, dict[str, dict[str, Value]]] = {}


def remember_lookups() -> None:
    observe_lookups(_remember)


def _remember(key: str, values: dict[str, Value], sentence: str) -> str:
    sentences = _looked_up[key] = _looked_up.pop(key, {})
    if len(sentences) >= _MOST_FOR_A_KEY:
        sentences.clear()
    sentences[sentence] = values
    return sentence


def _plain(text: str) -> str:
    return " ".join(_UNSEEN.sub("", text).casefold().split()).rstrip("… ")


def sentences_in(line: str, whole: str = "") -> dict[str, str]:
    """The sentences that a line of text may be of, by key and the likeliest first.

    `whole` is the text that the line was wrapped or cut from, where that is known.
    """
    # Copies, since the store's thread looks up sentences too.
    known = [
        (key, sentence, _plain(sentence), values)
        for key, sentences in reversed(_looked_up.copy().items())
        for sentence, values in sentences.copy().items()
    ]
    as_shown, line, whole = _UNSEEN.sub("", line).strip(), _plain(line), _plain(whole)
    if not line:
        return {}
    is_cut, is_piece = as_shown.endswith("…"), line != whole and line in whole
    around = [each for each in known if is_piece and line in each[2] and each[2] in whole]
    same = [each for each in known if each[2] == line]
    same = [each for each in same if _UNSEEN.sub("", each[1]) == as_shown] or same  # by capitals and dots too
    if not same and "R" in strong_directions(line):  # runs of two directions are not painted in reading order
        letters = sorted(line.replace(" ", ""))
        same = [each for each in known if sorted(each[2].replace(" ", "")) == letters]
    begun = [each for each in known if len(line) >= _SHORTEST_PIECE and line in each[2]]
    inside = [each for each in known if _has_word(line, each[2]) or (is_piece and _overlaps(whole, line, each[2]))]
    outermost = [each for each in inside if not any(each[2] != other[2] and each[2] in other[2] for other in inside)]
    # A user's word may be part of many sentences, so a piece counts only if it has several words or is cut off.
    cut = begun if line.count(" ") > 1 else [each for each in begun if is_cut and each[2].startswith(line)]
    found = around or same or (outermost if line in whole else cut or outermost)
    inserted = {_plain(str(value)) for each in found for value in each[3].values() if isinstance(value, str | Reason)}
    return _by_key([*found, *(each for each in known if each[2] in inserted)])


def _has_word(text: str, part: str) -> bool:
    return bool(part) and part in text and bool(re.search(rf"(?<![a-z]){re.escape(part)}(?![a-z])", text))


def _overlaps(whole: str, line: str, sentence: str) -> bool:
    start, at = whole.find(line), whole.find(sentence)
    return at >= 0 and at < start + len(line) and start < at + len(sentence) and _has_word(whole, sentence)


def _by_key(found: Iterable[tuple[str, str, str, object]]) -> dict[str, str]:
    sentences: dict[str, str] = {}
    for key, sentence, *_ in found:
        sentences.setdefault(key, sentence)
    return sentences
