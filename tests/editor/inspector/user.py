"""Someone at the inspector: real mouse and key events, aimed by object name."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QComboBox, QLabel, QRadioButton, QWidget

from loomwire_editor.document.document import Selection

# The offscreen platform says these whenever a menu opens.
opens_menus = pytest.mark.qt_log_ignore("This plugin does not support (raise|grabbing the keyboard)", extend=True)


class User:
    def __init__(self, panel, document=None):
        self.panel, self._document = panel, document

    @property
    def document(self):
        return self._document

    def select(self, *nodes, wires=()):
        self.document.select(Selection(frozenset(nodes), frozenset(wires)))
        self.settle()

    def settle(self):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for _ in range(3):
            QApplication.processEvents()

    def find(self, name):
        """A name with no colon is a field's path, unless a control has just that name."""
        window = self.panel.window()
        found = window.findChildren(QWidget, name) or window.findChildren(QWidget, f"field:{name}")
        shown = [each for each in found if each.isVisible()]
        assert len(shown) == 1, f"{len(shown)} controls called {name}"
        return shown[0]

    def sees(self, name):
        return any(each.isVisible() for each in self.panel.window().findChildren(QWidget, name))

    def click(self, target):
        widget = self.find(target) if isinstance(target, str) else target
        QTest.mouseClick(
            widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget, Qt.MouseButton.LeftButton
        )
        self.settle()

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)

    def keys(self, *sequences):
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget()
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def fill(self, name, text):
        self.click(name)
        self.keys("Ctrl+A")
        self.type(text) if text else self.keys("Backspace")
        self.settle()

    def choose(self, name, choice):
        control = self.find(name)
        if isinstance(control, QComboBox):
            control.setFocus()
            steps = control.findText(choice) - control.currentIndex()
            self.keys(*["Down" if steps > 0 else "Up"] * abs(steps))
        else:
            self.click(next(each for each in control.findChildren(QRadioButton) if each.accessibleName() == choice))

    def menu(self, name, entry):
        self.click(name)
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text() == entry)
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.panel.activateWindow()  # with no window manager, nothing else gives the focus back
        self.settle()

    def texts(self):
        return [label.text() for label in self.panel.findChildren(QLabel) if label.isVisible()]

    def completions(self):
        if not self.sees("completions"):
            return []
        popup = self.find("completions")
        return [popup.item(row).text() for row in range(popup.count())]

    def focused(self):
        widget = QApplication.focusWidget()
        return widget.objectName() or widget.accessibleName()

    def config(self, node):
        return self.document.node(node).config
