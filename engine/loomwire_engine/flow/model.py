"""A flow as its file holds it, and the keys that it may have.

The records are frozen, and keep the unknown keys that validation reports.
"""

from enum import StrEnum
from typing import Annotated, Any, Final, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from loomwire_engine.values.shape import nearest
from loomwire_i18n import kind_text
from loomwire_i18n.direction import without_marks

# For other tools and for people: Loomwire keeps these keys, and gives them no meaning.
FREE_KEYS_SCHEMA: dict[str, Any] = {"patternProperties": {r"^(x-|\$schema$)": {}}, "additionalProperties": False}

FORMAT: Final = 1
MAX_NODES = 20_000
MAX_ROUNDS = 100_000
MAX_VISITS = 1_000_000
MAX_CONCURRENT = 10_000
MAX_COORDINATE = 100_000_000

NEXT = "next"
BODY = "body"
ERROR = "error"
FAULT = "fault"

Coordinate = Annotated[float, Field(strict=True, ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Point = tuple[Coordinate, Coordinate]


def is_free_key(key: str) -> bool:
    return key == "$schema" or key.startswith("x-")


def keys_of(record: type[BaseModel]) -> list[str]:
    return [field.serialization_alias or name for name, field in record.model_fields.items()]


def key_meant(key: str, record: type[BaseModel]) -> str | None:
    """The nearest known key. A field's name in Python, such as `source`, counts as near to its key, `from`."""
    keys = keys_of(record)
    spellings = dict(zip(record.model_fields, keys, strict=True)) | {each: each for each in keys}
    near = nearest(key[:80], spellings)
    return spellings[str(near.values["name"])] if near else None


class Join(StrEnum):
    ANY = "any"
    ALL = "all"


class FlowRecord(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="allow", validate_by_name=True, defer_build=True, json_schema_extra=FREE_KEYS_SCHEMA
    )


class Node(FlowRecord):
    id: str = Field(pattern=r"^[\w-]+$", max_length=200)
    kind: str
    label: str | None = None
    parent: str | None = Field(default=None, validation_alias="in", serialization_alias="in")
    join: Join = Join.ANY
    disabled: StrictBool = False
    at: Point | None = None
    size: Point | None = None
    config: dict[str, Any] = Field(default_factory=dict)

    @property
    def title(self) -> str:
        """What its card and messages call it. An id that the editor made up, such as `if_2`, reads as "If 2"."""
        if self.label:
            return self.label
        stem, _, number = self.id.rpartition("_")
        if self.id != self.kind and not (stem == self.kind and number.isdecimal()):
            return self.id
        name = without_marks(kind_text(self.kind, "name") or self.kind)
        return name if self.id == self.kind else f"{name} {number}"


class WireKey(NamedTuple):
    source: str
    port: str
    target: str


class Wire(FlowRecord):
    source: str = Field(validation_alias="from", serialization_alias="from")
    port: str = NEXT
    target: str = Field(validation_alias="to", serialization_alias="to")

    @property
    def key(self) -> WireKey:
        return WireKey(self.source, self.port, self.target)


class Limits(FlowRecord):
    # Validation checks the range, so that a draft with a wrong limit still opens.
    rounds: StrictInt = Field(default=100, json_schema_extra={"minimum": 1, "maximum": MAX_ROUNDS})
    visits: StrictInt = Field(default=500, json_schema_extra={"minimum": 1, "maximum": MAX_VISITS})
    concurrent: StrictInt | None = Field(default=None, json_schema_extra={"minimum": 1, "maximum": MAX_CONCURRENT})


class Flow(FlowRecord):
    format: Literal[1]
    name: str | None = None
    description: str | None = None
    on_failure: str | None = None
    limits: Limits = Field(default_factory=Limits)
    nodes: tuple[Node, ...]
    wires: tuple[Wire, ...] = ()

    @property
    def handler(self) -> str:
        """The name of the flow that its failed events start, or an empty text."""
        return (self.on_failure or "").strip()
