"""The differences between two sentences, word by word."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import NamedTuple

_TOKEN = re.compile(r"\{\{.*?\}\}|\w+(?:['’]\w+)*|.", re.DOTALL)


class Mark(Enum):
    SAME = auto()
    REMOVED = auto()
    ADDED = auto()


class Piece(NamedTuple):
    text: str
    mark: Mark = Mark.SAME


def word_differences(old: str, new: str) -> list[Piece]:
    """Without the added pieces it reads as `old`, and without the removed ones as `new`."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    pieces: list[Piece] = []
    removed = added = ""
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for place, (step, start, end, new_start, new_end) in enumerate(steps):
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        # A space between two changes goes with them, so that a phrase reads as one.
        if step != "equal" or (gone.isspace() and 0 < place < len(steps) - 1):
            removed, added = removed + gone, added + come
        else:
            pieces += [Piece(removed, Mark.REMOVED), Piece(added, Mark.ADDED), Piece(gone)]
            removed = added = ""
    return [piece for piece in (*pieces, Piece(removed, Mark.REMOVED), Piece(added, Mark.ADDED)) if piece.text]
