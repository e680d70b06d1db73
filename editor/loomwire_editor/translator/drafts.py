"""Drafts from a language model: the dialog that asks for them, and the job that fetches them."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.forms.connections.dialog import ConnectionDialog
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.widgets.basic import Button, Caption, Label
from loomwire_editor.widgets.dialogs import Dialog, as_title
from loomwire_editor.widgets.forms import add_field, named
from loomwire_engine.connections.model import MODEL
from loomwire_engine.effects.connections import Connection
from loomwire_i18n import Reason, Refusal, tr
from loomwire_i18n.translating.bulk import BulkChange, read_progress
from loomwire_i18n.translating.drafting import DraftBatch, batches, draft_batch
from loomwire_i18n.translating.messages import Message
from loomwire_i18n.translating.stack import CatalogStack

if TYPE_CHECKING:
    from loomwire_engine.runtime.connections import SavedConnection


class DraftJob(JobRunner):
    """Asks on another thread, and saves each batch on the window's, where the translator's own sentences are saved.

    It belongs to the model, since the view may be rebuilt while it runs.
    """

    def __init__(self, translator: TranslatorModel, connection: Connection[Any], messages: Sequence[Message]) -> None:
        super().__init__(translator)
        self._translator, self._connection = translator, connection
        self._batches, self._total = deque(batches(messages)), len(messages)
        self._change = BulkChange(translator.stack, translator.language)
        self._refused: dict[str, Reason] = {}
        self._is_stopping = False

    def go_on(self) -> None:
        self._translator.show_work(
            tr("translator.drafting", done=len(self._change.applied), total=self._total), self._stop
        )
        work = partial(_draft, self._translator.stack, self._change.language, self._batches.popleft(), self._connection)
        self.start(work, self._keep, self._end_with)

    def _stop(self) -> None:
        self._is_stopping = True
        self.interrupt()

    def _keep(self, batch: DraftBatch) -> None:
        typed = self._translator.being_typed(self._change.language)
        try:
            self._change.apply(each for key, each in batch.drafts.items() if key not in typed)
        except Refusal as refusal:
            batch.stopped = refusal.reason
        self._refused |= batch.refused
        if self._batches and not (batch.stopped or self._is_stopping):
            self._translator.changed.emit()
            self.go_on()
        else:
            self._end_with(None if self._is_stopping else batch.stopped)

    def _end_with(self, trouble: Reason | None) -> None:
        lines = [tr("translator.drafted", count=len(self._change.applied))]
        lines += [tr("translator.drafts_refused", count=len(self._refused))] if self._refused else []
        lines += [str(trouble)] if trouble else []
        self._translator.show_work(None)
        self._translator.report("\n".join(lines), self._change, self._refused, is_trouble=trouble is not None)
        self.deleteLater()


def _draft(
    stack: CatalogStack, language: str, messages: Sequence[Message], connection: Connection[Any], cancelled: Event
) -> DraftBatch:
    from loomwire_engine.runtime.text_writers import text_writer

    return draft_batch(read_progress(stack, language), messages, text_writer(connection, cancelled))


class DraftDialog(Dialog):
    def __init__(self, parent: QWidget, translator: TranslatorModel, client: StoreClient) -> None:
        super().__init__(parent, as_title(tr("translator.ask_drafts")))
        self._translator, self._client = translator, client
        self._connections, self._scope = named(QComboBox(), "draft_connection"), named(QComboBox(), "draft_scope")
        self._connections.setPlaceholderText(tr("translator.no_model"))
        self._trouble = Caption(look="danger")
        entries = translator.progress().entries
        missing = {key: entry.message for key, entry in entries.items() if not entry.texts}
        self._scopes = [list(missing.values())]
        self._scope.addItem(tr("translator.draft_all", count=len(missing)))
        if 0 < len(listed := [missing[key] for key in translator.listed if key in missing]) < len(missing):
            self._scopes.insert(0, listed)
            self._scope.insertItem(0, tr("translator.draft_listed", count=len(listed)))
        self._scope.setCurrentIndex(0)
        self._lay_out()
        self._list_connections("")
        self.setFixedWidth(540)

    def _lay_out(self) -> None:
        add, row = Button(tr("settings.add")), QHBoxLayout(choice := QWidget())
        add.setAutoDefault(False)
        add.clicked.connect(self._add_connection)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._connections, 1)
        row.addWidget(add)
        self._connections.setAccessibleName(tr("connections.field"))
        self.body.addWidget(Label(tr("translator.drafts_help"), "muted", wrap=True))
        add_field(self.body, tr("connections.field"), choice)
        add_field(self.body, tr("translator.sentences"), self._scope)
        self.body.addWidget(self._trouble)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self._start = self.add_button(tr("translator.start_drafts"), "primary", self._open_connection)
        self._start.setEnabled(False)

    def _list_connections(self, wanted: str) -> None:
        show = partial(self._show_connections, wanted)
        self._client.request(lambda session: session.connections.all(), show, self._complain, self)

    def _show_connections(self, wanted: str, saved: "list[SavedConnection]") -> None:
        self._connections.clear()
        for each in saved:
            if each.type == MODEL.name:
                self._connections.addItem(f"{each.name}  ·  {each.settings.get('model', '')}", each.name)
        self._connections.setCurrentIndex(max(0, self._connections.findData(wanted)))
        self._start.setEnabled(self._connections.count() > 0)

    def _add_connection(self) -> None:
        dialog = ConnectionDialog(self, self._client, [MODEL])
        dialog.saved.connect(self._list_connections)
        dialog.open()

    def _open_connection(self) -> None:
        name = self._connections.currentData()
        self._start.setEnabled(False)
        self._client.request(lambda session: session.connections.open(name), self._begin, self._complain, self)

    def _complain(self, reason: Reason) -> None:
        self._trouble.say(str(reason))
        self._start.setEnabled(self._connections.count() > 0)

    def _begin(self, connection: Connection[Any]) -> None:
        if self.isVisible():
            self.accept()
            DraftJob(self._translator, connection, self._scopes[self._scope.currentIndex()]).go_on()
