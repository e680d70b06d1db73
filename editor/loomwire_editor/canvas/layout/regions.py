"""Tidies a flow region by region, from the innermost loop outwards."""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from loomwire_editor.canvas.layout.boxes import COLUMN_GAP, ROW_GAP, Box, far_corner, snap_up
from loomwire_editor.canvas.layout.draft import Draft
from loomwire_editor.canvas.layout.stacking import stack
from loomwire_editor.canvas.layout.strands import Weave
from loomwire_editor.document import geometry
from loomwire_engine.flow import Flow, Point

# Loose nodes and notes fill rows of at least this width.
SHELF_WIDTH = 800


class Group(NamedTuple):
    """Nodes that are laid out among themselves, and move as one."""

    boxes: dict[str, Box]
    width: float
    height: float


def tidy(flow: Flow) -> Flow:
    """Gives every node a place, and every loop the size that holds its nodes."""
    draft = Draft(flow)
    places: dict[str, Point] = {}
    sizes: dict[str, Point] = {}
    for holder in draft.holders():
        region = arrange(draft, holder)
        places.update((name, box[:2]) for name, box in region.boxes.items())
        if holder is not None:
            draft.sizes[holder] = size_around((region.width, region.height), geometry.LOOP_MIN_SIZE)
            if geometry.is_loop(draft.settings[holder]):
                sizes[holder] = draft.sizes[holder]
    return draft.changed(places, sizes)


def size_around(corner: Point, least: Point) -> Point:
    """The size of a loop whose nodes reach as far as `corner`."""
    width, height = corner[0] + geometry.LOOP_RIGHT, corner[1] + geometry.LOOP_BOTTOM
    return snap_up(max(width, least[0])), snap_up(max(height, least[1]))


def arrange(draft: Draft, holder: str | None) -> Group:
    """What runs comes first, and what cannot be reached goes under it. Notes head a flow, and close a loop."""
    roots = [draft.trigger] if holder is None and draft.trigger else draft.entries[holder]
    notes, parts = [], defaultdict[int, list[str]](list)
    for name in draft.regions.children(holder):
        if geometry.is_note(draft.settings[name]):
            notes.append(Group({name: (0, 0, *draft.sizes[name])}, *draft.sizes[name]))
        else:
            parts[draft.part[name]].append(name)
    main = [_wired(draft, parts.pop(draft.part[roots[0]]), roots, holder)] if roots else []
    loose = [_wired(draft, names, [], holder) for names in parts.values()]
    area = sum((group.width + COLUMN_GAP) * (group.height + ROW_GAP) for group in (*loose, *notes))
    width = max(SHELF_WIDTH, sqrt(2 * area), *(group.width for group in main))
    if holder is None:
        return _shelve([notes, main, loose], (0, 0), width)
    # A loop's input is higher up than a card's, and still has to be level with the `body` port.
    dip = geometry.CARD_HEAD / 2 - main[0].boxes[roots[0]][1] - draft.input_height(roots[0]) if roots else 0
    return _shelve([main, loose, notes], (geometry.LOOP_LEFT, geometry.LOOP_TOP + max(dip, 0)), width)


def _wired(draft: Draft, names: list[str], roots: list[str], holder: str | None) -> Group:
    boxes, height = stack(draft, Weave(draft, names, roots, hanging=holder is not None))
    return Group(boxes, far_corner(boxes.values())[0], height)


def _shelve(sections: Iterable[list[Group]], origin: Point, width: float) -> Group:
    """Sets groups side by side in rows, as words are set in lines. Each section starts a row."""
    boxes: dict[str, Box] = {}
    bottom = origin[1] - ROW_GAP
    for section in sections:
        left, top = 0.0, bottom + ROW_GAP
        for group in section:
            if left and left + group.width > width:
                left, top = 0, bottom + ROW_GAP
            for name, (x, y, *size) in group.boxes.items():
                boxes[name] = (origin[0] + left + x, top + y, size[0], size[1])
            left += snap_up(group.width) + COLUMN_GAP
            bottom = max(bottom, top + snap_up(group.height))
    return Group(boxes, far_corner(boxes.values())[0], bottom)
