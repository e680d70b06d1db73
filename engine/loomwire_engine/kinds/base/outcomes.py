"""What a kind's step can come to, and the answers that let a waiting step go on."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple, Self

from loomwire_engine.flow import NEXT
from loomwire_engine.values import Json
from loomwire_i18n import Reason


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


class LogLine(NamedTuple):
    level: LogLevel
    text: str


class Notice(NamedTuple):
    title: str
    message: str


@dataclass(slots=True)
class Done:
    """The node is finished. With no port it is skipped. `result` goes to its `save_as`, if it has one."""

    port: str | None = NEXT
    result: Json = None
    log: LogLine | None = None
    notice: Notice | None = None
    run_title: str | None = None


@dataclass(frozen=True, slots=True)
class Enter:
    """Opens a loop. `rounds` is None where only its conditions can tell."""

    rounds: int | None
    items: list[Json] | None = None


@dataclass(frozen=True, slots=True)
class Break:
    pass


class FailureKind(StrEnum):
    FAULT = "fault"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Failure:
    kind: FailureKind
    code: str
    reason: Reason | str  # plain text only for the author's own words
    data: Json = None
    node: str | None = None
    retry_after: timedelta | None = field(default=None, compare=False)

    @classmethod
    def error(cls, reason: Reason, data: Json = None, retry_after: timedelta | None = None) -> Self:
        return cls(FailureKind.ERROR, reason.code, reason, data, retry_after=retry_after)

    @classmethod
    def fault(cls, reason: Reason, data: Json = None) -> Self:
        return cls(FailureKind.FAULT, reason.code, reason, data)

    def shown(self) -> dict[str, Json]:
        """As expressions and `--json` see it, in today's language."""
        kind, message = self.kind.value, str(self.reason)
        return {"kind": kind, "code": self.code, "message": message, "node": self.node, "data": self.data}

    def to_json(self) -> dict[str, Any]:
        reason = self.reason if isinstance(self.reason, str) else self.reason.to_json()
        return {"kind": self.kind.value, "code": self.code, "reason": reason, "data": self.data, "node": self.node}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        reason = stored["reason"] if isinstance(stored["reason"], str) else Reason.from_json(stored["reason"])
        return cls(FailureKind(stored["kind"]), stored["code"], reason, stored["data"], stored["node"])


@dataclass(frozen=True, slots=True)
class Stop:
    """Ends the run: faulted if there is a fault, else succeeded."""

    output: Json = None
    fault: Failure | None = None


@dataclass(frozen=True, slots=True)
class Sleep:
    until: datetime


@dataclass(frozen=True, slots=True)
class Ask:
    title: str
    details: str
    deadline: datetime
    deciders: tuple[str, ...]  # empty for anyone with the right
    on_expiry: "Verdict"


@dataclass(frozen=True, slots=True)
class Effect:
    """Work outside Loomwire, for the driver to do."""

    kind: str
    request: dict[str, Json]


Outcome = Done | Enter | Break | Stop | Sleep | Ask | Effect | Failure


@dataclass(frozen=True, slots=True)
class Woken:
    """The answer to `Sleep`."""


class Verdict(StrEnum):
    APPROVED = "approved"
    REJECTED = "rejected"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Decision:
    """The answer to `Ask`. With no verdict, the deadline passed."""

    at: datetime
    verdict: Verdict | None = None
    by: str | None = None
    comment: str | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """The answer to an `Effect` that worked."""

    value: Json


Answer = Woken | Decision | Result | Failure
