from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import Config, Done, Family, Here, Kind, LogLevel, LogLine, Text


class LogConfig(Config):
    message: Text
    level: LogLevel = LogLevel.INFO


class LogKind(Kind[LogConfig]):
    name = "log"
    model = LogConfig
    family = Family.LOGIC
    rank = 4
    icon = "text-box-outline"

    def summary(self, config: LogConfig) -> str:
        return to_text(config.message)

    def step(self, config: LogConfig, here: Here) -> Done:
        return Done(log=LogLine(config.level, here.text(config.message)))


KIND = LogKind()
