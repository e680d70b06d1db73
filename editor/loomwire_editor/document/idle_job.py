"""Work that the window's own thread does between events.

Python work on another thread would hold up each call from Qt, and would race with edits for the caches that they share.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer

from loomwire_engine.values.steps import Stepwise

_SLICE_SECONDS = 0.004
_FRAME_MILLISECONDS = 16  # what started the job is painted first


class IdleJob(QObject):
    """Advances one computation at a time, in slices that are much shorter than a frame."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[Stepwise[Any], Callable[[], object]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Stepwise[Any], then: Callable[[], object] = lambda: None) -> None:
        """It takes the place of any earlier job."""
        self._job = work, then
        if not self._timer.isActive():
            self._timer.start(_FRAME_MILLISECONDS)

    def cancel(self) -> None:
        self._job = None

    def _advance(self) -> None:
        job, self._job = self._job, None  # work that raises is not tried again
        if job is None:
            return
        (work, then), end = job, perf_counter() + _SLICE_SECONDS
        while not work.advance():
            if perf_counter() > end:
                self._job = job
                self._timer.start(0)
                return
        then()
