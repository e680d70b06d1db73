"""The state of the application. It outlives the views, which are made anew when the language changes."""

from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.debugger.trials.session import TrialSession
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.files.recovery import Recovery
from loomwire_editor.files.workspace import Workspace
from loomwire_editor.preferences import Preferences
from loomwire_editor.runs.live_run import LiveRun
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.window.demo import Demo

if TYPE_CHECKING:
    from loomwire_editor.translator.model import TranslatorModel


class View(Enum):
    DESIGN = auto()
    RUNS = auto()
    INBOX = auto()
    TRANSLATE = auto()


class AppContext(QObject):
    wording_changed = Signal()  # a translator has changed the window's own sentences

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.workspace = Workspace(self.preferences)
        self.recovery = Recovery(self.workspace)
        self.client = StoreClient(self.preferences)
        self.demo = Demo(self.client)
        self.view = View.DESIGN

    @cached_property
    def translator(self) -> "TranslatorModel":
        from loomwire_editor.translator.model import TranslatorModel

        model = TranslatorModel()
        model.wording_changed.connect(self.wording_changed)
        return model

    @property
    def flow_in_view(self) -> OpenFlow | None:
        """The flow in front, while the Design view is shown."""
        return self.workspace.current if self.view is View.DESIGN else None

    def tests(self, opened: OpenFlow) -> FlowTests:
        """The tests of an open flow, which also hold its debugging session."""
        return opened.findChild(FlowTests) or FlowTests(
            DebugSession(self.client, opened, self.workspace, lambda other: self.tests(other).session)
        )

    def trials(self, opened: OpenFlow) -> TrialSession:
        return opened.findChild(TrialSession) or TrialSession(self.tests(opened).session)

    def live_run(self, opened: OpenFlow) -> LiveRun:
        live = opened.findChild(LiveRun)
        if live is None:
            live = LiveRun(self.client, opened.document)
            live.setParent(opened)
        return live
