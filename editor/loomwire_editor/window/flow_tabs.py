"""A tab for each open flow."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QTabBar

from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.files.workspace import Workspace
from loomwire_editor.widgets.basic import Button, tooltip
from loomwire_i18n import tr

_LONGEST_TITLE = 240


class FlowTabs(QTabBar):
    close_requested = Signal(object)  # OpenFlow

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(expanding=False, movable=True)
        self._workspace = workspace
        self.setObjectName("flow_tabs")
        self.setAccessibleName(tr("window.tabs"))
        for opened in workspace.flows:
            self._add(opened)
        self._follow()
        workspace.opened.connect(self._add)
        workspace.closed.connect(self._remove)
        workspace.current_changed.connect(self._follow)
        self.currentChanged.connect(self._turn)

    def step(self, by: int) -> None:
        if self.count():
            self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.updateGeometry()  # Qt asks for no room for tabs that came while it was hidden

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        place = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and place >= 0:
            self.close_requested.emit(self.tabData(place))
        else:
            super().mouseReleaseEvent(event)

    def _add(self, opened: OpenFlow) -> None:
        close = Button(tr("command.close"), "flat", "close", icon_only=True)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.setIconSize(close.iconSize() * 0.75)
        close.clicked.connect(lambda: self.close_requested.emit(opened))
        with QSignalBlocker(self):
            place = self.addTab("")
        self.setTabData(place, opened)
        self.setTabButton(place, QTabBar.ButtonPosition.RightSide, close)
        opened.state_changed.connect(self._follow)
        self._follow()

    def _remove(self, opened: OpenFlow) -> None:
        with QSignalBlocker(self):
            self.removeTab(next(place for place in range(self.count()) if self.tabData(place) is opened))
        self._follow()

    def _turn(self, place: int) -> None:
        self._workspace.set_current(self.tabData(place))

    def _follow(self) -> None:
        for place in range(self.count()):
            opened: OpenFlow = self.tabData(place)
            title = self.fontMetrics().elidedText(opened.title, Qt.TextElideMode.ElideMiddle, _LONGEST_TITLE)
            self.setTabText(place, title.replace("&", "&&") + " •" * opened.modified)
            self.setAccessibleTabName(place, tr("window.unsaved", title=title) if opened.modified else title)
            self.setTabToolTip(place, tooltip(str(opened.path or "")))
            if opened is self._workspace.current:
                self.setCurrentIndex(place)
