"""Where a dragged node would land: in which loop, and on which wire."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from loomwire_editor.canvas.gestures.gesture import outline
from loomwire_editor.canvas.hits import region_at, wire_at
from loomwire_editor.canvas.items.strokes import faded
from loomwire_editor.canvas.scene import FlowScene
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import WireKey

_SPLICE_REACH = 18


class Landing(NamedTuple):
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


def landing_at(scene: FlowScene, point: QPointF, *, splices: bool, carried: Collection[str] = ()) -> Landing:
    region = region_at(scene, point, without=carried)
    wire = wire_at(scene, point, _SPLICE_REACH) if splices else None
    if wire and wire.source not in carried and scene.sheet.plan.region_after(wire.source, wire.port) == region:
        return Landing(region, wire)
    return Landing(region)
