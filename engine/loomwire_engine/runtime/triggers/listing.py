"""Which of a folder's files count as having arrived."""

import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from stat import FILE_ATTRIBUTE_HIDDEN, S_ISREG
from typing import NamedTuple
from unicodedata import normalize

from loomwire_engine.values import Json, format_iso
from loomwire_engine.values.files import file_time

# What editors, browsers, transfer programs and file managers leave about.
_TEMPORARY_STARTS = (".", "~")
_TEMPORARY_ENDS = (
    *("~", ".tmp", ".temp", ".swp", ".part", ".partial", ".filepart", ".crdownload", ".download"),
    *("thumbs.db", "desktop.ini"),
)


class Facts(NamedTuple):
    size: int
    modified: int  # in nanoseconds
    touched: int  # also moves while a copy that keeps the original's date is under way

    @property
    def stamp(self) -> str:
        """A file with another stamp is another file."""
        return f"{self.size}:{self.modified}"

    def describe(self, path: Path) -> dict[str, Json]:
        modified = format_iso(file_time(self.modified))
        return {"path": str(path), "name": path.name, "size": self.size, "modified": modified}


class Listing(NamedTuple):
    names: frozenset[str]  # of everything in the folder
    files: dict[str, Facts]  # those that count


def list_folder(folder: Path, pattern: str) -> Listing:
    """Raises `OSError` if the folder cannot be read."""
    names, pattern, files = frozenset(os.listdir(folder)), _folded(pattern), {}  # noqa: PTH208 (a Path each is slow)
    for name in names:
        # Firefox keeps an empty file under the final name while it downloads.
        if _is_wanted(_folded(name), pattern) and f"{name}.part" not in names:
            try:
                found = os.stat(f"{folder}{os.sep}{name}")  # noqa: PTH116
            except OSError:  # gone already, or a link to nowhere
                continue
            if S_ISREG(found.st_mode) and not getattr(found, "st_file_attributes", 0) & FILE_ATTRIBUTE_HIDDEN:
                files[name] = Facts(found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return Listing(names, files)


def is_being_copied(path: Path) -> bool:
    """Windows gives a copy its full size at the start, and locks it until the end."""
    if sys.platform == "win32":
        try:
            path.open("rb").close()
        except OSError:
            return True
    return False


def _folded(text: str) -> str:
    return normalize("NFC", text).lower()  # macOS may store “é” as two characters


def _is_wanted(name: str, pattern: str) -> bool:
    """A pattern gets hidden or temporary names only by spelling out what makes them so."""
    if name.startswith(_TEMPORARY_STARTS) and name[0] != pattern[0]:
        return False
    return fnmatchcase(name, pattern) and (pattern.endswith(_TEMPORARY_ENDS) or not name.endswith(_TEMPORARY_ENDS))
