"""A part of the queue that a worker serves, and the claiming of its rows."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import lru_cache
from secrets import token_hex
from typing import Self

import sqlalchemy as sa

from loomwire_engine.store import runs as run_rows
from loomwire_engine.store.columns import MILLISECOND, NOW
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.queue import LEASE_END, WISHES, Claim, Wishes
from loomwire_engine.store.statuses import DEFAULT_POOL, RunStatus
from loomwire_engine.store.tables import runs, waits

# Expired claims are looked for among this many due rows, the oldest, so that a backlog costs nothing.
HEAD_ROWS = 100


class Share:
    def __init__(self, *rows: sa.ColumnElement[bool]) -> None:
        self._rows = rows
        due = (waits.c.wake_at <= NOW, sa.or_(waits.c.start_by.is_(None), waits.c.start_by > NOW))
        free = sa.or_(waits.c.token.is_(None), waits.c.token == sa.bindparam("abandoned"))
        oldest = sa.select(waits.c.run).where(*rows, *due, free).order_by(waits.c.wake_at).limit(1)
        head = sa.select(waits.c.token, waits.c.wake_at).where(*rows, *due).order_by(waits.c.wake_at).limit(HEAD_ROWS)
        self._expired = Prepared(sa.select(first := head.subquery()).where(first.c.token.is_not(None)))
        claimed = {"token": sa.bindparam("new_token"), "wake_at": LEASE_END, "attempts": waits.c.attempts + 1}
        self._soonest = Prepared(
            sa.select(sa.func.min(waits.c.wake_at), NOW).where(*rows, waits.c.wake_at.is_not(None))
        )
        self._held = sa.select(waits.c.run).where(*rows, waits.c.token.is_not(None)).limit(1)
        self._claim = Prepared(
            waits.update()
            .where(waits.c.run == oldest.with_for_update(skip_locked=True).correlate(None).scalar_subquery(), *due)
            .values(woken=False, start_by=None, **claimed)
            .returning(waits.c.run, waits.c.continuation, waits.c.attempts, NOW, *WISHES)
        )

    @classmethod
    @lru_cache(maxsize=64)  # its statements are then compiled once
    def of_pool(cls, pool: str) -> Self:
        return cls(waits.c.pool == pool)

    @classmethod
    def of_run(cls, run: int) -> Self:
        return cls(waits.c.run == run)

    @classmethod
    def started_by(cls, run: int) -> Self:
        """Less those that were published to another pool, which means other machines."""
        own_pool = sa.select(runs.c.pool).where(runs.c.id == run).scalar_subquery()
        return cls(waits.c.root == run, sa.or_(waits.c.pool == DEFAULT_POOL, waits.c.pool == own_pool))

    def without(self, keys: Collection[str]) -> Self:
        """Less the runs that are known to need one of these keys."""
        others = (waits.c.needs_key.is_distinct_from(key) for key in sorted(keys))
        return type(self)(*self._rows, *others) if keys else self

    def time_to_next(self, connection: sa.Connection) -> timedelta | None:
        """How long until the next row is due, or None if there is none that time will make due."""
        [(soonest, now)] = self._soonest.run(connection, {})
        return None if soonest is None else soonest - now

    def is_being_walked(self, connection: sa.Connection) -> bool:
        return connection.scalar(self._held) is not None

    def expired_claims(self, connection: sa.Connection) -> list[tuple[str, datetime]]:
        """The token of each, and when its lease ran out."""
        return [(token, end) for token, end in self._expired.run(connection, {})]

    def claim(self, connection: sa.Connection, lease: timedelta, abandoned: str | None = None) -> Claim | None:
        """The one conditional update that comes before any effect. `abandoned` is an expired claim to take over."""
        token = token_hex(16)
        row = self._claim.first(connection, {"new_token": token, "lease": lease // MILLISECOND, "abandoned": abandoned})
        if row is None:
            return None
        run_rows.change(connection, row[0], status=RunStatus.RUNNING)
        return Claim(row[0], token, lease, row[1], row[2], Wishes(*row[4:]), row[3])
