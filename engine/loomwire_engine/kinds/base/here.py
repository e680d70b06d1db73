"""The scope in which a step evaluates its node's settings."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta

from loomwire_engine.expressions import compile_expression, render, to_text
from loomwire_engine.values import FileValue, Json, JsonType, json_type, parse_duration, type_name
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import Reason, Refusal


class Here(ABC):
    """Evaluates a node's settings, and notes what the ledger and the walker need to know of that."""

    __slots__ = ("assigned", "missing", "now")

    def __init__(self, now: datetime) -> None:
        self.now = now
        self.assigned: dict[str, Json] = {}  # these become variables only if the whole step works
        self.missing: str | None = None

    @abstractmethod
    def __getitem__(self, name: str) -> Json: ...

    def evaluate(self, expression: str) -> Json:
        return compile_expression(expression).value(self)

    def holds(self, condition: str, strict: bool = False) -> bool:
        verdict = compile_expression(condition).test(self, strict)
        self.missing = self.missing or verdict.missing
        return verdict.holds

    def value(self, template: Json) -> Json:
        return render(template, self)

    def text(self, template: Json) -> str:
        return to_text(render(template, self))

    def text_or_file(self, template: Json) -> str | FileValue:
        value = render(template, self)
        return value if isinstance(value, FileValue) else to_text(value)

    def entries(self, template: Json, field: str) -> dict[str, Json]:
        value = render(template, self)
        if not isinstance(value, dict):
            raise mismatch(field, JsonType.OBJECT, value)
        return value

    def duration(self, template: str, field: str) -> timedelta:
        text = self.text(template)
        duration = parse_duration(text)
        if duration is None:
            raise Refusal(Reason("type_mismatch", detail=Reason("setting_not_duration", field=field, value=text[:80])))
        return duration


def unfit(path: tuple[str | int, ...], problem: Reason) -> Refusal:
    """For what validation would have found, had the setting not come from data."""
    return Refusal(Reason("config_invalid", field=spell_path(path), problem=problem))


def mismatch(field: str, expected: JsonType, value: Json) -> Refusal:
    detail = Reason("setting_type", field=field, expected=type_name(expected), actual=type_name(json_type(value)))
    return Refusal(Reason("type_mismatch", detail=detail))
