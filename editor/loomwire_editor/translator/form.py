"""One entry's English beside its translation, with a preview."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from loomwire_editor.widgets.basic import Label, LabelLook
from loomwire_i18n import language_name, tr
from loomwire_i18n.text import names_in
from loomwire_i18n.translating.messages import Texts, sample_counts
from loomwire_i18n.translating.progress import TranslationEntry
from loomwire_i18n.translating.samples import preview


def passage(text: str = "", look: LabelLook = "plain") -> Label:
    """Text that can be copied, and that a long word does not widen."""
    label = Label(text, look, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    label.setMinimumWidth(1)
    return label


class _TranslationBox(QPlainTextEdit):
    """As high as its text."""

    entered = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text, tabChangesFocus=True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def text(self) -> str:
        """`toPlainText` would turn the no-break spaces of French into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        layout, document = self.document().documentLayout(), self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        self.setFixedHeight(round(sum(layout.blockBoundingRect(block).height() for block in blocks)) + 17)


class TranslationForm(QWidget):
    typed = Signal()
    entered = Signal()

    def __init__(self, entry: TranslationEntry) -> None:
        super().__init__()
        self.message, self.language = entry.message, entry.language
        self.boxes = {form: _TranslationBox(entry.texts.get(form, "")) for form in entry.message.forms(entry.language)}
        self._previews = {form: passage(look="caption") for form in self.boxes}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(5)
        for column, heading in enumerate((tr("translator.english"), language_name(self.language))):
            grid.addWidget(passage(heading, "heading"), 0, column)
            grid.setColumnStretch(column, 1)
        for form in self.boxes:
            self._add_form(grid, form)
        grid.setRowStretch(grid.rowCount(), 1)
        self.setFocusProxy(next(iter(self.boxes.values())))

    def _add_form(self, grid: QGridLayout, form: str) -> None:
        box, english, name = self.boxes[form], passage(self.message.english_for(form)), tr("translator.translation")
        if self.message.is_plural:
            name = tr("translator.for_counts", counts=", ".join(map(str, sample_counts(self.language, form))))
            grid.addWidget(passage(name, "section"), grid.rowCount(), 0, 1, 2)
        english.setObjectName("english")
        box.setObjectName(f"translation_{form}".rstrip("_"))
        box.setAccessibleName(name)
        box.setAccessibleDescription(english.text())
        box.setMinimumWidth(1)
        box.textChanged.connect(self.typed)
        box.entered.connect(self.entered)
        row = grid.rowCount()
        grid.addWidget(english, row, 0)
        grid.addWidget(box, row, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._previews[form], row + 1, 1)

    def texts(self) -> Texts:
        return {form: box.text() for form, box in self.boxes.items()}

    def copy_english(self) -> None:
        for form, box in self.boxes.items():
            box.selectAll()
            box.insertPlainText(self.message.english_for(form))
        self.setFocus()

    def show_previews(self, entry: TranslationEntry) -> None:
        for form, label in self._previews.items():
            text, count = entry.texts.get(form, ""), max(sample_counts(self.language, form), default=None)
            label.setText(tr("translator.preview", text=preview(text, self.language, count)))
            label.setVisible(bool(names_in(text)))
