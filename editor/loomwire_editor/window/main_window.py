"""The window itself: its title, its size, files dropped on it, and closing it."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from loomwire_editor.document.edits import new_flow
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.preferences import Key
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.translator.places.pointing import PointingMode
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import DialogOption, ask
from loomwire_editor.window.appearance import Appearance
from loomwire_editor.window.context import AppContext, View
from loomwire_editor.window.file_actions import FileActions
from loomwire_editor.window.garbage_collector import GarbageCollector
from loomwire_editor.window.notifier import DesktopNotifier
from loomwire_editor.window.shell import Shell
from loomwire_editor.window.top_bar import APP_NAME
from loomwire_editor.window.tray import leave_icon, lock_file
from loomwire_engine.flow import SUFFIX
from loomwire_engine.store.statuses import MOST_COUNTED
from loomwire_engine.validation import validate
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr

FIRST_SIZE = (1500, 900)

if TYPE_CHECKING:
    from loomwire_engine.store.runs import RunRow

_MOST_LISTED, _LONGEST_TITLE = 5, 60


class MainWindow(QMainWindow):
    """The window itself: its title, its size, files dropped on it, and closing it."""

    def __init__(self, context: AppContext | None = None) -> None:
        """Whoever gives a `context` also calls `start`."""
        super().__init__()
        GarbageCollector(self)
        starts, context = context is None, context or AppContext()
        self.context = context
        context.client.hold()
        self._may_close, self._leaves_icon = False, True
        self.appearance = Appearance(context.preferences, self)
        self.files = FileActions(context, self)
        self.pointing = PointingMode(self)
        self.pointing.pointed.connect(lambda key: self.shell.show_sentence(key))
        self._build()
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray.fromHex(context.preferences.text(Key.GEOMETRY).encode())):
            room = self.screen().availableSize()
            self.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height()))
        self.appearance.language_changed.connect(self.rebuild_soon)
        context.wording_changed.connect(self.rebuild_soon)
        context.workspace.current_changed.connect(self._update_title)
        context.workspace.opened.connect(self._follow)
        for opened in context.workspace.flows:
            self._follow(opened)
        self.notifier = DesktopNotifier(self, context.client)
        self.notifier.announced.connect(lambda: QApplication.alert(self))
        self.notifier.open_requested.connect(self._come_forward)
        self.notifier.inbox_requested.connect(self.show_inbox)
        self.notifier.quit_requested.connect(self._quit)
        self.appearance.language_changed.connect(self.notifier.reword)
        self._open_lock = lock_file("window")  # tells a tray icon that was left behind to go
        context.client.polled.connect(self._take_lock)
        if starts:
            self.start()

    def start(self) -> None:
        """Opens the store, and starts the worker and the demo server."""
        validate(new_flow())  # pydantic builds its models now, and not while the user waits for the first flow
        self.context.demo.resume()
        self.context.client.start()

    def rebuild_soon(self) -> None:
        """Rebuilds the views after this event, because the control that asked for it is among those that go."""
        QTimer.singleShot(0, self, self._build)

    def _build(self) -> None:
        self.shell = Shell(self.context, self.files, self.pointing, self)
        self.setCentralWidget(self.shell)
        self.shell.show_view(self.context.view)
        self._update_title()

    def _take_lock(self) -> None:
        if self.isVisible() and not self._open_lock.isLocked():
            self._open_lock.tryLock(0)

    def show_inbox(self) -> None:
        self.shell.show_view(View.INBOX)
        self._come_forward()

    def _come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def _quit(self) -> None:
        self._leaves_icon = False
        self._come_forward()  # it may have a question
        self.close()

    def _follow(self, opened: OpenFlow) -> None:
        opened.state_changed.connect(self._update_title)

    def _update_title(self) -> None:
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
        self.notifier.hide()
        self._open_lock.unlock()
        if self._leaves_icon:
            leave_icon(context.client)
        context.client.shut_down()
        context.demo.stop()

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


# Says what will stand still once the window's worker has gone.


def confirm_quitting(window: QWidget, client: StoreClient, close: Callable[[], object]) -> None:
    options = [DialogOption(tr("button.cancel")), DialogOption(tr("command.quit"), close, "primary")]
    if client.timers:
        message = "\n\n".join([tr("window.timers"), *[tr("window.triggers")] * bool(client.triggers)])
        title = tr("window.timers_title", count=client.timers) if client.timers < MOST_COUNTED else tr("command.quit")
        dialog = ask(window, title, message, options)

        def show(timers: "list[tuple[RunRow, datetime]]") -> None:
            for place, (run, when) in enumerate(timers):
                title = one_line((run.title or run.flow), _LONGEST_TITLE)
                dialog.body.insertWidget(place, Label(tr("window.timer", run=run.id, flow=title, when=when), "muted"))

        client.request(lambda session: session.runs.next_timers(_MOST_LISTED), show, lambda _: None, dialog)
    elif client.triggers:
        ask(window, tr("window.triggers_title", count=client.triggers), tr("window.triggers"), options)
    else:
        close()
