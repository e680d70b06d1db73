"""Works a window as a user would, to bring it to a scene."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QToolTip, QWidget

from loomwire_editor.canvas.view import Canvas
from loomwire_editor.document.document import Document, Selection
from loomwire_editor.preferences import Key
from loomwire_editor.window.context import View
from loomwire_editor.window.flow_page import FlowPage
from loomwire_editor.window.main_window import MainWindow
from loomwire_editor.window.scenes.samples import fill_store, write_flows
from loomwire_editor.window.shell import Shell
from loomwire_engine.runtime import Session

# Yields the name of each scene on its way, while the window shows it.
Route = Callable[["Driver"], Iterator[str]]

_PATIENCE_SECONDS = 60


class SceneMissed(Exception):
    """The window did not do what a route expects."""


class Driver:
    """It fills the window's store and `folder` with samples, so both must be made for it."""

    def __init__(self, window: MainWindow, folder: Path) -> None:
        self.window, self.context, self.folder = window, window.context, folder
        self.files = write_flows(folder)
        self._goal, self._store, self._is_filled = "", window.context.client.location, False

    def walk(self, route: Route, goal: str = "") -> Iterator[str]:
        """From a window with nothing open. With a `goal`, the route may leave out other scenes."""
        self._goal = goal
        self._start_over()
        for scene in route(self):
            self.rest()
            yield scene
            self.close_popups()
            if self.dialog and self.dialog.objectName() != "settings":
                self.dialog.reject()
            self.settle()

    def wants(self, scene: str) -> bool:
        return self._goal in ("", scene)

    def _start_over(self) -> None:
        self.close_dialogs()
        for opened in list(self.context.workspace.flows):
            self.context.tests(opened).session.stop()
            self.context.workspace.close(opened)
        for key in (Key.TRUSTED, Key.RECENT):
            self.context.preferences.set(key, [])
        write_flows(self.folder)
        self.context.view = View.DESIGN
        self.window.rebuild_soon()
        self.settle()

    def use_store(self, *, filled: bool = True) -> None:
        client, wanted = self.context.client, self._store
        if self._is_filled and not filled:
            wanted = str(self.folder / "empty.db")
        if client.location != wanted:
            client.restart(wanted)
        self.until(lambda: client.is_open)
        if filled and not self._is_filled:
            self._is_filled = True
            with self.session() as session:
                fill_store(session, self.files)
            client.refresh()

    def session(self) -> Session:
        return Session(self._store)

    @property
    def shell(self) -> Shell:
        return self.window.shell

    @property
    def page(self) -> FlowPage:
        assert self.shell.design.page
        return self.shell.design.page

    @property
    def canvas(self) -> Canvas:
        return self.page.canvas

    @property
    def document(self) -> Document:
        return self.page.opened.document

    @property
    def dialog(self) -> Any:
        """The one in front, if any."""
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    def settle(self) -> None:
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        front = self.dialog or self.window  # with no window manager, nothing else hands the focus on
        if not front.isActiveWindow() and not QApplication.activePopupWidget():
            front.activateWindow()
            QApplication.processEvents()

    def until(self, condition: Callable[[], object]) -> None:
        deadline = monotonic() + _PATIENCE_SECONDS
        while not condition():
            if monotonic() > deadline:
                raise SceneMissed(condition)
            QTest.qSleep(1)
            QApplication.processEvents()
        self.settle()

    def rest(self) -> None:
        """Until the store has answered what the views have asked, and what they asked upon those answers."""
        for _ in range(3):
            answered: list[object] = []
            self.context.client.request(lambda _: None, answered.append, answered.append)
            self.until(partial(len, answered))

    def close_dialogs(self) -> None:
        self.close_popups()
        while self.dialog:
            self.dialog.reject()

    def close_popups(self) -> None:
        QToolTip.hideText()
        for popup in self.popups():
            popup.close()

    def popups(self) -> list[QWidget]:
        kinds = (Qt.WindowType.Popup, Qt.WindowType.ToolTip)
        return [each for each in QApplication.topLevelWidgets() if each.isVisible() and each.windowType() in kinds]

    def sees(self, name: str) -> Any:
        """The visible widget with this object name, if any. One in the dialog comes first."""
        found = (each for top in (self.dialog, self.window) if top for each in top.findChildren(QWidget, name))
        return next((each for each in found if each.isVisible()), None)

    def find(self, name: str) -> Any:
        self.until(lambda: self.sees(name) and self.sees(name).isEnabled())
        return self.sees(name)

    def click(self, name: str) -> None:
        QTest.mouseClick(self.find(name), Qt.MouseButton.LeftButton)
        self.settle()

    def open_dialog(self, button: str) -> None:
        before = self.dialog
        self.click(button)
        self.until(lambda: self.dialog not in (before, None))

    def keys(self, *sequences: str) -> None:
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]  # type: ignore[index]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def trigger(self, *actions: str) -> None:
        """Actions of the window, of the tab in front or of its canvas, by name."""
        for name in actions:
            page = self.shell.design.page
            registries = [self.shell.registry, *([page.debug_tab.registry, page.canvas.registry] if page else [])]
            next(each for each in registries if name in each)[name].trigger()
            self.settle()

    def open(self, sample: str, node: str = "") -> None:
        self.use_store()
        self.window.files.open(self.files[sample])
        self.settle()
        if node:
            self.canvas.reveal(node)
            self.settle()

    def centre_on(self, node: str) -> None:
        """Selects it. The same cards are then in view, whichever scenes came before."""
        self.canvas.reveal(node)
        self.canvas.centerOn(self.canvas.flow_scene.nodes[node].frame().center())

    def select(self, *nodes: str) -> None:
        self.document.select(Selection(frozenset(nodes)))
        self.settle()

    def show_view(self, view: View) -> Any:
        self.use_store()
        self.shell.show_view(view)
        self.rest()
        return self.shell.view(view)
