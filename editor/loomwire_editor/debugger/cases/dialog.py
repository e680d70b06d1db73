"""The form for a test case."""

from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtWidgets import QLineEdit, QScrollArea, QSizePolicy, QTabWidget, QVBoxLayout, QWidget
from shiboken6 import isValid

from loomwire_editor.background.job import Jobs, once_set
from loomwire_editor.debugger.cases.case_value import CaseValueEditor
from loomwire_editor.debugger.cases.expecting import ExpectEditor
from loomwire_editor.debugger.cases.mock_list import MockList
from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.forms.controls import Link
from loomwire_editor.forms.request import RequestDialog
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.dialogs import choose_file
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.forms import add_field, named, scrolling
from loomwire_engine.debug.cases.checks import case_problem
from loomwire_engine.debug.cases.model import Case, Expect
from loomwire_engine.debug.cases.recording import everything
from loomwire_engine.debug.cases.running import walk_case
from loomwire_engine.debug.cases.samples import declared_inputs, sample_input
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.values import FileValue
from loomwire_engine.walk import RunEnding
from loomwire_i18n import Reason, Refusal, tr


class CaseDialog(RequestDialog):
    def __init__(self, parent: QWidget, tests: FlowTests, case: Case | None, replaces: str | None) -> None:
        super().__init__(parent, tests.hub, tr("tests.case"), tr("command.save"))
        self.setObjectName("case_dialog")
        self._tests, self._replaces, self._jobs, flow = tests, replaces, Jobs(self), tests.document.flow
        case = case or Case(name="?", input=sample_input(flow), expect=Expect(status=RunEnding.SUCCEEDED))
        self._name = self.add_field(tr("tests.name"), named(QLineEdit(replaces or ""), "case_name"))
        self._input, self._now = CaseValueEditor(), named(QLineEdit(case.now or ""), "case_now")
        self._input.set_value(case.input)
        self._now.setPlaceholderText("2030-01-31T09:00:00Z")
        self._mocks, self._expect = MockList(flow, case.mocks), ExpectEditor(case.expect)
        given = QWidget()
        column = QVBoxLayout(given)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(14)
        for each in declared_inputs(flow):
            if each.type == "file":
                add_field(column, each.name, self._file_button(each.name))
        add_field(column, tr("runs.input.title"), self._input)
        add_field(column, tr("tests.now"), self._now, tr("tests.now_help"))
        fill = Link(tr("tests.fill"), "auto-fix")
        fill.setObjectName("fill_expected")
        fill.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        fill.clicked.connect(self._fill)
        self.tabs = named(QTabWidget(), "case_tabs", tr("tests.case"))
        self.tabs.tabBar().setAccessibleName(tr("tests.case"))
        self.tabs.addTab(scrolling(given), tr("tests.input"))
        self.tabs.addTab(self._mocks, tr("tests.mocks"))
        self.tabs.addTab(scrolling(fill, self._expect), tr("tests.expected"))
        self.body.addWidget(self.tabs, 1)
        self.tabs.currentChanged.connect(self._order_focus)
        self.resize(760, 620)

    def open(self) -> None:
        super().open()
        self._order_focus()

    def _file_button(self, name: str) -> Button:
        button = Button(tr("runs.input.choose_file"))
        button.setObjectName(f"choose:{name}")
        button.setAutoDefault(False)
        button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        button.clicked.connect(lambda: choose_file(self, button.text(), {}, partial(self.use_file, name)))
        return button

    def use_file(self, name: str, path: Path) -> None:
        def take(file: FileValue) -> None:
            given = self._input.value()
            self._input.set_value((given if isinstance(given, dict) else {}) | {name: file})

        Jobs(self).start(lambda _: FileValue.at(path), take, self.complain)

    def _order_focus(self) -> None:
        page = self.tabs.currentWidget()
        area = page if isinstance(page, QScrollArea) else page.findChild(QScrollArea)
        for part in filter(None, (area and area.widget(), page)):  # each goes in front of the one before
            chain_focus(self.tabs.tabBar(), part)

    def submit(self) -> None:
        case = self._case()
        if not self._name.text().strip():
            self.complain(Reason("shape_at", key=tr("tests.name"), problem=Reason("shape_missing")))
            self._name.setFocus()
        elif problem := self._expect.problem() or case_problem(case, self._tests.document.flow):
            self.complain(Reason("case_unusable", problem=problem))
        elif self.confirm.isEnabled():
            self.confirm.setEnabled(False)
            self._tests.put(self._replaces, case, self._saved, self._not_saved)

    def _saved(self) -> None:
        if isValid(self):  # it may have been closed meanwhile
            self.accept()

    def _not_saved(self, reason: Reason) -> None:
        if isValid(self):
            self.complain(reason)

    def complain(self, reason: Reason | str) -> None:
        self.confirm.setEnabled(True)
        super().complain(reason)

    def _case(self) -> Case:
        keys: dict[str, Any] = {"now": self._now.text().strip(), "mocks": self._mocks.mocks()}
        given = {key: value for key, value in keys.items() if value}
        name = self._name.text().strip() or "?"
        return Case(name=name, input=self._input.value(), expect=self._expect.expect(), **given)

    def _fill(self) -> None:
        case, flow, name = self._case(), self._tests.document.flow, self._tests.session.name

        def work(cancelled: Event) -> Expect:
            timeline = walk_case(case, checked_program(flow), name, once_set(cancelled)).timeline
            if not timeline.last.ending:
                raise Refusal(Reason("mock_missing", node=timeline.last.node or ""))
            return everything(timeline)

        self.trouble.say(None)
        self._jobs.start(work, self._expect.fill, self.complain)
