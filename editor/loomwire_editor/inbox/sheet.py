"""The parts of a tray: the side with its list, the sheet, and what stands in for an empty sheet."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.widgets.basic import Button, ButtonLook, Caption, Label
from loomwire_editor.widgets.focus import focus_first
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.scroller import Scroller
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import Reason, tr

_WIDEST = 860
_SIDE_WIDTH = 400
_MARGIN = 28


class Side(QFrame):
    def __init__(self, cards: QWidget) -> None:
        super().__init__()
        self.setObjectName("inbox_side")
        self.setFixedWidth(_SIDE_WIDTH)
        self.head, self.more = QHBoxLayout(), Button(tr("inbox.older"), "flat", "chevron-down")
        self.head.setContentsMargins(8, 0, 8, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 10, 1, 6)
        column.addLayout(self.head)
        column.addWidget(cards, 1)
        column.addWidget(self.more, 0, Qt.AlignmentFlag.AlignHCenter)
        self.more.hide()


class Sheet(QWidget):
    """`body` scrolls, and `footer` with its buttons stays in reach."""

    def __init__(self) -> None:
        super().__init__()
        self.page, self.footer = QWidget(), QFrame()
        self.footer.setObjectName("inbox_footer")
        self.body, self.foot = _column(self.page, 24), _column(self.footer, 14)
        self.body.setSpacing(16)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.scroller = Scroller()
        self.scroller.setAccessibleName(tr("column.details"))
        self.scroller.setWidget(self.page)
        # Stacked until the width is known, or they would widen the window.
        self.trouble, self.buttons = Caption(look="danger"), QBoxLayout(QBoxLayout.Direction.TopToBottom)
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
        button = Button(text, look, glyph)
        button.setObjectName(name)
        button.clicked.connect(pressed)
        self.buttons.addWidget(button)
        return button

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Buttons that do not fit side by side go one below the other."""
        widths = [each.sizeHint().width() + self.buttons.spacing() for each in self.footer.findChildren(Button)]
        fit = sum(widths) <= min(self.width() - 2 * _MARGIN, _WIDEST)
        self.buttons.setDirection(QBoxLayout.Direction.LeftToRight if fit else QBoxLayout.Direction.TopToBottom)

    def enter(self) -> None:
        if self.isVisible():
            focus_first(self.footer)

    def complain(self, reason: Reason) -> None:
        self.trouble.say(str(reason))


def _column(host: QWidget, margin: int) -> QVBoxLayout:
    """Not wider than reads well."""
    inner, row = QWidget(maximumWidth=_WIDEST), QHBoxLayout(host)
    row.setContentsMargins(_MARGIN, margin, _MARGIN, margin)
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
