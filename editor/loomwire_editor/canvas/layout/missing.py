"""Finds places for the nodes that have none, and leaves the others where they are."""

from collections import defaultdict
from math import floor

from loomwire_editor.canvas.layout.boxes import COLUMN_GAP, ROW_GAP, Box, far_corner, snap_up
from loomwire_editor.canvas.layout.draft import Draft
from loomwire_editor.canvas.layout.regions import arrange, size_around, tidy
from loomwire_editor.document import geometry
from loomwire_engine.flow import Flow, Point

# Boxes are filed by columns of this width, so that a search for room looks at few of them.
COLUMN = 2000


def place_missing(flow: Flow) -> Flow:
    if all(node.at is not None for node in flow.nodes):
        return flow
    if all(node.at is None for node in flow.nodes):
        return tidy(flow)
    draft = Draft(flow)
    places: dict[str, Point] = {}
    for holder in draft.holders():
        names = draft.regions.children(holder)
        if any(draft.nodes[name].at is not None for name in names):
            boxes = Region(draft, holder).filled()
        else:
            boxes = arrange(draft, holder).boxes
        places.update((name, box[:2]) for name, box in boxes.items())
        if holder is not None:
            draft.sizes[holder] = size_around(far_corner(boxes.values()), draft.sizes[holder])
    return draft.changed(places, {})


class Region:
    """The nodes directly in one loop, or at the top level, of which some have a place."""

    def __init__(self, draft: Draft, holder: str | None) -> None:
        self._draft, self._holder = draft, holder
        self._boxes: dict[str, Box] = {}
        self._columns: dict[int, list[Box]] = defaultdict(list)
        for name in draft.regions.children(holder):
            if (at := draft.nodes[name].at) is not None:
                self._put(name, at)
        self._left = min(box[0] for box in self._boxes.values())
        self._bottom = max(box[1] + box[3] for box in self._boxes.values())

    def filled(self) -> dict[str, Box]:
        draft = self._draft
        ranked = sorted(draft.regions.children(self._holder), key=draft.rank.__getitem__)
        # First what follows placed nodes, then what leads to them, then the rest.
        for names, wish in ((ranked, self._after), (ranked[::-1], self._before), (ranked, self._anywhere)):
            for name in names:
                if name not in self._boxes and (wanted := wish(name)):
                    self._put(name, self._room_from(wanted, draft.sizes[name]))
        return self._boxes

    def _after(self, name: str) -> Point | None:
        links = [link for link in self._draft.arriving[name] if link.source in self._boxes]
        if not links:
            return None
        link = max(links, key=lambda link: self._boxes[link.source][0] + self._boxes[link.source][2])
        x, y, width, height = self._boxes[link.source]
        line = y + (
            height + ROW_GAP + geometry.CARD_HEAD / 2 if link.failure else self._draft.input_height(link.source)
        )
        return x + width + COLUMN_GAP, line - self._draft.input_height(name)

    def _before(self, name: str) -> Point | None:
        draft = self._draft
        targets = [link.target for link in draft.leaving[name] if link.target in self._boxes]
        if not targets:
            return None
        target = min(targets, key=self._boxes.__getitem__)
        x, y, _, _ = self._boxes[target]
        return x - COLUMN_GAP - draft.sizes[name][0], y + draft.input_height(target) - draft.input_height(name)

    def _anywhere(self, name: str) -> Point:
        return self._after(name) or (self._left, self._bottom + ROW_GAP)

    def _room_from(self, wanted: Point, size: Point) -> Point:
        """The first free place at or under the wanted one."""
        x, y = snap_up(wanted[0]), snap_up(wanted[1])
        if self._holder is not None:
            x, y = max(x, geometry.LOOP_LEFT), max(y, geometry.LOOP_TOP)
        left, right = x - ROW_GAP / 2, x + size[0] + ROW_GAP / 2
        near = (box for column in _columns(left, right) for box in self._columns[column])
        for top, height in sorted((box[1], box[3]) for box in near if box[0] < right and left < box[0] + box[2]):
            if top >= y + size[1] + ROW_GAP / 2:
                break
            if y < top + height + ROW_GAP / 2:
                y = snap_up(top + height + ROW_GAP)
        return x, y

    def _put(self, name: str, at: Point) -> None:
        self._boxes[name] = box = (*at, *self._draft.sizes[name])
        for column in _columns(box[0], box[0] + box[2]):
            self._columns[column].append(box)


def _columns(left: float, right: float) -> range:
    return range(floor(left / COLUMN), floor(right / COLUMN) + 1)
