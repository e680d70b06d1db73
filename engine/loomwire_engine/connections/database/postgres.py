"""PostgreSQL, through psycopg. The server binds the parameters."""

import re
from collections.abc import Mapping
from contextlib import closing
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.generators import execute
from psycopg.pq import DiagnosticField, Format
from psycopg.types.json import set_json_loads
from psycopg.types.multirange import MultirangeInfo
from psycopg.types.range import RangeInfo
from psycopg.types.string import TextLoader
from sqlalchemy import URL

from loomwire_engine.connections.database.driver import Complaint, DatabaseDriver, Extent, Rows, Trouble, one_line
from loomwire_engine.connections.database.statements import Statement
from loomwire_engine.values import FileValue, Json, JsonInvalid, dump_json, parse_json

_TYPE_UNKNOWN = b"42P18"
_BUSY = ("40001", "40P01", "55P03")
_LOST = ("08", "53", "57", "58")  # classes: the connection, resources, a shutdown, the system
_RANGES = [each.oid for each in psycopg.adapters.types if isinstance(each, RangeInfo | MultirangeInfo)]
_UNCAST = " /* of any type */"  # follows a parameter, so that it cannot be confused with a $1 inside a literal
_LONGEST_MILLISECONDS = 2**31 - 1


class _Description(NamedTuple):
    sql: str  # with a cast on each parameter whose type the server could not tell
    columns: list[str] | None  # none if it gives no rows
    arrays: set[int]  # the parameters that must be arrays, from 0


class _MomentLoader(Loader):
    """Gives the server's own words for what Python has no value for, such as `infinity`."""

    def __init__(self, oid: int, context: Any = None) -> None:
        super().__init__(oid, context)
        usual = psycopg.adapters.get_loader(oid, Format.TEXT)
        assert usual
        self._usual = usual(oid, context)

    def load(self, data: Buffer) -> Any:
        try:
            return self._usual.load(data)
        except psycopg.DataError:
            return bytes(data).decode()


class PostgresDriver(DatabaseDriver):
    undoes_everything = True
    read_only = "SET TRANSACTION READ ONLY"

    def __init__(self, url: URL, timeout: timedelta) -> None:
        super().__init__(url, timeout)
        self.mark = "${}"
        self._descriptions: dict[str, _Description] = {}
        self._sql = ""

    def connect(self, *, may_create: bool) -> None:
        _, given = self.dialect.create_connect_args(self.url)
        options: dict[str, Any] = {"connect_timeout": self.connect_seconds, "application_name": "Loomwire", **given}
        # Statements are not prepared under a name, which a pooler would hand to another client.
        options |= {"client_encoding": "utf8", "context": None, "autocommit": True, "prepare_threshold": None}
        self.connection = psycopg.connect(cursor_factory=psycopg.RawCursor, **options)
        set_json_loads(_json, self.connection)
        for name in ("interval", *_RANGES):
            self.connection.adapters.register_loader(name, TextLoader)
        for name in ("date", "time", "timetz", "timestamp", "timestamptz"):
            self.connection.adapters.register_loader(name, _MomentLoader)

    def begin(self, *, writes: bool) -> None:
        # The server's own limits end the work and free its locks if the worker has died.
        limit = min(round(self.seconds * 1000) + 1000, _LONGEST_MILLISECONDS)
        self.connection.execute(
            "BEGIN; SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = iso_8601;"
            f"SET LOCAL statement_timeout = {limit}; SET LOCAL idle_in_transaction_session_timeout = {limit}"
        )

    def run(self, statement: Statement, params: Mapping[str, Json], extent: Extent) -> Rows:
        sql, values = self.bind(statement, params)
        if sql not in self._descriptions:
            self._descriptions[sql] = self._describe(sql)
        self._sql, columns, arrays = self._descriptions[sql]
        values = [self._array(each) if index in arrays else self.adapted(each) for index, each in enumerate(values)]
        with self.connection.cursor() as cursor:
            if columns is None:
                extent.changed = max(cursor.execute(self._sql, values).rowcount, 0)
                return
            extent.columns = columns
            with closing(cursor.stream(self._sql, values)) as rows:
                yield from rows

    def _describe(self, sql: str) -> _Description:
        """Asks the server what the statement takes and gives, without running it. A mistake shows when it is run."""
        server = self.connection.pgconn
        while True:
            with self.connection.transaction(force_rollback=True):
                # The calls that send and wait in one can hold the GIL, and would stop the whole worker.
                server.send_prepare(b"", sql.encode())
                (prepared,) = self.connection.wait(execute(server))
                if not (state := prepared.error_field(DiagnosticField.SQLSTATE)):
                    server.send_describe_prepared(b"")
                    (found,) = self.connection.wait(execute(server))
                    columns = [found.fname(index).decode() for index in range(found.nfields)]
                    return _Description(sql, columns or None, self._arrays(found))
            # As in `:name IS NULL`. Such a value can only be a text or null, since the others have a cast.
            number = re.search(rb"\$(\d+)", prepared.error_field(DiagnosticField.MESSAGE_PRIMARY) or b"")
            mark = f"${int(number[1])}" if number and state == _TYPE_UNKNOWN else None
            if mark is None or f"{mark}{_UNCAST}" not in sql:
                return _Description(sql, None, set())
            sql = sql.replace(f"{mark}{_UNCAST}", f"{mark}::text")

    def _arrays(self, described: Any) -> set[int]:
        types = [described.param_type(index) for index in range(described.nparams)]
        if not types:
            return set()
        asking = "SELECT oid FROM pg_catalog.pg_type WHERE typcategory = 'A' AND oid = ANY($1::oid[])"
        arrays = {oid for (oid,) in self.connection.execute(asking, [list(set(types))])}
        return {index for index, oid in enumerate(types) if oid in arrays}

    def empty_list(self, before: str) -> str:
        """No subquery is empty for values of every type, but an array is."""
        start = before.rstrip()[: -len("in")]
        if negated := re.search(r"\bnot\s+\Z", start, re.IGNORECASE):
            return f"{start[: negated.start()]} <> ALL('{{}}')"
        return f"{start} = ANY('{{}}')"

    def cast(self, value: Json) -> str:
        """A number has the type that it would have if it were written out. A text takes the type that its place has."""
        if isinstance(value, bool):
            return "::boolean"
        if isinstance(value, int) and -(2**63) <= value < 2**63:
            return "::int4" if -(2**31) <= value < 2**31 else "::int8"
        if isinstance(value, FileValue):
            return "::bytea"
        return "::numeric" if isinstance(value, int | Decimal) else _UNCAST

    def adapted(self, value: Any) -> Any:
        return dump_json(value) if isinstance(value, int | Decimal) else super().adapted(value)

    def _array(self, value: Json) -> Any:
        return [self._array(item) for item in value] if isinstance(value, list) else self.adapted(value)

    def interrupt(self) -> None:
        self.connection.cancel_safe(timeout=self.connect_seconds)

    def complaint(self, error: Exception) -> Complaint:
        if not (isinstance(error, psycopg.Error) and error.sqlstate):
            is_lost = self.connection is None or self.connection.closed
            return Complaint(Trouble.LOST if is_lost else Trouble.REFUSED, one_line(str(error)))
        said, state = error.diag, error.sqlstate
        trouble = Trouble.LOST if state.startswith(_LOST) or self.connection.closed else Trouble.REFUSED
        message = ". ".join(one_line(part) for part in (said.message_primary, said.message_detail) if part)
        lines_in = self._sql.count("\n", 0, int(said.statement_position or 0))
        return Complaint(Trouble.BUSY if state in _BUSY else trouble, message, state, lines_in)


def _json(content: str | bytes) -> Json:
    try:
        return parse_json(content)
    except JsonInvalid:  # a key is there twice, or it is beyond what a flow can hold
        return content if isinstance(content, str) else content.decode()
