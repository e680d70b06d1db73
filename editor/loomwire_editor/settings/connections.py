"""The page of Settings that lists the connections."""

from collections.abc import Callable, Sequence

from loomwire_editor.background import JobRunner
from loomwire_editor.forms.connections.dialog import ConnectionDialog
from loomwire_editor.forms.connections.sign_in import SignInDialog
from loomwire_editor.settings.page import TablePage
from loomwire_editor.store_client.client import StoreClient
from loomwire_engine.connections.http import HTTP
from loomwire_engine.kinds import KINDS
from loomwire_engine.runtime import Session
from loomwire_engine.runtime.connections import SavedConnection, try_connection
from loomwire_i18n import Reason, connection_text, tr


class ConnectionsPage(TablePage[SavedConnection]):
    def __init__(self, client: StoreClient) -> None:
        headings = tr("column.name"), tr("connections.type"), tr("column.status"), tr("column.address")
        purpose, empty = tr("connections.purpose"), tr("connections.none")
        super().__init__(client, tr("connections.title"), purpose, headings, empty)
        self._jobs = JobRunner(self)
        self.add_button("add_connection", tr("settings.add"), self._add, "primary")
        edit = self.add_row_button("edit_connection", tr("settings.change"), self._edit, "plain")
        self.add_row_button("test_connection", tr("connections.test"), self._test, "plain")
        self._sign_in = self.add_row_button("sign_in", tr("connections.sign_in"), self._begin_sign_in, "plain")
        self.add_row_button("remove_connection", tr("settings.remove"), self._remove, "danger")
        self.buttons.addStretch()
        self.table.activated.connect(edit.click)

    def reader(self) -> Callable[[Session], dict[str, SavedConnection]]:
        return lambda session: {each.name: each for each in session.connections.all()}

    def cells(self, key: str, item: SavedConnection) -> Sequence[str]:
        return key, connection_text(item.type, "name") or item.type, item.status, item.address

    def follow_selection(self) -> None:
        super().follow_selection()
        selected = self.items.get(self.table.key or "")
        self._sign_in.setEnabled(selected is not None and selected.signed_in is not None)

    def _add(self) -> None:
        types = sorted(KINDS.connection_types.values(), key=lambda each: each is not HTTP)
        self.open_form(ConnectionDialog(self, self.client, types))

    def _edit(self, name: str) -> None:
        saved = self.items[name]
        if type_ := KINDS.connection_types.get(saved.type):
            self.open_form(ConnectionDialog(self, self.client, [type_], saved))
        else:
            self.complain(Reason("connection_type_not_installed", name=name, type=saved.type))

    def _test(self, name: str) -> None:
        self.say(tr("connections.testing"))
        self.client.request(
            lambda session: session.connections.open(name),
            lambda opened: self._jobs.start(lambda _: str(try_connection(opened)), self.say, self.complain),
            self.complain,
            self,
        )

    def _begin_sign_in(self, name: str) -> None:
        self.say(None)
        SignInDialog(self, self.client, name).open()

    def _remove(self, name: str) -> None:
        question, why = tr("settings.remove_title", name=name), tr("settings.remove_why")
        self.confirm(question, why, tr("settings.remove"), lambda session: session.connections.remove(name))
