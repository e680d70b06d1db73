"""The dialog that makes, changes and tests a connection."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.forms.connections.form import ConnectionForm
from loomwire_editor.forms.connections.sign_in import SignInDialog
from loomwire_editor.forms.controls import ChoiceBox
from loomwire_editor.forms.editor import discard
from loomwire_editor.forms.field import annotate_fields
from loomwire_editor.forms.request_dialog import RequestDialog
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Button, restyle
from loomwire_editor.widgets.focus import chain_focus, focus_first
from loomwire_editor.widgets.forms import add_field, named, scrolling
from loomwire_engine.effects.connections import Connection, ConnectionType
from loomwire_engine.runtime import Session
from loomwire_engine.runtime.connections import SavedConnection, try_connection
from loomwire_engine.validation import Finding
from loomwire_i18n import Reason, Refusal, connection_text, tr

_WIDTH, _HEIGHT = 540, 660


class ConnectionDialog(RequestDialog):
    """For the `existing` one, or else for a new one of one of the `types`, perhaps with `suggested` settings."""

    saved = Signal(str)  # its name

    def __init__(
        self,
        parent: QWidget,
        client: StoreClient,
        types: Sequence[ConnectionType[Any]],
        existing: SavedConnection | None = None,
        *,
        name: str = "",
        suggested: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(parent, client, existing.name if existing else tr("connections.new"), tr("command.save"))
        self.setObjectName("connection")
        self._types, self._existing, self._jobs = {each.name: each for each in types}, existing, JobRunner(self)
        self._name = named(QLineEdit(existing.name if existing else name), "name")
        self._name.setFixedHeight(34)
        self._page = QWidget()
        self._column = QVBoxLayout(self._page)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(12)
        if not existing:
            add_field(self._column, tr("column.name"), self._name, tr("connections.name_help"))
        if len(types) > 1:
            chooser = named(ChoiceBox({each: connection_text(each, "name") or each for each in self._types}), "type")
            add_field(self._column, tr("connections.type"), chooser).chosen.connect(self._switch_type)
        self._scroller = scrolling(self._page)
        self.body.addWidget(self._scroller, 1)
        self._test = named(Button(tr("connections.test")), "test", tr("connections.test"))
        self._test.setAutoDefault(False)
        self._test.clicked.connect(self._begin_test)
        self._buttons.insertWidget(0, self._test)
        self._show_form(types[0], existing.settings if existing else suggested or {})
        self.resize(_WIDTH, min(_HEIGHT, self.screen().availableSize().height() - 60))

    def submit(self) -> None:
        name, settings, is_new = self._name.text().strip(), self.form.settings, self._existing is None

        def save(session: Session) -> SavedConnection:
            if is_new and any(each.name == name for each in session.connections.all()):
                raise Refusal(Reason("connection_exists", name=name))
            return session.connections.save(name, settings)

        self._jobs.cancel()
        self.send(save, self._finish)

    def complain(self, reason: Reason | str) -> None:
        """A mistake in a setting is shown at its field."""
        self._test.setEnabled(True)
        restyle(self.trouble, "look", "danger")
        facts = reason.values if isinstance(reason, Reason) and reason.code == "connection_invalid" else {}
        if field := self.form.fields.get(setting := str(facts.get("field"))):
            self.form.unfold_for(setting)
            problem = Reason("config_invalid", field=setting, problem=facts["problem"])
            annotate_fields(self.form, [Finding(problem, path=(setting,))])
            focus_first(field)
            self._scroller.ensureWidgetVisible(field)
            reason = ""
        super().complain(reason)

    def focus_form(self) -> None:
        focus_first(self.form if self._name.text() else self._name)

    def done(self, result: int) -> None:
        self._jobs.cancel()
        super().done(result)

    def _show_form(self, type_: ConnectionType[Any], settings: dict[str, Any]) -> None:
        self.form = ConnectionForm(type_)
        self._column.addWidget(self.form)
        self.form.load({name: value for name, value in settings.items() if name != "type"})
        self.form.edited.connect(self._follow_edit)
        self.form.unfold_for(*settings)
        self._follow_edit()

    def _switch_type(self, name: str) -> None:
        if name != self.form.type.name:
            discard(self.form)
            self._show_form(self._types[name], {})

    def _follow_edit(self) -> None:
        """What a test said was about other settings."""
        self._jobs.cancel()
        self._test.setEnabled(True)
        self.trouble.say(None)
        self.form.place((), self.windowTitle())
        annotate_fields(self.form)
        chain_focus(self._scroller, self._page)

    def _begin_test(self) -> None:
        name, settings = self._name.text().strip(), self.form.settings
        self._say(tr("connections.testing"))
        if self._test.hasFocus():  # or Qt hands the focus to Cancel, where a key throws the form away
            self.confirm.setFocus()
        self._test.setEnabled(False)
        self.client.request(lambda session: session.connections.open_draft(name, settings), self._try, self._fail, self)

    def _try(self, connection: Connection[Any]) -> None:
        if not self._test.isEnabled():
            self._jobs.start(lambda cancelled: try_connection(connection), self._pass, self._fail)

    def _pass(self, said: Reason) -> None:
        self._test.setEnabled(True)
        self._say(str(said))

    def _fail(self, reason: Reason) -> None:
        self.complain(tr("connections.save_to_sign_in") if reason.code == "sign_in_needed" else reason)

    def _say(self, text: str) -> None:
        restyle(self.trouble, "look", "plain")
        self.trouble.say(text)

    def _finish(self, saved: SavedConnection) -> None:
        parent = self.parentWidget()
        assert parent
        self.saved.emit(saved.name)
        self.accept()
        if saved.signed_in is False:
            SignInDialog(parent, self.client, saved.name).open()
