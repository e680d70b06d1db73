from collections.abc import Iterator

from pydantic import Field

from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import Config, Duration, Family, Here, Kind, Problem, Sleep, Text
from loomwire_engine.values import parse_duration, parse_instant
from loomwire_i18n import Reason, Refusal, tr


class DelayConfig(Config):
    for_: Duration | None = Field(default=None, alias="for")
    until: Text = None


class DelayKind(Kind[DelayConfig]):
    name = "delay"
    model = DelayConfig
    family = Family.WAITING
    rank = 2
    icon = "timer-sand"
    one_of = ("for", "until")

    def check(self, config: DelayConfig) -> Iterator[Problem]:
        until = to_text(config.until)
        if config.until is not None and "{{" not in until and parse_instant(until) is None:
            yield Problem(("until",), Reason("shape_instant"))

    def summary(self, config: DelayConfig) -> str:
        if config.for_ is None:
            return tr("summary.delay_until", instant=to_text(config.until))
        return tr("summary.delay_for", duration=parse_duration(config.for_) or config.for_)

    def step(self, config: DelayConfig, here: Here) -> Sleep:
        if config.for_ is not None:
            return Sleep(here.now + here.duration(config.for_, "for"))
        text = here.text(config.until)
        until = parse_instant(text)
        if until is None:
            raise Refusal(Reason("type_mismatch", detail=Reason("setting_not_instant", field="until", value=text[:80])))
        return Sleep(until)


KIND = DelayKind()
