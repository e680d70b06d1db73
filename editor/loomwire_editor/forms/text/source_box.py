"""The text box for source code, with line numbers, indenting and marked lines."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QEvent, QMimeData, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from loomwire_editor.forms.text.box import ENTER_KEYS
from loomwire_editor.forms.text.code_box import CodeBox
from loomwire_editor.forms.text.completion import CompletionScope
from loomwire_editor.forms.text.source_syntax import SourceHighlighter
from loomwire_editor.forms.text.syntax import Syntax
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.theme import code_font, theme
from loomwire_engine.validation import Severity
from loomwire_i18n import is_right_to_left

_INDENT = 4
_OPENERS = (":", "(", "[", "{")
_FEWEST_LINES, _MOST_LINES = 6, 18
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)
_KEEP = QTextCursor.MoveMode.KeepAnchor


class SourceBox(CodeBox):
    """Tab indents only once the user works in the box, and until Escape. So the keyboard is never trapped."""

    def __init__(self, language: str, *, enlarged: bool = False) -> None:
        self._gutter: _Gutter | None = None
        self._example = ""
        super().__init__(Syntax.PLAIN, CompletionScope, lines=_FEWEST_LINES, own_history=enlarged)
        self.marked: dict[int, Severity] = {}  # by the line's number, from 1
        self._colors = SourceHighlighter(self, language)
        self._gutter = _Gutter(self)
        keep_left_to_right(self)
        self.setFont(code_font(13 if enlarged else 12))
        self.setTabStopDistance(_INDENT * self.fontMetrics().horizontalAdvance(" "))
        self.setLineWrapMode(self.LineWrapMode.NoWrap)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        if enlarged:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.updateRequest.connect(self._repaint_gutter)
        self._fit()

    def mark_lines(self, lines: Mapping[int, Severity]) -> None:
        """Scrolls to a new mark, unless the user is at work in the box."""
        new, self.marked = lines.keys() - self.marked.keys(), dict(lines)
        if new and not self.hasFocus():
            self.go_to_line(min(new))
        self.viewport().update()

    def go_to_line(self, number: int) -> None:
        block = self.document().findBlockByNumber(min(number, self.blockCount()) - 1)
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + len(_indentation(block.text())))
        self.setTextCursor(cursor)
        self.centerCursor()

    def set_text(self, text: str) -> None:
        scrolled = self.verticalScrollBar().value()
        if text != self.text():
            super().set_text(text)
            self.verticalScrollBar().setValue(scrolled)
            if self.hasFocus():
                self.ensureCursorVisible()

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        lines = min(max(self.blockCount() + 1, _FEWEST_LINES), _MOST_LINES)  # one to spare, for the scroll bar
        margins, line = self.contentsMargins(), self.blockBoundingRect(self.document().firstBlock()).height()
        return QSize(60, round(lines * line) + margins.top() + margins.bottom() + 2)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._is_own(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.textCursor()
        if not event.text().isprintable() or not event.text() or cursor.hasSelection():
            self._end_undo_step(key)
        if self._is_own(event):
            if key == Qt.Key.Key_Escape:
                self.setTabChangesFocus(True)
            else:
                self._indent(back=key == Qt.Key.Key_Backtab or bool(event.modifiers()))
            return
        if key not in (*_TABS, *_MODIFIERS, Qt.Key.Key_Escape):
            self.setTabChangesFocus(False)
        before = self._before_cursor()
        if key in ENTER_KEYS and not self._passes_on(event):
            deeper = self._unit() if before.rstrip().endswith(_OPENERS) else ""
            self.insertPlainText("\n" + _indentation(before) + deeper)
            self.ensureCursorVisible()
        elif key == Qt.Key.Key_Backspace and before and not before.strip(" ") and not cursor.hasSelection():
            cursor.setPosition(cursor.position() - (len(before) % _INDENT or _INDENT), _KEEP)
            cursor.removeSelectedText()
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.merge_key = object()
        super().insertFromMimeData(source)
        self.ensureCursorVisible()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.merge_key = object()
        self.setTabChangesFocus(False)
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.setTabChangesFocus(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for number, area in self.visible_lines():
                if color := self.mark_color(number):
                    painter.fillRect(QRectF(0, area.top(), self.width(), area.height()), theme().tint(color))
            if not self.text():
                painter.setPen(theme().muted)
                painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
                painter.drawText(self.viewport().rect().adjusted(1, 1, 0, 0), Qt.TextFlag.TextWordWrap, self._example)
        super().paintEvent(event)

    def setPlaceholderText(self, example: str) -> None:
        """Qt would draw it in the reader's direction, with its indentation lost."""
        if is_right_to_left():
            self._example = example
        else:
            super().setPlaceholderText(example)

    def visible_lines(self) -> Iterator[tuple[int, QRectF]]:
        block = self.firstVisibleBlock()
        while block.isValid():
            area = self.blockBoundingGeometry(block).translated(self.contentOffset())
            if area.top() > self.viewport().height():
                return
            yield block.blockNumber() + 1, area
            block = block.next()

    def mark_color(self, number: int) -> QColor | None:
        if number not in self.marked:
            return None
        return theme().danger if self.marked[number] is Severity.ERROR else theme().warning

    def _is_own(self, event: QKeyEvent) -> bool:
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
        return is_plain and not self.tabChangesFocus() and event.key() in (*_TABS, Qt.Key.Key_Escape)

    def _end_undo_step(self, key: int) -> None:
        """Or one undo would take back all that was typed since the box got the focus."""
        if key not in (*_MODIFIERS, Qt.Key.Key_Backspace, Qt.Key.Key_Delete) or self.textCursor().hasSelection():
            self.merge_key = object()

    def _before_cursor(self) -> str:
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, _KEEP)
        return cursor.selectedText()

    def _unit(self) -> str:
        """Python refuses a mix, so code that came with tabs keeps them."""
        return "\t" if "\n\t" in self.text() else " " * _INDENT

    def _indent(self, *, back: bool) -> None:
        cursor, unit = self.textCursor(), self._unit()
        if not (back or cursor.hasSelection()):
            self.insertPlainText(unit[cursor.positionInBlock() % len(unit) :])
            return
        cursor.beginEditBlock()
        for block in list(self._selected_lines()):
            start = QTextCursor(block)
            if back:
                width = 1 if block.text().startswith("\t") else min(len(_indentation(block.text())), _INDENT)
                start.setPosition(block.position() + width, _KEEP)
                start.removeSelectedText()
            elif block.text():
                start.insertText(unit)
        cursor.endEditBlock()

    def _selected_lines(self) -> Iterator[QTextBlock]:
        cursor = self.textCursor()
        block = self.document().findBlock(cursor.selectionStart())
        yield block
        while (block := block.next()).isValid() and block.position() < cursor.selectionEnd():
            yield block

    def _fit(self) -> None:
        if self._gutter is None:
            return
        width = self.fontMetrics().horizontalAdvance("0" * max(len(str(self.blockCount())), 2)) + 10
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        view = self.viewport().geometry()
        self._gutter.setGeometry(QRect(view.left() - width, view.top(), width, view.height()))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.updateGeometry()

    def _repaint_gutter(self) -> None:
        if self._gutter:
            self._gutter.update()


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


class _Gutter(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        box, colors = self.parentWidget(), theme()
        assert isinstance(box, SourceBox)
        current = box.textCursor().blockNumber() + 1 if box.hasFocus() else None
        with QPainter(self) as painter:
            for number, area in box.visible_lines():
                row, color, font = (
                    QRectF(0, area.top(), self.width(), area.height()),
                    box.mark_color(number),
                    box.font(),
                )
                if color:
                    painter.fillRect(row, colors.tint(color))
                font.setBold(color is not None)
                painter.setFont(font)
                painter.setPen(color or (colors.text if number == current else colors.wire))
                painter.drawText(
                    row.adjusted(0, 0, -8, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute, str(number)
                )
