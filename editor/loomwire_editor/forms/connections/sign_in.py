"""The dialog that waits while the user signs a connection in, in their browser."""

from threading import Event

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Caption, restyle
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_engine.connections.sign_in import BrowserSignIn
from loomwire_i18n import Reason, tr


class SignInDialog(Dialog):
    def __init__(self, parent: QWidget, client: StoreClient, name: str) -> None:
        super().__init__(parent, tr("connections.sign_in_title", name=name))
        self.setObjectName("sign_in")
        self.setMinimumWidth(480)
        self._client, self._name, self._url, self._jobs = client, name, "", JobRunner(self)
        self._message = Caption(tr("connections.sign_in_waiting"), "plain")
        self.body.addWidget(self._message)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self._copy = self.add_button(tr("button.copy_address"), "plain", self._copy_address)
        self._again = self.add_button(tr("connections.open_browser"), "primary", self._open_browser)
        self._again.setObjectName("open_browser")
        self._open_browser()

    def done(self, result: int) -> None:
        self._jobs.cancel()
        super().done(result)

    def _open_browser(self) -> None:
        if self._url:
            QDesktopServices.openUrl(QUrl(self._url))
            return
        name = self._name
        for button in (self._copy, self._again):
            button.setEnabled(False)
        self._client.request(lambda session: session.connections.begin_sign_in(name), self._wait, self._fail, self)

    def _wait(self, begun: BrowserSignIn) -> None:
        def wait(cancelled: Event) -> None:
            with begun:
                begun.wait(cancelled)

        self._url = begun.url
        self._say(tr("connections.sign_in_waiting"), "plain")
        self._jobs.start(wait, lambda _: self._finish(), self._fail)
        self._open_browser()

    def _finish(self) -> None:
        self._client.refresh()
        self.accept()

    def _fail(self, reason: Reason) -> None:
        self._url = ""
        self._say(str(reason), "danger")

    def _say(self, text: str, look: str) -> None:
        restyle(self._message, "look", look)
        self._message.say(text)
        self._again.setEnabled(True)
        self._again.setFocus()
        self._copy.setEnabled(bool(self._url))

    def _copy_address(self) -> None:
        QGuiApplication.clipboard().setText(self._url)
