"""Reading users' files within a limit, and replacing them without risk."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


def file_stamp(size: int, modified_ns: int) -> str:
    """A file with another stamp is another file."""
    return f"{size}:{modified_ns}"


def stamp_time(stamp: str) -> int:
    """The `modified_ns` that went into a `file_stamp`."""
    return int(stamp.rpartition(":")[2])


def replace_file(path: Path, content: bytes) -> None:
    """Writes `content` as `replacing` does."""
    with replacing(path) as stream:
        stream.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yields a stream whose content replaces the file, or makes it, if the block ends without an exception.

    After a crash or an `OSError`, the file is whole: the old one or the new one. It keeps its permissions, and its
    owner, group and extended attributes where the system allows. A link stays a link. A file with several hard links
    is overwritten from the finished draft, so that all its names stay one file; a crash can interrupt that.
    """
    path = Path(os.path.realpath(path))  # `resolve` may raise no `OSError` for a loop of links
    draft = path.with_name(f".loomwire-{uuid4().hex}.tmp")
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    mode = 0o600 if old else 0o666  # nobody may open the draft of a private file
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if old:
                path.open("ab").close()  # renaming alone would replace a read-only file
                _copy_access(path, old, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if old and old.st_nlink > 1:
            _overwrite(path, draft)
        else:
            draft.replace(path)
            sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def sync_folder(path: Path) -> None:
    """Makes the names that were added to this folder, or removed from it, outlast a power cut."""
    if sys.platform != "win32":  # Windows cannot open a folder
        try:
            descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        except OSError as error:
            # A drop box cannot be read, and some network drives cannot sync a folder.
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.EBADF):
                raise


def _copy_access(path: Path, old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):  # who may not set the owner may still set the group
            with suppress(OSError):
                os.chown(draft, owner, group)
    if sys.platform == "linux":
        with suppress(OSError):
            os.removexattr(draft, "system.posix_acl_access")  # inherited from the folder
    shutil.copystat(path, draft)
    os.utime(draft)


def _overwrite(path: Path, draft: Path) -> None:
    with draft.open("rb") as source, path.open("r+b") as target:
        size = target.seek(0, os.SEEK_END)
        # The file grows first, so that a full disk leaves the old content as it was.
        try:
            with path.open("ab") as end:
                source.seek(size)
                shutil.copyfileobj(source, end)
        except OSError:
            target.truncate(size)
            raise
        source.seek(0)
        target.seek(0)
        shutil.copyfileobj(source, target)
        target.truncate()
        target.flush()
        os.fsync(target.fileno())


def try_lock(file: IO[bytes]) -> bool:
    """Locks the file against other threads and processes until it is closed. False if another holds it."""
    import portalocker

    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked:
        return False
    except portalocker.LockException as error:  # callers put an `OSError` into words
        raise OSError(errno.ENOLCK, error.strerror) from None
    return True
