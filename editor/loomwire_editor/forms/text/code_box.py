"""The text boxes that offer completions, and their popup."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QDragLeaveEvent,
    QDropEvent,
    QFocusEvent,
    QFontMetrics,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTextEdit,
    QWidget,
)

from loomwire_editor.forms.text.box import ENTER_KEYS, TextBox
from loomwire_editor.forms.text.completion import CompletionKind, Completions, CompletionScope, Detail, complete
from loomwire_editor.forms.text.insertion import insertion
from loomwire_editor.forms.text.syntax import ExpressionHighlighter, Span, Syntax, python_place, qt_length
from loomwire_editor.value_viewer.references import Reference, reference_in, spell_keys
from loomwire_editor.widgets.actions import asks_for_completions
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import code_font, theme, ui_font
from loomwire_engine.validation import Severity
from loomwire_i18n import tr
from loomwire_i18n.direction import isolated

_ICONS = {
    CompletionKind.VARIABLE: "variable",
    CompletionKind.KEY: "key-outline",
    CompletionKind.FILTER: "function",
    CompletionKind.TEST: "help-circle-outline",
}
_ICONS |= {CompletionKind.ZONE: "earth", CompletionKind.FLOW: "sitemap-outline"}
_ICONS |= {CompletionKind.ACCOUNT: "account-outline", CompletionKind.SECRET: "lock-outline"}
_ROW_HEIGHT = 24
_ROWS_IN_VIEW = 8
_BESIDE_WORD = 44  # its icon, and a gap
_MOST_WORDS = 1000  # enough for every time zone


class CompletionPopup(QListWidget):
    """The list of completions, over the window. It takes no focus, so every key still goes to the box."""

    picked = Signal(str)

    def __init__(self, box: QWidget) -> None:
        super().__init__(box.window())
        box.destroyed.connect(self.deleteLater)
        self.setObjectName("completions")
        keep_left_to_right(self)
        self.setAccessibleName(tr("inspector.completions"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._pick)
        self.details: Mapping[str, Detail] = {}
        self.setItemDelegate(_DetailDelegate(self))

    def show_completions(self, completions: Completions, beside: QRect) -> None:
        """Opens under `beside`, which is in the window's coordinates, or over it where there is no room."""
        self.clear()
        self.details = {word: cache(completions.details.get(word, str)) for word in completions.words[:_MOST_WORDS]}
        for word in completions.words[:_MOST_WORDS]:
            item = QListWidgetItem(icon(_ICONS[completions.kind]), word)
            item.setSizeHint(QSize(0, _ROW_HEIGHT))
            item.setFont(code_font())
            self.addItem(item)
        self.ensurePolished()
        height = min(self.count(), _ROWS_IN_VIEW) * _ROW_HEIGHT + 2 * self.frameWidth()
        fits_under = beside.bottom() + height < self.window().height() or beside.top() < height
        top = beside.bottom() + 3 if fits_under else beside.top() - height - 2
        self.setGeometry(beside.left(), top, beside.width(), height)
        self.show()
        self.raise_()

    def step(self, by: int) -> None:
        row = self.currentRow()
        self.setCurrentRow((row + by if row >= 0 else min(by, 0)) % self.count())

    def pick_current(self) -> None:
        """The first word, if none is marked."""
        self._pick(self.item(max(self.currentRow(), 0)))

    def _pick(self, item: QListWidgetItem) -> None:
        self.hide()
        self.picked.emit(item.text())


class _DetailDelegate(QStyledItemDelegate):
    """Writes a word's type and sample in the room that the word leaves."""

    def __init__(self, popup: CompletionPopup) -> None:
        super().__init__(popup)
        self._popup = popup

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        word, font = index.data(), ui_font(11)
        room = option.rect.adjusted(QFontMetrics(code_font()).horizontalAdvance(word) + _BESIDE_WORD, 0, -6, 0)
        detail = QFontMetrics(font).elidedText(self._popup.details[word](), Qt.TextElideMode.ElideRight, room.width())
        painter.save()
        painter.setLayoutDirection(option.direction)
        painter.setFont(font)
        painter.setPen(theme().muted)
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, isolated(detail))
        painter.restore()


class CodeBox(TextBox):
    """A text box that highlights and completes expressions.

    A completion goes in only by Tab, by a click, or by Enter after an arrow key has marked it.
    """

    def __init__(
        self,
        syntax: Syntax,
        completion_scope: Callable[[], CompletionScope],
        *,
        lines: int = 1,
        own_history: bool = False,
    ) -> None:
        self._popup: CompletionPopup | None = None
        super().__init__(lines=lines, own_history=own_history)
        self._syntax, self._completion_scope = syntax, completion_scope
        self._word_so_far = ""
        if syntax is Syntax.EXPRESSION:
            keep_left_to_right(self)
        if syntax is not Syntax.PLAIN:
            self._highlighter = ExpressionHighlighter(self.document(), syntax)

    @property
    def takes_expressions(self) -> bool:
        return self._syntax is not Syntax.PLAIN and not self.isReadOnly()

    def can_read(self, reference: Reference) -> bool:
        return self._expression_for(reference) is not None

    def insert_reference(self, reference: Reference) -> bool:
        """Writes its expression at the cursor, as an undo step of its own."""
        if (expression := self._expression_for(reference)) is None:
            return False
        cursor, text = self.textCursor(), self.text()
        start, end = (python_place(text, at) for at in (cursor.selectionStart(), cursor.selectionEnd()))
        span, written = insertion(text, (start, end), expression, self._syntax)
        self.setFocus()
        self.close_popup()
        self.select(span)
        self.merge_key = object()
        self.insertPlainText(written)
        self.merge_key = object()
        return True

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        reference = reference_in(source)
        return bool(reference and self.can_read(reference)) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        reference = reference_in(source)
        if not (reference and self.insert_reference(reference)):
            super().insertFromMimeData(source)

    def dropEvent(self, event: QDropEvent) -> None:
        """Qt's own would report the change only afterwards, as if it were typed."""
        if (reference := reference_in(event.mimeData())) is None:
            super().dropEvent(event)
            return
        self.dragLeaveEvent(QDragLeaveEvent())
        self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
        event.setAccepted(self.insert_reference(reference))

    def _expression_for(self, reference: Reference) -> str | None:
        found = self._completion_scope().reading(reference) if self.takes_expressions else None
        return found.expression() if found else None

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
            self._show_completions()
        elif self.text() != text or self.textCursor().position() != place:
            self.close_popup()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close_popup()
        super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._open_popup():
            self._show_completions(asked=True)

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
        if asks_for_completions(event):
            return lambda: self._show_completions(asked=True)
        if popup is None or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return None
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return lambda: popup.step(1 if key == Qt.Key.Key_Down else -1)
        if key == Qt.Key.Key_Tab or (key in ENTER_KEYS and popup.currentRow() >= 0):
            return popup.pick_current
        if key in ENTER_KEYS:
            popup.hide()
        return popup.hide if key == Qt.Key.Key_Escape else None

    def _find_completions(self, *, asked: bool) -> Completions | None:
        if self._syntax is Syntax.PLAIN:
            return None
        cursor = self.textCursor()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        before = cursor.selectedText()
        after = self.document().toRawText()[len(before) :]
        return complete(before, self._syntax, self._completion_scope(), after=after, asked=asked)

    def _show_completions(self, *, asked: bool = False) -> None:
        completions = self._find_completions(asked=asked)
        if completions is None:
            self.close_popup()
            return
        if self._popup is None:
            self._popup = CompletionPopup(self)
            self._popup.picked.connect(self._insert)
        self._word_so_far = completions.typed
        self._popup.show_completions(completions, QRect(self.mapTo(self.window(), QPoint()), self.size()))

    def _insert(self, word: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(cursor.position() - qt_length(self._word_so_far), QTextCursor.MoveMode.KeepAnchor)
        if not (key := spell_keys((word,))).startswith(".") and self._follows_dot(cursor):  # such as "Due date"
            cursor.setPosition(cursor.position() - 1, QTextCursor.MoveMode.KeepAnchor)
            word = key
        cursor.insertText(word)
        self.setTextCursor(cursor)

    def _follows_dot(self, cursor: QTextCursor) -> bool:
        return self.document().characterAt(cursor.selectionStart() - 1) == "."

    def _open_popup(self) -> CompletionPopup | None:
        return self._popup if self._popup is not None and self._popup.isVisible() else None

    def close_popup(self) -> None:
        if self._popup is not None:
            self._popup.hide()


def _loose(text: str) -> str:
    return text.strip().casefold().replace("_", " ")


class NameBox(CodeBox):
    """A text box that also offers a list of names.

    Any text can still be typed, and an expression gets its usual completions.
    """

    def __init__(
        self,
        syntax: Syntax,
        completion_scope: Callable[[], CompletionScope],
        names: Callable[[], Sequence[str]],
        kind: CompletionKind,
    ) -> None:
        super().__init__(syntax, completion_scope)
        self._names, self._kind = names, kind

    def toggle_list(self) -> None:
        if self._open_popup():
            self.close_popup()
            return
        self.setFocus()
        self.selectAll()
        self._show_completions(asked=True)
        if (popup := self._open_popup()) and self.text() in self._names():
            popup.setCurrentRow(self._names().index(self.text()))

    def _find_completions(self, *, asked: bool) -> Completions | None:
        text, names = self.text(), self._names()
        if "{{" in text:
            return super()._find_completions(asked=asked)
        if text in names and not asked:
            return None
        found = [name for name in names if text in names or _loose(text) in _loose(name)]
        found = found or (list(names) if asked else [])
        return Completions("", found, self._kind) if found else None

    def _insert(self, word: str) -> None:
        if "{{" not in self.text():
            self.selectAll()
            self.insertPlainText(word)
        else:
            super()._insert(word)
