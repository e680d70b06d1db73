"""Asks for a run's input, in a form made from what the trigger declares."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.runs.hub import Hub
from loomwire_editor.runs.starting.input_dialog import InputDialog
from loomwire_editor.runs.starting.memory import keep_input, recall_input
from loomwire_engine.kinds.trigger import FACTS
from loomwire_engine.values import Json, dump_json
from loomwire_engine.walk import Program
from loomwire_i18n import Reason, tr

_READS_INPUT = re.compile(r"(?<![\"\w.])input\b|\"input(?!\":)\b")
_of_unsaved_flows = WeakKeyDictionary[Document, Json]()


def ask_input(
    parent: QWidget, hub: Hub, document: Document, then: Callable[[Json], object], action: str | None = None
) -> None:
    """`action` names the button. A flow that neither declares nor reads input is not asked for any."""
    flow, path = document.flow, document.path
    trigger = Program(flow).trigger_config
    if not trigger.inputs and not any(_READS_INPUT.search(dump_json(node.config, compact=True)) for node in flow.nodes):
        then({})
        return

    def take(given: Json) -> None:
        if path:
            hub.do(partial(keep_input, path, given))
        else:
            _of_unsaved_flows[document] = given
        then(given)

    def show(recalled: "Json | Reason") -> None:
        if any(each.isVisible() for each in parent.window().findChildren(InputDialog)):
            return  # asked for twice before it could open
        folder = path.parent if path else Path.cwd()
        dialog = InputDialog(parent, hub, trigger, folder, action or tr("command.run"), take)
        if isinstance(recalled, Reason):
            dialog.complain(recalled)
        else:
            first: Json = dict.fromkeys(FACTS.get(trigger.on, ()), "")
            dialog.fill(next(each for each in (recalled, _of_unsaved_flows.get(document), first) if each is not None))
        dialog.open()

    if path:
        hub.do(partial(recall_input, path), show, show, parent)
    else:
        show(None)
