"""Which of a folder's files count as having arrived."""

import os
import sys
from pathlib import Path
from stat import FILE_ATTRIBUTE_HIDDEN, S_ISREG
from typing import NamedTuple

from loomwire_engine.store.publications import Publication
from loomwire_engine.values import FileValue, Json, format_iso
from loomwire_engine.values.file_names import wanted_names
from loomwire_engine.values.files import file_stamp, file_time
from loomwire_i18n import Refusal


class Facts(NamedTuple):
    size: int
    modified: int  # in nanoseconds
    touched: int  # also moves while a copy that keeps the original's date is under way

    @property
    def stamp(self) -> str:
        return file_stamp(self.size, self.modified)

    def describe(self, path: Path) -> dict[str, Json]:
        modified = format_iso(file_time(self.modified))
        return {"path": str(path), "name": path.name, "size": self.size, "modified": modified}


class Listing(NamedTuple):
    names: frozenset[str]  # of everything in the folder
    files: dict[str, Facts]  # those that count


def watched_folder(published: Publication) -> Path:
    return published.version.folder / os.path.expanduser(published.trigger.path or "")  # noqa: PTH111


def list_folder(folder: Path, pattern: str) -> Listing:
    """Raises `OSError` if the folder cannot be read."""
    names, files = frozenset(os.listdir(folder)), {}  # noqa: PTH208 (a Path each is slow)
    for name in wanted_names(names, pattern, folder):
        try:
            found = os.stat(f"{folder}{os.sep}{name}")  # noqa: PTH116
        except OSError:  # gone already, or a link to nowhere
            continue
        if S_ISREG(found.st_mode) and not getattr(found, "st_file_attributes", 0) & FILE_ATTRIBUTE_HIDDEN:
            files[name] = Facts(found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return Listing(names, files)


def stamp_of(path: Path) -> str | None:
    """None if the file cannot be reached."""
    facts = _facts_of(path)
    return facts.stamp if facts else None


def _facts_of(path: Path) -> Facts | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return Facts(found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def copy_of(path: Path, facts: Facts) -> FileValue | None:
    """None if it is no longer the file of those facts. Raises `Refusal` if it is too large or cannot be read."""
    try:
        file = FileValue.at(path)
    except Refusal:
        if _facts_of(path) == facts:
            raise
        return None
    return file if _facts_of(path) == facts else None


def is_being_copied(path: Path) -> bool:
    """Windows gives a copy its full size at the start, and locks it until the end."""
    if sys.platform == "win32":
        try:
            path.open("rb").close()
        except OSError:
            return True
    return False
