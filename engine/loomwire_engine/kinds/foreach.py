from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from loomwire_engine.flow.model import MAX_ROUNDS
from loomwire_engine.kinds.base import (
    Config,
    Duration,
    Enter,
    Formula,
    Here,
    Loop,
    LoopConfig,
    Variable,
    When,
    mismatch,
)
from loomwire_engine.kinds.base.loop import constant
from loomwire_engine.values import JsonType
from loomwire_i18n import tr

ALL = "all"


def _count_of(value: Any) -> Any:
    return MAX_ROUNDS if value == ALL else value


class Rate(Config):
    rounds: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)]
    per: Duration


class ForEachConfig(LoopConfig):
    items: Formula
    item: Annotated[Variable, When.ROUND_START] = Field(default="item", alias="as")
    parallel: Annotated[
        int,
        Field(strict=True, ge=1, le=MAX_ROUNDS),
        BeforeValidator(_count_of, json_schema_input_type=int | Literal["all"]),
    ] = 1
    rate: Rate | None = None


class ForEachKind(Loop[ForEachConfig]):
    name = "foreach"
    model = ForEachConfig
    rank = 1
    icon = "format-list-numbered"

    def item_name(self, config: ForEachConfig) -> str:
        return config.item

    def rounds_at_once(self, config: ForEachConfig) -> int:
        return config.parallel

    def always_has_a_round(self, config: ForEachConfig) -> bool:
        return bool(constant(config.items))

    def summary(self, config: ForEachConfig) -> str:
        # The pace comes first, since a long summary is cut short.
        return _listed(self.pace(config), self.heading(config))

    def heading(self, config: ForEachConfig) -> str:
        return tr("summary.foreach", item=config.item, items=config.items)

    def pace(self, config: ForEachConfig) -> str:
        at_once, rate = "", config.rate
        if config.parallel == MAX_ROUNDS:
            at_once = tr("summary.all_at_once")
        elif config.parallel > 1:
            at_once = tr("summary.at_a_time", rounds=config.parallel)
        return _listed(at_once, tr("summary.rate", rounds=rate.rounds, per=rate.per) if rate else "")

    def step(self, config: ForEachConfig, here: Here) -> Enter:
        items = here.evaluate(config.items)
        if not isinstance(items, list):
            raise mismatch("items", JsonType.LIST, items)
        rate = config.rate
        return Enter(len(items), items, here.duration(rate.per, "rate.per") / rate.rounds if rate else None)


def _listed(*facts: str) -> str:
    return " · ".join(filter(None, facts))


KIND = ForEachKind()
