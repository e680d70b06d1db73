"""Copy and paste. The text is a flow file, so a whole flow pastes as well as a part of one."""

from collections.abc import Iterable

from loomwire_editor.document.boxes import Box, bounds
from loomwire_editor.document.draft import Draft
from loomwire_editor.document.edits import Edited
from loomwire_editor.document.plan import Plan
from loomwire_engine.flow import Flow, Point
from loomwire_engine.flow.model import FORMAT
from loomwire_engine.kinds.base import Family

KIND_MIME = "application/x-loomwire-kind"  # a kind's name, dragged from the palette to a canvas


def excerpt(plan: Plan, names: Iterable[str]) -> Flow:
    """These nodes, all that they hold, and the wires between them."""
    outermost = set(plan.outermost(names))
    taken = set(plan.with_contents(outermost))
    nodes = {node.id: node for node in reversed(plan.flow.nodes) if node.id in taken}
    for name in outermost:
        nodes[name] = nodes[name].model_copy(update={"parent": None, "at": plan.boxes[name].corner})
    wires = tuple(wire for wire in plan.flow.wires if wire.source in taken and wire.target in taken)
    return Flow(format=FORMAT, nodes=tuple(reversed(nodes.values())), wires=wires)


def pasted_nodes(plan: Plan, piece: Plan) -> list[str]:
    """The outermost nodes of the piece. A flow that has a trigger takes no second one."""
    outermost = piece.regions.children(None)
    if not any(_is_trigger(plan, name) for name in plan.nodes):
        return outermost
    # A lone trigger stays, so that the rules can say why it is refused.
    return [name for name in outermost if not _is_trigger(piece, name)] or outermost


def extent(plan: Plan, piece: Plan) -> Box:
    return bounds(piece.boxes[name] for name in pasted_nodes(plan, piece))


def paste(plan: Plan, piece: Plan, at: Point, region: str | None) -> Edited:
    draft, outermost, whole = Draft(plan), pasted_nodes(plan, piece), extent(plan, piece)
    nodes = {node.id: node for node in reversed(piece.flow.nodes)}
    ids: dict[str, str] = {}
    for name in piece.with_contents(outermost):
        parent = piece.regions.parents[name]
        ids[name] = draft.add(nodes[name], ids[parent] if parent else region)
    boxes = {ids[name]: piece.boxes[name].moved(at[0] - whole.x, at[1] - whole.y) for name in outermost}
    draft.put_all(boxes, region)
    draft.wires += [
        wire.model_copy(update={"source": ids[wire.source], "target": ids[wire.target]})
        for wire in piece.flow.wires
        if wire.source in ids and wire.target in ids
    ]
    return Edited(draft.finish(), list(boxes))


def _is_trigger(plan: Plan, name: str) -> bool:
    kind = plan.settings[name].kind
    return kind is not None and kind.family is Family.TRIGGER
