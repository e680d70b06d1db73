"""The file beside a catalog that says what each sentence was made from, who has read it, and what is meant so."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Self

from loomwire_i18n.catalog import read_object, unreadable_at
from loomwire_i18n.translating.layout import write_whole


class State(StrEnum):
    MODEL_TRANSLATED = "model-translated"
    TRANSLATED = "translated"
    REVIEWED = "reviewed"


class Record(NamedTuple):
    state: State
    english: str


class Dismissal(NamedTuple):
    """Warnings that do not apply to a translation. It lapses when that or its English changes."""

    codes: tuple[str, ...]
    english: str
    text: str


@dataclass
class States:
    is_draft: bool = False
    records: dict[str, Record] = field(default_factory=dict)
    dismissals: dict[str, Dismissal] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        if not path.exists():
            return cls()
        stored, key = read_object(path), "keys"
        states = cls(stored.get("draft") is True)
        try:
            for key, each in stored["keys"].items():
                states.records[key] = Record(State(each["state"]), _text(each["english"]))
            for key, each in stored.get("dismissed", {}).items():
                codes = tuple(sorted(map(_text, each["codes"])))
                states.dismissals[key] = Dismissal(codes, _text(each["english"]), _text(each["text"]))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise unreadable_at(path, key) from error
        return states

    def write(self, path: Path) -> None:
        members = [f'  "draft": {json.dumps(self.is_draft)}', _member("keys", self.records)]
        members += [_member("dismissed", self.dismissals)] if self.dismissals else []
        text = "{\n" + ",\n".join(members) + "\n}\n"
        if path.exists() and b"\r\n" in path.read_bytes():
            text = text.replace("\n", "\r\n")
        write_whole(path, text.encode("utf-8", "backslashreplace"))


def _text(stored: object) -> str:
    if not isinstance(stored, str):
        raise TypeError(stored)
    return stored


def _member(name: str, by_key: Mapping[str, Record | Dismissal]) -> str:
    """One line for each key, so that a change to one is one line of a diff."""
    lines = ",\n".join(
        f"    {json.dumps(key)}: {json.dumps(each._asdict(), ensure_ascii=False)}"
        for key, each in sorted(by_key.items())
    )
    return f'  "{name}": {{\n{lines}\n  }}'
