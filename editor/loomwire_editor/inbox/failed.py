"""The tray of failed events."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal

from loomwire_editor.inbox.cards import Card
from loomwire_editor.inbox.failure import FailurePage, closed_word
from loomwire_editor.inbox.feed import Source
from loomwire_editor.inbox.repairs import DoneDialog, ResubmitDialog
from loomwire_editor.inbox.sheet import Blank
from loomwire_editor.inbox.tray import Tray
from loomwire_editor.inbox.when import from_now
from loomwire_editor.store_client.hub import Hub
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.dialogs import Option, ask
from loomwire_engine.flow import Flow
from loomwire_engine.runtime import RunReport
from loomwire_engine.store.failed_events import FailedEvent
from loomwire_engine.store.statuses import MOST_COUNTED, EventStatus
from loomwire_i18n import tr

_SOURCE = Source[FailedEvent](
    lambda session, limit: session.failed.page(limit), lambda session, event: session.failed.get(event.id)
)


class FailedTray(Tray[FailedEvent]):
    debug_requested = Signal(object)

    def __init__(self, hub: Hub, open_flows: Callable[[], Mapping[str, Flow]]) -> None:
        blank = Blank("check-circle-outline", tr("inbox.no_failed"), tr("inbox.no_failed_hint"))
        super().__init__(hub, tr("inbox.failed"), _SOURCE, blank)
        self._open_flows = open_flows
        self._read_for: FailedEvent | None = None
        self._report: RunReport | None = None
        self.list.setSelectionMode(self.list.SelectionMode.ExtendedSelection)
        self._all = Button(tr("inbox.select_all"), "flat", "checkbox-multiple-marked-outline")
        self._alike = Button(tr("inbox.select_alike"), "flat", "filter-outline")
        self._alike.setToolTip(tr("inbox.select_alike_help"))
        for name, button in (("select_all", self._all), ("select_alike", self._alike)):
            button.setObjectName(name)
            self.side.head.addWidget(button)
        self.side.head.addStretch()
        self._all.clicked.connect(self._select_all)
        self._alike.clicked.connect(self._select_alike)
        self.page = FailurePage()
        self.page.run_requested.connect(self.run_requested)
        self.page.debug_requested.connect(self.debug_requested)
        self.sheet.body.addWidget(self.page, 1)
        self._deeds = [
            self.sheet.add_button("resubmit", tr("inbox.resubmit"), self._resubmit, "primary", "replay"),
            self.sheet.add_button("change", tr("inbox.change"), self._change),
            self.sheet.add_button("declare_done", tr("inbox.declare_done"), self._declare_done),
            self.sheet.add_button("discard", tr("inbox.discard"), self._discard, "danger"),
        ]
        self.sheet.buttons.addStretch()

    def card(self, item: FailedEvent) -> Card:
        title, at = tr("run.of_flow", run=item.run, flow=item.flow), from_now(item.at)
        if item.status is not EventStatus.OPEN:
            return Card(item.id, title, closed_word(item.status), at, ("check", "muted"))
        return Card(item.id, title, str(item.failure.reason), at, ("alert-circle-outline", "danger"))

    def present(self, items: list[FailedEvent]) -> None:
        first = items[0]
        if first != self._read_for:
            self._read_for, self._report = first, None
            take = partial(self._take_report, first)
            self.hub.ask(lambda session: session.runs.show(first.run), take, self.sheet.complain, self)
        if len(items) == 1:
            self.page.show_one(first, self._report)
        else:
            self.page.show_many(items)
        for button in self._deeds:
            button.setEnabled(bool(self._open_events()))

    def show_items(self, items: list[FailedEvent], place: int | None = None) -> None:
        super().show_items(items, place)
        self._all.setEnabled(bool(items))
        self._alike.setEnabled(bool(items))

    def _take_report(self, event: FailedEvent, report: RunReport) -> None:
        if event == self._read_for and self.selected:
            self._report = report
            self.present(self.selected)

    def _open_events(self) -> list[int]:
        return [event.id for event in self.selected if event.status is EventStatus.OPEN]

    def _select_alike(self) -> None:
        chosen = {_likeness(event) for event in self.selected}
        self._select(lambda event: _likeness(event) in chosen)

    def _select_all(self) -> None:
        self._select(lambda _: True)

    def _select(self, is_meant: Callable[[FailedEvent], bool]) -> None:
        """Also those on pages that are not shown yet."""

        def select(events: list[FailedEvent]) -> None:
            self.show_items(events)
            self.list.select({event.id for event in events if is_meant(event)})

        self.feed.wanted = max(self.feed.wanted, MOST_COUNTED)
        self.feed.read([], select)

    def _resubmit(self) -> None:
        events = self._open_events()
        self.act(lambda session: session.failed.resubmit(*events), tr("inbox.was_resubmitted"))

    def _change(self) -> None:
        dialog = ResubmitDialog(self, self.hub, self._open_events(), self._report, self._open_flows())
        dialog.accepted.connect(partial(self.move_on, tr("inbox.was_resubmitted"), self.selected))
        dialog.open()

    def _declare_done(self) -> None:
        dialog = DoneDialog(self, self.hub, self._open_events())
        dialog.accepted.connect(partial(self.move_on, tr("inbox.was_declared_done"), self.selected))
        dialog.open()

    def _discard(self) -> None:
        events = self._open_events()
        discard = partial(self.act, lambda session: session.failed.discard(*events), tr("inbox.was_discarded"))
        options = [Option(tr("button.cancel"), look="primary"), Option(tr("files.discard"), discard, "danger")]
        ask(self, tr("inbox.discard_title", count=len(events)), tr("inbox.discard_why"), options)


def _likeness(event: FailedEvent) -> tuple[str, str | None, str]:
    return event.flow, event.failure.node, event.failure.code
