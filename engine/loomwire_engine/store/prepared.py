"""Precompiled statements, for the queries that every run makes.

SQLite answers one in a few microseconds, and SQLAlchemy takes ten times that to hand it over. So each is compiled once
for each database, and then given straight to the driver.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from loomwire_engine.store.columns import ConvertedType

Statement = sa.Select[*tuple[Any, ...]] | sa.Insert | sa.Update | sa.Delete
Values = Mapping[str, Any]
Row = Sequence[Any]
Converter = Callable[[Any], Any]


class Prepared:
    """As in `Connection.execute`, the values of an insert or an update may also name the columns to set."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, connection: sa.Connection, values: Values) -> Sequence[Row]:
        compiled = self._for(connection, values)
        cursor = driver(connection).execute(compiled.sql, compiled.parameters(values))
        if not compiled.returns_rows:
            return ()
        rows = cursor.fetchall()
        return [_converted(row, compiled.readers) for row in rows] if compiled.readers else rows

    def first(self, connection: sa.Connection, values: Values) -> Row | None:
        rows = self.run(connection, values)
        return rows[0] if rows else None

    def run_for_each(self, connection: sa.Connection, rows: Sequence[Values]) -> None:
        """All rows have the same keys."""
        if len(rows) == 1:
            self.run(connection, rows[0])
        elif rows:
            compiled = self._for(connection, rows[0])
            driver(connection).cursor().executemany(compiled.sql, map(compiled.parameters, rows))

    def _for(self, connection: sa.Connection, values: Values) -> "_Compiled":
        key = (connection.dialect.name, *values)
        return self._compiled.get(key) or self._compiled.setdefault(key, _Compiled(self.statement, *key))


def among(column: sa.ColumnElement[Any], count: int) -> sa.ColumnElement[bool]:
    """For a statement that takes so many values from `numbered`. A compiled one cannot take a list of any length."""
    return column.in_([sa.bindparam(f"item{at}", type_=column.type) for at in range(count)])


def numbered(values: Sequence[Any]) -> dict[str, Any]:
    return {f"item{at}": value for at, value in enumerate(values)}


def driver(connection: sa.Connection) -> sqlite3.Connection:
    """Or psycopg's, which is called in the same way."""
    return connection.connection.dbapi_connection  # type: ignore[return-value]


@cache
def _dialect(name: str) -> sa.Dialect:
    return sqlite.dialect() if name == "sqlite" else postgresql.psycopg.dialect(paramstyle="format")  # type: ignore[no-untyped-call]


class _Compiled:
    def __init__(self, statement: Statement, database: str, *keys: str) -> None:
        dialect, self.returns_rows = _dialect(database), bool(statement.exported_columns)
        if isinstance(statement, sa.Insert):
            statement = statement.inline()  # or it would ask for the new row's id
        compiled = statement.compile(dialect=dialect, column_keys=list(keys))
        self.sql, names = compiled.string, compiled.positiontup or []
        binds = [compiled.binds[name] for name in names]
        self._fixed = {name: bind.value for name, bind in zip(names, binds, strict=True) if not bind.required}
        self._pick = itemgetter(*names) if len(names) > 1 else lambda given: [given[name] for name in names]
        writers = (_writer(bind.type, dialect) for bind in binds)
        readers = (_reader(each.type, dialect) for each in statement.exported_columns)
        self._writers = [(at, convert) for at, convert in enumerate(writers) if convert]
        self.readers = [(at, convert) for at, convert in enumerate(readers) if convert]

    def parameters(self, values: Values) -> Row:
        picked = self._pick({**self._fixed, **values} if self._fixed else values)
        return _converted(picked, self._writers) if self._writers else picked


def _writer(type_: sa.types.TypeEngine[Any], dialect: sa.Dialect) -> Converter | None:
    if isinstance(type_, ConvertedType):
        return type_.to_stored
    if isinstance(type_, sa.Enum):
        return str
    return None if isinstance(type_, sa.Boolean) else type_.dialect_impl(dialect).bind_processor(dialect)


def _reader(type_: sa.types.TypeEngine[Any], dialect: sa.Dialect) -> Converter | None:
    if isinstance(type_, ConvertedType):
        return type_.from_stored
    if isinstance(type_, sa.Enum) and type_.enum_class:
        return {member.value: member for member in type_.enum_class}.__getitem__
    return type_.dialect_impl(dialect).result_processor(dialect, None)


def _converted(row: Row, converters: Sequence[tuple[int, Converter]]) -> list[Any]:
    values = list(row)
    for at, convert in converters:
        if (value := values[at]) is not None:
            values[at] = convert(value)
    return values
