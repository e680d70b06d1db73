"""One connection to a database, through any driver that SQLAlchemy knows. Subclasses add what theirs does better."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from math import ceil
from typing import Any, NamedTuple

from sqlalchemy import URL

from loomwire_engine.connections.database.statements import Placeholder, SqlSyntax, Statement
from loomwire_engine.values import FileValue, Json, json_text

CONNECT_SECONDS = 15
Rows = Generator[Sequence[Any], None, None]

_MARKS = {"qmark": "?", "numeric": ":{}", "named": ":{}", "numeric_dollar": "${}", "format": "%s", "pyformat": "%s"}
_SYNTAXES = {"postgresql": SqlSyntax.POSTGRES, "mysql": SqlSyntax.MYSQL, "mariadb": SqlSyntax.MYSQL}


class Trouble(Enum):
    REFUSED = auto()  # the statement is at fault
    BUSY = auto()  # a deadlock, or a lock that was not released in time
    LOST = auto()  # the connection, the server or its disk


class Complaint(NamedTuple):
    trouble: Trouble
    message: str
    code: str | None = None
    lines_in: int = 0  # how far below the statement's first line the mistake is


@dataclass
class Extent:
    """What is known of a statement's outcome besides its rows. The columns are known by the first row."""

    columns: Sequence[str] = ()
    changed: int = 0


class RunAgain(Exception):
    """The statement has been undone, and its rows are void. The driver will bind its values better the next time."""


class DatabaseDriver:
    undoes_everything = False  # what is not committed surely leaves no trace
    read_only: str | None = None  # the statement after which the transaction cannot write

    def __init__(self, url: URL, timeout: timedelta) -> None:
        self.url, self.seconds = url, timeout.total_seconds()
        self.syntax = _SYNTAXES.get(url.get_backend_name(), SqlSyntax.SQLITE)
        dialect: Any = url.get_dialect()
        self.dialect = dialect(dbapi=dialect.import_dbapi())
        self.mark = _MARKS[self.dialect.paramstyle]
        self.connection: Any = None

    @property
    def target(self) -> str:
        place = ":".join(str(part) for part in (self.url.host, self.url.port) if part)
        return "/".join(filter(None, (place, self.url.database))) or self.url.get_backend_name()

    @property
    def connect_seconds(self) -> int:
        return ceil(min(CONNECT_SECONDS, self.seconds)) or 1

    def connect(self, *, may_create: bool) -> None:
        arguments, options = self.dialect.create_connect_args(self.url)
        self.connection = self.dialect.connect(*arguments, **options)

    def begin(self, *, writes: bool) -> None:
        """Where a subclass's connection commits each statement by itself until then."""

    def forbid_writing(self) -> None:
        """Comes after `begin`."""
        if self.read_only:
            self.connection.cursor().execute(self.read_only)

    def run(self, statement: Statement, params: Mapping[str, Json], extent: Extent) -> Rows:
        """Gives the rows as they arrive."""
        sql, values = self.bind(statement, params)
        cursor = self.connection.cursor()
        cursor.execute(sql, [self.adapted(value) for value in values])
        yield from self.fetch(cursor, extent)

    def fetch(self, cursor: Any, extent: Extent) -> Rows:
        if cursor.description:
            extent.columns = [column[0] for column in cursor.description]
            yield from iter(cursor.fetchone, None)
        else:
            extent.changed = max(cursor.rowcount, 0)

    def bind(self, statement: Statement, params: Mapping[str, Json]) -> tuple[str, list[Any]]:
        """The statement with the driver's own placeholders, and their values."""
        pieces = [piece.replace("%", "%%") for piece in statement.pieces] if self.mark == "%s" else statement.pieces
        sql, values = [pieces[0]], list[Any]()

        def mark(value: Json, place: Placeholder) -> str:
            values.append(self.value_at(value, place))
            return self.mark.format(len(values)) + self.cast(value)

        for place, piece in zip(statement.placeholders, pieces[1:], strict=True):
            value = params[place.name]
            if not place.lists:
                sql += mark(value, place), piece
            elif items := value if isinstance(value, list) else [value]:
                sql += "(", ", ".join(mark(item, place) for item in items), ")", piece
            else:
                sql += self.empty_list(sql.pop()), piece
        return "".join(sql), values

    def empty_list(self, before: str) -> str:
        """`before` is the text that ends with `IN`."""
        return f"{before}(SELECT NULL WHERE 1 = 0)"

    def value_at(self, value: Json, place: Placeholder) -> Any:
        return value

    def cast(self, value: Json) -> str:
        return ""

    def adapted(self, value: Any) -> Any:
        if isinstance(value, FileValue):
            return value.read()
        return json_text(value) if isinstance(value, list | dict) else value

    def commit(self) -> None:
        self.connection.commit()

    def interrupt(self) -> None:
        """Called on another thread, to stop the statement that is running."""
        if cancel := getattr(self.connection, "cancel", None):
            cancel()

    def close(self) -> None:
        """What was not committed is rolled back."""
        with suppress(Exception):  # it never opened, or has broken
            self.connection.close()

    def complaint(self, error: Exception) -> Complaint:
        is_lost = isinstance(error, self.dialect.dbapi.OperationalError | self.dialect.dbapi.InterfaceError | OSError)
        return Complaint(Trouble.LOST if is_lost else Trouble.REFUSED, one_line(str(error)))


def one_line(message: str) -> str:
    return " ".join(message.split())[:500]
