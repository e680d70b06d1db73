"""Work that is done on other threads, so that the window never waits."""

from collections.abc import Callable
from functools import partial
from itertools import count
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal
from shiboken6 import isValid

from loomwire_engine.debug import Goal
from loomwire_i18n import Reason, Refusal

_SECONDS_TO_FINISH = 3
T = TypeVar("T")
Refused = Callable[[Reason], object]


class Task(NamedTuple):
    """Work for a background thread, with the callbacks for its result and its refusal."""

    work: Callable[[], Any]
    then: Callable[[Any], object]
    refused: Refused
    owner: QObject | None


class TaskQueue(QObject):
    """Runs tasks in order on one background thread, and calls their callbacks on the window's.

    Only tickets cross to the thread: a task may hold the last reference to a widget, which must not go there.
    """

    _ended = Signal(object)  # ticket

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._open: dict[int, Task] = {}
        self._outcomes: dict[int, tuple[Any, Exception | None]] = {}
        self._tickets, self._queue = count(), SimpleQueue[int | None]()
        self._closed = False
        self.held = False  # if set, tasks wait for `start`
        # A daemon, so that a store that does not answer cannot keep the program from ending.
        self._thread = Thread(target=self._serve, daemon=True)
        self._ended.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def submit(self, task: Task) -> None:
        if self._closed:
            return
        self._open[ticket := next(self._tickets)] = task
        self._queue.put(ticket)
        if not self.held:
            self.start()

    def start(self) -> None:
        self.held = False
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        """What was submitted is still done, but not answered."""
        self._closed = True
        self._queue.put(None)
        if self._open:
            self.start()
        if self._thread.is_alive():
            self._thread.join(_SECONDS_TO_FINISH)

    def _serve(self) -> None:
        while (ticket := self._queue.get()) is not None:
            try:
                self._outcomes[ticket] = self._open[ticket].work(), None
            except Exception as error:
                self._outcomes[ticket] = None, error
            if not self._closed and isValid(self):
                self._ended.emit(ticket)

    def _answer(self, ticket: int) -> None:
        task, (result, error) = self._open.pop(ticket), self._outcomes.pop(ticket)
        if self._closed or (task.owner is not None and not isValid(task.owner)):
            return
        if error is None:
            task.then(result)
        elif isinstance(error, Refusal):
            task.refused(error.reason)
        else:
            task.refused(Reason("request_tripped", error=type(error).__name__))
            raise error  # for the window's log of faults


class JobRunner(QObject):
    """Runs one cancellable job at a time, each on a thread of its own, so that a slow one holds up nothing else."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: Event | None = None
        self._threads: dict[Event, TaskQueue] = {}
        self.destroyed.connect(partial(_end_all, self._threads))
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._end)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(self, work: Callable[[Event], T], then: Callable[[T], object], refused: Refused) -> None:
        """`work` should end soon once its event is set."""
        self.cancel()
        cancelled = self._current = Event()
        tasks = self._threads[cancelled] = TaskQueue(self)
        answers = (partial(self._finish, cancelled, answer) for answer in (then, refused))
        tasks.submit(Task(partial(work, cancelled), next(answers), next(answers), self))

    def interrupt(self) -> None:
        """Asks the job to stop, and still reports its result."""
        if self._current:
            self._current.set()

    def cancel(self) -> None:
        """Asks the job to stop, and discards its result."""
        self.interrupt()
        self._current = None

    def _finish(self, cancelled: Event, answer: Callable[[Any], object], outcome: object) -> None:
        tasks = self._threads.pop(cancelled)
        tasks.close()
        tasks.deleteLater()
        if cancelled is self._current:
            self._current = None
            answer(outcome)

    def _end(self) -> None:
        _end_all(self._threads)


def until_cancelled(cancelled: Event) -> Goal:
    return lambda moment: cancelled.is_set()


def _end_all(threads: dict[Event, TaskQueue], *_: object) -> None:
    for cancelled, tasks in threads.items():
        cancelled.set()
        tasks.close()
