from loomwire_engine.kinds.base import Config, Family, Kind


class NoteConfig(Config):
    text: str = ""


class NoteKind(Kind[NoteConfig]):
    name = "note"
    model = NoteConfig
    family = Family.NOTE
    rank = 1
    icon = "note-outline"
    ports = failure_ports = ()

    def summary(self, config: NoteConfig) -> str:
        return config.text


KIND = NoteKind()
