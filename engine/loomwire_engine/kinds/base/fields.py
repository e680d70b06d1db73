"""The types of a kind's settings. Validation, the inspector and the schema all read them from its model."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from enum import Enum, auto
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import PydanticCustomError, to_jsonable_python

from loomwire_engine.effects.connections import ConnectionType, SecretMark
from loomwire_engine.flow.model import MAX_ROUNDS
from loomwire_engine.values import dump_json, parse_duration
from loomwire_engine.values.local_path import PathTo

FieldPath = tuple[str | int, ...]


class Role(Enum):
    CONDITION = auto()  # one expression that gives a boolean
    EXPRESSION = auto()  # one expression
    TEXT = auto()  # a template that gives a line of text
    PROSE = auto()  # a template that gives several lines
    TEMPLATE = auto()  # any JSON, with templates inside
    DURATION = auto()  # a template that gives a duration
    VARIABLE = auto()  # the name of a variable that the node sets
    PORT = auto()  # the name of a port that the node has
    CONNECTION = auto()  # the name of a connection
    SECRET = auto()  # a secret part of a connection
    PLAIN = auto()  # text, taken as it is
    CODE = auto()  # source code, taken as it is
    DATA = auto()  # any JSON, taken as it is
    FLAG = auto()
    INTEGER = auto()
    COUNT = auto()  # a whole number from 1, or "all"
    NUMBER = auto()
    CHOICE = auto()
    LIST = auto()
    MAP = auto()
    RECORD = auto()
    RATE = auto()  # a record of so many rounds per so much time

    @cached_property
    def is_expression(self) -> bool:
        return self in (Role.CONDITION, Role.EXPRESSION)

    @cached_property
    def is_template(self) -> bool:
        return self in (Role.TEXT, Role.PROSE, Role.TEMPLATE, Role.DURATION)


class When(Enum):
    """When a setting is read or written, which decides what it can see."""

    VISIT = auto()
    ROUND_START = auto()
    ROUND_END = auto()


@dataclass(frozen=True)
class Code:
    """Marks a text as source code: `Annotated[str, Code("sql")]`. It is no template, so data never becomes code.

    The inspector marks the line of a `Problem` with a `span`, and of a failure with `line` in its data.
    """

    language: str  # as Pygments names it
    example: str = ""  # shown while the field is empty


def _spell_literal(value: Any) -> Any:
    """`"times": 3` and `"when": true` mean what they say."""
    return dump_json(value) if isinstance(value, int | Decimal) else value


_literal_allowed = BeforeValidator(_spell_literal, json_schema_input_type=str | float | bool)

Condition = Annotated[str, _literal_allowed, Role.CONDITION]
Formula = Annotated[str, _literal_allowed, Role.EXPRESSION]
Text = Annotated[Any, Role.TEXT]
Prose = Annotated[Any, Role.PROSE]
Template = Annotated[Any, Role.TEMPLATE]
Data = Annotated[Any, Role.DATA]
Duration = Annotated[str, Role.DURATION]
Variable = Annotated[str, Role.VARIABLE]
PortName = Annotated[str, Role.PORT]


CONNECTION_NAME = re.compile(r"\w[\w.-]{0,99}")


@dataclass(frozen=True)
class ConnectionOf:
    """Marks a field that names a connection: `connection: Annotated[str, ConnectionOf(TYPE)]`."""

    type: ConnectionType[Any]


def _keep_expression(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    is_expression = isinstance(value, str) and value.startswith("{{") and value.endswith("}}")
    return value if is_expression else validate(value)


class _OrExpression(GetPydanticSchema):
    pass


def _or_expression(shape: Any) -> _OrExpression:
    """Unlike a union, this reports a wrong value once, against the shape."""
    keeping = WrapValidator(_keep_expression, json_schema_input_type=shape | str)
    return _OrExpression(lambda _, handler: handler.generate_schema(Annotated[shape, keeping]))


# Written out entry by entry, or as one `{{ }}` that gives them all.
Entries = Annotated[dict[str, Template] | str, _or_expression(dict[str, Any])]
TextEntries = Annotated[dict[str, Text] | str, _or_expression(dict[str, Any])]
Texts = Annotated[list[Text] | str, _or_expression(Annotated[list[Any], Field(min_length=1)])]
# As `Entries`, or a list of such objects.
Records = Annotated[dict[str, Template] | list[Template] | str, _or_expression(dict[str, Any] | list[Any])]


class Config(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    inherited_first: ClassVar[bool] = False  # in a form, where a subclass only adds details

    @classmethod
    def unused_fields(cls, draft: dict[str, Any]) -> Iterable[str]:
        """Of a group of settings: those that mean nothing with these others, which the form leaves out."""
        return ()


ALL = "all"


def _count_of(value: Any) -> int:
    if value == ALL:
        return MAX_ROUNDS
    if type(value) is not int or value < 1:
        raise PydanticCustomError("count_or_all", "")
    return value


def _period(value: Any) -> str:
    """A text that is no duration is left to the check that all durations get."""
    if not isinstance(value, str) or parse_duration(value) == timedelta():
        raise PydanticCustomError("duration_above_zero", "")
    return value


def _rate_or_none(value: Any) -> Any:
    if value is not None and not (isinstance(value, dict) and value.keys() >= Rate.model_fields.keys()):
        raise PydanticCustomError("rate", "")
    return value


_Rounds = Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)]
Count = Annotated[_Rounds, BeforeValidator(_count_of, json_schema_input_type=_Rounds | Literal["all"]), Role.COUNT]


class Rate(Config):
    rounds: _Rounds
    per: Annotated[Duration, BeforeValidator(_period)]


OptionalRate = Annotated[Rate | None, BeforeValidator(_rate_or_none)]


@dataclass(frozen=True)
class FieldSpec:
    role: Role
    name: str = ""
    when: When = When.VISIT
    required: bool = False
    default: Any = None
    choices: tuple[str, ...] = ()
    key: "FieldSpec | None" = None  # of a map
    item: "FieldSpec | None" = None  # of a list or map
    fields: "tuple[FieldSpec, ...]" = ()  # of a record
    or_expression: bool = False  # one `{{ }}` may give the whole list or map
    code: Code | None = None
    local_path: PathTo | None = None
    unused: Callable[[dict[str, Any]], Iterable[str]] | None = None  # of a record
    connection: ConnectionType[Any] | None = None


class Slot(NamedTuple):
    """One piece of text in a node's config."""

    path: FieldPath
    role: Role
    when: When
    text: str
    is_key: bool = False  # the text is the last part of the path, not the value there


@cache
def fields_of(model: type[BaseModel]) -> tuple[FieldSpec, ...]:
    """A model's own fields, then those it inherits, which are the less particular ones."""
    hints = get_type_hints(model, include_extras=True)
    bases = model.__mro__[:: -1 if getattr(model, "inherited_first", False) else 1]
    declared = (name for base in bases for name in getattr(base, "__annotations__", ()))
    names = dict.fromkeys(name for name in declared if name in model.model_fields)
    return tuple(
        replace(
            _spec(hints[name]),
            name=(field := model.model_fields[name]).alias or name,
            required=field.is_required(),
            default=None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True)),
        )
        for name in names
    )


_PLAIN_ROLES = {bool: Role.FLAG, int: Role.INTEGER, float: Role.NUMBER, Decimal: Role.NUMBER, str: Role.PLAIN}


def _spec(hint: Any) -> FieldSpec:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        marks = {type(mark): mark for mark in args[1:]}
        if Code in marks:
            return FieldSpec(Role.CODE, code=marks[Code])
        if ConnectionOf in marks:
            return FieldSpec(Role.CONNECTION, connection=marks[ConnectionOf].type)
        if SecretMark in marks:
            return FieldSpec(Role.SECRET)
        spec = FieldSpec(marks[Role]) if Role in marks else _spec(args[0])
        spec = replace(spec, local_path=marks.get(PathTo, spec.local_path))
        return replace(spec, when=marks.get(When, spec.when), or_expression=_OrExpression in marks)
    if origin in (Union, UnionType):
        return _spec(next(arg for arg in args if arg is not NoneType))
    if origin is Literal:
        return _choice(args)
    if origin is list:
        return FieldSpec(Role.LIST, item=_spec(args[0]))
    if origin is dict:
        return FieldSpec(Role.MAP, key=_spec(args[0]), item=_spec(args[1]))
    if not isinstance(hint, type):
        return FieldSpec(Role.DATA)
    if issubclass(hint, Enum):
        return _choice(tuple(hint))
    if issubclass(hint, BaseModel):
        unused = hint.unused_fields if issubclass(hint, Config) else None
        return FieldSpec(Role.RATE if hint is Rate else Role.RECORD, fields=fields_of(hint), unused=unused)
    return FieldSpec(_PLAIN_ROLES.get(hint, Role.DATA))


def _choice(choices: tuple[Any, ...]) -> FieldSpec:
    """Only texts have names to choose from."""
    values = tuple(each.value if isinstance(each, Enum) else each for each in choices if each is not None)
    if all(isinstance(value, str) for value in values):
        return FieldSpec(Role.CHOICE, choices=values)
    return FieldSpec(Role.INTEGER if all(type(value) is int for value in values) else Role.DATA)


def slots_in(fields: tuple[FieldSpec, ...], config: Any, path: FieldPath = ()) -> Iterator[Slot]:
    """In the order of evaluation. Parts of the wrong shape are passed over, so a draft gives what it can."""
    if isinstance(config, dict):
        for field in fields:
            yield from _slots(field, config.get(field.name, field.default), (*path, field.name))


def _slots(spec: FieldSpec, value: Any, path: FieldPath) -> Iterator[Slot]:
    item = spec if spec.role.is_template else spec.item
    if spec.role in (Role.RECORD, Role.RATE):
        yield from slots_in(spec.fields, value, path)
    elif isinstance(value, str):
        scalar = item or spec
        yield Slot(path, scalar.role, scalar.when, value)
    elif item and isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _slots(item, inner, (*path, index))
    elif item and isinstance(value, dict):
        for key, inner in value.items():
            yield from _slots(item, inner, (*path, key))
            if spec.key:
                yield Slot((*path, key), spec.key.role, spec.when, key, is_key=True)
