"""Declared values, such as a trigger's inputs or the fields of an answer, and the check of what is given."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal

from pydantic import Field, StrictBool

from loomwire_engine.kinds.base.fields import Config, Data
from loomwire_engine.kinds.base.kind import Problem
from loomwire_engine.shapes import NEVER, NULL, Shape, object_of, shape_of_type, union
from loomwire_engine.values import FileValue, Json, JsonType, dump_json, json_type, type_name
from loomwire_engine.values.shape import must_be, nearest
from loomwire_i18n import Reason, Refusal

# What the choices of each type of input may be. Those of a list are for its items.
_CHOICE_TYPES = {"text": (JsonType.TEXT,), "number": (JsonType.NUMBER,), "list": (JsonType.TEXT, JsonType.NUMBER)}

_BLANKS: dict[str, Json] = {"text": "", "number": 0, "boolean": False, "list": [], "object": {}}


class Input(Config):
    inherited_first: ClassVar = True

    name: str = Field(min_length=1)
    type: Literal["text", "number", "boolean", "list", "object", "file"] = "text"
    description: str = ""
    default: Data = None
    choices: list[Data] = Field(default_factory=list)
    sensitive: StrictBool = False

    @property
    def required(self) -> bool:
        return "default" not in self.model_fields_set

    @property
    def nullable(self) -> bool:
        return not self.required and self.default is None

    def accepts(self, value: Json) -> bool:
        return self.objection(value) is None

    def objection(self, value: Json) -> Reason | None:
        """Why the value does not fit. It never quotes the value, which may be hidden."""
        if value is None and self.nullable:
            return None
        if json_type(value) != self.type:
            expected, actual = type_name(JsonType(self.type)), type_name(json_type(value))
            return Reason("input_type", name=self.name, expected=expected, actual=actual)
        items = value if isinstance(value, list) else [value]
        if self.choices and any(isinstance(item, bool) or item not in self.choices for item in items):
            if self.type == "list":
                return Reason("input_item_not_choice", name=self.name, choices=_spell_choices(self))
            return Reason("input_not_choice", name=self.name, choices=_spell_choices(self))
        return None


def spell_choice(choice: Json) -> str:
    return choice if isinstance(choice, str) else dump_json(choice)


def _spell_choices(declared: Input) -> str:
    return ", ".join(map(spell_choice, declared.choices))


def objection(inputs: Sequence[Input], given: Json) -> Reason | None:
    """The first thing about `given` that does not fit."""
    if not isinstance(given, dict):
        return Reason("input_not_object", actual=type_name(json_type(given)))
    declared = {each.name: each for each in inputs}
    for name in given:
        if name not in declared:
            hint = nearest(name, declared) or Reason("input_choices", names=", ".join(declared))
            return Reason("input_undeclared", name=name, hint=hint)
    for name, each in declared.items():
        if name not in given and each.required:
            return Reason("input_missing", name=name, expected=type_name(JsonType(each.type)))
        if name in given and (found := each.objection(given[name])):
            return found
    return None


def admit(inputs: Sequence[Input], given: Json) -> dict[str, Json]:
    """What was given, with the defaults filled in. Raises `Refusal`: `input_invalid`, whose `detail` says why."""
    if detail := objection(inputs, given):
        raise Refusal(Reason("input_invalid", detail=detail))
    assert isinstance(given, dict)
    return given | {each.name: each.default for each in inputs if each.name not in given}


def shape_of_inputs(inputs: Sequence[Input]) -> Shape:
    """Of what `admit` gives."""
    return object_of({each.name: union(shape_of_type(each.type), NULL if each.nullable else NEVER) for each in inputs})


def objections_to_shape(
    inputs: Sequence[Input], shape: Shape, template: Json
) -> Iterator[tuple[tuple[str, ...], Reason]]:
    """What `admit` would refuse in any value of the template, each with the key that it is about."""
    if shape.likely or not shape.types:
        return
    if JsonType.OBJECT not in shape.types:
        yield (), Reason("input_not_object", actual=type_name(shape.main_type))
        return
    declared, meant = {each.name: each for each in inputs}, set()
    for name, given in shape.keys.items():
        written = template.get(name, ...) if isinstance(template, dict) else ...
        place = () if written is ... else (name,)
        if (each := declared.get(name)) is None:
            hint = nearest(name, declared) or Reason("input_choices", names=", ".join(declared))
            meant.add(hint.values.get("name"))
            yield place, Reason("input_undeclared", name=name, hint=hint)
        elif written is not ... and "{{" not in dump_json(written):
            yield from [(place, found)] if (found := each.objection(written)) else ()
        elif given.types and not (given.likely or given.types & shape_of_inputs([each]).at(name).types):
            expected = type_name(JsonType(each.type))
            yield place, Reason("input_type", name=name, expected=expected, actual=type_name(given.main_type))
    for name, each in declared.items():
        if each.required and name not in meant and name not in shape.keys and shape.lacks(name):
            yield (), Reason("input_missing", name=name, expected=type_name(JsonType(each.type)))


def sample_values(inputs: Sequence[Input]) -> dict[str, Json]:
    """Each with its default or a blank, for a tester to start from."""
    return {each.name: _blank(each) if each.required else each.default for each in inputs}


def _blank(declared: Input) -> Any:
    if declared.choices and declared.type != "list":
        return declared.choices[0]
    return FileValue.of((), declared.name) if declared.type == "file" else _BLANKS[declared.type]


def input_problems(inputs: Sequence[Input], field: str) -> Iterator[Problem]:
    """What is wrong with the declarations in a kind's setting `field`."""
    seen = set()
    for index, each in enumerate(inputs):
        if each.name in seen:
            yield Problem((field, index, "name"), Reason("setting_repeated", name=each.name))
        seen.add(each.name)
        for problem in list(_choice_problems(each)) or _default_problems(each):
            yield Problem((field, index, *problem.path), problem.reason)


def _choice_problems(declared: Input) -> Iterator[Problem]:
    if not (allowed := _CHOICE_TYPES.get(declared.type)):
        if declared.choices:
            yield Problem(("choices",), Reason("shape_no_choices"))
        return
    for index, choice in enumerate(declared.choices):
        if json_type(choice) not in allowed:
            yield Problem(("choices", index), must_be(allowed[0]))


def _default_problems(declared: Input) -> Iterator[Problem]:
    if declared.required or declared.accepts(declared.default):
        return
    if declared.type == "file":
        wrong = Reason("shape_file_default")
    elif json_type(declared.default) == declared.type:
        wrong = Reason("shape_choice", choices=_spell_choices(declared))
    else:
        wrong = must_be(JsonType(declared.type))
    yield Problem(("default",), wrong)
