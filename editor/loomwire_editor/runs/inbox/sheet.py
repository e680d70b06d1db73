"""The right-hand side of a tray, and what it is made of."""

from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QTextOption, QWheelEvent
from PySide6.QtWidgets import QFormLayout, QFrame, QHBoxLayout, QScrollArea, QTextEdit, QVBoxLayout, QWidget

from loomwire_editor.inspector.form.controls import Caption
from loomwire_editor.look.icons import icon
from loomwire_editor.look.theme import theme
from loomwire_editor.look.widgets import Button, ButtonLook, Label, LabelLook
from loomwire_i18n import Reason

_WIDEST = 860
_LONGEST_TEXT = 100_000  # laying out more would hold up the window


class Passage(QTextEdit):
    """Plain text to read and copy. Unlike a label, it breaks a word that is too long for the line."""

    def __init__(self, name: str, look: LabelLook = "plain") -> None:
        super().__init__(readOnly=True)
        self._text = ""
        self.setProperty("look", look)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.hide()

    def say(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setPlainText(text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT))
        self.setVisible(bool(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _fit(self) -> None:
        self.setFixedHeight(ceil(self.document().size().height()))


class Facts(QWidget):
    """Names, each with a value. Those with none are left out."""

    def __init__(self) -> None:
        super().__init__()
        self.facts: list[tuple[str, str]] = []
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setHorizontalSpacing(24)
        self._form.setVerticalSpacing(8)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def say(self, facts: Sequence[tuple[str, str | None]]) -> None:
        given = [(name, value) for name, value in facts if value]
        self.setVisible(bool(given))
        if given != self.facts:
            self.facts = given
            while self._form.rowCount():
                self._form.removeRow(0)
            for name, value in given:
                label, passage = Label(name, "muted"), Passage(name)
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
                self._form.addRow(label, passage)
                passage.say(value)


class _Once(Button):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """By the second click the next item may be in view, and nobody has read it."""


class Sheet(QWidget):
    """`body` scrolls, and `footer` with its buttons stays in reach."""

    def __init__(self) -> None:
        super().__init__()
        page, self.footer = QWidget(), QFrame(objectName="inbox_footer")
        self.body, self.foot = _column(page, 24), _column(self.footer, 14)
        self.body.setSpacing(16)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setWidget(page)
        self.trouble, self.buttons = Caption(look="danger"), QHBoxLayout()
        self.trouble.setObjectName("trouble")
        self.foot.addWidget(self.trouble)
        self.foot.addLayout(self.buttons)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.scroller, 1)
        column.addWidget(self.footer)

    def add_button(
        self, name: str, text: str, pressed: Callable[[], object], look: ButtonLook = "plain", glyph: str | None = None
    ) -> Button:
        button = _Once(text, look, glyph)
        button.setObjectName(name)
        button.clicked.connect(pressed)
        self.buttons.addWidget(button)
        return button

    def complain(self, reason: Reason) -> None:
        self.trouble.say(str(reason))


def _column(host: QWidget, margin: int) -> QVBoxLayout:
    """Not wider than reads well."""
    inner, row = QWidget(maximumWidth=_WIDEST), QHBoxLayout(host)
    row.setContentsMargins(28, margin, 28, margin)
    row.addWidget(inner, 1)
    row.addStretch()
    column = QVBoxLayout(inner)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(10)
    return column


class Blank(QWidget):
    """Says what will be here."""

    def __init__(self, glyph: str, title: str, hint: str) -> None:
        super().__init__()
        self._glyph, self._hint = glyph, hint
        self.title, self.text = Label(title, "lead"), Label(hint, "muted", wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(60, 0, 60, 0)
        column.addStretch()
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            column.addWidget(label)
        column.addStretch()

    def show_trouble(self, trouble: str | None) -> None:
        self.title.setVisible(not trouble)
        self.text.setText(trouble or self._hint)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.title.isVisible():
            with QPainter(self) as painter:
                icon(self._glyph, theme().wire).paint(painter, self.width() // 2 - 24, self.title.y() - 60, 48, 48)
