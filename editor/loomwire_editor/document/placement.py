"""Where a node goes when no pointer says so."""

from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import GAP_X, Box, bounds, first_free_below
from loomwire_editor.document.edits import Socket
from loomwire_editor.document.plan import Plan
from loomwire_engine.flow import BODY, Point
from loomwire_engine.validation import ParsedConfig


def snapped(point: Point) -> Point:
    x, y = (round(number / geometry.GRID) * geometry.GRID for number in point)
    return x, y


def free_port(plan: Plan, name: str) -> Socket | None:
    wired = {wire.port for wire in plan.wires if wire.source == name}
    return next((Socket(name, port) for port in plan.ordinary_ports(name) if port not in wired), None)


def free_spot(plan: Plan, box: Box, region: str | None) -> Point:
    """The box's own corner, or the first below it where nothing stands."""
    return first_free_below(box, (plan.boxes[name] for name in plan.regions.children(region))).corner


def spot_inside(plan: Plan, loop: str | None, size: Point) -> Point:
    """To the right of all that the loop holds, or with None of the whole drawing."""
    left, top = plan.origin(loop)
    if not (held := plan.regions.children(loop)):
        return left + geometry.LOOP_LEFT, top + geometry.LOOP_TOP
    last = max((plan.boxes[name] for name in held), key=lambda box: box.right)
    return free_spot(plan, Box(last.right + GAP_X, last.y, *size), loop)


def spot_after(plan: Plan, socket: Socket, settings: ParsedConfig, size: Point) -> Point:
    """For a node with these settings, so that its wire from the socket is short and, where it can be, straight."""
    assert socket.port is not None
    box, source = plan.boxes[socket.node], plan.settings[socket.node]
    region = plan.region_after(socket.node, socket.port)
    port_y = box.y + geometry.port_offset(source, socket.port, box.size)[1]
    x = box.x + geometry.LOOP_LEFT if socket.port == BODY and region == socket.node else box.right + GAP_X
    y = box.y if geometry.row_ports(source) else port_y - geometry.input_offset(settings)[1]
    return free_spot(plan, Box(x, y, *size), region)


def shift_into(plan: Plan, names: list[str], loop: str | None) -> Point:
    """How far these nodes must move to stand free in a loop."""
    whole = bounds(plan.boxes[name] for name in names)
    x, y = spot_inside(plan, loop, whole.size)
    return x - whole.x, y - whole.y
