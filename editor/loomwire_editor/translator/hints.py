"""Hints for a translator: where a sentence is used, and the glossary."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from loomwire_editor.translator.form import passage
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_engine.cli.i18n import all_uses
from loomwire_i18n import language_name, tr
from loomwire_i18n.plugins import plugin_catalogs
from loomwire_i18n.translating.glossary import Concept, concepts, concepts_in
from loomwire_i18n.translating.messages import Message
from loomwire_i18n.translating.stack import FileLine

_MOST_LOCATIONS = 3
_LOOK_AGAIN_MS = 200


class TranslationHints(QWidget):
    def __init__(self, message: Message, language: str) -> None:
        super().__init__()
        self._key = message.key
        self._areas, self._locations = passage(tr("translator.area.looking")), passage(look="caption")
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 12, 12)
        column.setSpacing(4)
        for label in (passage(tr("translator.used"), "section"), self._areas, self._locations):
            column.addWidget(label)
        self._add_glossary(column, concepts_in(message.wording), language)
        column.addStretch()
        self._show_locations()

    def _add_glossary(self, column: QVBoxLayout, found: list[Concept], language: str) -> None:
        if found:
            column.addSpacing(10)
            column.addWidget(passage(tr("translator.glossary"), "section"))
        for concept in found:
            word = concept.words.get(language)
            column.addWidget(passage(f"{concept.english} → {word}" if word else concept.english, "heading"))
            column.addWidget(passage(concept.meaning, "caption"))

    def _show_locations(self) -> None:
        if not locations().done():
            QTimer.singleShot(_LOOK_AGAIN_MS, self, self._show_locations)
            return
        found = locations().result().get(self._key, [])
        areas = dict.fromkeys(area_of(self._key, location) for location in found)
        self._areas.setText("\n".join(areas) or tr("translator.area.messages"))
        self._locations.setText("\n".join(map(short, found[:_MOST_LOCATIONS])))


def show_glossary(parent: QWidget, language: str) -> None:
    dialog, page = Dialog(parent, tr("translator.glossary")), QWidget()
    grid = QGridLayout(page)
    grid.setContentsMargins(0, 0, 8, 0)
    grid.setSpacing(10)
    for column, heading in enumerate((tr("translator.english"), language_name(language), tr("translator.meaning"))):
        grid.addWidget(passage(heading, "section"), 0, column)
        grid.setColumnStretch(column, (2, 3, 7)[column])
    for row, concept in enumerate(concepts(), 1):
        grid.addWidget(passage(concept.english), row, 0)
        grid.addWidget(passage(concept.words.get(language, "–"), "heading"), row, 1)
        grid.addWidget(passage(concept.meaning, "muted"), row, 2)
    scroll = FormScrollArea()
    scroll.setAccessibleName(tr("translator.glossary"))
    scroll.setWidget(page)
    dialog.body.addWidget(scroll)
    dialog.add_button(tr("button.close"), "primary", dialog.accept)
    dialog.resize(820, 600)
    dialog.open()


@cache
def locations() -> Future[dict[str, list[FileLine]]]:
    """By key. Reading the source takes seconds, so it is done once, aside."""
    pool = ThreadPoolExecutor(1)
    found = pool.submit(_find_locations)
    pool.shutdown(wait=False)
    return found


def _find_locations() -> dict[str, list[FileLine]]:
    found: dict[str, list[FileLine]] = {}
    for use in all_uses():
        found.setdefault(use.key or "", []).append(use.location)
    return found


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
    folders = reversed(_within_package(location))
    return next((by_folder[folder] for folder in folders if folder in by_folder), tr("translator.area.messages"))


def short(location: FileLine) -> str:
    return "/".join(_within_package(location)[1:]) + (f":{location.line}" if location.line else "")


def _within_package(location: FileLine) -> tuple[str, ...]:
    parts = location.file.parts
    packages = {folder.parent.name for folder in plugin_catalogs()}
    starts = (at for at, part in enumerate(parts[:-1]) if part.startswith("loomwire_") or part in packages)
    return parts[max(starts, default=-2) :]
