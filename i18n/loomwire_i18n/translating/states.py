"""The file beside a catalog that says what each sentence was made from, and who has read it."""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Self

from loomwire_i18n.catalog import UnreadableFile, read_object
from loomwire_i18n.translating.layout import write_whole


class State(StrEnum):
    MODEL_TRANSLATED = "model-translated"
    TRANSLATED = "translated"
    REVIEWED = "reviewed"


class Record(NamedTuple):
    state: State
    english: str


@dataclass
class States:
    is_draft: bool = False
    records: dict[str, Record] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        if not path.exists():
            return cls()
        stored = read_object(path)
        try:
            records = {key: Record(State(each["state"]), each["english"]) for key, each in stored["keys"].items()}
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise UnreadableFile(path) from error
        return cls(stored.get("draft") is True, records)

    def write(self, path: Path) -> None:
        """One line for each key, so that a change to one is one line of a diff."""
        lines = ",\n".join(
            f"    {json.dumps(key)}: {json.dumps(record._asdict(), ensure_ascii=False)}"
            for key, record in sorted(self.records.items())
        )
        text = f'{{\n  "draft": {json.dumps(self.is_draft)},\n  "keys": {{\n{lines}\n  }}\n}}\n'
        if path.exists() and b"\r\n" in path.read_bytes():
            text = text.replace("\n", "\r\n")
        write_whole(path, text.encode("utf-8", "backslashreplace"))
