"""The catalog files, and which of them is being read."""

import json
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

SOURCE_LANGUAGE = "en"
CATALOGS = Path(__file__).parent / "catalogs"

_language = os.environ.get("LOOMWIRE_LANG", SOURCE_LANGUAGE)


def language() -> str:
    """The language asked for if it has a catalog, else English."""
    return _language if _language in languages() else SOURCE_LANGUAGE


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def languages() -> frozenset[str]:
    return frozenset(path.stem for path in CATALOGS.glob("*.json"))


@cache
def entries(code: str) -> dict[str, str]:
    """A language's sentences by dotted key."""
    return dict(_flatten(json.loads((CATALOGS / f"{code}.json").read_bytes())))


def _flatten(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in tree.items():
        if isinstance(entry, dict):
            yield from _flatten(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry
