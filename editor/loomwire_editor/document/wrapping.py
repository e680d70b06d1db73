"""Putting a loop around nodes, and taking one away."""

from collections.abc import Iterable

from loomwire_editor.document import geometry
from loomwire_editor.document.arrangement import Arrangement
from loomwire_editor.document.boxes import bounds
from loomwire_editor.document.edits import EditResult, FlowBuilder, blank, has_input
from loomwire_engine.flow import BODY, ERROR, NEXT, WireKey
from loomwire_i18n import Reason, Refusal


def wrap(arrangement: Arrangement, names: Iterable[str], kind: str) -> EditResult:
    """Wires into the nodes now lead to the loop and on from `body`; wires out of them leave from the loop."""
    held = arrangement.outermost(names)
    regions = {arrangement.regions.parents[name] for name in held}
    if len(regions) > 1:
        raise Refusal(Reason("wrap_across_loops"))
    builder, whole, inside = (
        FlowBuilder(arrangement),
        bounds(arrangement.boxes[name] for name in held),
        set(arrangement.with_contents(held)),
    )
    region = regions.pop()
    loop = builder.add(blank(kind)[0], region)
    builder.put_all({loop: whole.moved(0, -geometry.LOOP_TOP)}, region)
    for name in held:
        box = arrangement.boxes[name]
        builder.put(name, loop, (box.x - whole.x + geometry.LOOP_LEFT, box.y - whole.y + geometry.LOOP_TOP))

    for wire in arrangement.wires:
        if wire.target in inside and wire.source not in inside:
            builder.retarget(wire, loop)
        elif wire.source in inside and wire.target not in inside:
            failing = wire.port in geometry.failure_ports(arrangement.settings[wire.source])
            builder.disconnect([wire])
            builder.connect(WireKey(loop, ERROR if failing else NEXT, wire.target))
    followers = {wire.target for wire in arrangement.wires if wire.source in inside}
    for name in held:
        if name not in followers and has_input(arrangement.settings[name]):
            builder.connect(WireKey(loop, BODY, name))
    return EditResult(builder.finish(firm=[loop]), [loop])


def unwrap(arrangement: Arrangement, loop: str) -> EditResult:
    """The nodes run as one round did: each open end leads on to what followed the loop."""
    builder, held = FlowBuilder(arrangement), arrangement.regions.children(loop)
    if held:
        builder.put_all({name: arrangement.boxes[name] for name in held}, arrangement.regions.parents[loop])

    def targets(port: str) -> list[str]:
        return [wire.target for wire in arrangement.wires if wire[:2] == (loop, port) and wire.target != loop]

    firsts = targets(BODY) or targets(NEXT)
    for wire in [wire for wire in arrangement.wires if wire.target == loop and firsts]:
        builder.retarget(wire, firsts[0])
        for first in firsts[1:]:
            builder.connect(wire._replace(target=first))

    wired, reached = {wire[:2] for wire in arrangement.wires}, {wire.target for wire in arrangement.wires}
    onward = {NEXT: targets(NEXT), ERROR: targets(ERROR)}
    for name in (name for name in held if name in reached):
        ends = [(port, NEXT) for port in arrangement.ordinary_ports(name) if port != BODY]
        ends += [(ERROR, ERROR)] if ERROR in arrangement.settings[name].ports else []
        for port, way in ends:
            for target in onward[way] if (name, port) not in wired else ():
                builder.connect(WireKey(name, port, target))
    builder.remove([loop])
    return EditResult(builder.finish(), held)
