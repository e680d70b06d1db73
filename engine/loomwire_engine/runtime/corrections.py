"""Fits what a person changes to the state in which a run failed."""

import sqlalchemy as sa

from loomwire_engine.expressions import is_name
from loomwire_engine.store import ledger, repairs, runs, versions
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.packing import ValueView
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.validation import RESERVED_NAMES
from loomwire_engine.values import Json
from loomwire_engine.values.hidden import has_mask
from loomwire_engine.walk import LedgerEntry, RunState
from loomwire_engine.walk.state import Frame, FrameKind
from loomwire_i18n import Reason, Refusal


def run_of_flow(connection: sa.Connection, run: RunRow, name: str | None) -> RunRow:
    """The called run of that flow, if the failure came from one; else the run itself."""
    causes = run.failure.causes if run.failure and name != run.flow else []
    called = (runs.get(connection, cause.run) for cause in reversed(causes) if cause.flow == name)
    found = next(called, run)
    if found.status is not RunStatus.FAILED:
        raise Refusal(Reason("called_run_not_failed", run=found.id, flow=found.flow))
    return found


def failing_run(connection: sa.Connection, run: RunRow) -> RunRow:
    """The run whose own step failed: this one, or one that it called, however deep."""
    for cause in run.failure.causes if run.failure else []:
        called = runs.get(connection, cause.run)
        if called.status is not RunStatus.FAILED or cause.failure.node is None:
            break
        run = called
    return run


def read_failed_state(connection: sa.Connection, run: RunRow) -> tuple[RunState, StoredState]:
    """With no key the hidden values stay sealed, and a change that does not touch them still works."""
    continuation = runs.last_continuation(connection, run.id)
    try:
        return StoredState.load(connection, continuation, ValueView.TRUE)
    except KeyMissing:
        return StoredState.load(connection, continuation, ValueView.SEALED)


def failed_state(connection: sa.Connection, run: RunRow) -> tuple[RunState, StoredState]:
    """Reads the state in order to change it, and first records how the run began, for its replay."""
    state, stored = read_failed_state(connection, run)
    if not repairs.has_beginning(connection, run.id):  # its version and its input may be about to change
        trigger = versions.get(connection, run.version).program.trigger
        first = RunState(state.run, state.input, [Frame(trigger, FrameKind.RUN)], {}, {}, [], hidden=state.hidden)
        repairs.add_beginning(connection, run.id, run.version, stored.keep_state(first))
    return state, stored


def by_variable(state: RunState, changes: dict[str, Json]) -> dict[str, Json]:
    variables: dict[str, Json] = {}
    for name, value in changes.items():
        given = variables.get("input", state.input)
        if state.hidden and has_mask(value):
            raise Refusal(Reason("value_masked", name=name))
        if name.startswith("input.") and isinstance(given, dict):
            variables["input"] = given | {name.removeprefix("input."): value}
        elif name == "input" or (is_name(name) and name not in RESERVED_NAMES):
            variables[name] = value
        else:
            raise Refusal(Reason("variable_not_settable", name=name))
    return variables


def finished_entries(connection: sa.Connection, run: int, state: RunState, view: ValueView) -> dict[str, LedgerEntry]:
    """The ledger entry of each node that has finished in the rounds that are still open."""
    unfinished = {visit.visit for visit in (*(loop.visit for loop in state.loops), state.pending) if visit}
    return {
        entry.node: entry
        for entry in ledger.entries(connection, run, view=view)[0]
        if entry.visit not in unfinished and entry.rounds == state.rounds[: len(entry.rounds)]
    }
