"""The description of a node kind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, StrEnum, auto
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from loomwire_engine.flow import ERROR, NEXT
from loomwire_engine.kinds.base.fields import Config, FieldPath, FieldSpec, Role, Slot, fields_of, slots_in
from loomwire_engine.kinds.base.foresight import Foresight
from loomwire_engine.kinds.base.here import Here
from loomwire_engine.kinds.base.outcomes import Answer, Done, Outcome
from loomwire_engine.shapes import ANY, Shape
from loomwire_engine.values import Json, JsonType
from loomwire_engine.values.credentials import credentials_in
from loomwire_i18n import Reason

C = TypeVar("C", bound=Config)


class Family(StrEnum):
    TRIGGER = "trigger"
    LOGIC = "logic"
    LOOP = "loop"
    WAITING = "waiting"
    ACTION = "action"
    NOTE = "note"


class Ends(Enum):
    RUN = auto()
    LOOP = auto()


class Suggested(Enum):
    """Names that the window knows, and offers in a field."""

    ACCOUNTS = auto()
    FLOWS = auto()
    SECRETS = auto()
    TIME_ZONES = auto()


class Problem(NamedTuple):
    """A mistake in a config. The reason is a sentence to follow the field's name, or with `whole` a finding's own."""

    path: FieldPath
    reason: Reason
    whole: bool = False
    span: tuple[int, int] | None = None  # where it is in the text at `path`
    hint: Reason | None = None
    is_warning: bool = False  # the flow can still run


class Kind(Generic[C]):
    name: str
    model: type[C]
    family = Family.LOGIC
    rank = 100  # its place in its family, in the palette
    icon = "puzzle-outline"  # a name in Material Design Icons
    ports: tuple[str, ...] = (NEXT,)
    failure_ports: tuple[str, ...] = (ERROR,)
    ends: Ends | None = None
    one_of: tuple[str, ...] = ()  # fields of which exactly one must be given
    selector: str | None = None  # the field whose choice decides which of the others are used
    suggestions: Mapping[str, Suggested | Sequence[str]] = MappingProxyType({})  # by field
    expects: Mapping[str, tuple[JsonType, ...]] = MappingProxyType({})  # what a field may give, the usual type first
    takes_files: tuple[str, ...] = ()  # fields of text in which a file may stand too
    optional_in_view = 4  # of its fields, which it lists from the most used to the least; the inspector folds the rest
    reads_secrets = False
    responds = False  # its result is the answer to the caller of the run's webhook
    starts_runs = False  # of the published flow that its field `flow` names, with its field `input`
    calls_operations = False  # of described APIs, one of which its field `operation` holds

    @property
    def fields(self) -> tuple[FieldSpec, ...]:
        return fields_of(self.model)

    @property
    def can_be_skipped(self) -> bool:
        return NEXT in self.ports and self.family is not Family.TRIGGER

    def parse(self, draft: dict[str, Any]) -> C:
        """Raises pydantic's `ValidationError`, or `Refusal` if a plug-in's validator breaks."""
        return self.model.model_validate(draft)

    def credentials(self, request: dict[str, Json], value: Json) -> Iterator[str]:
        """Those in a request or its answer. In the node's own code, `password=password` only passes one on."""
        code = [request.get(field.name) for field in self.fields if field.role is Role.CODE]
        words = {text for text in credentials_in(code) if not any(map(str.isdigit, text))}  # a pasted key has digits
        return (text for text in credentials_in(value) if text not in words)

    def slots(self, draft: dict[str, Any]) -> Iterator[Slot]:
        return slots_in(self.fields, draft)

    def ports_for(self, draft: dict[str, Any]) -> tuple[str, ...]:
        """All of a node's ports: those that its config names, its kind's, then those for failures."""
        named = [slot.text for slot in self.slots(draft) if slot.role is Role.PORT]
        return tuple(dict.fromkeys((*named, *self.ports, *self.failure_ports)))

    def connections_in(self, draft: dict[str, Any]) -> list[str]:
        named = (draft.get(field.name) for field in self.fields if field.connection)
        return [name for name in named if name and isinstance(name, str)]

    def unused_fields(self, draft: dict[str, Any]) -> Iterable[str]:
        """The fields that mean nothing with these settings, which the inspector leaves out."""
        return ()

    def hidden_parts(self, draft: dict[str, Any]) -> Iterable[str]:
        """The paths in its result that are hidden by their place, since no text gives them away."""
        return ()

    def check(self, config: C) -> Iterable[Problem]:
        """Rules that the model's types cannot state."""
        return ()

    def may_skip(self, config: C) -> bool:
        """Whether it can finish and take no port."""
        return False

    def result_shape(self, config: C, known: Foresight) -> Shape:
        """Of what it saves. It must cover every result that a run can give, or be only likely."""
        return ANY

    def ports_not_taken(self, config: C, known: Foresight) -> Iterable[str]:
        """Those that shapes rule out. What lies behind them gets no findings about shapes."""
        return ()

    def fields_not_read(self, config: C, known: Foresight) -> Iterable[str]:
        """Those that shapes rule out. They get no findings about shapes."""
        return ()

    def doubts(self, config: C, known: Foresight) -> Iterable[Problem]:
        """Warnings that come of shapes, each with a whole reason."""
        return ()

    def summary(self, config: C) -> str:
        """What this node will do, in a few words for its card."""
        return ""

    def step(self, config: C, here: Here) -> Outcome:
        """Pure. It may raise `Fault` or `Error`."""
        return Done()

    def resume(self, config: C, here: Here, answer: Answer) -> Outcome:
        """Finishes a step that waited."""
        return Done()
