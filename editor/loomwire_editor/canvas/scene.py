"""The items of a document, kept in step with it."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TypeVar

from PySide6.QtCore import QMarginsF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from loomwire_editor.canvas import geometry
from loomwire_editor.canvas.items.card import CardItem
from loomwire_editor.canvas.items.loop import LoopItem
from loomwire_editor.canvas.items.node import NodeItem
from loomwire_editor.canvas.items.note import NoteItem
from loomwire_editor.canvas.marks import RunMarks
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.canvas.wiring import Wiring
from loomwire_editor.document.boxes import bounds
from loomwire_editor.document.document import Change, Document
from loomwire_editor.document.edits import Socket
from loomwire_editor.look.theme import themes
from loomwire_engine.flow import WireKey

K = TypeVar("K")

_MARGIN = QMarginsF(30, 30, 30, 30)


class FlowScene(QGraphicsScene):
    """Without `cached`, as for an export, nothing is drawn through a pixmap, left for later or shown selected."""

    redrawn = Signal()

    def __init__(self, document: Document, *, cached: bool = True, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.sheet = document, Sheet(document)
        self._cached = cached
        # Qt deletes a top-level item that Python does not hold.
        self.nodes: dict[str, NodeItem] = {}
        self.wiring = Wiring(self, self.sheet, self.nodes, lazy=cached)
        self._place(self.sheet.plan.regions.order)
        self.wiring.follow(self.nodes, [])
        if cached:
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
            rect = rect.united(wire.boundingRect())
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
        self.sheet.marks = marks
        currents = (name for name in (old.current, new.current) if name)
        self._repaint([*_differing(old.statuses, new.statuses), *_differing(old.rounds, new.rounds), *currents])
        self.update()
        self.redrawn.emit()

    def _follow(self, change: Change) -> None:
        self._redraw(self.sheet.plan.collapsed, (node.id for node in change.changed_nodes))

    def _redraw(self, collapsed: frozenset[str], edited: Iterable[str]) -> None:
        old, sheet = copy(self.sheet), self.sheet
        sheet.read(self.document, collapsed)
        before, plan = old.plan, sheet.plan
        moved = _differing(before.boxes, plan.boxes) | (before.hidden ^ plan.hidden)
        changed = moved.union(edited, before.loops ^ plan.loops, _differing(before.regions.depth, plan.regions.depth))
        self._place(changed)
        ground = [boxes[name] for boxes in (before.boxes, plan.boxes) for name in moved if name in boxes]
        self.wiring.follow(changed, ground)
        self._repaint(
            [*changed, *plan.collapsed, *_differing(old.findings, sheet.findings), *_differing(old.wired, sheet.wired)]
        )
        self._repaint(_differing(old.turns, sheet.turns))
        if old.round_limit != sheet.round_limit:
            self._repaint(plan.loops)
        self.redrawn.emit()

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
                if self._cached and wanted is CardItem:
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

    def _repaint_all(self) -> None:
        self._repaint(self.nodes)
        self.update()
        self.redrawn.emit()


def _differing(old: Mapping[K, object], new: Mapping[K, object]) -> set[K]:
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
