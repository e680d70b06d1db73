"""A text box that grows with its text."""

from itertools import takewhile

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from loomwire_editor.forms.text.syntax import Span, plain_text, qt_length
from loomwire_editor.value_viewer.references import REFERENCE_MIME
from loomwire_editor.widgets.direction import align_text, reading_start, text_start

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MOST_LINES = 12
_PASSING_FOCUS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


def is_history_key(event: QKeyEvent) -> bool:
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class TextBox(QPlainTextEdit):
    """With one line, Enter breaks no line (Shift+Enter does). Without `own_history`, undo is left to the window."""

    typed = Signal()  # the user changed the text
    left = Signal()  # the focus went elsewhere

    is_heading = False  # it stays beside its icon, in whatever language it is written

    def __init__(self, *, lines: int = 1, own_history: bool = False) -> None:
        super().__init__()
        self.merge_key = object()  # the same for as long as the focus stays, so that typing is one undo step
        self._lines = lines
        self._text = ""
        self._loading = False
        self.setUndoRedoEnabled(own_history)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._align()
        self.textChanged.connect(self._notice_change)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        """While the box has the focus, the cursor goes to the end of what changed."""
        if text == self._text:
            return
        from_the_end = zip(reversed(text), reversed(self._text), strict=False)
        unchanged_end = list(takewhile(lambda pair: pair[0] == pair[1], from_the_end))
        self._loading = True
        self.setPlainText(text)
        self._loading = False
        if self.hasFocus():
            place = len(self._text) - len(unchanged_end)
            self.select((place, place))

    def select(self, span: Span) -> None:
        self.setTextCursor(self.cursor_over(span))

    def cursor_over(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_length(self._text[: max(span[0], 0)]))
        cursor.setPosition(qt_length(self._text[: max(span[1], 0)]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        lines = min(max(self._line_count(), self._lines), _MOST_LINES)
        margins = self.contentsMargins()
        return QSize(60, lines * (self.fontMetrics().lineSpacing() + 1) + margins.top() + margins.bottom() + 3)

    def minimumSizeHint(self) -> QSize:
        return QSize(30, self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._passes_on(event):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._passes_on(event):
            event.ignore()
        elif event.key() in ENTER_KEYS:
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        super().dragEnterEvent(event)
        if event.mimeData().hasFormat(REFERENCE_MIME):
            event.accept()  # or the field around it would be offered what the box refuses

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        self.insertPlainText(text if self._lines > 1 else text.rstrip("\r\n"))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._lines == 1 and event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _PASSING_FOCUS:
            cursor = self.textCursor()
            cursor.clearSelection()
            self.setTextCursor(cursor)
            self.merge_key = object()
            self.left.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _passes_on(self, event: QKeyEvent) -> bool:
        if is_history_key(event):
            return not self.isUndoRedoEnabled()
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() in ENTER_KEYS:
            return held != Qt.KeyboardModifier.ShiftModifier and (self._lines == 1 or bool(held))
        return held == Qt.KeyboardModifier.AltModifier and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)

    def _notice_change(self) -> None:
        # Highlighting counts as a change too.
        text = plain_text(self.document())
        if text != self._text:
            self._text = text
            self._align()
            if not self._loading:
                self.typed.emit()

    def _align(self) -> None:
        """Qt leaves a right-to-left text at the left. A box that is kept left to right holds code."""
        if self.document().defaultTextOption().textDirection() == Qt.LayoutDirection.LayoutDirectionAuto:
            align_text(self, reading_start() if self.is_heading else text_start(self._text))

    def _line_count(self) -> int:
        return round(self.document().size().height())  # a plain text document measures itself in lines

    def _fit(self) -> None:
        policies = Qt.ScrollBarPolicy
        overflows = self._line_count() > _MOST_LINES
        self.setVerticalScrollBarPolicy(policies.ScrollBarAsNeeded if overflows else policies.ScrollBarAlwaysOff)
        self.updateGeometry()
