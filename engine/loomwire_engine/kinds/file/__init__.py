"""The `file` action: its settings, and the request that they make."""

from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache
from pathlib import Path, PurePath
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool

from loomwire_engine.effects.context import EffectContext
from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import (
    Action,
    ActionConfig,
    Here,
    Problem,
    Retryable,
    Template,
    Text,
    Touch,
    Touched,
    mismatch,
)
from loomwire_engine.kinds.file.paths import folder_at
from loomwire_engine.values import FileValue, Json, JsonType
from loomwire_engine.values.json import refuse_files
from loomwire_i18n import Reason, Refusal, tr


class Operation(StrEnum):
    READ = "read"
    LIST = "list"
    WRITE = "write"
    APPEND = "append"
    COPY = "copy"
    MOVE = "move"
    DELETE = "delete"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    FILE = "file"


class ColumnType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


_BY_EXTENSION = {".json": Format.JSON, ".csv": Format.CSV, ".tsv": Format.CSV}
_CSV_SETTINGS = ("header", "columns", "decimal", "date_order")
_SETTINGS: dict[str, tuple[str, ...]] = {
    Operation.READ: ("format", "encoding", *_CSV_SETTINGS),
    Operation.LIST: ("pattern",),
    Operation.WRITE: ("content", "format", "encoding", "header", "decimal"),
    Operation.APPEND: ("content", "format", "encoding", "header", "decimal"),
    Operation.COPY: ("to", "to_folder"),
    Operation.MOVE: ("to", "to_folder"),
    Operation.DELETE: (),
}
_PARTICULAR = tuple(dict.fromkeys(name for names in _SETTINGS.values() for name in names))


def _name_mark(value: Any) -> Any:
    return {".": DecimalMark.POINT, ",": DecimalMark.COMMA}.get(value, value) if isinstance(value, str) else value


class FileConfig(ActionConfig):
    op: Operation = Operation.READ
    path: Text = None
    folder: Text = None
    content: Template = None
    pattern: Text = None
    to: Text = None
    to_folder: Text = None
    format: Format | None = None
    header: StrictBool | None = None
    columns: dict[str, ColumnType] = Field(default_factory=dict)
    decimal: Annotated[DecimalMark | None, BeforeValidator(_name_mark)] = None
    date_order: DateOrder | None = None
    encoding: str | None = None


class FileKind(Action[FileConfig]):
    name = "file"
    model = FileConfig
    rank = 3
    icon = "file-document-outline"
    reads_secrets = False
    selector = "op"
    sample_result = ""
    faults = ("file_not_found", "file_unreadable", "file_exists", "path_outside_folder")
    errors = MappingProxyType({"outcome_unknown": Retryable.IF_IDEMPOTENT})

    def unused_fields(self, draft: dict[str, Any]) -> list[str]:
        used = _SETTINGS.get(str(draft.get("op", Operation.READ)), _PARTICULAR)
        implied = Format.CSV if draft.get("columns") or draft.get("header") is not None else None
        if _known_format(draft.get("format") or implied, draft.get("path")) in (Format.TEXT, Format.JSON):
            used = tuple(name for name in used if name not in _CSV_SETTINGS)
        if draft.get("format") == Format.FILE:
            used = tuple(name for name in used if name not in ("encoding", *_CSV_SETTINGS))
        return [name for name in _PARTICULAR if name not in used]

    def check(self, config: FileConfig) -> Iterator[Problem]:
        used = _SETTINGS[config.op]
        if config.op is not Operation.LIST and not to_text(config.path):
            yield Problem(("path",), Reason("shape_missing"))
        if "content" in used and config.content is None:
            yield Problem(("content",), Reason("shape_missing"))
        if "to" in used and config.to is None and config.to_folder is None:
            yield Problem(("to",), Reason("setting_one_needed", names="to_folder"))
        if config.encoding is not None and not _is_encoding(config.encoding):
            yield Problem(("encoding",), Reason("shape_encoding"))

    def summary(self, config: FileConfig) -> str:
        path, to = _spell(config.folder, config.path), _spell(config.to_folder, config.to)
        return {
            Operation.READ: tr("summary.file_read", path=path),
            Operation.LIST: tr("summary.file_list", path=_spell(path, config.pattern or "*")),
            Operation.WRITE: tr("summary.file_write", path=path),
            Operation.APPEND: tr("summary.file_append", path=path),
            Operation.COPY: tr("summary.file_copy", path=path, to=to),
            Operation.MOVE: tr("summary.file_move", path=path, to=to),
            Operation.DELETE: tr("summary.file_delete", path=path),
        }[config.op]

    def is_idempotent(self, config: FileConfig) -> bool:
        return config.op not in (Operation.APPEND, Operation.MOVE)

    def touches(self, config: FileConfig, folder: Path) -> Iterator[Touch]:
        reads = config.op in (Operation.READ, Operation.LIST, Operation.COPY)
        yield Touch(Touched.FOLDER_READ if reads else Touched.FOLDER_CHANGED, _resolved(folder, config.folder))
        if config.op in (Operation.COPY, Operation.MOVE):
            target = config.folder if config.to_folder is None else config.to_folder
            yield Touch(Touched.FOLDER_CHANGED, _resolved(folder, target))

    def needs_folder(self, draft: dict[str, Any]) -> bool:
        folders = [to_text(draft.get("folder")), *filter(None, [to_text(draft.get("to_folder"))])]
        return not all(each.startswith("~") or Path(each).is_absolute() for each in folders)

    def perform(self, request: dict[str, Any], context: EffectContext) -> Json:
        from loomwire_engine.kinds.file.perform import perform

        return perform(request, context)

    def request(self, config: FileConfig, here: Here) -> dict[str, Json]:
        used = _SETTINGS[config.op]
        path = here.text(config.path)
        request: dict[str, Json] = {"op": config.op.value, "path": path}
        for name in ("folder", "pattern", "to", "to_folder"):
            if getattr(config, name) is not None and name in ("folder", *used):
                request[name] = here.text(getattr(config, name))
        if "format" in used:
            if settings := config.model_fields_set.intersection(used, ("encoding", *_CSV_SETTINGS)):
                request |= config.model_dump(mode="json", include=settings, exclude_defaults=True)
            format_ = config.format or (Format.CSV if request.keys() & {"columns", "header"} else _format_of(path))
            request["format"] = format_.value
            if "content" in used:
                content = here.value(config.content)
                if isinstance(content, FileValue):
                    return request | {"format": Format.FILE.value, "content": content}
                request["content"] = _content(content, format_)
        return request


def _resolved(home: Path, folder: Json) -> str:
    """A step cannot leave its folder, whatever its path comes to."""
    named = to_text(folder)
    with suppress(Refusal):
        return named if "{{" in named else str(folder_at(home, named))
    return named


def _content(value: Json, format_: Format) -> Json:
    if format_ is Format.FILE:
        raise mismatch("content", JsonType.FILE, value)
    if format_ is Format.TEXT:
        return to_text(value)
    refuse_files(value)
    if format_ is Format.JSON:
        return value
    rows: Json = [value] if isinstance(value, dict) else value
    if not isinstance(rows, list):
        raise mismatch("content", JsonType.LIST, rows)
    for index, row in enumerate(rows):
        if not isinstance(row, dict):
            raise mismatch(f"content[{index}]", JsonType.OBJECT, row)
    return rows


@lru_cache(maxsize=32)
def _format_of(path: str) -> Format:
    return _BY_EXTENSION.get(PurePath(path).suffix.lower(), Format.TEXT)


def _known_format(named: object, path: object) -> object:
    """None while the extension is still to be typed, or comes from data."""
    suffix = PurePath(path).suffix if isinstance(path, str) else ""
    return named or _BY_EXTENSION.get(suffix.lower())


def _is_encoding(name: str) -> bool:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def _spell(folder: Json, path: Json) -> str:
    return "/".join(filter(None, (to_text(folder).rstrip("/"), to_text(path))))


KIND = FileKind()
