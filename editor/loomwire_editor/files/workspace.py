"""The flows that are open, and which of them is in front. It outlives the views that show them."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from loomwire_editor.examples.copies import copies_folder, copy_example
from loomwire_editor.files.open_flow import OpenFlow, read_flow
from loomwire_editor.preferences import Key, Preferences
from loomwire_i18n import Refusal

# Polling also sees an editor that saves by renaming, and a file on a network drive.
CHECK_MILLISECONDS = 1000


class Workspace(QObject):
    opened = Signal(object)  # OpenFlow
    closed = Signal(object)
    current_changed = Signal()  # another one is in front

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.flows: list[OpenFlow] = []
        self.current: OpenFlow | None = None
        timer = QTimer(self, interval=CHECK_MILLISECONDS)
        timer.timeout.connect(self.check_files)
        timer.start()

    def add(self, opened: OpenFlow, *, in_front: bool = True) -> OpenFlow:
        opened.number = 1 + max((each.number for each in self.flows if not each.path), default=0)
        opened.setParent(self)
        opened.forked.connect(self._open_behind)
        opened.state_changed.connect(self._remember)
        self.flows.append(opened)
        self.opened.emit(opened)
        if in_front:
            self.set_current(opened)
        self._remember()
        return opened

    def find(self, path: Path) -> OpenFlow | None:
        return next((each for each in self.flows if each.path and each.path.resolve() == path.resolve()), None)

    def open(self, path: Path, *, in_front: bool = True) -> OpenFlow:
        """Opens a flow's file in a tab. Raises `Refusal`."""
        path = path.absolute()
        opened = self.find(path)
        if opened is None:
            flow, digest = read_flow(path)
            opened = self.add(OpenFlow(flow, path, digest), in_front=False)
        self._preferences.note_recent(path)
        if in_front:
            self.set_current(opened)
        return opened

    def open_example(self, shipped: Path) -> OpenFlow:
        return self.open(copy_example(shipped, copies_folder()))

    def reopen_last(self) -> None:
        for path in self._preferences.texts(Key.OPEN_FILES):
            with suppress(Refusal):  # it stays among the recent files, where opening it says what is wrong
                self.open(Path(path))

    def close(self, opened: OpenFlow) -> None:
        place = self.flows.index(opened)
        self.flows.remove(opened)
        if opened is self.current:
            self.set_current(self.flows[min(place, len(self.flows) - 1)] if self.flows else None)
        self.closed.emit(opened)
        opened.deleteLater()
        self._remember()

    def set_current(self, opened: OpenFlow | None) -> None:
        if opened is not self.current:
            self.current = opened
            self.current_changed.emit()

    def check_files(self) -> None:
        for opened in list(self.flows):
            opened.check_file()

    def _open_behind(self, path: Path) -> None:
        with suppress(Refusal):  # the file stays as it is, and the notice names it
            self.open(path, in_front=False)

    def _remember(self) -> None:
        self._preferences.set(Key.OPEN_FILES, [str(each.path) for each in self.flows if each.path and each.digest])
