"""What a drag does on a canvas. Each gesture is an object that starts, then finishes or is cancelled."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QLineF, QMimeData, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from loomwire_editor.canvas.adding import add_name, centred, offer_kinds
from loomwire_editor.canvas.hits import SOCKET_REACH, nearest_socket, region_at, wire_at
from loomwire_editor.canvas.node_items import RADIUS, LoopItem, NodeItem, NodePart, NoteItem
from loomwire_editor.canvas.overview import OVERVIEW_BELOW
from loomwire_editor.canvas.painting import draw_port, faded, square
from loomwire_editor.canvas.scene import FlowScene
from loomwire_editor.document import edits, geometry
from loomwire_editor.document.boxes import Box, bounds
from loomwire_editor.document.clipboard import KIND_MIME, NODE_MIME
from loomwire_editor.document.edits import Addable, Socket, resize_node
from loomwire_editor.document.placement import snapped
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import BODY, NEXT, Flow, WireKey, parse_flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import Finding
from loomwire_engine.values.steps import Stepwise
from loomwire_i18n import Refusal, tr

if TYPE_CHECKING:
    from loomwire_editor.canvas.view import Canvas

_SPLICE_REACH = 18

_SNAP_PIXELS = 6
_MOST_NEIGHBOURS = 300
_LIFT = 10  # above all that stays where it is

_MAGNET = 2 * SOCKET_REACH
_DIMMED = 0.45
_OWN_PORT = 24  # a drag that ends this near its start has changed its mind


class Gesture(ABC):
    """One drag, from its start. It changes the document only in `finish`, and then by one undo step."""

    cursor = Qt.CursorShape.ClosedHandCursor
    pans_at_edges = True

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.scene = canvas, canvas.flow_scene
        self.refusal: Finding | None = None  # why letting go here would change nothing
        self.awaited: Stepwise[Finding | None] | None = None  # a check that may yet give a refusal
        self._judged: dict[object, Stepwise[Finding | None]] = {}

    @abstractmethod
    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        """The pointer is at this point of the scene."""

    @abstractmethod
    def finish(self) -> None:
        """The button was let go where the pointer last was."""

    def cancel(self) -> None:  # noqa: B027
        """Puts back whatever the gesture has shown."""

    def paint(self, painter: QPainter) -> None:  # noqa: B027
        """Over the scene, in its coordinates."""

    def judge(self, place: object, edited: Callable[[], Flow]) -> Finding | None:
        """Why the rules refuse the flow that letting go at this place would give, as far as is known by now."""
        if place not in self._judged:
            self._judged[place] = self.canvas.document.judge(edited())
        self.awaited = None if self._judged[place].is_done else self._judged[place]
        return self.known_refusal(place)

    def known_refusal(self, place: object) -> Finding | None:
        verdict = self._judged.get(place)
        return verdict.result() if verdict and verdict.is_done else None


def outline(painter: QPainter, rect: QRectF, color: QColor, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.setPen(QPen(color, 2, style))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, RADIUS, RADIUS)


class PanGesture(Gesture):
    """Pans the canvas, so that the point that was grabbed stays under the pointer."""

    pans_at_edges = False

    def __init__(self, canvas: Canvas, grabbed: QPointF) -> None:
        super().__init__(canvas)
        self._grabbed = grabbed

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self.canvas.pan_by((self._grabbed - point) * self.canvas.zoom)

    def finish(self) -> None:
        """The view is where it should be already."""


class RubberBandGesture(Gesture):
    """Drags a rectangle that selects the cards that it touches and the loops that it holds whole."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, canvas: Canvas, start: QPointF, *, adding: bool) -> None:
        super().__init__(canvas)
        self._start, self._rect = start, QRectF()
        self._before = canvas.document.selection
        self._kept = self._before.nodes if adding else frozenset()

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self._rect = QRectF(self._start, point).normalized()
        caught = (
            item.node_id
            for item in self.scene.nodes_in(self._rect)
            if (self._rect.contains if isinstance(item, LoopItem) else self._rect.intersects)(item.frame())
        )
        self.canvas.select(self._kept.union(caught))

    def finish(self) -> None:
        """The selection has followed the band all along."""

    def cancel(self) -> None:
        arrangement = self.canvas.arrangement  # an edit cancels it too
        self.canvas.select(arrangement.nodes.keys() & self._before.nodes, arrangement.wires.keys() & self._before.wires)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(theme().accent, 0))
        painter.setBrush(faded(theme().accent, 0.08))
        painter.drawRect(self._rect)


class ResizeGesture(Gesture):
    """Drags the corner of a loop or a note. A loop gets no smaller than what it holds."""

    cursor = Qt.CursorShape.SizeFDiagCursor

    def __init__(self, canvas: Canvas, name: str, start: QPointF) -> None:
        super().__init__(canvas)
        self._name, self._start = name, start
        self._size = self._first_size = canvas.arrangement.boxes[name].size

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        pull = point - self._start
        wanted = snapped((self._first_size[0] + pull.x(), self._first_size[1] + pull.y()))
        self._size = self.canvas.arrangement.allowed_size(self._name, wanted)
        self.scene.nodes[self._name].resize(*self._size)
        self.scene.wiring.stretch(key for key in self.scene.wiring.items if key.source == self._name)

    def finish(self) -> None:
        self.cancel()
        if self._size != self._first_size:
            flow = resize_node(self.canvas.arrangement, self._name, self._size)
            self.canvas.document.edit(tr("canvas.edit.resize", node=self.canvas.state.title(self._name)), flow)

    def cancel(self) -> None:
        self.scene.put_back([self._name])


# Snapping a dragged box to its neighbours' edges, or else to the grid.


class Snap(NamedTuple):
    box: Box
    guides: list[QLineF]


def snap(box: Box, neighbours: Sequence[Box], reach: float) -> Snap:
    x, y = snapped(box.corner)
    across = _nearest(box.x, [x for other in neighbours for x in (other.x, other.right - box.width)], reach)
    down = _nearest(box.y, [y for other in neighbours for y in (other.y, other.bottom - box.height)], reach)
    box = Box(x if across is None else across, y if down is None else down, *box.size)
    guides = []
    for edge in (box.x, box.right):
        if level := [other for other in neighbours if edge in (other.x, other.right)]:
            ends = [y for each in (box, *level) for y in (each.y, each.bottom)]
            guides.append(QLineF(edge, min(ends) - 20, edge, max(ends) + 20))
    for edge in (box.y, box.bottom):
        if level := [other for other in neighbours if edge in (other.y, other.bottom)]:
            ends = [x for each in (box, *level) for x in (each.x, each.right)]
            guides.append(QLineF(min(ends) - 20, edge, max(ends) + 20, edge))
    return Snap(box, guides)


def _nearest(value: float, candidates: list[float], reach: float) -> float | None:
    within = (each for each in candidates if abs(each - value) <= reach)
    return min(within, key=lambda each: abs(each - value), default=None)


# Where a dragged node would land: in which loop, and on which wire.


class DropTarget(NamedTuple):
    region: str | None
    wire: WireKey | None = None

    def paint(self, painter: QPainter, scene: FlowScene, dragged: QRectF, *, refused: bool) -> None:
        color = theme().danger if refused else theme().accent
        if self.wire:
            painter.strokePath(scene.wiring.items[self.wire].path, QPen(faded(color, 0.45), 6))
        if self.region:
            frame = scene.nodes[self.region].frame()
            grown = QRectF(frame.topLeft(), dragged.bottomRight() + QPointF(40, 40))
            outline(painter, frame if refused else frame.united(grown), color)
        if refused:
            outline(painter, dragged, color)


def drop_target_at(scene: FlowScene, point: QPointF, *, splices: bool, carried: Collection[str] = ()) -> DropTarget:
    region = region_at(scene, point, without=carried)
    wire = wire_at(scene, point, _SPLICE_REACH) if splices else None
    if wire and wire.source not in carried and scene.state.arrangement.region_after(wire.source, wire.port) == region:
        return DropTarget(region, wire)
    return DropTarget(region)


class MoveGesture(Gesture):
    """Dragging nodes: about the canvas, into and out of loops, and onto wires."""

    def __init__(self, canvas: Canvas, grabbed: str, start: QPointF) -> None:
        super().__init__(canvas)
        arrangement = self._arrangement = canvas.arrangement
        self._start, self._names = start, canvas.selected
        self._carried = set(arrangement.with_contents(self._names))
        self._lead = next(name for name in (grabbed, *arrangement.regions.around(grabbed)) if name in self._names)
        self._home = arrangement.regions.parents[self._lead]
        near = (item.node_id for item in self.scene.nodes_in(canvas.visible_rect()))
        self._neighbours = [arrangement.boxes[name] for name in near if name not in self._carried][:_MOST_NEIGHBOURS]
        wires = self.scene.wiring.items
        self._inner = [item for key, item in wires.items() if {key.source, key.target} <= self._carried]
        self._stretched = [key for key in wires if (key.source in self._carried) != (key.target in self._carried)]
        self._splices = (
            not self._names[1:] and not self._stretched and edits.can_splice(arrangement.settings[self._lead])
        )

        self._by, self._drop_target = (0.0, 0.0), DropTarget(self._home)
        self._into: dict[str | None, str | None] = {}
        self._guides: list[QLineF] = []
        for item in (*(self.scene.nodes[name] for name in self._carried), *self._inner):
            item.setZValue(item.zValue() + _LIFT)

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        first, pull = self._arrangement.boxes[self._lead], point - self._start
        box, self._guides = first.moved(round(pull.x()), round(pull.y())), []
        if not modifiers & Qt.KeyboardModifier.AltModifier:
            box, self._guides = snap(box, self._neighbours, _SNAP_PIXELS / max(self.canvas.zoom, 0.5))
        self._by = box.x - first.x, box.y - first.y
        # A loop is too large for its middle to say where it is meant to go.
        aim = point if self._lead in self._arrangement.loops else QPointF(*box.centre)
        self._drop_target = drop_target_at(self.scene, aim, splices=self._splices, carried=self._carried)
        self._into = self._other_regions() | {self._home: self._drop_target.region}
        self.refusal = self._judge_move()

        for name in self._carried:
            self.scene.nodes[name].setPos(*self._arrangement.boxes[name].moved(*self._by).corner)
        for item in self._inner:
            item.setPos(*self._by)
        self.scene.wiring.stretch(self._stretched)

    def finish(self) -> None:
        dropped = self.scene.nodes[self._lead].frame()
        self.cancel()
        if self.refusal:
            self.canvas.spring_back(dropped, self.scene.nodes[self._lead].frame())
        elif self._drop_target.wire:
            self.canvas.document.edit(tr("canvas.edit.splice", node=self.canvas.state.title(self._lead)), self._flow())
        elif any(self._by):
            self.canvas.document.edit(tr("canvas.edit.move", count=len(self._names)), self._flow())

    def cancel(self) -> None:
        for item in self._inner:
            item.setZValue(0)
        self.scene.put_back(self._carried)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(theme().accent, 0, Qt.PenStyle.DashLine))
        painter.drawLines(self._guides)
        dragged = QRectF(*self._arrangement.boxes[self._lead].moved(*self._by))
        self._drop_target.paint(painter, self.scene, dragged, refused=bool(self.refusal))

    def _other_regions(self) -> dict[str | None, str | None]:
        """Where the selected nodes of other loops go, each loop's together."""
        parents, found = self._arrangement.regions.parents, {}
        for region in {parents[name] for name in self._names} - {self._home}:
            whole = bounds(self._arrangement.boxes[name] for name in self._names if parents[name] == region)
            found[region] = region_at(self.scene, QPointF(*whole.moved(*self._by).centre), without=self._carried)
        return found

    def _judge_move(self) -> Finding | None:
        crossings = frozenset((old, new) for old, new in self._into.items() if old != new)
        question = crossings, self._drop_target.wire
        return self.judge(question, self._flow) if any(question) else None

    def _flow(self) -> Flow:
        if self._drop_target.wire:
            return edits.splice_node(self._arrangement, self._lead, self._by, self._drop_target.wire)
        return edits.move_nodes(self._arrangement, self._names, self._by, self._into)


class WireGesture(Gesture):
    """Drawing a wire from either end, or moving one end of a wire that is there."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, canvas: Canvas, fixed: Socket, lifted: WireKey | None = None) -> None:
        super().__init__(canvas)
        self._fixed, self._lifted = fixed, lifted
        self._structure = canvas.document.report.structure
        ends = {"target": fixed.node} if fixed.port is None else {"source": fixed.node}
        self._judge_wire = self._structure.wire_judge(**ends)
        self._verdicts: dict[Socket, Finding | None] = {}
        self._point = self.scene.socket_point(fixed)
        self._target: Socket | None = None
        self.cycle: list[str] = []  # the nodes on the ring that the wire would close
        self.lit: list[Socket] = []
        self._touched: set[NodeItem] = set()
        self._show_lifted(shown=False)

    def verdict(self, socket: Socket) -> Finding | None:
        if socket not in self._verdicts:
            wire = self._fixed.joined_to(socket)
            self._verdicts[socket] = None if wire == self._lifted else self._judge_wire(wire)
        return self._verdicts[socket]

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self._point = point
        self._target = None if self._is_at_start() else self._target_at(point)
        self.refusal = self._target and (self.verdict(self._target) or self._race_at(self._target))
        self.cycle = []
        if self._target and self.refusal and self.refusal.code == "wire_backward":
            self.cycle = self._structure.cycle_closed_by(self._fixed.joined_to(self._target))
        self.scene.set_hovered(self._target.node if self._target and self._target.port else self._fixed.node)
        self._light_targets()

    def finish(self) -> None:
        self.cancel()
        if self._target and not self.refusal:
            wire = self._fixed.joined_to(self._target)
            name = tr("canvas.edit.move_wire") if self._lifted else tr("canvas.edit.add_wire")
            if wire != self._lifted:
                self.canvas.document.edit(name, edits.connect(self.canvas.arrangement, wire, instead_of=self._lifted))
        elif not (self._target or self._lifted or self._is_at_start()):
            offer_kinds(self.canvas, self._point, wired_to=self._fixed)

    def cancel(self) -> None:
        self._show_lifted(shown=True)
        for item in self._touched:
            item.setOpacity(1)

    def paint(self, painter: QPainter) -> None:
        colors = theme()
        for point in map(self.scene.socket_point, self.lit):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colors.accent, 0.22))
            painter.drawEllipse(square(point, 2 * SOCKET_REACH))
            draw_port(painter, point, colors.accent, filled=True)
        ring = set(pairwise(self.cycle))
        for key, wire in self.scene.wiring.items.items() if ring else ():
            if (key.source, key.target) in ring:
                painter.strokePath(wire.path, QPen(colors.danger, 2))

        color = colors.danger if self.refusal else colors.accent
        loose = self.scene.socket_point(self._target) if self._target else self._point
        if self._target:
            outline(painter, self.scene.nodes[self._target.node].frame(), color)
        ends = [(self.scene.socket_point(self._fixed), self._fixed), (loose, self._target)]
        (start, source), (end, _) = ends if self._fixed.port else ends[::-1]
        region = self.canvas.arrangement.region_after(self._fixed.node, self._fixed.port or NEXT)
        downward = source is not None and self.canvas.state.is_failure(source)
        path = self.scene.wiring.way_round((start.x(), start.y()), (end.x(), end.y()), region, downward=downward)
        painter.strokePath(path, QPen(color, 2, Qt.PenStyle.DashLine if self.refusal else Qt.PenStyle.SolidLine))
        for point in (start, end):
            draw_port(painter, point, color, filled=True)

    def _race_at(self, socket: Socket) -> Finding | None:
        """This follows every way through the flow, so it is asked only of a port that the pointer comes to."""
        wire = self._fixed.joined_to(socket)
        if not self._structure.parallel_loops or wire == self._lifted:
            return None
        return self.judge(socket, lambda: edits.connect(self.canvas.arrangement, wire, self._lifted))

    def _light_targets(self) -> None:
        """Finds the ports that may take the wire. It asks only those in view, since a large flow has many."""
        near = self.scene.nodes_in(self.canvas.visible_rect()) if self.canvas.zoom >= OVERVIEW_BELOW else []
        concerned = [self._fixed.node, self._target and self._target.node, *self.cycle]
        self.lit = []
        for item in near:
            shown = self.canvas.state.shown_sockets(item.node_id)
            legal = [socket for socket in self._candidates(item) if socket in shown and not self.verdict(socket)]
            self.lit += [socket for socket in legal if not self.known_refusal(socket)]
            item.setOpacity(1 if legal or item.node_id in concerned else _DIMMED)
        self._touched.update(near)

    def _candidates(self, item: NodeItem) -> list[Socket]:
        """The trigger counts as having an input, so that the rules get to say why it takes no wire."""
        if self._fixed.port is None:
            return [socket for socket in self.canvas.state.sockets(item.node_id) if socket.port]
        return [] if isinstance(item, NoteItem) else [Socket(item.node_id, None)]

    def _target_at(self, point: QPointF) -> Socket | None:
        """A port that is near, or the likeliest port of the card or loop header under the pointer."""
        for item in self.scene.nodes_in(square(point, 2 * _MAGNET)):
            candidates = self._candidates(item)
            if socket := nearest_socket(self.scene, candidates, point, _MAGNET):
                return socket
            if candidates and item.part_at(point - item.pos()) not in (None, NodePart.INSIDE):
                return min(candidates, key=self._unlikelihood)
        return None

    def _unlikelihood(self, socket: Socket) -> tuple[bool, bool, bool, float]:
        distance = QLineF(self.scene.socket_point(socket), self._point).length()
        return self.canvas.state.is_failure(socket), bool(self.verdict(socket)), socket.port == BODY, distance

    def _is_at_start(self) -> bool:
        return QLineF(self._point, self.scene.socket_point(self._fixed)).length() < _OWN_PORT

    def _show_lifted(self, *, shown: bool) -> None:
        if self._lifted and (item := self.scene.wiring.items.get(self._lifted)):
            item.setVisible(shown)


def pick_up(canvas: Canvas, wire: WireKey, point: QPointF) -> WireGesture:
    """Starts to drag a wire by the end that is nearer to the point."""
    ends = Socket(wire.target, None), Socket(wire.source, wire.port)
    fixed = max(ends[::-1], key=lambda end: QLineF(canvas.flow_scene.socket_point(end), point).length())
    return WireGesture(canvas, fixed, wire)


def dragged_kind(mime: QMimeData) -> Addable | None:
    with suppress(Refusal, IndexError):
        if mime.hasFormat(NODE_MIME):
            return parse_flow(bytes(mime.data(NODE_MIME).data()), "").nodes[0]
    kind = bytes(mime.data(KIND_MIME).data()).decode(errors="replace")
    return kind if kind in KINDS else None


class DropGesture(Gesture):
    """Dragging a kind from the palette onto the canvas."""

    pans_at_edges = False

    def __init__(self, canvas: Canvas, kind: Addable) -> None:
        super().__init__(canvas)
        self._kind, self._rect, self._drop_target = kind, QRectF(), DropTarget(None)
        node, settings = edits.blank(kind)
        self._size, self._splices = geometry.own_size(node, settings), edits.can_splice(settings)

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self._rect = QRectF(*centred(self._kind, point), *self._size)
        self._drop_target = drop_target_at(self.scene, point, splices=self._splices)
        self.refusal = self.judge(self._drop_target, lambda: self._edited().flow)

    def finish(self) -> None:
        if not self.refusal:
            edited = self._edited()
            self.canvas.document.edit(add_name(self._kind), edited.flow)
            self.canvas.select(edited.nodes)
            self.canvas.setFocus()

    def paint(self, painter: QPainter) -> None:
        outline(painter, self._rect, theme().accent, Qt.PenStyle.DashLine)
        self._drop_target.paint(painter, self.scene, self._rect, refused=bool(self.refusal))

    def _edited(self) -> edits.EditResult:
        at = self._rect.x(), self._rect.y()
        return edits.add_node(
            self.canvas.arrangement, self._kind, at, self._drop_target.region, on=self._drop_target.wire
        )
