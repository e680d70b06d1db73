"""The queue of unfinished runs: which is due, who has claimed it, and what people have asked of it meanwhile.

Each has a row in `waits`. Whoever changes a run locks that row first, and whoever may change several takes
`calls.lock_linked_runs` before that, so that two transactions never wait for each other.
"""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, lru_cache
from secrets import token_hex
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from loomwire_engine.store import runs, tables
from loomwire_engine.store.columns import MILLISECOND, NOW
from loomwire_engine.store.database import Store, counted
from loomwire_engine.store.prepared import Prepared, Row, among, numbered
from loomwire_engine.store.statuses import DEFAULT_POOL
from loomwire_engine.store.tables import waits
from loomwire_engine.store.wakeups import note_due
from loomwire_i18n import Reason

# Expired claims are looked for among this many due rows, the oldest, so that a backlog costs nothing.
HEAD_ROWS = 100
# While this much of a lease is left it is not renewed, which spares most commits a write to the index.
FRESH_LEASE = 0.95


class ClaimLost(Exception):
    """Another worker took the run over, or it was cancelled. Whoever gets this writes nothing more."""


class Controls(NamedTuple):
    """What people have asked of a run, which its worker reads at every commit."""

    woken: bool
    paused: bool
    steps: int
    skip_wait: str | None

    @property
    def may_run(self) -> bool:
        return not self.paused or self.steps > 0


class Claim(NamedTuple):
    """A worker's sole right to execute a run, for as long as it renews the lease."""

    run: int
    token: str
    lease: timedelta
    continuation: str
    attempts: int
    controls: Controls
    at: datetime
    ticks: float  # this machine's steady clock at that time
    row: Row  # of `runs`, for `runs.running`


class ClaimStatus(NamedTuple):
    """A claimed row as it is at the start of a transaction."""

    controls: Controls
    attempts: int
    now: datetime


@dataclass(frozen=True)
class WaitRow:
    continuation: str
    wake_at: datetime | None
    claimed: bool
    paused: bool
    trouble: Reason | None
    held_back: bool


_CONTROLS = [waits.c[name] for name in Controls._fields]
_LEASE_END = NOW + sa.bindparam("lease", type_=sa.BigInteger)
_NOW_UNLESS_PAUSED = sa.case((sa.and_(waits.c.paused, waits.c.steps == 0), waits.c.wake_at), else_=NOW)
_MINE = sa.and_(waits.c.run == sa.bindparam("held_run"), waits.c.token == sa.bindparam("held_token"))
_RENEW = Prepared(waits.update().where(_MINE).values(wake_at=_LEASE_END))
# A row that is locked cannot be taken over, and its own worker may be in a long commit.
_UNLOCKED = sa.select(waits.c.run).where(_MINE).with_for_update(skip_locked=True).correlate(None).scalar_subquery()
_RENEW_IF_FREE = Prepared(waits.update().where(waits.c.run == _UNLOCKED).values(wake_at=_LEASE_END))
_LEASE_LEFT = sa.type_coerce(waits.c.wake_at - NOW, sa.BigInteger)
_HOLD = Prepared(sa.select(*_CONTROLS, waits.c.attempts, NOW, _LEASE_LEFT).where(_MINE).with_for_update())
_WRITE = Prepared(waits.update().where(_MINE))
_ADD = Prepared(waits.insert().values(wake_at=NOW, attempts=0, steps=0, woken=False, paused=False, held_back=False))
_OF_RUN = waits.c.run == sa.bindparam("the_run")
_ROW = sa.select(*waits.c["continuation", "wake_at", "token", "paused", "trouble", "held_back"]).where(_OF_RUN)
_FIND, _LOCK = Prepared(_ROW), Prepared(_ROW.with_for_update())
_REMOVE = Prepared(waits.delete().where(_OF_RUN))
_EXPIRED = waits.c.start_by <= NOW
_ANY_EXPIRED = Prepared(sa.select(waits.c.run).where(_EXPIRED).order_by(waits.c.start_by).limit(1))
_TIMERS = Prepared(sa.select(counted(waits.c.wake_at.is_not(None))))
_OF_FLOW = waits.c.limit_key == sa.bindparam("flow")
_FIRST_HELD_BACK = (
    sa.select(waits.c.run, waits.c.limit).where(_OF_FLOW, waits.c.held_back == sa.true()).order_by(waits.c.run).limit(1)
)
_COUNT_ADMITTED = sa.select(sa.func.count()).where(_OF_FLOW, waits.c.held_back == sa.false())


def _control(wake_at: sa.ColumnElement[Any], **changes: Any) -> Prepared:
    """The wake time of a claimed row is its lease, and stays. A held-back row has none."""
    wake_at = sa.case((sa.and_(waits.c.token.is_(None), ~waits.c.held_back), wake_at), else_=waits.c.wake_at)
    return Prepared(waits.update().where(_OF_RUN).values(wake_at=wake_at, **changes))


_WAKE = _control(_NOW_UNLESS_PAUSED, woken=True)
_PAUSE = _control(sa.null(), paused=True, steps=0)
_RESUME = _control(NOW, paused=False, steps=0, woken=True)
_ALLOW_STEP = _control(NOW, steps=waits.c.steps + 1)


def enqueue(
    connection: sa.Connection, run: int, pool: str, continuation: str, root: int | None, start_by: datetime | None
) -> None:
    row = {"run": run, "pool": pool, "continuation": continuation, "root": root, "start_by": start_by}
    _ADD.run(connection, row)
    note_due(connection)


def any_expired(connection: sa.Connection) -> bool:
    return _ANY_EXPIRED.first(connection, {}) is not None


def lock_expired(connection: sa.Connection, limit: int) -> Sequence[sa.Row[int, str, datetime]]:
    """Requests that no worker started in time: each one's run, continuation and deadline."""
    query = sa.select(waits.c.run, waits.c.continuation, waits.c.start_by).where(_EXPIRED)
    return connection.execute(query.order_by(waits.c.start_by).limit(limit).with_for_update()).all()


def lock_claim(connection: sa.Connection, claim: Claim) -> ClaimStatus:
    """Locks the row, and leaves nearly a whole lease on it. Every transaction of a worker starts with this."""
    row = _HOLD.first(connection, _identity(claim))
    if row is None:
        raise ClaimLost
    *controls, attempts, now, left = row
    lease = claim.lease // MILLISECOND
    if left < lease * FRESH_LEASE:
        _RENEW.run(connection, _identity(claim) | {"lease": lease})
    return ClaimStatus(Controls(*controls), attempts, now)


def renew(store: Store, claim: Claim) -> None:
    """Does nothing if the claim is lost, or its row is locked."""
    store.write_briefly(_RENEW_IF_FREE, _identity(claim) | {"lease": claim.lease // MILLISECOND})


def write(connection: sa.Connection, claim: Claim, **columns: Any) -> None:
    _WRITE.run(connection, _identity(claim) | columns)


def leases_left(connection: sa.Connection, run_ids: Collection[int]) -> dict[str, timedelta]:
    """By the token of each claim on these runs."""
    query = sa.select(waits.c.token, _LEASE_LEFT).where(waits.c.run.in_(run_ids), waits.c.token.is_not(None))
    return {token: left * MILLISECOND for token, left in connection.execute(query)}


def _identity(claim: Claim) -> dict[str, Any]:
    return {"held_run": claim.run, "held_token": claim.token}


def find(connection: sa.Connection, run: int, *, lock: bool = False) -> WaitRow | None:
    row = (_LOCK if lock else _FIND).first(connection, {"the_run": run})
    if row is None:
        return None
    continuation, wake_at, token, paused, trouble, held_back = row
    return WaitRow(continuation, wake_at, token is not None, paused, trouble and Reason.from_json(trouble), held_back)


def remove(connection: sa.Connection, run: int) -> None:
    _REMOVE.run(connection, {"the_run": run})


def wake(connection: sa.Connection, run: int, skip_wait: str | None = None) -> None:
    """Only a hint: the run looks again at what it waits for. A paused run looks when it may move."""
    changes = {"skip_wait": skip_wait} if skip_wait else {}
    _WAKE.run(connection, {"the_run": run, **changes})
    note_due(connection)


def pause(connection: sa.Connection, run: int) -> None:
    _PAUSE.run(connection, {"the_run": run})


def resume(connection: sa.Connection, run: int) -> None:
    _RESUME.run(connection, {"the_run": run})
    note_due(connection)


def allow_step(connection: sa.Connection, run: int) -> None:
    _ALLOW_STEP.run(connection, {"the_run": run})
    note_due(connection)


def next_timers(connection: sa.Connection, limit: int) -> list[tuple[int, datetime]]:
    query = sa.select(waits.c.run, waits.c.wake_at).where(waits.c.wake_at.is_not(None)).order_by(waits.c.wake_at)
    return [(run, at) for run, at in connection.execute(query.limit(limit))]


def count_timers(connection: sa.Connection) -> int:
    """The runs that would go on by themselves if a worker were running, up to `MOST_COUNTED`."""
    count: int = _TIMERS.run(connection, {})[0][0]
    return count


class QueueFilter:
    """Selects the wait rows that a worker serves, and claims them."""

    def __init__(self, *rows: sa.ColumnElement[bool]) -> None:
        self._rows = rows
        due = (waits.c.wake_at <= NOW, sa.or_(waits.c.start_by.is_(None), waits.c.start_by > NOW))
        free = sa.or_(waits.c.token.is_(None), waits.c.token == sa.bindparam("abandoned"))
        oldest = sa.select(waits.c.run, waits.c.continuation, waits.c.attempts, NOW, *_CONTROLS)
        oldest = oldest.where(*rows, *due, free).order_by(waits.c.wake_at).limit(sa.bindparam("most"))
        self._oldest = Prepared(oldest.with_for_update(skip_locked=True))
        head = sa.select(waits.c.token, waits.c.wake_at).where(*rows, *due).order_by(waits.c.wake_at).limit(HEAD_ROWS)
        self._expired = Prepared(sa.select(first := head.subquery()).where(first.c.token.is_not(None)))
        self._soonest = Prepared(
            sa.select(sa.func.min(waits.c.wake_at), NOW).where(*rows, waits.c.wake_at.is_not(None))
        )
        self._held = sa.select(waits.c.run).where(*rows, waits.c.token.is_not(None)).limit(1)

    @classmethod
    @lru_cache(maxsize=64)  # its statements are then compiled once
    def of_pool(cls, pool: str) -> Self:
        return cls(waits.c.pool == pool)

    @classmethod
    def of_run(cls, run: int) -> Self:
        return cls(waits.c.run == run)

    @classmethod
    def started_by(cls, run: int) -> Self:
        """The runs that one calls, less those published to another pool, which means other machines."""
        own_pool = sa.select(tables.runs.c.pool).where(tables.runs.c.id == run).scalar_subquery()
        return cls(waits.c.root == run, sa.or_(waits.c.pool == DEFAULT_POOL, waits.c.pool == own_pool))

    def without(self, keys: Collection[str]) -> Self:
        """This filter, less the runs that are known to need one of these keys."""
        others = (waits.c.needs_key.is_distinct_from(key) for key in sorted(keys))
        return type(self)(*self._rows, *others) if keys else self

    def time_to_next(self, connection: sa.Connection) -> timedelta | None:
        """How long until the next row is due, or None if there is none that time will make due."""
        [(soonest, now)] = self._soonest.run(connection, {})
        return None if soonest is None else soonest - now

    def has_claimed_rows(self, connection: sa.Connection) -> bool:
        return connection.scalar(self._held) is not None

    def expired_claims(self, connection: sa.Connection) -> list[tuple[str, datetime]]:
        """The token of each, and when its lease ran out."""
        return [(token, end) for token, end in self._expired.run(connection, {})]

    def claim(
        self, connection: sa.Connection, lease: timedelta, most: int = 1, abandoned: str | None = None
    ) -> list[Claim]:
        """Comes before any effect. The longest due are first. `abandoned` is an expired claim to take over."""
        rows = self._oldest.run(connection, {"most": most, "abandoned": abandoned})
        if not rows:
            return []
        ids, batch, ticks = [row[0] for row in rows], f"{token_hex(16)}.", time.monotonic()
        _claim(len(ids)).run(connection, numbered(ids) | {"batch": batch, "lease": lease // MILLISECOND})
        found = runs.mark_running(connection, ids)
        return [
            Claim(run, f"{batch}{run}", lease, state, attempts + 1, Controls(False, *asked), now, ticks, found[run])
            for run, state, attempts, now, _, *asked in rows
        ]


@cache
def _claim(count: int) -> Prepared:
    token = sa.bindparam("batch", type_=sa.Text) + sa.cast(waits.c.run, sa.Text)
    changes = {"token": token, "wake_at": _LEASE_END, "attempts": waits.c.attempts + 1}
    return Prepared(waits.update().where(among(waits.c.run, count)).values(woken=False, start_by=None, **changes))


def apply_limit(connection: sa.Connection, run: int, flow: str, limit: int) -> None:
    """Holds a queued run back while its flow is at its `limits.concurrent`. Needs `calls.lock_linked_runs`."""
    connection.execute(
        waits.update().where(waits.c.run == run).values(limit_key=flow, limit=limit, held_back=True, wake_at=None)
    )
    admit_held_back(connection, flow)


def admit_held_back(connection: sa.Connection, flow: str) -> None:
    """Makes held-back runs due, oldest first, each by the limit of its own version. Needs `calls.lock_linked_runs`."""
    of_flow = {"flow": flow}
    while first := connection.execute(_FIRST_HELD_BACK, of_flow).first():
        run, limit = first
        if connection.scalar(_COUNT_ADMITTED, of_flow) >= limit:
            return
        connection.execute(waits.update().where(waits.c.run == run).values(held_back=False, wake_at=_NOW_UNLESS_PAUSED))
        note_due(connection)
