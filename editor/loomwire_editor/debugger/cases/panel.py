"""The Tests panel: the cases of the flow in front, and beside them how the chosen one went."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from loomwire_editor.debugger.cases.dialog import CaseDialog
from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.cases.verdict import VerdictView
from loomwire_editor.debugger.columns import Column
from loomwire_editor.lists.rows import Row, RowList
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.dialogs import Option, ask, tell
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.line import Line
from loomwire_engine.debug.cases.model import Case
from loomwire_engine.debug.cases.running import CaseResult
from loomwire_i18n import Reason, tr


class TestsPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("tests_panel")
        self.setMinimumWidth(320)
        self._followed: FlowTests | None = None
        self.list, self._verdict, self._summary = (
            RowList(tr("tests.cases"), strong=False),
            VerdictView(),
            Line("caption"),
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
        self._stop = self._button(line, "stop_tests", tr("tests.stop"), "stop", lambda: self._tests.stop())
        self._new = self._button(line, "new_case", tr("tests.new"), "plus", self._add)
        line.addWidget(self._summary, 1)
        line.addWidget(self._coverage)
        cases = Column(tr("tests.cases"), self.list)
        self._of_case = [
            cases.offer("debug_case", tr("inbox.debug"), "bug-outline", "D", self._debug),
            cases.offer("edit_case", tr("tests.edit"), "pencil-outline", "F2", self._edit),
            cases.offer("copy_case", tr("canvas.action.duplicate"), "content-copy", "Ctrl+D", self._duplicate),
            cases.offer("delete_case", tr("canvas.action.delete"), "delete-outline", "Del", self._delete),
        ]
        parts = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        parts.addWidget(cases)
        parts.addWidget(self._verdict)
        parts.setSizes([3800, 6200])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(line)
        column.addWidget(parts, 1)
        self.setFocusProxy(self.list)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.list.activated.connect(self._edit)
        self._verdict.debug_requested.connect(self._debug)
        self._looking = QTimer(self, interval=1500)
        self._looking.timeout.connect(lambda: self._tests.look_at_file())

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
            tests.look_at_file()
        outcomes, case, verdicts = tests.outcomes, self._case, tests.verdicts
        self.list.empty = "" if tests.trouble else tr("tests.none")
        self.list.show_rows([_row(each, outcomes.get(each.name)) for each in tests.cases])
        self.list.viewport().update()
        if case:
            self.list.setCurrentIndex(self.list.index([each.name for each in tests.cases].index(case.name)))
        for action in self._of_case:
            action.setEnabled(case is not None)
        self._run.setEnabled(bool(tests.cases))
        self._stop.setVisible(tests.jobs.busy)
        self._new.setEnabled(tests.trouble is None)
        self._coverage.setChecked(tests.shows_coverage)
        totals = verdicts and tr("tests.totals", passed=len(outcomes) - verdicts.failed, failed=verdicts.failed)
        self._summary.say(f"{totals} {verdicts.coverage or ''}" if verdicts and outcomes else "")
        name = case.name if case else ""
        self._verdict.follow(outcomes.get(name), tests.trouble or tests.remarks.get(name), has_case=case is not None)

    def showEvent(self, event: QShowEvent) -> None:
        self._looking.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._looking.stop()

    def _choose(self) -> None:
        index, case = self.list.currentIndex(), self._case
        if index.isValid() and case and (name := self.list.rows[index.row()].subject) != case.name:
            self._tests.chosen = name
            self.follow(self._tests)

    def _add(self) -> None:
        if self._tests.document.path:
            CaseDialog(self, self._tests, None, None).open()
        else:
            self._tests.file_needed.emit(self._add)

    def _edit(self) -> None:
        if case := self._case:
            CaseDialog(self, self._tests, case, case.name).open()

    def _duplicate(self) -> None:
        CaseDialog(self, self._tests, self._case, None).open()

    def _debug(self) -> None:
        if case := self._case:
            self._tests.debug(case, self._refuse)

    def _delete(self) -> None:
        if case := self._case:
            delete = Option(tr("canvas.action.delete"), partial(self._tests.put, case.name, None, None, None), "danger")
            ask(self, case.name, tr("tests.delete_question"), [Option(tr("button.cancel"), look="primary"), delete])

    def _refuse(self, reason: Reason) -> None:
        tell(self, tr("runs.refused"), str(reason))


def _row(case: Case, outcome: CaseResult | None) -> Row:
    if outcome is None:
        return Row(case.name, "", case.name, glyph=("circle-outline", "muted"))
    if outcome.passed:
        return Row(case.name, "", case.name, glyph=("check-circle", "success"), aside=tr("tests.passed"))
    return Row(case.name, "", case.name, glyph=("close-circle", "danger"), aside=tr("tests.failed"))
