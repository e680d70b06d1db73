"""What follows from a flow's wires alone: what leads where, and the order in which nodes run."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from loomwire_engine.flow.model import BODY, WireKey


class Graph:
    """Which nodes lead to which. Unlike a graph of networkx's, it is cheap to copy with one more wire."""

    def __init__(self) -> None:
        self._after: dict[str, list[str]] = {}
        self._before: dict[str, list[str]] = {}

    def add(self, wire: WireKey) -> None:
        self._after.setdefault(wire.source, []).append(wire.target)
        self._before.setdefault(wire.target, []).append(wire.source)

    def with_wire(self, wire: WireKey) -> "Graph":
        graph = Graph()
        graph._after = self._after | {wire.source: [*self._after.get(wire.source, ()), wire.target]}
        graph._before = self._before | {wire.target: [*self._before.get(wire.target, ()), wire.source]}
        return graph

    def onward_from(self, node: str) -> set[str]:
        """The node and all that it leads to."""
        return set(_search(node, self._after))

    def leading_to(self, node: str) -> set[str]:
        """The node and all that lead to it."""
        return set(_search(node, self._before))

    def leads(self, start: str, end: str) -> bool:
        """Searches from both ends in step, so that the side with fewer nodes settles it."""
        steps = zip(_search(start, self._after), _search(end, self._before), strict=False)
        return any(ahead == end or behind == start for ahead, behind in steps)

    def shortest_way(self, start: str, end: str) -> list[str] | None:
        places = {node: place for place, node in enumerate(_search(end, self._before))}
        if start not in places:
            return None
        way = [start]
        while way[-1] != end:
            way.append(min((node for node in self._after[way[-1]] if node in places), key=places.__getitem__))
        return way


def _search(start: str, neighbours: Mapping[str, list[str]]) -> Iterator[str]:
    """Nearest first."""
    seen, queue = {start}, deque([start])
    while queue:
        yield (node := queue.popleft())
        for other in neighbours.get(node, ()):
            if other not in seen:
                seen.add(other)
                queue.append(other)


def wires_on_cycles(wires: Collection[WireKey]) -> set[WireKey]:
    knots = knots_of([(wire.source, wire.target) for wire in wires])
    numbers = {name: number for number, knot in enumerate(knots) for name in knot}
    return {wire for wire in wires if wire.source in numbers and numbers[wire.source] == numbers[wire.target]}


def knots_of(links: Collection[tuple[str, str]]) -> list[set[str]]:
    """The strongly connected components, of only those nodes that are on a cycle or after one."""
    # Most flows have none, and peeling off the nodes that nothing leads to shows that before networkx is even loaded.
    unsettled, after = Counter(target for _, target in links), defaultdict(list)
    for source, target in links:
        after[source].append(target)
    free = [node for node in after if node not in unsettled]
    while free:
        for target in after[free.pop()]:
            unsettled[target] -= 1
            if not unsettled[target]:
                free.append(target)
    left = [link for link in links if unsettled.get(link[0])]
    if not left:
        return []
    import networkx as nx

    return list(nx.strongly_connected_components(nx.DiGraph(left)))


class OutlineRow(NamedTuple):
    node: str
    depth: int


def outline_of(trigger: str, wires: Iterable[WireKey]) -> list[OutlineRow]:
    """The reachable nodes in the order in which they come off the stack. The wires must be legal."""
    leaving: dict[str, list[WireKey]] = defaultdict(list)
    for wire in wires:
        leaving[wire.source].append(wire)

    unsettled, unseen = Counter[str](), [trigger]
    while unseen:
        for wire in leaving[unseen.pop()]:
            unsettled[wire.target] += 1
            if unsettled[wire.target] == 1:
                unseen.append(wire.target)

    rows, stack = [], [OutlineRow(trigger, 0)]
    while stack:
        rows.append(row := stack.pop())
        ready = []
        for wire in sorted(leaving[row.node], key=lambda wire: wire.port != BODY):
            unsettled[wire.target] -= 1
            if not unsettled[wire.target]:
                ready.append(OutlineRow(wire.target, row.depth + (wire.port == BODY)))
        stack.extend(reversed(ready))
    return rows
