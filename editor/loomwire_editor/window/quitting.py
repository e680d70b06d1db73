"""Says what will stand still once the window's worker has gone."""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Option, ask
from loomwire_engine.store.statuses import MOST_COUNTED
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.store.runs import RunRow

_MOST_LISTED, _LONGEST_TITLE = 5, 60


def confirm_quitting(window: QWidget, client: StoreClient, close: Callable[[], object]) -> None:
    options = [Option(tr("button.cancel")), Option(tr("command.quit"), close, "primary")]
    if client.timers:
        message = "\n\n".join([tr("window.timers"), *[tr("window.triggers")] * bool(client.triggers)])
        title = tr("window.timers_title", count=client.timers) if client.timers < MOST_COUNTED else tr("command.quit")
        dialog = ask(window, title, message, options)

        def show(timers: "list[tuple[RunRow, datetime]]") -> None:
            for place, (run, when) in enumerate(timers):
                title = one_line((run.title or run.flow), _LONGEST_TITLE)
                dialog.body.insertWidget(place, Label(tr("window.timer", run=run.id, flow=title, when=when), "muted"))

        client.request(lambda session: session.runs.next_timers(_MOST_LISTED), show, lambda _: None, dialog)
    elif client.triggers:
        ask(window, tr("window.triggers_title", count=client.triggers), tr("window.triggers"), options)
    else:
        close()
