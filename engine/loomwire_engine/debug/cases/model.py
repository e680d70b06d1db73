"""A test file's records. They refuse keys that they do not know, since a misspelled one would check nothing."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Any, Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr

from loomwire_engine.kinds.base import Answer, Decision, Failure, FailureKind, Result, Verdict
from loomwire_engine.walk import RunEnding
from loomwire_i18n import Reason
from loomwire_i18n.direction import unmarked

FORMAT: Final = 1
FORMAT_WITH_FILES: Final = 2  # written only where a case names a file, so that older programs read the rest

Name = Annotated[str, Field(min_length=1)]
Ordinal = Annotated[int, Field(strict=True, ge=1)]


class MockVerdict(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    EXPIRE = "expire"


_VERDICTS = {MockVerdict.APPROVE: Verdict.APPROVED, MockVerdict.REJECT: Verdict.REJECTED, MockVerdict.EXPIRE: None}
_CHOICES = {verdict: choice for choice, verdict in _VERDICTS.items()}
_UNTIMED = datetime.min.replace(tzinfo=UTC)  # the debugger gives a decision its time


class CaseRecord(BaseModel):
    """A key that is left out differs from one that is null: `"output": null` expects something."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def has(self, key: str) -> bool:
        return key in self.model_fields_set

    def spelled(self) -> dict[str, Any]:
        """Not with `model_dump`, which would take a file value apart."""
        return {key: _spelled(getattr(self, key)) for key in type(self).model_fields if self.has(key)}


def _spelled(value: Any) -> Any:
    if isinstance(value, list):
        return [_spelled(item) for item in value]
    if isinstance(value, dict):
        return {key: _spelled(item) for key, item in value.items()}
    return value.spelled() if isinstance(value, CaseRecord) else value


class Mock(CaseRecord):
    decision: MockVerdict | None = None
    result: Any = None
    fault: Name | None = None
    error: Name | None = None
    message: str | None = None
    data: Any = None
    by: str | None = None
    comment: str | None = None
    fields: dict[str, Any] = Field(default_factory=dict)

    @property
    def answers(self) -> int:
        return self.has("result") + sum(each is not None for each in (self.decision, self.fault, self.error))

    def answer(self) -> Answer:
        if self.decision:
            return Decision(_UNTIMED, _VERDICTS[self.decision], self.by, self.comment, self.fields)
        if code := self.fault or self.error:
            reason = Reason("failure_mocked", name=code) if self.message is None else self.message
            return Failure(FailureKind.FAULT if self.fault else FailureKind.ERROR, code, reason, self.data)
        return Result(self.result)

    @classmethod
    def of(cls, answer: Decision | Result | Failure) -> Self:
        if isinstance(answer, Result):
            return cls(result=answer.value)
        keys: dict[str, Any]
        if isinstance(answer, Decision):
            keys = {"decision": _CHOICES[answer.verdict], "by": answer.by, "comment": answer.comment}
            keys["fields"] = answer.corrections or None
        else:
            mocked = isinstance(answer.reason, Reason) and answer.reason.code == "failure_mocked"
            keys = {
                answer.kind: answer.code,
                "message": None if mocked else unmarked(answer.reason),
                "data": answer.data,
            }
        return cls.model_validate({str(key): value for key, value in keys.items() if value is not None})


class Expect(CaseRecord):
    status: RunEnding | None = None
    error: Name | None = None
    output: Any = None
    visited: list[str] | None = None
    log: list[str] | None = None
    variables: dict[str, Any] = Field(default_factory=dict)
    requests: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)
    response: dict[str, Any] = Field(default_factory=dict)
    memory: dict[str, Any] = Field(default_factory=dict)
    exact: StrictBool = False  # a node, a key or a header that `requests` and `response` do not name is a difference
    ignore: list[Annotated[list[StrictStr | StrictInt], Field(min_length=2)]] = Field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        lists = self.visited is not None or self.log is not None
        maps = self.variables or self.requests or self.response or self.memory
        return not (self.status or self.has("error") or self.has("output") or lists or maps or self.exact)


class Until(CaseRecord):
    """Where a case stops: before that step of a node, or once it has made that request."""

    node: Name
    step: Ordinal | None = None
    request: Ordinal | None = None


class Case(CaseRecord):
    name: Name
    now: str | None = None
    input: Any = Field(default_factory=dict)
    request: dict[str, Any] | None = None
    memory: dict[str, Any] = Field(default_factory=dict)
    mocks: dict[str, Annotated[list[Mock], Field(min_length=1)]] = Field(default_factory=dict)
    until: Until | None = None
    expect: Expect = Field(default_factory=Expect)


class Suite(CaseRecord):
    format: Literal[1, 2]
    flow: Name
    cases: list[Case]
