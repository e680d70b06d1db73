"""A catalog as it is laid out in its file, so that an edit leaves every other byte alone."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from loomwire_i18n.catalog import read_entries, read_text

_STRING = r'"(?:[^"\\]|\\.)*"'
_MEMBER = re.compile(rf"(?P<before>\s*)(?P<head>(?P<name>{_STRING})\s*:\s*)(?P<value>{_STRING}|\{{)")
_COMMA = re.compile(r"\s*,")


@dataclass
class _Member:
    name: str
    before: str
    head: str  # the name and the colon, as written
    value: "str | _Group"  # a sentence as written, with its quotes
    comma: str = ","
    line: int = 0


@dataclass
class _Group:
    members: list[_Member] = field(default_factory=list)
    closing: str = ""

    def __str__(self) -> str:
        last = len(self.members) - 1
        parts = (f"{m.before}{m.head}{m.value}{m.comma if at < last else ''}" for at, m in enumerate(self.members))
        return "{" + "".join(parts) + self.closing + "}"


class Layout:
    """Raises `UnreadableFile` for a file that is no catalog. One that does not exist is empty."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.entries = read_entries(path) if path.exists() else {}
        self._text, self._encoding = read_text(path) if path.exists() else ("{}\n", "utf-8")
        self._newline = "\r\n" if "\r\n" in self._text else "\n"
        start = self._text.index("{")
        self._at, self._counted, self._line = start + 1, 0, 1
        self._root = self._parse_group()
        self._prologue, self._epilogue = self._text[:start], self._text[self._at :]
        first = self._root.members[0].before if self._root.members else "\n  "
        self._indent = first.rpartition("\n")[2]

    def lines(self) -> Iterator[tuple[str, int]]:
        """Each key with its line, as often as the file has it."""
        return _lines(self._root, "")

    def put(self, key: str, sentence: str) -> None:
        """An empty sentence removes the entry."""
        if sentence != self.entries.get(key, ""):
            written = json.dumps(sentence, ensure_ascii=False) if sentence else None
            if not _replace(self._root, key, written) and written:
                self._insert(self._root, key.split("."), written, 1)
            self.entries[key] = sentence

    def save(self) -> None:
        text = f"{self._prologue}{self._root}{self._epilogue}"
        if text != self._text or not self._path.exists():
            write_whole(self._path, text.encode(self._encoding, "backslashreplace"))

    def _parse_group(self) -> _Group:
        group = _Group()
        while found := _MEMBER.match(self._text, self._at):
            self._line += self._text.count("\n", self._counted, found.start("head"))
            self._counted, self._at = found.start("head"), found.end()
            member = _Member(json.loads(found["name"]), found["before"], found["head"], found["value"], line=self._line)
            if member.value == "{":
                member.value = self._parse_group()
            if comma := _COMMA.match(self._text, self._at):
                member.comma, self._at = comma[0], comma.end()
            group.members.append(member)
        end = self._text.index("}", self._at)
        group.closing, self._at = self._text[self._at : end], end + 1
        return group

    def _insert(self, group: _Group, names: list[str], written: str, depth: int) -> None:
        name, *rest = names
        member = next((each for each in reversed(group.members) if each.name == name), None)
        if member is None:
            if not group.members:
                group.closing = self._newline + self._indent * (depth - 1)
            before = group.members[-1].before if group.members else self._newline + self._indent * depth
            member = _Member(name, before, json.dumps(name, ensure_ascii=False) + ": ", written)
            later = (at for at, each in enumerate(group.members) if each.name > name)
            group.members.insert(next(later, len(group.members)), member)
        if not rest:
            member.value = written
            return
        if isinstance(member.value, str):
            member.value = _Group()
        self._insert(member.value, rest, written, depth + 1)


def _lines(group: _Group, prefix: str) -> Iterator[tuple[str, int]]:
    groups = set()
    for member in group.members:
        key = prefix + member.name
        if isinstance(member.value, str):
            yield key, member.line
            continue
        if key in groups:  # JSON readers keep only the later group, so it counts as a repeated key
            yield from [(key, member.line)] * 2
        groups.add(key)
        yield from _lines(member.value, f"{key}.")


def _replace(group: _Group, key: str, written: str | None) -> bool:
    """Whether the key was there. None removes it, and any group that this leaves empty."""
    was_there = False
    for member in list(group.members):
        if isinstance(member.value, str):
            if member.name != key:
                continue
            member.value = written or _Group()
        elif not (key.startswith(f"{member.name}.") and _replace(member.value, key[len(member.name) + 1 :], written)):
            continue
        was_there = True
        if isinstance(member.value, _Group) and not member.value.members:
            group.members.remove(member)
    return was_there


def write_whole(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
