"""Someone in the Translate view of the real window, with catalogs of their own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from loomwire_i18n.translating import stack


def as_installed(monkeypatch):
    """Changes then go to the test's own home folder, and never to the checkout."""
    monkeypatch.setattr(stack, "is_checkout", lambda: False)


def start_language(visitor, name):
    visitor.click("view_translate")
    visitor.press("New language…")
    visitor.fill("find_language", name)
    visitor.keys("Return")


def write(visitor, text, box="translation"):
    visitor.click(box)
    visitor.keys("Ctrl+A")
    for character in text:  # `keyClicks` takes only ASCII
        QTest.sendKeyEvent(
            QTest.KeyAction.Click, QApplication.focusWidget(), Qt.Key.Key_A, character, Qt.KeyboardModifier.NoModifier
        )
    visitor.settle()


def rows(visitor):
    model = visitor.find("sentences").model()
    roles = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleDescriptionRole, Qt.ItemDataRole.ToolTipRole
    return [tuple(map(model.index(row).data, roles)) for row in range(model.rowCount())]


def words(visitor, name):
    (document := QTextDocument()).setHtml(visitor.find(name).text())
    return document.toRawText()


def marked(label):
    """A label's text, with [-what is struck out-] and {+what is underlined+}."""
    (document := QTextDocument()).setHtml(label.text())
    text, parts = document.toRawText(), []
    for span in document.begin().textFormats():
        shape = "[-%s-]" if span.format.fontStrikeOut() else "{+%s+}" if span.format.fontUnderline() else "%s"
        parts.append(shape % text[span.start : span.start + span.length])
    return "".join(parts).replace("\u2009", "")


def show_window_in(visitor, name):
    combo = visitor.find("window_language")
    combo.setCurrentIndex(combo.findText(name))
    combo.activated.emit(combo.currentIndex())
    visitor.settle()
