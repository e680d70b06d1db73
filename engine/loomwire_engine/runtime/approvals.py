"""Deciding approvals. The window and the command line share this one check."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from typing import overload

import sqlalchemy as sa

from loomwire_engine.runtime.service import Service
from loomwire_engine.store import accounts, approvals, calls, queue, rounds, runs
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.statuses import PAGE, ApprovalStatus, Right
from loomwire_i18n import Reason, Refusal


class Approvals(Service):
    def page(
        self, limit: int = PAGE, before: int | None = None, *, settled: bool = False, run: int | None = None
    ) -> list[Approval]:
        """Newest first: the pending ones, and with `settled` the others too."""
        with self._store.read() as connection:
            return approvals.page(connection, limit, before, pending_only=not settled, run=run)

    def count_pending(self, run: int) -> int:
        with self._store.read() as connection:
            return approvals.count_pending(connection, run)

    def of_visit(self, run: int, visit: int) -> Approval:
        with self._store.read() as connection:
            return approvals.of_visit(connection, run, visit)

    @overload
    def approve(self, approval: int, comment: str | None = None) -> Approval: ...
    @overload
    def approve(self, approval: Iterable[int], comment: str | None = None) -> list[Approval]: ...
    def approve(self, approval: int | Iterable[int], comment: str | None = None) -> Approval | list[Approval]:
        """Takes one id or several: all of them, or after a refusal none."""
        return self._answer(approval, ApprovalStatus.APPROVED, comment)

    @overload
    def reject(self, approval: int, comment: str | None = None) -> Approval: ...
    @overload
    def reject(self, approval: Iterable[int], comment: str | None = None) -> list[Approval]: ...
    def reject(self, approval: int | Iterable[int], comment: str | None = None) -> Approval | list[Approval]:
        """Takes one id or several: all of them, or after a refusal none."""
        return self._answer(approval, ApprovalStatus.REJECTED, comment)

    def lacking_rights(self, *asked: Approval) -> list[Right]:
        with self._store.read() as connection:
            lacking = {right for run in {each.run for each in asked} for right in self._lacking(connection, run)}
        return [right for right in Right if right in lacking]

    def _lacking(self, connection: sa.Connection, run: int) -> list[Right]:
        own = self._account in runs.people_behind(connection, run)
        held = accounts.rights_of(connection, self._account)
        return [right for right in (Right.DECIDE, Right.DECIDE_OWN)[: 1 + own] if right not in held]

    def _answer(
        self, ids: int | Iterable[int], status: ApprovalStatus, comment: str | None
    ) -> Approval | list[Approval]:
        if isinstance(ids, int):
            return self._decide([ids], status, comment)[0]
        return self._decide(sorted(set(ids)), status, comment)

    def _decide(self, ids: list[int], status: ApprovalStatus, comment: str | None) -> list[Approval]:
        def refusal(approval: Approval, reason: Reason) -> Refusal:
            if len(ids) > 1:
                reason = _SameCode("none_decided", approval=approval.id, title=approval.title, cause=reason)
            return Refusal(reason)

        with self._store.write() as connection:
            asked = [approvals.get(connection, each) for each in ids]
            lacking = cache(partial(self._lacking, connection))
            for approval in asked:
                if Right.DECIDE in lacking(approval.run):
                    accounts.require(connection, self._account, *lacking(approval.run))
                if reason := self._objection(approval, lacking(approval.run)):
                    raise refusal(approval, reason)
            _wake_runs(connection, asked)
            decided = []
            for approval in asked:
                settled = approvals.decide(connection, approval.id, status, self._account, comment)
                if settled is None:
                    raise refusal(approval, _too_late(approvals.get(connection, approval.id)))
                decided.append(settled)
        return decided

    def _objection(self, approval: Approval, lacking: list[Right]) -> Reason | None:
        account = self._account
        if approval.deciders and account not in approval.deciders:
            detail = Reason("not_a_decider", names=", ".join(approval.deciders))
            return Reason("right_missing", account=account, detail=detail)
        if lacking:
            return Reason("approval_own", account=account, command=accounts.grant_command(account, *lacking))
        return None


class _SameCode(Reason):
    """Says more than its cause and keeps the code of that, so a script sees the same code for one id and for many."""

    def __init__(self, code: str, /, *, cause: Reason, **values: str | int) -> None:
        super().__init__(code, cause=cause, **values)
        self._sentence = super().__str__()
        self.code, self.values = cause.code, cause.values

    def __str__(self) -> str:
        return self._sentence


def _wake_runs(connection: sa.Connection, asked: list[Approval]) -> None:
    """Comes before any approval is changed, because it locks the wait rows, in the order of the runs."""
    if len({each.run for each in asked}) > 1:
        calls.lock_linked_runs(connection)
    for run, of_run in groupby(sorted(asked, key=attrgetter("run")), attrgetter("run")):
        queue.wake(connection, run)
        rounds.hint(connection, run, *(each.visit for each in of_run))


def _too_late(approval: Approval) -> Reason:
    if approval.status is ApprovalStatus.PENDING or approval.expired:
        return Reason("approval_expired", deadline=approval.deadline)
    if approval.status is ApprovalStatus.WITHDRAWN:
        return Reason("approval_settled", detail=Reason("settled_withdrawn"))
    by = approval.settled_by or ""
    approved = approval.status is ApprovalStatus.APPROVED
    detail = Reason("settled_approved", account=by) if approved else Reason("settled_rejected", account=by)
    return Reason("approval_settled", detail=detail)
