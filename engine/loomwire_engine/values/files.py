"""Reading users' files within a limit, and replacing them without risk."""

import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO
from uuid import uuid4

from loomwire_i18n import Reason, Refusal


def read_bounded(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, path.name, megabytes)
    except FileNotFoundError:
        raise Refusal(Reason("file_not_found", file=str(path))) from None
    except OSError as error:
        raise Refusal(Reason("file_unreadable", file=str(path), detail=error.strerror or str(error))) from None


def read_stream(stream: IO[bytes], name: str, megabytes: int) -> bytes:
    limit = megabytes * 2**20
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise Refusal(Reason("file_too_large", file=name, detail=Reason("file_over_size", megabytes=megabytes)))
    return content


def file_time(nanoseconds: int) -> datetime:
    """Not with `fromtimestamp`, which on Windows refuses a time before 1970."""
    instant = datetime(1970, 1, 1, tzinfo=UTC)
    with suppress(OverflowError):  # a damaged archive can give a file any year
        instant += timedelta(microseconds=nanoseconds // 1000)
    return instant


def replace_file(path: Path, content: bytes) -> None:
    """After a crash or an `OSError`, the file is whole: the old one or the new one. A link stays a link."""
    path = path.resolve()
    draft = path.with_name(f".loomwire-{uuid4().hex}.tmp")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                path.open("ab").close()  # renaming alone would replace a read-only file
                shutil.copymode(path, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
