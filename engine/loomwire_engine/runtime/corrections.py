"""Fits what a person changes to the state in which a run failed."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from loomwire_engine.expressions import is_name
from loomwire_engine.runtime.starting import restart_run
from loomwire_engine.store import ledger, repairs, rounds, runs, versions
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.packing import ValueView
from loomwire_engine.store.rounds import RoundRow
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import RoundStatus, RunStatus
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.store.versions import Version
from loomwire_engine.validation import RESERVED_NAMES
from loomwire_engine.values import Json
from loomwire_engine.values.hidden import has_mask
from loomwire_engine.walk import LedgerEntry, Program, RunState, declare_done, refit, reopen
from loomwire_engine.walk.parallel import RoundKey, changes_of, fork_of, with_changes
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


def failing_runs(connection: sa.Connection, run: RunRow) -> list[RunRow]:
    """This run, and those that it called down to the one whose own step failed."""
    chain = [run]
    for cause in run.failure.causes if run.failure else []:
        called = runs.get(connection, cause.run)
        if called.status is not RunStatus.FAILED or cause.failure.node is None:
            break
        chain.append(called)
    return chain


class FailedRun:
    """The state of a failed run and of its unfinished parallel rounds, to be changed and stored again.

    With no key the hidden values stay sealed, and a change that does not touch them still works.
    """

    def __init__(self, connection: sa.Connection, run: RunRow) -> None:
        self._connection, self._run, self._version = connection, run, versions.get(connection, run.version)
        self._program = self._version.program
        try:
            self._load(ValueView.TRUE)
        except KeyMissing:
            self._load(ValueView.SEALED)
        self._first_read, self._left_forks = self.state, list[str]()

    def _load(self, view: ValueView) -> None:
        connection = self._connection
        state, self._stored = StoredState.load(connection, runs.last_continuation(connection, self._run.id), view)
        self._rows = {row.key: row for row in rounds.unfinished(connection, self._run.id)} if state.loops else {}
        self._states: dict[RoundKey | None, RunState] = {None: state}  # each after its owner
        for key, row in self._rows.items():
            self._states[key] = self._stored.load_round(connection, self._states[key.owner], key.number, row.state)

    @property
    def state(self) -> RunState:
        return self._states[None]

    def _failed_chain(self) -> list[RoundKey | None]:
        """From the run itself down to the round whose step it failed with. A failure of `collect` is its loop's."""
        chain: list[RoundKey | None] = [None]
        for key, row in self._rows.items():
            state = self._states[key]
            is_own = state.pending or len(state.loops) > state.floor or state.node != state.loops[-1].visit.node
            if key.owner == chain[-1] and row.status is RoundStatus.FAILED:
                if not is_own:
                    break
                chain.append(key)
        return chain

    def declare_done(self, result: Json) -> str | None:
        """Gives the step's node."""
        key = self._failed_chain()[-1]
        state = self._states[key] = declare_done(self._program, self._states[key], result)
        if not state.pending and state.loops[-1].parallel:  # the loop itself is done, and its rounds are given up
            self._left_forks.append(fork := fork_of(key, state))
            for inside in [each for each in self._rows if f"{each.fork}.".startswith(f"{fork}.")]:
                del self._rows[inside], self._states[inside]
        return state.node

    def resubmit_only_first(self) -> None:
        """The steps that failed in other rounds may have done their work too, and nobody has looked at them yet."""
        self._states[None] = replace(self.state, only_first=True)

    def move_to(self, program: Program, version: Version | None = None) -> None:
        """Fits it to a corrected flow. Raises `Refusal`."""
        by_rounds: dict[tuple[int, ...], list[LedgerEntry]] = defaultdict(list)
        for entry in ledger.entries(self._connection, self._run.id, view=self._stored.view)[0]:
            by_rounds[entry.rounds].append(entry)
        for key, state in self._states.items():
            self._states[key] = refit(self._program, program, state, _finished_entries(by_rounds, state))
        self._program, self._version = program, version or self._version

    def reopen(self, changes: dict[str, Json]) -> None:
        chain = self._failed_chain()
        for name, value in _by_variable(self._states[chain[-1]], changes).items():
            self._set(chain, name, value)
        failed = [key for key, row in self._rows.items() if row.status is RoundStatus.FAILED]
        if self.state.only_first:
            failed = [key for key in failed if key in chain] or failed[:1]
        elif not _is_in_doubt(self._states[chain[-1]]):  # whoever resubmits has not been told of any doubt
            failed = [key for key in failed if key in chain or not _is_in_doubt(self._states[key])]
        for key in (None, *failed):
            self._states[key] = reopen(self._program, self._states[key], {})
        self._halt_where_still_failed()

    def _set(self, chain: list[RoundKey | None], name: str, value: Json) -> None:
        """Sets a variable in the failed round if it is that round's own, and else for the rounds after it too."""

        def has_own(key: RoundKey) -> bool:
            state = self._states[key]
            items = (self._program.nodes[loop.visit.node].item_name for loop in state.loops[state.floor - 1 :])
            return name in items or name in changes_of(state, self._states[key.owner]).own.variables

        target = next((key for key in reversed(chain) if key and has_own(key)), None)
        differences = {key: changes_of(self._states[key], self._states[key.owner]) for key in self._rows}
        self._states[target] = changed = self._states[target].copy()
        changed.set_by_hand(self._program, name, value)
        self._states[None] = replace(self.state, hidden=changed.hidden)
        for key, difference in differences.items():
            if key != target:
                self._states[key] = with_changes(self._states[key.owner], key.number, difference)

    def _is_still_failed(self, key: RoundKey) -> bool:
        """Any other round with an ending took its last step as the loop failed, and has yet to tell its owner."""
        return self._rows[key].status is RoundStatus.FAILED and self._states[key].ending is not None

    def _halt_where_still_failed(self) -> None:
        halted = {key.owner for key in self._rows if self._is_still_failed(key)}
        for owner in {key.owner for key in self._rows}:
            self._states[owner] = state = self._states[owner].copy()
            state.loops[-1] = state.loops[-1]._replace(halted=owner in halted)

    def prepare_upload(self) -> Callable[[], None]:
        """Gives what writes its large files ahead, outside any transaction."""
        self._pack(self.state)
        return self._stored.upload

    def save(self, **columns: object) -> None:
        """Changes the state from which it will go on. Its row still tells of the failure."""
        self._write_rounds(replace(self.state, failure=None))
        self._stored.write(self._connection, self._run.id)
        stored = {"continuation": self._stored.continuation, "version": self._version.id}
        runs.change(self._connection, self._run.id, **stored, **columns)

    def restart(self, expires: timedelta | None = None) -> None:
        """Puts it back on the queue, after `reopen`."""
        rows = self._write_rounds(self.state)
        repairs.add(self._connection, self._run.id, self._version.id, self._stored.keep_continuation(), rows)
        restart_run(self._connection, self._run, self._version, self._stored, expires)

    def _write_rounds(self, state: RunState) -> list[RoundRow]:
        connection, run, first = self._connection, self._run, self._first_read
        if not repairs.has_beginning(connection, run.id):  # its version and its input may be about to change
            stack = [Frame(versions.get(connection, run.version).program.trigger, FrameKind.RUN)]
            began = RunState(first.run, first.input, stack, {}, {}, [], hidden=first.hidden)
            repairs.add_beginning(connection, run.id, run.version, self._stored.keep_state(began))
        for fork in self._left_forks:
            rounds.remove(connection, run.id, fork)
        rounds.save(connection, run.id, rows := self._pack(state))
        return rows

    def _pack(self, whole: RunState) -> list[RoundRow]:
        """Every round that has not ended is due, so that it looks again at what it waits for."""
        self._stored.set_state(whole)
        rows, now = [], runs.now(self._connection) if self._rows else None
        for key, row in self._rows.items():
            state = replace(self._states[key], hidden=whole.hidden)
            status = RoundStatus.READY if row.status is RoundStatus.FAILED and not state.ending else row.status
            text = self._stored.keep_round(state, self._states[key.owner])
            rows.append(row._replace(status=status, state=text, wake_at=None if self._is_still_failed(key) else now))
        return rows


def _is_in_doubt(state: RunState) -> bool:
    """Whether its failed step may have done its work."""
    return bool(state.pending and state.failure and state.failure.code in ("outcome_unknown", "service_timeout"))


def _by_variable(state: RunState, changes: dict[str, Json]) -> dict[str, Json]:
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


def _finished_entries(by_rounds: dict[tuple[int, ...], list[LedgerEntry]], state: RunState) -> dict[str, LedgerEntry]:
    """The ledger entry of each node that has finished in the rounds that are still open."""
    unfinished = {visit.visit for visit in (*(loop.visit for loop in state.loops), state.pending) if visit}
    entries = (entry for depth in range(len(state.loops) + 1) for entry in by_rounds.get(state.rounds[:depth], ()))
    return {entry.node: entry for entry in entries if entry.visit not in unfinished}
