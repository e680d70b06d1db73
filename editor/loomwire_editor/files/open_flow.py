"""A document together with what is known of its file."""

from hashlib import sha256
from itertools import count
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QObject, Signal

from loomwire_editor.document.document import Document, Viewpoint
from loomwire_engine.flow import SUFFIX, Flow, dump_flow, parse_flow, save_flow
from loomwire_engine.flow.file import MAX_MEGABYTES
from loomwire_engine.values.files import read_bounded
from loomwire_i18n import Reason, Refusal, tr
from loomwire_i18n.direction import without_marks


def read_flow(path: Path) -> tuple[Flow, str]:
    """The flow, and the digest of its bytes. Raises `Refusal`."""
    content = read_bounded(path, MAX_MEGABYTES)
    return parse_flow(content, path.name), sha256(content).hexdigest()


class OpenFlow(QObject):
    state_changed = Signal()  # its title, its notice, or whether it is modified
    forked = Signal(object)  # the path of the file that it no longer stands for

    def __init__(self, flow: Flow, path: Path | None = None, digest: str | None = None) -> None:
        super().__init__()
        self.document = Document(flow, path, self)
        self.key = uuid4().hex
        self.digest = digest  # of the file, when it was last read or written
        self.notice: Reason | None = None
        self.number = 1  # tells apart the flows that have no name yet
        self.viewpoint: Viewpoint | None = None  # for a canvas that is made anew
        self._stamp: object = None
        self.document.history.cleanChanged.connect(self.state_changed)

    @property
    def path(self) -> Path | None:
        return self.document.path

    @property
    def title(self) -> str:
        if self.path:
            return self.path.name.removesuffix(SUFFIX)
        untitled = tr("files.untitled_numbered", number=self.number) if self.number > 1 else tr("files.untitled")
        return self.document.flow.name or without_marks(untitled)  # it may become the file's name

    @property
    def modified(self) -> bool:
        return not self.document.history.isClean()

    def say(self, notice: Reason | None) -> None:
        self.notice = notice
        self.state_changed.emit()

    def save(self, path: Path | None = None) -> None:
        """Writes the flow. If it raises `Refusal`, the file and the edits are both as they were."""
        if path is None and self._digest_on_disk() not in (None, self.digest):
            self._fork()
        elif self.notice and self.notice.code != "edits_kept_apart":
            self.notice = None
        target = path or self.path
        assert target
        save_flow(self.document.flow, target)
        self.document.path, self.digest = target, sha256(dump_flow(self.document.flow)).hexdigest()
        self.document.history.setClean()
        self.state_changed.emit()

    def check_file(self) -> None:
        """Follows a change from outside."""
        stamp = self._stamp_on_disk()
        if self.path is None or stamp == self._stamp:
            return
        self._stamp = stamp
        digest = self._digest_on_disk()
        if digest == self.digest:
            if digest and self.notice and self.notice.code != "edits_kept_apart":
                self.say(None)
        elif digest is None:
            self.say(Reason("file_gone", file=self.path.name))
        elif self.modified:
            self._fork()
        else:
            self._reload(self.path)

    def _reload(self, path: Path) -> None:
        try:
            flow, self.digest = read_flow(path)
        except Refusal as refusal:
            self.say(Reason("file_broken_outside", detail=refusal.reason))
            return
        self.document.edit(tr("files.reload"), flow)
        self.document.history.setClean()
        self.say(None)

    def _fork(self) -> None:
        """Both versions are kept: the file as it is, and these edits under a name beside it."""
        original, stem = self.path, self.title
        assert original
        names = (original.with_name(f"{stem}-edited{f'-{n}' * (n > 1)}{SUFFIX}") for n in count(1))
        self.document.path = beside = next(name for name in names if not name.exists())
        self.digest = None
        self.say(Reason("edits_kept_apart", file=original.name, beside=beside.name))
        self.forked.emit(original)

    def _stamp_on_disk(self) -> object:
        try:
            facts = self.path.stat() if self.path else None
        except OSError:
            return ()
        return facts and (facts.st_mtime_ns, facts.st_size, facts.st_ino)

    def _digest_on_disk(self) -> str | None:
        try:
            return sha256(read_bounded(self.path, MAX_MEGABYTES)).hexdigest() if self.path else None
        except Refusal as refusal:
            return None if refusal.reason.code == "file_not_found" else refusal.reason.code
