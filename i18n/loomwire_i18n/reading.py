"""Reads a catalog file, whichever editor saved it."""

import codecs
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
BYTE_ORDER_MARK = "\ufeff"


class Broken(Exception):
    """A file that cannot be used, and the line to look at."""

    def __init__(self, path: Path, line: int = 1) -> None:
        super().__init__(path, line)
        self.path, self.line = path, line


def read_text(path: Path) -> tuple[str, str]:
    """The text, with its byte-order mark and line ends as they are, and its encoding."""
    try:
        raw = path.read_bytes()
        encoding = _MARKS.get(raw[:2], "utf-8")
        return raw.decode(encoding), encoding
    except UnicodeDecodeError as error:
        raise Broken(path, error.object.count(b"\n", 0, error.start) + 1) from error
    except OSError as error:
        raise Broken(path) from error


def read_object(path: Path) -> dict[str, Any]:
    try:
        tree = json.loads(read_text(path)[0].removeprefix(BYTE_ORDER_MARK))
    except (ValueError, RecursionError) as error:
        raise Broken(path, getattr(error, "lineno", 1)) from error
    if not isinstance(tree, dict):
        raise Broken(path)
    return tree


def read_entries(path: Path) -> dict[str, str]:
    """A catalog's sentences by dotted key."""
    try:
        return dict(_flatten(read_object(path)))
    except (TypeError, RecursionError) as error:
        raise Broken(path, _line_of_odd_value(read_text(path)[0])) from error


def _flatten(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in tree.items():
        if isinstance(entry, dict):
            yield from _flatten(entry, f"{prefix}{name}.")
        elif isinstance(entry, str):
            yield prefix + name, entry
        else:
            raise TypeError(name)


def _line_of_odd_value(text: str) -> int:
    """Where valid JSON first holds something other than objects and strings."""
    sound = re.match(r'(?:"(?:[^"\\]|\\.)*"|[\s{}:,\ufeff])*', text)
    return text.count("\n", 0, sound.end() if sound else 0) + 1
