"""Statuses and rights as people read them, in the window and on the command line."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from loomwire_engine.store.statuses import ApprovalStatus, NoticeKind, Right, RunStatus, WorkerRole
from loomwire_engine.walk import StepStatus
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.store.approvals import Approval

Status = RunStatus | StepStatus | ApprovalStatus

_MOST_LISTED = 10


def status_word(status: Status) -> str:
    return {
        RunStatus.QUEUED: tr("status.queued"),
        RunStatus.RUNNING: tr("status.running"),
        RunStatus.WAITING: tr("status.waiting"),
        RunStatus.PAUSED: tr("status.paused"),
        RunStatus.SUCCEEDED: tr("status.succeeded"),
        RunStatus.FAULTED: tr("status.faulted"),
        RunStatus.FAILED: tr("status.failed"),
        RunStatus.CANCELLED: tr("status.cancelled"),
        StepStatus.DONE: tr("status.done"),
        StepStatus.SKIPPED: tr("status.skipped"),
        ApprovalStatus.PENDING: tr("status.pending"),
        ApprovalStatus.APPROVED: tr("status.approved"),
        ApprovalStatus.REJECTED: tr("status.rejected"),
        ApprovalStatus.WITHDRAWN: tr("status.withdrawn"),
    }[status]


def outcome_sentence(approval: "Approval") -> str:
    match approval.status:
        case ApprovalStatus.APPROVED if approval.expired:
            return tr("inbox.approved_by_expiry")
        case ApprovalStatus.REJECTED if approval.expired:
            return tr("inbox.rejected_by_expiry")
        case ApprovalStatus.SKIPPED if approval.expired:
            return tr("inbox.skipped_by_expiry")
        case ApprovalStatus.APPROVED if approval.settled_by:
            return tr("inbox.approved_by", account=approval.settled_by)
        case ApprovalStatus.REJECTED if approval.settled_by:
            return tr("inbox.rejected_by", account=approval.settled_by)
    return status_word(approval.status)


def expiry_sentence(on_expiry: ApprovalStatus) -> str:
    return {
        ApprovalStatus.APPROVED: tr("inbox.expiry_approves"),
        ApprovalStatus.REJECTED: tr("inbox.expiry_rejects"),
        ApprovalStatus.SKIPPED: tr("inbox.expiry_skips"),
    }[on_expiry]


def list_rounds(rounds: Sequence[tuple[int, ...]]) -> str:
    """The first few, each from its outermost loop inwards, such as 2.5."""
    named = [".".join(map(str, each)) for each in rounds[:_MOST_LISTED]]
    return ", ".join([*named, "…"] if len(rounds) > _MOST_LISTED else named)


def right_help(right: Right) -> str:
    return {
        Right.ADMIN: tr("right.admin"),
        Right.EDIT: tr("right.edit"),
        Right.RUN: tr("right.run"),
        Right.DECIDE: tr("right.decide"),
        Right.DECIDE_OWN: tr("right.decide_own"),
    }[right]


def worker_role(role: WorkerRole) -> str:
    return {
        WorkerRole.TERMINAL: tr("workers.command"),
        WorkerRole.WINDOW: tr("workers.window"),
        WorkerRole.SERVICE: tr("workers.service"),
    }[role]


def notice_title(kind: NoticeKind, title: str) -> str:
    if kind is NoticeKind.TRIGGER:
        return tr("notice.trigger", flow=title)
    if kind is NoticeKind.HANDLER:
        return tr("notice.handler", flow=title)
    if kind is NoticeKind.CONNECTION:
        return tr("notice.connection", name=title)
    if kind is NoticeKind.MAIL:
        return tr("notice.mail", title=title)
    if kind is NoticeKind.FAULTED:
        return tr("notice.faulted", code=title)
    return tr("notice.expired", title=title) if kind is NoticeKind.EXPIRED else title
