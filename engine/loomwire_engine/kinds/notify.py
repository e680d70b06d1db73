from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import Config, Done, Family, Here, Kind, Notice, Prose, Text


class NotifyConfig(Config):
    title: Text
    message: Prose = None


class NotifyKind(Kind[NotifyConfig]):
    name = "notify"
    model = NotifyConfig
    family = Family.ACTION
    rank = 4
    icon = "bell-outline"

    def summary(self, config: NotifyConfig) -> str:
        return to_text(config.title)

    def step(self, config: NotifyConfig, here: Here) -> Done:
        notice = Notice(here.text(config.title), here.text(config.message))
        return Done(result=notice._asdict(), notice=notice)


KIND = NotifyKind()
