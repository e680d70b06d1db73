"""The row that each run has from its start until it is pruned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from secrets import token_hex
from typing import Any

import sqlalchemy as sa

from loomwire_engine.kinds.base import AWAITED, Failure
from loomwire_engine.store.columns import MAX_ID, NOW, JsonText
from loomwire_engine.store.database import counted, newest_first
from loomwire_engine.store.prepared import Prepared, Row, among, numbered
from loomwire_engine.store.statuses import EventStatus, RunStatus
from loomwire_engine.store.tables import calls, failed_events, runs
from loomwire_engine.values import format_iso
from loomwire_i18n import Reason, Refusal


@dataclass(frozen=True)
class RunRow:
    id: int
    key: str
    flow: str
    version: int
    title: str | None
    status: RunStatus
    pool: str
    starter: str
    authors: list[str]
    started_at: datetime
    ended_at: datetime | None
    failure: Failure | None  # without its data, which the continuation has
    linked: bool = False
    file: str | None = None  # that it was started from; none for a published flow

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "flow": self.flow,
            "title": self.title,
            "status": self.status.value,
            "starter": self.starter,
            "started_at": format_iso(self.started_at),
            "ended_at": self.ended_at and format_iso(self.ended_at),
        }


_COLUMNS = [column for column in runs.c if column.name != "continuation"]
_FAILURE = [column.name for column in _COLUMNS].index("failure")
_THE_RUN = runs.c.id == sa.bindparam("the_run")
_GET = Prepared(sa.select(*_COLUMNS).where(_THE_RUN))
_PEOPLE = Prepared(sa.select(runs.c.starter, runs.c.authors).where(_THE_RUN))
_NOW = Prepared(sa.select(NOW))
_CHANGE = Prepared(runs.update().where(_THE_RUN))
_ADD = Prepared(runs.insert().values(started_at=NOW).returning(runs.c.id, runs.c.started_at))


def _row(row: Row) -> RunRow:
    run = RunRow(*row)
    return run if run.failure is None else replace(run, failure=Failure.from_json(row[_FAILURE]))


def add(
    connection: sa.Connection,
    flow: str,
    version: int,
    pool: str,
    starter: str,
    author: str,
    *,
    linked: bool = False,
    file: str | None = None,
) -> RunRow:
    values = {"flow": flow, "version": version, "pool": pool, "starter": starter, "authors": [author], "linked": linked}
    key, status = token_hex(16), RunStatus.QUEUED
    [(run, at)] = _ADD.run(connection, values | {"key": key, "status": status, "file": file})
    return RunRow(run, key, flow, version, None, status, pool, starter, [author], at, None, None, linked, file)


def get(connection: sa.Connection, run: int) -> RunRow:
    row = _GET.first(connection, {"the_run": run}) if 0 < run <= MAX_ID else None
    if row is None:
        raise Refusal(Reason("run_unknown", run=run))
    return _row(row)


def people_behind(connection: sa.Connection, run: int) -> set[str]:
    """Its starter and its authors; nobody once it is pruned."""
    row = _PEOPLE.first(connection, {"the_run": run})
    return {row[0], *row[1]} if row else set()


def page(
    connection: sa.Connection, limit: int, before: int | None, status: RunStatus | None, flow: str | None
) -> list[RunRow]:
    wanted = {runs.c[name]: value for name, value in (("status", status), ("flow", flow)) if value is not None}
    filters = {column: column == value for column, value in wanted.items()}
    if len(filters) > 1 and connection.dialect.name == "sqlite":
        # SQLite keeps no statistics, and may pick the index that leads to more rows. A cast hides that one from it.
        counts = dict(zip(filters, connection.execute(sa.select(*map(counted, filters.values()))).one(), strict=True))
        commoner = max(counts, key=counts.__getitem__)
        filters[commoner] = sa.cast(commoner, commoner.type) == wanted[commoner]
    query = newest_first(sa.select(*_COLUMNS).where(*filters.values()), runs, limit, before)
    return [_row(row) for row in connection.execute(query)]


def recent(connection: sa.Connection, flow: str, file: str | None, limit: int) -> list[RunRow]:
    """Of the flows with that name. Once the file has runs of its own, those from other files are left out."""
    query = sa.select(*_COLUMNS).where(runs.c.flow == flow)
    if file and connection.execute(query.where(runs.c.file == file).limit(1)).first():
        query = query.where(sa.or_(runs.c.file == file, runs.c.file.is_(None)))
    return [_row(row) for row in connection.execute(newest_first(query, runs, limit, None))]


def change(connection: sa.Connection, run: int, **columns: Any) -> None:
    _CHANGE.run(connection, {"the_run": run, **columns})


def mark_running(connection: sa.Connection, ids: Sequence[int]) -> dict[int, Row]:
    """Gives each one's row as stored, for `running`. One that is damaged then fails its own run and no other."""
    return {row[0]: row for row in _mark_running(len(ids)).run(connection, numbered(ids))}


@cache
def _mark_running(count: int) -> Prepared:
    columns = runs.c["id", "key", "version", "pool", "starter", "started_at", "linked"]
    texts = (sa.type_coerce(each, sa.Text) for each in runs.c["flow", "title", "authors", "file"])
    chosen = runs.update().where(among(runs.c.id, count))
    return Prepared(chosen.values(status=RunStatus.RUNNING).returning(*columns, *texts))


def running(stored: Row) -> RunRow:
    run, key, version, pool, starter, at, linked, *texts = stored
    flow, title, authors, file = [each and JsonText.from_stored(each) for each in texts]
    return RunRow(
        run, key, flow, version, title, RunStatus.RUNNING, pool, starter, authors, at, None, None, linked, file
    )


def end(
    connection: sa.Connection, run: int, status: RunStatus, continuation: str, at: datetime, failure: Failure | None
) -> None:
    """The run's row takes over the continuation from its wait row."""
    stored = failure and replace(failure, data=None).to_json()
    change(connection, run, status=status, continuation=continuation, ended_at=at, failure=stored)


def last_continuation(connection: sa.Connection, run: int) -> str:
    continuation: str = connection.execute(sa.select(runs.c.continuation).where(runs.c.id == run)).scalar_one()
    return continuation


def remove_ended(connection: sa.Connection, before: datetime, limit: int) -> int:
    """Spares those with an open failed event, and those that their caller may yet turn to. Gives how many went."""
    is_open = sa.exists().where(failed_events.c.run == runs.c.id, failed_events.c.status == EventStatus.OPEN)
    caller = runs.alias()
    is_awaited = sa.exists().where(calls.c.run == runs.c.id, calls.c.mode.in_(AWAITED), caller.c.id == calls.c.caller)
    old = runs.c.ended_at <= before
    chosen = connection.scalars(sa.select(runs.c.id).where(old, ~is_open, ~is_awaited).limit(limit)).all()
    return connection.execute(runs.delete().where(runs.c.id.in_(chosen), old)).rowcount


def now(connection: sa.Connection) -> datetime:
    at: datetime = _NOW.run(connection, {})[0][0]
    return at
