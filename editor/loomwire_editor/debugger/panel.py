"""The Debugger panel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.debugger.stack import Stack
from loomwire_editor.debugger.variables import Variables, Watches
from loomwire_editor.widgets.focus import chain_focus


class DebugPanel(QSplitter):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self._columns = self.variables, self.watches, self.stack = Variables(), Watches(), Stack()
        for column in self._columns:
            self.addWidget(column)
        for column in reversed(self._columns):
            chain_focus(self, column)
        self.setSizes([4000, 2800, 3200])
        self.setFocusProxy(self.variables)

    def follow(self, session: DebugSession) -> None:
        if session.debugger:
            for column in self._columns:
                column.follow(session)
