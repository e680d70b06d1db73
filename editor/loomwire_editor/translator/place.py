"""Hands the focus, the text cursor and the scroll position on to the view that replaces this one."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QTreeView, QWidget

from loomwire_editor.translator.workbench import Workbench


class PlaceKeeper(QObject):
    def __init__(self, bench: Workbench, view: QWidget, table: QTreeView) -> None:
        super().__init__(view)
        self._bench, self._view, self._table = bench, view, table
        bench.view_replaced.emit()  # the old one is still there, and notes its place
        bench.view_replaced.connect(self._note)
        self._restore_focus()
        QTimer.singleShot(0, self, self._restore_scrolling)  # once the table knows its height

    def _note(self) -> None:
        focused = self._view.focusWidget()
        self._bench.focused = focused.objectName() if focused else ""
        self._bench.cursor = focused.textCursor().position() if isinstance(focused, QPlainTextEdit) else 0
        self._bench.scrolled = self._table.verticalScrollBar().value()

    def _restore_focus(self) -> None:
        focused = self._view.findChild(QWidget, self._bench.focused) if self._bench.focused else None
        if isinstance(focused, QPlainTextEdit):
            cursor = focused.textCursor()
            cursor.setPosition(min(self._bench.cursor, cursor.position()))
            focused.setTextCursor(cursor)
        self._view.setFocusProxy(focused or self._table)

    def _restore_scrolling(self) -> None:
        self._table.doItemsLayout()
        self._table.verticalScrollBar().setValue(self._bench.scrolled)
