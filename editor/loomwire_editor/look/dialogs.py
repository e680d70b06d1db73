"""Dialogs in the house style. They open without blocking, and answer through callbacks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from loomwire_editor.look.widgets import Button, ButtonLook, Label
from loomwire_i18n import tr


class Dialog(QDialog):
    """A heading, then `body`, then a row of buttons. It deletes itself when it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.body, self._buttons = QVBoxLayout(), QHBoxLayout()
        self.body.setSpacing(10)
        self._buttons.setSpacing(8)
        self._buttons.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 20, 24, 20)
        column.setSpacing(14)
        column.addWidget(Label(title, "lead", wrap=True))
        column.addLayout(self.body, 1)
        column.addLayout(self._buttons)

    def add_button(self, text: str, look: ButtonLook, pressed: Callable[[], object]) -> Button:
        """Enter presses the primary one."""
        button = Button(text, look)
        self._buttons.addWidget(button)
        button.setDefault(look == "primary")
        button.clicked.connect(lambda: pressed())
        return button


class Option(NamedTuple):
    text: str
    then: Callable[[], object] | None = None
    look: ButtonLook = "plain"


def ask(parent: QWidget, title: str, message: str, options: Sequence[Option]) -> Dialog:
    """Escape, or closing it, takes none of the options."""
    dialog = Dialog(parent, title)
    dialog.setObjectName("question")
    text = Label(message, wrap=True)
    text.setFixedWidth(440)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.body.addWidget(text)

    def take(option: Option) -> None:
        dialog.accept()
        if option.then:
            option.then()

    for option in options:
        button = dialog.add_button(option.text, option.look, lambda option=option: take(option))  # type: ignore[misc]
        if option.look == "primary":
            button.setFocus()
    if layout := dialog.layout():
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
    dialog.open()
    return dialog


def tell(parent: QWidget, title: str, message: str) -> Dialog:
    return ask(parent, title, message, [Option(tr("button.close"), look="primary")])
