"""MySQL and MariaDB, through PyMySQL."""

import re
from collections.abc import Mapping
from contextlib import closing
from datetime import timedelta
from typing import Any, NoReturn

import pymysql
from pymysql.constants import ER, FIELD_TYPE, SERVER_STATUS
from pymysql.converters import conversions
from sqlalchemy import URL

from loomwire_engine.connections.database.driver import (
    Complaint,
    DatabaseDriver,
    Extent,
    Rows,
    RunAgain,
    Trouble,
    one_line,
)
from loomwire_engine.connections.database.statements import Placeholder, SqlSyntax, Statement
from loomwire_engine.values import Json, parse_json
from loomwire_engine.values.time import parse_instant

_BUSY = (ER.LOCK_DEADLOCK, ER.LOCK_WAIT_TIMEOUT)
_CONNECTION_KILLED = 1927
_LOST = (ER.SERVER_SHUTDOWN, ER.DISK_FULL, ER.QUERY_INTERRUPTED, ER.ERROR_DURING_COMMIT, _CONNECTION_KILLED)
_OF_THE_CLIENT = range(2000, 3000)
_LONGEST_SECONDS = 2_000_000
_WITH_OFFSET = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]{5,18}(Z|[+-][\d:]{2,5})")
_CONVERSIONS = conversions | {
    FIELD_TYPE.TIME: str,  # a time of day more often than a duration
    FIELD_TYPE.BIT: lambda bits: int.from_bytes(bits.encode("ascii") if isinstance(bits, str) else bits),
    FIELD_TYPE.JSON: parse_json,
}


class MysqlDriver(DatabaseDriver):
    """MariaDB refuses the offset of a date and time, or ignores it with a warning. A text column must keep it, though,
    and only that complaint tells the two apart. So the statement is then undone, and run with the server's local time.
    """

    read_only = "START TRANSACTION READ ONLY"

    def __init__(self, url: URL, timeout: timedelta) -> None:
        super().__init__(url, timeout)
        self._cursor: Any = None
        self._times: set[Placeholder] = set()  # those that the server has taken for a time
        self._with_offset: dict[str, set[Placeholder]] = {}  # the others of this statement, by the text that was sent
        self._suspects: set[Placeholder] = set()  # they share a text, so a trial gives each its own

    def connect(self, *, may_create: bool) -> None:
        self.connection = self._connected(min(self.seconds + 1, _LONGEST_SECONDS))
        if self.connection.server_status & SERVER_STATUS.SERVER_STATUS_NO_BACKSLASH_ESCAPES:
            self.syntax = SqlSyntax.MYSQL_NO_ESCAPES

    def _connected(self, patience: float) -> Any:
        _, given = self.dialect.create_connect_args(self.url)
        options = {
            "connect_timeout": self.connect_seconds,
            "read_timeout": patience,
            "write_timeout": patience,
            **given,
        }
        options["password"] = (self.url.password or "").encode()  # the driver would take it for Latin-1
        return pymysql.connect(conv=_CONVERSIONS, cursorclass=pymysql.cursors.SSCursor, **options)

    def run(self, statement: Statement, params: Mapping[str, Json], extent: Extent) -> Rows:
        self._with_offset = {}
        sql, values = self.bind(statement, params)
        if not self._with_offset:
            yield from self._execute(sql, values, extent)
            return
        self._ask("SAVEPOINT loomwire")
        try:
            yield from self._execute(sql, values, extent)
        except pymysql.Error as error:
            if error.args[0] == ER.TRUNCATED_WRONG_VALUE:
                self._heed(error.args[1])
            raise
        for _, code, message in self._ask("SHOW WARNINGS"):
            if code == ER.TRUNCATED_WRONG_VALUE:
                self._heed(message)
        if self._suspects:  # the trial has cleared none
            self._times |= self._suspects
            self._run_again(set())

    def value_at(self, value: Json, place: Placeholder) -> Any:
        if not (isinstance(value, str) and _WITH_OFFSET.fullmatch(value) and (instant := parse_instant(value))):
            return value
        if place in self._times:
            return self._ask("SELECT CONVERT_TZ(%s, '+00:00', @@time_zone)", instant.replace(tzinfo=None))[0][0]
        if place in self._suspects:
            value = instant.replace(microsecond=len(self._with_offset)).isoformat()
        self._with_offset.setdefault(value, set()).add(place)
        return value

    def _heed(self, complaint: str) -> None:
        """Raises `RunAgain` if it is about an offset."""
        for text, places in self._with_offset.items():
            if f"'{text}'" in complaint:
                if len(places) == 1:
                    self._times |= places
                self._run_again(places - self._times)

    def _run_again(self, suspects: set[Placeholder]) -> NoReturn:
        self._ask("ROLLBACK TO loomwire")
        for _, code, message in self._ask("SHOW WARNINGS"):
            if code == ER.WARNING_NOT_COMPLETE_ROLLBACK:  # of a table that has no transactions
                raise pymysql.DataError(code, message)
        self._suspects = suspects
        raise RunAgain

    def _ask(self, sql: str, *values: object) -> list[Any]:
        with self.connection.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor)

    def _execute(self, sql: str, values: list[Any], extent: Extent) -> Rows:
        self._cursor = cursor = self.connection.cursor()
        cursor.execute(sql, [self.adapted(value) for value in values])
        yield from self.fetch(cursor, extent)
        while cursor.nextset():  # of a procedure, which may still fail
            if cursor.description:
                yield from self.fetch(cursor, extent)

    def empty_list(self, before: str) -> str:
        return f"{before}(SELECT NULL FROM DUAL WHERE 1 = 0)"

    def interrupt(self) -> None:
        with closing(self._connected(self.connect_seconds)) as other:
            other.query(f"KILL {self.connection.thread_id():d}")

    def close(self) -> None:
        if self._cursor:  # or each would try to read the rest of the rows when it is freed
            self._cursor.connection = None
            if self._cursor._result:
                self._cursor._result.unbuffered_active = False
        super().close()

    def complaint(self, error: Exception) -> Complaint:
        if not (isinstance(error, pymysql.Error) and len(error.args) == 2):
            return super().complaint(error)
        number, message = error.args
        is_lost = number in _LOST or number in _OF_THE_CLIENT or not (self.connection and self.connection.open)
        trouble = Trouble.LOST if is_lost else Trouble.REFUSED
        return Complaint(Trouble.BUSY if number in _BUSY else trouble, one_line(str(message)), str(number))
