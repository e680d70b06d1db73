"""The tree of a flow's loops and the nodes in them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping


class LoopTree:
    """Built from each node's parent. The parents must form no cycle."""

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
        self._index = {node: index for index, node in enumerate(self.order)}
        self._size: Counter[str | None] = Counter()
        for node in reversed(self.order):
            self._size[parents[node]] += self._size[node] + 1

    def children(self, loop: str | None) -> list[str]:
        """The nodes directly in a loop, or with None those at the top level."""
        return self._children.get(loop, [])

    def contents(self, loop: str) -> list[str]:
        """The nodes in a loop, at any depth."""
        first = self._index[loop] + 1
        return self.order[first : first + self._size[loop]]

    def in_order(self, nodes: Iterable[str]) -> list[str]:
        return sorted(nodes, key=self._index.__getitem__)

    def holds(self, loop: str, node: str) -> bool:
        return 0 < self._index[node] - self._index[loop] <= self._size[loop]

    def around(self, node: str) -> Iterator[str]:
        """The loops that hold a node, innermost first."""
        while (parent := self.parents[node]) is not None:
            yield parent
            node = parent
