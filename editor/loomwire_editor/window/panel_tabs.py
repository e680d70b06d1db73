"""The panels under the canvas. Only the one in view is kept up to date."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from loomwire_editor.data.panel import DataPanel
from loomwire_editor.debugger.cases.panel import TestsPanel
from loomwire_editor.debugger.panel import DebugPanel
from loomwire_editor.debugger.timeline_panel import TimelinePanel
from loomwire_editor.document.document import Selection
from loomwire_editor.panels.outline import OutlinePanel
from loomwire_editor.panels.problems import ProblemsPanel
from loomwire_editor.runs.ledger import LedgerPanel
from loomwire_editor.runs.variables_tree import VariablesTree
from loomwire_editor.window.flow_page import FlowPage
from loomwire_i18n import tr


class PanelTabs(QTabWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("panels")
        self.tabBar().setAccessibleName(tr("window.panels"))
        self._page: FlowPage | None = None
        self._debugging: bool | None = None
        self.problems, self.outline, self.ledger, self.variables = (
            ProblemsPanel(),
            OutlinePanel(),
            LedgerPanel(),
            VariablesTree(),
        )
        self.addTab(self.problems, tr("panel.problems"))
        self.addTab(self.outline, tr("panel.outline"))
        self.data = DataPanel()
        self.addTab(self.data, tr("data.panel"))
        self.addTab(self.ledger, tr("panel.ledger"))
        self.addTab(self.variables, tr("column.variables"))
        self.debugger, self.timeline, self.tests = DebugPanel(), TimelinePanel(), TestsPanel()
        self.addTab(self.debugger, tr("debug.panel"))
        self.addTab(self.timeline, tr("debug.timeline"))
        self.addTab(self.tests, tr("tests.panel"))
        self.tabBarClicked.connect(self._make_room)
        # Many changes in one turn of the event loop make one refresh.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        self.currentChanged.connect(self.refresh)
        self.outline.picked.connect(self._select)
        self.ledger.node_picked.connect(self._reveal)
        self.ledger.step_picked.connect(lambda step: self._page and self._page.live.show_step(step))

    def follow(self, page: FlowPage | None) -> None:
        for each, link in ((self._page, "disconnect"), (page, "connect")):
            if each:
                document = each.opened.document
                for signal in (document.changed, document.checked, document.selection_changed, each.live.changed):
                    getattr(signal, link)(self._refresh_soon)
                for signal in (each.debugging.changed, each.debug_tab.tests.changed, each.sources.changed):
                    getattr(signal, link)(self._refresh_soon)
        self._page = page
        self.refresh()

    def refresh(self) -> None:
        if self._page is None:
            return
        self._swap_tabs(debugging=self._page.debugging.debugger is not None)
        document, shown = self._page.opened.document, self.currentWidget()
        count = len(document.findings)
        self.setTabText(0, tr("panel.problems_counted", total=count) if count else tr("panel.problems"))
        if isinstance(shown, ProblemsPanel):
            shown.follow(document)
        elif isinstance(shown, OutlinePanel):
            shown.follow(document, frozenset(self._page.debugging.pins.answers))
        elif isinstance(shown, DataPanel):
            shown.follow(document, self._page.sources, self._page.earlier_runs)
        elif isinstance(shown, LedgerPanel):
            shown.show_report(self._page.live.report)
        elif isinstance(shown, VariablesTree):
            shown.show_report(self._page.live.shown)
        elif isinstance(shown, DebugPanel | TimelinePanel):
            shown.follow(self._page.debugging)
        elif isinstance(shown, TestsPanel):
            shown.follow(self._page.debug_tab.tests)

    def show_enlarged(self, panel: QWidget) -> None:
        self.setCurrentWidget(panel)
        self._make_room(self.currentIndex())

    def _make_room(self, place: int) -> None:
        panel = self.widget(place)
        tenths = 4 if panel is self.data else 3 * (panel in (self.debugger, self.timeline, self.tests))
        splitter, wanted = self.parentWidget(), self.window().height() * tenths // 10
        if isinstance(splitter, QSplitter) and wanted:
            above, own = splitter.sizes()
            splitter.setSizes([above - max(wanted - own, 0), max(own, wanted)])

    def _swap_tabs(self, *, debugging: bool) -> None:
        """While debugging, shows the Debugger and Timeline tabs in place of Ledger and Variables."""
        if debugging != self._debugging:
            self._debugging = debugging
            shown = self.currentWidget()
            with QSignalBlocker(self):
                for panel in (self.ledger, self.variables, self.debugger, self.timeline):
                    self.setTabVisible(self.indexOf(panel), (panel in (self.debugger, self.timeline)) == debugging)
                kept = self.isTabVisible(self.indexOf(shown))
                self.setCurrentWidget(shown if kept else self.debugger if debugging else self.problems)

    def _refresh_soon(self) -> None:
        self._soon.start()

    def _select(self, nodes: list[str]) -> None:
        if len(nodes) == 1:
            self._reveal(nodes[0])
        elif self._page:
            self._page.opened.document.select(Selection(frozenset(nodes)))

    def _reveal(self, node: str) -> None:
        if self._page:
            self._page.canvas.reveal(node)
