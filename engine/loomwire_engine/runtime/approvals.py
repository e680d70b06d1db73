"""Deciding approvals. The window, the command line and the pages share this one check."""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from typing import overload

import sqlalchemy as sa

from loomwire_engine.kinds.base.asking import changed_values, correction_problem
from loomwire_engine.runtime.service import Service
from loomwire_engine.store import accounts, approvals, calls, queue, rounds, runs
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.statuses import PAGE, ApprovalStatus, Right
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.values import Json, exact
from loomwire_i18n import Reason, Refusal

Fields = Mapping[str, object] | None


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

    def get(self, approval: int) -> Approval:
        with self._store.read() as connection:
            return approvals.get(connection, approval)

    def to_decide(self, limit: int = PAGE, before: int | None = None) -> list[Approval]:
        """Newest first: the open ones that this account may decide."""
        found: list[Approval] = []
        with self._store.read() as connection:
            held = accounts.rights_of(connection, self._account)
            lacking = cache(partial(self._lacking, connection, held))
            while Right.DECIDE in held and len(found) < limit:
                if not (some := approvals.page_for(connection, self._account, limit, before)):
                    break
                found += (each for each in some if not self._objection(each, lacking(each.run)))
                before = some[-1].id
        return found[:limit]

    def check_rights(self, approval: Approval) -> None:
        """Raises `Refusal` unless this account may decide it."""
        with self._store.read() as connection:
            self._permitted(connection, [approval])

    @overload
    def approve(self, approval: int, comment: str | None = None, fields: Fields = None) -> Approval: ...
    @overload
    def approve(self, approval: Iterable[int], comment: str | None = None, fields: Fields = None) -> list[Approval]: ...
    def approve(
        self, approval: int | Iterable[int], comment: str | None = None, fields: Fields = None
    ) -> Approval | list[Approval]:
        """Takes one id or several: all of them, or after a refusal none. `fields` has the values to correct."""
        return self._answer(approval, ApprovalStatus.APPROVED, comment, fields)

    @overload
    def reject(self, approval: int, comment: str | None = None, fields: Fields = None) -> Approval: ...
    @overload
    def reject(self, approval: Iterable[int], comment: str | None = None, fields: Fields = None) -> list[Approval]: ...
    def reject(
        self, approval: int | Iterable[int], comment: str | None = None, fields: Fields = None
    ) -> Approval | list[Approval]:
        """Takes one id or several: all of them, or after a refusal none. `fields` has the values to correct."""
        return self._answer(approval, ApprovalStatus.REJECTED, comment, fields)

    def lacking_rights(self, *asked: Approval) -> list[Right]:
        with self._store.read() as connection:
            held, ids = accounts.rights_of(connection, self._account), {each.run for each in asked}
            lacking = {right for run in ids for right in self._lacking(connection, held, run)}
        return [right for right in Right if right in lacking]

    def _lacking(self, connection: sa.Connection, held: set[Right], run: int) -> list[Right]:
        own = Right.DECIDE_OWN not in held and self._account in runs.people_behind(connection, run)
        return [right for right in (Right.DECIDE, Right.DECIDE_OWN)[: 1 + own] if right not in held]

    def _answer(
        self, ids: int | Iterable[int], status: ApprovalStatus, comment: str | None, fields: Fields
    ) -> Approval | list[Approval]:
        values = {name: exact(value) for name, value in (fields or {}).items()}
        if isinstance(ids, int):
            return self._decide([ids], status, comment, values)[0]
        return self._decide(sorted(set(ids)), status, comment, values)

    def _decide(
        self, ids: list[int], status: ApprovalStatus, comment: str | None, values: dict[str, Json]
    ) -> list[Approval]:
        prepared = self._prepare(ids, status, values) if values else {}
        with self._store.write() as connection:
            asked = self._permitted(connection, [approvals.get(connection, each) for each in ids])
            _wake_runs(connection, asked)
            decided = []
            for approval in asked:
                stored, corrections = prepared.get(approval.id, (None, None))
                settled = approvals.decide(connection, approval, status, self._account, comment, corrections)
                if settled is None:
                    raise _refusal(asked, approval, _too_late(approvals.get(connection, approval.id)))
                if reason := _unfit(approval, status, values):
                    raise _refusal(asked, approval, reason)
                if stored:
                    stored.write(connection, approval.run)
                decided.append(settled)
        return decided

    def _prepare(
        self, ids: list[int], status: ApprovalStatus, values: dict[str, Json]
    ) -> dict[int, tuple[StoredState, str]]:
        """Packs and uploads corrections ahead, so that a large file keeps no worker waiting."""
        with self._store.read() as connection:
            asked = self._permitted(connection, [approvals.get(connection, each) for each in ids])
        prepared = {}
        for approval in asked:
            corrections = changed_values(approval.fields, values)
            if corrections and approval.status is ApprovalStatus.PENDING and not _unfit(approval, status, values):
                stored = StoredState(self._store)
                prepared[approval.id] = stored, approvals.keep_corrections(stored, approval, corrections)
                stored.upload()
        return prepared

    def _permitted(self, connection: sa.Connection, asked: list[Approval]) -> list[Approval]:
        held = accounts.rights_of(connection, self._account)
        lacking = {run: self._lacking(connection, held, run) for run in {each.run for each in asked}}
        for approval in asked:
            # A grant is no advice for someone whom the approval does not ask.
            if Right.DECIDE in lacking[approval.run] and self._is_asked(approval):
                accounts.require(connection, self._account, *lacking[approval.run])
            if reason := self._objection(approval, lacking[approval.run]):
                raise _refusal(asked, approval, reason)
        return asked

    def _is_asked(self, approval: Approval) -> bool:
        return not approval.deciders or self._account in approval.deciders

    def _objection(self, approval: Approval, lacking: list[Right]) -> Reason | None:
        account = self._account
        if not self._is_asked(approval):
            detail = Reason("not_a_decider", names=", ".join(approval.deciders))
            return Reason("right_missing", account=account, detail=detail)
        if lacking:
            return Reason("approval_own", account=account, command=accounts.grant_command(account, *lacking))
        return None


def _refusal(asked: list[Approval], approval: Approval, reason: Reason) -> Refusal:
    if len(asked) > 1:  # a script sees the same code for one id and for many
        reason = reason.worded_as(Reason("none_decided", approval=approval.id, title=approval.title, cause=reason))
    return Refusal(reason)


def _unfit(approval: Approval, status: ApprovalStatus, values: dict[str, Json]) -> Reason | None:
    if not (approval.fields or values):
        return None
    if detail := correction_problem(approval.fields, values, approves=status is ApprovalStatus.APPROVED):
        return Reason("input_invalid", detail=detail)
    return None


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
