"""Asks a process of its own for the pictures, so that they hold up no typing and touch nothing of the user's."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from threading import Thread
from typing import IO

from PySide6.QtCore import QObject, QTimer, Signal

from loomwire_editor.translator.places.protocol import Picture, PictureRequest, to_line

_IDLE_MILLISECONDS = 10 * 60_000


class PictureClient(QObject):
    """One request is under way at a time. Of those that come meanwhile, only the last is kept."""

    is_enabled = True
    arrived = Signal()
    _answered = Signal(object)  # from the thread that waits; None if the process has gone

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.picture: Picture | None = None
        self.ratio = 1.0  # of the pictures' pixels to the window's
        self._process: subprocess.Popen[bytes] | None = None
        self._wanted: PictureRequest | None = None
        self._under_way: PictureRequest | None = None
        self._answered.connect(self._take)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(self.stop)

    @property
    def is_busy(self) -> bool:
        return self._under_way is not None

    def ask(self, request: PictureRequest, ratio: float) -> None:
        if self.is_enabled and request != self._wanted:
            self._wanted = request
            self.ratio = self.ratio if self._process else ratio
            self._send()

    def stop(self) -> None:
        """The process removes its folder as it ends, and nobody waits for that."""
        process, self._process = self._process, None
        if process:
            Thread(target=process.communicate, daemon=True).start()

    def _send(self) -> None:
        if self._wanted and not self._under_way:
            self._idle.stop()
            self._under_way, self._process = self._wanted, self._process or _start(self.ratio)
            pipes = (self._process.stdin, self._process.stdout)
            Thread(target=self._exchange, args=(self._wanted, *pipes), daemon=True).start()

    def _exchange(self, request: PictureRequest, to: IO[bytes], back: IO[bytes]) -> None:
        picture = None
        with suppress(OSError, ValueError):
            to.write(to_line(request))
            to.flush()
            picture = Picture(*json.loads(back.readline()))
        with suppress(RuntimeError):  # the window has gone
            self._answered.emit(picture)

    def _take(self, picture: Picture | None) -> None:
        assert self._under_way
        asked, self._under_way = self._under_way, None
        self.picture = picture or Picture(asked.key)
        if picture is None:
            self.stop()  # the next request starts another
        self._idle.start()
        if asked is not self._wanted:
            self._send()
        self.arrived.emit()


def _start(ratio: float) -> subprocess.Popen[bytes]:
    scaling = {"QT_SCALE_FACTOR": str(ratio), "QT_SCREEN_SCALE_FACTORS": ""}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "loomwire_editor.window.scenes"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | scaling,
        start_new_session=True,  # so that Ctrl+C in the window's terminal leaves it time to remove its folder
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
