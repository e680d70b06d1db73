"""The tray icon on its own, which a window leaves behind while the service works. It goes when a window opens."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.direction import apply_direction
from loomwire_editor.window.notifier import DesktopNotifier
from loomwire_editor.window.top_bar import APP_NAME
from loomwire_engine.service import settings
from loomwire_engine.service.installation import loomwire_command
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import set_language

_WATCH_MILLISECONDS = 1000
_OPENING_SECONDS = 10


def lock_file(name: str) -> QLockFile:
    lock = QLockFile(str(data_folder() / f"{name}.lock"))
    lock.setStaleLockTime(0)  # it is stale only once its process has gone
    return lock


def start_detached(*arguments: str, environment: dict[str, str] | None = None) -> None:
    with suppress(OSError):
        _started.append(
            subprocess.Popen(
                loomwire_command(sys.executable, *arguments),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | (environment or {}),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        )


def leave_icon(client: StoreClient) -> None:
    if client.service.seen.service and QSystemTrayIcon.isSystemTrayAvailable():
        start_detached("tray", environment=client.login_variables())


class LoneTray(QObject):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.client = StoreClient(preferences, works=False)
        self.notifier = DesktopNotifier(self, self.client, has_window=False)
        self._not_before = 0.0
        self.notifier.open_requested.connect(lambda: self._open_window())
        self.notifier.inbox_requested.connect(lambda: self._open_window("--inbox"))
        self.notifier.quit_requested.connect(QApplication.quit)
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._give_way)
        self._watch.start()
        self.client.start()

    def _open_window(self, *options: str) -> None:
        if monotonic() > self._not_before:  # a double click opens one
            self._not_before = monotonic() + _OPENING_SECONDS
            start_detached("edit", *options)

    def _give_way(self) -> None:
        lock = lock_file("window")
        if lock.tryLock(0):
            lock.unlock()
        elif lock.error() is QLockFile.LockError.LockFailedError:
            QApplication.quit()


def _follow_service(folder: Path) -> None:
    """At login there is no shell to say which data folder, store and keyring are meant."""
    os.environ["LOOMWIRE_HOME"] = str(folder)
    if service := settings.load():
        os.environ.update(service.plain_variables)
        os.environ[settings.STORE_VARIABLE] = service.location()


def run_tray(service_folder: Path | None = None) -> int:
    if service_folder:
        _follow_service(service_folder)
    app = QApplication([APP_NAME])
    app.setApplicationName(APP_NAME)
    app.setQuitOnLastWindowClosed(False)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    only_one, preferences = lock_file("tray"), Preferences()
    if not only_one.tryLock(0) and only_one.error() is QLockFile.LockError.LockFailedError:
        return 0
    set_language(os.environ.get("LOOMWIRE_LANG") or preferences.text(Key.LANGUAGE))
    apply_direction()
    tray = LoneTray(preferences)
    if service_folder:
        tray.client.polled.connect(tray.notifier.announce_waiting, Qt.ConnectionType.SingleShotConnection)
    try:
        return app.exec()
    finally:
        tray.client.shut_down()
        only_one.unlock()


_started: list[subprocess.Popen[bytes]] = []  # kept, as `subprocess` wants while they run
