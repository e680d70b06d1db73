"""Turns presses, moves and releases into clicks and gestures."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent

from loomwire_editor.canvas.adding import offer_kinds
from loomwire_editor.canvas.gestures import (
    Gesture,
    MoveGesture,
    PanGesture,
    ResizeGesture,
    RubberBandGesture,
    WireGesture,
    pick_up,
)
from loomwire_editor.canvas.hits import Hit, NodeHit, hit_at
from loomwire_editor.canvas.node_items import COUNTED, NodePart
from loomwire_editor.document.edits import Socket
from loomwire_editor.document.idle_job import IdleJob
from loomwire_engine.flow import WireKey

if TYPE_CHECKING:
    from loomwire_editor.canvas.view import Canvas

_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_BUTTONS = (NodePart.FOLD, NodePart.BREAKPOINT, NodePart.ROUND_BEFORE, NodePart.ROUND_AFTER, *COUNTED)
_DRAG_PIXELS = 4
_EDGE, _FASTEST_EDGE_PAN = 12, 24


class _Press(NamedTuple):
    button: Qt.MouseButton
    position: QPointF  # in the viewport
    point: QPointF  # in the scene
    hit: Hit
    adding: bool


class MouseHandler(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.gesture: Gesture | None = None
        self.space_held = False
        self._press: _Press | None = None
        self._position, self._modifiers = QPointF(), Qt.KeyboardModifier.NoModifier
        self._edge_panning = QTimer(self, interval=16)
        self._edge_panning.timeout.connect(self._pan_at_edge)
        self._judging = IdleJob(self)
        canvas.document.changed.connect(self.cancel)
        canvas.interrupted.connect(self.cancel)

    def press(self, event: QMouseEvent) -> None:
        self._canvas.interrupt()
        point = self._canvas.scene_point(event.position())
        hit = hit_at(self._canvas.flow_scene, point)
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
        canvas = self._canvas
        point = canvas.scene_point(event.position())
        match hit_at(canvas.flow_scene, point):
            case _ if event.button() != Qt.MouseButton.LeftButton:
                self.press(event)
            case NodeHit(node, NodePart.HANDLE):
                canvas.select([node])
                canvas.edit_requested.emit(node)
            case NodeHit(_, NodePart.BREAKPOINT | NodePart.FOLD):
                pass  # the second click would take back the first
            case WireKey() as wire if not canvas.read_only:
                offer_kinds(canvas, point, on=wire)
            case None | NodeHit(_, NodePart.INSIDE) if not canvas.read_only:
                offer_kinds(canvas, point)
            case _:
                self.press(event)

    def begin(self, gesture: Gesture | None) -> None:
        self.gesture = gesture
        if gesture:
            self._canvas.viewport().setCursor(gesture.cursor)
            if gesture.pans_at_edges:
                self._edge_panning.start()

    def drag_to(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        assert self.gesture
        canvas, self._position, self._modifiers = self._canvas, position, modifiers
        self.gesture.awaited = None
        self.gesture.move(canvas.scene_point(position), modifiers)
        if self.gesture.awaited:
            self._judging.start(self.gesture.awaited, lambda: self.drag_to(position, modifiers))
        else:
            self._judging.cancel()
        if self.gesture.refusal:
            canvas.bubble.say(self.gesture.refusal, position.toPoint())
        else:
            canvas.bubble.dismiss()
        canvas.viewport().update()

    def finish(self) -> None:
        if gesture := self._end():
            self._canvas.bubble.linger()
            gesture.finish()

    def cancel(self) -> None:
        self._canvas.bubble.dismiss()
        if gesture := self._end():
            gesture.cancel()

    def _end(self) -> Gesture | None:
        gesture, self.gesture, self._press = self.gesture, None, None
        self._edge_panning.stop()
        self._judging.cancel()
        self._canvas.viewport().unsetCursor()
        self._canvas.viewport().update()
        return gesture

    def _gesture_for(self, press: _Press) -> Gesture | None:
        canvas = self._canvas
        if press.button == Qt.MouseButton.RightButton:
            return None
        if press.button == Qt.MouseButton.MiddleButton or self.space_held or canvas.read_only:
            return PanGesture(canvas, press.point)
        match press.hit:
            case Socket(node, port) as socket:
                held = [key for key in canvas.document.selection.wires if port is None and key.target == node]
                return pick_up(canvas, held[0], press.point) if held else WireGesture(canvas, socket)
            case WireKey() as wire:
                return pick_up(canvas, wire, press.point)
            case NodeHit(node, NodePart.GRIP):
                return ResizeGesture(canvas, node, press.point)
            case NodeHit(node, part) if part is not NodePart.INSIDE:
                selection = canvas.document.selection.nodes
                if node not in selection:
                    canvas.select({node} | (selection if press.adding else set()))
                return MoveGesture(canvas, node, press.point)
        return RubberBandGesture(canvas, press.point, adding=press.adding)

    def _click(self, press: _Press) -> None:
        canvas, before = self._canvas, self._canvas.document.selection
        nodes, wires = (before.nodes, before.wires) if press.adding else (frozenset(), frozenset())
        match press.hit:
            case NodeHit(node, NodePart.BREAKPOINT):
                canvas.breakpoint_clicked.emit(node)
            case NodeHit(node, NodePart.FOLD):
                canvas.toggle_collapsed([node])
            case NodeHit(node, NodePart.ROUND_BEFORE | NodePart.ROUND_AFTER as part):
                canvas.pick_round(node, 1 if part is NodePart.ROUND_AFTER else -1)
            case NodeHit(node, part) if part in COUNTED:
                canvas.pick_round_in(node, COUNTED[part])
            case NodeHit(node, _) | Socket(node, _):
                canvas.select(nodes ^ {node}, wires)
            case WireKey() as wire:
                canvas.select(nodes, wires ^ {wire})
            case None:
                canvas.select(nodes, wires)

    def _hover(self, position: QPointF) -> None:
        canvas = self._canvas
        hit = hit_at(canvas.flow_scene, canvas.scene_point(position))
        if not canvas.read_only:
            canvas.flow_scene.set_hovered(hit.node if isinstance(hit, NodeHit | Socket) else None)
        canvas.viewport().setCursor(self._cursor_for(hit))

    def _cursor_for(self, hit: Hit) -> Qt.CursorShape:
        match hit:
            case NodeHit(_, part) if part in _BUTTONS:
                return Qt.CursorShape.PointingHandCursor
            case _ if self.space_held or self._canvas.read_only:
                return Qt.CursorShape.OpenHandCursor
            case NodeHit(_, NodePart.GRIP):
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

        room = self._canvas.viewport().size()
        step = QPointF(overshoot(self._position.x(), room.width()), overshoot(self._position.y(), room.height()))
        if not step.isNull():
            self._canvas.pan_by(step)
            self.drag_to(self._position, self._modifiers)
