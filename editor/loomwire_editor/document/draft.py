"""A working copy of a flow, for the length of one edit."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import count

from loomwire_editor.document.boxes import Box, bounds
from loomwire_editor.document.plan import INNER_CORNER, Plan, savable
from loomwire_engine.flow import Flow, FlowChange, LoopTree, Node, Point, Wire, WireKey
from loomwire_engine.validation import parse_config


class Draft:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.settings = dict(plan.settings)
        self._flow = plan.flow
        self.wires, self._nodes = list(self._flow.wires), list(self._flow.nodes)
        self._places = {node.id: place for place, node in reversed(list(enumerate(self._nodes)))}
        self._parents = dict(plan.regions.parents)
        self._removed: set[str] = set()

    @cached_property
    def _keys(self) -> set[WireKey]:
        return {wire.key for wire in self.wires}

    def add(self, node: Node, region: str | None) -> str:
        """Gives the node a free id, and returns it."""
        name = node.id
        if name in self._places:
            stem = re.sub(r"_\d+$", "", name)[:190]
            name = next(free for number in count(2) if (free := f"{stem}_{number}") not in self._places)
        node = node.model_copy(update={"id": name, "parent": region})
        self._places[name], self._parents[name], self.settings[name] = len(self._nodes), region, parse_config(node)
        self._nodes.append(node)
        return name

    def update(self, name: str, **fields: object) -> None:
        place = self._places[name]
        self._nodes[place] = self._nodes[place].model_copy(update=fields)

    def put(self, name: str, region: str | None, at: Point) -> None:
        """`at` counts from the region's corner."""
        self._parents[name] = region
        self.update(name, parent=region, at=savable(at))

    def put_all(self, boxes: dict[str, Box], region: str | None) -> None:
        """Puts nodes at these spots of the drawing, or together as near as the region's header and border allow."""
        left, top = self.plan.origin(region)
        if region:
            whole = bounds(boxes.values())
            left, top = min(left, whole.x - INNER_CORNER[0]), min(top, whole.y - INNER_CORNER[1])
        for name, box in boxes.items():
            self.put(name, region, (box.x - left, box.y - top))

    def remove(self, names: Collection[str]) -> None:
        self._removed.update(names)
        self.disconnect(key for key in self._keys if key.source in self._removed or key.target in self._removed)

    def connect(self, key: WireKey) -> None:
        if key not in self._keys:
            self._keys.add(key)
            self.wires.append(Wire(source=key.source, port=key.port, target=key.target))

    def disconnect(self, keys: Iterable[WireKey]) -> None:
        self._keys -= set(keys)
        self.wires = [wire for wire in self.wires if wire.key in self._keys]

    def retarget(self, key: WireKey, target: str) -> None:
        """The wire keeps its turn among those of its port."""
        moved = key._replace(target=target)
        if moved not in self._keys:
            place = next(place for place, wire in enumerate(self.wires) if wire.key == key)
            self.wires[place] = self.wires[place].model_copy(update={"target": target})
            self._keys.add(moved)
        if moved != key:
            self.disconnect([key])

    def finish(self, firm: Collection[str] = ()) -> Flow:
        """The edited flow, with its loops grown. The `firm` nodes push aside whatever they overlap."""
        nodes = tuple(node for node in self._nodes if node.id not in self._removed)
        flow = self._flow.model_copy(update={"nodes": nodes, "wires": tuple(self.wires)})
        if not firm and (plan := self.plan.revised(FlowChange(self._flow, flow), self.settings)):
            return plan.flow
        regions = LoopTree({name: parent for name, parent in self._parents.items() if name not in self._removed})
        return Plan(flow, regions, self.settings, self.plan.collapsed, firm).flow
