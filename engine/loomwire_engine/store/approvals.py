"""What was asked, of whom, and who decided what."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from loomwire_engine.kinds.base import Ask
from loomwire_engine.store.columns import MAX_ID, NOW
from loomwire_engine.store.database import newest_first
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import ApprovalStatus
from loomwire_engine.store.tables import approvals
from loomwire_engine.values import format_iso
from loomwire_engine.walk import Pending
from loomwire_i18n import Reason, Refusal


@dataclass(frozen=True)
class Approval:
    id: int
    run: int
    visit: int
    node: str
    flow: str
    title: str
    details: str
    deciders: list[str]
    asked_at: datetime
    deadline: datetime
    on_expiry: ApprovalStatus
    status: ApprovalStatus
    expired: bool
    settled_by: str | None
    settled_at: datetime | None
    comment: str | None

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "run": self.run,
            "flow": self.flow,
            "node": self.node,
            "title": self.title,
            "details": self.details,
            "deciders": self.deciders,
            "deadline": format_iso(self.deadline),
            "status": self.status.value,
            "expired": self.expired,
            "by": self.settled_by,
            "comment": self.comment,
        }


_PENDING = approvals.c.status == ApprovalStatus.PENDING
_ADD = approvals.insert()
_OF_VISIT = approvals.select().where(approvals.c.run == sa.bindparam("run"), approvals.c.visit == sa.bindparam("visit"))


def ask(connection: sa.Connection, run: RunRow, pending: Pending, request: Ask) -> None:
    place = {"run": run.id, "flow": run.flow, "visit": pending.visit, "node": pending.node}
    question = {"title": request.title, "details": request.details, "deciders": request.deciders}
    terms = {"asked_at": pending.attempted_at, "deadline": request.deadline, "on_expiry": request.on_expiry.value}
    connection.execute(_ADD, place | question | terms | {"status": ApprovalStatus.PENDING, "expired": False})


def get(connection: sa.Connection, approval: int) -> Approval:
    query = approvals.select().where(approvals.c.id == approval)
    row = connection.execute(query).first() if 0 < approval <= MAX_ID else None
    if row is None:
        raise Refusal(Reason("approval_unknown", approval=approval))
    return Approval(*row)


def of_visit(connection: sa.Connection, run: int, visit: int) -> Approval:
    return Approval(*connection.execute(_OF_VISIT, {"run": run, "visit": visit}).one())


def page(connection: sa.Connection, limit: int, before: int | None, pending_only: bool) -> list[Approval]:
    query = approvals.select().where(_PENDING) if pending_only else approvals.select()
    return [Approval(*row) for row in connection.execute(newest_first(query, approvals, limit, before))]


def decide(
    connection: sa.Connection, approval: int, status: ApprovalStatus, by: str, comment: str | None
) -> Approval | None:
    """None if it was settled already, or its deadline has passed."""
    return _settle(connection, approval, approvals.c.deadline > NOW, status=status, settled_by=by, comment=comment)


def expire(connection: sa.Connection, approval: int) -> Approval | None:
    """None if it was settled already, or its deadline has not come."""
    return _settle(connection, approval, approvals.c.deadline <= NOW, status=approvals.c.on_expiry, expired=True)


def _settle(
    connection: sa.Connection, approval: int, in_time: sa.ColumnElement[bool], **values: Any
) -> Approval | None:
    update = approvals.update().where(approvals.c.id == approval, _PENDING, in_time).values(settled_at=NOW, **values)
    row = connection.execute(update.returning(approvals)).mappings().first()
    return Approval(**row) if row else None


def withdraw(connection: sa.Connection, run: int) -> None:
    update = approvals.update().where(approvals.c.run == run, _PENDING)
    connection.execute(update.values(status=ApprovalStatus.WITHDRAWN, settled_at=NOW))
