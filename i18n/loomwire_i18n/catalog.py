"""Finds and reads the catalog files, and chooses the language."""

import codecs
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from loomwire_i18n.aliases import brought_forward, entry_key
from loomwire_i18n.plugins import plugin_catalogs
from loomwire_i18n.region import mac_preferences


def user_catalogs() -> Path:
    """The user's own catalogs. The folder may not exist."""
    home = os.environ.get("LOOMWIRE_HOME")
    if not home:
        from platformdirs import user_data_dir

        home = user_data_dir("loomwire", appauthor=False)
    return Path(home) / "catalogs"


def preferred_locales() -> Iterator[str]:
    """Names such as `de_AT.UTF-8` or `pt-BR`, the most wanted first."""
    yield from os.environ.get("LANGUAGE", "").split(":")
    if named := next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None):
        yield named
    elif sys.platform == "win32":
        import ctypes
        import locale

        yield locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        yield from mac_preferences().get("AppleLanguages", ())


_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
BYTE_ORDER_MARK = "\ufeff"


class UnreadableFile(Exception):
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
        raise UnreadableFile(path, error.object.count(b"\n", 0, error.start) + 1) from error
    except OSError as error:
        raise UnreadableFile(path) from error


def read_object(path: Path) -> dict[str, Any]:
    try:
        tree = json.loads(read_text(path)[0].removeprefix(BYTE_ORDER_MARK))
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(path, getattr(error, "lineno", 1)) from error
    if not isinstance(tree, dict):
        raise UnreadableFile(path)
    return tree


def unreadable_at(path: Path, name: str) -> UnreadableFile:
    """For valid JSON that has something wrong under a name. It points to the line that first has that name."""
    text = read_text(path)[0]
    return UnreadableFile(path, text.count("\n", 0, max(text.find(json.dumps(name, ensure_ascii=False)), 0)) + 1)


def read_entries(path: Path) -> dict[str, str]:
    """A catalog's sentences by dotted key."""
    try:
        return dict(_flatten(read_object(path)))
    except (TypeError, RecursionError) as error:
        raise UnreadableFile(path, _line_of_odd_value(read_text(path)[0])) from error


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


SOURCE_LANGUAGE = "en"
PSEUDO_LANGUAGE = "pseudo"
PSEUDO_RTL_LANGUAGE = "pseudo-rtl"
PSEUDO_LANGUAGES = (PSEUDO_LANGUAGE, PSEUDO_RTL_LANGUAGE)
SHIPPED_LANGUAGES = ("en", "nl", "ja", "de", "fr", "es", "it", "pt", "pl")
CATALOGS = Path(__file__).parent / "catalogs"

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(_[A-Za-z0-9]{2,4}){0,2}")

_asked = ""
_spoken: ContextVar[str] = ContextVar("language", default="")
_readers_region: ContextVar[str | None] = ContextVar("region", default=None)
_broken: dict[Path, UnreadableFile] = {}


def language() -> str:
    """The language that was named, or else the system's, if it has a catalog. Otherwise English."""
    return _spoken.get() or _process_language()


@contextmanager
def speaking(code: str, region: str | None = None) -> Iterator[None]:
    """Another language, and region, for this thread or task alone, as a server needs for each reader."""
    spoken_before, region_before = _spoken.set(code), _readers_region.set(region)
    try:
        yield
    finally:
        _spoken.reset(spoken_before)
        _readers_region.reset(region_before)


def readers_region() -> str | None:
    return _readers_region.get()


def is_for_another_reader() -> bool:
    """Inside `speaking`, where this machine's region is not the reader's."""
    return bool(_spoken.get())


@cache
def _process_language() -> str:
    named = _asked or os.environ.get("LOOMWIRE_LANG")
    if named in PSEUDO_LANGUAGES:
        return named
    return match_language([named] if named else preferred_locales()) or SOURCE_LANGUAGE


def match_language(locales: Iterable[str]) -> str | None:
    """The language of the first of these that has a catalog."""
    known = {code.lower(): code for code in languages()}
    for name in locales:
        parts = re.split(r"[-_]", re.split(r"[.@]", name.lower())[0])
        for length in range(len(parts), 0, -1):
            if code := known.get("_".join(parts[:length])):
                return code
    return None


def set_language(code: str) -> None:
    """An empty code follows LOOMWIRE_LANG, or else the system."""
    global _asked
    _asked = code
    reload_catalogs()


def reload_catalogs() -> None:
    """From now on, sentences come from the files as they are now."""
    _broken.clear()
    for remembered in (_process_language, languages, layers, entries, plugin_entries, _own_kinds):
        remembered.cache_clear()


@cache
def languages() -> frozenset[str]:
    """Those with a catalog, shipped or the user's own."""
    return frozenset(languages_in(CATALOGS) | languages_in(user_catalogs()))


def languages_in(folder: Path) -> set[str]:
    return {path.stem for path in folder.glob("*.json") if LANGUAGE_CODE.fullmatch(path.stem)}


@cache
def entries(code: str) -> dict[str, str]:
    """A shipped language's sentences by dotted key."""
    file = CATALOGS / f"{code}.json"
    return _read(file) if code in SHIPPED_LANGUAGES else _read_own(file)


@cache
def layers(code: str) -> tuple[dict[str, str], ...]:
    """Where to look for a sentence before the shipped English: the user's catalog, then the shipped one."""
    own = _read_own(user_catalogs() / f"{code}.json")
    return tuple(filter(None, [own] if code == SOURCE_LANGUAGE else [own, entries(code)]))


@cache
def plugin_entries(code: str) -> dict[str, str]:
    """The plug-ins' sentences. Finding them takes time, so ask only for a key that Loomwire lacks."""
    found: dict[str, str] = {}
    for folder in plugin_catalogs():
        found = {key: text for key, text in _read(folder / f"{code}.json").items() if not is_own_key(key)} | found
    return found


def is_own_kind(kind: str) -> bool:
    return kind in _own_kinds()


def is_own_key(key: str) -> bool:
    """Whether the key is Loomwire's, so that no plug-in may give it a sentence."""
    group, _, rest = key.partition(".")
    if group == "kinds":
        return is_own_kind(rest.partition(".")[0])
    english, stem = entries(SOURCE_LANGUAGE), re.sub(r"_(zero|one|two|few|many|other)$", "", key)
    retired = f"retired.{rest}" if group == "reasons" else key
    return any(each in english for each in (key, stem, f"{stem}_other", retired)) or entry_key(stem) != stem


@cache
def _own_kinds() -> frozenset[str]:
    return frozenset(key.split(".")[1] for key in entries(SOURCE_LANGUAGE) if key.startswith("kinds."))


def broken_files() -> list[UnreadableFile]:
    """The catalogs of the present language that had to be passed over."""
    layers(language())
    entries(SOURCE_LANGUAGE)
    return list(_broken.values())


def _read_own(path: Path) -> dict[str, str]:
    """A translator's catalog, which may have been made for an earlier release."""
    own = _read(path)
    return brought_forward(own, entries(SOURCE_LANGUAGE)) if own else own


def _read(path: Path) -> dict[str, str]:
    try:
        return read_entries(path) if os.path.exists(path) else {}  # noqa: PTH110 (Path.exists can raise)
    except UnreadableFile as broken:
        _broken[path] = broken
        return {}
