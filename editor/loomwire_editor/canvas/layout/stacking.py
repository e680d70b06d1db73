"""Gives strands their heights: each is laid under those before it, as close as their shapes allow."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from loomwire_editor.canvas.layout.boxes import COLUMN_GAP, ROW_GAP, Box, snap_up
from loomwire_editor.canvas.layout.draft import Draft
from loomwire_editor.canvas.layout.strands import Strand, Weave
from loomwire_editor.document.geometry import CARD_HEAD

LANE = 20
ROW = CARD_HEAD + ROW_GAP


class Stretch(NamedTuple):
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

    def cover(self, strand: Strand, stretch: Stretch) -> list[tuple[Strand, float]]:
        """Gives what was lowest there before. What is covered is forgotten, which keeps the whole work linear."""
        first, last = bisect_right(self._edges, stretch.left), bisect_left(self._edges, stretch.right)
        covered = [lowest for lowest in self._lowest[first - 1 : last] if lowest]
        start, stop = bisect_left(self._edges, stretch.left), bisect_right(self._edges, stretch.right)
        self._lowest[start:stop] = [(strand, stretch.below), self._lowest[stop - 1]]
        self._edges[start:stop] = [stretch.left, stretch.right]
        return covered


def stack(draft: Draft, weave: Weave) -> tuple[dict[str, Box], float]:
    """Each node's box, with the highest at the top edge, and the height of it all, lanes included."""
    stretches = {strand: list(_stretches(draft, weave, strand)) for strand in weave.strands}
    lines = _lines({strand: parts for strand, parts in stretches.items() if parts})
    boxes = {
        name: (weave.x[name], line - draft.input_height(name), *draft.sizes[name])
        for strand, line in lines.items()
        for name in strand.nodes
    }
    top = min(box[1] for box in boxes.values())
    bottom = max(max(box[1] + box[3] for box in boxes.values()), max(lines.values()) + LANE / 2)
    return {name: (x, y - top, width, height) for name, (x, y, width, height) in boxes.items()}, bottom - top


def _stretches(draft: Draft, weave: Weave, strand: Strand) -> Iterator[Stretch]:
    reached = strand.left
    for name in strand.nodes:
        left, right = weave.x[name] - COLUMN_GAP / 2, weave.right_of(name) + COLUMN_GAP / 2
        if reached < left:
            yield Stretch(reached, left, LANE / 2, LANE / 2)
        above = draft.input_height(name)
        yield Stretch(left, right, above + ROW_GAP / 2, snap_up(draft.sizes[name][1]) - above + ROW_GAP / 2)
        reached = right
    if reached < strand.right:
        yield Stretch(reached, strand.right, LANE / 2, LANE / 2)


def _lines(stretches: dict[Strand, list[Stretch]]) -> dict[Strand, float]:
    skyline = Skyline()
    lines: dict[Strand, float] = {}
    under: dict[Strand, list[tuple[Strand, float]]] = {strand: [] for strand in stretches}
    for strand, parts in stretches.items():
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
