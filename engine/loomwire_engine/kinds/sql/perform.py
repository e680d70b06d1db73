"""Runs a query in one transaction, and says what a failure has left behind.

The driver blocks, so it has a thread of its own. Whatever becomes of that thread, it cannot commit once it is stopped.
"""

import threading
import time
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from enum import Enum, auto
from typing import Any

from loomwire_engine.connections.database import DATABASE
from loomwire_engine.connections.database.address import driver_for
from loomwire_engine.connections.database.driver import DatabaseDriver, Extent, RunAgain, Trouble
from loomwire_engine.connections.database.statements import Statement, statements_in
from loomwire_engine.effects.context import MAX_BYTES, POLL_SECONDS, EffectContext, timeout_of
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.kinds.sql.rows import RowCollector
from loomwire_engine.values import FileValue, Json
from loomwire_engine.values.json import leaves
from loomwire_i18n import Reason, Refusal

GRACE_SECONDS = 2  # for a stopped query to end, or for a commit that has begun to be confirmed
_INTERRUPT_SECONDS = 0.25  # one interrupt may fall between two statements
_CHANGES_ROWS = {"insert", "update", "delete", "replace", "with", "select"}  # others may commit by themselves
_WRITE_FORBIDDEN = ("25006", "1792")  # as PostgreSQL and MySQL say it


class _Phase(Enum):
    CONNECTING = auto()
    RUNNING = auto()
    COMMITTING = auto()


class _Stopped(Exception):
    pass


def perform(request: dict[str, Any], context: EffectContext) -> Result | Failure:
    timeout = timeout_of(request)
    driver = driver_for(context.open(DATABASE, request["connection"]).settings, timeout)
    # A function in a SELECT may write, and must not do so twice because the step was taken for a read.
    transaction = _Transaction(driver, request, read_only=context.in_doubt and "taken_for_read" in request)
    if not transaction.param_sets:
        return Result({"rows": [], "count": 0})
    deadline, outcome = time.monotonic() + timeout.total_seconds(), transaction.outcome
    threading.Thread(target=transaction.run, name="sql", daemon=True).start()
    while not (outcome.done() or context.cancelled.is_set() or time.monotonic() >= deadline):
        wait([outcome], POLL_SECONDS)
    if outcome.done():
        return outcome.result()
    phase = transaction.stop()
    if phase is not _Phase.CONNECTING:
        wait([outcome], GRACE_SECONDS)
    if phase is _Phase.COMMITTING and outcome.done():
        return outcome.result()
    if context.cancelled.is_set():
        return transaction.broken(phase, Reason("effect_cancelled"))
    if phase is _Phase.CONNECTING:
        return transaction.broken(phase, Reason("connection_timeout", timeout=timeout))
    if phase is _Phase.COMMITTING:
        return transaction.broken(phase, Reason("sql_commit_unconfirmed"))
    return Failure.error(Reason("service_timeout", target=driver.target, timeout=timeout))


class _Transaction:
    def __init__(self, driver: DatabaseDriver, request: dict[str, Any], *, read_only: bool) -> None:
        self._driver, self._query, self._read_only = driver, request["query"], read_only
        self._is_batch = isinstance(request["params"], list)
        self.param_sets: list[dict[str, Json]] = request["params"] if self._is_batch else [request["params"]]
        self._result = RowCollector(request["max_rows"], driver.target)
        self.outcome = Future[Result | Failure]()
        self._lock, self._phase, self._is_stopped = threading.Lock(), _Phase.CONNECTING, False
        self._at: tuple[int, Statement] | None = None  # the set of parameters and the statement that are running
        self._check()

    @property
    def _statements(self) -> tuple[Statement, ...]:
        return statements_in(self._query, self._driver.syntax)

    @property
    def _is_bare(self) -> bool:
        """Such as VACUUM, which no transaction can hold."""
        return len(self._statements) == 1 and self._statements[0].shuns_transaction

    def _check(self) -> None:
        if not self._statements or any(each.controls_transaction for each in self._statements):
            word = next((each.words[0].upper() for each in self._statements if each.controls_transaction), None)
            problem = Reason("sql_own_transaction", word=word) if word else Reason("shape_empty")
            raise Refusal(Reason("config_invalid", field="query", problem=problem))
        names = dict.fromkeys(place.name for each in self._statements for place in each.placeholders)
        for index, params in enumerate(self.param_sets):
            for name in names:
                if detail := _param_problem(f"params[{index}]" if self._is_batch else "params", name, params):
                    raise Refusal(Reason("request_invalid", detail=detail))

    def run(self) -> None:
        try:
            with closing(self._driver):
                try:
                    outcome: Result | Failure = self._work()
                except Refusal:
                    raise
                except Exception as error:
                    outcome = self._failure(error)
        except BaseException as error:  # raised again on the effect's own thread
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(outcome)

    def _work(self) -> Result:
        driver, syntax = self._driver, self._driver.syntax
        driver.connect(may_create=self._statements[0].words[0] == "create")
        if driver.syntax is not syntax:  # the server has a setting for it
            self._check()
        if not self._is_bare:
            driver.begin(writes=not all(each.only_reads for each in self._statements))
        if self._read_only:
            driver.forbid_writing()
        count = sum(self._run_once(index, params) for index, params in enumerate(self.param_sets))
        self._enter(_Phase.COMMITTING)
        self._at = None
        driver.commit()
        return Result({"rows": self._result.rows, "count": count})

    def _run_once(self, index: int, params: dict[str, Json]) -> int:
        """The rows and the count are those of the last statement."""
        statements = self._statements
        for statement in statements:
            self._at = index, statement
            count = self._run_statement(statement, params, gives_rows=statement is statements[-1])
        return count

    def _run_statement(self, statement: Statement, params: dict[str, Json], *, gives_rows: bool) -> int:
        self._enter(_Phase.RUNNING)
        extent, before = Extent(), len(self._result.rows)
        try:
            with closing(self._driver.run(statement, params, extent)) as rows:
                for row in rows:
                    if self._is_stopped:
                        raise _Stopped
                    if gives_rows:
                        self._result.add(extent.columns, row)
        except RunAgain:
            del self._result.rows[before:]
            return self._run_statement(statement, params, gives_rows=gives_rows)
        return len(self._result.rows) - before or extent.changed

    def _enter(self, phase: _Phase) -> None:
        with self._lock:
            if self._is_stopped:
                raise _Stopped
            self._phase = phase

    def stop(self) -> _Phase:
        """Gives the phase beyond which it will not go."""
        with self._lock:
            self._is_stopped = True
        if self._phase is _Phase.RUNNING:
            threading.Thread(target=self._interrupt, name="sql-interrupt", daemon=True).start()
        return self._phase

    def _interrupt(self) -> None:
        for _ in range(round(GRACE_SECONDS / _INTERRUPT_SECONDS)):
            with suppress(Exception):  # the server may be out of reach, or the connection closed by now
                self._driver.interrupt()
            if wait([self.outcome], _INTERRUPT_SECONDS).done:
                return

    def _failure(self, error: Exception) -> Failure:
        complaint, target = self._driver.complaint(error), self._driver.target
        if self._phase is _Phase.CONNECTING or complaint.trouble is Trouble.LOST:
            return self.broken(self._phase, complaint.message or Reason("connection_broken"))
        data: dict[str, Json] = {"message": complaint.message, "code": complaint.code}
        if self._read_only and complaint.code in _WRITE_FORBIDDEN:
            return Failure.error(Reason("outcome_unknown", detail=complaint.message), data)
        if complaint.trouble is Trouble.BUSY:
            changes_rows = all(each.words[0] in _CHANGES_ROWS for each in self._statements)
            if changes_rows or (self._driver.undoes_everything and not self._is_bare):
                return Failure.error(Reason("service_unavailable", target=target, detail=complaint.message), data)
            return Failure.error(Reason("outcome_unknown", detail=complaint.message), data)
        detail: Reason | str = complaint.message
        if self._at:
            index, statement = self._at
            data["line"] = statement.line + complaint.lines_in
            if self._is_batch:
                data["index"] = index
                detail = Reason("sql_at_item", detail=detail, field=f"params[{index}]")
        return Failure.fault(Reason("sql_refused", detail=detail), data)

    def broken(self, phase: _Phase, detail: Reason | str) -> Failure:
        is_undone = self._driver.undoes_everything and not self._is_bare
        if phase is _Phase.CONNECTING or (phase is _Phase.RUNNING and is_undone):
            return Failure.error(Reason("service_unavailable", target=self._driver.target, detail=detail))
        return Failure.error(Reason("outcome_unknown", detail=detail))


def _param_problem(field: str, name: str, params: dict[str, Json]) -> Reason | None:
    if name not in params:
        return Reason("sql_param_missing", field=field, name=name)
    for part in leaves(params[name]):
        if isinstance(part, FileValue) and part.size > MAX_BYTES:
            return Reason("sql_file_too_large", file=part.name, megabytes=MAX_BYTES // 2**20)
    return None
