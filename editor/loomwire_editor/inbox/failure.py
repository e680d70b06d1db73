"""What there is to know about a failed event: its reason, its causes, its attempts and its variables."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.inbox.repairs import variables_of
from loomwire_editor.inbox.texts import Facts, Passage
from loomwire_editor.inbox.when import in_full
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import Button, Label
from loomwire_engine.kinds.base import Cause, FailureKind
from loomwire_engine.runtime import RunReport
from loomwire_engine.store.failed_events import FailedEvent
from loomwire_engine.store.statuses import EventStatus
from loomwire_engine.values import Json
from loomwire_i18n import format_instant, format_number, tr

_LAST_ATTEMPTS = 10
_COMMONEST_REASONS = 20


def closed_word(status: EventStatus) -> str:
    return {
        EventStatus.OPEN: "",
        EventStatus.RESUBMITTED: tr("inbox.was_resubmitted"),
        EventStatus.DONE: tr("inbox.was_declared_done"),
        EventStatus.DISCARDED: tr("inbox.was_discarded"),
    }[status]


class _Section(QWidget):
    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(Label(title, "heading"))
        column.addWidget(content, 1)


class FailurePage(QWidget):
    run_requested = Signal(object)
    debug_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._run = 0
        self._report: RunReport | None = None
        self.title, self.reason = Passage(tr("column.title"), "title"), Passage(tr("column.error"), "danger")
        self.facts, self.causes, self.attempts = Facts(), Facts(), Facts()
        self.variables = JsonTree(tr("column.variables"))
        self.variables.setMinimumHeight(170)
        self._links = QWidget()
        links = QHBoxLayout(self._links)
        links.setContentsMargins(0, 0, 0, 0)
        for name, button, pressed in (
            ("open_run", Button(tr("inbox.open_run"), "flat", "history"), self._open_run),
            ("debug", Button(tr("inbox.debug"), "flat", "bug-outline"), self._debug),
        ):
            button.setObjectName(name)
            button.clicked.connect(pressed)
            links.addWidget(button)
        links.addStretch()
        self._causes = _Section(tr("column.causes"), self.causes)
        self._attempts = _Section(tr("column.attempts"), self.attempts)
        self._variables = _Section(tr("column.variables"), self.variables)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(14)
        for part in (self.title, self.reason, self.facts, self._links, self._causes, self._attempts):
            column.addWidget(part)
        column.addWidget(self._variables, 1)
        column.addStretch()

    def show_one(self, event: FailedEvent, report: RunReport | None) -> None:
        """`report` is None until it has been read."""
        failure = event.failure
        self._run = event.run
        node = _node_title(report, failure.node)
        self.title.say(tr("inbox.failed_at", node=node) if node else tr("status.failed"))
        self.reason.say(str(failure.reason))
        is_fault = failure.kind is FailureKind.FAULT
        self.facts.say(
            [
                (tr("column.status"), closed_word(event.status)),
                (tr("column.run"), tr("run.of_flow", run=event.run, flow=event.flow)),
                (tr("column.when"), in_full(event.at)),
                (tr("inbox.fault") if is_fault else tr("column.error"), failure.code),
                (tr("column.attempts"), format_number(event.attempts)),
            ]
        )
        self.causes.say([_cause(each) for each in failure.causes])
        self.attempts.say(_attempts(report, failure.node) if report else [])
        if report is not self._report:
            self._report = report
            self.variables.show_values(_values(report))
        self._links.show()
        self._causes.setVisible(bool(self.causes.facts))
        self._attempts.setVisible(len(self.attempts.facts) > 1)
        self._variables.setVisible(bool(_values(report)))

    def show_many(self, events: list[FailedEvent]) -> None:
        self.title.say(tr("inbox.selected", count=len(events)))
        self.reason.say("")
        reasons = Counter(f"{event.flow} · {event.failure.reason}" for event in events)
        self.facts.say([(f"{format_number(n)} ×", reason) for reason, n in reasons.most_common(_COMMONEST_REASONS)])
        for part in (self._links, self._causes, self._attempts, self._variables):
            part.hide()

    def _open_run(self) -> None:
        self.run_requested.emit(self._run)

    def _debug(self) -> None:
        self.debug_requested.emit(self._run)


def _node_title(report: RunReport | None, node: str | None) -> str:
    place = report and report.version.program.nodes.get(node or "")
    return place.node.title if place else node or ""


def _values(report: RunReport | None) -> dict[str, Json]:
    """First what the other side answered, which often tells the cause."""
    if report is None:
        return {}
    answer = report.error and report.error.data
    return ({"error.data": answer} if answer else {}) | variables_of(report)


def _cause(cause: Cause) -> tuple[str, str]:
    return tr("run.cause", run=cause.run, flow=cause.flow, node=cause.failure.node or ""), str(cause.failure.reason)


def _attempts(report: RunReport, node: str | None) -> list[tuple[str, str]]:
    visit = next((entry.visit for entry in reversed(report.entries) if entry.node == node and entry.failure), None)
    return [
        (format_instant(entry.started_at), str(entry.failure.reason))
        for entry in report.entries
        if entry.visit == visit and entry.failure
    ][-_LAST_ATTEMPTS:]
