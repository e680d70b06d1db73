"""JSON whose fractions are decimals, so that 19.99 stays 19.99. A value is never changed in place."""

import json
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from functools import cache
from typing import Any, NoReturn, TypeAlias

import simplejson

from loomwire_i18n import Reason, Refusal

Json: TypeAlias = "bool | int | Decimal | str | list[Json] | dict[str, Json] | None"

MAX_NESTING = 100
MAX_DIGITS = 4000  # just under what Python converts between int and text


class JsonType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    BOOLEAN = "boolean"
    LIST = "list"
    OBJECT = "object"
    NULL = "null"


class JsonInvalid(Refusal):
    """The reason is a clause, for the caller to put in a sentence that names the source."""


class JsonTooDeep(JsonInvalid):
    def __init__(self) -> None:
        super().__init__(Reason("json_too_deep", limit=MAX_NESTING))


_DECODER = json.JSONDecoder(parse_float=Decimal)
_TRUSTING_ENCODER = simplejson.JSONEncoder(
    separators=(",", ":"), allow_nan=False, check_circular=False, namedtuple_as_object=False
)
JSON_TYPES = {
    str: JsonType.TEXT,
    int: JsonType.NUMBER,
    Decimal: JsonType.NUMBER,
    bool: JsonType.BOOLEAN,
    list: JsonType.LIST,
    dict: JsonType.OBJECT,
    type(None): JsonType.NULL,
}
_TYPE_NAMES = {
    JsonType.TEXT: Reason("type_text"),
    JsonType.NUMBER: Reason("type_number"),
    JsonType.BOOLEAN: Reason("type_boolean"),
    JsonType.LIST: Reason("type_list"),
    JsonType.OBJECT: Reason("type_object"),
    JsonType.NULL: Reason("type_null"),
}


def json_type(value: Json) -> JsonType:
    return JSON_TYPES[type(value)]


def type_name(of: JsonType) -> Reason:
    """The type as words for the middle of a sentence, such as "a number"."""
    return _TYPE_NAMES[of]


def dump_json(value: object, *, indent: int | None = None, compact: bool = False) -> str:
    """`compact` is for programs: no spaces, and ASCII only."""
    return _encoder(indent, compact).encode(value)


@cache
def _encoder(indent: int | None, compact: bool) -> simplejson.JSONEncoder:
    separators = (",", ":") if compact else None
    return simplejson.JSONEncoder(indent=indent, separators=separators, ensure_ascii=compact, allow_nan=False)


def stored_json(value: object) -> str:
    """Compact, which every database takes. Only for plain JSON, since checking that would take a third of the time."""
    return _TRUSTING_ENCODER.encode(value)


def load_json(text: str) -> Any:
    """Reads what `stored_json` wrote, with no checks."""
    return _DECODER.decode(text)


def exact(value: object) -> Json:
    """A Python value as flows hold it: 0.1 becomes the decimal 0.1. Raises `JsonInvalid`."""
    try:
        return parse_json(dump_json(value, compact=True))
    except (TypeError, ValueError, RecursionError):
        raise JsonInvalid(Reason("json_not_a_value")) from None


def parse_json(source: bytes | str) -> Json:
    """Reads JSON from outside. Raises `JsonInvalid`."""
    try:
        value: Json = json.loads(
            source, parse_float=_decimal, parse_constant=_refuse_constant, object_pairs_hook=_without_duplicates
        )
    except json.JSONDecodeError as error:
        raise JsonInvalid(_syntax_reason(error)) from None
    except UnicodeDecodeError as error:
        raise JsonInvalid(Reason("json_encoding", line=error.object[: error.start].count(b"\n") + 1)) from None
    except RecursionError:
        raise JsonTooDeep from None
    except (ValueError, InvalidOperation):
        raise JsonInvalid(Reason("json_number_too_long", limit=MAX_DIGITS)) from None
    _check_nesting(value)
    return value


def _syntax_reason(error: json.JSONDecodeError) -> Reason:
    if not error.doc.strip():
        return Reason("json_empty")
    if error.pos >= len(error.doc.rstrip()):
        return Reason("json_cut_short", line=error.lineno)
    near = error.doc[error.pos : error.pos + 20].partition("\n")[0].strip()
    return Reason("json_syntax", line=error.lineno, column=error.colno, near=near)


def _decimal(text: str) -> Decimal:
    number = Decimal(text)
    if len(text) > MAX_DIGITS or abs(number.adjusted()) > MAX_DIGITS:
        raise ValueError
    return number


def _refuse_constant(name: str) -> NoReturn:
    raise JsonInvalid(Reason("json_constant", name=name))


def _without_duplicates(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    result = dict(pairs)
    if len(result) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise JsonInvalid(Reason("json_key_duplicate", key=key))
            seen.add(key)
    return result


def _check_nesting(value: Json) -> None:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (list, dict))
        ]
        if not level:
            return
    raise JsonTooDeep
