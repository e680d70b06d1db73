"""The states from which a failed run went on, for its replay. Its first row is the state in which it began."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.store.rounds import RoundRow
from loomwire_engine.store.tables import ledger, repairs


class Repair(NamedTuple):
    entries: int  # how many the ledger had by then
    version: int
    continuation: str
    rounds: list[tuple[str, int, str]] | None


def of_run(connection: sa.Connection, run: int) -> list[Repair]:
    query = sa.select(*repairs.c[Repair._fields]).where(repairs.c.run == run).order_by(repairs.c.id)
    return [Repair(*row) for row in connection.execute(query)]


def has_beginning(connection: sa.Connection, run: int) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(repairs.c.run == run))))


def add_beginning(connection: sa.Connection, run: int, version: int, continuation: str) -> None:
    connection.execute(repairs.insert(), {"run": run, "entries": 0, "version": version, "continuation": continuation})


def add(connection: sa.Connection, run: int, version: int, continuation: str, rounds: Sequence[RoundRow]) -> None:
    entries = sa.select(sa.func.count()).where(ledger.c.run == run).scalar_subquery()
    states = {"continuation": continuation, "rounds": [[*row.key, row.state] for row in rounds] or None}
    connection.execute(repairs.insert().values(run=run, entries=entries, version=version, **states))
