"""The test cases of one open flow. They run on the flow as it is in the window, saved or not."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from loomwire_editor.background import JobRunner, Refused, until_cancelled
from loomwire_editor.debugger.cases.mutation import MutationCheck
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.document.flow_comparison import behaves_the_same
from loomwire_engine.debug import Timeline
from loomwire_engine.debug.cases.file import beside, change_cases, read_cases, replace_cases
from loomwire_engine.debug.cases.model import Case
from loomwire_engine.debug.cases.recording import Recording, record_case
from loomwire_engine.debug.cases.running import CaseResult, SuiteResult, debug_case, run_cases
from loomwire_engine.debug.cases.updating import Update, update_case
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.flow import Flow, FlowChange
from loomwire_i18n import Reason, tr
from loomwire_i18n.direction import without_marks


class FlowTests(QObject):
    changed = Signal()
    wanted = Signal()  # the panel should show
    recorded = Signal(object)  # a `Recording`, for the tester to review
    file_needed = Signal(object)  # what to do once the flow has been saved

    def __init__(self, session: DebugSession) -> None:
        super().__init__(session.opened)
        self.session, self.client, self.document = session, session.client, session.document
        self.cases: list[Case] = []
        self.chosen: str | None = None
        self.suite_result: SuiteResult | None = None
        self.trouble: Reason | None = None  # with the file
        self.remarks: dict[str, Reason] = {}  # by case, from when it was recorded
        self.shows_coverage = False
        self.jobs, self._stamp, self._live = JobRunner(self), object(), False
        self._updating = JobRunner(self)
        self.check = MutationCheck(self, session)
        self.check.changed.connect(self.changed)
        self._soon = QTimer(self, interval=400, singleShot=True)
        self._soon.timeout.connect(self.run)
        self._called: dict[str, Flow] = {}  # as the cases last ran on them
        self.document.changed.connect(self._follow)
        session.came_to_front.connect(self._follow_called)

    @property
    def outcomes(self) -> dict[str, CaseResult]:
        return {outcome.name: outcome for outcome in self.suite_result.outcomes} if self.suite_result else {}

    @property
    def uncovered(self) -> frozenset[tuple[str, str | None]]:
        coverage = self.suite_result.coverage if self.suite_result and self.shows_coverage else None
        if coverage is None:
            return frozenset()
        return frozenset([*((node, None) for node in coverage.missed_nodes), *coverage.missed_ports])

    def reload_file(self, then: Callable[[], object] | None = None) -> None:
        def take(found: tuple[object, list[Case] | None]) -> None:
            self._stamp, cases = found
            if cases is not None:
                self._take(cases)
            if then:
                then()

        if path := self.document.path:
            self.client.run_task(partial(read_cases, path, self._stamp), take, self._cannot_read, self)

    def run(self) -> None:
        """From then on, they run again after each edit."""
        self._live = True
        self.reload_file(self._start)

    def check_cases(self) -> None:
        """Runs them, and then runs them on the flow's mutants."""

        def start() -> None:
            if self.cases:
                self._start()
                self.check.start()

        self.wanted.emit()
        self.reload_file(start)

    def stop(self) -> None:
        if self.check.busy:
            self.check.close()
        self._live = False
        self._soon.stop()
        self.jobs.cancel()
        self.changed.emit()

    def show_coverage(self, shown: bool) -> None:
        self.shows_coverage = shown
        if shown and self.suite_result is None:
            self.run()
        self.changed.emit()

    def put(
        self, old: str | None, case: Case | None, then: Callable[[], object] | None, refused: Refused | None
    ) -> None:
        """Replaces, adds or removes one case, and leaves the rest of the file as it is."""
        assert self.document.path
        self._write(partial(change_cases, self.document.path, old, case), old, case, then, refused)

    def put_updated(self, old: Case, new: Case, then: Callable[[], object], refused: Refused) -> None:
        assert self.document.path
        self._write(partial(replace_cases, beside(self.document.path), [(old, new)]), old.name, new, then, refused)

    def _write(
        self,
        work: Callable[[], list[Case]],
        old: str | None,
        case: Case | None,
        then: Callable[[], object] | None,
        refused: Refused | None,
    ) -> None:
        def done(cases: list[Case]) -> None:
            self.chosen, self._live = case.name if case else None, True
            self.remarks.pop(old or "", None)
            self._take(cases)
            if then:
                then()

        self.client.run_task(work, done, refused, self)

    def record(self, walked: Callable[[], Timeline], name: str = "") -> None:
        """Makes a case for the tester to review. `walked` is called off the window's thread."""
        path, flow, name = self.document.path, self.document.flow, without_marks(name or tr("tests.recorded_name"))
        if path is None:
            self.file_needed.emit(partial(self.record, walked, name))
            return
        flows = self.session.called_flows()

        def work(path: Path) -> Recording:
            taken = {case.name for case in read_cases(path)[1] or ()}
            free = next(each for n in count(1) if (each := f"{name} ({n})" if n > 1 else name) not in taken)
            return record_case(free, walked(), checked_program(flow), flows)

        self.client.run_task(partial(work, path), self.recorded.emit, owner=self)

    def add_recorded(self, case: Case, caveat: Reason | None, then: Callable[[], object], refused: Refused) -> None:
        def done() -> None:
            self.remarks |= {case.name: caveat} if caveat else {}
            then()
            self.changed.emit()
            self.wanted.emit()

        self.put(None, case, done, refused)

    def propose_update(self, case: Case, then: Callable[[Update], object], refused: Refused) -> None:
        """Works out what accepting a case's new results would change."""
        flow, name, flows = self.document.flow, self.session.name, self.session.called_flows()

        def work(cancelled: Event) -> Update:
            return update_case(case, checked_program(flow), name, until_cancelled(cancelled), flows)

        self._updating.start(work, then, refused)

    def debug(self, case: Case, refused: Refused) -> None:
        flow, name, flows = self.document.flow, self.session.name, self.session.called_flows()
        self.session.load(lambda cancelled: debug_case(case, flow, name, until_cancelled(cancelled), flows), refused)

    def _start(self) -> None:
        def work(cancelled: Event) -> SuiteResult:
            return run_cases(cases, flow, name, until_cancelled(cancelled), flows)

        cases, flow, name, flows = self.cases, self.document.flow, self.session.name, self.session.called_flows()
        self._called = flows.called_by(flow)
        self._soon.stop()
        self.jobs.start(work, self._take_result, self._cannot_read)
        self.changed.emit()

    def _take_result(self, suite_result: SuiteResult) -> None:
        self.suite_result = suite_result
        self.changed.emit()

    def _take(self, cases: list[Case]) -> None:
        self.cases, self.trouble, self.suite_result = cases, None, None
        self.check.follow_cases(cases)
        if self._live:
            self._start()
        self.changed.emit()

    def _cannot_read(self, reason: Reason) -> None:
        self.jobs.cancel()
        self.cases, self.trouble, self.suite_result, self._stamp = [], reason, None, object()
        self.check.follow_cases([])
        self.changed.emit()

    def _follow(self, change: FlowChange) -> None:
        if (self._live or self.suite_result) and not behaves_the_same(change.before, change.after):
            self._drop_result()

    def _follow_called(self) -> None:
        if (self._live or self.suite_result) and self._called != self.session.called_flows().called_by(
            self.document.flow
        ):
            self._drop_result()

    def _drop_result(self) -> None:
        self.jobs.cancel()
        self.suite_result = None
        if self._live:
            self._soon.start()
        self.changed.emit()
