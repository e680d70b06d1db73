"""Describes a value of the wrong shape: its path, Pydantic's error as a reason, and the nearest known name."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from pydantic_core import ErrorDetails

from loomwire_engine.values.json import JsonType
from loomwire_i18n import Reason

_EXPECTED = {
    "string": JsonType.TEXT,
    "bool": JsonType.BOOLEAN,
    "float": JsonType.NUMBER,
    "list": JsonType.LIST,
    "tuple": JsonType.LIST,
    "decimal": JsonType.NUMBER,
    "dict": JsonType.OBJECT,
    "model": JsonType.OBJECT,
}


def spell_path(path: Sequence[str | int]) -> str:
    """As an expression would write it: `cases[0].when`."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> Reason | None:
    """A suggestion for a misspelled name."""
    by_spelling = {candidate.casefold(): candidate for candidate in known}
    found = get_close_matches(name.casefold(), by_spelling, n=1, cutoff=cutoff)
    return Reason("did_you_mean", name=by_spelling[found[0]]) if found else None


def _limit(bound: object) -> int | str:
    return bound if isinstance(bound, int) else str(bound).removesuffix(".0")


def must_be(expected: JsonType) -> Reason:
    return {
        JsonType.TEXT: Reason("shape_text"),
        JsonType.NUMBER: Reason("shape_number"),
        JsonType.BOOLEAN: Reason("shape_boolean"),
        JsonType.LIST: Reason("shape_list"),
        JsonType.OBJECT: Reason("shape_object"),
        JsonType.NULL: Reason("shape_null"),
        JsonType.FILE: Reason("shape_file"),
    }[expected]


def describe_error(error: ErrorDetails) -> Reason:
    """What is wrong with the value, in a sentence that does not name its key."""
    facts = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return Reason("shape_missing")
        case "extra_forbidden":
            return Reason("shape_unknown_key")
        case "enum" | "literal_error":
            return Reason("shape_choice", choices=facts["expected"].replace("' or ", "', ").replace("'", ""))
        case "greater_than_equal":
            return Reason("shape_at_least", limit=_limit(facts["ge"]))
        case "less_than_equal":
            return Reason("shape_at_most", limit=_limit(facts["le"]))
        case "greater_than":
            return Reason("shape_above", limit=_limit(facts["gt"]))
        case "less_than":
            return Reason("shape_below", limit=_limit(facts["lt"]))
        case "value_error":
            return Reason("shape_other_because", detail=str(facts.get("error", error["msg"])))
        case "too_short" | "string_too_short":
            return Reason("shape_empty")
        case "too_long" | "string_too_long":
            return Reason("shape_too_long", limit=facts["max_length"])
        case "string_pattern_mismatch":
            return Reason("shape_identifier")
    return _describe_type_error(error)


def _describe_type_error(error: ErrorDetails) -> Reason:
    match error["type"]:  # of Loomwire's own types
        case "count_or_all":
            return Reason("shape_count_or_all")
        case "duration_above_zero":
            return Reason("shape_duration_above_zero")
        case "rate":
            return Reason("shape_rate")
    family = error["type"].partition("_")[0]
    if family == "int":
        return Reason("shape_whole_number")
    if family in _EXPECTED:
        return must_be(_EXPECTED[family])
    return Reason("shape_other")
