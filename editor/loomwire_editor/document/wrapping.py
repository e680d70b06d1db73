"""Putting a loop around nodes, and taking one away."""

from collections.abc import Iterable

from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import bounds
from loomwire_editor.document.draft import Draft
from loomwire_editor.document.edits import Edited, blank, has_input
from loomwire_editor.document.plan import Plan
from loomwire_engine.flow import BODY, ERROR, NEXT, WireKey
from loomwire_i18n import Reason, Refusal


def wrap(plan: Plan, names: Iterable[str], kind: str) -> Edited:
    """Wires into the nodes now lead to the loop and on from `body`; wires out of them leave from the loop."""
    held = plan.outermost(names)
    regions = {plan.regions.parents[name] for name in held}
    if len(regions) > 1:
        raise Refusal(Reason("wrap_across_loops"))
    draft, whole, inside = Draft(plan), bounds(plan.boxes[name] for name in held), set(plan.with_contents(held))
    region = regions.pop()
    loop = draft.add(blank(kind)[0], region)
    draft.put_all({loop: whole.moved(0, -geometry.LOOP_TOP)}, region)
    for name in held:
        box = plan.boxes[name]
        draft.put(name, loop, (box.x - whole.x + geometry.LOOP_LEFT, box.y - whole.y + geometry.LOOP_TOP))

    for wire in plan.wires:
        if wire.target in inside and wire.source not in inside:
            draft.retarget(wire, loop)
        elif wire.source in inside and wire.target not in inside:
            failing = wire.port in geometry.failure_ports(plan.settings[wire.source])
            draft.disconnect([wire])
            draft.connect(WireKey(loop, ERROR if failing else NEXT, wire.target))
    followers = {wire.target for wire in plan.wires if wire.source in inside}
    for name in held:
        if name not in followers and has_input(plan.settings[name]):
            draft.connect(WireKey(loop, BODY, name))
    return Edited(draft.finish(firm=[loop]), [loop])


def unwrap(plan: Plan, loop: str) -> Edited:
    """The nodes run as one round did: each open end leads on to what followed the loop."""
    draft, held = Draft(plan), plan.regions.children(loop)
    if held:
        draft.put_all({name: plan.boxes[name] for name in held}, plan.regions.parents[loop])

    def targets(port: str) -> list[str]:
        return [wire.target for wire in plan.wires if wire[:2] == (loop, port) and wire.target != loop]

    firsts = targets(BODY) or targets(NEXT)
    for wire in [wire for wire in plan.wires if wire.target == loop and firsts]:
        draft.retarget(wire, firsts[0])
        for first in firsts[1:]:
            draft.connect(wire._replace(target=first))

    wired, reached = {wire[:2] for wire in plan.wires}, {wire.target for wire in plan.wires}
    onward = {NEXT: targets(NEXT), ERROR: targets(ERROR)}
    for name in (name for name in held if name in reached):
        ends = [(port, NEXT) for port in plan.ordinary_ports(name) if port != BODY]
        ends += [(ERROR, ERROR)] if ERROR in plan.settings[name].ports else []
        for port, way in ends:
            for target in onward[way] if (name, port) not in wired else ():
                draft.connect(WireKey(name, port, target))
    draft.remove([loop])
    return Edited(draft.finish(), held)
