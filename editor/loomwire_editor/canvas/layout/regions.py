"""Lays a flow out region by region, from the innermost loop outwards: all nodes, or those with no place."""

from collections import defaultdict
from collections.abc import Iterable
from math import floor, sqrt
from typing import NamedTuple

from loomwire_editor.canvas.layout.graph import COLUMN_GAP, ROW_GAP, LayoutGraph, far_corner, snap_up
from loomwire_editor.canvas.layout.strands import StrandLayout, stack
from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import Box
from loomwire_engine.flow import Flow, Point

# Loose nodes and notes fill rows of at least this width.
PACKED_WIDTH = 800

# Boxes are filed by columns of this width, so that a search for room looks at few of them.
COLUMN = 2000


class Cluster(NamedTuple):
    """Nodes that are laid out among themselves, and move as one."""

    boxes: dict[str, Box]
    width: float
    height: float


def tidy(flow: Flow) -> Flow:
    """Gives every node a place, and every loop the size that holds its nodes."""
    graph = LayoutGraph(flow)
    places: dict[str, Point] = {}
    sizes: dict[str, Point] = {}
    for holder in graph.holders():
        region = arrange(graph, holder)
        places.update((name, box.corner) for name, box in region.boxes.items())
        if holder is not None:
            graph.sizes[holder] = size_around((region.width, region.height), geometry.LOOP_MIN_SIZE)
            if geometry.is_loop(graph.settings[holder]):
                sizes[holder] = graph.sizes[holder]
    return graph.changed(places, sizes)


def size_around(corner: Point, least: Point) -> Point:
    """The size of a loop whose nodes reach as far as `corner`."""
    width, height = corner[0] + geometry.LOOP_RIGHT, corner[1] + geometry.LOOP_BOTTOM
    return snap_up(max(width, least[0])), snap_up(max(height, least[1]))


def arrange(graph: LayoutGraph, holder: str | None) -> Cluster:
    """Lays one region out, with unreachable nodes under the rest. Notes head a flow, and close a loop."""
    roots = [graph.trigger] if holder is None and graph.trigger else graph.entries[holder]
    notes, parts = [], defaultdict[int, list[str]](list)
    for name in graph.regions.children(holder):
        if geometry.is_note(graph.settings[name]):
            notes.append(Cluster({name: Box(0, 0, *graph.sizes[name])}, *graph.sizes[name]))
        else:
            parts[graph.part[name]].append(name)
    main = [_wired(graph, parts.pop(graph.part[roots[0]]), roots, holder)] if roots else []
    loose = [_wired(graph, names, [], holder) for names in parts.values()]
    area = sum((cluster.width + COLUMN_GAP) * (cluster.height + ROW_GAP) for cluster in (*loose, *notes))
    width = max(PACKED_WIDTH, sqrt(2 * area), *(cluster.width for cluster in main))
    if holder is None:
        return _pack_in_rows([notes, main, loose], (0, 0), width)
    # A loop's input is higher up than a card's, and still has to be level with the `body` port.
    dip = geometry.CARD_HEAD / 2 - main[0].boxes[roots[0]].y - graph.input_height(roots[0]) if roots else 0
    return _pack_in_rows([main, loose, notes], (geometry.LOOP_LEFT, geometry.LOOP_TOP + max(dip, 0)), width)


def _wired(graph: LayoutGraph, names: list[str], roots: list[str], holder: str | None) -> Cluster:
    boxes, height = stack(graph, StrandLayout(graph, names, roots, hanging=holder is not None))
    return Cluster(boxes, far_corner(boxes.values())[0], height)


def _pack_in_rows(sections: Iterable[list[Cluster]], origin: Point, width: float) -> Cluster:
    """Sets clusters side by side in rows, as words are set in lines. Each section starts a row."""
    boxes: dict[str, Box] = {}
    bottom = origin[1] - ROW_GAP
    for section in sections:
        left, top = 0.0, bottom + ROW_GAP
        for cluster in section:
            if left and left + cluster.width > width:
                left, top = 0, bottom + ROW_GAP
            for name, (x, y, *size) in cluster.boxes.items():
                boxes[name] = Box(origin[0] + left + x, top + y, size[0], size[1])
            left += snap_up(cluster.width) + COLUMN_GAP
            bottom = max(bottom, top + snap_up(cluster.height))
    return Cluster(boxes, far_corner(boxes.values())[0], bottom)


# Finds places for the nodes that have none, and leaves the others where they are.


def place_missing(flow: Flow) -> Flow:
    if all(node.at is not None for node in flow.nodes):
        return flow
    if all(node.at is None for node in flow.nodes):
        return tidy(flow)
    graph = LayoutGraph(flow)
    places: dict[str, Point] = {}
    for holder in graph.holders():
        names = graph.regions.children(holder)
        if any(graph.nodes[name].at is not None for name in names):
            boxes = PartlyPlacedRegion(graph, holder).filled()
        else:
            boxes = arrange(graph, holder).boxes
        places.update((name, box.corner) for name, box in boxes.items())
        if holder is not None:
            graph.sizes[holder] = size_around(far_corner(boxes.values()), graph.sizes[holder])
    return graph.changed(places, {})


class PartlyPlacedRegion:
    """The nodes directly in one loop, or at the top level, of which some have a place."""

    def __init__(self, graph: LayoutGraph, holder: str | None) -> None:
        self._graph, self._holder = graph, holder
        self._boxes: dict[str, Box] = {}
        self._columns: dict[int, list[Box]] = defaultdict(list)
        for name in graph.regions.children(holder):
            if (at := graph.nodes[name].at) is not None:
                self._put(name, at)
        self._left = min(box.x for box in self._boxes.values())
        self._bottom = max(box.bottom for box in self._boxes.values())

    def filled(self) -> dict[str, Box]:
        graph = self._graph
        ranked = sorted(graph.regions.children(self._holder), key=graph.rank.__getitem__)
        # First what follows placed nodes, then what leads to them, then the rest.
        for names, wish in ((ranked, self._after), (ranked[::-1], self._before), (ranked, self._anywhere)):
            for name in names:
                if name not in self._boxes and (wanted := wish(name)):
                    self._put(name, self._room_from(wanted, graph.sizes[name]))
        return self._boxes

    def _after(self, name: str) -> Point | None:
        edges = [edge for edge in self._graph.arriving[name] if edge.source in self._boxes]
        if not edges:
            return None
        edge = max(edges, key=lambda edge: self._boxes[edge.source].right)
        x, y, width, height = self._boxes[edge.source]
        line = y + (
            height + ROW_GAP + geometry.CARD_HEAD / 2 if edge.failure else self._graph.input_height(edge.source)
        )
        return x + width + COLUMN_GAP, line - self._graph.input_height(name)

    def _before(self, name: str) -> Point | None:
        graph = self._graph
        targets = [edge.target for edge in graph.leaving[name] if edge.target in self._boxes]
        if not targets:
            return None
        target = min(targets, key=self._boxes.__getitem__)
        x, y, _, _ = self._boxes[target]
        return x - COLUMN_GAP - graph.sizes[name][0], y + graph.input_height(target) - graph.input_height(name)

    def _anywhere(self, name: str) -> Point:
        return self._after(name) or (self._left, self._bottom + ROW_GAP)

    def _room_from(self, wanted: Point, size: Point) -> Point:
        """The first free place at or under the wanted one."""
        x, y = snap_up(wanted[0]), snap_up(wanted[1])
        if self._holder is not None:
            x, y = max(x, geometry.LOOP_LEFT), max(y, geometry.LOOP_TOP)
        left, right = x - ROW_GAP / 2, x + size[0] + ROW_GAP / 2
        near = (box for column in _columns(left, right) for box in self._columns[column])
        for top, height in sorted((box.y, box.height) for box in near if box.x < right and left < box.right):
            if top >= y + size[1] + ROW_GAP / 2:
                break
            if y < top + height + ROW_GAP / 2:
                y = snap_up(top + height + ROW_GAP)
        return x, y

    def _put(self, name: str, at: Point) -> None:
        self._boxes[name] = box = Box(*at, *self._graph.sizes[name])
        for column in _columns(box.x, box.right):
            self._columns[column].append(box)


def _columns(left: float, right: float) -> range:
    return range(floor(left / COLUMN), floor(right / COLUMN) + 1)
