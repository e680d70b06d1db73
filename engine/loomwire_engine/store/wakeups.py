"""Tells workers that a run has become due, so that it need not wait for their next poll.

A wake-up is only a hint, and may be lost: the poll finds the run all the same.
"""

import selectors
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from loomwire_engine.store.postgres import PostgresServer, TimedConnection

CHANNEL = "loomwire"
QUIET_SECONDS = 0.02  # a process notifies no more often, and so a listener looks again after this long
RECONNECT_SECONDS = 5.0
_DUE = "loomwire_due"


def note_due(connection: sa.Connection) -> None:
    """This transaction makes a run due."""
    connection.info[_DUE] = True


class Wakeups:
    """Those of one store: within this process, and on PostgreSQL between all."""

    def __init__(self, server: "PostgresServer | None") -> None:
        self._server = server
        self._subscribers: list[Callable[[], object]] = []
        self._notified_at = 0.0

    def after_commit(self, connection: sa.Connection) -> None:
        """Not within the transaction: the server commits those that notify one at a time, each with its own sync."""
        if not connection.info.pop(_DUE, False):
            return
        for wake in self._subscribers[:]:
            wake()
        if self._server and time.monotonic() - self._notified_at >= QUIET_SECONDS:
            self._notified_at = time.monotonic()
            with suppress(sa.exc.DBAPIError):  # what was committed stands
                connection.exec_driver_sql(f"NOTIFY {CHANNEL}")
                connection.commit()

    @contextmanager
    def subscribed(self, wake: Callable[[], object]) -> Iterator[None]:
        """`wake` is called from any thread."""
        self._subscribers.append(wake)
        own, other = socket.socketpair()  # closing one end stops the listener
        if self._server:
            threading.Thread(target=_listen, args=(self._server, wake, other), daemon=True).start()
        else:
            other.close()
        try:
            yield
        finally:
            self._subscribers.remove(wake)
            own.close()


def _listen(server: "PostgresServer", wake: Callable[[], object], stop: socket.socket) -> None:
    with stop:
        while True:
            with suppress(Exception), server.connect_alone() as connection:  # the worker's polls report the trouble
                if connection.pooled:  # a pooler may give the session, and what it hears, to another client
                    return
                connection.autocommit = True
                connection.execute(f"LISTEN {CHANNEL}")
                _relay(connection, wake, stop)
            if _is_ready(stop, RECONNECT_SECONDS):
                return


def _relay(connection: "TimedConnection", wake: Callable[[], object], stop: socket.socket) -> None:
    while not _is_ready(stop, None, connection):
        connection.pgconn.consume_input()
        if list(iter(connection.pgconn.notifies, None)):
            wake()
            _is_ready(stop, QUIET_SECONDS)
            wake()


def _is_ready(stop: socket.socket, seconds: float | None, *others: "TimedConnection") -> bool:
    """Waits for any of them to have something to read, and says whether `stop` has."""
    with selectors.DefaultSelector() as selector:
        selector.register(stop, selectors.EVENT_READ)
        for each in others:
            selector.register(each, selectors.EVENT_READ)
        return any(key.fileobj is stop for key, _ in selector.select(seconds))
