"""Open and Save as, for a file value."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QProgressBar, QWidget

from loomwire_editor.background.errands import Errand, Errands
from loomwire_editor.value_viewer.file_copies import first_bytes, private_copy, write_copy
from loomwire_editor.widgets.dialogs import Dialog, choose_any_target, tell
from loomwire_engine.values.file_value import FileValue, plain_name
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, tr
from loomwire_i18n.formats import format_size

_LOOK_MILLISECONDS = 400


def spell_file(file: FileValue) -> str:
    return one_line(f"{file.name} · {format_size(file.size)} · {file.type}", 480)


def open_file(parent: QWidget, file: FileValue) -> None:
    def hand_over(copy: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(copy)):
            tell(window, file.name, tr("runs.file.no_program"))

    window = parent.window()
    _Transfer(window, file, partial(private_copy, file), hand_over)


def save_file(parent: QWidget, file: FileValue) -> None:
    """A file that cannot be read says so before a place is asked for."""

    def choose(_: bytes) -> None:
        choose_any_target(window, tr("command.save_as"), save, Path.home() / plain_name(file.name))

    def save(target: Path) -> None:
        _Transfer(window, file, partial(write_copy, target=target), lambda _: None)

    window = parent.window()
    _Transfer(window, file, lambda _: first_bytes(file), choose)


class _Progress:
    """What the two threads share. It holds no widget."""

    def __init__(self, file: FileValue) -> None:
        self.file, self.done, self.cancelled = file, 0, Event()

    def chunks(self) -> Iterator[bytes]:
        for chunk in self.file.chunks():
            if self.cancelled.is_set():
                raise InterruptedError  # as an `OSError`, it leaves the target as it was
            self.done += len(chunk)
            yield chunk


class _Transfer(QObject):
    """On a thread of its own, so that gigabytes hold up no view. A long one shows its progress and can be cancelled."""

    def __init__(
        self, window: QWidget, file: FileValue, work: Callable[[Iterator[bytes]], Any], then: Callable[[Any], object]
    ) -> None:
        super().__init__(window)
        self._window, self._progress, self._then = window, _Progress(file), then
        self._bar: QProgressBar | None = None
        self._dialog: Dialog | None = None
        self._clock = QTimer(self, interval=_LOOK_MILLISECONDS)
        self._clock.timeout.connect(self._show_progress)
        self._clock.start()
        self._errands = Errands(self)
        self._errands.send(Errand(partial(work, self._progress.chunks()), self._succeed, self._fail, self))

    def _show_progress(self) -> None:
        file = self._progress.file
        if self._bar is None:
            self._dialog = dialog = Dialog(self._window, tr("runs.file.copying", file=file.name))
            self._bar = QProgressBar(textVisible=False)
            self._bar.setMinimumWidth(400)
            self._bar.setAccessibleName(dialog.windowTitle())
            dialog.body.addWidget(self._bar)
            dialog.add_button(tr("button.cancel"), "plain", dialog.reject)
            dialog.rejected.connect(self._cancel)
            dialog.open()
        self._bar.setValue(100 * self._progress.done // max(file.size, 1))

    def _cancel(self) -> None:
        self._clock.stop()
        self._dialog = None
        self._progress.cancelled.set()

    def _succeed(self, result: object) -> None:
        if self._end():
            self._then(result)

    def _fail(self, reason: Reason) -> None:
        if self._end():
            tell(self._window, self._progress.file.name, str(reason))

    def _end(self) -> bool:
        """Whether anyone still waits for it."""
        self._clock.stop()
        self._errands.close()
        if self._dialog:
            self._dialog.accept()
        self.deleteLater()
        return not self._progress.cancelled.is_set()
