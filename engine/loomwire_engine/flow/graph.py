"""What follows from a flow's wires alone: what leads where, and the order in which nodes run.

networkx takes a sixth of a second to import. Opening, validating and running a flow without a cycle never load it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from loomwire_engine.flow.model import BODY, WireKey


class WireGraph:
    """Answers which nodes lead to which. Each edge is a wire, keyed by its port."""

    def __init__(self) -> None:
        import networkx as nx

        self._nx = nx
        self._graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        self._wires: set[WireKey] = set()
        self._mirrored: Collection[WireKey] | None = None  # the very collection that it is known to match
        self._last_search: tuple[str, str, bool] | None = None  # a new wire is checked twice: to offer and to add it

    def add(self, wire: WireKey, result: Collection[WireKey] | None = None) -> None:
        """`result` has all the wires with this one. It spares a later `set_wires(result)` the comparison."""
        self._wires.add(wire)
        self._mirrored, self._last_search = result, None
        self._graph.add_edge(wire.source, wire.target, wire.port)

    def set_wires(self, wires: Collection[WireKey]) -> None:
        """Applies only the difference, since building or copying a large graph is too slow for a gesture.

        `wires` must not be changed afterwards.
        """
        if wires is self._mirrored:
            return
        for wire in sorted(self._wires.symmetric_difference(wires)):
            if wire in self._wires:
                self._wires.remove(wire)
                self._last_search = None
                self._graph.remove_edge(wire.source, wire.target, wire.port)
            else:
                self.add(wire)
        self._mirrored = wires

    def reachable_from(self, node: str) -> set[str]:
        """The node and its descendants."""
        return self._nx.descendants(self._graph, node) | {node} if node in self._graph else {node}

    def leading_to(self, node: str) -> set[str]:
        """The node and its ancestors."""
        return self._nx.ancestors(self._graph, node) | {node} if node in self._graph else {node}

    def has_path(self, start: str, end: str) -> bool:
        if start == end or start not in self._graph or end not in self._graph:
            return start == end
        if self._last_search is None or self._last_search[:2] != (start, end):
            self._last_search = start, end, self._nx.has_path(self._graph, start, end)
        return self._last_search[2]

    def shortest_path(self, start: str, end: str) -> list[str] | None:
        if start == end:
            return [start]
        return self._nx.shortest_path(self._graph, start, end) if self.has_path(start, end) else None


def cyclic_components(edges: Collection[tuple[str, str]]) -> list[set[str]]:
    """The strongly connected components that hold a cycle."""
    last_arrival = {target: index for index, (_, target) in enumerate(edges)}
    if all(last_arrival.get(source, -1) < index for index, (source, _) in enumerate(edges)):
        return []  # they are listed in a topological order, as most files have them
    sorter = TopologicalSorter[str]()
    for source, target in edges:
        sorter.add(target, source)
    try:
        sorter.prepare()
    except CycleError:
        import networkx as nx

        acyclic = set[str]()  # the nodes before any cycle, which networkx need not look at
        while ready := sorter.get_ready():
            acyclic.update(ready)
            sorter.done(*ready)
        graph: nx.DiGraph[str] = nx.DiGraph([edge for edge in edges if edge[0] not in acyclic])
        looped = set(nx.nodes_with_selfloops(graph))
        return [nodes for nodes in nx.strongly_connected_components(graph) if len(nodes) > 1 or nodes & looped]
    return []


def wires_on_cycles(wires: Collection[WireKey]) -> set[WireKey]:
    components = cyclic_components([(wire.source, wire.target) for wire in wires])
    numbers = {name: number for number, nodes in enumerate(components) for name in nodes}
    return {wire for wire in wires if numbers.get(wire.source, -1) == numbers.get(wire.target)} if numbers else set()


class OutlineRow(NamedTuple):
    node: str
    depth: int


def outline_of(trigger: str, wires: Iterable[WireKey]) -> list[OutlineRow]:
    """The nodes that the trigger leads to, in the order in which the walker takes them. The wires must be legal.

    This is the walker's own rule and no general order of a graph: a node is pushed when its last wire is settled.
    """
    leaving: dict[str, list[WireKey]] = defaultdict(list)
    unsettled: dict[str, int] = defaultdict(int)
    for wire in wires:
        leaving[wire.source].append(wire)
        unsettled[wire.target] += 1

    def settle(roots: list[str]) -> list[OutlineRow]:
        rows, stack = [], [OutlineRow(root, 0) for root in roots]
        while stack:
            rows.append(row := stack.pop())
            ready, outgoing = [], leaving[row.node]
            for _, port, target in sorted(outgoing, key=lambda wire: wire.port != BODY) if outgoing[1:] else outgoing:
                unsettled[target] -= 1
                if not unsettled[target]:
                    ready.append(OutlineRow(target, row.depth + (port == BODY)))
            stack.extend(reversed(ready))
        return rows

    # No join waits for a wire from a node that never runs.
    settle([node for node in leaving if node not in unsettled and node != trigger])
    return settle([trigger])
