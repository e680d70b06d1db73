"""A text box for expressions and templates."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from loomwire_editor.forms.text.box import ENTER_KEYS, TextBox
from loomwire_editor.forms.text.completion import Offer, Vocabulary, complete
from loomwire_editor.forms.text.popup import Popup
from loomwire_editor.forms.text.syntax import Highlighter, Span, Syntax, qt_length
from loomwire_editor.widgets.theme import theme
from loomwire_engine.validation import Severity


class CodeBox(TextBox):
    """A completion goes in only by Tab, by a click, or by Enter after an arrow key has marked it."""

    def __init__(
        self, syntax: Syntax, vocabulary: Callable[[], Vocabulary], *, lines: int = 1, own_history: bool = False
    ) -> None:
        self._popup: Popup | None = None
        super().__init__(lines=lines, own_history=own_history)
        self._syntax, self._vocabulary = syntax, vocabulary
        self._word_so_far = ""
        if syntax is not Syntax.PLAIN:
            self._highlighter = Highlighter(self.document(), syntax)

    def underline(self, mistakes: Iterable[tuple[Span, Severity]]) -> None:
        marks = []
        for (start, end), severity in mistakes:
            color = theme().danger if severity is Severity.ERROR else theme().warning
            start = min(start, len(self.text().rstrip()) - 1)  # a mistake at the very end marks the last character
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self.cursor_over((start, max(end, start + 1)))
            mark.format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            mark.format.setUnderlineColor(color)
            mark.format.setBackground(theme().tint(color, 0.1))
            marks.append(mark)
        self.setExtraSelections(marks)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (act := self._completion_key(event)):
            if event.type() == QEvent.Type.KeyPress:
                act()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, place, was_open = self.text(), self.textCursor().position(), self._open_popup() is not None
        super().keyPressEvent(event)
        if self.text() != text and (was_open or (event.text() and event.text().isprintable())):
            self._offer()
        elif self.text() != text or self.textCursor().position() != place:
            self.close_popup()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close_popup()
        super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._open_popup():
            self._offer(asked=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.close_popup()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.close_popup()
        super().hideEvent(event)

    def set_text(self, text: str) -> None:
        if text != self.text():
            self.close_popup()
        super().set_text(text)

    def _completion_key(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, popup = event.key(), self._open_popup()
        if key == Qt.Key.Key_Space and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            return lambda: self._offer(asked=True)
        if popup is None or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return None
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return lambda: popup.step(1 if key == Qt.Key.Key_Down else -1)
        if key == Qt.Key.Key_Tab or (key in ENTER_KEYS and popup.currentRow() >= 0):
            return popup.pick_current
        if key in ENTER_KEYS:
            popup.hide()
        return popup.hide if key == Qt.Key.Key_Escape else None

    def _find_offer(self, *, asked: bool) -> Offer | None:
        if self._syntax is Syntax.PLAIN:
            return None
        cursor = self.textCursor()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        return complete(cursor.selectedText(), self._syntax, self._vocabulary(), asked=asked)

    def _offer(self, *, asked: bool = False) -> None:
        offer = self._find_offer(asked=asked)
        if offer is None:
            self.close_popup()
            return
        if self._popup is None:
            self._popup = Popup(self)
            self._popup.picked.connect(self._insert)
        self._word_so_far = offer.typed
        self._popup.offer(offer, QRect(self.mapTo(self.window(), QPoint()), self.size()))

    def _insert(self, word: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(cursor.position() - qt_length(self._word_so_far), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(word)
        self.setTextCursor(cursor)

    def _open_popup(self) -> Popup | None:
        return self._popup if self._popup is not None and self._popup.isVisible() else None

    def close_popup(self) -> None:
        if self._popup is not None:
            self._popup.hide()
