"""The window's one way to the store and to its worker. Nothing here makes the window wait."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from loomwire_editor.background.errands import Errand, Errands
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.store_client.connection import Connection, Pulse
from loomwire_editor.store_client.worker_process import WorkerProcess
from loomwire_editor.widgets.dialogs import tell
from loomwire_i18n import Reason, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session
    from loomwire_engine.store.inbox import InboxCounts

T = TypeVar("T")
Refused = Callable[[Reason], object]

_TICK_MILLISECONDS = 1000


class Hub(QObject):
    counts_changed = Signal()
    notice_arrived = Signal(object)  # InboxNotice
    ticked = Signal()  # the store has just answered: look again at what is shown
    state_changed = Signal()  # `is_open`, `trouble`, `account`, `store_name` or `shared`
    store_left = Signal()  # what was read so far may be of another store

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences, self.worker = preferences, WorkerProcess(self)
        self.trouble: Reason | None = None
        self.account, self.store_name, self.shared, self.is_open = "", "", False, False
        self.counts: InboxCounts | None = None
        self.inbox_count = self._timers = self._triggers = 0
        self._errands, self._asides = Errands(self), Errands(self)
        self._connection = Connection(
            os.environ.get("LOOMWIRE_DB") or preferences.text(Key.STORE),
            os.environ.get("LOOMWIRE_USER") or preferences.text(Key.ACCOUNT),
        )
        self._polling: Connection | None = None
        self._clock = QTimer(self, interval=_TICK_MILLISECONDS)
        self._clock.timeout.connect(self._tick)

    @property
    def location(self) -> str:
        return self._connection.location

    @property
    def timers(self) -> int:
        """The runs that would be left waiting if the window closed. A shared store has workers of its own."""
        return 0 if self.shared else self._timers

    @property
    def triggers(self) -> int:
        """Likewise, the published flows that start by themselves."""
        return 0 if self.shared else self._triggers

    def start(self) -> None:
        self._clock.start()
        self.refresh()

    def shut_down(self) -> None:
        self._clock.stop()
        self.worker.stop()
        self.do(self._connection.close, aside=False)
        self._errands.close()
        self._asides.close()

    def restart(self, store: str | None = None, password: str | None = None) -> None:
        """On the store and the account of the preferences. `store` and `password` are kept in memory only."""
        self.worker.stop()
        self.do(self._connection.close, aside=False)
        store = store or self.preferences.text(Key.STORE)
        self._connection = Connection(store, self.preferences.text(Key.ACCOUNT), password)
        self.account, self.store_name, self.shared, self.is_open, self.trouble = "", "", False, False, None
        self._count(None, 0, 0)
        self.store_left.emit()
        self.state_changed.emit()
        self.start()

    def ask(
        self,
        work: "Callable[[Session], T]",
        then: Callable[[T], object] | None = None,
        refused: Refused | None = None,
        owner: QObject | None = None,
    ) -> None:
        """`work` runs on a background thread, in the order asked. The others run on the window's, if `owner` lives."""
        connection = self._connection
        self.do(lambda: work(connection.session()), then, refused, owner, aside=False)

    def do(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] | None = None,
        refused: Refused | None = None,
        owner: QObject | None = None,
        *,
        aside: bool = True,
    ) -> None:
        """Like `ask`, for work that needs no session. It has a thread of its own, so it holds up no view."""
        errand = Errand(work, then or _ignore, refused or partial(_explain, owner), owner)
        (self._asides if aside else self._errands).send(errand)

    def refresh(self) -> None:
        """Polls now, as after changing something."""
        connection = self._polling = self._connection
        pulse = partial(connection.pulse, self.preferences.texts(Key.POOLS), bool(self.preferences.text(Key.LISTEN)))
        self.do(pulse, partial(self._take_pulse, connection), partial(self._miss_pulse, connection), aside=False)

    def start_worker(self) -> None:
        options = [f"--pool={pool}" for pool in self.preferences.texts(Key.POOLS)]
        listen = self.preferences.text(Key.LISTEN)
        self.worker.start(self._connection.location, [*options, f"--listen={listen}"] if listen else options)

    def _tick(self) -> None:
        if self._polling is None:
            self.refresh()

    def _take_pulse(self, connection: Connection, pulse: Pulse) -> None:
        if connection is not self._connection:
            return
        self._polling, first = None, not self.store_name
        if not self.is_open:
            self.account, self.store_name, self.shared = pulse.account, pulse.store_name, pulse.shared
            self.is_open, self.trouble = True, None
            if first and not self.shared:
                self.start_worker()
            self.state_changed.emit()
        self._count(pulse.counts, pulse.timers, pulse.triggers)
        for notice in pulse.new_notices:
            self.notice_arrived.emit(notice)
        self.ticked.emit()

    def _miss_pulse(self, connection: Connection, reason: Reason) -> None:
        if connection is not self._connection:
            return
        self._polling = None
        if str(reason) != str(self.trouble):
            self.is_open, self.trouble = False, reason
            self.state_changed.emit()

    def _count(self, counts: "InboxCounts | None", timers: int, triggers: int) -> None:
        if (counts, timers, triggers) != (self.counts, self._timers, self._triggers):
            self.counts, self._timers, self._triggers = counts, timers, triggers
            self.inbox_count = sum(counts or ())
            self.counts_changed.emit()


def _ignore(result: Any) -> None:
    pass


def _explain(owner: QObject | None, reason: Reason) -> None:
    shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    if parent := owner if isinstance(owner, QWidget) else QApplication.activeWindow() or next(shown, None):
        tell(parent, tr("runs.refused"), str(reason))
