"""Cuts wired nodes into strands, the straight rows of a drawing, and orders these from top to bottom.

A branch lies nearer to its strand the later it leaves, so branches that nest never cross.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from loomwire_editor.canvas.layout.graph import COLUMN_GAP, ROW_GAP, Edge, LayoutGraph, snap_up
from loomwire_editor.document.boxes import Box
from loomwire_editor.document.geometry import CARD_HEAD

# Wires that fan out or gather need more room to bend in.
FAN_GAP, WIDEST_GAP = 10, 130

LANE = 20
ROW = CARD_HEAD + ROW_GAP


@dataclass(eq=False, slots=True)
class Strand:
    """Nodes whose inputs are at one height, and the lane that their wires need. A long wire is a strand of no nodes."""

    first: str
    left: float
    parent: "Strand | None" = None
    above: bool = False  # of its parent
    right: float = 0
    nodes: list[str] = field(default_factory=list)


class StrandLayout:
    """The strands of nodes that are wired together, and each node's distance from the left."""

    def __init__(self, graph: LayoutGraph, names: Sequence[str], roots: Sequence[str], *, hanging: bool) -> None:
        """With `hanging`, nothing goes above the first strand, which then stays level with a loop's `body` port."""
        self._graph, self._hanging = graph, hanging
        self.x: dict[str, float] = {}
        self._reach: dict[str, float] = {}
        self._taken: set[str] = set()
        self._column: dict[str, int] = {}
        self._gaps: dict[int, float] = {}
        ranked = sorted(names, key=graph.rank.__getitem__)
        self._measure_gaps(ranked)
        self._spread(ranked, set(roots))
        self.strands: list[Strand] = []
        for name in roots:
            self._unfold(Strand(name, 0))
        for name in names:
            if name not in self._taken and not graph.arriving[name]:
                self._unfold(Strand(name, self.x[name]))

    def right_of(self, name: str) -> float:
        return self.x[name] + snap_up(self._graph.sizes[name][0])

    def _gap(self, edge: Edge) -> float:
        return self._gaps[self._column[edge.target]]

    def _measure_gaps(self, ranked: list[str]) -> None:
        """All nodes of a column get the same gap before them, so that they line up."""
        graph = self._graph
        for name in ranked:
            edges = graph.arriving[name]
            self._column[name] = column = max((self._column[edge.source] + 1 for edge in edges), default=0)
            fan = max([len(edges), *(len(graph.leaving[edge.source]) for edge in edges)])
            gap = min(COLUMN_GAP + FAN_GAP * (fan - 1), WIDEST_GAP)
            self._gaps[column] = max(self._gaps.get(column, COLUMN_GAP), gap)

    def _spread(self, ranked: list[str], roots: set[str]) -> None:
        graph = self._graph
        for name in ranked:
            after = (self.right_of(edge.source) + self._gap(edge) for edge in graph.arriving[name])
            self.x[name] = max(after, default=0)
        for name in reversed(ranked):
            edges = graph.leaving[name]
            if edges and not graph.arriving[name] and name not in roots:
                # A node that nothing leads to stands right before the ones that it leads to.
                self.x[name] = min(self.x[edge.target] - self._gap(edge) for edge in edges) - self.right_of(name)
            onward = (self._reach[edge.target] for edge in edges if not edge.failure)
            self._reach[name] = max(onward, default=self.right_of(name))

    def _unfold(self, root: Strand) -> None:
        stack = [(root, False)]
        while stack:
            strand, followed = stack.pop()
            if followed:
                self.strands.append(strand)
                continue
            above, below = self._follow(strand)
            stack.extend((branch, False) for branch in reversed(list(self._branches(strand, below, above=False))))
            stack.append((strand, True))
            stack.extend((branch, False) for branch in reversed(list(self._branches(strand, above, above=True))))

    def _follow(self, strand: Strand) -> tuple[list[Edge], list[Edge]]:
        """Takes nodes for a strand until it ends or meets another. Gives the edges above and below it, top first."""
        above: list[Edge] = []
        below: list[Edge] = []
        name = strand.first
        while name not in self._taken:
            self._taken.add(name)
            strand.nodes.append(name)
            edges = self._graph.leaving[name]
            straight = self._straight_on(edges)
            if straight is None:
                below.extend(reversed(edges))
                strand.right = self.right_of(name)
                break
            above.extend(edges[:straight])
            below.extend(reversed(edges[straight + 1 :]))
            name = edges[straight].target
        else:
            strand.right = self.x[name] - self._gaps[self._column[name]]
        return above, below[::-1]

    def _straight_on(self, edges: list[Edge]) -> int | None:
        """Which edge goes on in the same row: the middle one of those that lead furthest."""
        onward = [edge for edge in edges if not edge.failure]
        if len(onward) < 2 or self._hanging:
            return 0 if onward else None
        furthest = max(self._reach[edge.target] for edge in onward)
        longest = [place for place, edge in enumerate(onward) if self._reach[edge.target] == furthest]
        middle = longest[(len(longest) - 1) // 2]
        # A wire that skips nodes is routed the shortest way, which from a port low on the card is never over the top.
        skips = (place for place in longest if len(self._graph.arriving[onward[place].target]) > 1)
        return min(middle, next(skips, middle))

    def _branches(self, parent: Strand, edges: list[Edge], *, above: bool) -> Iterator[Strand]:
        """Neighbouring edges to one node share a strand."""
        branch = None
        for edge in edges:
            left = self.right_of(edge.source) + (
                edge.port[0] if edge.failure else self._gaps[self._column[edge.source] + 1]
            )
            if branch and branch.first == edge.target:
                branch.left = min(branch.left, left)
            else:
                yield (branch := Strand(edge.target, left, parent, above))


# Gives strands their heights: each is laid under those before it, as close as their shapes allow.


class StrandSpan(NamedTuple):
    """A part of a strand, and the room that it needs above and below the strand's line."""

    left: float
    right: float
    above: float
    below: float


class Skyline:
    """At each x, the lowest strand so far, and how far under its line it reaches."""

    def __init__(self) -> None:
        self._edges = [-inf]
        self._lowest: list[tuple[Strand, float] | None] = [None]

    def cover(self, strand: Strand, span: StrandSpan) -> list[tuple[Strand, float]]:
        """Lays a strand over a range of x, and returns what was lowest there. Forgetting that keeps this linear."""
        first, last = bisect_right(self._edges, span.left), bisect_left(self._edges, span.right)
        covered = [lowest for lowest in self._lowest[first - 1 : last] if lowest]
        start, stop = bisect_left(self._edges, span.left), bisect_right(self._edges, span.right)
        self._lowest[start:stop] = [(strand, span.below), self._lowest[stop - 1]]
        self._edges[start:stop] = [span.left, span.right]
        return covered


def stack(graph: LayoutGraph, strand_layout: StrandLayout) -> tuple[dict[str, Box], float]:
    """Each node's box, with the highest at the top edge, and the height of it all, lanes included."""
    spans = {strand: list(_spans(graph, strand_layout, strand)) for strand in strand_layout.strands}
    lines = _lines({strand: parts for strand, parts in spans.items() if parts})
    boxes = {
        name: Box(strand_layout.x[name], line - graph.input_height(name), *graph.sizes[name])
        for strand, line in lines.items()
        for name in strand.nodes
    }
    top = min(box.y for box in boxes.values())
    bottom = max(max(box.bottom for box in boxes.values()), max(lines.values()) + LANE / 2)
    return {name: Box(x, y - top, width, height) for name, (x, y, width, height) in boxes.items()}, bottom - top


def _spans(graph: LayoutGraph, strand_layout: StrandLayout, strand: Strand) -> Iterator[StrandSpan]:
    reached = strand.left
    for name in strand.nodes:
        left, right = strand_layout.x[name] - COLUMN_GAP / 2, strand_layout.right_of(name) + COLUMN_GAP / 2
        if reached < left:
            yield StrandSpan(reached, left, LANE / 2, LANE / 2)
        above = graph.input_height(name)
        yield StrandSpan(left, right, above + ROW_GAP / 2, snap_up(graph.sizes[name][1]) - above + ROW_GAP / 2)
        reached = right
    if reached < strand.right:
        yield StrandSpan(reached, strand.right, LANE / 2, LANE / 2)


def _lines(spans: dict[Strand, list[StrandSpan]]) -> dict[Strand, float]:
    skyline = Skyline()
    lines: dict[Strand, float] = {}
    under: dict[Strand, list[tuple[Strand, float]]] = {strand: [] for strand in spans}
    for strand, parts in spans.items():
        line = lines[strand.parent] + _step(strand) if strand.parent in lines else 0
        for part in parts:
            for upper, depth in skyline.cover(strand, part):
                under[upper].append((strand, depth + part.above))
                line = max(line, lines[upper] + depth + part.above)
        lines[strand] = line
    # A branch above its parent was laid before it, and now sinks towards it.
    for strand in reversed(lines):
        if strand.parent and strand.above:
            floors = (lines[lower] - apart for lower, apart in under[strand])
            lines[strand] = max(lines[strand], min([lines[strand.parent] - _step(strand), *floors]))
    return lines


def _step(strand: Strand) -> float:
    """A branch of nodes takes a row of its own, even where it would fit into less."""
    return ROW if strand.nodes else 0
