"""Expressions and templates, parsed once for each text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from loomwire_engine.expressions.budget import MAX_WORK, Budget, Namespace, weigh
from loomwire_engine.expressions.errors import ExpressionInvalid, Missing
from loomwire_engine.expressions.operators import join_text, truth
from loomwire_engine.expressions.parser import parse
from loomwire_engine.expressions.tokens import TokenKind, tokens
from loomwire_engine.expressions.tree import Expr, Lookup, Read, VariablePath
from loomwire_engine.values import Json
from loomwire_i18n import Reason

MAX_EXPRESSION_LENGTH = 100_000
_REMEMBERED = 50_000


class ConditionResult(NamedTuple):
    holds: bool
    missing: str | None = None


class EvaluationObserver(Protocol):
    def reading(self, reads: tuple[Read, ...]) -> None: ...

    def made(self, value: Json, reads: tuple[Read, ...], changed: list[Json]) -> None: ...

    def joined(self, text: str) -> None: ...


class CompiledExpression:
    def __init__(self, root: Expr) -> None:
        self.root = root
        self.reads = _guards_shared(root.reads())
        self._may_grow = not isinstance(root, (VariablePath, Lookup))  # a part of a value is no larger than the value

    def evaluate(self, budget: Budget) -> Json:
        """The variables may have an `observer`, which is told what was read and what came of it."""
        observer: EvaluationObserver | None = getattr(budget.variables, "observer", None)
        if observer is None:
            return self.root.evaluate(budget)
        observer.reading(self.reads)
        changed: list[Json] = []
        budget.changed = changed
        observer.made(value := self.root.evaluate(budget), self.reads, changed)
        return value

    def value(self, variables: Namespace, work: int = MAX_WORK) -> Json:
        value = self.evaluate(Budget(variables, work))
        if self._may_grow and isinstance(value, (list, dict)):
            weigh(value)
        return value

    def test(self, variables: Namespace, strict: bool = False) -> ConditionResult:
        """False if it depends on a missing value, unless `strict` makes that an error."""
        try:
            return ConditionResult(truth(self.evaluate(Budget(variables))))
        except Missing as missing:
            if strict:
                raise
            return ConditionResult(False, missing.path)


@dataclass(frozen=True)
class CompiledTemplate:
    parts: tuple[str | CompiledExpression, ...]
    reads: tuple[Read, ...]

    def value(self, variables: Namespace, work: int = MAX_WORK) -> Json:
        """A single `{{ }}` gives its JSON value, and anything else gives text."""
        if len(self.parts) == 1:
            return self.parts[0] if isinstance(self.parts[0], str) else self.parts[0].value(variables, work)
        budget = Budget(variables, work)
        text = join_text(budget, [part if isinstance(part, str) else part.evaluate(budget) for part in self.parts])
        if observer := getattr(variables, "observer", None):
            observer.joined(text)
        return text


def _guards_shared(found: Iterable[Read]) -> tuple[Read, ...]:
    """In `x is defined and x > 1`, the second read is guarded by the first."""
    reads = list(found)
    guarded = {read.name for read in reads if read.guarded}
    return tuple(read._replace(guarded=read.name in guarded) for read in reads)


@lru_cache(maxsize=_REMEMBERED)
def compile_expression(text: str) -> CompiledExpression:
    """`{{ }}` around it is accepted. Raises `ExpressionInvalid`."""
    if not text.lstrip().startswith("{{"):
        _check_length(0, len(text))
        return CompiledExpression(parse(text, tokens(text, template=False), 0, len(text)))
    only, *others = (part for part in compile_template(text).parts if not isinstance(part, str) or part.strip())
    if others or isinstance(only, str):
        raise ExpressionInvalid(Reason("syntax_one_expression"), 0, len(text))
    return only


@lru_cache(maxsize=_REMEMBERED)
def compile_template(text: str) -> CompiledTemplate:
    """Raises `ExpressionInvalid`."""
    found = tokens(text, template=True)
    braces = [index for index, token in enumerate(found) if token.kind is TokenKind.BRACE]
    parts: list[str | CompiledExpression] = []
    done = 0
    for first, last in zip(braces[::2], braces[1::2], strict=False):
        start, end = found[first].start, found[last].end
        _check_length(start, end)
        parts += [text[done:start], CompiledExpression(parse(text, found[first + 1 : last], start, end))]
        done = end
    if len(braces) % 2:
        if found[-1].kind is TokenKind.STRING and "}}" in text[found[-1].start :]:
            parse(text, found[-1:], 0, 0)  # a quote that was left open has swallowed the braces, and is the cause
        raise ExpressionInvalid(Reason("syntax_braces_open"), found[braces[-1]].start, len(text))
    parts = [part for part in (*parts, text[done:]) if part] or [""]
    return CompiledTemplate(
        tuple(parts), tuple(read for part in parts if not isinstance(part, str) for read in part.reads)
    )


def _check_length(start: int, end: int) -> None:
    if end - start > MAX_EXPRESSION_LENGTH:
        raise ExpressionInvalid(Reason("syntax_too_long", limit=MAX_EXPRESSION_LENGTH), start, end)


def render(template: Json, variables: Namespace) -> Json:
    """Fills in the templates in a setting, also inside lists and objects. Keys are kept as they are."""
    if isinstance(template, str):
        return compile_template(template).value(variables) if "{{" in template else template
    value = _render(template, variables)
    if isinstance(template, (list, dict)):
        weigh(value)
    return value


def _render(template: Json, variables: Namespace) -> Json:
    if isinstance(template, str):
        return compile_template(template).value(variables) if "{{" in template else template
    if isinstance(template, list):
        return [_render(item, variables) for item in template]
    if isinstance(template, dict):
        return {key: _render(item, variables) for key, item in template.items()}
    return template
