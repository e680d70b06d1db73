from decimal import Decimal
from types import MappingProxyType
from typing import Annotated

from pydantic import Field

from loomwire_engine.expressions import to_text
from loomwire_engine.flow import BODY
from loomwire_engine.flow.model import MAX_ROUNDS
from loomwire_engine.kinds.base import Condition, Enter, Formula, Here, Loop, LoopConfig, When, mismatch
from loomwire_engine.kinds.base.foresight import Foresight
from loomwire_engine.kinds.base.loop import constant
from loomwire_engine.values import JsonType
from loomwire_i18n import Reason, Refusal, tr
from loomwire_i18n.direction import left_to_right


class RepeatConfig(LoopConfig):
    times: Formula | None = None
    while_: Annotated[Condition | None, When.ROUND_START] = Field(default=None, alias="while")
    until: Annotated[Condition | None, When.ROUND_END] = None
    max_rounds: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] | None = None


class RepeatKind(Loop[RepeatConfig]):
    name = "repeat"
    model = RepeatConfig
    rank = 2
    icon = "repeat"
    expects = MappingProxyType({"times": (JsonType.NUMBER,)})
    one_of = ("times", "while", "until")

    def round_limit(self, config: RepeatConfig, flow_limit: int) -> int:
        return min(flow_limit, config.max_rounds or flow_limit)

    def always_has_a_round(self, config: RepeatConfig) -> bool:
        return config.until is not None or bool(constant(config.times or config.while_ or ""))

    def ports_not_taken(self, config: RepeatConfig, known: Foresight) -> list[str]:
        return [BODY] if config.while_ and known.holds(config.while_) is False else []

    def summary(self, config: RepeatConfig) -> str:
        if config.times is not None:
            return tr("summary.repeat_once") if config.times == "1" else tr("summary.repeat_times", times=config.times)
        if config.while_ is not None:
            return tr("summary.repeat_while", condition=left_to_right(config.while_))
        return tr("summary.repeat_until", condition=left_to_right(config.until or ""))

    def step(self, config: RepeatConfig, here: Here) -> Enter:
        if config.times is None:
            return Enter(None)
        times = here.evaluate(config.times)
        if isinstance(times, bool) or not isinstance(times, int | Decimal):
            raise mismatch("times", JsonType.NUMBER, times)
        if times < 0 or times != int(times):
            detail = Reason("setting_not_count", field="times", value=to_text(times))
            raise Refusal(Reason("type_mismatch", detail=detail))
        return Enter(int(times))

    def starts_round(self, config: RepeatConfig, here: Here) -> bool:
        return config.while_ is None or here.holds(config.while_)

    def was_last_round(self, config: RepeatConfig, here: Here) -> bool:
        return config.until is not None and here.holds(config.until)


KIND = RepeatKind()
