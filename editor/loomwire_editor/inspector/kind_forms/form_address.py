"""The address of a form trigger's page, in the inspector."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.inspector.kind_forms.info_card import InfoCard
from loomwire_editor.inspector.store_info import StoreInfo
from loomwire_i18n import tr

_MAY_WRAP_AFTER = re.compile(r"[/?=]|\w{16}")


class FormAddressCard(InfoCard):
    def __init__(self) -> None:
        super().__init__("form-address")
        self._url = ""
        self.add("heading", tr("publish.form_address"))
        self._address = self.add("plain")
        self._copy = LinkButton(tr("button.copy_address"), "content-copy")
        self._copy.setObjectName("copy-form-address")
        self._copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(self._url))
        self.column.addWidget(self._copy, 0, Qt.AlignmentFlag.AlignLeft)
        self._who = self.add("caption")
        self._not_served = self.add("warning")

    def show_for(self, flow: str, store_info: StoreInfo, *, public: bool) -> None:
        """Only a form that is published as it is drawn, public or not, has an address to hand out."""
        live = (store_info.published or {}).get(flow)
        address = live.form if live and live.is_public == public else None
        self._url = address.url if address else ""
        self._address.say(_MAY_WRAP_AFTER.sub("\\g<0>\u200b", self._url) or None)
        self._copy.setVisible(bool(address))
        who = tr("publish.form_for_anyone") if address and address.token else tr("publish.form_for_accounts")
        self._who.say(who if address else tr("publish.form_unpublished"))
        self._not_served.say(tr("publish.form_not_served") if address and not address.site else None)
