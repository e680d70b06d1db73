"""Turns keys and reason codes into sentences."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_letters
from typing import Any, Self, TypeAlias

from loomwire_i18n.aliases import REASONS as REASONS
from loomwire_i18n.aliases import RETIRED as RETIRED
from loomwire_i18n.aliases import aliases, entry_key
from loomwire_i18n.catalog import (
    PSEUDO_LANGUAGE,
    PSEUDO_LANGUAGES,
    PSEUDO_RTL_LANGUAGE,
    SOURCE_LANGUAGE,
    UnreadableFile,
    broken_files,
    entries,
    is_own_key,
    is_own_kind,
    language,
    layers,
    plugin_entries,
)
from loomwire_i18n.direction import (
    RIGHT_TO_LEFT_MARK,
    displaying,
    isolated,
    left_to_right,
    needs_marks,
    strong_directions,
)
from loomwire_i18n.formats import format_duration, format_instant, format_number, plural_form
from loomwire_i18n.plugins import package_of

# i18next's form: `{{name}}`, or `{{name, number}}` for a number with grouped digits.
PLACEHOLDER = re.compile(r"\{\{(\w+)(, ?number)?\}\}")
COUNT = "count"


@lru_cache(maxsize=4096)
def names_in(sentence: str) -> frozenset[str]:
    return frozenset(found[1] for found in PLACEHOLDER.finditer(sentence))


# Placeholders, a menu's accelerator and a file dialog's pattern must go on working.
_KEPT_OR_LETTER = re.compile(rf"{PLACEHOLDER.pattern}|&\w|\*\.[\w.]+|(?P<letter>[A-Za-z])")
_ACCENTED = dict(zip("cdghklnrstwyzCDGHKLNRSTWYZ", "çđğĥķłñřšţŵýžÇĐĞĤĶŁÑŘŠŢŴÝŽ", strict=True))
# Doubled vowels add about a third, as German does, and the words still wrap.
_ACCENTED |= {plain: vowel + vowel.lower() for plain, vowel in zip("aeiouAEIOU", "áéîöüÅÉÎÖÜ", strict=True)}
_HEBREW = dict(zip(ascii_letters, "אבצדעפגהיחכלמנוףקרסתןטשךםז" * 2, strict=True))


@cache
def pseudo(sentence: str, code: str = PSEUDO_LANGUAGE) -> str:
    """A made-up language that shows up text which is clipped, not mirrored, or does not come from the catalog."""
    letters = _HEBREW if code == PSEUDO_RTL_LANGUAGE else _ACCENTED
    return "[" + _KEPT_OR_LETTER.sub(lambda found: letters.get(found["letter"], found[0]), sentence) + "]"


Value: TypeAlias = "str | int | datetime | timedelta | Reason"

_WORDING = "worded_as"


class Reason:
    """Why something happened: a code and named values, which become a sentence only when shown."""

    __slots__ = ("code", "values")

    def __init__(self, code: str, /, **values: Value) -> None:
        self.code = code
        self.values = values

    def worded_as(self, sentence: "Reason") -> Self:
        """Keeps its code for programs, and tells people what `sentence` says."""
        return type(self)(self.code, **self.values | {_WORDING: sentence})

    def __str__(self) -> str:
        if _WORDING in self.values:
            return str(self.values[_WORDING])
        if sentence := _sentence(REASONS + self.code, self.values) or _sentence(RETIRED + self.code, self.values):
            return sentence
        # A plug-in, or a newer release that shares the store, may give a code that has no sentence here.
        details = ", ".join(
            f"{_words(name)}: {isolated(_show(value, grouped=False))}" for name, value in self.values.items()
        )
        return left_to_right(f"{_title(self.code)} ({details})") if details else _title(self.code)

    def __repr__(self) -> str:
        return f"Reason({self.code!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reason) and (self.code, self.values) == (other.code, other.values)

    def __hash__(self) -> int:
        return hash(self.code)

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": {name: _encode(value) for name, value in self.values.items()}}

    @classmethod
    def from_code(cls, code: str) -> Self:
        """For a plug-in's code, which needs no sentence."""
        return cls(code)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        reason = cls(stored["code"], **{name: _decode(value) for name, value in stored["values"].items()})
        for name, value in reason.values.items():
            if isinstance(value, Reason) and (code := aliases().pieces.get(value.code)):
                del reason.values[name]
                return reason.worded_as(cls(code, **reason.values | value.values))
        return reason


class Refusal(Exception):
    """Loomwire will not do what was asked, and `reason` says why."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def unwritable(path: Path, why: Reason | OSError) -> Refusal:
    cause = why if isinstance(why, Reason) else why.strerror or str(why)
    return Refusal(Reason("file_unwritable", file=str(path), cause=cause))


def tr(key: str, /, **values: Value) -> str:
    """The sentence for a literal key. A value named `count` picks the plural form."""
    return _sentence(key, values) or key


def kind_text(kind: str, *path: str) -> str | None:
    """A text about a node kind, such as `kind_text("if", "ports", "true", "name")`; None where authors name it."""
    text = _sentence(".".join(("kinds", kind, *path)), {})
    if text or is_own_kind(kind) or (package := package_of(kind)) is None:
        return text
    if path == ("description",):
        return tr("plugins.description", package=package)
    return common_kind_text(*path) or _from_identifier(kind, path)


def connection_text(type_: str, *path: str) -> str | None:
    """A text about a type of connection. Those of OAuth's settings are shared by all types."""
    own, shared = (_sentence(".".join(("connection_types", each, *path)), {}) for each in (type_, "oauth2"))
    return own or shared or _from_identifier(type_, path)


def described_text(service: str, *path: str) -> str | None:
    """A text about an API whose description is shipped, such as `described_text("slack", "fields", "channel")`."""
    with displaying(False):  # it may become a node's label
        return _sentence(".".join(("described", service, *path)), {})


def common_kind_text(*path: str) -> str | None:
    """Loomwire's own text for a field or port that means the same in every plug-in's kind."""
    match path:
        case ("fields", "save_as", "help"):
            return tr("plugins.save_as_help")
        case ("fields", "connection", "name"):
            return tr("connections.field")
        case ("fields", "connection", "help"):
            return tr("plugins.connection_help")
        case ("fields", "idempotent", "help"):
            return tr("plugins.idempotent_help")
        case ("ports", "fault", "help"):
            return tr("plugins.fault_help")
        case ("ports", "next" | "error", _):
            return kind_text("log", *path)
        case ("fields", "save_as" | "retry" | "idempotent" | "sensitive", *_) | ("ports", "fault", _):
            return kind_text("file", *path)
    return None


def _from_identifier(kind: str, path: tuple[str, ...]) -> str | None:
    match path:
        case ("name",):
            return _title(kind)
        case ("ports", port, "name"):
            return _words(port)  # ports are in lower case, as `next` is
        case (*_, "choices", name) | (*_, "fields", name, "name"):
            return _title(name)
    return None


def _words(identifier: str) -> str:
    return re.sub(r"_+|(?<=[a-z])-(?=[a-z])", " ", identifier).strip() or identifier


def _title(identifier: str) -> str:
    words = _words(identifier)
    return words[:1].upper() + words[1:]


def broken_catalogs() -> list[Reason]:
    """What to tell the user, once, about catalogs of their language that are passed over."""
    return [explain(broken) for broken in broken_files()]


def explain(broken: UnreadableFile) -> Reason:
    return Reason("catalog_invalid", file=str(broken.path), line=broken.line)


# Gets the key, the values and the sentence of each look-up, and gives the sentence to show.
LookupObserver: TypeAlias = Callable[[str, dict[str, Value], str], str]
_observer: LookupObserver | None = None


def observe_lookups(observer: LookupObserver | None) -> None:
    """For the window, which tells by that where a sentence shows. There is one observer at most."""
    global _observer
    _observer = observer


def _sentence(key: str, values: dict[str, Value]) -> str | None:
    sentence = look_up(key, values)
    return _observer(entry_key(key), values, sentence) if _observer and sentence else sentence


def look_up(key: str, values: dict[str, Value]) -> str | None:
    """For the translators' tools, which take any key. Other source gives `tr` a literal one."""
    count, code, source = values.get(COUNT), language(), entries(SOURCE_LANGUAGE)
    english = _entry(source, key, count, SOURCE_LANGUAGE)
    if not english and (shared := entry_key(key)) != key:
        return look_up(shared, values)
    translations = layers(code)
    if not english and not is_own_key(key):
        source, translations = plugin_entries(SOURCE_LANGUAGE), (*translations, plugin_entries(code))
        english = _entry(source, key, count, SOURCE_LANGUAGE)
    if english and code in PSEUDO_LANGUAGES:
        return _fill(pseudo(english, code), values)
    # A plural form may spell its number out, as in "a node".
    optional = {COUNT} if isinstance(count, int) and key not in source else set()
    for layer in translations:
        sentence = _entry(layer, key, count, code)
        if sentence and (not english or names_in(sentence) ^ names_in(english) <= optional):
            return _fill(sentence, values)
    return _fill(english, values, is_english=True) if english else None


def _entry(sentences: dict[str, str], key: str, count: "Value | None", code: str) -> str | None:
    sentence = sentences.get(key)
    if not sentence and isinstance(count, int):
        sentence = sentences.get(f"{key}_{plural_form(count, code)}") or sentences.get(f"{key}_other")
    return sentence if sentence and not sentence.isspace() else None


def _fill(sentence: str, values: dict[str, Value], *, is_english: bool = False) -> str:
    if needs_marks():
        return _fill_isolating(sentence, values, is_english)
    return PLACEHOLDER.sub(lambda found: _show(values.get(found[1], found[0]), bool(found[2])), sentence)


def _fill_isolating(sentence: str, values: dict[str, Value], is_english: bool) -> str:
    """For a right-to-left reader, whose sentence may have fallen back to English."""

    def inserted(found: re.Match[str]) -> str:
        shown = _show(values.get(found[1], found[0]), bool(found[2]))
        return shown if shown.isdecimal() else isolated(shown)

    filled, directions = PLACEHOLDER.sub(inserted, sentence), strong_directions(PLACEHOLDER.sub("", sentence))
    if is_english or (directions and "R" not in directions):
        is_safe = filled.lstrip("&")[:1].isalpha() and filled[-1].isalnum() and filled.isprintable()
        return filled if is_safe else left_to_right(filled)  # between letters, nothing can flip
    # Qt and mail programs take a paragraph's direction from its first letter.
    return filled if directions.startswith("R") else RIGHT_TO_LEFT_MARK + filled


def _show(value: Value, grouped: bool) -> str:
    match value:
        case datetime():
            return format_instant(value)
        case timedelta():
            return format_duration(value)
        case int() if grouped:
            return format_number(value)
    return str(value)


def _encode(value: Value) -> Any:
    match value:
        case Reason():
            return value.to_json()
        case datetime():
            return {"instant": value.isoformat()}
        case timedelta():
            return {"milliseconds": value // timedelta(milliseconds=1)}
        case int():
            return value
    return str(value)  # a plug-in may give any value


def _decode(stored: Any) -> Value:
    match stored:
        case {"instant": instant}:
            return datetime.fromisoformat(instant)
        case {"milliseconds": milliseconds}:
            return timedelta(milliseconds=milliseconds)
        case str() | int():
            return stored
    return Reason.from_json(stored)
