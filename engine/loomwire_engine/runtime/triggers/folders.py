"""Starts a run for each file that has come to rest in a folder.

A file's own date says nothing of that, since a copy may keep it and a file server has a clock of its own. So a
worker must itself have seen the file unchanged.
"""

import os
import sys
import time
from pathlib import Path
from stat import FILE_ATTRIBUTE_HIDDEN, S_ISREG
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.kinds.trigger import FOLDER_FILE
from loomwire_engine.runtime.starting import upload_files
from loomwire_engine.runtime.triggers.watch import BATCH, Firing, PollContext, Watch, log
from loomwire_engine.store import inbox, triggers
from loomwire_engine.store.database import StoreError
from loomwire_engine.store.publications import Publication
from loomwire_engine.store.triggers import TriggerRow
from loomwire_engine.values import FileValue, Json, format_iso
from loomwire_engine.values.file_names import wanted_names
from loomwire_engine.values.files import file_stamp, file_time, stamp_time
from loomwire_engine.values.folders import require_flow_folder
from loomwire_i18n import Reason, Refusal, tr

SETTLE_SECONDS = 2.0
# A folder to which nothing was added is listed again only after this many times the work that it took.
REST_PER_WORK = 400
RETRY_SECONDS = 60.0  # for a file that could not be copied
_NOT_COPIED = "!"  # before the stamp of such a file, so that it stays new and gets one notice
_OUT_OF_REACH, _REFUSED = ("folder_unwatchable", "flow_folder_gone"), "input_invalid"


class FileStat(NamedTuple):
    size: int
    modified: int  # in nanoseconds
    touched: int  # also moves while a copy that keeps the original's date is under way

    @property
    def stamp(self) -> str:
        return file_stamp(self.size, self.modified)

    def describe(self, path: Path) -> dict[str, Json]:
        modified = format_iso(file_time(self.modified))
        return {"path": str(path), "name": path.name, "size": self.size, "modified": modified}


class Listing(NamedTuple):
    names: frozenset[str]  # of everything in the folder
    files: dict[str, FileStat]  # those that count


def watched_folder(published: Publication) -> Path:
    return published.version.folder / os.path.expanduser(published.trigger.path or "")  # noqa: PTH111


def list_folder(folder: Path, pattern: str) -> Listing:
    """Raises `OSError` if the folder cannot be read."""
    names, files = frozenset(os.listdir(folder)), {}  # noqa: PTH208 (a Path each is slow)
    for name in wanted_names(names, pattern, folder):
        try:
            found = os.stat(f"{folder}{os.sep}{name}")  # noqa: PTH116
        except OSError:  # gone already, or a link to nowhere
            continue
        if S_ISREG(found.st_mode) and not getattr(found, "st_file_attributes", 0) & FILE_ATTRIBUTE_HIDDEN:
            files[name] = FileStat(found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return Listing(names, files)


def stamp_of(path: Path) -> str | None:
    """None if the file cannot be reached."""
    facts = _facts_of(path)
    return facts.stamp if facts else None


def _facts_of(path: Path) -> FileStat | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return FileStat(found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def copy_of(path: Path, facts: FileStat) -> FileValue | None:
    """None if it is no longer the file of those facts. Raises `Refusal` if it is too large or cannot be read."""
    try:
        file = FileValue.at(path)
    except Refusal:
        if _facts_of(path) == facts:
            raise
        return None
    return file if _facts_of(path) == facts else None


def is_being_copied(path: Path) -> bool:
    """Windows gives a copy its full size at the start, and locks it until the end."""
    if sys.platform == "win32":
        try:
            path.open("rb").close()
        except OSError:
            return True
    return False


class FolderWatch(Watch):
    _seen: dict[str, str] | None = None  # the store's stamps for the folder below, as of the trigger's revision
    _folder: Path | None = None
    _names: frozenset[str] | None = None  # at the last listing
    _readable: bool | None = None
    _folder_stamp = 0
    _device: int | None = None  # that the folder was on when its listing was last believed
    _rest_until = 0.0
    _settling: dict[str, tuple[FileStat, float]] | None = None  # the new files, and since when each is unchanged
    _retry_at: dict[tuple[str, FileStat], float] | None = None

    def follow(self, trigger: TriggerRow) -> None:
        super().follow(trigger)
        self._seen, self._rest_until = None, 0.0

    def poll(self, context: PollContext) -> float | None:
        published = self.trigger.publication
        named = watched_folder(published)
        began, work = time.monotonic(), time.thread_time()
        try:
            require_flow_folder(published.version.folder, published.trigger.path or "")
            folder = Path(os.path.realpath(named, strict=True))
            before = folder.stat()
            stamp = before.st_mtime_ns
            if began < self._rest_until and (folder, stamp) == (self._folder, self._folder_stamp):
                return None
            self._rest_until = 0.0
            listing = list_folder(folder, published.trigger.pattern)
            # A drive may come or go during the listing.
            stats = [before] if listing.names else [before, folder.stat()]
        except Refusal as refusal:
            self._rest_until = 0.0
            self._note_readable(refusal.reason)
            return None
        except OSError as error:
            self._rest_until = 0.0
            self._note_readable(Reason("folder_unwatchable", folder=str(named), cause=error.strerror or str(error)))
            return None
        self._folder_stamp, work = stamp, time.thread_time() - work
        self._note_readable(None)
        self._load_seen(folder)
        if not listing.names and any(map(self._is_bare_mount_point, stats)):
            return None
        self._device, settling = before.st_dev, self._compare(folder, listing)
        ready = [name for name, (_, since) in settling.items() if began - since >= SETTLE_SECONDS]
        ready.sort(key=lambda name: (listing.files[name].modified, name))
        self._fire(folder, {name: listing.files[name] for name in ready if not is_being_copied(folder / name)}, context)
        waits = [since + SETTLE_SECONDS - began for _, since in settling.values() if began - since < SETTLE_SECONDS]
        if not waits and not context.once:
            self._rest_until = began + work * REST_PER_WORK
        return min(waits, default=None)

    def _note_readable(self, trouble: Reason | None) -> None:
        """Only a change that this worker saw counts, or two machines that disagree would fill the inbox."""
        if trouble and self._readable is not False:
            self.report(trouble)
        elif not trouble and not self._readable and self.trigger.trouble in _OUT_OF_REACH:
            self._commit(trouble=None)
        self._readable = trouble is None

    def _load_seen(self, folder: Path) -> None:
        if folder != self._folder:
            self._folder, self._device, self._seen, self._names, self._settling = folder, None, None, None, None
        if self._seen is None:
            with self._store.read() as connection:
                self._seen = triggers.stamps_seen(connection, self.trigger.id, str(folder))

    def _is_bare_mount_point(self, empty_folder: os.stat_result) -> bool:
        """Whether the handled files are only out of sight, because their drive is disconnected.

        Had they been removed, the folder would be on the same device, and would have changed after they did.
        """
        if not self._seen:
            return False
        newest = max(map(stamp_time, self._seen.values()))
        return self._device not in (None, empty_folder.st_dev) or empty_folder.st_mtime_ns < newest

    def _compare(self, folder: Path, listing: Listing) -> dict[str, tuple[FileStat, float]]:
        """Forgets the files that have gone, so that one which is put back counts as new. Gives the new ones."""
        assert self._seen is not None
        gone = [name for name in self._seen.keys() - listing.names if self._names is None or name in self._names]
        for start in range(0, len(gone), BATCH):
            self._record(folder, dict.fromkeys(gone[start : start + BATCH]))
        before, now, settling = self._settling or {}, time.monotonic(), {}
        for name, facts in listing.files.items():
            if self._seen.get(name) != facts.stamp:
                settling[name] = before[name] if name in before and before[name][0] == facts else (facts, now)
        self._names, self._settling = listing.names, settling
        return settling

    def _fire(self, folder: Path, ready: dict[str, FileStat], context: PollContext) -> None:
        """Files that the flow refuses stay new, and wait for a version that takes them."""
        names = [] if self.trigger.trouble == _REFUSED else list(ready)
        try:
            if self.trigger.publication.trigger.takes_folder_file:
                self._fire_copies(folder, {name: ready[name] for name in names}, context)
                return
            for start in range(0, len(names), BATCH):
                if not context.stopping.is_set():
                    self._record(folder, {name: ready[name] for name in names[start : start + BATCH]})
        except StoreError:
            raise
        except Refusal as refusal:
            self.report(refusal.reason)

    def _fire_copies(self, folder: Path, ready: dict[str, FileStat], context: PollContext) -> None:
        """One at a time, so that only one lies in the temporary folder, and no transaction waits for a copy."""
        published, now = self.trigger.publication, time.monotonic()
        self._retry_at = retry_at = {file: at for file, at in (self._retry_at or {}).items() if at > now}
        for name, facts in ready.items():
            if context.stopping.is_set() or (name, facts) in retry_at:
                continue
            try:
                file = copy_of(folder / name, facts)
            except Refusal as refusal:
                self._note_not_copied(folder, name, facts, refusal.reason)
                retry_at[name, facts] = time.monotonic() + RETRY_SECONDS
                continue
            if file:
                given = published.trigger.wanted(facts.describe(folder / name) | {FOLDER_FILE: file})
                upload_files(self._store, published.version.program, given)
                self._record(folder, {name: facts}, {FOLDER_FILE: file})

    def _note_not_copied(self, folder: Path, name: str, facts: FileStat, trouble: Reason) -> None:
        assert self._seen is not None
        flow, stamp = self.trigger.publication.name, _NOT_COPIED + facts.stamp

        def note(writing: sa.Connection) -> None:
            triggers.note_files(writing, self.trigger.id, str(folder), {name: stamp})
            inbox.add_trigger_notice(writing, flow, trouble)

        if self._seen.get(name) != stamp:
            self._commit(also=note)
            self._seen[name] = stamp
            log.warning("%s: %s", tr("notice.trigger", flow=flow), trouble)

    def _record(self, folder: Path, files: dict[str, FileStat | None], more: dict[str, Json] | None = None) -> None:
        """Starts a run for each file with facts, and forgets the others."""
        stamps = {name: facts.stamp if facts else None for name, facts in files.items()}
        arrived = {folder / name: facts for name, facts in files.items() if facts}
        firings = [
            Firing(facts.describe(path) | (more or {}), {str(path): facts.stamp}) for path, facts in arrived.items()
        ]
        self._commit(firings, lambda writing: triggers.note_files(writing, self.trigger.id, str(folder), stamps))
        assert self._seen is not None
        for name, stamp in stamps.items():
            if stamp:
                self._seen[name] = stamp
            else:
                del self._seen[name]
