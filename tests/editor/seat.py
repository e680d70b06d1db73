"""One view or dialog by itself, on a real store, and someone who sits at it."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTextEdit

from loomwire_engine.runtime import Session
from tests.editor.desk import Visitor

# The offscreen platform says these whenever a dialog or a menu opens.
opens_windows = pytest.mark.qt_log_ignore(
    "This plugin does not support (propagateSizeHints|raise|grabbing)", extend=True
)


class Sitter(Visitor):
    def __init__(self, window, qtbot, client):
        super().__init__(window, qtbot)
        self.client = client

    def reads(self):
        front = self.dialog or self.window
        texts = [each.text() for each in front.findChildren(QLabel) if each.isVisible()]
        return "\n".join(texts + [each.toPlainText() for each in front.findChildren(QTextEdit) if each.isVisible()])

    def type(self, text):
        for character in text:
            self.keys({"\t": "Tab", "\r": "Return"}[character]) if character in "\t\r" else super().type(character)

    def until_read(self, text):
        self.until(lambda: text in self.reads())

    def catch_up(self):
        """What the next tick would bring, without the wait."""
        self.client.refresh()
        for _ in range(3):
            answered = []
            self.client.request(lambda session: None, answered.append, answered.append)
            self.until(answered.__len__)

    def click_row(self, view, row, modifier=Qt.KeyboardModifier.NoModifier):
        middle = view.visualRect(view.model().index(row, 0)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, middle)
        self.settle()


@pytest.fixture
def sit(qtbot):
    def sit(widget, client):
        shown.append(widget)
        with qtbot.waitActive(widget):
            widget.show()
            widget.activateWindow()
        sitter = Sitter(widget, qtbot, client)
        sitter.catch_up()
        return sitter

    shown = []
    yield sit
    for widget in shown:
        widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def session():
    """Someone else at the same store, under the same account."""
    with Session() as session:
        yield session
