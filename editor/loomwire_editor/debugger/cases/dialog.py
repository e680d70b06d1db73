"""The dialog that edits a test case: its input, its mocks and what it expects."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from pydantic import ValidationError
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.background import JobRunner, until_cancelled
from loomwire_editor.debugger.cases.review import SavingDialog, describe_stop
from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.mock_editor import MockEditor, describe_mock, first_mock
from loomwire_editor.debugger.panel_column import PanelColumn
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.forms.value_editor import ValueEditor
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.widgets.basic import Button, Caption
from loomwire_editor.widgets.dialogs import choose_file
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.forms import add_field, named, scrolling
from loomwire_editor.widgets.icons import Glyph
from loomwire_editor.widgets.paths import PathDrop
from loomwire_engine.debug.called_flows import split_name
from loomwire_engine.debug.cases.checks import case_problem, is_action, is_approval
from loomwire_engine.debug.cases.expectations import everything
from loomwire_engine.debug.cases.ignoring import dropping
from loomwire_engine.debug.cases.model import Case, Expect, Mock
from loomwire_engine.debug.cases.running import is_complete, unanswered, walk_case
from loomwire_engine.debug.cases.samples import declared_inputs, sample_input, sample_request
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.debug.masked_edit import MaskedEdit
from loomwire_engine.debug.memory import uses_memory
from loomwire_engine.expressions import to_text
from loomwire_engine.flow import Node
from loomwire_engine.kinds import KINDS
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.values import FileValue, Json, JsonType
from loomwire_engine.values.shape import describe_error, spell_path
from loomwire_engine.walk import RunEnding
from loomwire_i18n import Reason, Refusal, format_number, tr

MockPosition = tuple[str, int | None]  # a node, and one of its answers


class CaseDialog(SavingDialog):
    def __init__(self, parent: QWidget, tests: FlowTests, case: Case | None, replaces: str | None) -> None:
        super().__init__(parent, tests.client, tr("tests.case"), tr("command.save"))
        self.setObjectName("case_dialog")
        self._tests, self._replaces, self._jobs, flow = tests, replaces, JobRunner(self), tests.document.flow
        request, succeeds = sample_request(flow), Expect(status=RunEnding.SUCCEEDED)
        case = case or Case(name="?", input=sample_input(flow), request=request, expect=succeeds)
        self._name = self.add_field(tr("column.name"), named(QLineEdit(replaces or ""), "case_name"))
        self._input, self._now = CaseValueEditor(), named(QLineEdit(case.now or ""), "case_now")
        self._input.set_value(case.input)
        self._now.setPlaceholderText("2030-01-31T09:00:00Z")
        responds = any(kind.responds for node in flow.nodes if (kind := KINDS.get(node.kind)))
        self._flows = tests.session.called_flows()
        self._mocks = MockList(dict(self._flows.nodes(flow)), case.mocks)
        self._expect = ExpectEditor(case.expect, remembers=uses_memory(flow), responds=responds)
        given = QWidget()
        column = QVBoxLayout(given)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(14)
        for each in declared_inputs(flow):
            if each.type == "file":
                add_field(column, each.name, self._file_button(each.name))
        add_field(column, tr("runs.input.title"), self._input)
        self._request = CaseValueEditor(JsonType.OBJECT)
        self._request.setObjectName("case_request")
        self._request.set_value(case.request or {})
        if request or case.request:
            add_field(column, tr("tests.request"), self._request, tr("tests.request_help"))
        self._memory = CaseValueEditor(JsonType.OBJECT)
        self._memory.setObjectName("case_memory")
        self._memory.set_value(case.memory)
        if uses_memory(flow) or case.memory:
            add_field(column, tr("tests.memory"), self._memory, tr("tests.memory_help"))
        add_field(column, tr("tests.now"), self._now, tr("tests.now_help"))
        self._until, self._stops = case.until, named(QCheckBox(tr("tests.until")), "case_stops", tr("tests.until"))
        self._stops.setChecked(case.until is not None)
        stop = (
            [Caption(describe_stop(case.until, dict(self._flows.nodes(flow))), "plain"), self._stops]
            if case.until
            else []
        )
        fill = LinkButton(tr("tests.fill"), "auto-fix")
        fill.setObjectName("fill_expected")
        fill.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        fill.clicked.connect(self._fill)
        self.tabs = named(QTabWidget(), "case_tabs", tr("tests.case"))
        self.tabs.tabBar().setAccessibleName(tr("tests.case"))
        self.tabs.addTab(scrolling(given), tr("tests.input"))
        self.tabs.addTab(self._mocks, tr("tests.mocks"))
        self.tabs.addTab(scrolling(*stop, fill, self._expect), tr("tests.expected"))
        self.body.addWidget(self.tabs, 1)
        self.tabs.currentChanged.connect(self._order_focus)
        self.resize(760, 620)

    def open(self) -> None:
        super().open()
        self._order_focus()

    def _file_button(self, name: str) -> Button:
        button = Button(tr("button.choose_file"))
        button.setObjectName(f"choose:{name}")
        button.setAutoDefault(False)
        button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        button.clicked.connect(lambda: choose_file(self, button.text(), {}, partial(self.use_file, name)))
        PathDrop(button, partial(self.use_file, name))
        return button

    def use_file(self, name: str, path: Path) -> None:
        def take(file: FileValue) -> None:
            given = self._input.value()
            self._input.set_value((given if isinstance(given, dict) else {}) | {name: file})

        JobRunner(self).start(lambda _: FileValue.at(path), take, self.complain)

    def _order_focus(self) -> None:
        page = self.tabs.currentWidget()
        area = page if isinstance(page, QScrollArea) else page.findChild(QScrollArea)
        for part in filter(None, (area and area.widget(), page)):  # each goes in front of the one before
            chain_focus(self.tabs.tabBar(), part)

    def submit(self) -> None:
        case = self._case()
        if not self._name.text().strip():
            self.complain(Reason("shape_at", key=tr("column.name"), problem=Reason("shape_missing")))
            self._name.setFocus()
        elif problem := self._expect.problem() or case_problem(case, self._tests.document.flow, self._flows):
            self.complain(Reason("case_unusable", problem=problem))
        else:
            self.save(partial(self._tests.put, self._replaces, case))

    def _case(self) -> Case:
        keys: dict[str, Any] = {"now": self._now.text().strip(), "mocks": self._mocks.mocks()}
        keys |= {"memory": self._memory.value(), "request": self._request.value()}
        keys["until"] = self._until if self._stops.isChecked() else None
        given = {key: value for key, value in keys.items() if value}
        name = self._name.text().strip() or "?"
        return Case(name=name, input=self._input.value(), expect=self._expect.expect(), **given)

    def _fill(self) -> None:
        case, flow, name = self._case(), self._tests.document.flow, self._tests.session.name

        def work(cancelled: Event) -> Expect:
            debugger = walk_case(case, checked_program(flow), name, until_cancelled(cancelled), self._flows)
            if not is_complete(case, debugger.timeline):
                raise Refusal(unanswered(debugger))
            return dropping(everything(debugger.timeline, case.memory), map(tuple, case.expect.ignore))

        self.trouble.say(None)
        self._jobs.start(work, self._expect.fill, self.complain)


class MockList(QWidget):
    """A case's mocks: each action and approval with its answers in order, and a form for the chosen one."""

    def __init__(self, nodes: Mapping[str, Node], mocks: Mapping[str, list[Mock]]) -> None:
        super().__init__()
        self._nodes = {name: node for name, node in nodes.items() if is_action(node) or is_approval(node)}
        self._mocks = {name: list(mocks.get(name, ())) for name in {**self._nodes, **mocks}}
        self._position: MockPosition | None = None
        self.list, self._editor = RowList(tr("tests.mocks"), empty=tr("tests.no_actions"), strong=False), MockEditor()
        self.list.setObjectName("mocks")
        column = PanelColumn(tr("tests.answers"), self.list)
        self._add = column.add_action("add_mock", tr("inspector.add"), "plus", "Ins", self._add_answer)
        self._remove = column.add_action(
            "remove_mock", tr("inspector.remove"), "delete-outline", "Del", self._remove_answer
        )
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(14)
        line.addWidget(column, 4)
        line.addWidget(scrolling(Caption(tr("tests.mocks_help"), "muted"), self._editor), 5)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self._editor.edited.connect(self._take)
        first = next(iter(self._mocks), None)
        self._show((first, 0 if self._mocks[first] else None) if first else None)

    def mocks(self) -> dict[str, list[Mock]]:
        return {name: mocks for name, mocks in self._mocks.items() if mocks}

    def _rows(self) -> Iterator[ListRow]:
        for name, mocks in self._mocks.items():
            if node := self._nodes.get(name):
                yield ListRow(
                    split_name(name)[0] + node.title, "" if mocks else tr("tests.no_mock"), (name, None), node.kind
                )
            elif mocks:
                yield ListRow(name, tr("tests.node_gone"), (name, None), glyph=("alert-outline", "warning"))
            for place, mock in enumerate(mocks):
                yield ListRow(
                    *describe_mock(mock), (name, place), aside=format_number(place + 1), glyph=_glyph(mock), depth=1
                )

    def _show(self, position: MockPosition | None) -> None:
        self._position = None
        self._list_rows(position)
        self._choose()

    def _list_rows(self, position: MockPosition | None) -> None:
        self.list.show_rows(list(self._rows()))
        place = next((place for place, row in enumerate(self.list.rows) if row.subject == position), 0)
        self.list.setCurrentIndex(self.list.index(place))

    def _choose(self) -> None:
        index = self.list.currentIndex()
        position = self.list.rows[index.row()].subject if index.isValid() else None
        name, place = position or ("", None)
        editable = name in self._nodes and place is not None
        if editable and place is not None and position != self._position:
            self._editor.load(self._nodes[name], self._mocks[name][place])
        self._position = position
        self._editor.setVisible(editable)
        self._add.setEnabled(name in self._nodes)
        self._remove.setEnabled(bool(self._mocks.get(name)))

    def _take(self) -> None:
        if self._position and self._position[1] is not None:
            self._mocks[self._position[0]][self._position[1]] = self._editor.mock()
            self._list_rows(self._position)

    def _add_answer(self) -> None:
        assert self._position
        name, place = self._position
        mocks = self._mocks[name]
        after = len(mocks) if place is None else place + 1
        mocks.insert(after, mocks[after - 1] if mocks else first_mock(self._nodes[name]))
        self._show((name, after))
        chain_focus(self.list, self._editor)

    def _remove_answer(self) -> None:
        """On a node's own row, all of its answers."""
        assert self._position
        name, place = self._position
        mocks = self._mocks[name]
        del mocks[slice(None) if place is None else slice(place, place + 1)]
        self._show((name, min(place or 0, len(mocks) - 1) if mocks else None))


def _glyph(mock: Mock) -> Glyph:
    return ("alert-outline", "warning") if mock.fault or mock.error else ("subdirectory-arrow-right", "muted")


class ExpectEditor(QWidget):
    """Edits what a case expects. Only what is ticked is checked."""

    def __init__(self, expect: Expect, *, remembers: bool, responds: bool) -> None:
        super().__init__()
        self._status, self._error = QComboBox(), QLineEdit(placeholderText=tr("tests.nothing"))
        self._status.addItems([status_word(RunStatus(ending)) for ending in RunEnding])
        lists = {key: CaseValueEditor(JsonType.LIST) for key in ("log", "visited")}
        maps = {key: CaseValueEditor(JsonType.OBJECT) for key in ("variables", "requests")}
        if responds or expect.response:
            maps["response"] = CaseValueEditor(JsonType.OBJECT)
        if remembers or expect.memory:
            maps["memory"] = CaseValueEditor(JsonType.OBJECT)
        self._values = {"output": CaseValueEditor(), **lists, **maps, "ignore": CaseValueEditor(JsonType.LIST)}
        names = {
            "status": tr("column.status"),
            "error": str(Reason("subject_error")),
            "output": tr("column.output"),
            "log": tr("tests.log"),
            "visited": tr("tests.visited"),
            "variables": tr("column.variables"),
            "requests": tr("tests.requests"),
            "response": tr("tests.response"),
            "memory": tr("tests.memory_after"),
            "ignore": tr("tests.ignore"),
        }
        controls: dict[str, QWidget] = {"status": self._status, "error": self._error, **self._values}
        self._ticks = {key: named(QCheckBox(names[key]), f"expects_{key}", names[key]) for key in controls}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        for key, control in controls.items():
            tick, indented = self._ticks[key], QVBoxLayout()
            set_margins(indented, 24, 0, 0, 0)
            indented.addWidget(control)
            column.addWidget(tick)
            column.addLayout(indented)
            control.setObjectName(f"expected_{key}")
            control.setAccessibleName(names[key])
            tick.setChecked(expect.has(key) and (key in ("error", "output") or getattr(expect, key) is not None))
            tick.toggled.connect(control.setVisible)
            control.setVisible(tick.isChecked())
        self._exact = named(QCheckBox(tr("tests.exact")), "expects_exact", tr("tests.exact"))
        self._exact.setChecked(expect.exact)
        column.insertWidget(column.indexOf(self._ticks["ignore"]), self._exact)
        self.fill(expect)

    def fill(self, expect: Expect) -> None:
        """Also where there is no tick, so that a tick shows it."""
        self._status.setCurrentIndex(list(RunEnding).index(expect.status or RunEnding.SUCCEEDED))
        self._error.setText(expect.error or "")
        for key, editor in self._values.items():
            value = getattr(expect, key)
            editor.set_value([] if value is None and key != "output" else value)
        if expect.ignore:  # what it names is missing from the other values
            self._ticks["ignore"].setChecked(True)

    def expect(self) -> Expect:
        """Nothing, while there is a `problem`."""
        return Expect() if self.problem() else Expect.model_validate(self._ticked())

    def problem(self) -> Reason | None:
        try:
            Expect.model_validate(self._ticked())
        except ValidationError as errors:
            error = errors.errors()[0]
            return Reason("shape_at", key=spell_path(error["loc"]), problem=describe_error(error))
        return None

    def _ticked(self) -> dict[str, Any]:
        found: dict[str, Any] = {key: editor.value() for key, editor in self._values.items()}
        found |= {key: list(map(to_text, found[key])) for key in ("log", "visited")}  # a typed 7 is the line "7"
        found |= {"status": list(RunEnding)[self._status.currentIndex()], "error": self._error.text().strip() or None}
        ticked = {key: found[key] for key, tick in self._ticks.items() if tick.isChecked()}
        return ticked | ({"exact": True} if self._exact.isChecked() else {})


class CaseValueEditor(ValueEditor):
    """Edits one of a case's values.

    A file shows as its facts, and stays a file for as long as those are left alone.
    """

    _masked_edit = MaskedEdit(None, None, "", hides=False)

    def value(self) -> Json:
        return self._masked_edit.meaning(super().value())

    def set_value(self, value: Json) -> None:
        self._masked_edit = MaskedEdit(value, value, "", hides=False)
        super().set_value(self._masked_edit.offered)
