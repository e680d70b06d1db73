"""The dialog that removes the runs that ended long ago."""

from datetime import timedelta

from PySide6.QtWidgets import QHBoxLayout, QSpinBox, QWidget

from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Dialog, as_title, tell
from loomwire_i18n import tr


class PruneDialog(Dialog):
    def __init__(self, parent: QWidget, client: StoreClient) -> None:
        super().__init__(parent, as_title(tr("settings.prune")))
        self.setFixedWidth(460)
        self._asker, self._client, form = parent, client, QHBoxLayout()
        self._days = QSpinBox(maximum=36500, value=30)
        self._days.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._days.setObjectName("days")
        self._days.setAccessibleName(tr("settings.prune_days"))
        form.addWidget(Label(tr("settings.prune_days"), wrap=True), 1)
        form.addWidget(self._days)
        self.body.addWidget(Label(tr("settings.prune_why"), wrap=True))
        self.body.addLayout(form)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self.add_button(tr("settings.remove"), "danger", self._prune).setObjectName("confirm")

    def _prune(self) -> None:
        asker, client, title, age = self._asker, self._client, self.windowTitle(), timedelta(days=self._days.value())

        def done(count: int) -> None:
            client.refresh()
            tell(asker, title, tr("runs.pruned", count=count, age=age))

        self.accept()
        client.request(lambda session: session.runs.prune(age), done, owner=asker)
