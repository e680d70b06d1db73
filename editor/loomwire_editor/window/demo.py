"""The window's part in the demo: it starts the server, and asks before it sets up what an example needs."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from loomwire_editor.examples.copies import copies_folder
from loomwire_editor.examples.demo_server import DemoPorts, DemoServer, free_ports, is_free, ports_used
from loomwire_editor.examples.demo_setup import DemoNeeds, follow_ports, reads_address
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.preferences import Key
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.store_client.webhook_address import EVERYWHERE, LOOPBACK, listening_at
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import DialogOption, ask, tell
from loomwire_i18n import Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session

_USUAL_PORT = 8080


class Demo(QObject):
    def __init__(self, client: StoreClient) -> None:
        super().__init__()
        self._client, self._preferences = client, client.preferences
        self._server = DemoServer(copies_folder(), lambda: client.location)

    def resume(self) -> None:
        self._server.stand_by()
        if self._server.is_wanted:
            self._client.request(self._serve, refused=lambda _: None)  # pressing Run says why

    def stop(self) -> None:
        self._server.close()

    def copy_address(self, parent: QWidget) -> None:
        if url := self._address(parent):
            QApplication.clipboard().setText(url)

    def open_page(self, parent: QWidget) -> None:
        """Or shows its address, if there is no browser."""
        if (url := self._address(parent)) and not QDesktopServices.openUrl(QUrl(url)):
            tell(parent, tr("command.demo_page"), url)

    def offer(self, parent: QWidget, opened: OpenFlow) -> None:
        """For an example that was just opened. The store is not hurried, so that the window appears first."""
        if self._client.is_open:
            self.prepare(parent, opened, lambda: None)
        else:
            waiting = partial(self.offer, parent, opened)
            link = self._client.polled.connect(waiting, Qt.ConnectionType.SingleShotConnection)
            opened.destroyed.connect(lambda: QObject.disconnect(link))

    def wake(self, opened: OpenFlow) -> None:
        """Starts the server for an example's copy, and asks nothing."""
        if _is_copy(opened) and _uses_demo(opened):
            self._client.request(self._serve, owner=opened)

    def prepare(self, parent: QWidget, opened: OpenFlow, then: Callable[[], object]) -> None:
        """Calls `then` once the flow can run: at once, if it has no use for the demo."""
        if not _uses_demo(opened):
            then()
            return
        needs, is_copy = DemoNeeds.of([opened.document.flow]), _is_copy(opened)

        def look(session: "Session") -> tuple[DemoNeeds, DemoNeeds]:
            if not any(lacking := needs.lacking(session)) and (is_copy or ports_used()):
                self._serve(session)
            return lacking, needs.of_worker(session)

        def go_on(found: tuple[DemoNeeds, DemoNeeds]) -> None:
            lacking, changes = found[0], self._worker_changes(found[1])
            if any(lacking) or changes:
                self._ask(parent, lacking, changes, then)
            else:
                then()

        self._client.request(look, go_on, lambda reason: tell(parent, tr("demo.name"), str(reason)), opened)

    def _ask(self, parent: QWidget, lacking: DemoNeeds, changes: dict[Key, str], then: Callable[[], object]) -> None:
        lines = lacking.described()
        if Key.LISTEN in changes:
            lines.append(tr("demo.set_up.listener", url=f"http://{changes[Key.LISTEN]}"))
        if Key.PUBLIC_URL in changes:
            lines.append(tr("demo.set_up.public_url", url=changes[Key.PUBLIC_URL]))

        def finish(_: object) -> None:
            for key, value in changes.items():
                self._preferences.set(key, value)
            if changes:
                self._client.renew_worker()
            then()

        def set_up() -> None:
            self._client.request(lambda session: lacking.provide(session, self._serve(session)), finish, owner=parent)

        options = [
            DialogOption(tr("files.later"), None if any(lacking) else then),
            DialogOption(tr("demo.set_up.agree"), set_up, "primary"),
        ]
        dialog = ask(parent, tr("demo.set_up.title"), tr("demo.set_up.meaning"), options)
        for line in lines:
            dialog.body.addLayout(row := QHBoxLayout())
            row.addWidget(Label("•", "muted"), 0, Qt.AlignmentFlag.AlignTop)
            row.addWidget(Label(line, wrap=True), 1)

    def _worker_changes(self, needs: DemoNeeds) -> dict[Key, str]:
        """A webhook needs a worker that listens, and a link by mail also its public address. Only fills blanks."""
        others = self._client.service.seen.others
        wants_links = needs.manager and not any(each.public_url for each in others)
        if not (wants_links or (needs.secret and not any(each.url for each in others))):
            return {}
        listening = listening_at(self._preferences)
        host, port = listening or (LOOPBACK, _USUAL_PORT if is_free(_USUAL_PORT) else free_ports().http)
        changes = {} if listening else {Key.LISTEN: f"{host}:{port}"}
        if wants_links and not self._preferences.text(Key.PUBLIC_URL):
            changes[Key.PUBLIC_URL] = f"http://{LOOPBACK if host == EVERYWHERE else host}:{port}"
        return changes

    def _serve(self, session: "Session") -> DemoPorts:
        follow_ports(session, ports := self._server.start())
        return ports

    def _address(self, parent: QWidget) -> str | None:
        try:
            return self._server.start().url
        except Refusal as refusal:
            tell(parent, tr("window.fault_title"), str(refusal.reason))
            return None


def _is_copy(opened: OpenFlow) -> bool:
    return bool(opened.path and opened.path.is_relative_to(copies_folder()))


def _uses_demo(opened: OpenFlow) -> bool:
    flow = opened.document.flow
    return any(DemoNeeds.of([flow])) or (_is_copy(opened) and reads_address(flow))
