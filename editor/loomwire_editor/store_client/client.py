"""The window's one way to the store and to its worker. Nothing here makes the window wait."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from loomwire_editor.background import Refused, Task, TaskQueue
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.store_client.worker_process import WorkerProcess
from loomwire_editor.store_client.workers import ServiceLink, WorkersSeen
from loomwire_editor.widgets.dialogs import tell
from loomwire_engine.kinds.trigger import On
from loomwire_engine.store.statuses import DEFAULT_POOL
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session
    from loomwire_engine.store.approvals import Approval
    from loomwire_engine.store.failed_events import FailedEvent
    from loomwire_engine.store.inbox import InboxCounts, InboxNotice

_SECONDS_BETWEEN_TRIES = 5
_MOST_ANNOUNCED = 3
T = TypeVar("T")
InboxItem = TypeVar("InboxItem", "InboxNotice", "Approval", "FailedEvent")
_TICK_MILLISECONDS = 1000


class StoreSummary(NamedTuple):
    """What one poll of the store finds."""

    account: str
    store_name: str
    shared: bool
    counts: "InboxCounts"
    timers: int
    triggers: int
    new_notices: "list[InboxNotice]"
    new_approvals: "list[Approval]"
    new_failures: "list[FailedEvent]"
    workers: WorkersSeen


class StoreConnection:
    """One account's session at one store. Except for `location`, only the background thread may use it."""

    def __init__(self, store: str, account: str, password: str | None = None) -> None:
        self.location = store or os.environ.get("LOOMWIRE_DB") or str(data_folder() / "store.db")
        self._account, self._password = account, password
        self._session: Session | None = None
        self._failure: tuple[Reason, float] | None = None
        self._last_ids: dict[str, int] = {}

    def session(self) -> "Session":
        """Raises `Refusal`. A store that would not open is tried again now and then, and a refused password never."""
        from loomwire_engine.runtime import Session

        if self._session:
            return self._session
        if self._failure and (self._failure[0].code == "login_failed" or monotonic() < self._failure[1]):
            raise Refusal(self._failure[0])
        try:
            self._session = Session(self.location, self._account or None, self._password)
        except Refusal as refusal:
            self._failure = refusal.reason, monotonic() + _SECONDS_BETWEEN_TRIES
            raise
        return self._session

    def summary(self, pools: Sequence[str], listening: bool) -> StoreSummary:
        """Counts the timers and the triggers that only a worker of the window, on these pools, would see to."""
        from loomwire_engine.store.triggers import revisions

        session = self.session()
        workers = WorkersSeen.read(session.store)
        unserved = [pool for pool in pools or [DEFAULT_POOL] if not workers.outlasts_window(pool)]
        is_heard = workers.supervised or any(each.url for each in workers.lasting)
        watched = dict.fromkeys((On.SCHEDULE, On.FOLDER, On.MAIL), unserved)
        if listening:
            served = (on for on in On if on is not On.MANUAL and on not in watched)
            watched |= dict.fromkeys(list(served), unserved if is_heard else list(pools or [DEFAULT_POOL]))
        with session.store.read() as connection:
            triggers = sum(len(revisions(connection, on, of)) for on, of in watched.items() if of)
        return StoreSummary(
            session.account,
            session.store.name,
            session.store.path is None,
            session.notices.counts(),
            session.runs.count_timers() if unserved else 0,
            triggers,
            self._new("notices", session.notices.page(_MOST_ANNOUNCED)),
            self._new("approvals", session.approvals.page(_MOST_ANNOUNCED)),
            self._new("failures", session.failed.page(_MOST_ANNOUNCED)),
            workers,
        )

    def _new(self, kind: str, newest: "list[InboxItem]") -> "list[InboxItem]":
        """Those that came since the last poll, oldest first."""
        seen = self._last_ids.get(kind)
        self._last_ids[kind] = max([seen or 0, *(each.id for each in newest)])
        return [each for each in reversed(newest) if seen is not None and each.id > seen]

    def login_variables(self) -> dict[str, str]:
        given = {"LOOMWIRE_DB": self.location, "LOOMWIRE_USER": self._account, "LOOMWIRE_PASSWORD": self._password}
        return {name: value for name, value in given.items() if value}

    def close(self) -> None:
        if self._session:
            self._session.close()


class StoreClient(QObject):
    """Sends requests to the store in the background, polls it each second, and owns the window's worker."""

    counts_changed = Signal()
    notice_arrived = Signal(object)  # InboxNotice
    approval_arrived = Signal(object)  # Approval
    failure_arrived = Signal(object)  # FailedEvent
    polled = Signal()  # the store has just answered: look again at what is shown
    state_changed = Signal()  # `is_open`, `trouble`, `account`, `store_name` or `shared`
    store_changed = Signal()  # what was read so far may be of another store

    def __init__(self, preferences: Preferences, *, works: bool = True) -> None:
        """Without `works` it only looks on, and starts no worker."""
        super().__init__()
        self.preferences, self.worker, self._works = preferences, WorkerProcess(self), works
        self.service = ServiceLink(self)
        self.trouble: Reason | None = None
        self.account, self.store_name, self.shared, self.is_open = "", "", False, False
        self.counts: InboxCounts | None = None
        self.inbox_count = self._timers = self._triggers = 0
        self._store_tasks, self._local_tasks = TaskQueue(self), TaskQueue(self)
        self._connection = StoreConnection(
            os.environ.get("LOOMWIRE_DB") or preferences.text(Key.STORE),
            os.environ.get("LOOMWIRE_USER") or preferences.text(Key.ACCOUNT),
        )
        self._polling: StoreConnection | None = None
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

    def is_served(self, pool: str | None = None) -> bool:
        """Whether a worker is alive for this pool, or for any."""
        own = [self.preferences.texts(Key.POOLS) or [DEFAULT_POOL]] * self.worker.running
        return any(pool in (None, *pools) for pools in (*own, *(each.pools for each in self.service.seen.others)))

    def login_variables(self) -> dict[str, str]:
        """With these in its environment, another process opens the same store as the same account."""
        return self._connection.login_variables()

    def hold(self) -> None:
        """Keeps requests waiting until `start`, since the first one loads the store."""
        self._store_tasks.held = True

    def start(self) -> None:
        self._store_tasks.start()
        self._clock.start()
        self.refresh()

    def shut_down(self) -> None:
        self._clock.stop()
        self.worker.stop()
        self.run_task(self._connection.close, local=False)
        self._store_tasks.close()
        self._local_tasks.close()

    def restart(self, store: str | None = None, password: str | None = None) -> None:
        """On the store and the account of the preferences. `store` and `password` are kept in memory only."""
        self.worker.stop()
        self.run_task(self._connection.close, local=False)
        store = store or self.preferences.text(Key.STORE)
        self._connection = StoreConnection(store, self.preferences.text(Key.ACCOUNT), password)
        self.account, self.store_name, self.shared, self.is_open, self.trouble = "", "", False, False, None
        self._count(None, 0, 0)
        self.service.forget_store()
        self.store_changed.emit()
        self.state_changed.emit()
        self.start()

    def request(
        self,
        work: "Callable[[Session], T]",
        then: Callable[[T], object] | None = None,
        refused: Refused | None = None,
        owner: QObject | None = None,
    ) -> None:
        """`work` runs on a background thread, in the order asked. The others run on the window's, if `owner` lives."""
        connection = self._connection
        self.run_task(lambda: work(connection.session()), then, refused, owner, local=False)

    def run_task(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] | None = None,
        refused: Refused | None = None,
        owner: QObject | None = None,
        *,
        local: bool = True,
    ) -> None:
        """Like `request`, for work that needs no session. It has a thread of its own, so it holds up no view."""
        task = Task(work, then or _ignore, refused or partial(_explain, owner), owner)
        (self._local_tasks if local else self._store_tasks).submit(task)

    def refresh(self) -> None:
        """Polls now, as after changing something."""
        connection = self._polling = self._connection
        read = partial(connection.summary, self.preferences.texts(Key.POOLS), bool(self.preferences.text(Key.LISTEN)))
        self.run_task(
            read, partial(self._take_summary, connection), partial(self._poll_failed, connection), local=False
        )

    def start_worker(self) -> None:
        options = [f"--pool={pool}" for pool in self.preferences.texts(Key.POOLS)]
        options.append(f"--slots={self.preferences.slots}")
        if public_url := self.preferences.text(Key.PUBLIC_URL):
            options.append(f"--public-url={public_url}")
        listen = self.preferences.text(Key.LISTEN)
        self.worker.start(self._connection.location, [*options, f"--listen={listen}"] if listen else options)

    def renew_worker(self) -> None:
        """After its settings have changed."""
        if self.worker.running or self.worker.trouble:
            self.worker.stop()
            self.start_worker()

    def _tick(self) -> None:
        if self._polling is None:
            self.refresh()

    def _take_summary(self, connection: StoreConnection, summary: StoreSummary) -> None:
        if connection is not self._connection:
            return
        self._polling, first = None, not self.store_name
        was_open = self.is_open
        if not was_open:
            self.account, self.store_name, self.shared = summary.account, summary.store_name, summary.shared
            self.is_open, self.trouble = True, None
        if self._works:
            self.service.take(summary.workers, first=first)
        if not was_open:
            self.state_changed.emit()
        self._count(summary.counts, summary.timers, summary.triggers)
        for notice in summary.new_notices:
            self.notice_arrived.emit(notice)
        for approval in summary.new_approvals:
            self.approval_arrived.emit(approval)
        for event in summary.new_failures:
            self.failure_arrived.emit(event)
        self.polled.emit()

    def _poll_failed(self, connection: StoreConnection, reason: Reason) -> None:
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
        tell(parent, tr("window.fault_title"), str(reason))
