"""Failures that nobody caught, kept for a person to deal with. The run's row has their continuation."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from loomwire_engine.kinds.base import Failure
from loomwire_engine.store.columns import MAX_ID, NOW
from loomwire_engine.store.database import newest_first
from loomwire_engine.store.statuses import EventStatus
from loomwire_engine.store.tables import failed_events, runs
from loomwire_engine.values import format_iso
from loomwire_i18n import Reason, Refusal


@dataclass(frozen=True)
class FailedEvent:
    id: int
    run: int
    failure: Failure
    attempts: int
    at: datetime
    status: EventStatus
    flow: str

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "run": self.run,
            "flow": self.flow,
            "node": self.failure.node,
            "code": self.failure.code,
            "message": str(self.failure.reason),
            "attempts": self.attempts,
            "at": format_iso(self.at),
            "status": self.status.value,
        }


_OPEN = failed_events.c.status == EventStatus.OPEN
_ALL = sa.select(failed_events, runs.c.flow).join_from(failed_events, runs)


def _event(row: sa.Row[*tuple[Any, ...]]) -> FailedEvent:
    return replace(FailedEvent(*row), failure=Failure.from_json(row.failure))


def add(connection: sa.Connection, run: int, failure: Failure, attempts: int) -> None:
    row = {"run": run, "failure": replace(failure, data=None).to_json(), "attempts": attempts}
    connection.execute(failed_events.insert().values(at=NOW, status=EventStatus.OPEN, **row))


def get(connection: sa.Connection, event: int) -> FailedEvent:
    row = connection.execute(_ALL.where(failed_events.c.id == event)).first() if 0 < event <= MAX_ID else None
    if row is None:
        raise Refusal(Reason("failed_event_unknown", event=event))
    return _event(row)


def open_of_run(connection: sa.Connection, run: int) -> FailedEvent | None:
    row = connection.execute(_ALL.where(failed_events.c.run == run, _OPEN)).first()
    return _event(row) if row else None


def page(connection: sa.Connection, limit: int, before: int | None) -> list[FailedEvent]:
    """The open ones."""
    return [_event(row) for row in connection.execute(newest_first(_ALL.where(_OPEN), failed_events, limit, before))]


def close(connection: sa.Connection, event: int, status: EventStatus) -> FailedEvent:
    """One conditional update, so that of two people who resubmit together only one does."""
    found = get(connection, event)
    update = failed_events.update().where(failed_events.c.id == event, _OPEN).values(status=status)
    if not connection.execute(update).rowcount:
        raise Refusal(Reason("failed_event_closed", event=event))
    return replace(found, status=status)
