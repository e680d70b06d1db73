"""Says whether the window's worker runs, and starts or stops it."""

from PySide6.QtCore import QSize

from loomwire_editor.store_client.hub import Hub
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.dialogs import Option, ask, tell
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, themes
from loomwire_i18n import tr


class WorkerBadge(Button):
    def __init__(self, hub: Hub) -> None:
        super().__init__("", "flat")
        self._hub = hub
        self.setObjectName("worker_badge")
        self.setIconSize(QSize(16, 16))
        for signal in (hub.state_changed, hub.worker.changed, themes.changed):
            signal.connect(self._follow)
        self.clicked.connect(self._explain)
        self._follow()

    def _follow(self) -> None:
        hub, colors = self._hub, theme()
        if hub.trouble:
            text, glyph = tr("runs.store.closed"), icon("database-alert-outline", colors.warning)
        elif not hub.is_open:
            text, glyph = tr("runs.store.opening"), icon("database-clock-outline")
        elif hub.worker.running:
            text, glyph = tr("runs.worker.on"), icon("circle-slice-8", colors.success)
        else:
            text = tr("runs.worker.off")
            glyph = icon("alert-outline", colors.warning) if hub.worker.trouble else icon("circle-off-outline")
        self.setText(text)
        self.setAccessibleName(text)
        self.setIcon(glyph)

    def _explain(self) -> None:
        hub, close = self._hub, Option(tr("button.close"))
        if hub.trouble:
            tell(self, self.text(), tr("runs.store.closed_help", reason=hub.trouble))
        elif hub.worker.running:
            stop = Option(tr("runs.worker.stop"), hub.worker.stop, "danger")
            ask(self, self.text(), tr("runs.worker.on_help", store=hub.store_name), [close, stop])
        elif hub.is_open:
            meaning = tr("runs.worker.shared_help") if hub.shared else tr("runs.worker.off_help")
            start = Option(tr("runs.worker.start"), hub.start_worker, "primary")
            ask(self, self.text(), str(hub.worker.trouble or meaning), [close, start])
