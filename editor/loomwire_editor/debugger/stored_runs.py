"""Brings a stored run to the tab of its flow."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.stored_flows import StoredRun, read_run, tab_for
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.files.workspace import Workspace
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.dialogs import tell
from loomwire_engine.debug import replay
from loomwire_i18n import Reason, tr


class StoredRunOpener(QObject):
    opened = Signal()  # the flow's tab is in front

    def __init__(
        self, shell: QWidget, client: StoreClient, workspace: Workspace, tests_of: Callable[[OpenFlow], FlowTests]
    ) -> None:
        super().__init__(shell)
        self._shell, self._client, self._workspace, self._tests_of = shell, client, workspace, tests_of

    def debug(self, run: int) -> None:
        def load(tests: FlowTests, stored: StoredRun) -> None:
            flows = tests.session.called_flows()
            tests.session.load(lambda _: replay(stored.record, stored.calls, flows), self._refuse)

        self._open(run, load)

    def save_as_test(self, run: int) -> None:
        name = tr("runs.page.run", run=run)
        self._open(run, lambda tests, stored: tests.record(lambda: replay(stored.record).debugger.timeline, name))

    def _open(self, run: int, then: Callable[[FlowTests, StoredRun], object]) -> None:
        def show(stored: StoredRun) -> None:
            opened = tab_for(self._workspace, stored.record.program.flow, stored.file)
            self._workspace.set_current(opened)
            self.opened.emit()
            tests = self._tests_of(opened)
            tests.session.home = stored.folder
            then(tests, stored)

        self._client.request(partial(read_run, run), show, self._refuse, self)

    def _refuse(self, reason: Reason) -> None:
        tell(self._shell, tr("window.fault_title"), str(reason))
