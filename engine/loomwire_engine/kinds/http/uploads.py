"""Request bodies that hold files. Each is read from its start whenever it is sent, so a redirect can send it again."""

import os
from collections.abc import AsyncIterator, Iterator
from email.message import Message
from hashlib import sha256
from typing import Any

import httpx2

from loomwire_engine.values import FileValue, dump_json
from loomwire_engine.values.matching import utf8

MULTIPART = "multipart/form-data"


class FileStream(httpx2.AsyncByteStream):
    def __init__(self, file: FileValue) -> None:
        self._file = file

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for chunk in self._file.chunks():
            yield chunk


class _UploadFile:
    """As much of an open file as httpx2 uses: it seeks the end to measure it, and the start to send it."""

    def __init__(self, file: FileValue) -> None:
        self._file = file
        self._chunks: Iterator[bytes] | None = None

    def tell(self) -> int:
        return 0

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._chunks = None
        return self._file.size if whence == os.SEEK_END else 0

    def read(self, size: int) -> bytes:
        self._chunks = self._chunks or self._file.chunks()
        return next(self._chunks, b"")


def fields_of(form: dict[str, Any]) -> list[tuple[str, str | FileValue]]:
    return [(name, each) for name, given in form.items() for each in (given if isinstance(given, list) else [given])]


def multipart(form: dict[str, Any], content_type: str) -> tuple[httpx2.AsyncByteStream, int, str]:
    """The body, its length, and `content_type` with the boundary."""
    header = Message()
    header["Content-Type"] = content_type
    # Every attempt sends the same bytes, as a service that checks `Idempotency-Key` expects. No form can hold its hash.
    boundary = header.get_boundary() or sha256(utf8(dump_json(form))).hexdigest()[:32]
    parts: list[Any] = [
        (
            name.encode(errors="replace").decode(),
            (None, value.encode(errors="replace"))
            if isinstance(value, str)
            else (value.name, _UploadFile(value), value.type),
        )
        for name, value in fields_of(form)
    ]
    encoded = httpx2.Request("POST", "", files=parts, headers={"Content-Type": f"{MULTIPART}; boundary={boundary}"})
    assert isinstance(encoded.stream, httpx2.AsyncByteStream)
    if not header.get_boundary():
        content_type = f"{content_type.rstrip('; ')}; boundary={boundary}"
    return encoded.stream, int(encoded.headers["Content-Length"]), content_type
