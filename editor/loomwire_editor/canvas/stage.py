"""What gestures and actions need of a canvas: a way to edit, to refuse and to ask."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QAction, QPainter, QPen

from loomwire_editor.canvas.camera import Camera
from loomwire_editor.canvas.items.node import RADIUS
from loomwire_editor.canvas.overlays.bubble import Bubble
from loomwire_editor.canvas.overlays.picker import Choice, Picker
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.document.document import Document, Selection
from loomwire_editor.document.edits import Edited, Socket
from loomwire_editor.document.plan import Plan
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import Flow, WireKey
from loomwire_engine.validation import Finding


class Stage(Camera):
    edit_requested = Signal(str)  # node id
    round_picked = Signal(str, int)  # loop id, round
    breakpoint_clicked = Signal(str)  # node id
    interrupted = Signal()
    folded = Signal()  # a loop was collapsed or opened

    def __init__(self, document: Document, *, read_only: bool) -> None:
        super().__init__(document)
        self.document, self.read_only = document, read_only
        self.pointer_position: QPointF | None = None  # in the viewport
        self.menu_point: QPointF | None = None  # in the scene
        self.node_actions: list[QAction] = []  # of others, for the context menu
        self.bubble, self.picker = Bubble(self), Picker(self)
        self._springing = QVariantAnimation(self, duration=220, easingCurve=QEasingCurve(QEasingCurve.Type.OutCubic))
        self._springing.valueChanged.connect(self._repaint)
        self._springing.finished.connect(self._repaint)
        # What the picker offers was worked out for the flow as it was.
        document.changed.connect(self.picker.dismiss)

    @property
    def sheet(self) -> Sheet:
        return self.flow_scene.sheet

    @property
    def plan(self) -> Plan:
        return self.sheet.plan

    @property
    def selected(self) -> list[str]:
        """The selected nodes, less those inside a selected loop."""
        return self.plan.outermost(self.document.selection.nodes)

    @property
    def pointer(self) -> QPointF | None:
        """The point of the scene where the context menu was opened, or else the one under the pointer."""
        if self.menu_point is not None or self.pointer_position is None:
            return self.menu_point
        return self.scene_point(self.pointer_position)

    def forget_menu(self) -> None:
        self.menu_point = None

    def interrupt(self) -> None:
        """Cancels the gesture under way, and puts away the bubble and the picker."""
        self.picker.dismiss()
        self.interrupted.emit()

    def pick_round(self, loop: str, steps: int) -> None:
        shown, rounds = self.sheet.marks.rounds.get(loop, (0, 0)) if self.sheet.marks else (0, 0)
        if 1 <= shown + steps <= rounds:
            self.round_picked.emit(loop, shown + steps)

    def select(self, nodes: Collection[str] = (), wires: Collection[WireKey] = ()) -> None:
        self.document.select(Selection(frozenset(nodes), frozenset(wires)))

    def objection(self, flow: Flow) -> Finding | None:
        return self.document.report.structure.refuse_change(flow)

    def attempt(self, name: str, edited: Edited, near: QPointF | None = None) -> bool:
        """Makes the edit if the rules allow it, and else says why not, near a point of the scene."""
        if finding := self.objection(edited.flow):
            self.refuse(finding, near)
            return False
        self.document.edit(name, edited.flow)
        self.select(edited.nodes)
        return True

    def refuse(self, finding: Finding, near: QPointF | None = None) -> None:
        self.bubble.say(finding, self._spot(near))
        self.bubble.linger()

    def ask(self, prompt: str, choices: Sequence[Choice], near: QPointF | None = None) -> None:
        self.picker.offer(prompt, choices, self._spot(near))

    def spring_back(self, dropped: QRectF, home: QRectF) -> None:
        """An outline flies home. The nodes themselves are there at once, ready for the next gesture."""
        self._springing.setStartValue(dropped)
        self._springing.setEndValue(home)
        self._springing.start()

    def reveal(self, node_id: str) -> None:
        """Selects a node and brings it into view, opening the loops around it."""
        if node_id in self.plan.nodes:
            self._uncover(node_id)
            self.select([node_id])
            self.bring_into_view(self.flow_scene.nodes[node_id].frame())

    def reveal_wire(self, key: WireKey) -> None:
        ends = [name for name in (key.source, key.target) if name in self.plan.nodes]
        if len(ends) == 1:
            self.reveal(ends[0])  # a wire to nowhere is not drawn
        elif ends:
            self._uncover(*ends)
            self.select(wires=[key])
            self.bring_into_view(self.flow_scene.wiring.items[key].boundingRect())

    def toggle_collapsed(self, loops: Collection[str]) -> None:
        self.flow_scene.set_collapsed(self.plan.collapsed.symmetric_difference(loops))
        selection = self.document.selection
        self.select(selection.nodes - self.plan.hidden, list(filter(self.sheet.is_shown, selection.wires)))
        self.folded.emit()

    def port_point(self, node: str, port: str | None) -> QPoint:
        """In the viewport. None is the node's input."""
        return self.mapFromScene(self.flow_scene.socket_point(Socket(node, port)))

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        if self._springing.state() == QVariantAnimation.State.Running:
            painter.setPen(QPen(theme().danger, 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self._springing.currentValue(), RADIUS, RADIUS)

    def _uncover(self, *names: str) -> None:
        if around := self.plan.collapsed & {loop for name in names for loop in self.plan.regions.around(name)}:
            self.toggle_collapsed(around)

    def _spot(self, point: QPointF | None) -> QPoint:
        """With no point, below the selection, or else high in the middle of the view."""
        if point is None and (selected := self.selected):
            point = self.flow_scene.nodes[selected[0]].frame().bottomLeft()
        return QPoint(self.width() // 2 - 180, self.height() // 6) if point is None else self.mapFromScene(point)

    def _repaint(self) -> None:
        self.viewport().update()
