"""Edits of nodes and wires. Each gives a new flow; whether the rules allow it is for the caller to ask."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import Box
from loomwire_editor.document.draft import Draft
from loomwire_editor.document.plan import Plan, savable
from loomwire_engine.flow import BODY, Flow, Node, Point, Wire, WireKey
from loomwire_engine.flow.model import FORMAT
from loomwire_engine.kinds.base import Family
from loomwire_engine.validation import ParsedConfig, parse_config


class Edited(NamedTuple):
    flow: Flow
    nodes: Collection[str]  # those to select afterwards


class Socket(NamedTuple):
    """Where a wire can end."""

    node: str
    port: str | None  # None is the node's input

    def joined_to(self, other: "Socket") -> WireKey:
        source, target = (other, self) if self.port is None else (self, other)
        assert source.port is not None
        return WireKey(source.node, source.port, target.node)


def new_flow() -> Flow:
    return Flow(format=FORMAT, nodes=(Node(id="trigger", kind="trigger", at=(0, 0)),))


def blank(kind: str) -> tuple[Node, ParsedConfig]:
    node = Node(id=kind, kind=kind)
    return node, parse_config(node)


def has_input(settings: ParsedConfig) -> bool:
    return settings.kind is None or settings.kind.family not in (Family.TRIGGER, Family.NOTE)


def onward_port(settings: ParsedConfig) -> str | None:
    """The port by which a flow most likely goes on."""
    return next((port for port in settings.ports if port not in (BODY, *geometry.failure_ports(settings))), None)


def can_splice(settings: ParsedConfig) -> bool:
    return has_input(settings) and onward_port(settings) is not None


def add_node(
    plan: Plan, kind: str, at: Point, region: str | None, *, wired_to: Socket | None = None, on: WireKey | None = None
) -> Edited:
    """A new node at a spot of the drawing, perhaps wired to a socket or spliced into a wire."""
    draft, (node, settings) = Draft(plan), blank(kind)
    name = draft.add(node, region)
    draft.put_all({name: Box(*at, *geometry.own_size(node, settings))}, region)
    if on:
        _splice(draft, name, on)
    elif wired_to:
        draft.connect(wired_to.joined_to(Socket(name, None if wired_to.port else onward_port(settings))))
    return Edited(draft.finish(firm=[name]), [name])


def move_nodes(plan: Plan, names: Iterable[str], by: Point, into: dict[str | None, str | None]) -> Flow:
    """`into` says for a region where its moved nodes go. Those of other regions stay in theirs."""
    draft, moved = Draft(plan), plan.outermost(names)
    groups: dict[str | None, dict[str, Box]] = {}
    for name in moved:
        parent = plan.regions.parents[name]
        groups.setdefault(into.get(parent, parent), {})[name] = plan.boxes[name].moved(*by)
    for region, boxes in groups.items():
        draft.put_all(boxes, region)
    return draft.finish(firm=plan.loops.intersection(moved))


def splice_node(plan: Plan, name: str, by: Point, wire: WireKey) -> Flow:
    draft = Draft(plan)
    draft.put_all({name: plan.boxes[name].moved(*by)}, plan.region_after(wire.source, wire.port))
    _splice(draft, name, wire)
    return draft.finish(firm=[name])


def _splice(draft: Draft, name: str, wire: WireKey) -> None:
    draft.retarget(wire, name)
    draft.connect(Socket(name, onward_port(draft.settings[name])).joined_to(Socket(wire.target, None)))


def resize_node(plan: Plan, name: str, size: Point) -> Flow:
    draft = Draft(plan)
    draft.update(name, size=savable(size))
    return draft.finish(firm=plan.loops & {name})


def delete(plan: Plan, names: Iterable[str], wires: Iterable[WireKey] = ()) -> Flow:
    """A loop goes with all that it holds."""
    draft = Draft(plan)
    draft.disconnect(wires)
    draft.remove(plan.with_contents(names))
    return draft.finish()


def connect(plan: Plan, wire: WireKey, instead_of: WireKey | None = None) -> Flow:
    if instead_of is None and wire not in plan.wires:  # needs no working copy of the whole flow
        flow = plan.flow
        return flow.model_copy(update={"wires": (*flow.wires, Wire(**wire._asdict()))})
    draft = Draft(plan)
    if instead_of and instead_of[:2] == wire[:2]:
        draft.retarget(instead_of, wire.target)
    else:
        draft.disconnect([instead_of] if instead_of else [])
        draft.connect(wire)
    return draft.finish()


def reorder_wire(plan: Plan, key: WireKey, steps: int) -> Flow | None:
    """Swaps a wire with the one so many places on among those of its port. None if there is no such wire."""
    draft = Draft(plan)
    places = [place for place, wire in enumerate(draft.wires) if wire.key[:2] == key[:2]]
    turn = [draft.wires[place].key for place in places].index(key)
    if not 0 <= turn + steps < len(places):
        return None
    one, other = places[turn], places[turn + steps]
    draft.wires[one], draft.wires[other] = draft.wires[other], draft.wires[one]
    return draft.finish()
