"""The Inbox: a tab for each kind of thing that waits for a person."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFocusEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from loomwire_editor.inbox.approvals import ApprovalsTab
from loomwire_editor.inbox.failed_events import FailedEventsTab
from loomwire_editor.inbox.notices import NoticesTab
from loomwire_editor.inbox.tab import InboxTab
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Label
from loomwire_engine.flow import Flow
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.failed_events import FailedEvent
from loomwire_engine.store.statuses import MOST_COUNTED
from loomwire_engine.values.text import one_line
from loomwire_i18n import format_number, tr

_CONFIRMED_MILLISECONDS = 8000


class InboxView(QWidget):
    run_requested = Signal(object)  # a run's id
    debug_requested = Signal(object)  # likewise

    def __init__(self, client: StoreClient) -> None:
        super().__init__()
        self.setObjectName("inbox")
        self.setAccessibleName(tr("view.inbox"))
        self.open_flows: Callable[[], Mapping[str, Flow]] = dict
        self._client = client
        self.approvals, self.notices = ApprovalsTab(client), NoticesTab(client)
        self.failed = FailedEventsTab(client, lambda: self.open_flows())
        self._tab_pages: list[InboxTab[Any]] = [self.approvals, self.failed, self.notices]
        self.tabs = QTabWidget()
        self.tabs.setObjectName("inbox_tabs")
        self.tabs.tabBar().setAccessibleName(tr("view.inbox"))
        self._confirmation, self._fade = Label(), QTimer(self, interval=_CONFIRMED_MILLISECONDS, singleShot=True)
        self._confirmation.setObjectName("confirmation")
        self._fade.timeout.connect(self._confirmation.hide)
        self.tabs.setCornerWidget(self._confirmation)
        self._confirmation.hide()
        for tab in self._tab_pages:
            self.tabs.addTab(tab, "")
            tab.run_requested.connect(self.run_requested)
            tab.handled.connect(self._confirm)
        self.failed.debug_requested.connect(self.debug_requested)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.tabs)
        client.counts_changed.connect(self._count)
        self._count()

    def go_to(self, item: Approval | FailedEvent) -> None:
        tab: InboxTab[Any] = self.approvals if isinstance(item, Approval) else self.failed
        self.tabs.setCurrentWidget(tab)
        tab.go_to(item)
        tab.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        """Someone who comes because of the count finds what it counts."""
        counts = self._client.counts or ()
        if not event.spontaneous() and any(counts) and not counts[self.tabs.currentIndex()]:
            self.tabs.setCurrentIndex(next(place for place, count in enumerate(counts) if count))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.tabs.currentWidget().setFocus()

    def _confirm(self, text: str) -> None:
        """The next item has taken its place by now, and may look just like it."""
        line, label = f"✓  {one_line(text, 300)}", self._confirmation
        label.setText(label.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.width() * 2 // 5))
        label.show()
        self._fade.start()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(label, text))

    def _count(self) -> None:
        for place, (tab, count) in enumerate(zip(self._tab_pages, self._client.counts or (0, 0, 0), strict=True)):
            total = format_number(count) + "+" * (count >= MOST_COUNTED) if count else ""
            self.tabs.setTabText(place, f"{tab.list.accessibleName()}  {total}".strip().replace("&", "&&"))
