"""The boxes in which a sentence is translated, each with a preview."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QSyntaxHighlighter, QTextCursor, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from loomwire_editor.translator.marked_text import escaped, paragraph, passage, sentence_passage
from loomwire_editor.widgets.actions import asks_for_completions
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import is_right_to_left, tr
from loomwire_i18n.direction import END_OF_ISOLATE, FIRST_STRONG_ISOLATE
from loomwire_i18n.text import PLACEHOLDER, names_in
from loomwire_i18n.translating.messages import Texts, sample_counts
from loomwire_i18n.translating.progress import TranslationEntry
from loomwire_i18n.translating.samples import preview


class _PlaceholderHighlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for found in PLACEHOLDER.finditer(text):
            start = len(text[: found.start()].encode("utf-16-le", "surrogatepass")) // 2  # as Qt counts
            self.setFormat(start, len(found[0]), theme().accent)


class _TranslationBox(QPlainTextEdit):
    """As high as its text, and written in the direction of its language."""

    entered = Signal()

    def __init__(self, text: str, english: str, language: str) -> None:
        super().__init__(text, tabChangesFocus=True)
        self._english = english
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self._write_from_the_right(is_right_to_left(language))
        _PlaceholderHighlighter(self.document()).rehighlight()  # now, or it would count as typing
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def _write_from_the_right(self, is_so: bool) -> None:
        direction = Qt.LayoutDirection.RightToLeft if is_so else Qt.LayoutDirection.LeftToRight
        side = Qt.AlignmentFlag.AlignRight if is_so else Qt.AlignmentFlag.AlignLeft
        option = QTextOption(self.document().defaultTextOption())
        option.setTextDirection(direction)
        option.setAlignment(side | Qt.AlignmentFlag.AlignAbsolute)
        self.setLayoutDirection(direction)
        self.document().setDefaultTextOption(option)

    def text(self) -> str:
        """`toPlainText` would turn the no-break spaces of French into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        elif asks_for_completions(event):
            lacking = (
                found[0] for found in PLACEHOLDER.finditer(self._english) if found[1] not in names_in(self.text())
            )
            self.insertPlainText(next(lacking, ""))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        layout, document = self.document().documentLayout(), self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        self.setFixedHeight(round(sum(layout.blockBoundingRect(block).height() for block in blocks)) + 21)


class TranslationForm(QWidget):
    typed = Signal()
    entered = Signal()

    def __init__(self, entry: TranslationEntry) -> None:
        super().__init__()
        self.setObjectName("translation_form")
        self.message, self.language = entry.message, entry.language
        self.boxes = {
            form: _TranslationBox(entry.texts.get(form, ""), self.message.english_for(form), self.language)
            for form in self.message.forms(self.language)
        }
        self._previews = {form: sentence_passage("", self.language, "caption") for form in self.boxes}
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        for form in self.boxes:
            self._add_form(column, form)
        self.setFocusProxy(next(iter(self.boxes.values())))

    def _add_form(self, column: QVBoxLayout, form: str) -> None:
        box, name = self.boxes[form], tr("translator.translation")
        if len(self.boxes) > 1:
            name = tr("translator.for_counts", counts=", ".join(map(str, sample_counts(self.language, form))))
            column.addWidget(label := passage(name, "caption"))
            label.setContentsMargins(0, 6 if column.count() > 1 else 0, 0, 0)
        box.setObjectName(f"translation_{form}".rstrip("_"))
        box.setAccessibleName(name)
        box.setAccessibleDescription(self.message.english_for(form))
        box.setMinimumWidth(1)
        box.textChanged.connect(self.typed)
        box.entered.connect(self.entered)
        self._previews[form].setObjectName("preview")
        self._previews[form].setToolTip(tr("translator.preview_help"))
        column.addWidget(box)
        column.addWidget(self._previews[form])

    def texts(self) -> Texts:
        return {form: box.text() for form, box in self.boxes.items()}

    def take(self, texts: Texts) -> None:
        """As typing would, so that the box can undo it."""
        for form, box in self.boxes.items():
            box.selectAll()
            box.insertPlainText(texts[form])
        self.setFocus()

    def insert(self, text: str) -> None:
        box = next((each for each in self.boxes.values() if each.hasFocus()), next(iter(self.boxes.values())))
        box.insertPlainText(text)
        box.setFocus()

    def show_previews(self, entry: TranslationEntry) -> None:
        for form, label in self._previews.items():
            text, count = entry.texts.get(form, ""), max(sample_counts(self.language, form), default=None)
            if is_right_to_left(self.language):  # as the values will be
                text = PLACEHOLDER.sub(rf"{FIRST_STRONG_ISOLATE}\g<0>{END_OF_ISOLATE}", text)
            label.setText(paragraph(escaped(preview(text, self.language, count, self.message.key)), self.language))
            label.setVisible(bool(names_in(text)))
