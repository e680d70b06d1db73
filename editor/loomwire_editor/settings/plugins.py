"""The page of Settings that lists the installed plug-ins."""

from loomwire_editor.settings.page import KeyedTable, SettingsPage
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Caption
from loomwire_engine.kinds import KINDS
from loomwire_i18n import tr


class PluginsPage(SettingsPage):
    def __init__(self, client: StoreClient) -> None:
        super().__init__(client, tr("settings.plugins"), tr("settings.plugins_purpose"))
        headings = tr("column.plugin"), tr("column.package"), tr("column.status")
        self.table, self._error = KeyedTable(self.title, headings, tr("plugins.none")), Caption(look="danger")
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self._error)
        self.table.currentItemChanged.connect(self._show_error)
        rows = (
            (each.name, f"{each.package} {each.version}", str(each.error or tr("plugins.loaded")))
            for each in KINDS.plugins
        )
        self.table.show_rows({str(number): row for number, row in enumerate(rows)})

    def _show_error(self) -> None:
        """In full, since its column cuts it short."""
        error = self.table.key and KINDS.plugins[int(self.table.key)].error
        self._error.say(str(error) if error else None)
