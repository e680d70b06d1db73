"""File values for the tests of actions."""

import random
from dataclasses import replace

from loomwire_engine.effects import spool
from loomwire_engine.values import FileValue
from loomwire_i18n import Reason

BYTES = b"\xff\r\n\0" + random.Random(1).randbytes(2**21) + b"\n\n"  # several chunks


def file_of(content, name, type=None):
    return FileValue.of([content], name, type)


def cut_off(refusal):
    """A file whose store gives out after the first chunk."""

    def chunks():
        yield BYTES[: 2**20]
        raise refusal(Reason("stored_value_missing"))

    return replace(file_of(BYTES, "a.bin"), chunks=chunks)


def small_limits(monkeypatch, text, file):
    """In megabytes."""
    monkeypatch.setattr(spool, "MAX_BYTES", text * 2**20)
    monkeypatch.setattr(spool, "MAX_FILE_BYTES", file * 2**20)
