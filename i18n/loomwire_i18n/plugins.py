"""Finds the installed plug-ins and their catalogs, without running any of their code."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "loomwire.kinds"

_loaded_kinds: dict[str, str] = {}


@cache
def entry_points() -> "tuple[EntryPoint, ...]":
    """In the order in which they claim names."""
    from importlib import metadata

    return tuple(sorted(metadata.entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: (entry.name, entry.value)))


@cache
def catalog_folder(module: str) -> Path | None:
    """The folder `catalogs` in a module's own package, or else in the nearest one around it."""
    top, *inner = module.split(".")
    try:
        spec = find_spec(top)  # given a dotted name, it would import the packages on the way
    except (ImportError, ValueError):
        return None
    for root in (spec and spec.submodule_search_locations) or ():
        for depth in range(len(inner), -1, -1):
            if os.path.isdir(folder := Path(root, *inner[:depth], "catalogs")):  # noqa: PTH112 (is_dir can raise)
                return folder
    return None


def module_of(entry: "EntryPoint") -> str:
    return entry.value.partition(":")[0].strip()


def plugin_catalogs() -> list[Path]:
    return list(dict.fromkeys(filter(None, (catalog_folder(module_of(entry)) for entry in entry_points()))))


def register_kind(name: str, package: str) -> None:
    """For a plug-in's kind that has loaded, whose name may differ from its entry point's."""
    _loaded_kinds[name] = package


def package_of(kind: str) -> str | None:
    """None if no plug-in brings the kind."""
    named = (entry.dist.name for entry in entry_points() if entry.name == kind and entry.dist)
    return _loaded_kinds.get(kind) or next(named, None)
