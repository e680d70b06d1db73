"""The whole window, with a real store and worker, and someone who sits at it."""

import gc
import sys
from functools import partial

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QTextEdit

from loomwire_editor.widgets.direction import apply_direction
from loomwire_editor.widgets.theme import apply_theme, themes
from loomwire_editor.window.garbage_collector import collect_what_is_due
from loomwire_i18n import set_language
from tests.editor.hand import Hand
from tests.editor.inspector.user import User

PATIENCE_MS = 60_000  # a worker has to start, perhaps on a busy machine


class Visitor(User):
    """`find`, `click`, `fill` and `keys` reach the window's dialogs too."""

    def __init__(self, window, qtbot):
        super().__init__(window)
        self.window, self._qtbot = window, qtbot

    @property
    def shell(self):
        return self.window.shell

    @property
    def workspace(self):
        return self.window.context.workspace

    @property
    def document(self):
        return self.workspace.current.document

    @property
    def canvas(self):
        return self.shell.design.page.canvas

    @property
    def hand(self):
        return Hand(self.canvas)

    @property
    def dialog(self):
        shown = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown else None

    def settle(self):
        super().settle()
        front = self.dialog or self.window  # with no window manager, nothing else hands the focus on
        if front.isVisible() and not front.isActiveWindow() and not QApplication.activePopupWidget():
            front.activateWindow()
            super().settle()

    def until(self, condition):
        def is_met():
            assert condition(), f"The window reads:\n{self.reads()}"

        self._qtbot.waitUntil(is_met, timeout=PATIENCE_MS)
        self.settle()

    def rest(self):
        """Until the store has answered what the views have asked, and what they asked upon those answers."""
        for _ in range(3):
            answered = []
            self.window.context.client.request(lambda _: None, answered.append)
            self.until(partial(len, answered))

    def button(self, name):
        """The button with this accessible name, in the dialog if one is open."""
        buttons = (self.dialog or self.window).findChildren(QAbstractButton)
        return next(each for each in buttons if each.isVisible() and each.accessibleName() == name)

    def press(self, name):
        self.click(self.button(name))

    def tab_to(self, name):
        for _ in range(50):
            if self.focused() == name:
                return
            self.keys("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def reads(self):
        front = self.dialog or self.window
        labels = [each.text() for each in front.findChildren(QLabel) if each.isVisible()]
        return "\n".join(labels + [each.toPlainText() for each in front.findChildren(QTextEdit) if each.isVisible()])

    def name_file(self, path):
        assert isinstance(self.dialog, QFileDialog)
        self.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.dialog.accept()
        self.settle()

    def open(self, path):
        self.window.files.open(path)
        self.settle()


def _collect_garbage():
    sys.last_exc = sys.last_value = sys.last_traceback = None  # these hold the widgets of a test that failed
    if QApplication.instance():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


@pytest.fixture(scope="module", autouse=True)
def _freeze_what_lasts():
    """Or the collection after each window would go through all that earlier modules imported and cached."""
    _collect_garbage()
    gc.freeze()


@pytest.fixture(autouse=True)
def _free_widgets_on_this_thread(request):
    """As in the window. Else a worker's thread, in this test or a later one, frees a widget and the process crashes."""
    if "qapp" in request.fixturenames:
        gc.disable()
    elif not gc.isenabled():
        _collect_garbage()
        gc.enable()
    yield
    if not gc.isenabled():
        collect_what_is_due()


@pytest.fixture
def visit(qtbot, monkeypatch):
    """Opens a window, with these flow files in it. A test that runs nothing is quicker with no store."""
    from loomwire_editor.window.main_window import MainWindow

    def visit(*files, size=(1500, 900), store=True):
        if not store:
            monkeypatch.setattr("loomwire_editor.store_client.client.StoreClient.start", lambda _: None)
        windows.append(window := MainWindow())
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        visitor = Visitor(window, qtbot)
        for file in files:
            visitor.open(file)
        return visitor

    windows = []
    yield visit
    for window in windows:
        window.close_unasked()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    if QApplication.isRightToLeft():  # the application outlives the test
        set_language("en")
        apply_direction()
        apply_theme(QApplication.instance(), themes.shade)
