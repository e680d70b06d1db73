"""The files that a test file names. From format 2 on, `{"$file": "scans/a.pdf"}` stands for a file value."""

import os
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from loomwire_engine.values import FileValue, Json
from loomwire_engine.values.file_value import plain_name, type_of
from loomwire_engine.values.files import replacing
from loomwire_i18n import Reason, Refusal

KEY = "$file"

_LIKE_KEY = re.compile(r"\$+file")  # in plain data, such a key is written with one more `$`
_NOT_PORTABLE = re.compile(r"[^\w.-]+")
_HASH_DIGITS = 12


class Attachments:
    """Those of one test file. `folder_name` is the folder beside it that new ones go to."""

    def __init__(self, test_file: Path, folder_name: str) -> None:
        self._folder, self._folder_name = test_file.parent, folder_name
        self._read: dict[str, FileValue] = {}  # by the path as the test file gives it
        self._by_name: dict[tuple[str, str], str] = {}
        self._by_content: dict[str, str] = {}
        self._new: dict[str, FileValue] = {}
        self.used = False  # whether `spell` has met a file

    @property
    def paths(self) -> list[Path]:
        return [self._folder / named for named in (*self._read, *self._new)]

    def read(self, spelled: Json) -> Json:
        """Puts file values where files are named. Raises `Refusal`."""
        if isinstance(spelled, list):
            return [self.read(item) for item in spelled]
        if not isinstance(spelled, dict):
            return spelled
        if KEY in spelled:
            return self._file(spelled)
        return {key[1:] if _LIKE_KEY.fullmatch(key) else key: self.read(item) for key, item in spelled.items()}

    def spell(self, value: Any) -> Any:
        """The reverse of `read`. Files that are not beside the test yet wait for `write`."""
        if isinstance(value, list):
            return [self.spell(item) for item in value]
        if isinstance(value, dict):
            return {f"${key}" if _LIKE_KEY.fullmatch(key) else key: self.spell(item) for key, item in value.items()}
        if not isinstance(value, FileValue):
            return value
        self.used, named = True, self._place(value)
        usual = {"name": plain_name(named or ""), "type": type_of(value.name)}
        return {KEY: named} | {key: getattr(value, key) for key in usual if getattr(value, key) != usual[key]}

    def write(self) -> None:
        """Raises `OSError`, or `Refusal` if the bytes cannot be had."""
        for named, file in self._new.items():
            path = self._inside(named)
            path.parent.mkdir(exist_ok=True)
            with replacing(path) as stream:
                stream.writelines(file.chunks())

    def _file(self, spelled: dict[str, Json]) -> FileValue:
        named, facts = spelled[KEY], {key: item for key, item in spelled.items() if key != KEY}
        wrong = any(key not in ("name", "type") or not isinstance(item, str) for key, item in facts.items())
        if wrong or not isinstance(named, str | None):
            raise Refusal(Reason("attachment_misshapen"))
        file = FileValue.of((), "") if named is None else self._content(named)
        name = plain_name(str(facts.get("name", file.name)))
        if named is not None:
            self._by_name.setdefault((file.sha256, name), named)
            self._by_content.setdefault(file.sha256, named)
        return replace(file, name=name, type=str(facts.get("type") or type_of(name)))

    def _content(self, named: str) -> FileValue:
        if named not in self._read:
            try:
                self._read[named] = FileValue.at(self._inside(named))
            except Refusal as refusal:
                if refusal.reason.code == "file_not_found":
                    raise Refusal(Reason("attachment_missing", file=named)) from None
                raise
        return self._read[named]

    def _inside(self, named: str) -> Path:
        """A test may come from anyone, so neither `..` nor a link takes it to the tester's other files."""
        path = self._folder / named
        try:
            inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._folder))
        except ValueError:
            raise Refusal(Reason("attachment_missing", file=named)) from None
        if not inside or PureWindowsPath(named).anchor:
            raise Refusal(Reason("attachment_outside", file=named))
        return path

    def _place(self, file: FileValue) -> str | None:
        named = self._by_name.get((file.sha256, file.name)) or self._by_content.get(file.sha256)
        if named is None and file.size:
            # The name came from outside. This one suits every system, and cannot be taken for a test file's.
            name = PurePosixPath(_NOT_PORTABLE.sub("_", file.name))
            stem = name.stem.replace(".", "_")[:40]
            named = f"{self._folder_name}/{stem}-{file.sha256[:_HASH_DIGITS]}{name.suffix[:10].rstrip('.')}"
            self._by_content[file.sha256], self._new[named] = named, file
        return named
