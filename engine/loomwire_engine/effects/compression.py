"""Undoes the `Content-Encoding` of a response or of a webhook's body.

httpx2's own decoders pass an unknown coding through, and take a truncated `deflate` or `br` for a whole one.
"""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator

from loomwire_engine.effects.spool import spooling
from loomwire_i18n import Reason, Refusal

_CHUNK = 2**20
_MAX_CODINGS = 5
# Only "identity" is standard. Servers that mistake the header for another one send the rest.
_UNCOMPRESSED = ("", "identity", "none", "binary", "7bit", "8bit", "utf-8", "utf8")


class NotDecompressed(Refusal):
    """The reason is a clause."""


def decompress(content: bytes, content_encoding: str, limit: int) -> bytes | None:
    """Gives None if the result is over `limit` bytes. Raises `NotDecompressed`."""
    codings = [name for each in content_encoding.lower().split(",") if (name := each.strip()) not in _UNCOMPRESSED]
    if not content:  # the answer to HEAD names the coding of a body that it leaves out
        return content
    if len(codings) > _MAX_CODINGS or not set(codings) <= _DECODERS.keys():
        raise NotDecompressed(Reason("compression_unknown", coding=content_encoding[:100]))
    for coding in reversed(codings):
        with spooling(limit) as spool:
            try:
                for chunk in _DECODERS[coding](content):
                    spool.add(chunk)
                    if spool.overflowed:
                        return None
            except (EOFError, OSError, zlib.error):
                raise NotDecompressed(Reason("compression_damaged", coding=coding)) from None
            content = spool.content()
    return content


def _gzip(content: bytes) -> Iterator[bytes]:
    with gzip.open(io.BytesIO(content)) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


def _deflate(content: bytes) -> Iterator[bytes]:
    """The standard asks for zlib's header, and many servers leave it out."""
    has_header = content[0] & 0x0F == zlib.DEFLATED and int.from_bytes(content[:2]) % 31 == 0
    decoder, source = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS), io.BytesIO(content)
    while not decoder.eof:
        piece = decoder.unconsumed_tail or source.read(_CHUNK)
        yield (chunk := decoder.decompress(piece, _CHUNK))
        if not (piece or chunk):
            break
    if not decoder.eof or decoder.unused_data or source.read(1):
        raise EOFError


def _brotli(content: bytes) -> Iterator[bytes]:
    import brotli  # type: ignore[import-untyped]

    decoder = brotli.Decompressor()
    try:
        while chunk := decoder.process(content, output_buffer_limit=_CHUNK):
            yield chunk
            content = b""
    except brotli.error as error:
        raise OSError from error
    if not decoder.is_finished():
        raise EOFError


def _zstd(content: bytes) -> Iterator[bytes]:
    from loomwire_engine.values.zstd import zstd

    try:
        with zstd.ZstdFile(io.BytesIO(content)) as file:
            while chunk := file.read(_CHUNK):
                yield chunk
    except zstd.ZstdError as error:
        raise OSError from error


_DECODERS: dict[str, Callable[[bytes], Iterator[bytes]]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}
