"""Undoes the `Content-Encoding` of a response or of a webhook's body."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from loomwire_engine.effects.spool import SpoolContent, spooling
from loomwire_i18n import Reason, Refusal

_CHUNK = 2**20
_MAX_CODINGS = 5
# Only "identity" is standard. Servers that mistake the header for another one send the rest.
_UNCOMPRESSED = ("", "identity", "none", "binary", "7bit", "8bit", "utf-8", "utf8")


class NotDecompressed(Refusal):
    """A body that cannot be decompressed."""


def codings_in(content_encoding: str) -> list[str]:
    return [name for each in content_encoding.lower().split(",") if (name := each.strip()) not in _UNCOMPRESSED]


def decompress(content: bytes, content_encoding: str, limit: int) -> bytes | None:
    """Gives None if the result is over `limit` bytes. Raises `NotDecompressed`."""
    if not (content and codings_in(content_encoding)):
        return content
    with spooling(SpoolContent.FILE) as spool:
        for chunk in decompressed([content], content_encoding, limit):
            spool.add(chunk)
            if spool.size > limit:
                return None
        return spool.content()


def decompressed(chunks: Iterable[bytes], content_encoding: str, limit: int) -> Iterable[bytes]:
    """Raises `NotDecompressed`, also while it is read. The caller stops reading at `limit`."""
    codings = codings_in(content_encoding)
    if len(codings) > _MAX_CODINGS or not set(codings) <= _DECODERS.keys():
        raise NotDecompressed(Reason("compression_unknown", coding=content_encoding[:100]))
    for coding in reversed(codings):
        chunks = _undone(coding, chunks, limit)
    return chunks


def _undone(coding: str, chunks: Iterable[bytes], limit: int) -> Iterator[bytes]:
    def bounded() -> Iterator[bytes]:
        """Or a layer of endless padding, which comes to nothing, would be read for ever."""
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > 2 * limit:
                raise EOFError
            yield chunk

    try:
        yield from _DECODERS[coding](io.BufferedReader(ChunkReader(bounded())))
    except (EOFError, OSError, zlib.error):
        raise NotDecompressed(Reason("compression_damaged", coding=coding)) from None


def _gzip(source: IO[bytes]) -> Iterator[bytes]:
    with gzip.open(source) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


def _deflate(source: IO[bytes]) -> Iterator[bytes]:
    """The standard asks for zlib's header, and many servers leave it out."""
    start = source.read(2)
    has_header = int.from_bytes(start[:1]) & 0x0F == zlib.DEFLATED and int.from_bytes(start) % 31 == 0
    decoder = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    yield decoder.decompress(start)
    while not decoder.eof:
        piece = decoder.unconsumed_tail or source.read(_CHUNK)
        yield (chunk := decoder.decompress(piece, _CHUNK))
        if not (piece or chunk):
            break
    if not decoder.eof or decoder.unused_data or source.read(1):
        raise EOFError


def _brotli(source: IO[bytes]) -> Iterator[bytes]:
    import brotli  # type: ignore[import-untyped]

    decoder = brotli.Decompressor()
    try:
        while piece := source.read(_CHUNK):
            while chunk := decoder.process(piece, output_buffer_limit=_CHUNK):
                yield chunk
                piece = b""
    except brotli.error as error:
        raise OSError from error
    if not decoder.is_finished():
        raise EOFError


def _zstd(source: IO[bytes]) -> Iterator[bytes]:
    from loomwire_engine.values.zstd import zstd

    try:
        with zstd.ZstdFile(source) as file:
            while chunk := file.read(_CHUNK):
                yield chunk
    except zstd.ZstdError as error:
        raise OSError from error


_DECODERS: dict[str, Callable[[IO[bytes]], Iterator[bytes]]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}


class ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._rest = filter(None, chunks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count
