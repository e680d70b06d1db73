"""Adding a node: at a point, at the end of a wire, or after the selection."""

from functools import partial

from PySide6.QtCore import QPointF

from loomwire_editor.canvas.hits import region_at
from loomwire_editor.canvas.overlays.picker import Choice
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import edits, geometry
from loomwire_editor.document.boxes import Box
from loomwire_editor.document.edits import Socket
from loomwire_editor.document.placement import free_port, free_spot, snapped, spot_after
from loomwire_editor.widgets.names import kind_name
from loomwire_engine.flow import Point, WireKey
from loomwire_engine.kinds import KINDS, note
from loomwire_engine.kinds.base import Family
from loomwire_i18n import kind_text, tr


def add_name(kind: str) -> str:
    return tr("canvas.edit.add", node=kind_name(kind))


def kind_choice(kind: str, take: partial[None]) -> Choice:
    return Choice(kind_name(kind), kind_text(kind, "description") or "", kind, take, keywords=kind)


def centred(kind: str, point: QPointF) -> Point:
    """The corner of a new node whose head lies at the point."""
    settings = edits.blank(kind)[1]
    return snapped((point.x() - geometry.CARD_WIDTH / 2, point.y() - geometry.input_offset(settings)[1]))


def offer_kinds(
    stage: Stage, point: QPointF | None = None, *, wired_to: Socket | None = None, on: WireKey | None = None
) -> None:
    def fits(kind: str) -> bool:
        settings = edits.blank(kind)[1]
        if KINDS[kind].family is Family.TRIGGER and stage.document.report.structure.trigger:
            return False
        if on:
            return edits.can_splice(settings)
        return not wired_to or bool(edits.has_input(settings) if wired_to.port else edits.onward_port(settings))

    def add(kind: str) -> partial[None]:
        if point is None:
            return partial(add_after_selection, stage, kind)
        return partial(add_at, stage, kind, point, wired_to, on)

    stage.ask(tr("canvas.picker.add"), [kind_choice(kind, add(kind)) for kind in KINDS if fits(kind)], point)


def add_node(stage: Stage) -> None:
    """After the selection, or with none at the pointer."""
    offer_kinds(stage, None if _starting_points(stage) or stage.document.selection.wires else stage.pointer)


def add_note(stage: Stage) -> None:
    if stage.pointer is None:
        add_after_selection(stage, note.KIND.name)
    else:
        add_at(stage, note.KIND.name, stage.pointer)


def add_at(stage: Stage, kind: str, point: QPointF, wired_to: Socket | None = None, on: WireKey | None = None) -> None:
    plan, at, region = stage.plan, centred(kind, point), region_at(stage.flow_scene, point)
    if wired_to:
        # The wire says which loop the node belongs in, and its port goes where the wire was let go.
        region = plan.region_after(wired_to.node, wired_to.port or "")
        width = geometry.own_size(*edits.blank(kind))[0]
        at = snapped((point.x() - (0 if wired_to.port else width), at[1]))
    elif on:
        region = plan.region_after(on.source, on.port)
    _add(stage, kind, edits.add_node(plan, kind, at, region, wired_to=wired_to, on=on), point)


def add_after_selection(stage: Stage, kind: str) -> None:
    """Wired from the selected node's first free port, or into the selected wire, or else loose in the view."""
    plan, selected, wires = stage.plan, _starting_points(stage), stage.document.selection.wires
    node, settings = edits.blank(kind)
    size = geometry.own_size(node, settings)
    socket = free_port(plan, selected[0]) if len(selected) == 1 and edits.has_input(settings) else None
    drawn = [stage.flow_scene.wiring.items[key] for key in wires if key in stage.flow_scene.wiring.items]
    if socket and socket.port:
        region = plan.region_after(socket.node, socket.port)
        _add(stage, kind, edits.add_node(plan, kind, spot_after(plan, socket, settings, size), region, wired_to=socket))
    elif len(drawn) == 1 and edits.can_splice(settings):
        add_at(stage, kind, drawn[0].path.pointAtPercent(0.5), on=drawn[0].key)
    else:
        at = free_spot(plan, Box(*centred(kind, stage.visible_rect().center()), *size), None)
        _add(stage, kind, edits.add_node(plan, kind, at, None))


def _starting_points(stage: Stage) -> list[str]:
    """In a new flow, the first step follows the trigger without its being selected."""
    return list(stage.plan.nodes) if len(stage.plan.nodes) == 1 else stage.selected


def _add(stage: Stage, kind: str, edited: edits.Edited, near: QPointF | None = None) -> None:
    if stage.attempt(add_name(kind), edited, near):
        stage.reveal(*edited.nodes)
