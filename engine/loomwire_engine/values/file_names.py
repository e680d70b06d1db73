"""Which names in a folder match a pattern and belong to finished files."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from unicodedata import normalize

# Browsers and transfer programs write under such an ending, and some reserve the final name with an empty file.
_UNFINISHED_ENDS = (
    ".part",
    ".partial",
    ".filepart",
    ".crdownload",
    ".download",
    ".opdownload",
    ".crswap",
    ".!qb",
    ".!ut",
)
# aria2 writes under the final name, and keeps this file beside it until it is done.
_CONTROL_END = ".aria2"
_TEMPORARY_ENDS = (*_UNFINISHED_ENDS, _CONTROL_END, "~", ".tmp", ".temp", ".swp", ".laccdb")
_TEMPORARY_STARTS = (".", "~")  # rsync, LibreOffice and Office among others
_SYSTEM_NAMES = ("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r")


def wanted_names(names: Collection[str], pattern: str, folder: Path) -> list[str]:
    """Of all the `names` in `folder`, those that match in any letter case, in the order given.

    Hidden, temporary and unfinished files are left out, unless the pattern spells out what makes them so.
    """
    pattern, folded = _folded(pattern), {name: _folded(name) for name in names}
    reserved = {final for name in folded.values() if name.endswith(_UNFINISHED_ENDS) for final in _final_names(name)}
    growing = {name.removesuffix(_CONTROL_END) for name in folded.values() if name.endswith(_CONTROL_END)}
    return [
        name
        for name, key in folded.items()
        if _matches(key, pattern) and key not in growing and not (key in reserved and _is_empty(folder / name))
    ]


def _folded(text: str) -> str:
    return normalize("NFC", text).lower()  # macOS may store “é” as two characters


def _matches(name: str, pattern: str) -> bool:
    if name.startswith(_TEMPORARY_STARTS) and name[0] != pattern[:1]:
        return False
    if name.endswith(_TEMPORARY_ENDS) and not pattern.endswith(_TEMPORARY_ENDS):
        return False
    if name in _SYSTEM_NAMES and name != pattern:
        return False
    if name[0] == name[-1] == "#" and not pattern.startswith("#"):  # Emacs
        return False
    return fnmatchcase(name, pattern)


def _final_names(unfinished: str) -> Iterator[str]:
    """The names that a download may get. Firefox adds a random piece: `a.x7Kq_2Lm.csv.part` becomes `a.csv`."""
    pieces = unfinished.split(".")[:-1]
    yield ".".join(pieces)
    for index in range(1, len(pieces)):
        yield ".".join(pieces[:index] + pieces[index + 1 :])


def _is_empty(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size == 0
    return False
