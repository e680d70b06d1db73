"""What lies under the pointer."""

from collections.abc import Collection
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QLineF, QPointF

from loomwire_editor.canvas.node_items import LoopItem, NodeItem, NodePart
from loomwire_editor.canvas.painting import BADGE_RADIUS, breakpoint_rect, square
from loomwire_editor.canvas.scene import FlowScene
from loomwire_editor.document.edits import Socket
from loomwire_engine.flow import WireKey

SOCKET_REACH = 11
_WIRE_REACH = 7


class NodeHit(NamedTuple):
    node: str
    part: NodePart


Hit: TypeAlias = Socket | NodeHit | WireKey | None


def hit_at(scene: FlowScene, point: QPointF) -> Hit:
    items = scene.nodes_in(square(point, 2 * SOCKET_REACH))
    for item in items:
        if socket := nearest_socket(scene, scene.state.sockets(item.node_id), point, SOCKET_REACH):
            return socket
        if item.zValue() > 0 and (part := _part_at(item, point)):
            return NodeHit(item.node_id, part)
    if wire := wire_at(scene, point):
        return wire
    return next((NodeHit(item.node_id, part) for item in items if (part := _part_at(item, point))), None)


def nearest_socket(scene: FlowScene, sockets: list[Socket], point: QPointF, reach: float) -> Socket | None:
    distances = {socket: QLineF(scene.socket_point(socket), point).length() for socket in sockets}
    return min((socket for socket in sockets if distances[socket] <= reach), key=distances.__getitem__, default=None)


def wire_at(scene: FlowScene, point: QPointF, reach: float = _WIRE_REACH) -> WireKey | None:
    near = scene.wiring.within(square(point, 2 * reach))
    return next((item.key for within in (reach / 3, reach) for item in near if item.passes(point, within)), None)


def region_at(scene: FlowScene, point: QPointF, without: Collection[str] = ()) -> str | None:
    """The innermost open loop at this point."""
    loops = (item for item in scene.nodes_in(square(point, 1)) if isinstance(item, LoopItem))
    holding = (item.node_id for item in loops if not item.is_collapsed and item.frame().contains(point))
    return next((name for name in holding if name not in without), None)


def _part_at(item: NodeItem, point: QPointF) -> NodePart | None:
    local = point - item.pos()
    if item.takes_breakpoint and breakpoint_rect(item.body).contains(local):
        return NodePart.BREAKPOINT
    on_badge = item.node_id in item.state.findings and square(item.body.topRight(), 2 * BADGE_RADIUS).contains(local)
    return NodePart.HANDLE if on_badge else item.part_at(local)
