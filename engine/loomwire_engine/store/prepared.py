"""Precompiled statements, for the queries that every run makes.

SQLite answers one in a few microseconds, and SQLAlchemy takes ten times that to hand it over. So there each is
compiled once and then given straight to the driver. On PostgreSQL the trip to the server costs more than either.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

Statement = sa.Select[*tuple[Any, ...]] | sa.Insert | sa.Update | sa.Delete
Values = Mapping[str, Any]
Row = Sequence[Any]

_SQLITE = sqlite.dialect()


class Prepared:
    """As in `Connection.execute`, the values of an insert or an update may also name the columns to set."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, connection: sa.Connection, values: Values) -> Sequence[Row]:
        if connection.dialect.name != "sqlite":
            result = connection.execute(self.statement, values)
            return result.all() if result.returns_rows else []
        compiled = self._for(values)
        rows = driver(connection).execute(compiled.sql, compiled.parameters(values)).fetchall()
        return [_converted(list(row), compiled.readers) for row in rows] if compiled.readers else rows

    def first(self, connection: sa.Connection, values: Values) -> Row | None:
        rows = self.run(connection, values)
        return rows[0] if rows else None

    def run_for_each(self, connection: sa.Connection, rows: Sequence[Values]) -> None:
        """All rows have the same keys."""
        if rows and connection.dialect.name != "sqlite":
            connection.execute(self.statement, rows)
        elif rows:
            compiled = self._for(rows[0])
            driver(connection).executemany(compiled.sql, map(compiled.parameters, rows))

    def _for(self, values: Values) -> "_Compiled":
        keys = tuple(values)
        return self._compiled.get(keys) or self._compiled.setdefault(keys, _Compiled(self.statement, keys))


def driver(connection: sa.Connection) -> sqlite3.Connection:
    return connection.connection.dbapi_connection  # type: ignore[return-value]


class _Compiled:
    def __init__(self, statement: Statement, keys: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=_SQLITE, column_keys=list(keys))
        self.sql, self._names = compiled.string, compiled.positiontup or []
        binds = [compiled.binds[name] for name in self._names]
        self._fixed = {name: bind.value for name, bind in zip(self._names, binds, strict=True) if not bind.required}
        writers = (bind.type.dialect_impl(_SQLITE).bind_processor(_SQLITE) for bind in binds)
        readers = (
            each.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None) for each in statement.exported_columns
        )
        self._writers = [(at, convert) for at, convert in enumerate(writers) if convert]
        self.readers = [(at, convert) for at, convert in enumerate(readers) if convert]

    def parameters(self, values: Values) -> list[Any]:
        given = {**self._fixed, **values} if self._fixed else values
        return _converted(list(map(given.__getitem__, self._names)), self._writers)


def _converted(values: list[Any], converters: Sequence[tuple[int, Callable[[Any], Any]]]) -> list[Any]:
    for at, convert in converters:
        if values[at] is not None:
            values[at] = convert(values[at])
    return values
