"""Collects a response, an output or a file up to its limit, without holding a large one in memory."""

import codecs
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from hashlib import sha256

from loomwire_engine.effects.context import MAX_BYTES
from loomwire_engine.values.file_value import MAX_FILE_BYTES, FileValue, TemporaryCopy, plain_name, type_of
from loomwire_i18n import Reason, Refusal


class SpoolContent(Enum):
    TEXT = auto()
    FILE = auto()
    EITHER = auto()  # text for as long as it is UTF-8


class Spool:
    """Collects bytes up to a limit. `add` never raises, since it may run on a thread that nobody waits for."""

    def __init__(self, holds: SpoolContent) -> None:
        self.size = 0
        self.is_text = holds is not SpoolContent.FILE
        self.overflowed = False
        self._decoder = codecs.getincrementaldecoder("utf-8")() if holds is SpoolContent.EITHER else None
        self._copy = TemporaryCopy()
        self._closed = False
        self._trouble: OSError | None = None
        self._lock = threading.Lock()

    @property
    def limit(self) -> int:
        return MAX_BYTES if self.is_text else MAX_FILE_BYTES

    @property
    def megabytes(self) -> int:
        return self.limit // 2**20

    def add(self, chunk: bytes) -> None:
        with self._lock:
            if self.overflowed or self._closed:
                return
            self._examine(chunk)
            self.size += len(chunk)
            self.overflowed = self.size > self.limit
            try:
                if not self._trouble:
                    self._copy.file.write(chunk)
            except OSError as error:
                self._trouble = error

    def check(self) -> None:
        """Raises `Refusal` if the disk has not taken everything."""
        if self._trouble:
            cause = self._trouble.strerror or str(self._trouble)
            raise Refusal(Reason("outcome_unknown", detail=Reason("result_not_kept", cause=cause)))

    def finish(self) -> None:
        """Takes no more, which settles `is_text`. Raises as `check` does."""
        with self._lock:
            self._examine(b"", final=True)
            try:
                self._copy.file.flush()
            except OSError as error:
                self._trouble = error
            self._closed = True
        self.check()

    def chunks(self) -> Iterator[bytes]:
        self.finish()
        return self._copy.chunks()

    def content(self) -> bytes:
        self.finish()
        self._copy.file.seek(0)
        return self._copy.file.read()

    def file(self, name: str, type: str | None = None) -> FileValue:
        """It takes the bytes over, and leaves the spool empty."""
        name, digest = plain_name(name), sha256()
        for chunk in self.chunks():
            digest.update(chunk)
        copy, self._copy = self._copy, TemporaryCopy()
        return FileValue(name, type or type_of(name), self.size, digest.hexdigest(), copy.chunks)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._copy.close()

    def _examine(self, chunk: bytes, *, final: bool = False) -> None:
        try:
            if self._decoder and self.is_text:
                self._decoder.decode(chunk, final)
        except UnicodeDecodeError:
            self.is_text = False


@contextmanager
def spooling(holds: SpoolContent) -> Iterator[Spool]:
    spool = Spool(holds)
    try:
        yield spool
    finally:
        spool.close()
