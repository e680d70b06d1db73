"""Passes notices on to the desktop's notifications."""

import html
import sys
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QSystemTrayIcon, QWidget

from loomwire_editor.store_client.client import StoreClient
from loomwire_resources import APP_ICON

if TYPE_CHECKING:
    from loomwire_engine.store.inbox import InboxNotice

_LONGEST = 300


class DesktopNotifier(QSystemTrayIcon):
    """Qt reaches the desktop's notifications only through a tray icon, which appears with the first notice."""

    def __init__(self, window: QWidget, client: StoreClient) -> None:
        super().__init__(window)
        self._window = window
        client.notice_arrived.connect(self._announce)

    def _announce(self, notice: "InboxNotice") -> None:
        from loomwire_engine.store.words import notice_title

        message = notice.message[:_LONGEST]
        if sys.platform == "linux":  # its notification services read a message as markup
            message = html.escape(message, quote=False)
        QApplication.alert(self._window)
        self.setIcon(QIcon(str(APP_ICON)))
        self.show()
        self.showMessage(notice_title(notice.kind, notice.title)[:_LONGEST], message, self.icon())
