"""Wiring, and ordering wires, with no pointer."""

from functools import partial

from loomwire_editor.canvas.overlays.picker import Choice
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import edits
from loomwire_editor.document.edits import Socket
from loomwire_engine.flow import WireKey
from loomwire_i18n import tr


def wire_to(stage: Stage) -> None:
    """Offers every wire that the rules allow from the selected node: free ports first, failure ports last."""
    sheet, (source,) = stage.sheet, stage.selected
    judge = stage.document.report.structure.wire_judge(source=source)
    sockets = [Socket(source, port) for port in sheet.plan.settings[source].ports]
    sockets.sort(key=lambda socket: (sheet.is_failure(socket), sheet.is_wired(socket)))
    wires = (socket.joined_to(Socket(target, None)) for socket in sockets for target in sheet.plan.regions.order)
    choices = [
        Choice(
            sheet.title(wire.target),
            tr("canvas.picker.wire", port=sheet.port_name(source, wire.port), id=wire.target),
            sheet.plan.nodes[wire.target].kind,
            partial(_connect, stage, wire),
            wire.target,
        )
        for wire in wires
        if not judge(wire)
    ]
    stage.ask(tr("canvas.picker.wire_to", node=sheet.title(source)), choices)


def _connect(stage: Stage, wire: WireKey) -> None:
    stage.document.edit(tr("canvas.edit.add_wire"), edits.connect(stage.plan, wire))


def select_wire(stage: Stage) -> None:
    sheet, (name,) = stage.sheet, stage.selected
    choices = [
        Choice(
            tr("canvas.wire_between", source=sheet.title(wire.source), target=sheet.title(wire.target)),
            tr("canvas.picker.wire", port=sheet.port_name(wire.source, wire.port), id=wire.target),
            sheet.plan.nodes[wire.source if wire.target == name else wire.target].kind,
            partial(stage.reveal_wire, wire),
        )
        for wire in sheet.plan.wires
        if name in (wire.source, wire.target)
    ]
    stage.ask(tr("canvas.picker.select_wire"), choices)


def reorder(stage: Stage, steps: int) -> None:
    (wire,) = stage.document.selection.wires
    if flow := edits.reorder_wire(stage.plan, wire, steps):
        stage.document.edit(tr("canvas.edit.reorder"), flow)
