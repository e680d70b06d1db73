"""Keys and reason codes, and how they become sentences."""

import re
from datetime import datetime, timedelta
from typing import Any, Self, TypeAlias

from loomwire_i18n.catalog import SOURCE_LANGUAGE, entries, language
from loomwire_i18n.formats import format_duration, format_instant, format_number, plural_form

Value: TypeAlias = "str | int | datetime | timedelta | Reason"

# i18next's form: `{{name}}`, or `{{name, number}}` for a number with grouped digits.
PLACEHOLDER = re.compile(r"\{\{(\w+)(, number)?\}\}")


class Reason:
    """Why something happened: a code and named values, which become a sentence only when shown."""

    __slots__ = ("code", "values")

    def __init__(self, code: str, /, **values: Value) -> None:
        self.code = code
        self.values = values

    def __str__(self) -> str:
        # A newer release that shares the store may have written a code that has no sentence here.
        return _sentence(f"reasons.{self.code}", self.values) or self.code

    def __repr__(self) -> str:
        return f"Reason({self.code!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reason) and (self.code, self.values) == (other.code, other.values)

    def __hash__(self) -> int:
        return hash(self.code)

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": {name: _encode(value) for name, value in self.values.items()}}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["code"], **{name: _decode(value) for name, value in stored["values"].items()})


class Refusal(Exception):
    """Loomwire will not do what was asked, and `reason` says why."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def tr(key: str, /, **values: Value) -> str:
    """The sentence for a literal key. A value named `count` picks the plural form."""
    return _sentence(key, values) or key


def kind_text(kind: str, *path: str) -> str | None:
    """A text about a node kind, such as `kind_text("if", "ports", "true", "name")`; None where authors name it."""
    return _sentence(".".join(("kinds", kind, *path)), {})


def _sentence(key: str, values: dict[str, Value]) -> str | None:
    count = values.get("count")
    for code in (language(), SOURCE_LANGUAGE):
        sentences = entries(code)
        sentence = sentences.get(key)
        if not sentence and isinstance(count, int):
            sentence = sentences.get(f"{key}_{plural_form(count, code)}") or sentences.get(f"{key}_other")
        if sentence:
            return PLACEHOLDER.sub(lambda found: _show(values.get(found[1], found[0]), bool(found[2])), sentence)
    return None


def _show(value: Value, grouped: bool) -> str:
    match value:
        case datetime():
            return format_instant(value)
        case timedelta():
            return format_duration(value)
        case int() if grouped:
            return format_number(value)
    return str(value)


def _encode(value: Value) -> Any:
    match value:
        case Reason():
            return value.to_json()
        case datetime():
            return {"instant": value.isoformat()}
        case timedelta():
            return {"milliseconds": value // timedelta(milliseconds=1)}
    return value


def _decode(stored: Any) -> Value:
    match stored:
        case {"instant": instant}:
            return datetime.fromisoformat(instant)
        case {"milliseconds": milliseconds}:
            return timedelta(milliseconds=milliseconds)
        case str() | int():
            return stored
    return Reason.from_json(stored)
