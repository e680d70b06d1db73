"""The dialogs that resubmit failed runs with changes, or declare their failed step done."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from loomwire_editor.forms.editor import identical
from loomwire_editor.forms.request_dialog import RequestDialog
from loomwire_editor.forms.value_editor import ValueEditor
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.value_viewer.file_actions import describe_file
from loomwire_editor.widgets.basic import Button, Caption, Label
from loomwire_editor.widgets.dialogs import choose_file
from loomwire_editor.widgets.focus import focus_first
from loomwire_editor.widgets.forms import named, scrolling
from loomwire_engine.debug.masked_edit import MaskedEdit
from loomwire_engine.debug.masking import with_files
from loomwire_engine.flow import SUFFIX, Flow
from loomwire_engine.runtime import RunReport, Session
from loomwire_engine.runtime.corrections import failing_runs
from loomwire_engine.values import Json, JsonType
from loomwire_engine.values.file_value import FileValue
from loomwire_engine.values.hidden import has_mask
from loomwire_engine.values.json import leaves
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import Reason, Refusal, tr

_LAID_OUT_MILLISECONDS = 30


class ResubmitDialog(RequestDialog):
    def __init__(
        self,
        parent: QWidget,
        client: StoreClient,
        events: list[int],
        report: RunReport | None,
        open_flows: Mapping[str, Flow],
    ) -> None:
        """`report` is of the first of the runs, whose variables are offered."""
        super().__init__(parent, client, tr("inbox.resubmit_title", count=len(events)), tr("inbox.resubmit"))
        self._events, self._present = events, variables_of(report) if report else {}
        self._report = report
        self._files: dict[str, FileValue] = {}  # by the text that stands for each in the form
        called = {cause.flow for cause in report.error.causes} if report and report.error else set()
        # A called flow is known by its name, which a file need not hold.
        tabs = [flow.model_copy(update={"name": name}) if name in called else flow for name, flow in open_flows.items()]
        self._flows: list[Flow | Path | None] = [None, *tabs]
        self._chosen = 0
        self.explain(tr("inbox.resubmit_why"))
        self.flow = self.add_field(tr("column.flow"), named(QComboBox(), "flow"))
        self.flow.addItem(tr("inbox.same_flow"))
        self.flow.addItems([tr("inbox.open_flow", name=name) for name in open_flows])
        self.flow.addItem(tr("inbox.flow_file"))
        self.flow.activated.connect(self._take_flow)
        self.pick = Button(tr("inbox.pick_variable"), "plain", "pencil-outline")
        self.pick.setObjectName("pick_variable")
        self.pick.setAutoDefault(False)
        self.pick.setEnabled(bool(self._present))
        self.pick.setMenu(menu := QMenu(self.pick))
        menu.setAccessibleName(tr("column.variables"))
        for name in self._present:
            menu.addAction(name.replace("&", "&&"), partial(self._offer, name))
        self.body.addWidget(Label(tr("inbox.changed_variables"), "heading"))
        self.body.addWidget(self.pick, 0, Qt.AlignmentFlag.AlignLeft)
        if report and report.has_hidden and len(events) == 1:
            self.explain(tr("inbox.masks_stay"))
        self.changes = ValueEditor(JsonType.OBJECT)
        self.changes.setAccessibleName(tr("inbox.changed_variables"))
        self._scroller = scrolling(self.changes)
        self.body.addWidget(self._scroller, 1)
        self.resize(560, 600)

    def submit(self) -> None:
        typed = _files_restored(self.changes.value(), self._files)
        assert isinstance(typed, dict)
        untouched = self._present if len(self._events) == 1 else {}
        changes = {name: value for name, value in typed.items() if not identical(value, untouched.get(name, ...))}
        events, flow, report = self._events, self._flows[self._chosen], self._report

        def work(session: Session) -> None:
            variables = _unmasked(session, changes, report, len(events)) if report and report.has_hidden else changes
            session.failed.resubmit(*events, variables=variables, flow=flow)

        self.send(work)

    def _offer(self, name: str) -> None:
        """A file is changed by choosing another."""
        typed = self.changes.value()
        assert isinstance(typed, dict)
        if isinstance(self._present[name], FileValue):
            choose_file(self, tr("button.choose_file"), {}, partial(self._read_file, name))
        else:
            self._put(name, typed.get(name, self._present[name]))

    def _read_file(self, name: str, path: Path) -> None:
        def take(answer: FileValue | Reason) -> None:
            self.confirm.setEnabled(True)
            if isinstance(answer, Reason):
                self.complain(answer)
            else:
                self._put(name, answer)

        self.confirm.setEnabled(False)
        self.client.run_task(partial(FileValue.at, path), take, take, self)

    def _put(self, name: str, value: Json) -> None:
        typed = self.changes.value()
        assert isinstance(typed, dict)
        files = (leaf for leaf in leaves(value) if isinstance(leaf, FileValue))
        stand_in = {file: f"{describe_file(file)} · {file.sha256[:8]}" for file in files}
        self._files |= {text: file for file, text in stand_in.items()}
        self.changes.set_value(typed | {name: with_files(value, stand_in.__getitem__)})
        if field := focus_first(self.changes.findChild(QWidget, f"field:{spell_path((name,))}") or self.changes):
            QTimer.singleShot(_LAID_OUT_MILLISECONDS, field, partial(self._scroller.ensureWidgetVisible, field))

    def _take_flow(self, place: int) -> None:
        if place < len(self._flows):
            self._chosen = place
        else:
            self.flow.setCurrentIndex(self._chosen)
            choose_file(self, tr("inbox.flow_file"), {tr("files.flows"): SUFFIX}, self._take_file)

    def _take_file(self, path: Path) -> None:
        self._chosen = len(self._flows)
        self._flows.append(path)
        self.flow.insertItem(self._chosen, path.name)
        self.flow.setCurrentIndex(self._chosen)


class DeclareDoneDialog(RequestDialog):
    def __init__(self, parent: QWidget, client: StoreClient, events: list[int]) -> None:
        super().__init__(parent, client, tr("inbox.done_title", count=len(events)), tr("inbox.done"))
        self._events = events
        self.explain(tr("inbox.done_why"))
        self._step = Caption(look="plain")
        self.body.addWidget(self._step)
        if len(events) == 1:
            client.request(partial(_name_failed_step, event=events[0]), self._step.say, self.complain, self)
        self.outcome = ValueEditor()
        self.outcome.setAccessibleName(tr("column.result"))
        self.body.addWidget(Label(tr("column.result"), "heading"))
        self.body.addWidget(scrolling(self.outcome), 1)
        self.resize(520, 340)

    def focus_form(self) -> None:
        focus_first(self.outcome)

    def submit(self) -> None:
        events, typed = self._events, self.outcome.value()

        def work(session: Session) -> None:
            session.failed.declare_done(*events, result=None if typed == "" else typed)

        self.send(work)


def _name_failed_step(session: Session, event: int) -> str | None:
    own = session.runs.show(session.failed.get(event).run)
    with session.store.read() as connection:
        run = failing_runs(connection, own.run)[-1]
    report = own if run.id == own.run.id else session.runs.show(run.id)
    place = report.version.program.nodes.get((report.state and report.state.node) or "")
    if place is None:
        return None
    if report is own:
        return tr("inbox.done_step", node=place.node.title, flow=run.flow)
    return tr("inbox.done_called_step", node=place.node.title, flow=run.flow)


def _unmasked(session: Session, changes: dict[str, Json], report: RunReport, runs: int) -> dict[str, Json]:
    """The true values go back only to the run that they came from, which knows to hide them."""
    masked = [name for name, value in changes.items() if _holds_hidden(value)]
    if not masked:
        return changes
    if runs > 1:
        raise Refusal(Reason("value_masked", name=masked[0]))
    state = session.runs.record(report.run.id).state
    shown, true = variables_of(report), variables_of(replace(report, state=state))
    known = (name for name in masked if name in shown and name in true)
    edits = {name: MaskedEdit(true[name], shown[name], name, hides=bool(state.hidden)) for name in known}
    return changes | {name: edit.meaning(changes[name]) for name, edit in edits.items()}


def _files_restored(value: Json, files: dict[str, FileValue]) -> Json:
    """The form holds a text in place of each file. `files` has them by that text."""
    if isinstance(value, str):
        return files.get(value, value)
    if isinstance(value, dict):
        return {key: _files_restored(item, files) for key, item in value.items()}
    return [_files_restored(item, files) for item in value] if isinstance(value, list) else value


def _holds_hidden(value: Json) -> bool:
    files = (leaf for leaf in leaves(value) if isinstance(leaf, FileValue))
    return has_mask(value) or any(file.address and file.address.key for file in files)


def variables_of(report: RunReport) -> dict[str, Json]:
    """By the names under which they can be changed."""
    given = report.state.input if report.state else {}
    inputs = {f"input.{key}": value for key, value in given.items()} if isinstance(given, dict) else {"input": given}
    return report.variables_in_scope | inputs
