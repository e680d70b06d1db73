"""What the window's worker or the service serves: its pools, its slots, webhooks and pages."""

import socket
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.settings.page import SettingsPage, add_button
from loomwire_editor.settings.service_switch import ServiceSwitch
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.store_client.webhook_address import EVERYWHERE, LOOPBACK, listening_at
from loomwire_editor.store_client.worker_badge import WorkerBadge
from loomwire_editor.widgets.forms import add_field, named
from loomwire_engine.runtime.web.site import checked_public_url
from loomwire_engine.store.statuses import DEFAULT_POOL, MOST_SLOTS, checked_pool
from loomwire_i18n import Reason, Refusal, tr

_FIRST_PORT = 8080


class WorkerPage(SettingsPage):
    def __init__(self, client: StoreClient, preferences: Preferences) -> None:
        super().__init__(client, tr("settings.worker"), tr("settings.worker_purpose"))
        self._preferences = preferences
        host, port = (address := listening_at(preferences)) or (LOOPBACK, _FIRST_PORT)
        self.body.addLayout(row := QHBoxLayout())
        row.addWidget(badge := WorkerBadge(client))
        badge.setAutoDefault(False)
        row.addStretch()
        self.body.addWidget(ServiceSwitch(client))
        self.pools = named(QLineEdit(", ".join(preferences.texts(Key.POOLS))), "pools")
        self.pools.setPlaceholderText(DEFAULT_POOL)
        pools, slots = self._add_columns()
        add_field(pools, tr("settings.pools"), self.pools, tr("settings.pools_hint"))
        self.slots = named(QSpinBox(minimum=1, maximum=MOST_SLOTS, value=preferences.slots), "slots")
        self.slots.setMaximumWidth(120)
        self.slots.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        add_field(slots, tr("settings.slots"), self.slots, tr("settings.slots_hint"))
        boxes, ports = self._add_columns()
        self.listen = _add_box(boxes, "listen", tr("settings.listen"), checked=bool(address))
        self.everywhere = _add_box(boxes, "everywhere", tr("settings.everywhere"), checked=host != LOOPBACK)
        self.port = named(QSpinBox(minimum=1, maximum=65535), "port")
        self.port.setMaximumWidth(120)
        self.port.setValue(port)
        self.port.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        add_field(ports, tr("server.port"), self.port)
        for control in (self.port, self.everywhere):
            control.setEnabled(bool(address))
            self.listen.toggled.connect(control.setEnabled)
        self.public_url = named(QLineEdit(preferences.text(Key.PUBLIC_URL)), "public_url")
        add_field(self.body, tr("settings.public_url"), self.public_url, tr("settings.public_url_hint"))
        self.body.addLayout(row := QHBoxLayout())
        add_button(row, "apply", tr("command.save"), self._apply, "primary")
        row.addStretch()
        self.body.addStretch()

    def _add_columns(self) -> list[QVBoxLayout]:
        self.body.addLayout(row := QHBoxLayout())
        columns = []
        for share in (3, 2):
            row.addWidget(holder := QWidget(), share, Qt.AlignmentFlag.AlignTop)
            columns.append(column := QVBoxLayout(holder))
            column.setContentsMargins(0, 0, 0, 0)
        return columns

    def _apply(self) -> None:
        pools = [name.strip() for name in self.pools.text().split(",") if name.strip()]
        host, port = EVERYWHERE if self.everywhere.isChecked() else LOOPBACK, self.port.value()
        listen, held = self.listen.isChecked(), listening_at(self._preferences)
        is_ours = bool(held and held[1] == port and (self.client.worker.running or self.client.service.seen.supervised))
        public_url = self.public_url.text().strip()
        check = partial(_check, pools, (host, port) if listen and not is_ours else None, public_url)
        self.client.run_task(
            check, lambda _: self._adopt(pools, f"{host}:{port}" if listen else "", public_url), self.complain, self
        )

    def _adopt(self, pools: list[str], address: str, public_url: str) -> None:
        self._preferences.set(Key.PUBLIC_URL, public_url)
        self._preferences.set(Key.POOLS, pools)
        self._preferences.set(Key.SLOTS, str(self.slots.value()))
        self._preferences.set(Key.LISTEN, address)
        self.client.renew_worker()
        self.say(tr("settings.worker_saved"))


def _add_box(column: QVBoxLayout, name: str, text: str, *, checked: bool) -> QCheckBox:
    box = named(QCheckBox(text.replace("&", "&&")), name, text)
    box.setChecked(checked)
    column.addWidget(box, 0, Qt.AlignmentFlag.AlignLeft)
    return box


def _check(pools: list[str], address: tuple[str, int] | None, public_url: str) -> None:
    """A worker that is given any of these wrong would not start at all."""
    if public_url:
        checked_public_url(public_url)
    for pool in pools:
        checked_pool(pool)
    if address:
        try:
            socket.create_server(address).close()
        except OSError as error:
            cause = (error.strerror or "").partition(" (while")[0]
            raise Refusal(Reason("port_unusable", port=address[1], cause=cause)) from None
