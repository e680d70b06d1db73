"""The panels under the canvas. Only the one in view is kept up to date."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTabWidget

from loomwire_editor.document.document import Selection
from loomwire_editor.panels.outline import Outline
from loomwire_editor.panels.problems import Problems
from loomwire_editor.runs.ledger import Ledger
from loomwire_editor.runs.variables import VariablesTree
from loomwire_editor.window.flow_page import FlowPage
from loomwire_i18n import tr


class PanelTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panels")
        self.tabBar().setAccessibleName(tr("window.panels"))
        self._page: FlowPage | None = None
        self.problems, self.outline, self.ledger, self.variables = Problems(), Outline(), Ledger(), VariablesTree()
        self.addTab(self.problems, tr("panel.problems"))
        self.addTab(self.outline, tr("panel.outline"))
        self.addTab(self.ledger, tr("panel.ledger"))
        self.addTab(self.variables, tr("column.variables"))
        # Many changes in one turn of the event loop make one refresh.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self.refresh)
        self.currentChanged.connect(self.refresh)
        self.outline.picked.connect(self._select)
        self.ledger.node_picked.connect(self._reveal)

    def follow(self, page: FlowPage | None) -> None:
        for each, link in ((self._page, "disconnect"), (page, "connect")):
            if each:
                for signal in (each.opened.document.changed, each.opened.document.selection_changed, each.live.changed):
                    getattr(signal, link)(self._refresh_soon)
        self._page = page
        self.refresh()

    def refresh(self) -> None:
        if self._page is None:
            return
        document, shown = self._page.opened.document, self.currentWidget()
        count = len(document.report.findings)
        self.setTabText(0, tr("panel.problems_counted", total=count) if count else tr("panel.problems"))
        if isinstance(shown, Problems | Outline):
            shown.follow(document)
        elif isinstance(shown, Ledger | VariablesTree):
            shown.show_report(self._page.live.report)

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
