"""Filters and tests as plain functions, whose annotations say which values they take."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, TypeAlias, TypeVar, get_args, get_origin

from loomwire_engine.expressions.budget import Budget
from loomwire_engine.expressions.errors import Missing, mismatch, wrong_type
from loomwire_engine.expressions.operators import whole_number
from loomwire_engine.values import FileValue, Json
from loomwire_engine.values.json import JSON_TYPES
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason, Refusal

F = TypeVar("F", bound=Callable[..., Any])
Subject: TypeAlias = "Json | Missing"
Bound: TypeAlias = Callable[[Budget, Subject], Json]

# Names that people bring from Jinja, Ansible and Home Assistant. By spelling alone, `int` would suggest `min`.
_OUR_NAMES = {
    "int": "number",
    "float": "number",
    "integer": "number",
    "string": "text",
    "count": "length",
    "d": "default",
    "strip": "trim",
    "null": "none",
    "splitlines": "lines",
    "from_json": "fromjson",
    "to_json": "tojson",
    "base64_encode": "b64encode",
    "base64_decode": "b64decode",
    "md5": "hash",
    "sha1": "hash",
    "sha256": "hash",
    "checksum": "hash",
    "dictsort": "items",
    "to_datetime": "date",
    "as_datetime": "date",
    "strftime": "format_date",
}


class NotFound(Exception):
    """A filter found nothing at this path below its subject."""


class Function:
    """`code` takes the budget, the subject, and then the arguments."""

    def __init__(
        self, name: str, code: Callable[..., Any], *, takes_missing: bool = False, rewrites: bool = False
    ) -> None:
        self.name, self.code, self.takes_missing = name, code, takes_missing
        self.rewrites = rewrites  # a hidden text that goes in may not be recognised in what comes out
        self.signs = False  # its first argument is a `key` that the result does not give away
        # Gets the arguments by name, also before a run, with None for any that is no literal. Raises `Refusal`.
        self.check: Callable[[Mapping[str, Any]], object] | None = None
        # For one such as `map`: the argument that names another function, and where that is looked up.
        self.delegates: tuple[int, Mapping[str, Function]] | None = None

    @staticmethod
    def named(name: str, among: "Mapping[str, Function]") -> "Function":
        if name in among:
            return among[name]
        if name == "list" and among is FILTERS:
            raise Refusal(Reason("function_not_needed", name=name))
        if _OUR_NAMES.get(name) in among:
            raise Refusal(Reason("function_misspelled", name=name, meant=_OUR_NAMES[name]))
        if near := nearest(name, among):
            raise Refusal(Reason("function_misspelled", name=name[:40], meant=near.values["name"]))
        raise Refusal(Reason("function_unknown", name=name[:40]))

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.code)

    @cached_property
    def _accepted(self) -> dict[str, tuple[type, ...]]:
        """By parameter, for those that do not take any value."""
        found = {}
        for name, parameter in list(self.signature.parameters.items())[1:]:
            hint = parameter.annotation
            options = [hint] if get_origin(hint) in (list, dict) else get_args(hint) or [hint]
            found[name] = tuple(get_origin(option) or option for option in options)
        return {name: types for name, types in found.items() if set(types) <= JSON_TYPES.keys()}

    def check_arguments(self, arguments: Sequence[Json], named: Mapping[str, Json]) -> None:
        """Before a run, when an argument that is no literal is None."""
        try:
            given = self.signature.bind(None, None, *arguments, **named)
        except TypeError:
            names = ", ".join(name.rstrip("_") for name in list(self.signature.parameters)[2:])
            if names:
                raise Refusal(Reason("function_arguments", name=self.name, arguments=names)) from None
            raise Refusal(Reason("function_no_arguments", name=self.name)) from None
        if self.check:
            self.check(given.arguments)
        if self.delegates:
            place, among = self.delegates
            if arguments[place:] and isinstance(other := arguments[place], str):
                Function.named(other, among).check_arguments(arguments[place + 1 :], {} if place else named)

    def passes_present(self, subject: Subject, arguments: int) -> bool:
        """`a | default(b)` does not need `b` while there is an `a`."""
        return self.name == "default" and arguments < 2 and not isinstance(subject, Missing)

    def bound(self, arguments: Sequence[Json], named: dict[str, Json]) -> Bound:
        """Checks the arguments once, for use on many subjects."""
        try:
            subject_name, *names = _parameters(self, len(arguments), tuple(named))
        except TypeError:
            with as_mismatch():
                self.check_arguments(arguments, named)
            raise
        positional = list(map(self.checked, names, arguments))
        keywords = {name: self.checked(name, value) for name, value in named.items()}
        if self.check:
            with as_mismatch():
                self.check(dict(zip(names, positional, strict=True)) | keywords)

        def call(budget: Budget, subject: Subject) -> Json:
            if budget.changed is not None and self.rewrites and isinstance(subject, str | FileValue):
                budget.changed += subject, *(arguments or [named.get("key")] if self.signs else ())
            result: Json = self.code(budget, self.checked(subject_name, subject), *positional, **keywords)
            return result

        return call

    def checked(self, parameter: str, value: Any) -> Any:
        accepted = self._accepted.get(parameter)
        if accepted is None or type(value) in accepted or (list in accepted and isinstance(value, list)):
            return value
        if int in accepted and type(value) is Decimal:
            return whole_number(self.name, value)
        raise wrong_type(self.name, JSON_TYPES[accepted[0]], value)


@lru_cache(maxsize=1024)
def _parameters(function: Function, count: int, named: tuple[str, ...]) -> list[str]:
    """The names of the subject and of so many arguments after it. Raises `TypeError` if they do not fit."""
    given = function.signature.bind(None, None, *[None] * count, **dict.fromkeys(named))
    names = [name for name in given.arguments if name not in named][1 : count + 2]
    return names + names[-1:] * (count + 1 - len(names))  # the last one takes any number


def one_of(argument: str, value: object, choices: Collection[str]) -> None:
    """For `Function.check`. What is not text is left to the check of types."""
    if isinstance(value, str) and value not in choices:
        raise Refusal(Reason("argument_choices", argument=argument, choices=", ".join(choices)))


@contextmanager
def as_mismatch() -> Iterator[None]:
    """Turns a refusal of an argument into the failure of a run."""
    try:
        yield
    except Refusal as refusal:
        raise mismatch(refusal.reason) from None


class Functions(dict[str, Function]):
    def add(self, name: str, *, takes_missing: bool = False, rewrites: bool = False) -> Callable[[F], F]:
        def register(code: F) -> F:
            self[name] = Function(name, code, takes_missing=takes_missing, rewrites=rewrites)
            return code

        return register


FILTERS = Functions()
TESTS = Functions()
