"""Holds a node's parameters and body to its operation: as they are written, and again once they are filled in."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from loomwire_engine.connections.http import HEADER_NAME
from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import Problem
from loomwire_engine.kinds.base.fields import FieldPath
from loomwire_engine.openapi.operation import ApiOperation, ParameterPlace, ValueSchema, ValueType
from loomwire_engine.values import FileValue, Json, JsonType, json_type
from loomwire_engine.values.shape import must_be, nearest
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason

_JSON_TYPES = {each: JsonType.NUMBER if each is ValueType.INTEGER else JsonType(each.value) for each in ValueType}
_SPELLINGS = {
    ValueType.INTEGER: re.compile(r"[-+]?[0-9]+"),
    ValueType.NUMBER: re.compile(r"[-+]?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?"),
    ValueType.BOOLEAN: re.compile("true|false|0|1"),
}


def written_problems(operation: ApiOperation, params: Json, body: Json) -> Iterator[Problem]:
    """A template may give anything, so it passes."""
    if isinstance(params, dict):
        yield from _parameter_names(operation, params)
        for name, value in params.items():
            if name in operation.params:
                yield from _value(("params", name), operation.params[name], value, as_text=True)
    yield from _body_presence(operation, body)
    if (declared := operation.body) and (declared.is_json or declared.is_form):
        yield from _value(("body",), declared, body, as_text=declared.is_form)


def filled_problems(operation: ApiOperation, params: dict[str, Json], body: Json) -> Iterator[Problem]:
    """Only what is missing or out of place. The service knows best which values it takes."""
    yield from _parameter_names(operation, params)
    yield from _body_presence(operation, body)
    declared = operation.body
    if declared is None or body is None or (isinstance(body, FileValue) and not declared.is_form):
        return
    if declared.type in (ValueType.OBJECT, ValueType.LIST) and json_type(body) is not _JSON_TYPES[declared.type]:
        yield Problem(("body",), _expected(declared.type))
    elif isinstance(body, dict):
        yield from _missing(("body",), declared.fields, body, null_counts=not declared.is_form)


def _parameter_names(operation: ApiOperation, params: dict[str, Json]) -> Iterator[Problem]:
    yield from _names(("params",), operation.params, params, closed=True, null_counts=False)
    for key, each in operation.params.items():
        if key in params and each.place is ParameterPlace.HEADER and not HEADER_NAME.fullmatch(each.name or key):
            yield Problem(("params", key), Reason("shape_header_name"))


def _body_presence(operation: ApiOperation, body: Json) -> Iterator[Problem]:
    declared = operation.body
    if declared is None and body is not None:
        yield Problem(("body",), Reason("api_takes_no_body"))
    elif declared and declared.required and body is None:
        if declared.type is ValueType.OBJECT:  # an empty one is sent, if that will do
            yield from _missing(("body",), declared.fields, {}, null_counts=False)
        else:
            yield Problem(("body",), Reason("shape_missing"))


def _names(
    path: FieldPath, fields: Mapping[str, ValueSchema], given: dict[str, Json], *, closed: bool, null_counts: bool
) -> Iterator[Problem]:
    """A misspelled name is one mistake, not also a missing one."""
    meant: dict[str, Json] = {}
    for name in [name for name in given if name not in fields] if closed else ():
        hint = nearest(name, [each for each in fields if each not in given]) or nearest(name, fields)
        if hint:
            meant[near := str(hint.values["name"])] = ""
            yield Problem((*path, name), Reason("api_name_misspelled", name=near))
        else:
            yield Problem((*path, name), Reason("api_name_unknown"))
    yield from _missing(path, fields, meant | given, null_counts=null_counts)


def _missing(
    path: FieldPath, fields: Mapping[str, ValueSchema], given: dict[str, Json], *, null_counts: bool
) -> Iterator[Problem]:
    for name, schema in fields.items():
        if schema.required and (name not in given or (given[name] is None and not null_counts)):
            yield Problem((*path, name), Reason("shape_missing"))


def _value(path: FieldPath, schema: ValueSchema, value: Json, *, as_text: bool) -> Iterator[Problem]:
    """`as_text`: it is sent as text, in which 5 and "5" are the same, and one item is a list."""
    if value is None or (isinstance(value, str) and "{{" in value):
        return
    if as_text and schema.type is ValueType.LIST and not isinstance(value, list):
        return
    if schema.type and not _has_type(value, schema.type, as_text=as_text and path != ("body",)):
        yield Problem(path, _expected(schema.type))
    elif isinstance(value, list):
        for index, item in enumerate(value) if schema.items else ():
            assert schema.items
            yield from _value((*path, index), schema.items, item, as_text=as_text)
    elif isinstance(value, dict):
        yield from _names(path, schema.fields, value, closed=schema.closed, null_counts=not as_text)
        for name in (name for name in value if name in schema.fields):
            yield from _value((*path, name), schema.fields[name], value[name], as_text=as_text)
    elif schema.choices and to_text(value) not in (spelled := [to_text(each) for each in schema.choices]):
        yield Problem(path, Reason("shape_choice", choices=one_line(", ".join(spelled), 200)))


def _has_type(value: Json, declared: ValueType, *, as_text: bool) -> bool:
    if as_text and declared in _SPELLINGS:
        return bool(_SPELLINGS[declared].fullmatch(to_text(value)))
    if as_text or declared is ValueType.FILE:  # no file can be written out, and some take an address in its place
        return declared is not ValueType.OBJECT or isinstance(value, dict | str)
    is_fraction = isinstance(value, Decimal) and value != value.to_integral_value()
    return json_type(value) is _JSON_TYPES[declared] and not (declared is ValueType.INTEGER and is_fraction)


def _expected(declared: ValueType) -> Reason:
    if declared is ValueType.INTEGER:
        return Reason("shape_whole_number")
    return must_be(_JSON_TYPES[declared])
