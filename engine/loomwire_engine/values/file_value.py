"""File values. Their bytes are streamed, and never held in memory unless they are few."""

import io
import mimetypes
import re
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from stat import S_ISREG
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, Self

from loomwire_i18n import Reason, Refusal

MAX_FILE_MEGABYTES = 4096
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2**20
CHUNK = 2**20
UNKNOWN_TYPE = "application/octet-stream"
MEDIA_TYPE = re.compile(r"[\w!#$&^.+-]+/[\w!#$&^.+-]+", re.ASCII)
FACTS = ("name", "type", "size", "sha256")
LONGEST_NAME = 255  # bytes, as on most file systems

Source = Callable[[], Iterator[bytes]]


class Interruption(Refusal):
    """A failure of the worker and not of the step, so another attempt or another worker can do the step."""


class BlobAddress(NamedTuple):
    """Where a store keeps the bytes."""

    digest: str
    key: str | None  # the id of the one that encrypts them


@dataclass(unsafe_hash=True, slots=True)
class FileValue:
    name: str
    type: str
    size: int
    sha256: str
    # The store sets these two when it takes the bytes over.
    chunks: Source = field(compare=False, repr=False)
    address: BlobAddress | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, chunks: Iterable[bytes], name: str, type: str | None = None) -> Self:
        """Copies the bytes. Raises `Refusal` beyond the limit, and `OSError` if the disk is full."""
        name, copy, digest, size = plain_name(name), TemporaryCopy(), sha256(), 0
        for chunk in chunks:
            if (size := size + len(chunk)) > MAX_FILE_BYTES:
                raise file_too_large(name)
            digest.update(chunk)
            copy.file.write(chunk)
        copy.file.flush()
        return cls(name, type or type_of(name), size, digest.hexdigest(), copy.chunks)

    @classmethod
    def at(cls, path: Path) -> Self:
        """The file as it is now. Raises `Refusal`."""
        try:
            facts = path.stat()
            if not S_ISREG(facts.st_mode):  # a pipe or a device could block for ever
                raise Refusal(Reason("file_unreadable", file=str(path), detail=Reason("file_not_plain")))
            if facts.st_size > MAX_FILE_BYTES:
                raise file_too_large(str(path))
            with path.open("rb") as stream:
                return cls.of(chunks_of(stream), path.name)
        except (FileNotFoundError, ValueError):
            raise Refusal(Reason("file_not_found", file=str(path))) from None
        except OSError as error:
            raise Refusal(Reason("file_unreadable", file=str(path), detail=error.strerror or str(error))) from None

    def read(self) -> bytes:
        """All of it, in memory."""
        return b"".join(self.chunks())

    def facts(self) -> dict[str, str | int]:
        """What expressions and reports see of it."""
        return {name: getattr(self, name) for name in FACTS}


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, CHUNK), b"")


def file_too_large(name: str) -> Refusal:
    return Refusal(Reason("file_too_large", file=name, detail=Reason("file_over_size", megabytes=MAX_FILE_MEGABYTES)))


def plain_name(name: str) -> str:
    """The last part of a path of any system, with nothing in it that would make it a path again."""
    last = name.replace("\\", "/").rpartition("/")[2]
    last = "".join("_" if each == ":" or not each.isprintable() else each for each in " ".join(last.split()))
    suffix = Path(last).suffix[:20] if len(last.encode()) > LONGEST_NAME else ""
    last = last.encode()[: LONGEST_NAME - len(suffix.encode())].decode(errors="ignore") + suffix
    return last if last.strip(". ~") else "file"


def type_of(name: str) -> str:
    """By Python's own table, so that every machine gives the same."""
    suffix = Path(name).suffix.lower()
    return _MORE_TYPES.get(suffix) or _python_types().types_map[True].get(suffix, UNKNOWN_TYPE)


_python_types = cache(mimetypes.MimeTypes)
_OFFICE = "application/vnd.openxmlformats-officedocument"
_MORE_TYPES = {  # which some Pythons lack
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    ".ods": "application/vnd.oasis.opendocument.spreadsheet",
    ".odt": "application/vnd.oasis.opendocument.text",
    ".gz": "application/gzip",
    ".js": "text/javascript",
    ".md": "text/markdown",
    ".webp": "image/webp",
}


class TemporaryCopy:
    """A temporary file that lasts for as long as anything refers to it. Several threads may read it."""

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(CHUNK)  # noqa: SIM115
        self._lock = threading.Lock()
        self.close = weakref.finalize(self, _close, self.file)

    def chunks(self) -> Iterator[bytes]:
        offset = 0
        while True:
            with self._lock:
                self.file.seek(offset)
                chunk = self.file.read(CHUNK)
            if not chunk:
                return
            offset += len(chunk)
            yield chunk


def _close(file: io.IOBase) -> None:
    with suppress(OSError):  # closing flushes, which fails again on a full disk
        file.close()
