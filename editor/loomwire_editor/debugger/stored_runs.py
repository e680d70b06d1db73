"""Brings a stored run to the tab of its flow."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.files.workspace import Workspace
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.dialogs import tell
from loomwire_engine.debug import replay
from loomwire_engine.flow import SUFFIX, flow_name, load_flow
from loomwire_engine.walk.ledger import RunRecord
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session
    from loomwire_engine.store.versions import Version


class StoredRunOpener(QObject):
    opened = Signal()  # the flow's tab is in front

    def __init__(
        self, shell: QWidget, client: StoreClient, workspace: Workspace, tests_of: Callable[[OpenFlow], FlowTests]
    ) -> None:
        super().__init__(shell)
        self._shell, self._client, self._workspace, self._tests_of = shell, client, workspace, tests_of

    def debug(self, run: int) -> None:
        self._open(run, lambda tests, stored: tests.session.load(lambda _: replay(stored), self._refuse))

    def save_as_test(self, run: int) -> None:
        name = tr("runs.page.run", run=run)
        self._open(run, lambda tests, stored: tests.record(lambda: replay(stored).debugger.timeline, name))

    def _open(self, run: int, then: Callable[[FlowTests, RunRecord], object]) -> None:
        def show(found: "tuple[RunRecord, Version, Path | None]") -> None:
            stored, version, file = found
            opened = _tab_for(self._workspace, version, file)
            self._workspace.set_current(opened)
            self.opened.emit()
            tests = self._tests_of(opened)
            tests.session.home = version.folder
            then(tests, stored)

        self._client.request(partial(_read, run), show, self._refuse, self)

    def _refuse(self, reason: Reason) -> None:
        tell(self._shell, tr("runs.refused"), str(reason))


def _read(run: int, session: "Session") -> "tuple[RunRecord, Version, Path | None]":
    version = session.runs.show(run).version
    return session.runs.record(run), version, _file_of(version)


def _file_of(version: "Version") -> Path | None:
    """A flow that names itself may be in a file of another name."""
    for file in sorted(version.folder.glob(f"*{SUFFIX}"), key=lambda file: file.name != version.name + SUFFIX):
        with suppress(Refusal):
            if flow_name(load_flow(file), file) == version.name:
                return file
    return None


def _tab_for(workspace: Workspace, version: "Version", file: Path | None) -> OpenFlow:
    """With no file, the version that ran opens as a new flow."""
    with suppress(Refusal):
        if file:
            return workspace.open(file)
    same = (each for each in workspace.flows if each.document.flow == version.flow)
    return next(same, None) or workspace.add(OpenFlow(version.flow))
