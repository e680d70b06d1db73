"""The inbox's notices, and how much waits there."""

from collections.abc import Collection

from loomwire_engine.runtime.service import Service
from loomwire_engine.store import inbox
from loomwire_engine.store.inbox import InboxCounts, InboxNotice
from loomwire_engine.store.statuses import PAGE


class Notices(Service):
    def page(self, limit: int = PAGE, before: int | None = None) -> list[InboxNotice]:
        with self._store.read() as connection:
            return inbox.page(connection, limit, before)

    def dismiss(self, notices: Collection[int]) -> int:
        with self._store.write() as connection:
            return inbox.dismiss(connection, notices)

    def counts(self) -> InboxCounts:
        with self._store.read() as connection:
            return inbox.counts(connection)
