"""Drawing a wire from either end, or moving one end of a wire that is there."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from loomwire_editor.canvas.actions.adding import offer_kinds
from loomwire_editor.canvas.camera import OVERVIEW_BELOW
from loomwire_editor.canvas.gestures.gesture import Gesture, outline
from loomwire_editor.canvas.hits import SOCKET_REACH, nearest_socket
from loomwire_editor.canvas.items.node import NodeItem, Part
from loomwire_editor.canvas.items.note import NoteItem
from loomwire_editor.canvas.items.strokes import draw_port, faded, square
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import edits
from loomwire_editor.document.edits import Socket
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import BODY, NEXT, WireKey
from loomwire_engine.validation import Finding
from loomwire_i18n import tr

_MAGNET = 2 * SOCKET_REACH
_DIMMED = 0.45
_OWN_PORT = 24  # a drag that ends this near its start has changed its mind


class DrawWire(Gesture):
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, stage: Stage, fixed: Socket, lifted: WireKey | None = None) -> None:
        super().__init__(stage)
        self._fixed, self._lifted = fixed, lifted
        self._structure = stage.document.report.structure
        ends = {"target": fixed.node} if fixed.port is None else {"source": fixed.node}
        self._judge = self._structure.wire_judge(**ends)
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
            self._verdicts[socket] = None if wire == self._lifted else self._judge(wire)
        return self._verdicts[socket]

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self._point = point
        self._target = None if self._is_at_start() else self._target_at(point)
        self.refusal = self._target and self.verdict(self._target)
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
                self.stage.document.edit(name, edits.connect(self.stage.plan, wire, instead_of=self._lifted))
        elif not (self._target or self._lifted or self._is_at_start()):
            offer_kinds(self.stage, self._point, wired_to=self._fixed)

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
        region = self.stage.plan.region_after(self._fixed.node, self._fixed.port or NEXT)
        downward = source is not None and self.stage.sheet.is_failure(source)
        path = self.scene.wiring.way_round(start, end, region, downward=downward)
        painter.strokePath(path, QPen(color, 2, Qt.PenStyle.DashLine if self.refusal else Qt.PenStyle.SolidLine))
        for point in (start, end):
            draw_port(painter, point, color, filled=True)

    def _light_targets(self) -> None:
        """Only those in view, which in a large flow are few of them."""
        near = self.scene.nodes_in(self.stage.visible_rect()) if self.stage.zoom >= OVERVIEW_BELOW else []
        concerned = [self._fixed.node, self._target and self._target.node, *self.cycle]
        self.lit = []
        for item in near:
            shown = self.stage.sheet.shown_sockets(item.node_id)
            legal = [socket for socket in self._candidates(item) if socket in shown and not self.verdict(socket)]
            self.lit += legal
            item.setOpacity(1 if legal or item.node_id in concerned else _DIMMED)
        self._touched.update(near)

    def _candidates(self, item: NodeItem) -> list[Socket]:
        """The trigger counts as having an input, so that the rules get to say why it takes no wire."""
        if self._fixed.port is None:
            return [socket for socket in self.stage.sheet.sockets(item.node_id) if socket.port]
        return [] if isinstance(item, NoteItem) else [Socket(item.node_id, None)]

    def _target_at(self, point: QPointF) -> Socket | None:
        """A port that is near, or the likeliest port of the card or loop header under the pointer."""
        for item in self.scene.nodes_in(square(point, 2 * _MAGNET)):
            candidates = self._candidates(item)
            if socket := nearest_socket(self.scene, candidates, point, _MAGNET):
                return socket
            if candidates and item.part_at(point - item.pos()) not in (None, Part.INSIDE):
                return min(candidates, key=self._unlikelihood)
        return None

    def _unlikelihood(self, socket: Socket) -> tuple[bool, bool, bool, float]:
        distance = QLineF(self.scene.socket_point(socket), self._point).length()
        return self.stage.sheet.is_failure(socket), bool(self.verdict(socket)), socket.port == BODY, distance

    def _is_at_start(self) -> bool:
        return QLineF(self._point, self.scene.socket_point(self._fixed)).length() < _OWN_PORT

    def _show_lifted(self, *, shown: bool) -> None:
        if self._lifted and (item := self.scene.wiring.items.get(self._lifted)):
            item.setVisible(shown)


def pick_up(stage: Stage, wire: WireKey, point: QPointF) -> DrawWire:
    """The end that is nearer to the point comes loose."""
    ends = Socket(wire.target, None), Socket(wire.source, wire.port)
    fixed = max(ends[::-1], key=lambda end: QLineF(stage.flow_scene.socket_point(end), point).length())
    return DrawWire(stage, fixed, wire)
