"""Says whether the window's worker runs, and starts or stops it."""

from PySide6.QtCore import QSize

from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.dialogs import DialogOption, ask, tell
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, themes
from loomwire_i18n import tr


class WorkerBadge(Button):
    def __init__(self, client: StoreClient) -> None:
        super().__init__("", "flat")
        self._client = client
        self.setObjectName("worker_badge")
        self.setIconSize(QSize(16, 16))
        for signal in (client.state_changed, client.worker.changed, themes.changed):
            signal.connect(self._follow)
        self.clicked.connect(self._explain)
        self._follow()

    def _follow(self) -> None:
        client, colors = self._client, theme()
        if client.trouble:
            text, glyph = tr("runs.store.closed"), icon("database-alert-outline", colors.warning)
        elif not client.is_open:
            text, glyph = tr("runs.store.opening"), icon("database-clock-outline")
        elif client.worker.running:
            text, glyph = tr("runs.worker.on"), icon("circle-slice-8", colors.success)
        else:
            text = tr("runs.worker.off")
            glyph = icon("alert-outline", colors.warning) if client.worker.trouble else icon("circle-off-outline")
        self.setText(text)
        self.setAccessibleName(text)
        self.setIcon(glyph)

    def _explain(self) -> None:
        client, close = self._client, DialogOption(tr("button.close"))
        if client.trouble:
            tell(self, self.text(), tr("runs.store.closed_help", reason=client.trouble))
        elif client.worker.running:
            stop = DialogOption(tr("runs.worker.stop"), client.worker.stop, "danger")
            ask(self, self.text(), tr("runs.worker.on_help", store=client.store_name), [close, stop])
        elif client.is_open:
            meaning = tr("runs.worker.shared_help") if client.shared else tr("runs.worker.off_help")
            start = DialogOption(tr("runs.worker.start"), client.start_worker, "primary")
            ask(self, self.text(), str(client.worker.trouble or meaning), [close, start])
