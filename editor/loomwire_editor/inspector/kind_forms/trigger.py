"""The trigger's form: the fields of one type at a time, a schedule's next times, and its address on the web."""

import re
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from PySide6.QtCore import Qt, QTimer, QTimeZone
from PySide6.QtGui import QGuiApplication

from loomwire_editor.document.document import Document
from loomwire_editor.forms.config import ConfigEditor
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.forms.editor import ABSENT, FieldEdit, FormContext
from loomwire_editor.inspector.kind_forms.form_address import FormAddressCard
from loomwire_editor.inspector.kind_forms.info_card import InfoCard
from loomwire_editor.inspector.store_info import StoreInfo
from loomwire_editor.store_client.webhook_address import hook_url
from loomwire_editor.widgets.direction import dotted
from loomwire_engine.flow import flow_name
from loomwire_engine.kinds.trigger import KIND, Auth, On
from loomwire_engine.values.cron import Schedule, cron_problem, is_zone, zone_names
from loomwire_i18n import tr
from loomwire_i18n.formats import date_locale, format_clock

TIMES_SHOWN = 5
FIRST_CRON = "0 9 * * MON-FRI"
_TICK_MILLISECONDS = 10_000
_NAMES_OF_UTC = ("UTC", "UCT", "Universal", "Zulu")


def _own_zone() -> str:
    name = bytes(QTimeZone.systemTimeZoneId().data()).decode()
    name = re.sub(r"^(.*/zoneinfo/)?(posix/|right/)?", "", name)  # `TZ` may name the zone's file
    return name if is_zone(name) and name.removeprefix("Etc/") not in _NAMES_OF_UTC else "UTC"


@cache
def zone_choices() -> list[str]:
    """Those named for a place, after the two that are wanted most."""
    places = (name for name in zone_names() if "/" in name and not name.startswith("Etc/"))
    return list(dict.fromkeys((_own_zone(), "UTC", *sorted(places))))


def spell_times(schedule: Schedule, now: datetime) -> list[str]:
    """By the schedule's own clock. Where that changes on the way, each time names its offset."""
    from babel.dates import format_skeleton, get_timezone_gmt

    zone, locale = ZoneInfo(schedule.timezone), date_locale()
    times = [each.astimezone(zone) for each in islice(schedule.after(now), TIMES_SHOWN)]
    has_seconds = any(each.second for each in times)
    clock_changes = len({each.utcoffset() for each in times}) > 1
    spelled = []
    for each in times:
        day = format_skeleton("MMMEd" if times[-1].year == now.year else "yMMMEd", each, zone, locale=locale)
        offset = [get_timezone_gmt(each, locale=locale)] if clock_changes else []
        spelled.append(dotted(day, format_clock(each, "medium" if has_seconds else "short"), *offset))
    return spelled


class TriggerEditor(ConfigEditor):
    def __init__(self, form: FormContext, title: str, document: Document, store_info: StoreInfo) -> None:
        super().__init__(form, KIND, title)
        self._document, self._store_info = document, store_info
        self._waiting: dict[str, Any] = {"cron": FIRST_CRON, "timezone": _own_zone()}  # for when their type is chosen
        self._times = InfoCard("next-times")
        self._times.add("heading", tr("inspector.trigger.next_times"))
        self._time_list = self._times.add("plain")
        self.fields["timezone"].column.addWidget(self._times)
        self._hook = InfoCard("hook-address")
        self._hook.add("heading", tr("column.address"))
        self._address = self._hook.add("plain")
        copy = LinkButton(tr("button.copy_address"), "content-copy")
        copy.setObjectName("copy-address")
        copy.clicked.connect(self._copy_address)
        self._hook.column.addWidget(copy, 0, Qt.AlignmentFlag.AlignLeft)
        self._how_to_call = self._hook.add("caption")
        self._not_listening = self._hook.add("warning")
        self.fields["on"].column.addWidget(self._hook)
        self._form_address = FormAddressCard()
        self.fields["public"].column.addWidget(self._form_address)
        self._clock = QTimer(self, interval=_TICK_MILLISECONDS)
        self._clock.timeout.connect(self._show_times)
        self._clock.start()

    @property
    def is_of_web_form(self) -> bool:
        return self.entries.get("on") == On.FORM

    def load(self, value: Any) -> None:
        """The address follows the flow's name, so it may change though the value has not."""
        super().load(value)
        self._show_times()
        self._address.say(self._url().replace("/hooks/", "\u200b/hooks/\u200b"))  # where it may wrap
        with_token = tr("inspector.trigger.address_help", header="Authorization: Bearer …")
        is_signed = self.entries.get("auth", Auth.TOKEN) != Auth.TOKEN
        self._how_to_call.say(tr("publish.needs_public_address") if is_signed else with_token)
        self._not_listening.say(None if self._store_info.listening else tr("publish.not_listening"))
        self._hook.setVisible(self.entries.get("on") == On.WEBHOOK)
        self._form_address.show_for(self._flow_name(), self._store_info, public=self.entries.get("public") is True)
        self._form_address.setVisible(self.is_of_web_form)

    def store(self, changes: dict[str, Any], edit: FieldEdit) -> None:
        """Another type's settings leave the file, and come back if the user does."""
        if changes.keys() & {"on", "auth"}:
            before, after = (set(KIND.unused_fields(draft)) for draft in (self.entries, self.entries | changes))
            self._waiting |= {name: self.entries.get(name, ABSENT) for name in after - before}
            changes = self._with_sender(changes)
            after = set(KIND.unused_fields(self.entries | changes))
            back = (name for name in self.fields if name in before - after and name not in self.entries)
            changes = changes | dict.fromkeys(after, ABSENT) | {name: self._waiting.get(name, ABSENT) for name in back}
        super().store(changes, edit)

    def _with_sender(self, changes: dict[str, Any]) -> dict[str, Any]:
        """A webhook's sender comes back first, since it decides whether there is a secret."""
        comes_back = changes.get("on") == On.WEBHOOK and "auth" not in self.entries
        auth = self._waiting.get("auth", ABSENT) if comes_back else ABSENT
        return changes if auth is ABSENT else changes | {"auth": auth}

    def _show_times(self) -> None:
        cron, zone = self.entries.get("cron"), self.entries.get("timezone", "UTC")
        times = []
        if isinstance(cron, str) and isinstance(zone, str) and is_zone(zone) and not cron_problem(cron):
            times = spell_times(Schedule(cron, zone), datetime.now(UTC))
        self._time_list.say("\n".join(times))
        self._times.setVisible(bool(times) and self.entries.get("on") == On.SCHEDULE)

    def _flow_name(self) -> str:
        flow, path = self._document.flow, self._document.path
        return flow_name(flow, path) if path else flow.name or "NAME"

    def _url(self) -> str:
        return hook_url(self._store_info.listening, self._flow_name())

    def _copy_address(self) -> None:
        QGuiApplication.clipboard().setText(self._url())
