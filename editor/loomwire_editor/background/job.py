"""Long work off the window's thread, which can be called off."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject

from loomwire_editor.background.errands import Errand, Errands
from loomwire_engine.debug import Goal
from loomwire_i18n import Reason

T = TypeVar("T")


class Jobs(QObject):
    """One at a time. Each has a thread of its own, so that a slow command holds up nothing else."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: Event | None = None
        self._threads: dict[Event, Errands] = {}
        self.destroyed.connect(partial(_end_all, self._threads))
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._end)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(
        self, work: Callable[[Event], T], then: Callable[[T], object], refused: Callable[[Reason], object]
    ) -> None:
        """`work` should end soon once its event is set."""
        self.drop()
        cancelled = self._current = Event()
        errands = self._threads[cancelled] = Errands(self)
        answers = (partial(self._finish, cancelled, answer) for answer in (then, refused))
        errands.send(Errand(partial(work, cancelled), next(answers), next(answers), self))

    def hurry(self) -> None:
        """Calls the work off, and still reports what it came to."""
        if self._current:
            self._current.set()

    def drop(self) -> None:
        self.hurry()
        self._current = None

    def _finish(self, cancelled: Event, answer: Callable[[Any], object], outcome: object) -> None:
        errands = self._threads.pop(cancelled)
        errands.close()
        errands.deleteLater()
        if cancelled is self._current:
            self._current = None
            answer(outcome)

    def _end(self) -> None:
        _end_all(self._threads)


def once_set(cancelled: Event) -> Goal:
    return lambda moment: cancelled.is_set()


def _end_all(threads: dict[Event, Errands], *_: object) -> None:
    for cancelled, errands in threads.items():
        cancelled.set()
        errands.close()
