from collections.abc import Iterator
from enum import StrEnum
from typing import Literal

from pydantic import Field

from loomwire_engine.kinds.base import Config, Data, Done, Family, Here, Kind, Problem, Text
from loomwire_engine.values import Json, JsonType, json_type, type_name
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason, Refusal, tr


class On(StrEnum):
    MANUAL = "manual"


class Input(Config):
    name: str = Field(min_length=1)
    type: Literal["text", "number", "boolean", "list", "object"] = "text"
    default: Data = None

    @property
    def required(self) -> bool:
        return "default" not in self.model_fields_set

    def accepts(self, value: Json) -> bool:
        return json_type(value) == self.type or (value is None and not self.required and self.default is None)


class TriggerConfig(Config):
    on: On = On.MANUAL
    inputs: list[Input] = Field(default_factory=list)
    title: Text = None

    def admit(self, given: Json) -> Json:
        """The run's `input`: what was given, checked, with the defaults filled in. Raises `Refusal`."""
        if not self.inputs:
            return given
        if not isinstance(given, dict):
            raise _invalid(Reason("input_not_object", actual=type_name(json_type(given))))
        declared = {each.name: each for each in self.inputs}
        for name in given:
            if name not in declared:
                hint = nearest(name, declared) or Reason("input_choices", names=", ".join(declared))
                raise _invalid(Reason("input_undeclared", name=name, hint=hint))
        for name, each in declared.items():
            expected = type_name(JsonType(each.type))
            if name not in given and each.required:
                raise _invalid(Reason("input_missing", name=name, expected=expected))
            if name in given and not each.accepts(given[name]):
                actual = type_name(json_type(given[name]))
                raise _invalid(Reason("input_type", name=name, expected=expected, actual=actual))
        return given | {name: each.default for name, each in declared.items() if name not in given}


def _invalid(detail: Reason) -> Refusal:
    return Refusal(Reason("input_invalid", detail=detail))


class Trigger(Kind[TriggerConfig]):
    name = "trigger"
    model = TriggerConfig
    family = Family.TRIGGER
    rank = 1
    icon = "play-circle-outline"
    failure_ports = ()

    def check(self, config: TriggerConfig) -> Iterator[Problem]:
        seen = set()
        for index, each in enumerate(config.inputs):
            if each.name in seen:
                yield Problem(("inputs", index, "name"), Reason("setting_repeated", name=each.name))
            seen.add(each.name)
            if not each.required and not each.accepts(each.default):
                expected = type_name(JsonType(each.type))
                yield Problem(("inputs", index, "default"), Reason("shape_type", expected=expected))

    def summary(self, config: TriggerConfig) -> str:
        names = ", ".join(each.name for each in config.inputs)
        return tr("summary.trigger_inputs", names=names) if names else tr("summary.trigger_manual")

    def step(self, config: TriggerConfig, here: Here) -> Done:
        return Done(run_title=here.text(config.title) or None)


KIND = Trigger()
