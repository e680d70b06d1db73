"""What the pages of Settings have in common."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.store_client.hub import Hub
from loomwire_editor.widgets.basic import Button, ButtonLook, Caption, Label, restyle
from loomwire_i18n import Reason


class Page(QWidget):
    def __init__(self, hub: Hub, title: str, purpose: str = "") -> None:
        super().__init__()
        self.hub, self.title = hub, title
        self.setAccessibleName(title)
        self.message, self.body = Caption(), QVBoxLayout()
        self.message.setObjectName("message")
        self.body.setSpacing(14)
        column = QVBoxLayout(self)
        column.setContentsMargins(28, 22, 28, 8)
        column.addWidget(Label(title, "title"))
        column.addWidget(Caption(purpose, "muted"))
        column.addSpacing(8)
        column.addLayout(self.body, 1)
        column.addWidget(self.message)

    def say(self, text: str | None) -> None:
        restyle(self.message, "look", "plain")
        self.message.say(text)

    def complain(self, reason: Reason) -> None:
        restyle(self.message, "look", "danger")
        self.message.say(str(reason))


def add_button(row: QHBoxLayout, name: str, text: str, pressed: Callable[[], object], look: ButtonLook) -> Button:
    button = Button(text, look)
    button.setObjectName(name)
    button.setAutoDefault(False)
    button.clicked.connect(pressed)
    row.addWidget(button)
    return button
