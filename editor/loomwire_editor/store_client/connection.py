"""One account's session at one store. But for `location`, it is for the background thread alone."""

import os
from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from loomwire_engine.kinds.trigger import On
from loomwire_engine.store.statuses import DEFAULT_POOL
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Reason, Refusal

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session
    from loomwire_engine.store.inbox import InboxCounts, InboxNotice

_SECONDS_BETWEEN_TRIES = 5
_MOST_ANNOUNCED = 3


class Pulse(NamedTuple):
    account: str
    store_name: str
    shared: bool
    counts: "InboxCounts"
    timers: int
    triggers: int
    new_notices: "list[InboxNotice]"


class Connection:
    def __init__(self, store: str, account: str, password: str | None = None) -> None:
        self.location = store or os.environ.get("LOOMWIRE_DB") or str(data_folder() / "store.db")
        self._account, self._password = account, password
        self._session: Session | None = None
        self._failure: tuple[Reason, float] | None = None
        self._last_notice: int | None = None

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

    def pulse(self, pools: Sequence[str], listening: bool) -> Pulse:
        """Counts the triggers that a worker on these pools fires."""
        from loomwire_engine.store.triggers import revisions

        session, seen = self.session(), self._last_notice
        newest = session.notices.page(_MOST_ANNOUNCED)
        counts, timers = session.notices.counts(), session.runs.count_timers()
        self._last_notice = max([seen or 0, *(notice.id for notice in newest)])
        new = [notice for notice in reversed(newest) if seen is not None and notice.id > seen]
        kinds = [On.SCHEDULE, On.FOLDER, *[On.WEBHOOK] * listening]
        with session.store.read() as connection:
            triggers = sum(len(revisions(connection, on, pools or [DEFAULT_POOL])) for on in kinds)
        shared = session.store.path is None
        return Pulse(session.account, session.store.name, shared, counts, timers, triggers, new)

    def close(self) -> None:
        if self._session:
            self._session.close()
