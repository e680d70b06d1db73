"""What follows from a flow's shape alone: which loop holds what, and the order in which nodes run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from loomwire_engine.flow.model import BODY, WireKey


class Regions:
    """The tree of loops, from each node's parent. The parents must form no cycle."""

    def __init__(self, parents: Mapping[str, str | None]) -> None:
        self.parents = parents
        self._children: dict[str | None, list[str]] = defaultdict(list)
        for node, parent in parents.items():
            self._children[parent].append(node)
        self.depth: dict[str, int] = {}
        self.order: list[str] = []  # each loop comes right before all that it holds
        stack = [(node, 0) for node in reversed(self._children[None])]
        while stack:
            node, depth = stack.pop()
            self.depth[node] = depth
            self.order.append(node)
            stack.extend((child, depth + 1) for child in reversed(self.children(node)))
        self._place = {node: place for place, node in enumerate(self.order)}
        self._held: Counter[str | None] = Counter()
        for node in reversed(self.order):
            self._held[parents[node]] += self._held[node] + 1

    def children(self, loop: str | None) -> list[str]:
        """The nodes directly in a loop, or with None those at the top level."""
        return self._children.get(loop, [])

    def contents(self, loop: str) -> list[str]:
        """The nodes in a loop, at any depth."""
        first = self._place[loop] + 1
        return self.order[first : first + self._held[loop]]

    def holds(self, loop: str, node: str) -> bool:
        return 0 < self._place[node] - self._place[loop] <= self._held[loop]

    def around(self, node: str) -> Iterator[str]:
        """The loops that hold a node, innermost first."""
        while (parent := self.parents[node]) is not None:
            yield parent
            node = parent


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
