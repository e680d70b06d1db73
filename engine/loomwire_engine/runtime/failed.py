"""What a person can do with a failed event."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import sqlalchemy as sa

from loomwire_engine.expressions import is_name
from loomwire_engine.flow import Flow
from loomwire_engine.runtime.desk import Desk
from loomwire_engine.runtime.runs import checked_flow
from loomwire_engine.store import accounts, approvals, failed_events, ledger, queue, runs, versions
from loomwire_engine.store.failed_events import FailedEvent
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.shelf import Shelf, unpack
from loomwire_engine.store.statuses import PAGE, Deed, EventStatus, Right, RunStatus
from loomwire_engine.validation import RESERVED_NAMES
from loomwire_engine.values import Json, exact
from loomwire_engine.walk import Program, State, declare_done, refit, reopen
from loomwire_i18n import Reason, Refusal


class FailedEvents(Desk):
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
        """Tries the failed steps again. A name in `variables` may be `input.KEY`; `flow` is a corrected version."""
        changes = {name: exact(value) for name, value in (variables or {}).items()}
        corrected, _, folder = (None, None, None) if flow is None else checked_flow(flow, None)
        edits = bool(changes or corrected)

        def requeue(connection: sa.Connection, run: RunRow) -> None:
            state, shelf = _last_state(connection, run)
            version = versions.get(connection, run.version)
            program, version_id = version.program, version.id
            if corrected and folder:
                program = Program(corrected)
                state = refit(version.program, program, state, _ports_taken(connection, run.id, state))
                home = version.folder if isinstance(flow, Flow) else folder
                version_id = versions.keep(connection, corrected, run.flow, home, self._account)
                runs.change(connection, run.id, version=version_id)
            self._requeue(connection, run, shelf.holding(reopen(program, state, _by_variable(state, changes))), edits)
            details = {"run": run.id, "variables": list(changes), "version": version_id}
            accounts.audit(connection, self._account, Deed.RESUBMITTED, **details)

        return self._close(events, EventStatus.RESUBMITTED, requeue, edits=edits)

    def declare_done(self, *events: int, result: object = None) -> list[FailedEvent]:
        """Goes on from each failed step's `next` port, as if the step had given this result."""

        def requeue(connection: sa.Connection, run: RunRow) -> None:
            state, shelf = _last_state(connection, run)
            program = versions.get(connection, run.version).program
            state = declare_done(program, reopen(program, state, {}), exact(result))
            self._requeue(connection, run, shelf.holding(state), edits=True)
            accounts.audit(connection, self._account, Deed.DECLARED_DONE, run=run.id, node=state.node)

        return self._close(events, EventStatus.DONE, requeue, edits=True)

    def discard(self, *events: int) -> list[FailedEvent]:
        """The runs stay failed."""

        def leave(connection: sa.Connection, run: RunRow) -> None:
            approvals.withdraw(connection, run.id)
            accounts.audit(connection, self._account, Deed.DISCARDED, run=run.id)

        return self._close(events, EventStatus.DISCARDED, leave, edits=False)

    def _close(
        self, events: Iterable[int], status: EventStatus, then: Callable[[sa.Connection, RunRow], None], *, edits: bool
    ) -> list[FailedEvent]:
        """All of them, or after a refusal none."""
        with self._acting(Right.RUN, *[Right.EDIT] * edits) as connection:
            closed = [failed_events.close(connection, event, status) for event in sorted(set(events))]
            for event in closed:
                then(connection, runs.get(connection, event.run))
        return closed

    def _requeue(self, connection: sa.Connection, run: RunRow, shelf: Shelf, edits: bool) -> None:
        shelf.write(connection, run.id)
        queue.enqueue(connection, run.id, run.pool, shelf.continuation)
        authors = sorted({*run.authors, self._account}) if edits else run.authors
        cleared = dict.fromkeys(("ended_at", "failure", "continuation"))
        runs.change(connection, run.id, status=RunStatus.QUEUED, authors=authors, **cleared)


def _last_state(connection: sa.Connection, run: RunRow) -> tuple[State, Shelf]:
    return unpack(connection, run.id, runs.last_continuation(connection, run.id))


def _by_variable(state: State, changes: dict[str, Json]) -> dict[str, Json]:
    variables: dict[str, Json] = {}
    for name, value in changes.items():
        given = variables.get("input", state.input)
        if name.startswith("input.") and isinstance(given, dict):
            variables["input"] = given | {name.removeprefix("input."): value}
        elif name == "input" or (is_name(name) and name not in RESERVED_NAMES):
            variables[name] = value
        else:
            raise Refusal(Reason("variable_not_settable", name=name))
    return variables


def _ports_taken(connection: sa.Connection, run: int, state: State) -> dict[str, str | None]:
    """By the nodes that have finished in the rounds that are still open."""
    unfinished = {visit.visit for visit in (*(loop.visit for loop in state.loops), state.pending) if visit}
    return {
        entry.node: entry.port
        for entry in ledger.entries(connection, run)[0]
        if entry.visit not in unfinished and entry.rounds == state.rounds[: len(entry.rounds)]
    }
