"""The Runs view: the list, and the page of the run that is picked."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget

from loomwire_editor.document.document import Document
from loomwire_editor.runs.follower import RunFollower
from loomwire_editor.runs.run_list import RunList
from loomwire_editor.runs.run_page import RunCanvas, RunPage
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Label
from loomwire_i18n import tr


class RunsView(QSplitter):
    debug_requested = Signal(object)  # run id
    test_requested = Signal(object)
    inbox_requested = Signal(object)  # the approval or the failed event

    def __init__(self, client: StoreClient, make_canvas: Callable[[Document], RunCanvas]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.setObjectName("runs_view")
        self._client, self.follower = client, RunFollower(client)
        self.follower.setParent(self)
        self.list, self.page, self._stack = RunList(client), RunPage(self.follower, make_canvas), QStackedWidget()
        self._blank = Label(look="muted", wrap=True)
        self._blank.setObjectName("runs_blank")
        self._blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack.addWidget(self._blank)
        self._stack.addWidget(self.page)
        self.addWidget(self.list)
        self.addWidget(self._stack)
        self.setStretchFactor(1, 1)
        self.setSizes([290, 900])
        self.list.picked.connect(self.show_run)
        self.list.listed.connect(self._show_newest)
        self.page.details.run_requested.connect(self.show_run)
        self.page.bar.run_requested.connect(self.show_run)
        self.page.bar.inbox_requested.connect(self.inbox_requested)
        self.page.debug_requested.connect(self.debug_requested)
        self.page.test_requested.connect(self.test_requested)
        self.follower.changed.connect(self._follow)
        client.state_changed.connect(self._follow)

    def show_run(self, run: int) -> None:
        if run != self.follower.run:
            self.follower.follow(run)
        self.list.mark(run)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A focus proxy would make Tab skip the filters."""
        self.list.rows.setFocus()

    def _show_newest(self) -> None:
        if self.follower.run is None and self.list.rows.rows:
            self.show_run(self.list.rows.rows[0].subject)
        self._follow()

    def _follow(self) -> None:
        """While the next run is being read the page stays, so that going down the list does not flicker."""
        follower = self.follower
        trouble = self._client.trouble or follower.trouble
        self._blank.setText(str(trouble or ("" if follower.run else tr("runs.list.empty"))))
        if follower.run is None or (trouble and (follower.report is None or trouble.code == "run_unknown")):
            self._stack.setCurrentWidget(self._blank)
        elif follower.report:
            self._stack.setCurrentWidget(self.page)
