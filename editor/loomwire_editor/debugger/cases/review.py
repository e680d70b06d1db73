"""The dialogs that show what a case will expect before it is written: for a new case, and for new results."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget
from shiboken6 import isValid

from loomwire_editor.debugger.cases.expected_tree import ExpectedTree
from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.forms.request_dialog import RequestDialog
from loomwire_editor.widgets.basic import Caption, tooltip
from loomwire_editor.widgets.direction import isolate_cells, keep_left_to_right
from loomwire_editor.widgets.forms import named
from loomwire_engine.debug.called_flows import split_name
from loomwire_engine.debug.cases.differences import Difference, shown
from loomwire_engine.debug.cases.model import Case, Until
from loomwire_engine.debug.cases.recording import Recording
from loomwire_engine.debug.cases.updating import Update
from loomwire_engine.flow import Node
from loomwire_i18n import Reason, tr


class SavingDialog(RequestDialog):
    """Writes to the test file, and stays open if that is refused."""

    def save(self, write: Callable[[Callable[[], object], Callable[[Reason], object]], object]) -> None:
        if self.confirm.isEnabled():
            self.confirm.setEnabled(False)
            write(self._saved, self._not_saved)

    def _saved(self) -> None:
        if isValid(self):  # it may have been closed meanwhile
            self.accept()

    def _not_saved(self, reason: Reason) -> None:
        if isValid(self):
            self.complain(reason)

    def complain(self, reason: Reason | str) -> None:
        self.confirm.setEnabled(True)
        super().complain(reason)


class RecordingDialog(SavingDialog):
    def __init__(self, parent: QWidget, tests: FlowTests, recording: Recording) -> None:
        super().__init__(parent, tests.client, tr("runs.page.test"), tr("command.save"))
        self.setObjectName("recording_dialog")
        self._tests, self._recording, case = tests, recording, recording.case
        nodes = dict(tests.session.called_flows().nodes(tests.document.flow))
        self._name = self.add_field(tr("column.name"), named(QLineEdit(case.name), "case_name"))
        self._name.selectAll()
        if recording.caveat:
            self.body.addWidget(Caption(str(recording.caveat), "warning"))
        if case.until:
            self.body.addWidget(Caption(describe_stop(case.until, nodes), "plain"))
        self.explain(tr("tests.review.help"))
        self._tree = named(ExpectedTree(case.expect, nodes), "will_expect", tr("tests.expected"))
        whole = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "whole_value", tr("tests.review.whole"))
        keep_left_to_right(whole)
        whole.setPlaceholderText(tr("tests.review.whole"))
        whole.setFixedHeight(4 * whole.fontMetrics().lineSpacing() + 8)
        alike = named(QCheckBox(tr("tests.review.alike")), "drop_alike", tr("tests.review.alike"))
        alike.setChecked(self._tree.drops_alike)
        alike.toggled.connect(self._drop_alike)
        self._tree.chosen.connect(whole.setPlainText)
        self.body.addWidget(self._tree, 1)
        self.body.addWidget(whole)
        self.body.addWidget(alike)
        self.resize(820, 700)

    def _drop_alike(self, alike: bool) -> None:
        self._tree.drops_alike = alike

    def submit(self) -> None:
        name, expect = self._name.text().strip(), self._tree.expect()
        if not name:
            self.complain(Reason("shape_at", key=tr("column.name"), problem=Reason("shape_missing")))
            self._name.setFocus()
        elif expect.is_empty:
            self.complain(Reason("case_unusable", problem=Reason("case_expects_nothing")))
        else:
            case = self._recording.case.model_copy(update={"name": name, "expect": expect})
            self.save(lambda done, refused: self._tests.add_recorded(case, self._recording.caveat, done, refused))


def describe_stop(until: Until, nodes: Mapping[str, Node]) -> str:
    title = split_name(until.node)[0] + nodes[until.node].title if until.node in nodes else until.node
    if until.request:
        return tr("tests.review.stops_at", node=title, number=until.request)
    return tr("tests.review.stops_before", node=title)


class AcceptDialog(SavingDialog):
    def __init__(self, parent: QWidget, tests: FlowTests, old: Case, update: Update) -> None:
        super().__init__(parent, tests.client, tr("tests.accept.title"), tr("tests.accept.verb"))
        self.setObjectName("accept_dialog")
        self._tests, self._old, self._new = tests, old, update.case
        self.explain(tr("tests.accept.help", name=old.name))
        table = DifferenceTable("changes", tr("tests.before"), tr("tests.after"))
        self.body.addWidget(table, 1)
        table.ensurePolished()  # rows keep the height that they are first measured with
        table.show_differences(update.changes)
        self.resize(820, 460)

    def submit(self) -> None:
        self.save(lambda done, refused: self._tests.put_updated(self._old, self._new, done, refused))


class DifferenceTable(QTreeWidget):
    def __init__(self, name: str, one: str, other: str) -> None:
        super().__init__()
        isolate_cells(self)
        named(self, name, tr("tests.differences"))
        self.setProperty("look", "values")
        self.setRootIsDecorated(False)
        self.setMinimumHeight(40)
        self.setHeaderLabels([tr("tests.differences"), one, other])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_differences(self, differences: list[Difference]) -> None:
        self.clear()
        for difference in differences:
            cells = [str(difference.subject), shown(difference.expected), shown(difference.actual)]
            item = QTreeWidgetItem(self, cells)
            for place, text in enumerate(cells):
                item.setToolTip(place, tooltip(text))
