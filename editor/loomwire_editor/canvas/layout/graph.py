"""What the layout needs to know of a flow, however wrong the flow is, and the gaps that it leaves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import ceil
from typing import NamedTuple

from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import Box, within_limits
from loomwire_editor.document.geometry import GRID
from loomwire_engine.flow import BODY, Flow, Node, Point
from loomwire_engine.validation import Structure, parse_config

COLUMN_GAP = 70
ROW_GAP = 40


def snap_up(length: float) -> float:
    return float(ceil(length / GRID) * GRID)


def far_corner(boxes: Iterable[Box]) -> Point:
    """How far right and down the boxes reach from the origin."""
    right = bottom = 0.0
    for x, y, width, height in boxes:
        right, bottom = max(right, x + width), max(bottom, y + height)
    return right, bottom


class Edge(NamedTuple):
    source: str
    target: str
    port: Point  # from the source's top right corner
    failure: bool


class LayoutGraph:
    """The nodes, and the legal wires that stay within one region."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        structure = Structure(flow.model_copy(update={"nodes": tuple(_named_apart(flow))}), parse_config)
        self.nodes, self.settings = structure.nodes, structure.settings
        self.regions, self.trigger = structure.regions, structure.trigger
        self.sizes = {name: geometry.own_size(node, self.settings[name]) for name, node in self.nodes.items()}
        self.leaving: dict[str, list[Edge]] = defaultdict(list)  # from top to bottom
        self.arriving: dict[str, list[Edge]] = defaultdict(list)
        self.entries: dict[str | None, list[str]] = defaultdict(list)  # what each loop's `body` is wired to
        for source, port, target in structure.wires:
            if port == BODY and self.regions.parents[target] == source:
                self.entries[source].append(target)
            elif self.regions.parents[source] == self.regions.parents[target]:
                settings = self.settings[source]
                x, y = geometry.port_offset(settings, port, self.sizes[source])
                edge = Edge(source, target, (x - self.sizes[source][0], y), port in geometry.failure_ports(settings))
                self.leaving[source].append(edge)
                self.arriving[target].append(edge)
        for edges in self.leaving.values():
            # Of two ports on the bottom edge, the left one's wire passes under the right one's.
            edges.sort(key=lambda edge: (edge.port[1], -edge.port[0]))
        import networkx as nx  # here, so that a window that lays nothing out opens without it

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.nodes)
        graph.add_edges_from((wire.source, wire.target) for wire in structure.wires)
        self.rank = {name: rank for rank, name in enumerate(nx.topological_sort(graph))}
        parts = nx.weakly_connected_components(graph)
        self.part = {name: number for number, part in enumerate(parts) for name in part}

    def holders(self) -> Iterator[str | None]:
        """Every loop, each before the one around it, and last None for the top level."""
        for name in reversed(self.regions.order):
            # A kind that this release does not know may hold nodes too.
            if geometry.is_loop(self.settings[name]) or self.regions.children(name):
                yield name
        yield None

    def input_height(self, name: str) -> float:
        return geometry.input_offset(self.settings[name])[1]

    def changed(self, places: Mapping[str, Point], sizes: Mapping[str, Point]) -> Flow:
        """The flow with these places and sizes. What stays the same stays the same object."""
        nodes = []
        for name, node in zip(self.nodes, self._flow.nodes, strict=True):
            at, size = places.get(name, node.at), sizes.get(name, node.size)
            wanted = {"at": at and within_limits(at), "size": size and within_limits(size)}
            update = {field: value for field, value in wanted.items() if value != getattr(node, field)}
            nodes.append(node.model_copy(update=update) if update else node)
        if all(new is old for new, old in zip(nodes, self._flow.nodes, strict=True)):
            return self._flow
        return self._flow.model_copy(update={"nodes": tuple(nodes)})


def _named_apart(flow: Flow) -> Iterator[Node]:
    """A node that repeats an id needs a place too, so it gets a name that no file can hold."""
    seen = set()
    for number, node in enumerate(flow.nodes):
        yield node.model_copy(update={"id": f"{node.id} {number}"}) if node.id in seen else node
        seen.add(node.id)
