"""Cuts wired nodes into strands, the straight rows of a drawing, and orders these from top to bottom.

A branch lies nearer to its strand the later it leaves, so branches that nest never cross.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from loomwire_editor.canvas.layout.boxes import COLUMN_GAP, snap_up
from loomwire_editor.canvas.layout.draft import Draft, Link

# Wires that fan out or gather need more room to bend in.
FAN_GAP, WIDEST_GAP = 10, 130


@dataclass(eq=False, slots=True)
class Strand:
    """Nodes whose inputs are at one height, and the lane that their wires need. A long wire is a strand of no nodes."""

    first: str
    left: float
    parent: "Strand | None" = None
    above: bool = False  # of its parent
    right: float = 0
    nodes: list[str] = field(default_factory=list)


class Weave:
    """The strands of nodes that are wired together, and each node's distance from the left."""

    def __init__(self, draft: Draft, names: Sequence[str], roots: Sequence[str], *, hanging: bool) -> None:
        """With `hanging`, nothing goes above the first strand, which then stays level with a loop's `body` port."""
        self._draft, self._hanging = draft, hanging
        self.x: dict[str, float] = {}
        self._reach: dict[str, float] = {}
        self._taken: set[str] = set()
        self._column: dict[str, int] = {}
        self._gaps: dict[int, float] = {}
        ranked = sorted(names, key=draft.rank.__getitem__)
        self._measure_gaps(ranked)
        self._spread(ranked, set(roots))
        self.strands: list[Strand] = []
        for name in roots:
            self._unfold(Strand(name, 0))
        for name in names:
            if name not in self._taken and not draft.arriving[name]:
                self._unfold(Strand(name, self.x[name]))

    def right_of(self, name: str) -> float:
        return self.x[name] + snap_up(self._draft.sizes[name][0])

    def _gap(self, link: Link) -> float:
        return self._gaps[self._column[link.target]]

    def _measure_gaps(self, ranked: list[str]) -> None:
        """All nodes of a column get the same gap before them, so that they line up."""
        draft = self._draft
        for name in ranked:
            links = draft.arriving[name]
            self._column[name] = column = max((self._column[link.source] + 1 for link in links), default=0)
            fan = max([len(links), *(len(draft.leaving[link.source]) for link in links)])
            gap = min(COLUMN_GAP + FAN_GAP * (fan - 1), WIDEST_GAP)
            self._gaps[column] = max(self._gaps.get(column, COLUMN_GAP), gap)

    def _spread(self, ranked: list[str], roots: set[str]) -> None:
        draft = self._draft
        for name in ranked:
            after = (self.right_of(link.source) + self._gap(link) for link in draft.arriving[name])
            self.x[name] = max(after, default=0)
        for name in reversed(ranked):
            links = draft.leaving[name]
            if links and not draft.arriving[name] and name not in roots:
                # A node that nothing leads to stands right before the ones that it leads to.
                self.x[name] = min(self.x[link.target] - self._gap(link) for link in links) - self.right_of(name)
            onward = (self._reach[link.target] for link in links if not link.failure)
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

    def _follow(self, strand: Strand) -> tuple[list[Link], list[Link]]:
        """Takes nodes for a strand until it ends or meets another. Gives the links above and below it, top first."""
        above: list[Link] = []
        below: list[Link] = []
        name = strand.first
        while name not in self._taken:
            self._taken.add(name)
            strand.nodes.append(name)
            links = self._draft.leaving[name]
            straight = self._straight_on(links)
            if straight is None:
                below.extend(reversed(links))
                strand.right = self.right_of(name)
                break
            above.extend(links[:straight])
            below.extend(reversed(links[straight + 1 :]))
            name = links[straight].target
        else:
            strand.right = self.x[name] - self._gaps[self._column[name]]
        return above, below[::-1]

    def _straight_on(self, links: list[Link]) -> int | None:
        """Which link goes on in the same row: the middle one of those that lead furthest."""
        onward = [link for link in links if not link.failure]
        if len(onward) < 2 or self._hanging:
            return 0 if onward else None
        furthest = max(self._reach[link.target] for link in onward)
        longest = [place for place, link in enumerate(onward) if self._reach[link.target] == furthest]
        middle = longest[(len(longest) - 1) // 2]
        # A wire that skips nodes is routed the shortest way, which from a port low on the card is never over the top.
        skips = (place for place in longest if len(self._draft.arriving[onward[place].target]) > 1)
        return min(middle, next(skips, middle))

    def _branches(self, parent: Strand, links: list[Link], *, above: bool) -> Iterator[Strand]:
        """Neighbouring links to one node share a strand."""
        branch = None
        for link in links:
            left = self.right_of(link.source) + (
                link.port[0] if link.failure else self._gaps[self._column[link.source] + 1]
            )
            if branch and branch.first == link.target:
                branch.left = min(branch.left, left)
            else:
                yield (branch := Strand(link.target, left, parent, above))
