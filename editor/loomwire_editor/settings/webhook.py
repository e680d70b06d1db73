"""Where a webhook is called, and its token for the one time that it is known."""

import socket

from PySide6.QtWidgets import QApplication, QHBoxLayout, QLineEdit, QWidget

from loomwire_editor.preferences import Preferences
from loomwire_editor.store_client.listening import EVERYWHERE, hook_url, listening_at
from loomwire_editor.widgets.basic import Button, Caption
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.focus import focus_first
from loomwire_editor.widgets.forms import add_field, named
from loomwire_editor.widgets.theme import code_font
from loomwire_i18n import tr

_WIDTH = 640


class Outcome(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent, title)
        self.setObjectName("published")
        self.setMinimumWidth(_WIDTH)
        self.body.addWidget(Caption(text, "plain"))
        self._close = self.add_button(tr("button.close"), "primary", self.accept)

    def add_webhook(self, preferences: Preferences, flow: str, token: str | None) -> None:
        address = listening_at(preferences)
        url = hook_url((socket.gethostname(), address[1]) if address and address[0] == EVERYWHERE else address, flow)
        self._add_copyable("address", tr("publish.address"), url, "" if address else tr("publish.not_listening"))
        if token:
            self._close.setDefault(False)  # a second press of Enter must not lose it
            self._close.setAutoDefault(False)
            self._add_copyable("token", tr("publish.token"), token, tr("publish.token_hint"))
        else:
            self.body.addWidget(Caption(tr("publish.token_kept"), "muted"))

    def open(self) -> None:
        focus_first(self)
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        super().open()

    def _add_copyable(self, name: str, title: str, text: str, hint: str) -> None:
        add_field(self.body, title, _Copyable(name, title, text), hint)


class _Copyable(QWidget):
    def __init__(self, name: str, title: str, text: str) -> None:
        super().__init__()
        self._line = named(QLineEdit(text, readOnly=True), name, title)
        self._line.setFont(code_font())
        self._line.setCursorPosition(0)
        self._button = Button(tr("publish.copy"), icon_name="content-copy")
        self._button.setObjectName(f"copy_{name}")
        self._button.setAccessibleDescription(title)
        self._button.setAutoDefault(False)
        self._button.clicked.connect(self._copy)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._line, 1)
        row.addWidget(self._button)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._line.text())
        self._button.setText(tr("publish.copied"))
