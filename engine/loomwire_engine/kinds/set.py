from pydantic import StrictBool

from loomwire_engine.kinds.base import Config, Done, Family, Here, Kind, Template, Variable


class SetConfig(Config):
    values: dict[Variable, Template]
    sensitive: StrictBool = False


class SetKind(Kind[SetConfig]):
    name = "set"
    model = SetConfig
    family = Family.LOGIC
    rank = 1
    icon = "variable"

    def summary(self, config: SetConfig) -> str:
        return ", ".join(config.values)

    def step(self, config: SetConfig, here: Here) -> Done:
        for name, template in config.values.items():
            here.assigned[name] = here.value(template)
        return Done(result=here.assigned)


KIND = SetKind()
