"""The dialog behind the Publish button."""

import os
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.forms.request import RequestDialog
from loomwire_editor.preferences import Key
from loomwire_editor.settings.webhook import Outcome
from loomwire_editor.starting.trust import trust_in
from loomwire_editor.store_client.hub import Hub
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.dialogs import Option, ask
from loomwire_editor.widgets.forms import named
from loomwire_engine.flow import Flow, flow_name
from loomwire_engine.kinds.trigger import On, TriggerConfig
from loomwire_engine.runtime import Session
from loomwire_engine.runtime.publishing import Published, is_same_folder
from loomwire_engine.store.publications import Publication
from loomwire_engine.store.statuses import DEFAULT_POOL
from loomwire_engine.walk import Program
from loomwire_i18n import Reason, Refusal, tr


def publish(parent: QWidget, hub: Hub, document: Document) -> None:
    """The flow is saved, and has no errors. Publishing lets it start by itself, so it needs the trust of a run."""
    path = document.path
    assert path
    trust_in(document, hub.preferences).confirm(parent, lambda: _Form(parent, hub, document.flow, path).open())


class _Form(RequestDialog):
    def __init__(self, parent: QWidget, hub: Hub, flow: Flow, path: Path) -> None:
        name = flow_name(flow, path)
        super().__init__(parent, hub, tr("publish.title", name=name), tr("publish.publish"))
        self.setObjectName("publish")
        self._flow, self._path = flow, path
        self._replaces = Caption(look="plain")
        self.body.addWidget(Caption(_what_starts(Program(flow).trigger_config, path), "plain"))
        self.body.addWidget(self._replaces)
        self.pool = named(QLineEdit(placeholderText=DEFAULT_POOL), "pool")
        self.add_field(tr("column.pool"), self.pool, tr("publish.pool_hint"))
        hub.ask(partial(_last_version, name), self._show_last, self.complain, self)

    def submit(self, *, replace: bool = False) -> None:
        flow, path, pool = self._flow, self._path, self.pool.text().strip() or None
        self.send(
            lambda session: session.flows.publish(flow, path=path, pool=pool, replace=replace), self._show_outcome
        )

    def complain(self, reason: Reason | str) -> None:
        if isinstance(reason, Reason) and reason.code == "flow_name_taken":
            super().complain("")
            options = [
                Option(tr("button.cancel"), look="primary"),
                Option(tr("button.replace"), partial(self.submit, replace=True), "danger"),
            ]
            title = tr("publish.replace_question", name=reason.values["name"])
            ask(self, title, tr("publish.replace_meaning", folder=reason.values["folder"]), options)
        else:
            super().complain(reason)

    def _show_last(self, last: Publication | None) -> None:
        if last:
            self.pool.setPlaceholderText(last.pool)
        if last and last.live:
            text = tr("publish.replaces", version=last.number, account=last.version.author, at=last.at)
            if not is_same_folder(last.version.folder, self._path.absolute().parent):
                text += "\n" + tr("publish.other_folder", folder=str(last.version.folder))
            self._replaces.say(text)
            self.fit()

    def _show_outcome(self, published: Published) -> None:
        live, hub, window = published.publication, self.hub, self.parentWidget()
        assert window
        if published.is_new:
            title = tr("cli.publish.done", name=live.name, version=live.number)
        else:
            title = tr("cli.publish.unchanged", name=live.name, version=live.number)
        is_served = hub.worker.running and live.pool in (hub.preferences.texts(Key.POOLS) or [DEFAULT_POOL])
        text = tr("publish.served") if is_served else tr("publish.not_served", pool=live.pool)
        self.accept()
        outcome = Outcome(window, title, text)
        if live.trigger.on is On.WEBHOOK:
            outcome.add_webhook(hub.preferences, live.name, published.token)
        outcome.open()


def _last_version(name: str, session: Session) -> Publication | None:
    try:
        return session.flows.versions(name, 1)[0]
    except Refusal as refusal:
        if refusal.reason.code != "flow_unwired":
            raise
        return None


def _what_starts(trigger: TriggerConfig, path: Path) -> str:
    if trigger.schedule and (first := next(trigger.schedule.after(datetime.now(UTC)), None)):
        return tr("publish.starts_schedule", cron=trigger.cron or "", timezone=trigger.timezone, at=first)
    if trigger.on is On.FOLDER:
        folder = path.parent / os.path.expanduser(trigger.path or "")  # noqa: PTH111 (Path.expanduser can raise)
        return tr("publish.starts_folder", pattern=trigger.pattern, folder=str(folder))
    return tr("publish.starts_webhook") if trigger.on is On.WEBHOOK else tr("publish.starts_manual")
