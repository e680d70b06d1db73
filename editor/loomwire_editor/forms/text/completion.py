"""What could be typed next in an expression."""

import re
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from loomwire_editor.forms.text.samples import shorten
from loomwire_editor.forms.text.syntax import Syntax
from loomwire_editor.value_viewer.expected import type_label
from loomwire_editor.value_viewer.references import ItemVariable, Reference
from loomwire_editor.widgets.direction import dotted
from loomwire_engine.expressions import (
    FILTERS,
    KEYWORDS,
    PREVIEW_WORK,
    TESTS,
    Binding,
    TokenKind,
    bindings,
    compile_expression,
    is_name,
)
from loomwire_engine.shapes import ANY, NEVER, Shape
from loomwire_engine.shapes.inference import Inference, part_at
from loomwire_engine.validation.shapes import BUILT_IN_SHAPES
from loomwire_engine.values import FileValue, Json, JsonType, json_type
from loomwire_i18n import Refusal

Detail = Callable[[], str]

_MOST_KEYS, _SAMPLE_LENGTH = 1000, 40
_WORD = re.compile(r"\w*\Z")
_OWNER = re.compile(r"(?<![\w.\])])\w+(?:\.\w+|\[[^\[\]]*\])*(?=\.\Z)")
_BEFORE_TEST = re.compile(r"\bis(\s+not)?\Z")
_NAMING = re.compile(r"\bfor[\s(]+(?:\w+\s*,\s*)*(?:\w+[\s)]+)?\Z")  # a new variable, or the `in` after it
_ITEMS_SAMPLED = 20
_OUTSIDE_STRINGS = re.compile(r"""(?:[^'"]|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")*+""", re.DOTALL)


class CompletionKind(Enum):
    VARIABLE = auto()
    KEY = auto()
    FILTER = auto()
    TEST = auto()
    ZONE = auto()
    FLOW = auto()
    ACCOUNT = auto()
    SECRET = auto()


@dataclass(frozen=True)
class CompletionScope:
    """What a field can read. `values` are those of the last run."""

    names: Sequence[str] = ()
    inputs: Sequence[str] = ()
    values: Mapping[str, Json] = field(default_factory=dict)
    shapes: Callable[[], Mapping[str, Shape]] = lambda: BUILT_IN_SHAPES
    loops: Sequence[ItemVariable] = ()  # around it, the outermost first
    set_before: Sequence[str] = ()  # by earlier settings of its own node

    def reading(self, reference: Reference) -> Reference | None:
        """The same place as the field would name it, or None if it cannot read it."""
        found = reference.inside(self.loops)
        return found if found.name in self.names else None


class Completions(NamedTuple):
    typed: str  # the part of the word that is there already
    words: list[str]
    kind: CompletionKind
    details: Mapping[str, Detail] = {}  # worked out only for the words that come into view


def complete(
    before: str, syntax: Syntax, completion_scope: CompletionScope, *, after: str = "", asked: bool = False
) -> Completions | None:
    """For the text around the cursor. Unless `asked`, only where the typist is plainly in the middle of something."""
    code = _open_code(before, syntax)
    if code is None or not _OUTSIDE_STRINGS.fullmatch(code):
        return None
    typed = next(_WORD.finditer(code))[0]
    lead = code.removesuffix(typed)
    if _NAMING.search(lead):
        return None
    kind, known = _candidates(lead, completion_scope, _locals_at(len(code), code + after))
    at_start = syntax is Syntax.TEMPLATE and not code.strip()
    finished = typed in known or (
        kind in (CompletionKind.VARIABLE, CompletionKind.TEST) and typed in {*KEYWORDS, "for"}
    )
    if not asked and (finished or (kind is CompletionKind.VARIABLE and not typed and not at_start)):
        return None
    words = [word for word in known if word.casefold().startswith(typed.casefold())]
    return Completions(typed, words, kind, known) if words else None


def _open_code(before: str, syntax: Syntax) -> str | None:
    """The expression that the cursor is in, as far as the cursor."""
    if syntax is Syntax.EXPRESSION:
        return before
    braces = [token for token in syntax.tokens(before) if token.kind is TokenKind.BRACE]
    return before[braces[-1].end :] if braces and before[braces[-1].start] == "{" else None


def _locals_at(cursor: int, code: str) -> list[tuple[Binding, str]]:
    """The comprehensions' variables that are seen there, the outermost first, each with the list it goes through."""
    # A name stands in for what is yet to be typed, or `row.` would take the `for` after it for its key.
    text = "{{" + code[:cursor] + "x" * (not re.match(r"\w", code[cursor - 1 : cursor])) + code[cursor:]
    found = Syntax.TEMPLATE.tokens(text)[1:]
    found = found[: next((at + 1 for at, token in enumerate(found) if token.kind is TokenKind.BRACE), None)]
    seen = [each for each in bindings(text, found) if any(start <= cursor + 2 <= end for start, end in each.scope)]
    return [
        (each, text[slice(*each.source)]) for each in sorted(seen, key=lambda each: (each.scope[0][0], each.source))
    ]


def _with_samples(values: Mapping[str, Json], local: list[tuple[Binding, str]]) -> Mapping[str, Json]:
    """Each variable stands for the first items of its list in the last run, with the keys that any of them has."""
    samples: dict[str, Json] = {}
    seen: Mapping[str, Json] = ChainMap(samples, values)  # type: ignore[arg-type]
    for binding, source in local:
        items: Json = None
        with suppress(Refusal):
            items = compile_expression(source).value(seen, PREVIEW_WORK)
        items = items[:_ITEMS_SAMPLED] if isinstance(items, list) else []
        if (place := binding.place) is not None:
            parts = ([*item.values()] if isinstance(item, dict) else item for item in items)  # a group is a pair
            items = [each[place] for each in parts if isinstance(each, list) and place < len(each)]
        merged: dict[str, Json] = {}
        for item in items:
            if isinstance(item, dict):
                merged |= {key: value for key, value in item.items() if merged.get(key) is None}
        samples[binding.name] = merged or next(iter(items), None)
    return seen


def _with_local_shapes(shapes: Mapping[str, Shape], local: list[tuple[Binding, str]]) -> Mapping[str, Shape]:
    seen = dict(shapes)
    for binding, source in local:
        item = _shape_of(source, seen).items
        seen[binding.name] = item if binding.place is None else part_at(item, binding.place)
    return seen


def _shape_of(expression: str, shapes: Mapping[str, Shape]) -> Shape:
    with suppress(Refusal):
        return Inference(shapes).of(compile_expression(expression).root)
    return ANY


def _candidates(
    lead: str, completion_scope: CompletionScope, local: list[tuple[Binding, str]]
) -> tuple[CompletionKind, Mapping[str, Detail]]:
    if lead.endswith("."):
        owner = _OWNER.search(lead)
        return CompletionKind.KEY, _keys(owner[0], completion_scope, local) if owner else {}
    if lead.rstrip().endswith("|"):
        return CompletionKind.FILTER, dict.fromkeys(sorted(FILTERS), str)
    if _BEFORE_TEST.search(lead.rstrip()):
        return CompletionKind.TEST, dict.fromkeys(filter(str.isidentifier, sorted(TESTS)), str)
    names = dict.fromkeys([*(binding.name for binding, _ in reversed(local)), *completion_scope.names])
    shapes = cache(lambda: _with_local_shapes(completion_scope.shapes(), local))
    values = cache(lambda: _with_samples(completion_scope.values, local))
    return CompletionKind.VARIABLE, {
        name: partial(lambda name: _detail(shapes().get(name, ANY), values(), name), name)
        for name in names
        if is_name(name)
    }


def _keys(owner: str, completion_scope: CompletionScope, local: list[tuple[Binding, str]]) -> dict[str, Detail]:
    """Those that its shape has, and those that it had in the last run."""
    shape = _shape_of(owner, _with_local_shapes(completion_scope.shapes(), local))
    try:
        value = compile_expression(owner).value(_with_samples(completion_scope.values, local), PREVIEW_WORK)
    except Refusal:
        value = None
    values: Mapping[str, Json] = (
        value.facts() if isinstance(value, FileValue) else value if isinstance(value, dict) else {}
    )
    is_input = owner == "input" and not any(binding.name == owner for binding, _ in local)
    declared = completion_scope.inputs if is_input else ()
    is_closed = JsonType.OBJECT in shape.types and shape.others is NEVER and not shape.likely
    names = (*declared, *shape.known_keys, *(() if is_closed else islice(values, _MOST_KEYS)))
    return {name: partial(_detail, shape.at(name), values, name) for name in names}


def _detail(shape: Shape, values: Mapping[str, Json], name: str) -> str:
    """Its type, and its value in the last run."""
    types = shape.types - {JsonType.NULL}
    of = next(iter(types)) if len(types) == 1 else json_type(values[name]) if name in values else None
    sample = shorten(values[name], _SAMPLE_LENGTH) if name in values else ""
    return dotted(type_label(of) if of else None, sample)
