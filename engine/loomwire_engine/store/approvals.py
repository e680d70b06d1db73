"""Approvals: what was asked, of whom, and who decided what."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from loomwire_engine.kinds.base import Ask
from loomwire_engine.kinds.base.asking import DetailTable, defaults_of, hidden_among, masked_values
from loomwire_engine.kinds.base.inputs import Input
from loomwire_engine.store import approval_mails, inbox
from loomwire_engine.store.columns import MAX_ID, NOW
from loomwire_engine.store.database import newest_first
from loomwire_engine.store.packing import Unpacker, ValueView
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import ApprovalStatus
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.store.tables import approvals
from loomwire_engine.values import FileValue, Json, JsonInvalid, format_iso, parse_json, stored_json
from loomwire_engine.values.hidden import Hidden
from loomwire_engine.values.json import leaves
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
    # These are masked, as the title is.
    fields: tuple[Input, ...] = ()
    table: DetailTable | None = None
    files: tuple[FileValue, ...] = ()
    corrections: dict[str, Json] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, Json]:
        """Of its fields, as they stand."""
        return defaults_of(self.fields) | self.corrections

    def text_and_table(self) -> tuple[str, DetailTable | None]:
        """What to show. Details that are an object, or a list of them, make a table if there is no other."""
        if self.table is None and self.details.startswith(('{"', '[{"')):
            with suppress(JsonInvalid):
                value = parse_json(self.details)
                assert isinstance(value, dict | list)
                if not (table := DetailTable.of(value)).left_out:
                    return "", table
        return self.details, self.table

    def to_json(self) -> dict[str, Any]:
        extras = {
            "fields": self.values,
            "table": self.table and self.table._asdict(),
            "files": [file.facts() for file in self.files],
        }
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
        } | {key: value for key, value in extras.items() if value}


class ApprovalOutcome(NamedTuple):
    """As much of an approval as its run needs in order to go on."""

    deadline: datetime
    status: ApprovalStatus
    expired: bool
    settled_by: str | None
    settled_at: datetime | None
    comment: str | None
    is_corrected: bool


_PENDING = approvals.c.status == ApprovalStatus.PENDING
_THE_APPROVAL = approvals.c.id == sa.bindparam("the_approval")
_ADD = Prepared(approvals.insert())
_GET = Prepared(approvals.select().where(_THE_APPROVAL))
_THE_VISIT = approvals.c.run == sa.bindparam("run"), approvals.c.visit == sa.bindparam("visit")
_OF_VISIT = Prepared(approvals.select().where(*_THE_VISIT))
_OUTCOME = Prepared(
    sa.select(*approvals.c[ApprovalOutcome._fields[:-1]], approvals.c.corrections.is_not(None)).where(*_THE_VISIT)
)
_SETTLE = approvals.update().where(_THE_APPROVAL, _PENDING).values(settled_at=NOW).returning(approvals.c.settled_at)
_DECIDE = Prepared(_SETTLE.where(approvals.c.deadline > NOW))
_EXPIRE = Prepared(_SETTLE.where(approvals.c.deadline <= NOW).values(status=approvals.c.on_expiry, expired=True))


def ask(connection: sa.Connection, run: RunRow, pending: PendingVisit, request: Ask) -> None:
    """The request must be masked."""
    place = {"run": run.id, "flow": run.flow, "visit": pending.visit, "node": pending.node}
    question = {"title": request.title, "details": request.details, "deciders": request.deciders}
    terms = {"asked_at": pending.attempted_at, "deadline": request.deadline, "on_expiry": request.on_expiry.value}
    state = {"status": ApprovalStatus.PENDING, "expired": False, "content": _content(request)}
    _ADD.run(connection, place | question | terms | state)
    if request.mail:
        approval = of_visit(connection, run.id, pending.visit).id
        if not approval_mails.enqueue(connection, approval, run.id, request.deciders, request.mail):
            inbox.add_mail_notice(connection, run.id, run.flow, request.title, Reason("decider_without_address"))


def keep_files(stored: StoredState, request: Ask) -> None:
    """Comes before `ask`. They then last as long as the run."""
    for value in (*request.files, *defaults_of(request.fields).values()):
        for leaf in leaves(value):
            if isinstance(leaf, FileValue):
                stored.keep([leaf])


def _content(request: Ask) -> str | None:
    if not (request.fields or request.table or request.files):
        return None
    fields = [{key: getattr(each, key) for key in sorted(each.model_fields_set)} for each in request.fields]
    return stored_json({"fields": fields, "table": request.table, "files": request.files})


def _approval(connection: sa.Connection, row: Sequence[Any]) -> Approval:
    *plain, content, corrections = row
    approval = Approval(*plain)
    if content is None:
        return approval
    load = Unpacker(connection, ValueView.MASKED).load
    parts = load(content)
    return replace(
        approval,
        fields=tuple(Input.model_construct(**each) for each in parts["fields"]),
        table=parts["table"] and DetailTable(*parts["table"]),
        files=tuple(parts["files"]),
        corrections=load(corrections)["shown"] if corrections else {},
    )


def keep_corrections(stored: StoredState, approval: Approval, corrections: Mapping[str, Json]) -> str:
    """Their stored form, for `decide`. The masked one stands apart, since the approval outlives its run's blobs."""
    shown = masked_values(approval.fields, corrections)
    form = stored.keep(dict(corrections), lambda _: shown)
    return stored_json({"shown": shown, "form": form})


def true_corrections(connection: sa.Connection, run: int, visit: int) -> tuple[dict[str, Json], Hidden]:
    """With what they bring to hide. Raises `KeyMissing`."""
    approval, unpacker = of_visit(connection, run, visit), Unpacker(connection, ValueView.TRUE)
    stored = connection.scalars(sa.select(approvals.c.corrections).filter_by(id=approval.id)).one()
    corrections = unpacker.unpack(unpacker.load(stored)["form"]).value
    return corrections, replace(hidden_among(approval.fields, corrections), lost=unpacker.lost)


def get(connection: sa.Connection, approval: int) -> Approval:
    row = _GET.first(connection, {"the_approval": approval}) if 0 < approval <= MAX_ID else None
    if row is None:
        raise Refusal(Reason("approval_unknown", approval=approval))
    return _approval(connection, row)


def of_visit(connection: sa.Connection, run: int, visit: int) -> Approval:
    return _approval(connection, _OF_VISIT.run(connection, {"run": run, "visit": visit})[0])


def outcome_of(connection: sa.Connection, run: int, visit: int) -> ApprovalOutcome:
    return ApprovalOutcome(*_OUTCOME.run(connection, {"run": run, "visit": visit})[0])


def page(
    connection: sa.Connection, limit: int, before: int | None, pending_only: bool, run: int | None = None
) -> list[Approval]:
    query = approvals.select().where(_PENDING) if pending_only else approvals.select()
    query = query if run is None else query.where(approvals.c.run == run)
    return [_approval(connection, row) for row in connection.execute(newest_first(query, approvals, limit, before))]


def page_for(connection: sa.Connection, account: str, limit: int, before: int | None) -> list[Approval]:
    """The open ones that may be for this account: it is named, or nobody is. The search for its name is rough."""
    deciders = sa.type_coerce(approvals.c.deciders, sa.Text)
    named = (deciders == "[]") | deciders.contains(stored_json(account), autoescape=True)
    query = newest_first(
        approvals.select().where(_PENDING, approvals.c.deadline > NOW, named), approvals, limit, before
    )
    return [_approval(connection, row) for row in connection.execute(query)]


def count_pending(connection: sa.Connection, run: int) -> int:
    return connection.execute(sa.select(sa.func.count()).where(approvals.c.run == run, _PENDING)).scalar_one()


def decide(
    connection: sa.Connection,
    approval: Approval,
    status: ApprovalStatus,
    by: str,
    comment: str | None,
    corrections: str | None,
) -> Approval | None:
    """None if it was settled already, or its deadline has passed."""
    answer = {"status": status, "settled_by": by, "comment": comment, "corrections": corrections}
    row = _DECIDE.first(connection, {"the_approval": approval.id, **answer})
    if row and corrections:
        return get(connection, approval.id)
    return replace(approval, status=status, settled_by=by, settled_at=row[0], comment=comment) if row else None


def expire(connection: sa.Connection, approval: int) -> bool:
    """False if it was settled already, or its deadline has not come."""
    return bool(_EXPIRE.run(connection, {"the_approval": approval}))


def withdraw(connection: sa.Connection, run: int) -> None:
    update = approvals.update().where(approvals.c.run == run, _PENDING)
    connection.execute(update.values(status=ApprovalStatus.WITHDRAWN, settled_at=NOW))
