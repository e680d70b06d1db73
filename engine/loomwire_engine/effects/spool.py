"""Collects a response or an output up to the limit, without holding a large one in memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from loomwire_engine.effects.surroundings import MAX_BYTES
from loomwire_i18n import Reason, Refusal

_IN_MEMORY = 4 * 2**20


class Spool:
    """`add` never raises, since it may be called on a thread that nobody waits for."""

    def __init__(self, file: IO[bytes], limit: int) -> None:
        self._file, self._limit = file, limit
        self._size = 0
        self._trouble: Exception | None = None
        self._lock = threading.Lock()

    @property
    def overflowed(self) -> bool:
        return self._size > self._limit

    def add(self, chunk: bytes) -> None:
        with self._lock:
            self._size += len(chunk)
            try:
                if not self.overflowed:
                    self._file.write(chunk)
            except (OSError, ValueError) as error:  # the disk is full, or the spool is closed
                self._trouble = error

    def content(self) -> bytes:
        with self._lock:
            try:
                if self._trouble is None:
                    self._file.seek(0)
                    return self._file.read()
            except OSError as error:
                self._trouble = error
        raise Refusal(Reason("outcome_unknown", detail=Reason("result_not_kept", cause=str(self._trouble))))


@contextmanager
def spooling(limit: int = MAX_BYTES) -> Iterator[Spool]:
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    try:
        yield Spool(file, limit)
    finally:
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            file.close()
