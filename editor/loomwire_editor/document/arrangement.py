"""Where each node stands once loops have grown to hold their nodes and have pushed the others aside."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from functools import cached_property

from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import Box, bounds, push_aside, within_limits
from loomwire_engine.flow import BODY, Flow, FlowChange, LoopTree, Node, Point, WireKey
from loomwire_engine.validation import ParsedConfig

COLLAPSED_SIZE = (geometry.LOOP_MIN_SIZE[0], geometry.LOOP_HEAD)
# How close to its loop's corner a node may stand.
INNER_CORNER = (40, geometry.LOOP_HEAD + 10)


class Arrangement:
    """The box of every node. One that looks inside a loop is inside it. `firm` nodes stay, and push others."""

    def __init__(
        self,
        flow: Flow,
        regions: LoopTree,
        settings: Mapping[str, ParsedConfig],
        collapsed: Collection[str] = (),
        firm: Collection[str] = (),
    ) -> None:
        self._given = flow
        self.regions, self.settings = regions, settings
        self.nodes = {node.id: node for node in reversed(flow.nodes)}  # of two with one id, the first counts
        # A kind that this release does not know may hold nodes too.
        self.loops = {name for name in self.nodes if geometry.is_loop(settings[name]) or regions.children(name)}
        self.collapsed = frozenset(self.loops.intersection(collapsed))
        self.hidden = {name for loop in self.collapsed for name in regions.contents(loop)}
        self._open_sizes: dict[str, Point] = {}
        self._local: dict[str, Box] = {}
        for region in [*(name for name in reversed(regions.order) if name in self.loops), None]:
            self._settle(region, firm)
        self.boxes: dict[str, Box] = {}  # from the drawing's origin
        for name in regions.order:
            parent = regions.parents[name]
            self.boxes[name] = self._local[name].moved(*self.origin(parent)) if parent else self._local[name]

    def revised(self, change: FlowChange, settings: Mapping[str, ParsedConfig]) -> "Arrangement | None":
        """A shortcut to the arrangement after an edit that removes nothing, and grows or pushes nothing. Else None."""
        replaced, added = change.replaced_nodes, change.added_wires
        if replaced is None or added is None or change.before != self._given:
            return None
        if not all(self._keeps_shape(old, new, settings[new.id]) for old, new in replaced):
            return None
        moved = {new.id: Box(*new.at, *self.boxes[new.id].size) for old, new in replaced if new.at and new.at != old.at}
        if moved and not self._stand_free(moved):
            return None
        arrangement = copy(self)
        arrangement._given, arrangement.settings, arrangement.wires = (
            change.after,
            settings,
            self.wires | self._drawable(added),
        )
        if replaced:
            arrangement.nodes = self.nodes | {new.id: new for _, new in replaced}
            arrangement.boxes, arrangement._local = self.boxes | moved, self._local | moved
            if vars(arrangement).pop("_placed_nodes", None) is self._given.nodes:  # each stands where the flow says
                arrangement._placed_nodes = change.after.nodes
        return arrangement

    @property
    def flow(self) -> Flow:
        """The flow with these places written into it."""
        return self._given.model_copy(update={"nodes": self._placed_nodes})

    @cached_property
    def wires(self) -> dict[WireKey, None]:
        """The wires that have two ends to be drawn between, legal or not, in file order."""
        return self._drawable(wire.key for wire in self._given.wires)

    def origin(self, region: str | None) -> Point:
        return self.boxes[region].corner if region else (0, 0)

    def region_after(self, source: str, port: str) -> str | None:
        """The loop in which a wire from this port runs."""
        return source if port == BODY and source in self.loops else self.regions.parents[source]

    def outermost(self, names: Iterable[str]) -> list[str]:
        """These nodes, less those that one of the others holds."""
        chosen = self.nodes.keys() & set(names)
        return self.regions.in_order(name for name in chosen if chosen.isdisjoint(self.regions.around(name)))

    def with_contents(self, names: Iterable[str]) -> list[str]:
        return [each for name in self.outermost(names) for each in (name, *self.regions.contents(name))]

    def ordinary_ports(self, name: str) -> list[str]:
        settings = self.settings[name]
        return [port for port in settings.ports if port not in geometry.failure_ports(settings)]

    def allowed_size(self, name: str, wanted: Point) -> Point:
        """The nearest size at which a note is legible, or a loop still holds its nodes."""
        width, height = geometry.own_size(self.nodes[name].model_copy(update={"size": wanted}), self.settings[name])
        for held in (self._local[child] for child in self.regions.children(name)):
            width, height = (
                max(width, held.right + geometry.LOOP_RIGHT),
                max(height, held.bottom + geometry.LOOP_BOTTOM),
            )
        return width, height

    @cached_property
    def _placed_nodes(self) -> tuple[Node, ...]:
        given = self._given.nodes
        placed = tuple(self._placed(node) if self.nodes[node.id] is node else node for node in given)
        return given if placed == given else placed

    def _keeps_shape(self, old: Node, new: Node, settings: ParsedConfig) -> bool:
        return (
            self.nodes[old.id] is old
            and (old.kind, old.parent, old.size) == (new.kind, new.parent, new.size)
            and self.settings[old.id].ports == settings.ports
            and new.at is not None
        )

    def _stand_free(self, moved: Mapping[str, Box]) -> bool:
        """Whether none of these nodes is a loop, lies in one or touches one."""
        parents = self.regions.parents
        is_settled = self._placed_nodes is self._given.nodes
        if not is_settled or any(parents[name] or name in self.loops for name in moved):
            return False
        loops = {name: self.boxes[name] for name in self.loops if not parents[name]}
        return not push_aside({**loops, **moved}, list(loops))

    def _drawable(self, keys: Iterable[WireKey]) -> dict[WireKey, None]:
        return {key: None for key in keys if key.source in self.nodes and key.target in self.nodes}

    def _settle(self, region: str | None, firm: Collection[str]) -> None:
        boxes = {name: self._given_box(name) for name in self.regions.children(region)}
        pushers = [name for name in boxes if name in self.loops or name in firm]
        if pushers:
            pushers.sort(key=lambda name: (name not in firm, name not in self.loops, boxes[name].corner))
            boxes |= push_aside(boxes, pushers)
        if region:
            width, height = geometry.own_size(self.nodes[region], self.settings[region])
            if boxes:
                held = bounds(boxes.values())
                dx, dy = max(0, INNER_CORNER[0] - held.x), max(0, INNER_CORNER[1] - held.y)
                boxes = {name: box.moved(dx, dy) for name, box in boxes.items()}
                width = max(width, held.right + dx + geometry.LOOP_RIGHT)
                height = max(height, held.bottom + dy + geometry.LOOP_BOTTOM)
            self._open_sizes[region] = width, height
        self._local |= boxes

    def _given_box(self, name: str) -> Box:
        node = self.nodes[name]
        x, y = node.at or (0, 0)
        if name in self.collapsed:
            return Box(x, y, *COLLAPSED_SIZE)
        width, height = self._open_sizes.get(name) or geometry.own_size(node, self.settings[name])
        return Box(x, y, width, height)

    def _placed(self, node: Node) -> Node:
        at, size = self._local[node.id].corner, self._open_sizes.get(node.id)
        if size is None or size == geometry.own_size(node, self.settings[node.id]):
            size = node.size
        if (at, size) == (node.at, node.size):
            return node
        return node.model_copy(update={"at": savable(at), "size": size and savable(size)})


def savable(point: Point) -> Point:
    return within_limits((round(point[0], 1), round(point[1], 1)))
