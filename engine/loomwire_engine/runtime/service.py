"""The base of a session's services: a store, and the account that acts on it."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from loomwire_engine.store import accounts
from loomwire_engine.store.database import Store
from loomwire_engine.store.statuses import Right


class Service:
    def __init__(self, store: Store, account: str) -> None:
        self._store, self._account = store, account

    @contextmanager
    def _acting(self, *needed: Right) -> Iterator[sa.Connection]:
        """Rights are read in the transaction that uses them, so a revoked one stops working at once."""
        with self._store.write() as connection:
            accounts.require(connection, self._account, *needed)
            yield connection
