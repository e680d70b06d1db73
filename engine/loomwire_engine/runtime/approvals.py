"""Deciding approvals. The window and the command line share this one check."""

import sqlalchemy as sa

from loomwire_engine.runtime.service import Service
from loomwire_engine.store import accounts, approvals, queue, rounds, runs
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.statuses import PAGE, ApprovalStatus, Right
from loomwire_i18n import Reason, Refusal


class Approvals(Service):
    def page(self, limit: int = PAGE, before: int | None = None, *, settled: bool = False) -> list[Approval]:
        """Newest first: the pending ones, and with `settled` the others too."""
        with self._store.read() as connection:
            return approvals.page(connection, limit, before, pending_only=not settled)

    def of_visit(self, run: int, visit: int) -> Approval:
        with self._store.read() as connection:
            return approvals.of_visit(connection, run, visit)

    def approve(self, approval: int, comment: str | None = None) -> Approval:
        return self._decide(approval, ApprovalStatus.APPROVED, comment)

    def reject(self, approval: int, comment: str | None = None) -> Approval:
        return self._decide(approval, ApprovalStatus.REJECTED, comment)

    def lacking_rights(self, approval: Approval) -> list[Right]:
        with self._store.read() as connection:
            return self._lacking(connection, approval)

    def _lacking(self, connection: sa.Connection, approval: Approval) -> list[Right]:
        own = self._account in runs.people_behind(connection, approval.run)
        held = accounts.rights_of(connection, self._account)
        return [right for right in (Right.DECIDE, Right.DECIDE_OWN)[: 1 + own] if right not in held]

    def _decide(self, approval_id: int, status: ApprovalStatus, comment: str | None) -> Approval:
        with self._store.write() as connection:
            approval = approvals.get(connection, approval_id)
            self._check_rights(connection, approval)
            queue.wake(connection, approval.run)  # first, because it locks the wait row
            rounds.hint(connection, approval.run, approval.visit)
            decided = approvals.decide(connection, approval_id, status, self._account, comment)
            if decided is None:
                raise Refusal(_too_late(approvals.get(connection, approval_id)))
        return decided

    def _check_rights(self, connection: sa.Connection, approval: Approval) -> None:
        account, lacking = self._account, self._lacking(connection, approval)
        if Right.DECIDE in lacking:
            accounts.require(connection, account, *lacking)
        if approval.deciders and account not in approval.deciders:
            detail = Reason("not_a_decider", names=", ".join(approval.deciders))
            raise Refusal(Reason("right_missing", account=account, detail=detail))
        if lacking:
            raise Refusal(Reason("approval_own", account=account, command=accounts.grant_command(account, *lacking)))


def _too_late(approval: Approval) -> Reason:
    if approval.status is ApprovalStatus.PENDING or approval.expired:
        return Reason("approval_expired", deadline=approval.deadline)
    if approval.status is ApprovalStatus.WITHDRAWN:
        return Reason("approval_settled", detail=Reason("settled_withdrawn"))
    by = approval.settled_by or ""
    approved = approval.status is ApprovalStatus.APPROVED
    detail = Reason("settled_approved", account=by) if approved else Reason("settled_rejected", account=by)
    return Reason("approval_settled", detail=detail)
