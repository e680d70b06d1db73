"""Accounts and their rights."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from loomwire_editor.forms.request_dialog import RequestDialog
from loomwire_editor.settings.page import TablePage
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.forms import hidden_text, named
from loomwire_engine.runtime import Session
from loomwire_engine.store.accounts import Account
from loomwire_engine.store.statuses import Right
from loomwire_engine.store.words import right_help
from loomwire_i18n import tr


class AccountsPage(TablePage[Account]):
    def __init__(self, client: StoreClient) -> None:
        headings = tr("column.account"), tr("column.login"), tr("column.email"), tr("column.rights")
        super().__init__(client, tr("settings.accounts"), tr("settings.accounts_purpose"), headings, "")
        self.add_button("add_account", tr("settings.add"), self._add, "primary")
        rights = self.add_row_button("rights", tr("settings.rights"), self._edit_rights, "plain")
        self.add_row_button("set_password", tr("settings.set_password"), self._set_password, "plain")
        self.add_row_button("set_email", tr("settings.set_email"), self._set_email, "plain")
        self.buttons.addStretch()
        self.table.activated.connect(rights.click)

    def reader(self) -> Callable[[Session], dict[str, Account]]:
        return lambda session: {account.name: account for account in session.users.all()}

    def cells(self, key: str, item: Account) -> Sequence[str]:
        name = tr("settings.you", account=key) if key == self.client.account else key
        login = tr("users.by_password") if item.has_password else tr("users.by_system")
        return name, login, item.email or "", ", ".join(item.rights)

    def _add(self) -> None:
        self.open_form(_AccountDialog(self, self.client))

    def _edit_rights(self, name: str) -> None:
        self.open_form(_RightsDialog(self, self.client, self.items[name]))

    def _set_email(self, name: str) -> None:
        self.open_form(_EmailDialog(self, self.client, self.items[name]))

    def _set_password(self, name: str) -> None:
        self.open_form(_PasswordDialog(self, self.client, self.items[name]))


class _AccountForm(RequestDialog):
    def ask_password(self) -> None:
        self._password = self.add_field(tr("users.password"), hidden_text("new_password"))
        self._again = self.add_field(tr("settings.password_again"), hidden_text("password_again"))

    def password(self) -> str | None:
        if self._password.text() == self._again.text():
            return self._password.text()
        self.complain(tr("settings.passwords_differ"))
        return None

    def ask_email(self, address: str = "") -> None:
        self._email = self.add_field(tr("column.email"), named(QLineEdit(address), "email"), tr("settings.email_hint"))

    def email(self) -> str | None:
        return self._email.text().strip() or None

    def ask_rights(self, held: Sequence[Right]) -> None:
        self._boxes = {right: QCheckBox(f"{right_help(right)} ({right})".replace("&", "&&")) for right in Right}
        for right, box in self._boxes.items():
            box.setObjectName(f"right:{right}")
            box.setAccessibleName(right_help(right))
            box.setChecked(right in held)
            self.body.addWidget(box, 0, Qt.AlignmentFlag.AlignLeft)

    def rights(self) -> list[Right]:
        return [right for right, box in self._boxes.items() if box.isChecked()]


class _AccountDialog(_AccountForm):
    def __init__(self, parent: QWidget, client: StoreClient) -> None:
        super().__init__(parent, client, tr("settings.new_account"), tr("command.save"))
        self._name = self.add_field(tr("column.name"), named(QLineEdit(), "name"))
        self.ask_password()
        self.ask_email()
        self.body.addWidget(Label(tr("column.rights"), "heading"))
        self.ask_rights([])

    def submit(self) -> None:
        name, email, rights = self._name.text().strip(), self.email(), self.rights()
        if (password := self.password()) is None:
            return

        def work(session: Session) -> None:
            session.users.add(name, password, email)
            if rights:
                session.users.grant(name, *rights)

        self.send(work)


class _RightsDialog(_AccountForm):
    def __init__(self, parent: QWidget, client: StoreClient, account: Account) -> None:
        super().__init__(parent, client, tr("settings.rights_of", account=account.name), tr("command.save"))
        self._account = account
        self.ask_rights(account.rights)

    def submit(self) -> None:
        name, held, wanted = self._account.name, self._account.rights, self.rights()

        def work(session: Session) -> None:
            # Granting comes first, because someone who gives up `admin` can do nothing after that.
            if granted := [right for right in wanted if right not in held]:
                session.users.grant(name, *granted)
            if revoked := [right for right in held if right not in wanted]:
                session.users.revoke(name, *revoked)

        self.send(work)


class _EmailDialog(_AccountForm):
    def __init__(self, parent: QWidget, client: StoreClient, account: Account) -> None:
        super().__init__(parent, client, tr("settings.email_of", account=account.name), tr("command.save"))
        self._name = account.name
        self.ask_email(account.email or "")

    def submit(self) -> None:
        name, email = self._name, self.email()
        self.send(lambda session: session.users.set_email(name, email))


class _PasswordDialog(_AccountForm):
    def __init__(self, parent: QWidget, client: StoreClient, account: Account) -> None:
        super().__init__(parent, client, tr("settings.password_of", account=account.name), tr("command.save"))
        self._name = account.name
        if not account.has_password:
            self.explain(tr("settings.first_password_why"))
        self.ask_password()

    def submit(self) -> None:
        name = self._name
        if (password := self.password()) is not None:
            self.send(lambda session: session.users.set_password(name, password))
