"""JSON, and files. Fractions are decimals, so that 19.99 stays 19.99. A value is never changed in place."""

import json
from collections.abc import Callable, Iterator
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeAlias
from uuid import uuid4

import simplejson

from loomwire_engine.values.file_value import BlobAddress, FileValue, Source
from loomwire_i18n import Reason, Refusal

Json: TypeAlias = "bool | int | Decimal | str | list[Json] | dict[str, Json] | FileValue | None"

MAX_NESTING = 100
MAX_DIGITS = 4000  # just under what Python converts between int and text


class JsonType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    BOOLEAN = "boolean"
    LIST = "list"
    OBJECT = "object"
    NULL = "null"
    FILE = "file"


class ListSegment(NamedTuple):
    items: "list[Json]"
    weight: int
    depth: int


class JoinedList(list["Json"]):
    """A list that knows the lists it was joined from, so that adding to it need not weigh or store them again."""

    __slots__ = ("segments",)
    segments: tuple[ListSegment, ...]


class JsonInvalid(Refusal):
    """Text that is not JSON. The reason is to follow a sentence that names the source."""


class JsonTooDeep(JsonInvalid):
    def __init__(self) -> None:
        super().__init__(Reason("json_too_deep", limit=MAX_NESTING))


_DECODER = json.JSONDecoder(parse_float=Decimal)
# No data from outside can hold NaN, so none can pass for a file.
_FILE_MARK = simplejson.RawJSON("NaN")
JSON_TYPES = {
    str: JsonType.TEXT,
    int: JsonType.NUMBER,
    Decimal: JsonType.NUMBER,
    bool: JsonType.BOOLEAN,
    list: JsonType.LIST,
    JoinedList: JsonType.LIST,
    FileValue: JsonType.FILE,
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
    JsonType.FILE: Reason("type_file"),
}


def json_type(value: Json) -> JsonType:
    return JSON_TYPES[type(value)]


def type_name(of: JsonType) -> Reason:
    """The type's label, such as "Number". A sentence quotes it as a name."""
    return _TYPE_NAMES[of]


def dump_json(value: object, *, indent: int | None = None, compact: bool = False) -> str:
    """A file is shown by its facts. `compact` is for programs: no spaces, and ASCII only."""
    return _encoder(indent, compact, _file_facts).encode(value)


def json_text(value: Json, *, indent: int | None = None, compact: bool = False) -> str:
    """As `dump_json`, for text that a flow goes on to use. Raises `Refusal` at a file, whose bytes would be lost."""
    return _encoder(indent, compact, refuse_as_text).encode(value)


def refuse_as_text(file: FileValue) -> NoReturn:
    raise Refusal(Reason("type_mismatch", detail=Reason("file_is_no_text", name=file.name)))


def _file_facts(value: object) -> object:
    if not isinstance(value, FileValue):
        raise TypeError(type(value))
    return value.facts()


@cache
def _encoder(indent: int | None, compact: bool, on_file: Callable[[Any], object]) -> simplejson.JSONEncoder:
    separators = (",", ":") if compact else None
    return simplejson.JSONEncoder(
        indent=indent, separators=separators, ensure_ascii=compact, allow_nan=False, default=on_file
    )


def stored_json(value: object, on_file: Callable[[FileValue], None] | None = None) -> str:
    """Compact, which every database takes. Only for plain values, since checking that would take a third of the time.

    A file needs an address, which `on_file` may give it.
    """
    return (_trusting_encoder(on_file) if on_file else _TRUSTING_ENCODER).encode(value)


def _trusting_encoder(on_file: Callable[[FileValue], None]) -> simplejson.JSONEncoder:
    def marked(file: FileValue) -> object:
        on_file(file)
        assert file.address
        return {"file": _FILE_MARK, **file.facts(), "address": list(file.address)}

    return simplejson.JSONEncoder(
        separators=(",", ":"), allow_nan=False, check_circular=False, namedtuple_as_object=False, default=marked
    )


_TRUSTING_ENCODER = _trusting_encoder(lambda file: None)


def load_json(text: str, source_of: Callable[[BlobAddress], Source] | None = None) -> Any:
    """Reads what `stored_json` wrote, with no checks. `source_of` leads to the bytes of each file."""
    if source_of is None or ':NaN,"' not in text:
        return _DECODER.decode(text)

    def unmarked(found: dict[str, Any]) -> object:
        if type(found.get("file")) is not float:
            return found
        address = BlobAddress(*found["address"])
        return FileValue(found["name"], found["type"], found["size"], found["sha256"], source_of(address), address)

    return json.loads(text, parse_float=Decimal, object_hook=unmarked)


def exact(value: object) -> Json:
    """A Python value as flows hold it: 0.1 becomes the decimal 0.1, and a `Path` a file value. Raises `Refusal`."""
    files: dict[str, FileValue] = {}

    def set_aside(file: object) -> str:
        if not isinstance(file, Path | FileValue):
            raise TypeError(type(file))
        files[stand_in := uuid4().hex] = FileValue.at(file) if isinstance(file, Path) else file
        return stand_in

    def put_back(part: Json) -> Json:
        if isinstance(part, dict):
            return {key: put_back(item) for key, item in part.items()}
        if isinstance(part, list):
            return [put_back(item) for item in part]
        return files.get(part, part) if isinstance(part, str) else part

    try:
        plain = parse_json(simplejson.dumps(value, allow_nan=False, default=set_aside))
    except (TypeError, ValueError, RecursionError):
        raise JsonInvalid(Reason("json_not_a_value")) from None
    return put_back(plain) if files else plain


def leaves(value: Json) -> Iterator[Json]:
    """Every part that is no list or object, in no particular order."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, list | dict):
            waiting.extend(part.values() if isinstance(part, dict) else part)
        else:
            yield part


def first_leaf(value: Json) -> Json:
    """The first part that is no list or object, or null if the first one is empty."""
    while isinstance(value, list | dict):
        value = next(iter(value.values() if isinstance(value, dict) else value), None)
    return value


def files_in(value: Json) -> Iterator[FileValue]:
    """A depth at a time, which passes over the cells of a large table at once."""
    level: list[Any] = [value]
    while level:
        types = set(map(type, level))
        if FileValue in types:
            yield from (part for part in level if isinstance(part, FileValue))
        if not any(issubclass(each, list | dict) for each in types):
            return
        objects, lists = (filter(each.__instancecheck__, level) for each in (dict, list))
        level = list(chain.from_iterable(chain(map(dict.values, objects), lists)))


def refuse_files(value: Json) -> Json:
    """For a value that is to be written as JSON or CSV."""
    for file in files_in(value):
        refuse_as_text(file)
    return value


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
    check_nesting(value)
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


def check_nesting(value: Json) -> None:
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
