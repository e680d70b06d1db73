from loomwire_engine.kinds.base import Break, Config, Ends, Family, Here, Kind
from loomwire_i18n import tr


class BreakConfig(Config):
    pass


class BreakKind(Kind[BreakConfig]):
    name = "break"
    model = BreakConfig
    family = Family.LOOP
    rank = 3
    icon = "exit-run"
    ports = failure_ports = ()
    ends = Ends.LOOP

    def summary(self, config: BreakConfig) -> str:
        return tr("summary.break")

    def step(self, config: BreakConfig, here: Here) -> Break:
        return Break()


KIND = BreakKind()
