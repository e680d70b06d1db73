"""Notes for translators: what a sentence is for, and what fills its placeholders."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from loomwire_i18n import catalog
from loomwire_i18n.catalog import SOURCE_LANGUAGE, UnreadableFile, read_object, unreadable_at
from loomwire_i18n.plugins import plugin_catalogs
from loomwire_i18n.text import REASONS, RETIRED


class Filling(NamedTuple):
    """What takes the place of a placeholder."""

    meaning: str
    example: str


class Note(NamedTuple):
    about: str = ""
    values: Mapping[str, Filling] = {}
    everyday: Sequence[str] = ()  # words of the glossary that mean something else here

    @property
    def examples(self) -> dict[str, str]:
        return {name: filling.example for name, filling in self.values.items()}

    def lines(self) -> list[str]:
        """In English, as the source is."""
        fillings = (f"{{{{{name}}}}}: {each.meaning} → {each.example}" for name, each in self.values.items())
        return [*filter(None, [self.about]), *fillings]


def notes_file(folder: Path) -> Path:
    return folder / "notes" / f"{SOURCE_LANGUAGE}.json"


def read_notes(folder: Path) -> dict[str, Note]:
    """A retired code keeps the note that it had."""
    file, notes = notes_file(folder), {}
    for key, stored in (read_object(file) if file.exists() else {}).items():
        try:
            notes[key] = _note(**stored)
        except (AttributeError, KeyError, TypeError) as error:
            raise unreadable_at(file, key) from error
    return {RETIRED + key.removeprefix(REASONS): note for key, note in notes.items() if key.startswith(REASONS)} | notes


def _note(about: str = "", values: Mapping[str, Mapping[str, str]] = {}, everyday: Sequence[str] = ()) -> Note:
    fillings = {name: Filling(each["is"].strip(), each["example"].strip()) for name, each in values.items()}
    return Note(about.strip(), fillings, tuple(everyday))


def notes_in(folders: Iterable[Path]) -> tuple[dict[str, Note], list[UnreadableFile]]:
    """The notes of all the folders, of which the first wins, and the files that cannot be read."""
    notes: dict[str, Note] = {}
    broken = []
    for folder in folders:
        try:
            notes = read_notes(folder) | notes
        except UnreadableFile as unreadable:
            broken.append(unreadable)
    return notes, broken


@cache
def _installed() -> dict[str, Note]:
    return notes_in([catalog.CATALOGS, *plugin_catalogs()])[0]


def note_for(key: str) -> Note:
    """Loomwire's or a plug-in's note, which is empty where there is none."""
    return _installed().get(key, Note())
