"""SQLite, through Python's own driver."""

import math
import re
import sqlite3
import sys
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from loomwire_engine.connections.database.driver import Complaint, DatabaseDriver, Extent, Rows, Trouble, one_line
from loomwire_engine.connections.database.statements import Placeholder, Statement
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal, tr

_STEPS_BETWEEN_LOOKS = 20_000  # of SQLite's machine, between two looks at whether to stop
_APPROXIMATE = re.compile("REAL|FLOA|DOUB", re.IGNORECASE)  # the types of columns that are meant to round
_TROUBLES = {
    sqlite3.SQLITE_BUSY: Trouble.BUSY,
    sqlite3.SQLITE_LOCKED: Trouble.BUSY,
    sqlite3.SQLITE_FULL: Trouble.LOST,
    sqlite3.SQLITE_IOERR: Trouble.LOST,
}


class SqliteDriver(DatabaseDriver):
    undoes_everything = True

    def __init__(self, url: URL, timeout: timedelta) -> None:
        super().__init__(url, timeout)
        self._is_interrupted = False
        self._numbers: list[Decimal] = []  # the statement's parameters that are too long for a float
        self._guarded: set[str] = set()  # the statements whose tables have the triggers
        self._rounded: str | None = None  # the message about a column that has rounded one

    @property
    def target(self) -> str:
        return self.url.database or ":memory:"

    def connect(self, *, may_create: bool) -> None:
        location = "file::memory:"
        if self.target != ":memory:":
            path = Path(self.target)
            if not (path.is_file() or (may_create and path.parent.is_dir())):
                raise Refusal(Reason("database_not_found", file=self.target))
            options = {"mode": "rwc" if may_create else "rw", **self.url.query}
            location = f"{path.as_uri()}?{urlencode(options, doseq=True)}"
        # It gives up on a lock before the step's time is over, since that failure is safe to try again.
        self.connection = sqlite3.connect(location, self.seconds / 2, isolation_level=None, uri=True)
        self.connection.set_progress_handler(lambda: self._is_interrupted, _STEPS_BETWEEN_LOOKS)
        self.connection.text_factory = _text_or_bytes
        self.connection.execute("PRAGMA foreign_keys = ON")
        self.connection.execute("PRAGMA schema_version")  # the first to read the file, which may be no database

    def begin(self, *, writes: bool) -> None:
        # A transaction that has read does not wait for the lock to write, but fails at once.
        self.connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")

    def run(self, statement: Statement, params: Mapping[str, Json], extent: Extent) -> Rows:
        self._numbers = []
        sql, values = self.bind(statement, params)
        values = [self.adapted(value) for value in values]
        if self._numbers and not statement.only_reads and sql not in self._guarded:
            self._guard_tables(sql, values)
        yield from self.fetch(self.connection.execute(sql, values), extent)

    def _guard_tables(self, sql: str, values: list[Any]) -> None:
        """A numeric column rounds a long number without a word. Temporary triggers make the statement fail instead."""
        written = set()

        def note(action: int, table: str, column: str, schema: str, trigger: str) -> int:
            if action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE) and schema == "main":
                written.add(table)
            return sqlite3.SQLITE_OK

        self.connection.set_authorizer(note)
        self.connection.execute(f"EXPLAIN {sql}", values).fetchall()
        self.connection.set_authorizer(None)
        self.connection.create_function("loomwire_check", 2, self._check_digits)
        quote = self.dialect.identifier_preparer.quote_identifier
        columns = """SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c
                     WHERE t.type = 'table' AND t.rootpage AND t.name = ?"""
        for table, column, type_ in [row for each in written for row in self.connection.execute(columns, [each])]:
            label = f"{table}.{column}".replace("'", "''")
            for event in () if _APPROXIMATE.search(type_) else ("INSERT", f"UPDATE OF {quote(column)}"):
                self.connection.execute(
                    f"CREATE TEMP TRIGGER IF NOT EXISTS {quote(f'{event} {label}')} AFTER {event} ON {quote(table)} "
                    f"WHEN typeof(new.{quote(column)}) IN ('real', 'integer') "
                    f"BEGIN SELECT loomwire_check('{label}', new.{quote(column)}); END"
                )
        self._guarded.add(sql)

    def _check_digits(self, column: str, stored: float) -> None:
        near = [each for each in self._numbers if math.isclose(stored, each, rel_tol=10**-sys.float_info.dig)]
        if near and Decimal(repr(stored)) not in near:
            self._rounded = tr("sql.would_round", column=column, digits=sys.float_info.dig)
            raise ArithmeticError

    def value_at(self, value: Json, place: Placeholder) -> Any:
        """A number too long for SQLite goes as text, which a text column keeps whole. But text is above any number."""
        if isinstance(value, Decimal) or (isinstance(value, int) and not -(2**63) <= value < 2**63):
            number = Decimal(value)
            is_exact = Decimal(f"{float(number):.{sys.float_info.dig}g}") == number
            if is_exact or place.is_compared:
                return float(number)
            self._numbers.append(number)
            return f"{number:f}"
        return value

    def interrupt(self) -> None:
        self._is_interrupted = True

    def complaint(self, error: Exception) -> Complaint:
        trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, Trouble.REFUSED)
        return Complaint(trouble, self._rounded or one_line(str(error)), getattr(error, "sqlite_errorname", None))


def _text_or_bytes(content: bytes) -> str | bytes:
    """SQLite keeps whatever bytes another program called text."""
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content
