from pydantic import StrictBool

from loomwire_engine.kinds.base import Condition, Config, Done, Family, Here, Kind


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
        return config.when

    def step(self, config: IfConfig, here: Here) -> Done:
        return Done("true" if here.holds(config.when, config.strict) else "false")


KIND = IfKind()
