"""The window itself: its title, its size, files dropped on it, and closing it."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.preferences import Key
from loomwire_editor.window.appearance import Appearance
from loomwire_editor.window.collector import Collector
from loomwire_editor.window.context import Context, View
from loomwire_editor.window.file_actions import FileActions
from loomwire_editor.window.notifier import Notifier
from loomwire_editor.window.quitting import confirm_quitting
from loomwire_editor.window.shell import Shell
from loomwire_editor.window.top_bar import APP_NAME
from loomwire_engine.flow import SUFFIX
from loomwire_i18n import tr

FIRST_SIZE = (1500, 900)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        Collector(self)
        self.context = context = Context()
        self._may_close = False
        self.appearance = Appearance(context.preferences, self)
        self.files = FileActions(context, self)
        self._build()
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromHex(context.preferences.text(Key.GEOMETRY).encode())):
            room = self.screen().availableSize()
            self.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height()))
        self.appearance.language_changed.connect(self.rebuild_soon)
        context.translator.wording_changed.connect(self.rebuild_soon)
        context.workspace.turned.connect(self._entitle)
        context.workspace.opened.connect(self._follow)
        self.notifier = Notifier(self, context.client)
        self.notifier.messageClicked.connect(self._show_inbox)
        context.demo_server.resume()
        context.client.start()

    def rebuild_soon(self) -> None:
        """Not at once, because the control that asked for it is among those that go."""
        QTimer.singleShot(0, self, self._build)

    def _build(self) -> None:
        self.shell = Shell(self.context, self.files, self)
        self.setCentralWidget(self.shell)
        self.shell.show_view(self.context.view)
        self._entitle()

    def _show_inbox(self) -> None:
        self.shell.show_view(View.INBOX)
        self.activateWindow()

    def _follow(self, opened: OpenFlow) -> None:
        opened.restated.connect(self._entitle)

    def _entitle(self) -> None:
        opened = self.context.workspace.current
        title = opened and (tr("window.unsaved", title=opened.title) if opened.modified else opened.title)
        self.setWindowTitle(f"{title.replace('[*]', '[*][*]')} – {APP_NAME}" if title else APP_NAME)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_flows_in(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in _flows_in(event.mimeData()):
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        context = self.context
        unsaved = [opened for opened in context.workspace.flows if opened.modified]
        if not self._may_close and (unsaved or context.client.timers or context.client.triggers):
            event.ignore()
            self._ask_before_closing(unsaved)
            return
        context.preferences.set(Key.GEOMETRY, bytes(self.saveGeometry().toHex().data()).decode())
        context.recovery.end()
        context.client.shut_down()
        context.demo_server.stop()

    def _ask_before_closing(self, unsaved: list[OpenFlow]) -> None:
        if unsaved:
            self.files.settle(unsaved[0], lambda: self._ask_before_closing(unsaved[1:]))
        else:
            confirm_quitting(self, self.context.client, self.close_unasked)

    def close_unasked(self) -> None:
        self._may_close = True
        self.close()


def _flows_in(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.toLocalFile().endswith(SUFFIX)]
