from collections.abc import Iterator

from pydantic import Field

from loomwire_engine.kinds.base import (
    Config,
    Ends,
    Failure,
    FailureKind,
    Family,
    Here,
    Kind,
    Problem,
    Stop,
    Template,
    Text,
)
from loomwire_i18n import Reason


class FaultConfig(Config):
    code: str = Field(min_length=1, max_length=200)
    message: Text = None
    data: Template = None


class FaultKind(Kind[FaultConfig]):
    name = "fault"
    model = FaultConfig
    family = Family.LOGIC
    rank = 6
    icon = "alert-octagon-outline"
    ports = failure_ports = ()
    ends = Ends.RUN

    def check(self, config: FaultConfig) -> Iterator[Problem]:
        if "{{" in config.code:
            yield Problem(("code",), Reason("setting_not_literal"))

    def summary(self, config: FaultConfig) -> str:
        return config.code

    def step(self, config: FaultConfig, here: Here) -> Stop:
        message = here.text(config.message) or config.code
        return Stop(fault=Failure(FailureKind.FAULT, config.code, message, here.value(config.data)))


KIND = FaultKind()
