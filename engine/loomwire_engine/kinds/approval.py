from enum import StrEnum
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import (
    Answer,
    Ask,
    Config,
    Decision,
    Done,
    Duration,
    Family,
    Here,
    Kind,
    Prose,
    Text,
    Variable,
    Verdict,
)
from loomwire_engine.values import Json, format_iso, parse_duration
from loomwire_i18n import Reason, Refusal, tr


class OnExpiry(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    SKIP = "skip"


_VERDICTS = {OnExpiry.APPROVE: Verdict.APPROVED, OnExpiry.REJECT: Verdict.REJECTED, OnExpiry.SKIP: Verdict.SKIPPED}


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class ApprovalConfig(Config):
    title: Text
    details: Prose = None
    deciders: Annotated[list[Text], BeforeValidator(_listed, json_schema_input_type=list[str] | str)] = Field(
        default_factory=list
    )
    timeout: Duration = "3d"
    on_expiry: OnExpiry = OnExpiry.REJECT
    save_as: Variable | None = None


class ApprovalKind(Kind[ApprovalConfig]):
    name = "approval"
    model = ApprovalConfig
    family = Family.WAITING
    rank = 1
    icon = "account-check-outline"
    ports = (Verdict.APPROVED.value, Verdict.REJECTED.value)

    def may_skip(self, config: ApprovalConfig) -> bool:
        return config.on_expiry is OnExpiry.SKIP

    def summary(self, config: ApprovalConfig) -> str:
        timeout = parse_duration(config.timeout) or config.timeout
        match config.on_expiry:
            case OnExpiry.APPROVE:
                return tr("summary.approval_approve", timeout=timeout)
            case OnExpiry.REJECT:
                return tr("summary.approval_reject", timeout=timeout)
            case OnExpiry.SKIP:
                return tr("summary.approval_skip", timeout=timeout)

    def step(self, config: ApprovalConfig, here: Here) -> Ask:
        named = [here.value(template) for template in config.deciders]
        names = [to_text(name) for value in named for name in (value if isinstance(value, list) else [value])]
        deciders = tuple(dict.fromkeys(filter(None, names)))
        # Data that names nobody must not open the decision to everybody.
        if config.deciders and not deciders:
            raise Refusal(Reason("value_missing", path="deciders"))
        deadline = here.now + here.duration(config.timeout, "timeout")
        return Ask(here.text(config.title), here.text(config.details), deadline, deciders, _VERDICTS[config.on_expiry])

    def resume(self, config: ApprovalConfig, here: Here, answer: Answer) -> Done:
        assert isinstance(answer, Decision)
        verdict = answer.verdict or _VERDICTS[config.on_expiry]
        result: Json = {
            "outcome": verdict.value,
            "expired": answer.verdict is None,
            "by": answer.by,
            "comment": answer.comment,
            "at": format_iso(answer.at),
        }
        return Done(None if verdict is Verdict.SKIPPED else verdict.value, result)


KIND = ApprovalKind()
