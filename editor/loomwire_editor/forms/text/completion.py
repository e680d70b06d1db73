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


class CompletionKind(Enum):
    VARIABLE = auto()
    KEY = auto()
    FILTER = auto()
    TEST = auto()
    ZONE = auto()
    FLOW = auto()


@dataclass(frozen=True)
class CompletionScope:
    """What a field can read. `values` are those of the last run."""

    names: Sequence[str] = ()
    inputs: Sequence[str] = ()
    values: Mapping[str, Json] = field(default_factory=dict)


class Completions(NamedTuple):
    typed: str  # the part of the word that is there already
    words: list[str]
    kind: CompletionKind


def complete(
    before: str, syntax: Syntax, completion_scope: CompletionScope, *, asked: bool = False
) -> Completions | None:
    """For the text before the cursor. Unless `asked`, only where the typist is plainly in the middle of something."""
    code = _open_code(before, syntax)
    if code is None or not _OUTSIDE_STRINGS.fullmatch(code):
        return None
    typed = next(_WORD.finditer(code))[0]
    lead = code.removesuffix(typed)
    kind, known = _candidates(lead, completion_scope)
    at_start = syntax is Syntax.TEMPLATE and not code.strip()
    finished = typed in known or (kind in (CompletionKind.VARIABLE, CompletionKind.TEST) and typed in KEYWORDS)
    if not asked and (finished or (kind is CompletionKind.VARIABLE and not typed and not at_start)):
        return None
    words = [word for word in known if word.casefold().startswith(typed.casefold())]
    return Completions(typed, words, kind) if words else None


def _open_code(before: str, syntax: Syntax) -> str | None:
    """The expression that the cursor is in, as far as the cursor."""
    if syntax is Syntax.EXPRESSION:
        return before
    braces = [token for token in syntax.tokens(before) if token.kind is TokenKind.BRACE]
    return before[braces[-1].end :] if braces and before[braces[-1].start] == "{" else None


def _candidates(lead: str, completion_scope: CompletionScope) -> tuple[CompletionKind, list[str]]:
    if lead.endswith("."):
        owner = _OWNER.search(lead)
        keys = _keys(owner[0], completion_scope) if owner else ()
        return CompletionKind.KEY, [key for key in dict.fromkeys(keys) if key.isidentifier()]
    if lead.rstrip().endswith("|"):
        return CompletionKind.FILTER, sorted(FILTERS)
    if _BEFORE_TEST.search(lead.rstrip()):
        return CompletionKind.TEST, sorted(TESTS)
    return CompletionKind.VARIABLE, [name for name in completion_scope.names if is_name(name)]


def _keys(owner: str, completion_scope: CompletionScope) -> Iterable[str]:
    if owner == "input" and completion_scope.inputs:
        return completion_scope.inputs
    try:
        value = compile_expression(owner).value(completion_scope.values)
    except Refusal:
        value = None
    return value if isinstance(value, dict) else _BUILT_IN_KEYS.get(owner, ())
