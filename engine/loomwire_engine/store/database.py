"""Connections and transactions, with the database's failures put into words."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from loomwire_engine.store import address
from loomwire_engine.store.columns import MAX_ID
from loomwire_engine.store.prepared import Prepared, Values, driver
from loomwire_engine.store.statuses import MOST_COUNTED
from loomwire_engine.store.wakeups import Wakeups
from loomwire_engine.values.file_value import Interruption
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Reason, Refusal

if TYPE_CHECKING:
    from loomwire_engine.store.keys import EncryptionKeys
    from loomwire_engine.store.packing import RecentValues
    from loomwire_engine.store.postgres import PostgresServer

OLDEST_SQLITE = (3, 35)  # the first with RETURNING
LOCK_WAIT_SECONDS = 20
# PostgreSQL then ends the transaction of a stalled worker, which would otherwise keep its row locked.
STALLED_TRANSACTION_SECONDS = 15
UNCHECKED_SECONDS = 2  # a connection that has lain idle for longer may have been dropped by its server
LARGEST_PAGE = 2**31 - 1

# PostgreSQL's codes for: no privilege, no such table, no such column, a server that only reads.
_UNFIT_SERVER = ("42501", "42P01", "42703", "25006")


class StoreError(Interruption):
    """The store cannot be used now. What was committed is still there."""

    @property
    def is_deadlock(self) -> bool:
        """The server has rolled this transaction back, to let another one go on."""
        cause = self.__cause__
        return isinstance(cause, sa.exc.DBAPIError) and getattr(cause.orig, "sqlstate", None) == "40P01"


class _Watcher(NamedTuple):
    is_leaving: Callable[[], bool]
    report: Callable[[Reason], None]


class Store:
    def __init__(self, location: str | Path | None = None) -> None:
        """`location` is a path or a server's address; by default `LOOMWIRE_DB`, or else a file in the data folder."""
        # It may hold passwords. `name` is for showing.
        self.location = str(location or os.environ.get("LOOMWIRE_DB") or data_folder().absolute() / "store.db")
        self.path = address.file_path(self.location)
        self.name = str(self.path or address.without_passwords(self.location))
        self._watchers: list[_Watcher] = []
        self._server: PostgresServer | None = None
        if self.path:
            self.engine = _sqlite_engine(self.path)
        else:
            self._server = self._postgresql_server()
            self.engine = self._server.engine
        self.wakeups = Wakeups(self._server)
        # SQLite has one writer, and makes the others poll. Threads of one process do better to queue here.
        self._writer: AbstractContextManager[object] = threading.Lock() if self.path else nullcontext()
        self._idle: list[sa.Connection] = []
        self._cached_at = 0.0  # by the wall clock, which goes on while the machine sleeps
        self.engine.update_execution_options(loomwire_store=self)

    @staticmethod
    def of(connection: sa.Connection) -> "Store":
        store: Store = connection.get_execution_options()["loomwire_store"]
        return store

    @cached_property
    def password_variables(self) -> tuple[str, ...]:
        return address.password_variables(self.location)

    @cached_property
    def keys(self) -> "EncryptionKeys":
        from loomwire_engine.store.keys import EncryptionKeys  # it needs this module

        return EncryptionKeys(self)

    @cached_property
    def recent(self) -> "RecentValues":
        from loomwire_engine.store.packing import RecentValues  # as does this

        return RecentValues()

    def _postgresql_server(self) -> "PostgresServer":
        from loomwire_engine.store.postgres import PostgresServer  # it loads the driver

        def is_leaving() -> bool:
            watchers = self._watchers[:]
            return bool(watchers) and all(each.is_leaving() for each in watchers)

        def on_silence() -> None:
            for each in self._watchers[:]:
                each.report(Reason("store_silent", store=self.name))

        settings = {
            "lock_timeout": f"{LOCK_WAIT_SECONDS}s",
            "idle_in_transaction_session_timeout": f"{STALLED_TRANSACTION_SECONDS}s",
        }
        return PostgresServer(address.parameters(self.location), settings, is_leaving=is_leaving, on_silence=on_silence)

    @contextmanager
    def watched(self, is_leaving: Callable[[], bool], report: Callable[[Reason], None]) -> Iterator[None]:
        """`report` hears of each connection that went silent. While `is_leaving`, the server gets only a moment."""
        self._watchers.append(watcher := _Watcher(is_leaving, report))
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """One consistent view of the store."""
        with self.connect() as connection:
            if self._server:
                self._server.begin(connection, snapshot=True)
            else:
                driver(connection).execute("BEGIN")
            yield connection

    @contextmanager
    def quick_read(self) -> Iterator[sa.Connection]:
        """For frequent reads: each statement is one trip to the server, with no transaction and seldom a ping."""
        with self._connection(cached=True) as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        with self._writer, self.connect() as connection:
            if self._server:
                connection.begin()  # which `Prepared` does not do by itself
                self._server.begin(connection, snapshot=False)
                yield connection
                connection.commit()
            else:
                (own := driver(connection)).execute("BEGIN IMMEDIATE")
                yield connection
                own.commit()
            self.wakeups.after_commit(connection)

    def allow_long_statements(self, connection: sa.Connection) -> None:
        """For the rest of this transaction, a server that says nothing is taken to be busy."""
        if self._server:
            self._server.wait_without_limit(connection)

    def write_briefly(self, statement: Prepared, values: Values) -> None:
        """For one statement that returns nothing, and that need not survive a power cut.

        SQLite's lock then lasts for one call with no wait for the disk, so a process is hardly ever frozen with it.
        """
        if not self.path:
            with self.write() as connection:
                statement.run(connection, values)
            return
        with self._writer, self.connect() as connection:
            driver(connection).execute("PRAGMA synchronous = NORMAL")
            try:
                statement.run(connection, values)
            finally:
                driver(connection).execute("PRAGMA synchronous = FULL")

    def connect(self) -> AbstractContextManager[sa.Connection]:
        return self._connection(cached=self.path is not None)

    @contextmanager
    def _connection(self, *, cached: bool) -> Iterator[sa.Connection]:
        """A `cached` connection stays open, since a trip to the pool costs more than the work. It begins nothing."""
        try:
            connection = self._take_cached() if cached else self.engine.connect()
            try:
                yield connection
                # Of a server's only one is cached: a second might lie unused until the server has dropped it.
                if cached and (self.path or not self._idle):
                    self._cache(connection)
                else:
                    connection.close()
            except BaseException as error:
                base = self.engine.dialect.loaded_dbapi.Error
                is_lost = bool(self._server and self._server.drop_if_broken(connection))
                connection.close()
                if isinstance(error, base):  # of a statement that went straight to the driver
                    raise sa.exc.DBAPIError.instance("", None, error, base, connection_invalidated=is_lost) from error
                raise
        except sa.exc.DBAPIError as error:
            reason = self._trouble(error)
            if reason is None:
                raise
            raise StoreError(reason) from error

    def _take_cached(self) -> sa.Connection:
        try:
            connection = self._idle.pop()
        except IndexError:
            pass
        else:
            if self.path or abs(time.time() - self._cached_at) < UNCHECKED_SECONDS:
                return connection
            connection.close()  # the pool pings it before its next use
        connection = self.engine.connect()
        return connection if self.path else connection.execution_options(isolation_level="AUTOCOMMIT")

    def _cache(self, connection: sa.Connection) -> None:
        if self.path:
            if connection.in_transaction():
                connection.rollback()
            driver(connection).rollback()
        else:
            self._cached_at = time.time()
        self._idle.append(connection)

    def _trouble(self, error: sa.exc.DBAPIError) -> Reason | None:
        """None where the statement is at fault, and not the store."""
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF or getattr(error.orig, "sqlstate", None)
        if code in (sqlite3.SQLITE_FULL, "53100"):
            return Reason("store_full", store=self.name)
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, "55P03"):
            return Reason("store_locked", store=self.name)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, "XX001", "XX002"):
            return Reason("store_damaged", store=self.name)
        if self._server and self._server.was_silent(error):
            return Reason("store_silent", store=self.name)
        away = isinstance(error, sa.exc.OperationalError) or error.connection_invalidated or error.statement is None
        if away or code in _UNFIT_SERVER:
            return Reason("store_unavailable", store=self.name, cause=str(error.orig).partition("\n")[0])
        return None


class Lock(IntEnum):
    """The keys of PostgreSQL's advisory locks. They spell "loom", to keep clear of other programs'."""

    SCHEMA = 0x6C6F6F6D_01
    PUBLISHING = 0x6C6F6F6D_02
    LINKED_RUNS = 0x6C6F6F6D_03
    VERSIONS = 0x6C6F6F6D_04
    LOGINS = 0x6C6F6F6D_05


def lock(connection: sa.Connection, which: Lock, *, shared: bool = False) -> None:
    """Held to the end of the transaction. SQLite needs none, since it has one writer."""
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock{'_shared' * shared}({which.value})")


def insert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that has the `on_conflict_` methods."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def newest_first(
    query: sa.Select[*tuple[Any, ...]], table: sa.Table, limit: int, before: int | None
) -> sa.Select[*tuple[Any, ...]]:
    page = query.order_by(table.c.id.desc()).limit(page_size(limit))
    return page if before is None else page.where(table.c.id < min(max(before, 0), MAX_ID))


def counted(condition: sa.ColumnElement[bool]) -> sa.ScalarSelect[int]:
    """How many rows meet it, up to `MOST_COUNTED`."""
    some = sa.select(sa.literal(1)).where(condition).limit(MOST_COUNTED).subquery()
    return sa.select(sa.func.count()).select_from(some).scalar_subquery()


def page_size(limit: int) -> int:
    return min(max(limit, 0), LARGEST_PAGE)


def _sqlite_engine(path: Path) -> sa.Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (".".join(map(str, each)) for each in (OLDEST_SQLITE, sqlite3.sqlite_version_info))
        raise Refusal(Reason("sqlite_too_old", needed=needed, found=found))
    url = sa.URL.create("sqlite", database=str(path))
    # With no isolation level the driver begins no transaction by itself, so `read` and `write` can.
    options = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
    engine = sa.create_engine(url, connect_args=options, max_overflow=-1, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the drive's cache
        connection.execute("PRAGMA foreign_keys = ON")

    return engine
