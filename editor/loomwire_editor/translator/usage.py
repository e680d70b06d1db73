"""Where in Loomwire a key is used."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from loomwire_engine.cli.i18n import all_uses
from loomwire_i18n import tr
from loomwire_i18n.plugins import plugin_catalogs
from loomwire_i18n.translating.shelf import Place


@cache
def places() -> Future[dict[str, list[Place]]]:
    """By key. Reading the source takes seconds, so it is done once, aside."""
    pool = ThreadPoolExecutor(1)
    found = pool.submit(_find_places)
    pool.shutdown(wait=False)
    return found


def _find_places() -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = {}
    for use in all_uses():
        found.setdefault(use.key or "", []).append(use.place)
    return found


def area_of(key: str, place: Place) -> str:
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
    folders = reversed(_within_package(place))
    return next((by_folder[folder] for folder in folders if folder in by_folder), tr("translator.area.messages"))


def short(place: Place) -> str:
    return "/".join(_within_package(place)[1:]) + (f":{place.line}" if place.line else "")


def _within_package(place: Place) -> tuple[str, ...]:
    parts = place.file.parts
    packages = {folder.parent.name for folder in plugin_catalogs()}
    starts = (at for at, part in enumerate(parts[:-1]) if part.startswith("loomwire_") or part in packages)
    return parts[max(starts, default=-2) :]
