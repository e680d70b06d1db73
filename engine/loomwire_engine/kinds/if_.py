from pydantic import StrictBool

from loomwire_engine.kinds.base import Condition, Config, Done, Family, Here, Kind
from loomwire_engine.kinds.base.foresight import Foresight
from loomwire_i18n.direction import left_to_right


class IfConfig(Config):
    when: Condition
    strict: StrictBool = False


class IfKind(Kind[IfConfig]):
    name = "if"
    model = IfConfig
    family = Family.LOGIC
    rank = 2
    icon = "source-branch"
    ports = ("true", "false")

    def summary(self, config: IfConfig) -> str:
        return left_to_right(config.when)

    def ports_not_taken(self, config: IfConfig, known: Foresight) -> list[str]:
        holds = known.holds(config.when)
        return [] if holds is None else ["false" if holds else "true"]

    def step(self, config: IfConfig, here: Here) -> Done:
        return Done("true" if here.holds(config.when, config.strict) else "false")


KIND = IfKind()
