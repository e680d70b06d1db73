from typing import Annotated

from pydantic import Field

from loomwire_engine.kinds.base import Enter, Formula, Here, Loop, LoopConfig, Variable, When, mismatch
from loomwire_engine.kinds.base.loop import constant
from loomwire_engine.values import JsonType
from loomwire_i18n import tr


class ForEachConfig(LoopConfig):
    items: Formula
    item: Annotated[Variable, When.ROUND_START] = Field(default="item", alias="as")


class ForEachKind(Loop[ForEachConfig]):
    name = "foreach"
    model = ForEachConfig
    rank = 1
    icon = "format-list-numbered"

    def item_name(self, config: ForEachConfig) -> str:
        return config.item

    def always_has_a_round(self, config: ForEachConfig) -> bool:
        return bool(constant(config.items))

    def summary(self, config: ForEachConfig) -> str:
        return tr("summary.foreach", item=config.item, items=config.items)

    def step(self, config: ForEachConfig, here: Here) -> Enter:
        items = here.evaluate(config.items)
        if not isinstance(items, list):
            raise mismatch("items", JsonType.LIST, items)
        return Enter(len(items), items)


KIND = ForEachKind()
