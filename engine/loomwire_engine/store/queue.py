"""The wait rows: which run is due, who holds it, and what people have asked of it meanwhile.

Whoever changes a run locks its wait row first, and whoever may change several takes `calls.lock_ties` before that,
so that two transactions never wait for each other.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from loomwire_engine.store.columns import MILLISECOND, NOW
from loomwire_engine.store.database import Store, counted
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.tables import waits
from loomwire_i18n import Reason

# While this much of a lease is left it is not renewed, which spares most commits a write to the index.
FRESH_LEASE = 0.95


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
    in_line: bool


WISHES = [waits.c[name] for name in Wishes._fields]
LEASE_END = NOW + sa.bindparam("lease", type_=sa.BigInteger)
NOW_UNLESS_PAUSED = sa.case((sa.and_(waits.c.paused, waits.c.steps == 0), waits.c.wake_at), else_=NOW)
_MINE = sa.and_(waits.c.run == sa.bindparam("held_run"), waits.c.token == sa.bindparam("held_token"))
_RENEW = Prepared(waits.update().where(_MINE).values(wake_at=LEASE_END))
_LEASE_LEFT = sa.type_coerce(waits.c.wake_at - NOW, sa.BigInteger)
_HOLD = Prepared(sa.select(*WISHES, waits.c.attempts, NOW, _LEASE_LEFT).where(_MINE).with_for_update())
_WRITE = Prepared(waits.update().where(_MINE))
_ADD = Prepared(waits.insert().values(wake_at=NOW, attempts=0, steps=0, woken=False, paused=False, in_line=False))
_OF_RUN = waits.c.run == sa.bindparam("the_run")
_ROW = sa.select(*waits.c["continuation", "wake_at", "token", "paused", "trouble", "in_line"]).where(_OF_RUN)
_FIND, _LOCK = Prepared(_ROW), Prepared(_ROW.with_for_update())
_REMOVE = Prepared(waits.delete().where(_OF_RUN))
_EXPIRED = waits.c.start_by <= NOW
_ANY_EXPIRED = Prepared(sa.select(waits.c.run).where(_EXPIRED).order_by(waits.c.start_by).limit(1))
_TIMERS = Prepared(sa.select(counted(waits.c.wake_at.is_not(None))))


def _wish(wake_at: sa.ColumnElement[Any], **changes: Any) -> Prepared:
    """The wake time of a claimed row is its lease, and stays. A row in line has none."""
    wake_at = sa.case((sa.and_(waits.c.token.is_(None), ~waits.c.in_line), wake_at), else_=waits.c.wake_at)
    return Prepared(waits.update().where(_OF_RUN).values(wake_at=wake_at, **changes))


_WAKE = _wish(NOW_UNLESS_PAUSED, woken=True)
_PAUSE = _wish(sa.null(), paused=True, steps=0)
_RESUME = _wish(NOW, paused=False, steps=0, woken=True)
_ALLOW_STEP = _wish(NOW, steps=waits.c.steps + 1)


def enqueue(
    connection: sa.Connection, run: int, pool: str, continuation: str, root: int | None, start_by: datetime | None
) -> None:
    row = {"run": run, "pool": pool, "continuation": continuation, "root": root, "start_by": start_by}
    _ADD.run(connection, row)


def any_expired(connection: sa.Connection) -> bool:
    return _ANY_EXPIRED.first(connection, {}) is not None


def lock_expired(connection: sa.Connection, limit: int) -> Sequence[sa.Row[int, str, datetime]]:
    """Requests that no worker started in time: each one's run, continuation and deadline."""
    query = sa.select(waits.c.run, waits.c.continuation, waits.c.start_by).where(_EXPIRED)
    return connection.execute(query.order_by(waits.c.start_by).limit(limit).with_for_update()).all()


def hold(connection: sa.Connection, held: Claim) -> Held:
    """Locks the row, and leaves nearly a whole lease on it. Every transaction of a worker starts with this."""
    row = _HOLD.first(connection, _identity(held))
    if row is None:
        raise ClaimLost
    *wishes, attempts, now, left = row
    lease = held.lease // MILLISECOND
    if left < lease * FRESH_LEASE:
        _RENEW.run(connection, _identity(held) | {"lease": lease})
    return Held(Wishes(*wishes), attempts, now)


def renew(store: Store, held: Claim) -> None:
    """Does nothing if the claim is lost."""
    store.write_briefly(_RENEW, _identity(held) | {"lease": held.lease // MILLISECOND})


def write(connection: sa.Connection, held: Claim, **columns: Any) -> None:
    _WRITE.run(connection, _identity(held) | columns)


def leases_left(connection: sa.Connection, runs: Collection[int]) -> dict[str, timedelta]:
    """By the token of each claim on these runs."""
    query = sa.select(waits.c.token, _LEASE_LEFT).where(waits.c.run.in_(runs), waits.c.token.is_not(None))
    return {token: left * MILLISECOND for token, left in connection.execute(query)}


def _identity(held: Claim) -> dict[str, Any]:
    return {"held_run": held.run, "held_token": held.token}


def find(connection: sa.Connection, run: int, *, lock: bool = False) -> WaitRow | None:
    row = (_LOCK if lock else _FIND).first(connection, {"the_run": run})
    if row is None:
        return None
    continuation, wake_at, token, paused, trouble, in_line = row
    return WaitRow(continuation, wake_at, token is not None, paused, trouble and Reason.from_json(trouble), in_line)


def remove(connection: sa.Connection, run: int) -> None:
    _REMOVE.run(connection, {"the_run": run})


def wake(connection: sa.Connection, run: int, cut_short: str | None = None) -> None:
    """Only a hint: the run looks again at what it waits for. A paused run looks when it may move."""
    changes = {"cut_short": cut_short} if cut_short else {}
    _WAKE.run(connection, {"the_run": run, **changes})


def pause(connection: sa.Connection, run: int) -> None:
    _PAUSE.run(connection, {"the_run": run})


def resume(connection: sa.Connection, run: int) -> None:
    _RESUME.run(connection, {"the_run": run})


def allow_step(connection: sa.Connection, run: int) -> None:
    _ALLOW_STEP.run(connection, {"the_run": run})


def next_timers(connection: sa.Connection, limit: int) -> list[tuple[int, datetime]]:
    query = sa.select(waits.c.run, waits.c.wake_at).where(waits.c.wake_at.is_not(None)).order_by(waits.c.wake_at)
    return [(run, at) for run, at in connection.execute(query.limit(limit))]


def count_timers(connection: sa.Connection) -> int:
    """The runs that would go on by themselves if a worker were running, up to `MOST_COUNTED`."""
    count: int = _TIMERS.run(connection, {})[0][0]
    return count
