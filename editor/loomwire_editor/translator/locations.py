"""Where in the source, and in which part of Loomwire, a sentence is used."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.translator.marked_text import passage
from loomwire_editor.translator.source_scan import locations
from loomwire_i18n import tr
from loomwire_i18n.translating.source import within_package
from loomwire_i18n.translating.stack import FileLine

_MOST_LOCATIONS = 3
_LOOK_AGAIN_MS = 200


class LocationList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._key = ""
        self._areas, self._locations = passage(tr("translator.area.looking")), passage(look="caption")
        self._timer = QTimer(self, singleShot=True, interval=_LOOK_AGAIN_MS)
        self._timer.timeout.connect(self._show_locations)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self._areas)
        column.addWidget(self._locations)

    def show_key(self, key: str) -> None:
        self._key = key
        self._show_locations()

    def _show_locations(self) -> None:
        if not locations().done():
            self._timer.start()
            return
        found = locations().result().get(self._key, [])
        areas = dict.fromkeys(area_of(self._key, location) for location in found)
        self._areas.setText("\n".join(areas) or tr("translator.area.messages"))
        self._locations.setText("\n".join(map(short, found[:_MOST_LOCATIONS])))


def area_of(key: str, location: FileLine) -> str:
    """In the words of someone who knows the window and not the source."""
    if key.startswith("kinds."):
        return tr("translator.area.kinds")
    by_folder = {
        "canvas": tr("translator.area.canvas"),
        "inspector": tr("translator.area.inspector"),
        "runs": tr("translator.area.runs"),
        "debugger": tr("translator.area.debugger"),
        "settings": tr("translator.area.settings"),
        "translator": tr("translator.area.translating"),
        "translating": tr("translator.area.translating"),
        "cli": tr("translator.area.command_line"),
        "loomwire_editor": tr("translator.area.command_line")
        if key.startswith("cli.")
        else tr("translator.area.window"),
    }
    folders = reversed(within_package(location.file))
    return next((by_folder[folder] for folder in folders if folder in by_folder), tr("translator.area.messages"))


def short(location: FileLine) -> str:
    return "/".join(within_package(location.file)[1:]) + (f":{location.line}" if location.line else "")
