"""Between a file's bytes and a value."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from loomwire_engine.effects.context import MAX_MEGABYTES, cancelled_in_time
from loomwire_engine.kinds.file import Format
from loomwire_engine.kinds.file.csv.reading import read_rows
from loomwire_engine.kinds.file.csv.writing import new_table
from loomwire_engine.kinds.file.paths import unreadable
from loomwire_engine.kinds.file.tables.rows import TableUnreadable
from loomwire_engine.values import FileValue, Json, JsonInvalid, dump_json, parse_json
from loomwire_i18n import Reason, Refusal

BOM = "\ufeff"


def parse(content: bytes, path: Path, request: dict[str, Any], cancelled: threading.Event) -> Json:
    with reading(path):
        text = content.decode(encoding_of(request)).removeprefix(BOM)
        match Format(request["format"]):
            case Format.JSON:
                return parse_json(text)
            case Format.CSV:
                return read_rows(text, request, path.name, cancelled)
        return text


def serialize(path: Path, request: dict[str, Any], cancelled: threading.Event) -> Iterable[bytes]:
    """The bytes of a new file. A mistake in the content is raised at once."""
    content = request["content"]
    match Format(request["format"]):
        case Format.FILE:
            return _until_cancelled(content, path, cancelled)
        case Format.TEXT:
            text = content
        case Format.JSON:
            text = dump_json(content, indent=2) + "\n"
        case Format.CSV:
            text = new_table(content, path, request)
    with writing(path):
        return [str.encode(text, encoding_of(request))]


def _until_cancelled(file: FileValue, path: Path, cancelled: threading.Event) -> Iterator[bytes]:
    for chunk in file.chunks():
        if cancelled.is_set():
            raise cancelled_in_time(str(path))
        yield chunk


def encoding_of(request: dict[str, Any]) -> str:
    return str(request.get("encoding", "utf-8"))


def too_large(path: Path) -> Refusal:
    return Refusal(Reason("file_too_large", file=str(path), detail=Reason("file_over_size", megabytes=MAX_MEGABYTES)))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Makes a fault of whatever is wrong with a file's content."""
    try:
        yield
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        why = Reason("file_encoding", line=line, encoding=error.encoding.upper())
        raise unreadable(path, why, row=line, setting="encoding") from None
    except JsonInvalid as invalid:
        raise unreadable(path, invalid.reason) from None
    except TableUnreadable as problem:
        raise unreadable(path, problem.reason, **problem.facts) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        cause = Reason("character_not_encodable", character=f"U+{ord(error.object[error.start]):04X}")
        raise Refusal(Reason("file_unwritable", file=str(path), cause=cause)) from None
