"""Copies and moves that overwrite nothing, and never show half a file."""

import errno
import filecmp
import os
import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from loomwire_engine.effects.context import cancelled_in_time
from loomwire_engine.kinds.file.paths import FileFault, unreadable
from loomwire_i18n import Reason

_CHUNK = 2**20


def copy(source: Path, target: Path, cancelled: threading.Event) -> None:
    _prepare(target)
    draft = target.with_name(f".loomwire-{uuid4().hex}.tmp")
    try:
        reading = source.open("rb")
    except OSError as error:
        raise unreadable(source, error) from None
    try:
        with reading, draft.open("xb") as writing:
            shutil.copymode(source, draft)
            while chunk := reading.read(_CHUNK):
                if cancelled.is_set():
                    raise cancelled_in_time(str(target))
                writing.write(chunk)
            writing.flush()
            os.fsync(writing.fileno())
        _rename(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path, cancelled: threading.Event) -> None:
    _prepare(target)
    if not source.is_symlink():  # a relative link would point elsewhere from its new place
        try:
            _rename(source, target)
            return
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
    copy(source, target, cancelled)
    with suppress(OSError):  # not every file system lets us set times
        shutil.copystat(source, target)
    _remove_original(source, target)


def finish_earlier(source: Path, target: Path, *, moving: bool) -> bool:
    """Whether an attempt that was cut off has put the file in its place. A move's original is then removed."""
    if not target.is_file() or source == target:
        return False
    if not os.path.lexists(source):
        return moving
    filecmp.clear_cache()
    if not (source.is_file() and filecmp.cmp(source, target, shallow=False)):
        return False
    if moving:
        source.unlink()
    return True


def _prepare(target: Path) -> None:
    if os.path.lexists(target):
        raise _exists(target)
    target.parent.mkdir(parents=True, exist_ok=True)


def _rename(source: Path, target: Path) -> None:
    if sys.platform == "win32":  # its rename replaces nothing, and it would not remove a read-only original
        try:
            source.rename(target)
        except FileExistsError:
            raise _exists(target) from None
    else:
        _rename_by_link(source, target)


def _rename_by_link(source: Path, target: Path) -> None:
    """A plain rename would replace a file that has appeared since we looked. A new link never does."""
    try:
        os.link(source, target)
    except FileExistsError:
        raise _exists(target) from None
    except OSError as error:
        if error.errno == errno.EXDEV:
            raise
        _rename_without_links(source, target)
    else:
        _remove_original(source, target)


def _rename_without_links(source: Path, target: Path) -> None:
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        raise _exists(target) from None
    try:
        source.replace(target)
    except OSError:
        target.unlink()
        raise


def _remove_original(source: Path, target: Path) -> None:
    try:
        source.unlink()
    except FileNotFoundError:  # another run has moved it first
        target.unlink()
        raise FileFault(Reason("file_not_found", file=str(source)), source) from None
    except OSError:
        target.unlink()
        raise


def _exists(target: Path) -> FileFault:
    return FileFault(Reason("file_exists", file=str(target)), target)
