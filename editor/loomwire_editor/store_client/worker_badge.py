"""Says which workers are alive, and starts or stops the window's own."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QVBoxLayout

from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Button, Caption, Label
from loomwire_editor.widgets.dialogs import DialogOption, ask, tell
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, themes
from loomwire_i18n import is_right_to_left, tr

_MOST_LISTED = 8


class WorkerBadge(Button):
    def __init__(self, client: StoreClient) -> None:
        super().__init__("", "flat")
        self._client = client
        self.setObjectName("worker_badge")
        self.setIconSize(QSize(20 if is_right_to_left() else 16, 16))
        for signal in (client.state_changed, client.worker.changed, client.service.changed, themes.changed):
            signal.connect(self._follow)
        self.clicked.connect(self._explain)
        self._follow()

    def _follow(self) -> None:
        client, colors = self._client, theme()
        if client.trouble:
            text, glyph = tr("runs.store.closed"), icon("database-alert-outline", colors.warning)
        elif not client.is_open:
            text, glyph = tr("runs.store.opening"), icon("database-clock-outline")
        elif count := client.worker.running + len(client.service.seen.others):
            alone = tr("workers.service_on") if client.service.seen.service_works else tr("runs.worker.on")
            text = alone if count == 1 else tr("workers.count", count=count)
            glyph = icon("circle-slice-8", colors.success)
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
            self._list(tr("runs.worker.on_help", store=client.store_name), [close, stop])
        elif client.service.seen.service_works:
            self._list(tr("workers.others"), [close])
        elif client.is_open:
            meaning = tr("runs.worker.shared_help") if client.shared else tr("runs.worker.off_help")
            start = DialogOption(tr("runs.worker.start"), client.start_worker, "primary")
            meaning = tr("workers.others") if client.is_served() and not client.shared else meaning
            self._list(str(client.worker.trouble or meaning), [close, start])

    def _list(self, message: str, options: list[DialogOption]) -> None:
        from loomwire_engine.store.words import worker_role

        dialog, others = ask(self, self.text(), message, options), self._client.service.seen.others
        for each in others[:_MOST_LISTED]:
            about = tr("workers.line", host=each.host, pools=", ".join(each.pools), at=each.started_at)
            lines = QVBoxLayout()
            lines.setSpacing(2)
            lines.addWidget(Label(worker_role(each.role), "heading"))
            lines.addWidget(Caption("\n".join(filter(None, (about, each.url))), "muted"))
            dialog.body.addLayout(lines)
        if len(others) > _MOST_LISTED:
            dialog.body.addWidget(Label("…", "muted"))
