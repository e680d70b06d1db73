"""The wait rows: which run is due, who holds it, and what people have asked of it meanwhile.

Whoever changes a run locks its wait row first, so that two transactions never wait for each other.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import uuid4

import sqlalchemy as sa

from loomwire_engine.store.columns import MILLISECOND, NOW
from loomwire_engine.store.tables import waits
from loomwire_i18n import Reason


class ClaimLost(Exception):
    """Another worker took the run over, or it was cancelled. Whoever gets this writes nothing more."""


class Wishes(NamedTuple):
    woken: bool
    paused: bool
    steps: int
    cut_short: str | None

    @property
    def may_move(self) -> bool:
        return not self.paused or self.steps > 0


@dataclass(frozen=True)
class Claim:
    run: int
    token: str
    lease: timedelta
    continuation: str
    attempts: int
    wishes: Wishes
    at: datetime


class Held(NamedTuple):
    wishes: Wishes
    attempts: int
    now: datetime


@dataclass(frozen=True)
class WaitRow:
    continuation: str
    wake_at: datetime | None
    claimed: bool
    paused: bool
    trouble: Reason | None


_WISHES = [waits.c[name] for name in Wishes._fields]
_LEASE_END = NOW + sa.bindparam("lease", type_=sa.BigInteger)
_MINE = sa.and_(waits.c.run == sa.bindparam("held_run"), waits.c.token == sa.bindparam("held_token"))
_RENEW = waits.update().where(_MINE).values(wake_at=_LEASE_END).returning(*_WISHES, waits.c.attempts, NOW)
_WRITE = waits.update().where(_MINE)


def _served(pool: str, run: int | None) -> sa.ColumnElement[bool]:
    return waits.c.pool == pool if run is None else waits.c.run == run


def enqueue(connection: sa.Connection, run: int, pool: str, continuation: str) -> None:
    row = {"run": run, "pool": pool, "continuation": continuation, "attempts": 0, "steps": 0}
    connection.execute(waits.insert().values(wake_at=NOW), row | {"woken": False, "paused": False})


def time_to_next(connection: sa.Connection, pool: str, run: int | None) -> timedelta | None:
    """How long until the next row is due, or None if there is none that time will make due."""
    soonest, now = connection.execute(sa.select(sa.func.min(waits.c.wake_at), NOW).where(_served(pool, run))).one()
    return None if soonest is None else soonest - now


def claim(connection: sa.Connection, pool: str, run: int | None, lease: timedelta) -> Claim | None:
    """The one conditional update that comes before any effect. A lease that ran out makes its row due again."""
    due = waits.c.wake_at <= NOW
    oldest = sa.select(waits.c.run).where(_served(pool, run), due).order_by(waits.c.wake_at).limit(1)
    token = uuid4().hex
    row = connection.execute(
        waits.update()
        .where(waits.c.run == oldest.with_for_update(skip_locked=True).correlate(None).scalar_subquery(), due)
        .values(token=token, wake_at=_LEASE_END, attempts=waits.c.attempts + 1, woken=False)
        .returning(waits.c.run, waits.c.continuation, waits.c.attempts, NOW, *_WISHES),
        {"lease": lease // MILLISECOND},
    ).first()
    return Claim(row[0], token, lease, row[1], row[2], Wishes(*row[4:]), row[3]) if row else None


def hold(connection: sa.Connection, held: Claim) -> Held:
    """Renews the lease and locks the row. Every transaction of a worker starts with this."""
    row = connection.execute(_RENEW, _identity(held) | {"lease": held.lease // MILLISECOND}).first()
    if row is None:
        raise ClaimLost
    return Held(Wishes(*row[:-2]), row[-2], row[-1])


def write(connection: sa.Connection, held: Claim, **columns: Any) -> None:
    connection.execute(_WRITE, _identity(held) | columns)


def tokens(connection: sa.Connection, runs: Collection[int]) -> set[str]:
    return set(connection.scalars(sa.select(waits.c.token).where(waits.c.run.in_(runs))))


def _identity(held: Claim) -> dict[str, Any]:
    return {"held_run": held.run, "held_token": held.token}


def find(connection: sa.Connection, run: int, *, lock: bool = False) -> WaitRow | None:
    query = waits.select().where(waits.c.run == run)
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None:
        return None
    trouble = row.trouble and Reason.from_json(row.trouble)
    return WaitRow(row.continuation, row.wake_at, row.token is not None, row.paused, trouble)


def remove(connection: sa.Connection, run: int) -> None:
    connection.execute(waits.delete().where(waits.c.run == run))


def wake(connection: sa.Connection, run: int, cut_short: str | None = None) -> None:
    """Only a hint: the run looks again at what it waits for. A paused run looks when it may move."""
    changes = {"cut_short": cut_short} if cut_short else {}
    standing = sa.and_(waits.c.paused, waits.c.steps == 0)
    _wish(connection, run, sa.case((standing, waits.c.wake_at), else_=NOW), woken=True, **changes)


def pause(connection: sa.Connection, run: int) -> None:
    _wish(connection, run, sa.null(), paused=True, steps=0)


def resume(connection: sa.Connection, run: int) -> None:
    _wish(connection, run, NOW, paused=False, steps=0, woken=True)


def allow_step(connection: sa.Connection, run: int) -> None:
    _wish(connection, run, NOW, steps=waits.c.steps + 1)


def _wish(connection: sa.Connection, run: int, wake_at: sa.ColumnElement[Any], **changes: Any) -> None:
    """The wake time of a claimed row is its lease, and stays."""
    wake_at = sa.case((waits.c.token.is_(None), wake_at), else_=waits.c.wake_at)
    connection.execute(waits.update().where(waits.c.run == run).values(wake_at=wake_at, **changes))


def count_timers(connection: sa.Connection) -> int:
    """The runs that would go on by themselves if a worker were running."""
    return connection.execute(sa.select(sa.func.count()).where(waits.c.wake_at.is_not(None))).scalar_one()
