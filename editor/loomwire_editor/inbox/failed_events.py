"""The Inbox's tab of failed events."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.inbox.card_list import InboxCard
from loomwire_editor.inbox.recovery_dialogs import DeclareDoneDialog, ResubmitDialog, variables_of
from loomwire_editor.inbox.tab import EmptyState, InboxTab, ItemSource
from loomwire_editor.inbox.text_widgets import PropertyList, SelectableText
from loomwire_editor.inbox.times import full_time, relative_time
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.dialogs import DialogOption, ask
from loomwire_editor.widgets.direction import dotted
from loomwire_engine.flow import Flow
from loomwire_engine.kinds.base import Cause, FailureKind
from loomwire_engine.runtime import RunReport
from loomwire_engine.store.failed_events import FailedEvent
from loomwire_engine.store.statuses import EventStatus
from loomwire_engine.store.words import list_rounds
from loomwire_engine.values import Json
from loomwire_i18n import format_instant, format_number, tr

_LAST_ATTEMPTS = 10
_COMMONEST_REASONS = 20
_SOURCE = ItemSource[FailedEvent](
    lambda session, limit: session.failed.page(limit), lambda session, event: session.failed.get(event.id)
)


def event_status_text(status: EventStatus) -> str:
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


class FailedEventDetails(QWidget):
    """Shows a failed event's reason, causes, attempts and variables."""

    run_requested = Signal(object)
    debug_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._run = 0
        self._report: RunReport | None = None
        self.title, self.reason = (
            SelectableText(tr("column.title"), "title"),
            SelectableText(tr("column.error"), "danger"),
        )
        self.rounds = SelectableText(tr("column.rounds"))
        self.properties, self.causes, self.attempts = PropertyList(), PropertyList(), PropertyList()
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
        for part in (self.title, self.reason, self.rounds, self.properties, self._links, self._causes, self._attempts):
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
        self.properties.say(
            [
                (tr("column.status"), event_status_text(event.status)),
                (tr("column.run"), tr("run.of_flow", run=event.run, flow=event.flow)),
                (tr("column.round"), list_rounds([report.state.rounds]) if report and report.state else ""),
                (tr("column.when"), full_time(event.at)),
                (tr("inbox.fault") if is_fault else tr("column.error"), failure.code),
                (tr("column.attempts"), format_number(event.attempts)),
            ]
        )
        failed = report.failed_rounds if report and report.event == event else []
        self.rounds.say(tr("run.failed_rounds", rounds=list_rounds(failed)) if len(failed) > 1 else "")
        self.causes.say([_cause(each) for each in failure.causes])
        self.attempts.say(_attempts(report, failure.node) if report else [])
        if report is not self._report:
            self._report = report
            self.variables.show_values(_values(report))
        self._links.show()
        self._causes.setVisible(bool(self.causes.properties))
        self._attempts.setVisible(len(self.attempts.properties) > 1)
        self._variables.setVisible(bool(_values(report)))

    def show_many(self, events: list[FailedEvent]) -> None:
        self.title.say(tr("inbox.selected", count=len(events)))
        self.reason.say("")
        self.rounds.say("")
        reasons = Counter(dotted(event.flow, str(event.failure.reason)) for event in events)
        self.properties.say(
            [(f"{format_number(n)} ×", reason) for reason, n in reasons.most_common(_COMMONEST_REASONS)]
        )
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
    """Of the visit that failed the run. The same node may have failed later in other parallel rounds."""
    rounds = report.state.rounds if report.state else ()
    failed = (entry for entry in reversed(report.entries) if entry.node == node and entry.failure)
    visit = next((entry.visit for entry in failed if entry.rounds == rounds[: len(entry.rounds)]), None)
    return [
        (format_instant(entry.started_at), str(entry.failure.reason))
        for entry in report.entries
        if entry.visit == visit and entry.failure
    ][-_LAST_ATTEMPTS:]


class FailedEventsTab(InboxTab[FailedEvent]):
    debug_requested = Signal(object)

    def __init__(self, client: StoreClient, open_flows: Callable[[], Mapping[str, Flow]]) -> None:
        empty_state = EmptyState("check-circle-outline", tr("inbox.no_failed"), tr("inbox.no_failed_hint"))
        super().__init__(client, tr("inbox.failed"), _SOURCE, empty_state)
        self._open_flows = open_flows
        self._read_for: FailedEvent | None = None
        self._report: RunReport | None = None
        self.allow_several(_similarity_key, tr("inbox.select_alike_help"))
        self.page = FailedEventDetails()
        self.page.run_requested.connect(self.run_requested)
        self.page.debug_requested.connect(self.debug_requested)
        self.detail_pane.body.addWidget(self.page, 1)
        self._action_buttons = [
            self.detail_pane.add_button("resubmit", tr("inbox.resubmit"), self._resubmit, "primary", "replay"),
            self.detail_pane.add_button("change", tr("inbox.change"), self._change),
            self.detail_pane.add_button("declare_done", tr("inbox.declare_done"), self._declare_done),
            self.detail_pane.add_button("discard", tr("inbox.discard"), self._discard, "danger"),
        ]
        self.detail_pane.buttons.addStretch()

    def card(self, item: FailedEvent) -> InboxCard:
        title, at = tr("run.of_flow", run=item.run, flow=item.flow), relative_time(item.at)
        if item.status is not EventStatus.OPEN:
            return InboxCard(item.id, title, event_status_text(item.status), at, ("check", "muted"))
        return InboxCard(item.id, title, str(item.failure.reason), at, ("alert-circle-outline", "danger"))

    def show_details(self, items: list[FailedEvent]) -> None:
        first = items[0]
        if first != self._read_for:
            self._read_for, self._report = first, None
            take = partial(self._take_report, first)
            self.client.request(lambda session: session.runs.show(first.run), take, self.detail_pane.complain, self)
        if len(items) == 1:
            self.page.show_one(first, self._report)
        else:
            self.page.show_many(items)
        for button in self._action_buttons:
            button.setEnabled(bool(self._open_events()))

    def _take_report(self, event: FailedEvent, report: RunReport) -> None:
        if event == self._read_for and self.selected:
            self._report = report
            self.show_details(self.selected)

    def _open_events(self) -> list[int]:
        return [event.id for event in self.selected if event.status is EventStatus.OPEN]

    def _resubmit(self) -> None:
        events = self._open_events()
        self.act(lambda session: session.failed.resubmit(*events), tr("inbox.was_resubmitted"))

    def _change(self) -> None:
        dialog = ResubmitDialog(self, self.client, self._open_events(), self._report, self._open_flows())
        dialog.accepted.connect(partial(self.move_on, tr("inbox.was_resubmitted"), self.selected))
        dialog.open()

    def _declare_done(self) -> None:
        dialog = DeclareDoneDialog(self, self.client, self._open_events())
        dialog.accepted.connect(partial(self.move_on, tr("inbox.was_declared_done"), self.selected))
        dialog.open()

    def _discard(self) -> None:
        events = self._open_events()
        discard = partial(self.act, lambda session: session.failed.discard(*events), tr("inbox.was_discarded"))
        options = [
            DialogOption(tr("button.cancel"), look="primary"),
            DialogOption(tr("files.discard"), discard, "danger"),
        ]
        ask(self, tr("inbox.discard_title", count=len(events)), tr("inbox.discard_why"), options)


def _similarity_key(event: FailedEvent) -> tuple[str, str | None, str]:
    return event.flow, event.failure.node, event.failure.code
