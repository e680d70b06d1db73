"""The glossary: one word for each concept, in every language.

A checkout changes the shipped file. An installation keeps only the user's differences, so an upgrade brings the rest.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from loomwire_i18n.catalog import LANGUAGE_CODE, SOURCE_LANGUAGE, UnreadableFile, read_object, user_catalogs
from loomwire_i18n.text import PLACEHOLDER, Reason, Refusal, explain, unwritable
from loomwire_i18n.translating import stack
from loomwire_i18n.translating.layout import write_whole

GLOSSARY = Path(__file__).parents[1] / "glossary.json"

_MEANING, _REMOVED = "meaning", "removed"
_Stored = dict[str, dict[str, Any]]  # concepts as a file has them, by their English


class Concept(NamedTuple):
    meaning: str  # in English
    words: dict[str, str]  # by language

    @property
    def english(self) -> str:
        return self.words[SOURCE_LANGUAGE]

    def forms(self, language: str) -> list[str]:
        """The word, and the irregular forms that follow it after commas."""
        return [form for each in re.split("[,、،]", self.words.get(language, "")) if (form := each.strip())]


def glossary_file() -> Path:
    """Where changes go."""
    return GLOSSARY if stack.is_checkout() else user_catalogs() / GLOSSARY.name


def concepts() -> tuple[Concept, ...]:
    return _glossary()[0]


def broken_glossaries() -> tuple[UnreadableFile, ...]:
    """The files that had to be passed over."""
    return _glossary()[1]


def concepts_in(english: str) -> list[Concept]:
    return list(_concepts_in(english))


def reload_glossary() -> None:
    for remembered in (_glossary, _patterns, _concepts_in):
        remembered.cache_clear()


def edit_glossary(changes: Mapping[str, Mapping[str, str]], removed: Iterable[str] = ()) -> None:
    """`changes` has, by a concept's English, its new `meaning` or its new words by language. An empty one is cleared.

    The files are read anew, so that what someone else saved meanwhile is kept.
    """
    file = glossary_file()
    try:
        tree = read_object(file) if file.exists() else {}
        own, shipped = _read(file), {} if file == GLOSSARY else _read(GLOSSARY)
        for english in removed:
            own.pop(english, None)
            if english in shipped:
                own[english] = {SOURCE_LANGUAGE: english, _REMOVED: True}
        for english, change in changes.items():
            _change(own, shipped.get(english, {}), english, change)
        _refuse_repeats(_overlaid(shipped, own), changes)
        _write(file, tree, list(own.values()))
    except UnreadableFile as broken:
        raise Refusal(explain(broken)) from broken
    except OSError as error:
        raise unwritable(file, error) from error
    reload_glossary()


def _change(own: _Stored, shipped: Mapping[str, Any], english: str, change: Mapping[str, str]) -> None:
    concept = own.setdefault(english, {SOURCE_LANGUAGE: english})
    concept.pop(_REMOVED, None)
    for name, text in change.items():
        concept[name] = text.strip()
        if concept[name] == shipped.get(name, ""):
            del concept[name]
    if shipped and len(concept) == 1:
        del own[english]


def _refuse_repeats(stored: _Stored, changed: Iterable[str]) -> None:
    for english in changed:
        if any(other != english and other.casefold() == english.casefold() for other in stored):
            raise Refusal(Reason("concept_repeated", word=english))


def _write(file: Path, tree: dict[str, Any], stored: Sequence[dict[str, Any]]) -> None:
    """One line for each concept, so that a change to one is one line of a diff."""
    lines = ",\n".join(f"    {json.dumps(each, ensure_ascii=False)}" for each in stored)
    members = {name: json.dumps(value, ensure_ascii=False) for name, value in tree.items()}
    members["concepts"] = f"[\n{lines}\n  ]"
    text = "{\n" + ",\n".join(f"  {json.dumps(name)}: {value}" for name, value in members.items()) + "\n}\n"
    if file.exists() and b"\r\n" in file.read_bytes():
        text = text.replace("\n", "\r\n")
    write_whole(file, text.encode("utf-8", "backslashreplace"))


def _read(file: Path) -> _Stored:
    listed = read_object(file).get("concepts", []) if file.exists() else []
    if not (isinstance(listed, list) and all(map(_is_concept, listed))):
        raise UnreadableFile(file)
    stored: _Stored = {}
    for each in listed:
        stored.setdefault(each[SOURCE_LANGUAGE], {}).update(each)
    return stored


def _is_concept(stored: Any) -> bool:
    english = stored.get(SOURCE_LANGUAGE) if isinstance(stored, dict) else None
    return isinstance(english, str) and bool(english.strip()) and isinstance(stored.get(_MEANING, ""), str)


def _overlaid(below: _Stored, above: _Stored) -> _Stored:
    merged = below | {english: below.get(english, {}) | each for english, each in above.items()}
    return {english: each for english, each in merged.items() if not each.get(_REMOVED)}


@cache
def _glossary() -> tuple[tuple[Concept, ...], tuple[UnreadableFile, ...]]:
    stored: _Stored = {}
    broken = []
    for file in dict.fromkeys((GLOSSARY, glossary_file())):
        try:
            stored = _overlaid(stored, _read(file))
        except UnreadableFile as unreadable:
            broken.append(unreadable)
    return tuple(map(_concept, stored.values())), tuple(broken)


def _concept(stored: dict[str, Any]) -> Concept:
    words = {name: word for name, word in stored.items() if isinstance(word, str) and LANGUAGE_CODE.fullmatch(name)}
    return Concept(stored.get(_MEANING, ""), {code: word for code, word in words.items() if word})


@cache
def _patterns() -> list[tuple[Concept, str, re.Pattern[str]]]:
    return [
        (each, each.english.lower(), re.compile(rf"(?<!\w){re.escape(each.english.lower())}(e?s|e?d)?(?!\w)"))
        for each in concepts()
    ]


@cache
def _concepts_in(english: str) -> tuple[Concept, ...]:
    words = PLACEHOLDER.sub("", english).lower()
    return tuple(concept for concept, word, pattern in _patterns() if word in words and pattern.search(words))
