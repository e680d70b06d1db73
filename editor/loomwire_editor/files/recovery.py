"""Keeps a copy of unsaved work, and finds the copies that a killed window left behind."""

import json
import shutil
import weakref
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from PySide6.QtCore import QObject, QTimer

from loomwire_editor.document.edits import new_flow
from loomwire_editor.document.idle_job import IdleJob
from loomwire_editor.files.open_flow import OpenFlow, read_flow
from loomwire_editor.files.workspace import Workspace
from loomwire_engine.flow import SUFFIX, Flow, parse_flow
from loomwire_engine.flow.file import dump_in_steps
from loomwire_engine.values.files import replace_file, try_lock
from loomwire_engine.values.folders import data_folder
from loomwire_engine.values.steps import Steps, Stepwise, finished
from loomwire_i18n import Reason, Refusal, tr

WRITE_MILLISECONDS = 500


@dataclass(frozen=True)
class RecoveredFlow:
    copy: Path
    flow: Flow
    path: Path | None
    digest: str | None

    @property
    def title(self) -> str:
        return self.path.name.removesuffix(SUFFIX) if self.path else self.flow.name or tr("files.untitled")


class Recovery(QObject):
    """Keeps the copies of one window in a folder of its own, locked for as long as its process lives."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._root = workspace, data_folder() / "unsaved"
        self._folder = self._root / uuid4().hex
        self._locks: dict[Path, BinaryIO] = {}
        self._written: dict[str, tuple[Flow, Path | None]] = {}
        self._timer = QTimer(self, interval=WRITE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self._write_between_events)
        self._writing = IdleJob(self)
        workspace.opened.connect(self._follow)
        workspace.closed.connect(self.write)

    def leftovers(self) -> list[RecoveredFlow]:
        found = []
        for folder in sorted(self._root.glob("*/")):
            if folder != self._folder and self._lock(folder):
                for copy in sorted(folder.glob("*.json")):
                    with suppress(OSError, ValueError, LookupError, Refusal):  # such a copy is left where it is
                        kept = json.loads(copy.read_bytes())
                        path = kept["path"] and Path(kept["path"])
                        found.append(RecoveredFlow(copy, parse_flow(kept["flow"], copy.name), path, kept["digest"]))
        return found

    def restore(self, leftovers: list[RecoveredFlow]) -> None:
        """Reopens recovered flows, each as one undo step on top of its file."""
        for left in leftovers:
            saved = new_flow()
            if left.path:
                if (already := self._workspace.find(left.path)) and not already.modified:
                    self._workspace.close(already)
                with suppress(Refusal):
                    saved = read_flow(left.path)[0]
            opened = OpenFlow(saved, left.path, left.digest)
            opened.document.edit(tr("files.restore"), left.flow)
            self._workspace.add(opened)
        if self.write():
            self.discard(leftovers)

    def discard(self, leftovers: list[RecoveredFlow]) -> None:
        for left in leftovers:
            left.copy.unlink(missing_ok=True)

    def write(self) -> bool:
        """Writes the copies. Returns False if one could not be written, which the flow's tab then says."""
        self._writing.cancel()
        return finished(self._write_in_steps())

    def _write_between_events(self) -> None:
        if self._writing.busy:  # beginning again could go on for as long as the user types
            self._timer.start()
        else:
            self._writing.start(Stepwise(self._write_in_steps))

    def _write_in_steps(self) -> Steps[bool]:
        unsaved = {each.key: each for each in self._workspace.flows if each.modified}
        whole = True
        for key in self._written.keys() - unsaved.keys():
            del self._written[key]
            with suppress(OSError):
                (self._folder / f"{key}.json").unlink()
        for key, opened in unsaved.items():
            flow, known = opened.document.flow, self._written.get(key)
            if known is None or known[0] is not flow or known[1] != opened.path:
                whole &= yield from self._write_copy(opened)
        return whole

    def end(self) -> None:
        """Removes this window's copies, after a proper close."""
        self._timer.stop()
        self._writing.cancel()
        for folder, lock in self._locks.items():
            lock.close()
            if folder == self._folder or not any(folder.glob("*.json")):
                shutil.rmtree(folder, ignore_errors=True)
        self._locks.clear()

    def _write_copy(self, opened: OpenFlow) -> Steps[bool]:
        flow, file = opened.document.flow, (opened.path, opened.digest)
        content = yield from dump_in_steps(flow)
        if not opened.modified or file != (opened.path, opened.digest):
            return True  # it was saved meanwhile, which has asked for another turn
        kept = {"path": opened.path and str(opened.path), "digest": opened.digest, "flow": content.decode()}
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock(self._folder)
            replace_file(self._folder / f"{opened.key}.json", json.dumps(kept).encode())
        except OSError as error:
            notice = Reason("no_safety_copy", cause=error.strerror or str(error))
            if opened.notice is None:
                opened.say(notice)
            return False
        self._written[opened.key] = (flow, opened.path)
        if opened.notice and opened.notice.code == "no_safety_copy":
            opened.say(None)
        return True

    def _lock(self, folder: Path) -> bool:
        if folder not in self._locks:
            with suppress(OSError), ExitStack() as opened:
                if try_lock(lock := opened.enter_context((folder / "lock").open("ab"))):
                    self._locks[folder] = lock
                    weakref.finalize(self, opened.pop_all().close)
        return folder in self._locks

    def _follow(self, opened: OpenFlow) -> None:
        opened.document.changed.connect(self._write_soon)
        opened.state_changed.connect(self._write_soon)

    def _write_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()
