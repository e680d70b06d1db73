"""Column types that behave alike on SQLite and PostgreSQL, and the database's own clock."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.expression import FunctionElement

from loomwire_engine.values import load_json, stored_json

T = TypeVar("T")

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
MAX_ID = 2**63 - 1

# SQLite numbers rows by itself only in a column that is called INTEGER.
Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


class ConvertedType(sa.TypeDecorator[T]):
    """A type whose values are stored in another form. `Prepared` calls its two functions directly."""

    @staticmethod
    def to_stored(value: T) -> Any:
        raise NotImplementedError

    @staticmethod
    def from_stored(stored: Any) -> T:
        raise NotImplementedError

    def process_bind_param(self, value: T | None, dialect: sa.Dialect) -> Any:
        return None if value is None else self.to_stored(value)

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> T | None:
        return None if value is None else self.from_stored(value)


class Instant(ConvertedType[datetime]):
    """Milliseconds since 1970, rounded up so that a wake time is never early."""

    impl = sa.BigInteger
    cache_ok = True

    @staticmethod
    def to_stored(value: datetime) -> int:
        return -((EPOCH - value) // MILLISECOND)

    @staticmethod
    def from_stored(stored: int) -> datetime:
        return EPOCH + stored * MILLISECOND


class JsonText(ConvertedType[Any]):
    """Not `jsonb`, which reorders keys. Users' text goes in these too, since PostgreSQL's text refuses a NUL."""

    impl = sa.Text
    cache_ok = True
    to_stored = staticmethod(stored_json)

    @staticmethod
    def from_stored(stored: str) -> Any:
        is_plain_text = stored.startswith('"') and "\\" not in stored  # as most are
        return stored[1:-1] if is_plain_text else load_json(stored)


def choice(values: type[StrEnum]) -> sa.Enum:
    return sa.Enum(values, native_enum=False, length=20, values_callable=lambda members: [str(m) for m in members])


class _Now(FunctionElement[datetime]):
    type = Instant()
    inherit_cache = True


@compiles(_Now, "sqlite")
def _sqlite_now(element: _Now, compiler: object, **options: object) -> str:
    return "CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER)"


@compiles(_Now, "postgresql")
def _postgresql_now(element: _Now, compiler: object, **options: object) -> str:
    # Not clock_timestamp(): an index cannot be searched by a value that changes within the statement.
    return "CAST(floor(extract(epoch FROM statement_timestamp()) * 1000) AS BIGINT)"


NOW = _Now()
