"""Which run called which, and who is to hear how it ended."""

from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from loomwire_engine.kinds.base import AWAITED, CallMode
from loomwire_engine.store.columns import MAX_ID
from loomwire_engine.store.database import Lock, lock
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.tables import calls, runs


@dataclass(frozen=True)
class CallOrigin:
    """Where a called run comes from."""

    caller: int
    visit: int
    node: str
    root: int  # the run that nobody called, at the top of the chain
    depth: int
    mode: CallMode
    callback: str | None = None  # the flow to start when this run ends
    is_callback: bool = False  # started by the end of a call in the mode `callback`
    digest: str | None = None  # of the request


@dataclass(frozen=True)
class CallLink:
    """A call as one of its two runs sees it. `run`, `flow` and `status` are the other's, `node` is the caller's."""

    run: int
    flow: str
    status: RunStatus
    node: str
    visit: int
    mode: CallMode
    is_callback: bool

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


_ORIGIN = sa.select(*(calls.c[name] for name in CallOrigin.__dataclass_fields__)).where(
    calls.c.run == sa.bindparam("run")
)
_MADE_BY = calls.c.caller == sa.bindparam("caller")
_LAST_OF_VISIT = sa.select(sa.func.max(calls.c.run)).where(
    _MADE_BY, calls.c.visit == sa.bindparam("visit"), ~calls.c.is_callback
)
_LINK = sa.select(runs.c.id, runs.c.flow, runs.c.status, calls.c.node, calls.c.visit, calls.c.mode, calls.c.is_callback)
_AWAITED = sa.select(calls.c.run).join(runs).where(_MADE_BY, calls.c.mode.in_(AWAITED)).order_by(calls.c.run)


def lock_linked_runs(connection: sa.Connection) -> None:
    """Comes first in a transaction that may lock several runs' wait rows, so that no two wait for each other."""
    lock(connection, Lock.LINKED_RUNS)


def add(connection: sa.Connection, run: int, origin: CallOrigin) -> None:
    connection.execute(calls.insert(), asdict(origin) | {"run": run, "reported": False})


def origin_of(connection: sa.Connection, run: int) -> CallOrigin | None:
    row = connection.execute(_ORIGIN, {"run": run}).first() if 0 < run <= MAX_ID else None
    return CallOrigin(*row) if row else None


def last_of_visit(connection: sa.Connection, caller: int, visit: int) -> int | None:
    found: int | None = connection.scalar(_LAST_OF_VISIT, {"caller": caller, "visit": visit})
    return found


def set_reported(connection: sa.Connection, run: int, reported: bool) -> None:
    connection.execute(calls.update().where(calls.c.run == run).values(reported=reported))


def unreported(connection: sa.Connection, caller: int) -> list[int]:
    """The called runs whose failure still waits for their caller."""
    query = _AWAITED.where(~calls.c.reported, runs.c.status.in_((RunStatus.FAILED, RunStatus.FAULTED)))
    return list(connection.scalars(query, {"caller": caller}))


def unfinished(connection: sa.Connection, caller: int) -> list[int]:
    """The called runs that go on only for their caller's sake."""
    return list(connection.scalars(_AWAITED.where(runs.c.ended_at.is_(None)), {"caller": caller}))


def made_by(connection: sa.Connection, caller: int) -> list[CallLink]:
    query = _LINK.join_from(calls, runs).where(_MADE_BY).order_by(calls.c.run)
    return [CallLink(*row) for row in connection.execute(query, {"caller": caller})]


def caller_of(connection: sa.Connection, run: int) -> CallLink | None:
    """None also once the caller is pruned."""
    query = _LINK.join_from(calls, runs, calls.c.caller == runs.c.id).where(calls.c.run == run)
    row = connection.execute(query).first()
    return CallLink(*row) if row else None
