"""Asks for a run's input, in a form made from what the trigger declares."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.starting.firing import as_if_fired
from loomwire_editor.starting.input_dialog import InputDialog
from loomwire_editor.starting.memory import keep_input, recall_input
from loomwire_editor.store_client.hub import Hub
from loomwire_engine.expressions import compile_expression, compile_template
from loomwire_engine.values import Json
from loomwire_engine.walk import Program
from loomwire_i18n import Reason, tr

_of_unsaved_flows = WeakKeyDictionary[Document, Json]()


def ask_input(
    parent: QWidget, hub: Hub, document: Document, then: Callable[[Json], object], action: str | None = None
) -> None:
    """`action` names the button. A flow that neither declares nor reads input is not asked for any."""
    flow, path = document.flow, document.path
    program = Program(flow)
    trigger = program.trigger_config
    if not trigger.inputs and not _reads_input(program):
        then({})
        return

    def keep(typed: Json) -> None:
        if path:
            hub.do(partial(keep_input, path, trigger, typed))
        else:
            _of_unsaved_flows[document] = typed

    def show(recalled: "Json | Reason") -> None:
        if any(each.isVisible() for each in parent.window().findChildren(InputDialog)):
            return  # asked for twice before it could open
        folder = path.parent if path else Path.cwd()
        dialog = InputDialog(parent, hub, trigger, folder, action or tr("command.run"), then)
        dialog.taken.connect(lambda: keep(dialog.typed()))
        if isinstance(recalled, Reason):
            dialog.complain(recalled)
        else:
            dialog.fill(recalled)
        dialog.open()

    def recall(unsaved: Json) -> Json:
        for recalled in (recall_input(path) if path else None, unsaved):
            if recalled is not None:
                return recalled
        return as_if_fired(trigger, path.parent if path else None)

    hub.do(partial(recall, _of_unsaved_flows.get(document)), show, show, parent)


def _reads_input(program: Program) -> bool:
    for place in program.nodes.values():
        for slot in place.kind.slots(place.node.config):
            if slot.role.is_expression or slot.role.is_template:
                compiled = compile_expression(slot.text) if slot.role.is_expression else compile_template(slot.text)
                if any(read.name == "input" for read in compiled.reads):
                    return True
    return False
