"""The rounds of a run's parallel loops: a row for each, so that a step in one costs the same however many there are.

Whoever writes here holds the lock on the run's wait row, or the run has failed.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from loomwire_engine.store.columns import NOW
from loomwire_engine.store.database import insert
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.statuses import ApprovalStatus, RoundStatus
from loomwire_engine.store.tables import approvals, round_hints, rounds
from loomwire_engine.walk.parallel import RoundKey


class RoundRow(NamedTuple):
    key: RoundKey
    status: RoundStatus
    state: str
    wake_at: datetime | None = None
    awaits: int | None = None
    skip_wait: bool = False


_VALUES = RoundRow._fields[1:]
_OF_RUN = rounds.c.run == sa.bindparam("the_run")
_OF_FORK = sa.and_(_OF_RUN, rounds.c.fork == sa.bindparam("the_fork"))
_UNDER = sa.and_(_OF_RUN, rounds.c.fork >= sa.bindparam("the_fork"), rounds.c.fork < sa.bindparam("beyond"))
_ROWS = sa.select(rounds.c.fork, rounds.c.number, *rounds.c[_VALUES])
_UNFINISHED = rounds.c.status != RoundStatus.DONE
_DUE = _ROWS.where(_OF_RUN, rounds.c.wake_at <= NOW).order_by(rounds.c.wake_at).limit(sa.bindparam("limit"))
_ANY = Prepared(sa.select(rounds.c.number).where(_OF_RUN).limit(1))
_HINTS = round_hints.c.run == sa.bindparam("the_run")
_HINTED = rounds.update().where(_OF_RUN, rounds.c.awaits.in_(sa.select(round_hints.c.visit).where(_HINTS)))
_REMOVE = rounds.delete().where(_UNDER).returning(rounds.c.awaits)
_WITHDRAW = (
    approvals.update()
    .filter_by(run=sa.bindparam("the_run"), visit=sa.bindparam("the_visit"), status=ApprovalStatus.PENDING)
    .values(status=ApprovalStatus.WITHDRAWN, settled_at=NOW)
)


def _read(connection: sa.Connection, query: sa.Select[*tuple[Any, ...]], values: dict[str, Any]) -> list[RoundRow]:
    return [RoundRow(RoundKey(fork, number), *rest) for fork, number, *rest in connection.execute(query, values)]


def _under(run: int, fork: str) -> dict[str, Any]:
    return {"the_run": run, "the_fork": fork, "beyond": f"{fork}/"}  # those inside go on with ".", which is less


def save(connection: sa.Connection, run: int, rows: Sequence[RoundRow]) -> None:
    if rows:
        adding = insert(connection, rounds)
        saving = adding.on_conflict_do_update(
            rounds.primary_key, set_={name: adding.excluded[name] for name in _VALUES}
        )
        connection.execute(
            saving, [{"run": run, **row.key._asdict(), **dict(zip(_VALUES, row[1:], strict=True))} for row in rows]
        )


def get(connection: sa.Connection, run: int, key: RoundKey) -> RoundRow:
    query = _ROWS.where(_OF_FORK, rounds.c.number == key.number)
    return _read(connection, query, {"the_run": run, "the_fork": key.fork})[0]


def due(connection: sa.Connection, run: int, limit: int) -> list[RoundRow]:
    return _read(connection, _DUE, {"the_run": run, "limit": limit})


def next_wake(connection: sa.Connection, run: int) -> datetime | None:
    query = sa.select(sa.func.min(rounds.c.wake_at)).where(_OF_RUN, rounds.c.wake_at.is_not(None))
    soonest: datetime | None = connection.scalar(query, {"the_run": run})
    return soonest


def unfinished(connection: sa.Connection, run: int) -> list[RoundRow]:
    """Each after its owner, and in the order of the items."""
    return sorted(_read(connection, _ROWS.where(_OF_RUN, _UNFINISHED), {"the_run": run}), key=lambda row: row.key.order)


def any_acting(connection: sa.Connection, run: int, fork: str) -> bool:
    """Whether an action is under way in a fork's rounds, however deep."""
    acting = sa.exists().where(_UNDER, rounds.c.status.in_((RoundStatus.ACTING, RoundStatus.CALLING)))
    return bool(connection.scalar(sa.select(acting), _under(run, fork)))


def first_failed(connection: sa.Connection, run: int, fork: str) -> RoundRow:
    query = _ROWS.where(_OF_FORK, rounds.c.status == RoundStatus.FAILED).order_by(rounds.c.number).limit(1)
    return _read(connection, query, {"the_run": run, "the_fork": fork})[0]


def collected(connection: sa.Connection, run: int, fork: str) -> Iterable[str]:
    query = sa.select(rounds.c.state).where(_OF_FORK).order_by(rounds.c.number)
    return connection.scalars(query, {"the_run": run, "the_fork": fork}).all()


def remove(connection: sa.Connection, run: int, fork: str) -> None:
    """With the rounds inside them. What they were still asking is withdrawn."""
    awaited = connection.scalars(_REMOVE, _under(run, fork)).all()
    if asked := [{"the_run": run, "the_visit": visit} for visit in awaited if visit is not None]:
        connection.execute(_WITHDRAW, asked)


def hint(connection: sa.Connection, run: int, *visits: int) -> None:
    """Tells the rounds that await these visits, if the run has rounds."""
    if _ANY.first(connection, {"the_run": run}):
        hints = [{"run": run, "visit": visit} for visit in visits]
        connection.execute(insert(connection, round_hints).on_conflict_do_nothing(), hints)


def has_hints(connection: sa.Connection, run: int) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(_HINTS)), {"the_run": run}))


def take_hints(connection: sa.Connection, run: int) -> None:
    connection.execute(_HINTED.values(wake_at=NOW), {"the_run": run})
    connection.execute(round_hints.delete().where(_HINTS), {"the_run": run})


def skip_waits(connection: sa.Connection, run: int) -> None:
    """Ends every round's delay, or its wait before another attempt."""
    timed = (rounds.c.status == RoundStatus.WAITING, rounds.c.wake_at.is_not(None), rounds.c.awaits.is_(None))
    connection.execute(rounds.update().where(_OF_RUN, *timed).values(wake_at=NOW, skip_wait=True), {"the_run": run})
