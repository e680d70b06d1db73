from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from typing import Any

from pydantic import Field

from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import Action, ActionConfig, Duration, Failure, Here, Problem, Template, Text
from loomwire_engine.values import Json, format_duration_code
from loomwire_i18n import Reason, tr


class Mode(StrEnum):
    SYNC = "sync"
    DEFERRED = "deferred"
    CALLBACK = "callback"
    ONEWAY = "oneway"


# The modes in which the caller itself receives the outcome, and which therefore end when it is cancelled.
AWAITED = (Mode.SYNC, Mode.DEFERRED)


class CallConfig(ActionConfig):
    flow: Text
    input: Template = Field(default_factory=dict)
    mode: Mode = Mode.SYNC
    callback: Text = None
    expires: Duration | None = None


class Call(Action[CallConfig]):
    name = "call"
    model = CallConfig
    rank = 5
    icon = "call-made"

    def unused_fields(self, draft: dict[str, Any]) -> list[str]:
        return ["idempotent"] if draft.get("mode") == Mode.CALLBACK else ["idempotent", "callback"]

    def check(self, config: CallConfig) -> Iterator[Problem]:
        if not to_text(config.flow).strip():
            yield Problem(("flow",), Reason("shape_empty"))
        if config.mode is Mode.CALLBACK and not to_text(config.callback).strip():
            yield Problem(("callback",), Reason("shape_missing"))

    def summary(self, config: CallConfig) -> str:
        flow = to_text(config.flow)
        match config.mode:
            case Mode.SYNC:
                return flow
            case Mode.DEFERRED:
                return tr("summary.call_deferred", flow=flow)
            case Mode.CALLBACK:
                return tr("summary.call_callback", flow=flow, callback=to_text(config.callback))
            case Mode.ONEWAY:
                return tr("summary.call_oneway", flow=flow)

    def request(self, config: CallConfig, here: Here) -> dict[str, Json]:
        expires = None if config.expires is None else here.duration(config.expires, "expires")
        return {
            "flow": here.text(config.flow).strip(),
            "input": here.value(config.input),
            "mode": config.mode.value,
            "callback": here.text(config.callback).strip() if config.mode is Mode.CALLBACK else None,
            "expires": None if expires is None else format_duration_code(expires),
        }

    def pause_before_retry(
        self, config: CallConfig, here: Here, failure: Failure, attempts: int, *, in_doubt: bool = False
    ) -> timedelta | None:
        """Only a call that started no run is tried again: a called run has had attempts of its own."""
        if failure.code != "flow_unwired" or failure.run:
            return None
        return super().pause_before_retry(config, here, failure, attempts)


KIND = Call()
