"""Starts the window, and keeps it standing when its own code trips."""

import gc
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QDialog

from loomwire_editor.widgets.dialogs import tell
from loomwire_editor.window.context import AppContext
from loomwire_editor.window.main_window import MainWindow
from loomwire_editor.window.top_bar import APP_NAME
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Refusal, tr
from loomwire_resources import APP_ICON

_PRELOAD_MILLISECONDS = 1500
_LATEST_START_MILLISECONDS = 1000
_SWITCH_SECONDS = 0.0002


class _Starter(QTimer):
    """Starts the window's store after the first frame, since loading it would slow that frame, even on a thread.

    A window that opens out of sight has no first frame, and still starts.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, interval=_LATEST_START_MILLISECONDS, singleShot=True)
        self.timeout.connect(window.start)
        self.start()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            if self.isActive():
                self.start(0)
        return False


def run_window(files: list[Path], example: Path | None, *, inbox: bool = False) -> int:
    # Each call from Qt into Python waits this long for a busy thread, and a frame makes hundreds.
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = QApplication([APP_NAME])
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName(APP_NAME.lower())  # by which Wayland finds its icon
    app.setWindowIcon(QIcon(str(APP_ICON)))
    context = AppContext()
    gc.freeze()  # before any flow, which must be freed once it is closed
    # A window that is made with its flows open makes no welcome page, and lays itself out once.
    with suppress(Refusal):  # the window says why, below
        if files:
            context.workspace.open(files[0])
        elif example:
            context.workspace.open_example(example)
        else:
            context.workspace.reopen_last()
    window = MainWindow(context)
    sys.excepthook = lambda kind, error, trace: _report(window, error, trace)
    window.show()
    for path in files:
        window.files.open(path)
    if example:
        window.files.open_example(example)
    if inbox:
        window.show_inbox()
    window.files.offer_leftovers()
    _Starter(window)
    # The first frame must not wait for networkx, and neither should the first wire.
    QTimer.singleShot(_PRELOAD_MILLISECONDS, window, threading.Thread(target=import_module, args=["networkx"]).start)
    return app.exec()


def _report(window: MainWindow, error: BaseException, trace: TracebackType | None) -> None:
    log = data_folder() / "faults.log"
    if isinstance(error, Refusal):
        message = str(error.reason)
    else:
        message = tr("window.fault", error=type(error).__name__, file=str(log))
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            log.write_text("".join(traceback.format_exception(type(error), error, trace)), encoding="utf-8")

    def say() -> None:
        if not window.findChild(QDialog, "fault"):
            tell(window, tr("window.fault_title"), message).setObjectName("fault")

    QTimer.singleShot(0, window, say)  # it may have tripped in the middle of painting
