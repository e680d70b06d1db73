"""What the window remembers between starts. No password is among it."""

from enum import StrEnum
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from loomwire_editor.widgets.theme import ColorScheme
from loomwire_engine.store.statuses import DEFAULT_SLOTS, checked_slots
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Refusal

MAX_RECENT = 10


class Key(StrEnum):
    SHADE = "shade"  # empty to follow the system
    LANGUAGE = "language"  # likewise
    STORE = "store"
    ACCOUNT = "account"
    POOLS = "pools"  # that the window's worker serves; none for the default
    SLOTS = "slots"  # how many actions it has under way; empty for the default
    LISTEN = "listen"  # where it takes webhooks; empty for nowhere
    PUBLIC_URL = "public_url"  # under which it mails links; empty for none
    RECENT = "recent"
    OPEN_FILES = "open_files"
    GEOMETRY = "geometry"
    TRUSTED = "trusted"
    BESIDE = "beside"  # the languages that a translator sees with the English


class Preferences(QObject):
    changed = Signal(object)  # Key

    def __init__(self) -> None:
        super().__init__()
        self._settings = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)

    def text(self, key: Key) -> str:
        return str(self._settings.value(key, "", str))

    def texts(self, key: Key) -> list[str]:
        found: Any = self._settings.value(key, [], list)
        return [str(each) for each in found]

    def set(self, key: Key, value: str | list[str]) -> None:
        if value != (self.texts(key) if isinstance(value, list) else self.text(key)):
            self._settings.setValue(key, value)
            self._settings.sync()
            self.changed.emit(key)

    @property
    def shade(self) -> ColorScheme | None:
        return next((shade for shade in ColorScheme if shade == self.text(Key.SHADE)), None)

    @property
    def slots(self) -> int:
        try:
            return checked_slots(int(self.text(Key.SLOTS)))
        except (ValueError, Refusal):
            return DEFAULT_SLOTS

    def note_recent(self, path: Path) -> None:
        self.set(Key.RECENT, list(dict.fromkeys([str(path), *self.texts(Key.RECENT)]))[:MAX_RECENT])
