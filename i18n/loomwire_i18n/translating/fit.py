"""Tells whether a text fits a control that cannot grow, with no font at hand.

`rooms.json` has the room of each such sentence and the width of each common letter, both in ems. The window's scenes
are measured for it by `python -m tests.editor.survey`.
"""

import json
import unicodedata
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from pathlib import Path

from loomwire_i18n.text import PLACEHOLDER, Reason

ROOMS = Path(__file__).with_name("rooms.json")
_USUAL_WIDTH = 0.58
_LEEWAY = 1.01  # for kerning, which draws letters closer


@cache
def _measures() -> tuple[dict[str, float], dict[str, float]]:
    stored = json.loads(ROOMS.read_bytes())
    return stored["rooms"], {letter: float(width) for width, letters in stored["letters"].items() for letter in letters}


def room_of(key: str) -> float | None:
    """None where the control grows or wraps."""
    return _measures()[0].get(key)


def width_of(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1
    return _measures()[1].get(unicodedata.normalize("NFD", letter)[0], _USUAL_WIDTH)


def at_its_shortest(text: str) -> str:
    """With one character for each value."""
    return PLACEHOLDER.sub("0", text)


def fit_problem(key: str, text: str) -> Reason | None:
    room = room_of(key)
    if room is None or width_of(text := at_its_shortest(text)) <= room * _LEEWAY:
        return None
    return Reason("text_too_long", limit=bisect_right(list(accumulate(map(_letter_width, text))), room * _LEEWAY))
