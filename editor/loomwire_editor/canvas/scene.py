"""The items of a document, kept in step with it."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TypeVar

from PySide6.QtCore import QMarginsF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from loomwire_editor.canvas.items.card import CardItem
from loomwire_editor.canvas.items.loop import LoopItem
from loomwire_editor.canvas.items.node import NodeItem
from loomwire_editor.canvas.items.note import NoteItem
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.canvas.wiring import Wiring
from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import bounds
from loomwire_editor.document.document import Document
from loomwire_editor.document.edits import Socket
from loomwire_editor.document.marks import Flags, RunMarks
from loomwire_editor.document.plan import Plan
from loomwire_editor.widgets.theme import themes
from loomwire_engine.flow import FlowChange, WireKey

K = TypeVar("K")

_MARGIN = QMarginsF(30, 30, 30, 30)
_ROOM = QRectF(-2000, -2000, 4000, 4000)


class FlowScene(QGraphicsScene):
    """Unless it is `on_screen`, nothing is drawn through a pixmap, left for later or shown selected."""

    redrawn = Signal()
    rearranged = Signal()  # just before `redrawn`, if a node's box or colour may have changed

    def __init__(self, document: Document, *, on_screen: bool = True, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.sheet = document, Sheet(document, on_screen=on_screen)
        # Qt deletes a top-level item that Python does not hold.
        self.nodes: dict[str, NodeItem] = {}
        self.wiring = Wiring(self, self.sheet, self.nodes)
        self.setSceneRect(_ROOM)
        self._make_room(self.sheet.plan.boxes)
        self._place(self.sheet.plan.regions.order)
        self.wiring.add_missing()
        if on_screen:
            self._show_selection()
            document.selection_changed.connect(self._show_selection)
        document.changed.connect(self._follow)
        themes.changed.connect(self._repaint_all)

    def drawing_rect(self) -> QRectF:
        """All that is drawn, with a margin."""
        boxes = self.sheet.plan.boxes
        outermost = [boxes[name] for name in self.sheet.plan.regions.children(None)]
        rect = QRectF(*bounds(outermost)) if outermost else QRectF()
        for wire in self.wiring.items.values():
            rect |= wire.boundingRect()
        return rect.marginsAdded(_MARGIN)

    def socket_point(self, socket: Socket) -> QPointF:
        return self.wiring.socket_point(socket)

    def nodes_in(self, rect: QRectF) -> list[NodeItem]:
        """Those that are shown, topmost first."""
        found = self.items(rect, Qt.ItemSelectionMode.IntersectsItemBoundingRect)
        return [item for item in found if isinstance(item, NodeItem)]

    def put_back(self, names: Iterable[str]) -> None:
        """Undoes what a gesture did to these nodes' items, and to their wires."""
        left = self.nodes.keys() & names
        self._place(left)
        self.wiring.follow(left, [])

    def set_collapsed(self, loops: Iterable[str]) -> None:
        self._redraw(frozenset(loops), ())

    def set_hovered(self, name: str | None) -> None:
        if name != self.sheet.hovered:
            before, self.sheet.hovered = self.sheet.hovered, name
            self._repaint(each for each in (before, name) if each)

    def set_marks(self, marks: RunMarks | None) -> None:
        old, new = self.sheet.marks or RunMarks(), marks or RunMarks()
        before, self.sheet.marks = self.sheet.marks, marks
        currents = (name for name in (old.current, new.current) if name)
        self._repaint([*_differing(old.statuses, new.statuses), *_differing(old.rounds, new.rounds), *currents])
        self._repaint(_differing(old.planned, new.planned))
        if (before is None) != (marks is None):
            self._repaint(self.wiring.items)
        elif ports := old.taken ^ new.taken:
            self._repaint(key for key in self.wiring.items if key[:2] in ports)
        self._announce()

    def set_flags(self, flags: Flags) -> None:
        old, self.sheet.flags = self.sheet.flags, flags
        if flags != old:
            self._repaint(old.nodes | flags.nodes)

    def _follow(self, change: FlowChange) -> None:
        old, edited = copy(self.sheet), [node.id for node in change.changed_nodes]
        wires = self.sheet.revise(self.document, change)
        if wires is None:
            self._redraw(old.plan.collapsed, edited)
            return
        if moved := {name for name in edited if old.plan.boxes[name] != self.sheet.plan.boxes[name]}:
            self._rearrange(old.plan, moved, moved)
        self.wiring.add(wires)
        self._repaint(() if change.only_moves else edited)
        for wire in wires:
            self._repaint([wire.source, wire.target, self.sheet.first_of_port(wire)])
        self._repaint_reported(old)
        self._announce(rearranged=bool(moved))

    def _redraw(self, collapsed: frozenset[str], edited: Iterable[str]) -> None:
        old, sheet = copy(self.sheet), self.sheet
        sheet.read(self.document, collapsed)
        before, plan = old.plan, sheet.plan
        moved = _differing(before.boxes, plan.boxes) | (before.hidden ^ plan.hidden)
        changed = moved.union(edited, before.loops ^ plan.loops, _differing(before.regions.depth, plan.regions.depth))
        self.wiring.drop_gone()
        self._rearrange(before, moved, changed)
        self.wiring.add_missing()
        self._repaint([*changed, *plan.collapsed, *_differing(old.wired, sheet.wired)])
        self._repaint(_differing(old.turns, sheet.turns))
        self._repaint_reported(old)
        self._announce()

    def _rearrange(self, before: Plan, moved: set[str], changed: set[str]) -> None:
        self._make_room(moved)
        self._place(changed)
        ground = [boxes[name] for boxes in (before.boxes, self.sheet.plan.boxes) for name in moved if name in boxes]
        self.wiring.follow(changed, ground)

    def _make_room(self, names: Iterable[str]) -> None:
        """Qt rebuilds its index whenever the scene grows, so it grows seldom and by much."""
        boxes = self.sheet.plan.boxes
        if placed := [boxes[name] for name in names if name in boxes]:
            needed = bounds(placed)
            if not self.sceneRect().contains(QRectF(*needed)):
                self.setSceneRect(self.sceneRect() | QRectF(*needed.padded(_ROOM.right(), _ROOM.bottom())))

    def _place(self, names: Iterable[str]) -> None:
        for name in names:
            wanted = self._item_class(name)
            if name in self.nodes and type(self.nodes[name]) is not wanted:
                self.removeItem(self.nodes.pop(name))
            if name in self.nodes:
                self.nodes[name].follow()
            elif wanted:
                item = self.nodes[name] = wanted(self.sheet, name)
                # A loop can be far larger than the screen, and so would its pixmap be.
                if self.sheet.on_screen and wanted is CardItem:
                    item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
                item.follow()
                self.addItem(item)

    def _item_class(self, name: str) -> type[NodeItem] | None:
        plan = self.sheet.plan
        if name not in plan.nodes:
            return None
        if name in plan.loops:
            return LoopItem
        return NoteItem if geometry.is_note(plan.settings[name]) else CardItem

    def _show_selection(self) -> None:
        old, new = self.sheet.selection, self.document.selection
        self.sheet.selection = new
        self._repaint([*(old.nodes ^ new.nodes), *(old.wires ^ new.wires)])

    def _repaint(self, subjects: Iterable[str | WireKey]) -> None:
        for subject in subjects:
            if item := self.nodes.get(subject) if isinstance(subject, str) else self.wiring.items.get(subject):
                item.update()

    def _repaint_reported(self, old: Sheet) -> None:
        self._repaint(_differing(old.findings, self.sheet.findings))
        if old.round_limit != self.sheet.round_limit:
            self._repaint(self.sheet.plan.loops)

    def _repaint_all(self) -> None:
        self._repaint([*self.nodes, *self.wiring.items])
        self._announce()

    def _announce(self, *, rearranged: bool = True) -> None:
        if rearranged:
            self.rearranged.emit()
        self.redrawn.emit()


def _differing(old: Mapping[K, object], new: Mapping[K, object]) -> set[K]:
    if old is new or old == new:
        return set()
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
