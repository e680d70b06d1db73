"""The Tests panel: the cases of the flow in front, and beside them how the chosen one went."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.debugger.cases.mutation import SurvivorList
from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.panel_column import PanelColumn
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.widgets.basic import Button, Caption, ElidedLabel
from loomwire_editor.widgets.dialogs import DialogOption, ask, tell
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.forms import named
from loomwire_engine.debug.cases.model import Case
from loomwire_engine.debug.cases.running import CaseResult
from loomwire_engine.debug.cases.updating import Update
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, tr

_LONGEST_REMARK = 500


class TestsPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("tests_panel")
        self.setMinimumWidth(320)
        self._followed: FlowTests | None = None
        self.list, self._result_view, self._summary = (
            RowList(tr("tests.cases"), strong=False),
            CaseResultView(),
            ElidedLabel("caption"),
        )
        self.list.setObjectName("cases")
        self._summary.setObjectName("tests_summary")
        self._coverage = named(QCheckBox(tr("tests.show_coverage")), "show_coverage", tr("tests.show_coverage"))
        self._coverage.setToolTip(tr("tests.legend"))
        self._coverage.clicked.connect(lambda shown: self._tests.show_coverage(shown))
        line = QHBoxLayout()
        line.setContentsMargins(14, 5, 12, 5)
        line.setSpacing(8)
        self._run = self._button(line, "run_tests", tr("tests.run"), "play", lambda: self._tests.run())
        self._check = self._button(
            line, "check_tests", tr("mutation.check"), "shield-search", lambda: self._tests.check_cases()
        )
        self._check.setToolTip(tr("mutation.check_help"))
        self.survivors = SurvivorList()
        self.survivors.check_requested.connect(self._check.click)
        self._stop = self._button(line, "stop_tests", tr("tests.stop"), "stop", lambda: self._tests.stop())
        self._new = self._button(line, "new_case", tr("tests.new"), "plus", self._add)
        self._new.setToolTip(tr("tests.new"))
        self._new.setAccessibleName(tr("tests.new"))
        line.addWidget(self._summary, 1)
        line.addWidget(self._coverage)
        cases = PanelColumn(tr("tests.cases"), self.list)
        self._of_case = [
            cases.add_action("debug_case", tr("inbox.debug"), "bug-outline", "D", self._debug),
            cases.add_action("edit_case", tr("tests.edit"), "pencil-outline", "F2", self._edit),
            cases.add_action("copy_case", tr("canvas.action.duplicate"), "content-copy", "Ctrl+D", self._duplicate),
            cases.add_action("delete_case", tr("canvas.action.delete"), "delete-outline", "Del", self._delete),
        ]
        self._accept = cases.add_action(
            "accept_case", tr("tests.accept.action"), "check-all", "A", self._accept_results
        )
        parts = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        parts.addWidget(cases)
        parts.addWidget(self._result_view)
        parts.addWidget(self.survivors)
        parts.setSizes([3800, 6200, 8000])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(line)
        column.addWidget(parts, 1)
        self.setFocusProxy(self.list)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.list.activated.connect(self._edit)
        self._result_view.debug_requested.connect(self._debug)
        self._result_view.accept_requested.connect(self._accept_results)
        self._reload_timer = QTimer(self, interval=1500)
        self._reload_timer.timeout.connect(lambda: self._tests.reload_file())

    def _button(self, line: QHBoxLayout, name: str, text: str, icon_name: str, pressed: Callable[[], object]) -> Button:
        button = Button(text, icon_name=icon_name)
        button.setObjectName(name)
        button.clicked.connect(lambda: pressed())
        line.addWidget(button)
        return button

    @property
    def _tests(self) -> FlowTests:
        assert self._followed
        return self._followed

    @property
    def _case(self) -> Case | None:
        cases = self._tests.cases
        return next((case for case in cases if case.name == self._tests.chosen), cases[0] if cases else None)

    def follow(self, tests: FlowTests) -> None:
        if tests is not self._followed:
            self._followed = tests
            tests.reload_file()
        outcomes, case, suite_result = tests.outcomes, self._case, tests.suite_result
        self.list.empty = "" if tests.trouble else tr("tests.none")
        self.list.show_rows([_row(each, outcomes.get(each.name)) for each in tests.cases])
        self.list.viewport().update()
        if case:
            self.list.setCurrentIndex(self.list.index([each.name for each in tests.cases].index(case.name)))
        for action in self._of_case:
            action.setEnabled(case is not None)
        self._run.setEnabled(bool(tests.cases))
        self._check.setEnabled(bool(tests.cases))
        self._stop.setVisible(tests.jobs.busy or tests.check.busy)
        self.survivors.follow(tests.check)
        self._new.setText("" if tests.cases else tr("tests.new"))  # the summary needs the room
        self._new.setEnabled(tests.trouble is None)
        self._coverage.setChecked(tests.shows_coverage)
        totals = suite_result and tr(
            "tests.totals", passed=len(outcomes) - suite_result.failed, failed=suite_result.failed
        )
        self._summary.say(f"{totals} {suite_result.coverage or ''}" if suite_result and outcomes else "")
        name = case.name if case else ""
        self._accept.setEnabled(_may_be_accepted(outcomes.get(name)))
        has_failed = name in outcomes and not outcomes[name].passed
        self._result_view.setVisible(not tests.check.is_open or has_failed or bool(tests.trouble))
        self._result_view.follow(
            outcomes.get(name), tests.trouble or tests.remarks.get(name), has_case=case is not None
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._reload_timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._reload_timer.stop()

    def _choose(self) -> None:
        index, case = self.list.currentIndex(), self._case
        if index.isValid() and case and (name := self.list.rows[index.row()].subject) != case.name:
            self._tests.chosen = name
            self.follow(self._tests)

    def _add(self) -> None:
        from loomwire_editor.debugger.cases.dialog import CaseDialog

        if self._tests.document.path:
            CaseDialog(self, self._tests, None, None).open()
        else:
            self._tests.file_needed.emit(self._add)

    def _edit(self) -> None:
        from loomwire_editor.debugger.cases.dialog import CaseDialog

        if case := self._case:
            CaseDialog(self, self._tests, case, case.name).open()

    def _duplicate(self) -> None:
        from loomwire_editor.debugger.cases.dialog import CaseDialog

        CaseDialog(self, self._tests, self._case, None).open()

    def _debug(self) -> None:
        if case := self._case:
            self._tests.debug(case, self._refuse)

    def _accept_results(self) -> None:
        from loomwire_editor.debugger.cases.review import AcceptDialog

        def refuse(reason: Reason) -> None:
            tell(self, tr("tests.accept.refused"), str(reason))

        def review(case: Case, update: Update) -> None:
            if update.problem:
                refuse(update.problem)
            elif update.case is case:  # a called flow has been changed back since it ran
                tests.run()
            else:
                AcceptDialog(self, tests, case, update).open()

        tests = self._tests
        if case := self._case:
            tests.propose_update(case, partial(review, case), refuse)

    def _delete(self) -> None:
        if case := self._case:
            delete = DialogOption(
                tr("canvas.action.delete"), partial(self._tests.put, case.name, None, None, None), "danger"
            )
            ask(
                self,
                case.name,
                tr("tests.delete_question"),
                [DialogOption(tr("button.cancel"), look="primary"), delete],
            )

    def _refuse(self, reason: Reason) -> None:
        tell(self, tr("window.fault_title"), str(reason))


def _may_be_accepted(outcome: CaseResult | None) -> bool:
    """A case that names a node which has been removed is unusable until then."""
    return bool(outcome and (outcome.differences or outcome.code == "case_unusable"))


def _row(case: Case, outcome: CaseResult | None) -> ListRow:
    if outcome is None:
        return ListRow(case.name, "", case.name, glyph=("circle-outline", "muted"))
    if outcome.passed:
        return ListRow(case.name, "", case.name, glyph=("check-circle", "success"), aside=tr("tests.passed"))
    return ListRow(case.name, "", case.name, glyph=("close-circle", "danger"), aside=tr("tests.failed"))


class CaseResultView(QWidget):
    """How one case went: what it expected, beside what its run did."""

    debug_requested = Signal()
    accept_requested = Signal()

    def __init__(self) -> None:
        from loomwire_editor.debugger.cases.review import DifferenceTable

        super().__init__()
        self._outcome: CaseResult | None = None
        self._remark, self._debug = Caption(look="plain"), LinkButton(tr("inbox.debug"), "bug-outline")
        self._remark.setObjectName("case_remark")
        self._debug.setObjectName("debug_difference")
        self._debug.clicked.connect(self.debug_requested)
        self._accept = LinkButton(tr("tests.accept.action"), "check-all")
        self._accept.setObjectName("accept_results")
        self._accept.clicked.connect(self.accept_requested)
        self._table = table = DifferenceTable("differences", tr("tests.expected"), tr("tests.actual"))
        table.itemActivated.connect(self.debug_requested)
        self._below = below = QHBoxLayout()
        set_margins(below, 12, 4, 8, 4)
        below.addWidget(self._remark, 1, Qt.AlignmentFlag.AlignTop)
        for link in (self._accept, self._debug):
            below.addWidget(link, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(table, 100)
        column.addLayout(below, 1)

    def follow(self, outcome: CaseResult | None, remark: Reason | None, *, has_case: bool) -> None:
        if outcome is not self._outcome:
            self._outcome = outcome
            self._table.show_differences(outcome.differences if outcome else [])
        differs, ways = bool(outcome and outcome.differences), QHBoxLayout.Direction
        self._table.setVisible(differs)
        self._below.setDirection(ways.LeftToRight if differs else ways.TopToBottom)  # a remark alone gets the width
        self._debug.setVisible(bool(outcome and not outcome.passed))
        self._accept.setVisible(_may_be_accepted(outcome))
        if outcome:
            own = tr("tests.as_expected") if outcome.passed else outcome.remark
        else:
            own = tr("tests.not_run") if has_case else ""
        self._remark.say("\n".join(one_line(str(each), _LONGEST_REMARK) for each in (own, remark) if each))
