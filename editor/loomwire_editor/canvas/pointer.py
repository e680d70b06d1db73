"""Turns presses, moves and releases into clicks and gestures."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent

from loomwire_editor.canvas.actions.adding import offer_kinds
from loomwire_editor.canvas.gestures.band import Band
from loomwire_editor.canvas.gestures.gesture import Gesture
from loomwire_editor.canvas.gestures.move import Move
from loomwire_editor.canvas.gestures.pan import Pan
from loomwire_editor.canvas.gestures.resize import Resize
from loomwire_editor.canvas.gestures.wire import DrawWire, pick_up
from loomwire_editor.canvas.hits import Hit, OnNode, hit_at
from loomwire_editor.canvas.items.node import Part
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document.edits import Socket
from loomwire_engine.flow import WireKey

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_BUTTONS = (Part.FOLD, Part.BREAKPOINT, Part.ROUND_BEFORE, Part.ROUND_AFTER)
_DRAG_PIXELS = 4
_EDGE, _FASTEST_EDGE_PAN = 12, 24


class _Press(NamedTuple):
    button: Qt.MouseButton
    position: QPointF  # in the viewport
    point: QPointF  # in the scene
    hit: Hit
    adding: bool


class Pointer(QObject):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage = stage
        self.gesture: Gesture | None = None
        self.space_held = False
        self._press: _Press | None = None
        self._position, self._modifiers = QPointF(), Qt.KeyboardModifier.NoModifier
        self._edge_panning = QTimer(self, interval=16)
        self._edge_panning.timeout.connect(self._pan_at_edge)
        stage.document.changed.connect(self.cancel)
        stage.interrupted.connect(self.cancel)

    def press(self, event: QMouseEvent) -> None:
        self._stage.interrupt()
        point = self._stage.scene_point(event.position())
        hit = hit_at(self._stage.flow_scene, point)
        self._press = _Press(event.button(), event.position(), point, hit, bool(event.modifiers() & _ADDING))

    def move(self, event: QMouseEvent) -> None:
        press = self._press
        if press and not self.gesture and (event.position() - press.position).manhattanLength() >= _DRAG_PIXELS:
            self.begin(self._gesture_for(press))
        if self.gesture:
            self.drag_to(event.position(), event.modifiers())
        else:
            self._hover(event.position())

    def release(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        if self.gesture:
            self.drag_to(event.position(), event.modifiers())
            self.finish()
        elif press and press.button == Qt.MouseButton.LeftButton and not self.space_held:
            self._click(press)

    def double_click(self, event: QMouseEvent) -> None:
        stage = self._stage
        point = stage.scene_point(event.position())
        match hit_at(stage.flow_scene, point):
            case _ if event.button() != Qt.MouseButton.LeftButton:
                self.press(event)
            case OnNode(node, Part.HANDLE):
                stage.select([node])
                stage.edit_requested.emit(node)
            case OnNode(_, Part.BREAKPOINT | Part.FOLD):
                pass  # the second click would take back the first
            case WireKey() as wire if not stage.read_only:
                offer_kinds(stage, point, on=wire)
            case None | OnNode(_, Part.INSIDE) if not stage.read_only:
                offer_kinds(stage, point)
            case _:
                self.press(event)

    def begin(self, gesture: Gesture | None) -> None:
        self.gesture = gesture
        if gesture:
            self._stage.viewport().setCursor(gesture.cursor)
            if gesture.pans_at_edges:
                self._edge_panning.start()

    def drag_to(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        assert self.gesture
        stage, self._position, self._modifiers = self._stage, position, modifiers
        self.gesture.move(stage.scene_point(position), modifiers)
        if self.gesture.refusal:
            stage.bubble.say(self.gesture.refusal, position.toPoint())
        else:
            stage.bubble.dismiss()
        stage.viewport().update()

    def finish(self) -> None:
        if gesture := self._end():
            self._stage.bubble.linger()
            gesture.finish()

    def cancel(self) -> None:
        self._stage.bubble.dismiss()
        if gesture := self._end():
            gesture.cancel()

    def _end(self) -> Gesture | None:
        gesture, self.gesture, self._press = self.gesture, None, None
        self._edge_panning.stop()
        self._stage.viewport().unsetCursor()
        self._stage.viewport().update()
        return gesture

    def _gesture_for(self, press: _Press) -> Gesture | None:
        stage = self._stage
        if press.button == Qt.MouseButton.RightButton:
            return None
        if press.button == Qt.MouseButton.MiddleButton or self.space_held or stage.read_only:
            return Pan(stage, press.point)
        match press.hit:
            case Socket(node, port) as socket:
                held = [key for key in stage.document.selection.wires if port is None and key.target == node]
                return pick_up(stage, held[0], press.point) if held else DrawWire(stage, socket)
            case WireKey() as wire:
                return pick_up(stage, wire, press.point)
            case OnNode(node, Part.GRIP):
                return Resize(stage, node, press.point)
            case OnNode(node, part) if part is not Part.INSIDE:
                selection = stage.document.selection.nodes
                if node not in selection:
                    stage.select({node} | (selection if press.adding else set()))
                return Move(stage, node, press.point)
        return Band(stage, press.point, adding=press.adding)

    def _click(self, press: _Press) -> None:
        stage, before = self._stage, self._stage.document.selection
        nodes, wires = (before.nodes, before.wires) if press.adding else (frozenset(), frozenset())
        match press.hit:
            case OnNode(node, Part.BREAKPOINT):
                stage.breakpoint_clicked.emit(node)
            case OnNode(node, Part.FOLD):
                stage.toggle_collapsed([node])
            case OnNode(node, Part.ROUND_BEFORE | Part.ROUND_AFTER as part):
                stage.pick_round(node, 1 if part is Part.ROUND_AFTER else -1)
            case OnNode(node, _) | Socket(node, _):
                stage.select(nodes ^ {node}, wires)
            case WireKey() as wire:
                stage.select(nodes, wires ^ {wire})
            case None:
                stage.select(nodes, wires)

    def _hover(self, position: QPointF) -> None:
        stage = self._stage
        hit = hit_at(stage.flow_scene, stage.scene_point(position))
        if not stage.read_only:
            stage.flow_scene.set_hovered(hit.node if isinstance(hit, OnNode | Socket) else None)
        stage.viewport().setCursor(self._cursor_for(hit))

    def _cursor_for(self, hit: Hit) -> Qt.CursorShape:
        match hit:
            case OnNode(_, part) if part in _BUTTONS:
                return Qt.CursorShape.PointingHandCursor
            case _ if self.space_held or self._stage.read_only:
                return Qt.CursorShape.OpenHandCursor
            case OnNode(_, Part.GRIP):
                return Qt.CursorShape.SizeFDiagCursor
            case Socket():
                return Qt.CursorShape.CrossCursor
            case WireKey():
                return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor

    def _pan_at_edge(self) -> None:
        def overshoot(at: float, length: int) -> float:
            beyond = min(at - _EDGE, 0) + max(at - length + _EDGE, 0)
            return max(-_FASTEST_EDGE_PAN, min(_FASTEST_EDGE_PAN, beyond / 2))

        room = self._stage.viewport().size()
        step = QPointF(overshoot(self._position.x(), room.width()), overshoot(self._position.y(), room.height()))
        if not step.isNull():
            self._stage.pan_by(step)
            self.drag_to(self._position, self._modifiers)
