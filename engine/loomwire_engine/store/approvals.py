"""Approvals: what was asked, of whom, and who decided what."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from loomwire_engine.kinds.base import Ask
from loomwire_engine.store.columns import MAX_ID, NOW
from loomwire_engine.store.database import newest_first
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import ApprovalStatus
from loomwire_engine.store.tables import approvals
from loomwire_engine.values import format_iso
from loomwire_engine.walk import PendingVisit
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
_THE_APPROVAL = approvals.c.id == sa.bindparam("the_approval")
_ADD = Prepared(approvals.insert())
_GET = Prepared(approvals.select().where(_THE_APPROVAL))
_OF_VISIT = Prepared(approvals.select().filter_by(run=sa.bindparam("run"), visit=sa.bindparam("visit")))
_SETTLE = approvals.update().where(_THE_APPROVAL, _PENDING).values(settled_at=NOW).returning(*approvals.c)
_DECIDE = Prepared(_SETTLE.where(approvals.c.deadline > NOW))
_EXPIRE = Prepared(_SETTLE.where(approvals.c.deadline <= NOW).values(status=approvals.c.on_expiry, expired=True))


def ask(connection: sa.Connection, run: RunRow, pending: PendingVisit, request: Ask) -> None:
    place = {"run": run.id, "flow": run.flow, "visit": pending.visit, "node": pending.node}
    question = {"title": request.title, "details": request.details, "deciders": request.deciders}
    terms = {"asked_at": pending.attempted_at, "deadline": request.deadline, "on_expiry": request.on_expiry.value}
    _ADD.run(connection, place | question | terms | {"status": ApprovalStatus.PENDING, "expired": False})


def get(connection: sa.Connection, approval: int) -> Approval:
    row = _GET.first(connection, {"the_approval": approval}) if 0 < approval <= MAX_ID else None
    if row is None:
        raise Refusal(Reason("approval_unknown", approval=approval))
    return Approval(*row)


def of_visit(connection: sa.Connection, run: int, visit: int) -> Approval:
    return Approval(*_OF_VISIT.run(connection, {"run": run, "visit": visit})[0])


def page(
    connection: sa.Connection, limit: int, before: int | None, pending_only: bool, run: int | None = None
) -> list[Approval]:
    query = approvals.select().where(_PENDING) if pending_only else approvals.select()
    query = query if run is None else query.where(approvals.c.run == run)
    return [Approval(*row) for row in connection.execute(newest_first(query, approvals, limit, before))]


def count_pending(connection: sa.Connection, run: int) -> int:
    return connection.execute(sa.select(sa.func.count()).where(approvals.c.run == run, _PENDING)).scalar_one()


def decide(
    connection: sa.Connection, approval: int, status: ApprovalStatus, by: str, comment: str | None
) -> Approval | None:
    """None if it was settled already, or its deadline has passed."""
    row = _DECIDE.first(connection, {"the_approval": approval, "status": status, "settled_by": by, "comment": comment})
    return Approval(*row) if row else None


def expire(connection: sa.Connection, approval: int) -> Approval | None:
    """None if it was settled already, or its deadline has not come."""
    row = _EXPIRE.first(connection, {"the_approval": approval})
    return Approval(*row) if row else None


def withdraw(connection: sa.Connection, run: int) -> None:
    update = approvals.update().where(approvals.c.run == run, _PENDING)
    connection.execute(update.values(status=ApprovalStatus.WITHDRAWN, settled_at=NOW))
