"""What a person can do with a failed event."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import sqlalchemy as sa

from loomwire_engine.flow import Flow
from loomwire_engine.runtime.calling import start_callback
from loomwire_engine.runtime.corrections import FailedRun, failing_runs, run_of_flow
from loomwire_engine.runtime.runs import checked_flow
from loomwire_engine.runtime.service import Service
from loomwire_engine.runtime.starting import has_files
from loomwire_engine.store import accounts, approvals, calls, failed_events, runs, versions
from loomwire_engine.store.calls import CallOrigin
from loomwire_engine.store.failed_events import FailedEvent
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import PAGE, AuditAction, EventStatus, Right
from loomwire_engine.values import Json, exact
from loomwire_engine.walk import Program
from loomwire_i18n import Reason, Refusal


class FailedEvents(Service):
    def page(self, limit: int = PAGE, before: int | None = None) -> list[FailedEvent]:
        """The open ones, newest first."""
        with self._store.read() as connection:
            return failed_events.page(connection, limit, before)

    def get(self, event: int) -> FailedEvent:
        with self._store.read() as connection:
            return failed_events.get(connection, event)

    def resubmit(
        self, *events: int, variables: Mapping[str, object] | None = None, flow: Flow | Path | str | None = None
    ) -> list[FailedEvent]:
        """Tries the failed steps again. A name in `variables` may be `input.KEY`.

        `flow` is a corrected version: of the called flow of that name if the failure came from one, else of the run's.
        """
        changes = {name: exact(value) for name, value in (variables or {}).items()}
        corrected, name, folder = (None, None, None) if flow is None else checked_flow(flow, None)
        edits = bool(changes or corrected)

        def preview(connection: sa.Connection, run: RunRow) -> FailedRun:
            failed = FailedRun(connection, run)
            if corrected and run_of_flow(connection, run, name).id == run.id:
                failed.move_to(Program(corrected))
            failed.reopen(changes)
            return failed

        def requeue(connection: sa.Connection, run: RunRow) -> None:
            details: dict[str, object] = {"run": run.id, "variables": list(changes), "version": run.version}
            if origin := _undelivered_callback(connection, run, edits=edits):
                start_callback(connection, run, origin)
            else:
                if corrected:
                    target = run_of_flow(connection, run, name)
                    version = self._correct(connection, target, corrected, None if isinstance(flow, Flow) else folder)
                    details |= {"version": version, "corrected": target.id}
                self._requeue(connection, runs.get(connection, run.id), changes, edits=bool(changes))
            accounts.audit(connection, self._account, AuditAction.RESUBMITTED, **details)

        if has_files(changes):
            self._upload_files(events, preview)
        return self._close(events, EventStatus.RESUBMITTED, requeue, edits=edits)

    def declare_done(self, *events: int, result: object = None) -> list[FailedEvent]:
        """Goes on from each failed step's `next` port, as if the step had given this result.

        After a failure in a called run, that is the step there. Its callers then wait for that run again.
        """
        given = exact(result)

        def preview(connection: sa.Connection, run: RunRow) -> FailedRun:
            failed = FailedRun(connection, failing_runs(connection, run)[-1])
            failed.declare_done(given)
            return failed

        def requeue(connection: sa.Connection, run: RunRow) -> None:
            _undelivered_callback(connection, run, edits=True)
            chain = failing_runs(connection, run)
            for each in chain:
                failed = FailedRun(connection, each)
                failed.resubmit_only_first()
                node = failed.declare_done(given) if each is chain[-1] else None
                failed.save(authors=self._authors_with_me(each))
            self._requeue(connection, runs.get(connection, run.id), {}, edits=True)
            accounts.audit(connection, self._account, AuditAction.DECLARED_DONE, run=chain[-1].id, node=node)

        if has_files(given):
            self._upload_files(events, preview)
        return self._close(events, EventStatus.DONE, requeue, edits=True)

    def discard(self, *events: int) -> list[FailedEvent]:
        """Closes the events. Their runs stay failed."""

        def leave(connection: sa.Connection, run: RunRow) -> None:
            approvals.withdraw(connection, run.id)
            accounts.audit(connection, self._account, AuditAction.DISCARDED, run=run.id)

        return self._close(events, EventStatus.DISCARDED, leave, edits=False)

    def _upload_files(self, events: Iterable[int], preview: Callable[[sa.Connection, RunRow], FailedRun]) -> None:
        """Stores given files ahead of the transaction of `_close`, which a large one would make a long one.

        `preview` gives the state that the change will lead to, since that decides whether a file is encrypted.
        """
        for number in sorted(set(events)):
            with self._store.read() as connection:
                accounts.require(connection, self._account, Right.RUN, Right.EDIT)
                event = failed_events.get(connection, number)
                if event.status is not EventStatus.OPEN:
                    return  # `_close` says why not
                run = runs.get(connection, event.run)
                _undelivered_callback(connection, run, edits=True)
                upload = preview(connection, run).prepare_upload()
            upload()

    def _close(
        self, events: Iterable[int], status: EventStatus, then: Callable[[sa.Connection, RunRow], None], *, edits: bool
    ) -> list[FailedEvent]:
        """Closes the events in one transaction: all of them, or after a refusal none."""
        with self._acting(Right.RUN, *[Right.EDIT] * edits) as connection:
            calls.lock_linked_runs(connection)
            closed = [failed_events.close(connection, event, status) for event in sorted(set(events))]
            for event in closed:
                then(connection, runs.get(connection, event.run))
        return closed

    def _correct(self, connection: sa.Connection, run: RunRow, flow: Flow, folder: Path | None) -> int:
        """Moves a failed run to another version, on which it is still failed."""
        old, failed = versions.get(connection, run.version), FailedRun(connection, run)
        new = versions.get(connection, versions.keep(connection, flow, run.flow, folder or old.folder, self._account))
        failed.move_to(new.program, new)
        failed.save(authors=self._authors_with_me(run))
        return new.id

    def _requeue(self, connection: sa.Connection, run: RunRow, changes: dict[str, Json], *, edits: bool) -> None:
        failed = FailedRun(connection, run)
        failed.reopen(changes)
        failed.restart()
        if edits:
            runs.change(connection, run.id, authors=self._authors_with_me(run))

    def _authors_with_me(self, run: RunRow) -> list[str]:
        return sorted({*run.authors, self._account})


def _undelivered_callback(connection: sa.Connection, run: RunRow, *, edits: bool) -> CallOrigin | None:
    """The call whose callback could not be started, which is the only way that such a run gets a failed event."""
    origin = calls.origin_of(connection, run.id)
    if not (origin and origin.callback):
        return None
    if edits:
        raise Refusal(Reason("callback_cannot_change", flow=origin.callback))
    return origin
