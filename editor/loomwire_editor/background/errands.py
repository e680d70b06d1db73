"""Work done on a background thread, one piece after another, and answered on the window's."""

from collections.abc import Callable
from itertools import count
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from loomwire_i18n import Reason, Refusal

_SECONDS_TO_FINISH = 3


class Errand(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], object]
    refused: Callable[[Reason], object]
    owner: QObject | None


class Errands(QObject):
    """Only tickets cross to the thread: an errand may hold the last reference to a widget, which must not go there."""

    _ended = Signal(object)  # ticket

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._open: dict[int, Errand] = {}
        self._outcomes: dict[int, tuple[Any, Exception | None]] = {}
        self._tickets, self._queue = count(), SimpleQueue[int | None]()
        self._closed = False
        # A daemon, so that a store that does not answer cannot keep the program from ending.
        self._thread = Thread(target=self._serve, daemon=True)
        self._ended.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def send(self, errand: Errand) -> None:
        if self._closed:
            return
        if self._thread.ident is None:
            self._thread.start()
        self._open[ticket := next(self._tickets)] = errand
        self._queue.put(ticket)

    def close(self) -> None:
        """What was sent is still done, but not answered."""
        self._closed = True
        self._queue.put(None)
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
        errand, (result, error) = self._open.pop(ticket), self._outcomes.pop(ticket)
        if self._closed or (errand.owner is not None and not isValid(errand.owner)):
            return
        if error is None:
            errand.then(result)
        elif isinstance(error, Refusal):
            errand.refused(error.reason)
        else:
            errand.refused(Reason("request_tripped", error=type(error).__name__))
            raise error  # for the window's log of faults
