"""What one tab shows: the canvas, and the bars above it."""

from collections.abc import Mapping

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.canvas.view import Canvas
from loomwire_editor.data.node_data import scope_of
from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.trials.session import TrialSession
from loomwire_editor.document.document import Viewpoint
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.runs.earlier_runs import EarlierRuns
from loomwire_editor.runs.live_run import LiveRun
from loomwire_editor.runs.run_bar import RunBar
from loomwire_editor.value_viewer.sources import DataSources, TimelineSource
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.window.debug_tab import DebugTab
from loomwire_editor.window.trial_tab import TrialTab
from loomwire_engine.flow import Node
from loomwire_engine.kinds.base import Failure
from loomwire_engine.values import Json
from loomwire_i18n import tr


class FlowPage(QWidget):
    def __init__(
        self, opened: OpenFlow, live: LiveRun, tests: FlowTests, trials: TrialSession, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.opened, self.live = opened, live
        self.canvas, self.run_bar = Canvas(opened.document), RunBar(live)
        self._notice, self._notice_text = QFrame(), Label(wrap=True)
        self._notice.setObjectName("file_notice")
        dismiss = Button(tr("button.close"), "flat", "close", icon_only=True)
        dismiss.clicked.connect(self._dismiss)
        line = QHBoxLayout(self._notice)
        set_margins(line, 16, 6, 8, 6)
        line.addWidget(self._notice_text, 1)
        line.addWidget(dismiss)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self._notice)
        self.column.addWidget(self.run_bar)
        self.column.addWidget(self.canvas, 1)
        self.debug_tab, self.debugging = DebugTab(self, self.column, self.canvas, tests), tests.session
        self.sources, self._debugged = DataSources(live.source, self), TimelineSource(self)
        self.earlier_runs = EarlierRuns(live, self.sources)
        live.started.connect(self._take_data_from_run)
        self.debugging.started.connect(self._take_data_from_debugger)
        self.debugging.changed.connect(self._follow_debugger)
        self._take_data_from_debugger()
        registry = self.debug_tab.registry
        self.trial_tab = TrialTab(self.column, self.canvas, registry, trials, self.sources, self._run_shown)
        live.started.connect(trials.cancel)
        self.sources.changed.connect(self._show_run)
        self.setFocusProxy(self.canvas)
        opened.state_changed.connect(self._show_notice)
        live.changed.connect(self._show_run)
        self.canvas.opens_at = opened.viewpoint
        self.canvas.viewport_changed.connect(self._keep_viewpoint)
        self.canvas.round_picked.connect(self._pick_round)
        self.debugging.changed.connect(self._show_run)
        self.debugging.started.connect(live.clear)
        self._show_notice()
        self._show_run()

    def variables_seen_by(self, node: str) -> Mapping[str, Json] | None:
        return scope_of(self.opened.document.report, self.sources.current, node)

    def failure_of(self, node: str) -> tuple[Failure, Node] | None:
        if self.sources.current is self.trial_tab.session.source:
            return self.trial_tab.session.failure_of(node)
        return (self.debugging if self.debugging.debugger else self.live).failure_of(node)

    def _run_shown(self) -> int | None:
        current = self.sources.current
        if current in (None, self._debugged, self.trial_tab.session.source):
            return None
        return self.live.run if current is self.live.source else self.earlier_runs.run

    def _take_data_from_run(self) -> None:
        self.sources.choose(self.live.source)

    def _take_data_from_debugger(self) -> None:
        self._follow_debugger()
        self.sources.choose(self._debugged)

    def _follow_debugger(self) -> None:
        if debugger := self.debugging.debugger:
            self._debugged.show(tr("debug.panel"), debugger.timeline, debugger.position)
        elif self._debugged.title():
            self._debugged.show("", None)

    def _keep_viewpoint(self) -> None:
        if self.canvas.isVisible():
            self.opened.viewpoint = Viewpoint(self.canvas.zoom, self.canvas.visible_rect().center())

    def _pick_round(self, loop: str, number: int) -> None:
        (self.debugging.go_to_round if self.debugging.debugger else self.live.pick_round)(loop, number)

    def _show_notice(self) -> None:
        self._notice_text.setText(str(self.opened.notice or ""))
        self._notice.setVisible(self.opened.notice is not None)

    def _dismiss(self) -> None:
        self.opened.say(None)

    def _show_run(self) -> None:
        trials = self.trial_tab.session
        tried = trials.decorations if self.sources.current is trials.source else None
        self.canvas.show_run(self.debugging.decorations or tried or self.live.decorations)
