"""The outcomes of a kind's step, and the answers that let a waiting step go on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from loomwire_engine.effects.faults import Error, Fault
from loomwire_engine.flow import NEXT
from loomwire_engine.kinds.base.asking import DetailTable, masked_field, visible_files
from loomwire_engine.values import FileValue, Json, stored_json
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_i18n import Reason, Refusal
from loomwire_i18n.direction import unmarked

if TYPE_CHECKING:
    from loomwire_engine.kinds.base.inputs import Input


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
    gap: timedelta | None = None  # the least time between the starts of two rounds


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
    # Of a failure that came from a call: the called run, and its own failure, whose data is this one's.
    run: int | None = None
    flow: str | None = None
    cause: "Failure | None" = None
    visit: int = field(default=0, compare=False)  # once it has taken a port: tells which of two came later
    # From then on flows compute with this, which must not change with the language of a worker or a replay.
    message: str | None = field(default=None, compare=False)
    hidden: Hidden = field(default=NOTHING, compare=False, repr=False)  # of an answer: what it brings to hide
    printed: str = field(default="", compare=False, repr=False)  # of an answer: for the run's log

    @classmethod
    def error(cls, reason: Reason, data: Json = None, retry_after: timedelta | None = None) -> Self:
        return cls(FailureKind.ERROR, reason.code, reason, data, retry_after=retry_after)

    @classmethod
    def fault(cls, reason: Reason, data: Json = None) -> Self:
        return cls(FailureKind.FAULT, reason.code, reason, data)

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        if not isinstance(refusal, Error):
            return cls.error(refusal.reason)
        kind = FailureKind.FAULT if isinstance(refusal, Fault) else FailureKind.ERROR
        reason = refusal.message or refusal.reason
        return cls(kind, refusal.reason.code, reason, refusal.data, retry_after=refusal.retry_after)

    @property
    def causes(self) -> "list[Cause]":
        """The failures in called runs that led to this one, outermost first."""
        if not (self.run and self.cause):
            return []
        return [Cause(self.run, self.flow or "", self.cause), *self.cause.causes]

    @property
    def traceback(self) -> str:
        """Of a failure of the author's own code."""
        found = self.data.get("traceback") if isinstance(self.data, dict) else None
        return found.rstrip() if isinstance(found, str) else ""

    def worded(self, known: Mapping[str, str]) -> Self:
        """With its `message`. `known` is what `wordings` gave in the run that is being replayed."""
        message = self.message or (known and known.get(self._wording_key)) or unmarked(self.reason)
        return replace(self, message=message, cause=self.cause and self.cause.worded(known))

    def wordings(self) -> Iterator[tuple[str, str]]:
        if self.message:
            yield self._wording_key, self.message
        if self.cause:
            yield from self.cause.wordings()

    @property
    def _wording_key(self) -> str:
        return stored_json(self.reason if isinstance(self.reason, str) else self.reason.to_json())

    def masked(self, hidden: Hidden) -> Self:
        if not hidden:
            return self
        return replace(
            self,
            reason=hidden.text(self.reason) if isinstance(self.reason, str) else hidden.reason(self.reason),
            message=self.message and hidden.text(self.message),
            data=hidden.value(self.data),
            cause=self.cause and self.cause.masked(hidden),
        )

    def shown(self, *, as_worded: bool = False) -> dict[str, Json]:
        """As `--json` sees it, in today's language, or `as_worded` as expressions do."""
        kind, message = self.kind.value, (as_worded and self.message) or unmarked(self.reason)
        own: dict[str, Json] = {"kind": kind, "code": self.code, "message": message, "node": self.node}
        own["data"] = self.data
        if self.run is None:
            return own
        cause = replace(self.cause, data=self.data).shown(as_worded=as_worded) if self.cause else None
        return own | {"run": self.run, "flow": self.flow, "cause": cause}

    def to_json(self) -> dict[str, Any]:
        reason = self.reason if isinstance(self.reason, str) else self.reason.to_json()
        own = {"kind": self.kind.value, "code": self.code, "reason": reason, "data": self.data, "node": self.node}
        if self.message:
            own["message"] = self.message
        if self.run is None:
            return own
        return own | {"run": self.run, "flow": self.flow, "cause": self.cause and self.cause.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        reason = stored["reason"] if isinstance(stored["reason"], str) else Reason.from_json(stored["reason"])
        own = (FailureKind(stored["kind"]), stored["code"], reason, stored["data"], stored["node"])
        cause = cls.from_json(stored["cause"]) if stored.get("cause") else None
        return cls(*own, run=stored.get("run"), flow=stored.get("flow"), cause=cause, message=stored.get("message"))


class Cause(NamedTuple):
    run: int
    flow: str
    failure: Failure  # its `node` is one of that flow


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
    fields: "tuple[Input, ...]" = ()  # with their defaults worked out
    table: DetailTable | None = None
    files: tuple[FileValue, ...] = ()
    mail: str | None = None  # the connection through which the deciders get their links

    def masked(self, hidden: Hidden) -> Self:
        return replace(
            self,
            title=hidden.text(self.title),
            details=hidden.text(self.details),
            fields=tuple(masked_field(each, hidden) for each in self.fields),
            table=self.table and self.table.masked(hidden),
            files=visible_files(self.files, hidden),
            mail=self.mail and hidden.text(self.mail),
        )


@dataclass(frozen=True, slots=True)
class Request:
    """What an action asks for. A `Result` or a `Failure` answers it, and in a test a mock does."""

    kind: str
    request: dict[str, Json]


@dataclass(frozen=True, slots=True)
class Effect(Request):
    """Work outside Loomwire, which the kind's `perform` does at once."""


class CallMode(StrEnum):
    SYNC = "sync"
    DEFERRED = "deferred"
    CALLBACK = "callback"
    ONEWAY = "oneway"


# The modes in which the caller itself receives the outcome, and which therefore end when it is cancelled.
AWAITED = (CallMode.SYNC, CallMode.DEFERRED)


@dataclass(frozen=True, slots=True)
class StartRun(Request):
    """Starts a run of a published flow. Its keys are `flow`, `input`, `mode`, `callback` and `expires`."""


@dataclass(frozen=True, slots=True)
class AwaitRun(Request):
    """Waits for the run that its key `ticket` names."""

    timeout: timedelta | None = None


Outcome = Done | Enter | Break | Stop | Sleep | Ask | Request | Failure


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
    corrections: dict[str, Json] = field(default_factory=dict)  # the fields that do not keep their defaults
    hidden: Hidden = field(default=NOTHING, compare=False, repr=False)  # what it brings to hide


@dataclass(frozen=True, slots=True)
class Result:
    """The answer to a `Request` that worked."""

    value: Json
    hidden: Hidden = field(default=NOTHING, compare=False, repr=False)  # what it brings to hide
    printed: str = field(default="", compare=False, repr=False)  # for the run's log


Answer = Woken | Decision | Result | Failure
