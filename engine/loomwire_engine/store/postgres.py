"""Connections to PostgreSQL, direct or through a pooler, that never wait for ever for a server that went silent."""

import os
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg import pq
from psycopg.conninfo import make_conninfo

from loomwire_i18n import Reason, Refusal

T = TypeVar("T")

CONNECT_SECONDS = 10
# How long the server may say nothing: to a statement, which may first wait for a lock; to a ping or a poll; and to a
# worker that is stopping and has nothing left to record.
STATEMENT_SECONDS = 25
POLL_SECONDS = 5
LEAVING_SECONDS = 2
_TICK_SECONDS = 0.1

# These end a statement that has no limit, such as a migration, once the server's machine is gone.
_DEFAULTS = {"keepalives_idle": "15", "keepalives_interval": "5", "keepalives_count": "3"}
_ROUTE = ("host", "hostaddr", "port", "connect_timeout", "target_session_attrs", "load_balance_hosts")


class ServerTimeout(psycopg.OperationalError):
    """The server did not answer in time. It may have done what it was asked."""


class TimedConnection(psycopg.Connection[Any]):
    """TCP's own timeouts are not enough: a stuck proxy or a frozen server still acknowledges every packet."""

    patience: float | None = POLL_SECONDS
    pooled = False
    server: "PostgresServer"

    def wait(self, gen: Generator[Any, Any, T], *arguments: Any, **options: Any) -> T:
        try:
            return super().wait(self._limited(gen), _TICK_SECONDS)
        except ServerTimeout:
            self.pgconn.finish()
            self.server.on_silence()
            raise

    def _limited(self, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        # Ticks are counted, and no clock is read, so the time that this process was frozen or asleep does not count.
        quiet = 0.0
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                quiet = 0 if ready else quiet + _TICK_SECONDS
                if not ready and self.server.gives_up(quiet, self.patience):
                    raise ServerTimeout
                wanted = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result


class PostgresServer:
    """An engine for one address. `settings` hold in each transaction, unless the user's `options` name them."""

    def __init__(
        self,
        parameters: dict[str, str],
        settings: dict[str, str],
        *,
        is_leaving: Callable[[], bool],
        on_silence: Callable[[], None],
    ) -> None:
        self._parameters, self._settings = parameters, settings
        self._is_leaving, self.on_silence = is_leaving, on_silence
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            isolation_level="READ COMMITTED",  # the locks rely on it, whatever the server's default is
            pool_timeout=None,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        sa.event.listen(self.engine, "do_connect", lambda dialect, record, _, options: self._connect(options))
        sa.event.listen(self.engine, "checkin", _reset_patience)

    def begin(self, connection: sa.Connection, *, snapshot: bool) -> None:
        """Starts a transaction. A pooler may give each one another session, so there the settings come with it."""
        own = _driver(connection)
        own.patience = STATEMENT_SECONDS
        statements = ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"] if snapshot else []
        if own.pooled:
            statements += [f"SET LOCAL {name} = '{value}'" for name, value in self._settings.items()]
        if statements:
            connection.exec_driver_sql("; ".join(statements))

    def wait_without_limit(self, connection: sa.Connection) -> None:
        """For the rest of this transaction."""
        _driver(connection).patience = None

    def connect_alone(self) -> TimedConnection:
        """One that is no part of the pool."""
        return self._open({})

    def drop_if_broken(self, connection: sa.Connection) -> bool:
        """After an error that SQLAlchemy has not seen. Also one whose statement was interrupted must not be reused."""
        if connection.closed or connection.invalidated:
            return False
        own = _driver(connection)
        if is_broken := own.closed or own.pgconn.transaction_status == pq.TransactionStatus.ACTIVE:
            connection.invalidate()
        return is_broken

    def was_silent(self, error: sa.exc.DBAPIError) -> bool:
        return isinstance(error.orig, ServerTimeout)

    def gives_up(self, quiet: float, patience: float | None) -> bool:
        return (patience is not None and quiet >= patience) or (quiet >= LEAVING_SECONDS and self._is_leaving())

    def _connect(self, options: dict[str, Any]) -> TimedConnection:
        """On a thread, since neither looking up a host nor trying one after another can be cut short."""
        opened: Future[TimedConnection] = Future()

        def open_it() -> None:
            try:
                opened.set_result(self._open(options))
            except Exception as error:
                opened.set_exception(error)

        threading.Thread(target=open_it, daemon=True).start()
        while not wait([opened], LEAVING_SECONDS).done:
            if self._is_leaving():
                opened.add_done_callback(_close_unwanted)
                raise ServerTimeout
        return opened.result()

    def _open(self, options: dict[str, Any]) -> TimedConnection:
        timeout = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or str(CONNECT_SECONDS)}
        given = _DEFAULTS | timeout | _route_of_service(self._parameters) | self._parameters
        address = make_conninfo("", **given | {"client_encoding": "UTF8"})
        try:
            connection = TimedConnection.connect(address, autocommit=True, prepare_threshold=None, **options)
        except UnicodeError:  # a host's name with an empty or overlong part, or a variable that is not text
            raise Refusal(Reason("store_location_invalid")) from None
        connection.server, connection.patience = self, STATEMENT_SECONDS  # a pooler may have no session free yet
        with _closed_on_error(connection):
            # A pooler greets with a process id of its own making. What is left in its sessions, others would inherit.
            [(process,)] = connection.execute("SELECT pg_backend_pid()")
            connection.pooled = process != connection.info.backend_pid
            if not connection.pooled:
                unset = "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND source <> 'client'"
                for name, value in self._settings.items():
                    connection.execute(unset, (value, name))
                connection.prepare_threshold = 5  # psycopg's default
            connection.autocommit, connection.patience = False, POLL_SECONDS
        return connection


def _route_of_service(parameters: dict[str, str]) -> dict[str, str]:
    """The hosts that a service file names. psycopg picks the host itself, but reads no such file and takes `PGHOST`."""
    if not (parameters.get("service") or os.environ.get("PGSERVICE")):
        return {}
    # libpq reads the file, and then stops at this `sslmode` before it contacts anything.
    unstarted = pq.PGconn.connect_start(make_conninfo("", **parameters | {"sslmode": "none"}).encode())
    found = {each.keyword.decode(): each.val.decode(errors="replace") for each in unstarted.info if each.val}
    unstarted.finish()
    return {key: value for key, value in found.items() if key in _ROUTE or key in _DEFAULTS}


def _reset_patience(connection: TimedConnection | None, record: object) -> None:
    if connection:
        connection.patience = POLL_SECONDS


def _close_unwanted(opened: Future[TimedConnection]) -> None:
    if not opened.exception():
        opened.result().close()


@contextmanager
def _closed_on_error(connection: TimedConnection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        connection.close()
        raise


def _driver(connection: sa.Connection) -> TimedConnection:
    return connection.connection.dbapi_connection  # type: ignore[return-value]
