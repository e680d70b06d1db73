"""The items of a document, kept in step with it."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TypeVar

from PySide6.QtCore import QMarginsF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from loomwire_editor.canvas.node_items import CardItem, LoopItem, NodeItem, NoteItem
from loomwire_editor.canvas.scene_state import SceneState
from loomwire_editor.canvas.wire_items import WireLayer
from loomwire_editor.document import geometry
from loomwire_editor.document.arrangement import Arrangement
from loomwire_editor.document.boxes import bounds
from loomwire_editor.document.decorations import DebugMarkers, RunDecorations
from loomwire_editor.document.document import Document
from loomwire_editor.document.edits import Socket
from loomwire_editor.widgets.theme import themes
from loomwire_engine.flow import Flow, FlowChange, WireKey

K = TypeVar("K")

_MARGIN = QMarginsF(30, 30, 30, 30)
_ROOM = QRectF(-2000, -2000, 4000, 4000)


class FlowScene(QGraphicsScene):
    """The scene of one document. For an export it is not `on_screen`, and caches, defers and selects nothing."""

    redrawn = Signal()
    rearranged = Signal()  # just before `redrawn`, if a node's box or colour may have changed

    def __init__(self, document: Document, *, on_screen: bool = True, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.state = document, SceneState(document, on_screen=on_screen)
        # Qt deletes a top-level item that Python does not hold.
        self.nodes: dict[str, NodeItem] = {}
        self._run: RunDecorations | None = None
        self._newcomers: set[str] = set()  # added since the run, under the id of a node that it had
        self.wiring = WireLayer(self, self.state, self.nodes)
        self.setSceneRect(_ROOM)
        self._make_room(self.state.arrangement.boxes)
        self._place(self.state.arrangement.regions.order)
        self.wiring.add_missing()
        if on_screen:
            self._show_selection()
            document.selection_changed.connect(self._show_selection)
        document.changed.connect(self._follow)
        document.checked.connect(self._follow_findings)
        themes.changed.connect(self._repaint_all)

    def drawing_rect(self) -> QRectF:
        """All that is drawn, with a margin."""
        boxes = self.state.arrangement.boxes
        outermost = [boxes[name] for name in self.state.arrangement.regions.children(None)]
        rect = QRectF(*bounds(outermost)) if outermost else QRectF()
        for wire in self.wiring.items.values():
            rect |= wire.boundingRect()
        return rect.marginsAdded(_MARGIN)

    def socket_point(self, socket: Socket) -> QPointF:
        return self.wiring.socket_point(socket)

    def nodes_in(self, rect: QRectF) -> list[NodeItem]:
        """The visible node items in a rectangle, topmost first."""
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
        if name != self.state.hovered:
            before, self.state.hovered = self.state.hovered, name
            self._repaint(each for each in (before, name) if each)

    def set_decorations(self, decorations: RunDecorations | None) -> None:
        flow, wires = decorations.flow if decorations else None, self.state.wires_of_run
        if flow != (self._run and self._run.flow):
            self._newcomers.clear()
            self._note_wires_of_run(flow)
        self._run = decorations
        if decorations and self._newcomers:
            decorations = decorations.without(self._newcomers)
        old, new = self.state.decorations or RunDecorations(), decorations or RunDecorations()
        before, self.state.decorations = self.state.decorations, decorations
        currents = (name for name in (old.current, new.current) if name)
        self._repaint([*_differing(old.statuses, new.statuses), *_differing(old.rounds, new.rounds), *currents])
        self._repaint(_differing(old.planned, new.planned) | _differing(old.phases, new.phases))
        if (before is None) != (decorations is None) or wires is not self.state.wires_of_run:
            self._repaint(self.wiring.items)
        elif ports := old.taken ^ new.taken:
            self._repaint(key for key in self.wiring.items if key[:2] in ports)
        self._announce()

    def set_markers(self, markers: DebugMarkers) -> None:
        old, self.state.markers = self.state.markers, markers
        if markers != old:
            self._repaint(old.nodes | markers.nodes)

    def _note_wires_of_run(self, flow: Flow | None) -> None:
        keys = (wire.key for wire in flow.wires) if flow else ()
        kept = frozenset(key for key in keys if self._newcomers.isdisjoint((key.source, key.target)))
        self.state.wires_of_run = kept if flow else None

    def _note_newcomers(self, change: FlowChange) -> None:
        """A new node may get the id of a deleted one, and has no part in its run. One that undo brings back has."""
        if not (self._run and self._run.flow) or change.replaced_nodes is not None:
            return
        ran, newcomers = {node.id: node for node in self._run.flow.nodes}, self._newcomers - change.removed_nodes
        for node in change.changed_nodes:
            if node.id in ran and node.id not in self.state.arrangement.nodes and node.config != ran[node.id].config:
                newcomers.add(node.id)
        if newcomers != self._newcomers:
            self._newcomers = newcomers
            self._note_wires_of_run(self._run.flow)
            self.state.decorations = self._run.without(newcomers)

    def _follow(self, change: FlowChange) -> None:
        self._note_newcomers(change)
        old, edited = copy(self.state), [node.id for node in change.changed_nodes]
        wires = self.state.revise(self.document, change)
        if wires is None:
            self._redraw(old.arrangement.collapsed, edited)
            return
        if moved := {name for name in edited if old.arrangement.boxes[name] != self.state.arrangement.boxes[name]}:
            self._rearrange(old.arrangement, moved, moved)
        self.wiring.add(wires)
        self._repaint(() if change.only_moves else edited)
        for wire in wires:
            self._repaint([wire.source, wire.target, self.state.first_of_port(wire)])
        self._repaint_reported(old)
        self._announce(rearranged=bool(moved))

    def _follow_findings(self) -> None:
        old = copy(self.state)
        self.state.read_report(self.document)
        if old.findings is not self.state.findings:
            self._repaint_reported(old)
            self._announce(rearranged=False)

    def _redraw(self, collapsed: frozenset[str], edited: Iterable[str]) -> None:
        old, state = copy(self.state), self.state
        state.read(self.document, collapsed)
        before, arrangement = old.arrangement, state.arrangement
        moved = _differing(before.boxes, arrangement.boxes) | (before.hidden ^ arrangement.hidden)
        changed = moved.union(
            edited, before.loops ^ arrangement.loops, _differing(before.regions.depth, arrangement.regions.depth)
        )
        self.wiring.drop_gone()
        self._rearrange(before, moved, changed)
        self.wiring.add_missing()
        self._repaint([*changed, *arrangement.collapsed, *_differing(old.wired, state.wired)])
        self._repaint(_differing(old.turns, state.turns))
        self._repaint_reported(old)
        self._announce()

    def _rearrange(self, before: Arrangement, moved: set[str], changed: set[str]) -> None:
        self._make_room(moved)
        self._place(changed)
        areas = [
            boxes[name] for boxes in (before.boxes, self.state.arrangement.boxes) for name in moved if name in boxes
        ]
        self.wiring.follow(changed, areas)

    def _make_room(self, names: Iterable[str]) -> None:
        """Qt rebuilds its index whenever the scene grows, so it grows seldom and by much."""
        boxes = self.state.arrangement.boxes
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
                item = self.nodes[name] = wanted(self.state, name)
                # A loop can be far larger than the screen, and so would its pixmap be.
                if self.state.on_screen and wanted is CardItem:
                    item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
                item.follow()
                self.addItem(item)

    def _item_class(self, name: str) -> type[NodeItem] | None:
        arrangement = self.state.arrangement
        if name not in arrangement.nodes:
            return None
        if name in arrangement.loops:
            return LoopItem
        return NoteItem if geometry.is_note(arrangement.settings[name]) else CardItem

    def _show_selection(self) -> None:
        old, new = self.state.selection, self.document.selection
        self.state.selection = new
        self._repaint([*(old.nodes ^ new.nodes), *(old.wires ^ new.wires)])

    def _repaint(self, subjects: Iterable[str | WireKey]) -> None:
        for subject in subjects:
            if item := self.nodes.get(subject) if isinstance(subject, str) else self.wiring.items.get(subject):
                item.update()

    def _repaint_reported(self, old: SceneState) -> None:
        self._repaint(_differing(old.findings, self.state.findings) | (old.switched_off ^ self.state.switched_off))
        if old.round_limit != self.state.round_limit:
            self._repaint(self.state.arrangement.loops)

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
