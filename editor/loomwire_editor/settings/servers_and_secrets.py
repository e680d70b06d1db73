"""The servers and the secrets that flows may name."""

from collections.abc import Callable, Collection, Mapping, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from loomwire_editor.forms.request_dialog import RequestDialog
from loomwire_editor.settings.page import TablePage
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.forms import hidden_text, named
from loomwire_editor.widgets.paths import add_browse
from loomwire_engine.effects.secrets import secret_variable
from loomwire_engine.effects.servers import SshServer
from loomwire_engine.runtime import Session
from loomwire_engine.values import vault
from loomwire_i18n import tr


class ServersPage(TablePage[SshServer]):
    def __init__(self, client: StoreClient) -> None:
        headings = tr("column.name"), tr("server.host"), tr("server.port"), tr("server.user")
        purpose, empty = tr("settings.servers_purpose"), tr("settings.no_servers")
        super().__init__(client, tr("settings.servers"), purpose, headings, empty)
        self.add_button("add_server", tr("settings.add"), self._add, "primary")
        edit = self.add_row_button("edit_server", tr("settings.change"), self._edit, "plain")
        self.add_row_button("remove_server", tr("settings.remove"), self._remove, "danger")
        self.buttons.addStretch()
        self.table.activated.connect(edit.click)

    def reader(self) -> Callable[[Session], dict[str, SshServer]]:
        return lambda session: session.servers.all()

    def cells(self, key: str, item: SshServer) -> Sequence[str]:
        return key, item.host, str(item.port or ""), item.user or ""

    def _add(self) -> None:
        self.open_form(_ServerDialog(self, self.client, "", None, self.items))

    def _edit(self, name: str) -> None:
        self.open_form(_ServerDialog(self, self.client, name, self.items[name], ()))

    def _remove(self, name: str) -> None:
        question, why = tr("settings.remove_title", name=name), tr("settings.remove_why")
        self.confirm(question, why, tr("settings.remove"), lambda session: session.servers.remove(name))


class _NamedDialog(RequestDialog):
    """For something new, which must not replace what is there unnoticed, or else for the one with this name."""

    def __init__(self, parent: QWidget, client: StoreClient, new_title: str, name: str, taken: Collection[str]) -> None:
        super().__init__(parent, client, name or new_title, tr("command.save"))
        self._given, self._taken = name, taken
        self._name = None if name else self.add_field(tr("column.name"), named(QLineEdit(), "name"))

    def name(self) -> str | None:
        name = self._name.text().strip() if self._name else self._given
        if name in self._taken:
            self.complain(tr("settings.name_taken", name=name))
            return None
        return name


class _ServerDialog(_NamedDialog):
    def __init__(
        self, parent: QWidget, client: StoreClient, name: str, server: SshServer | None, taken: Collection[str]
    ) -> None:
        super().__init__(parent, client, tr("settings.new_server"), name, taken)
        titles = {"host": tr("server.host"), "port": tr("server.port"), "user": tr("server.user")}
        files = {
            "identity_file": tr("server.identity_file"),
            "known_hosts": tr("server.known_hosts"),
            "config_file": tr("server.config_file"),
        }
        self._fields: dict[str, QLineEdit] = {}
        for key, title in (titles | files).items():
            self._fields[key] = field = named(QLineEdit(str(getattr(server, key, None) or "")), key)
            field.setPlaceholderText("" if key == "host" else tr("settings.ssh_default"))
            self.add_field(title, field)
            if key in files:
                add_browse(field, title)

    def submit(self) -> None:
        settings: dict[str, object] = {key: field.text().strip() for key, field in self._fields.items()}
        if (port := self._fields["port"].text().strip()).isdecimal():
            settings["port"] = int(port[:20])
        if (name := self.name()) is not None:
            self.send(lambda session: session.servers.save(name, settings))


class SecretsPage(TablePage[bool]):
    """Each item is whether that secret is in the private file."""

    def __init__(self, client: StoreClient) -> None:
        headings = tr("column.name"), tr("settings.secret_in_flow"), tr("settings.secret_variable")
        purpose, empty = tr("settings.secrets_purpose"), tr("settings.no_secrets")
        super().__init__(client, tr("settings.secrets"), purpose, headings, empty)
        self.add_button("add_secret", tr("settings.add"), self._add, "primary")
        edit = self.add_row_button("edit_secret", tr("settings.change"), self._edit, "plain")
        self.add_row_button("remove_secret", tr("settings.remove"), self._remove, "danger")
        self.buttons.addStretch()
        self.table.activated.connect(edit.click)
        self._in_file = Caption()
        self.body.insertWidget(1, self._in_file)

    def reader(self) -> Callable[[Session], dict[str, bool]]:
        def read(session: Session) -> dict[str, bool]:
            in_file = set(vault.names_in_file())
            return {name: name in in_file for name in session.secrets.names()}

        return read

    def _show(self, items: Mapping[str, bool]) -> None:
        super()._show(items)
        file = str(vault.private_file())
        self._in_file.say(tr("settings.secrets_in_file", file=file) if any(items.values()) else None)

    def cells(self, key: str, item: bool) -> Sequence[str]:
        return key, f"{{{{ secrets.{key} }}}}", secret_variable(key)

    def _add(self) -> None:
        self.open_form(_SecretDialog(self, self.client, "", self.items))

    def _edit(self, name: str) -> None:
        self.open_form(_SecretDialog(self, self.client, name, ()))

    def _remove(self, name: str) -> None:
        question, why = tr("settings.remove_title", name=name), tr("settings.remove_why")
        self.confirm(question, why, tr("settings.remove"), lambda session: session.secrets.remove(name))


class _SecretDialog(_NamedDialog):
    def __init__(self, parent: QWidget, client: StoreClient, name: str, taken: Collection[str]) -> None:
        super().__init__(parent, client, tr("settings.new_secret"), name, taken)
        self._value = self.add_field(tr("column.value"), hidden_text("value"), tr("settings.secret_hint"))

    def submit(self) -> None:
        value = self._value.text().rstrip("\r\n")  # a line end that was copied with it
        if (name := self.name()) is not None:
            self.send(lambda session: session.secrets.set(name, value))
