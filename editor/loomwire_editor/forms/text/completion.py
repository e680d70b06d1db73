"""What could be typed next in an expression."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from loomwire_editor.forms.text.syntax import Syntax
from loomwire_engine.expressions import FILTERS, KEYWORDS, TESTS, TokenKind, compile_expression, is_name
from loomwire_engine.values import Json
from loomwire_i18n import Refusal

_BUILT_IN_KEYS = {
    "run": ("id", "flow", "started_at"),
    "loop": ("index", "index0", "first", "last", "length"),
    "error": ("kind", "code", "message", "node", "data"),
}
_WORD = re.compile(r"\w*\Z")
_OWNER = re.compile(r"(?<![\w.\])])\w+(?:\.\w+|\[[^\[\]]*\])*(?=\.\Z)")
_BEFORE_TEST = re.compile(r"\bis(\s+not)?\Z")
_OUTSIDE_STRINGS = re.compile(r"""(?:[^'"]|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")*+""", re.DOTALL)


class Sort(Enum):
    VARIABLE = auto()
    KEY = auto()
    FILTER = auto()
    TEST = auto()
    ZONE = auto()
    FLOW = auto()


@dataclass(frozen=True)
class Vocabulary:
    """What a field can read. `values` are those of the last run."""

    names: Sequence[str] = ()
    inputs: Sequence[str] = ()
    values: Mapping[str, Json] = field(default_factory=dict)


class Offer(NamedTuple):
    typed: str  # the part of the word that is there already
    words: list[str]
    sort: Sort


def complete(before: str, syntax: Syntax, vocabulary: Vocabulary, *, asked: bool = False) -> Offer | None:
    """For the text before the cursor. Unless `asked`, only where the typist is plainly in the middle of something."""
    code = _open_code(before, syntax)
    if code is None or not _OUTSIDE_STRINGS.fullmatch(code):
        return None
    typed = next(_WORD.finditer(code))[0]
    lead = code.removesuffix(typed)
    sort, known = _candidates(lead, vocabulary)
    at_start = syntax is Syntax.TEMPLATE and not code.strip()
    finished = typed in known or (sort in (Sort.VARIABLE, Sort.TEST) and typed in KEYWORDS)
    if not asked and (finished or (sort is Sort.VARIABLE and not typed and not at_start)):
        return None
    words = [word for word in known if word.casefold().startswith(typed.casefold())]
    return Offer(typed, words, sort) if words else None


def _open_code(before: str, syntax: Syntax) -> str | None:
    """The expression that the cursor is in, as far as the cursor."""
    if syntax is Syntax.EXPRESSION:
        return before
    braces = [token for token in syntax.tokens(before) if token.kind is TokenKind.BRACE]
    return before[braces[-1].end :] if braces and before[braces[-1].start] == "{" else None


def _candidates(lead: str, vocabulary: Vocabulary) -> tuple[Sort, list[str]]:
    if lead.endswith("."):
        owner = _OWNER.search(lead)
        keys = _keys(owner[0], vocabulary) if owner else ()
        return Sort.KEY, [key for key in dict.fromkeys(keys) if key.isidentifier()]
    if lead.rstrip().endswith("|"):
        return Sort.FILTER, sorted(FILTERS)
    if _BEFORE_TEST.search(lead.rstrip()):
        return Sort.TEST, sorted(TESTS)
    return Sort.VARIABLE, [name for name in vocabulary.names if is_name(name)]


def _keys(owner: str, vocabulary: Vocabulary) -> Iterable[str]:
    if owner == "input" and vocabulary.inputs:
        return vocabulary.inputs
    try:
        value = compile_expression(owner).value(vocabulary.values)
    except Refusal:
        value = None
    return value if isinstance(value, dict) else _BUILT_IN_KEYS.get(owner, ())
