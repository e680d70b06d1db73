"""The whole drawing as a few batches of shapes, for the minimap and for a canvas zoomed far out."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from loomwire_editor.canvas.items.strokes import faded, status_color
from loomwire_editor.canvas.scene import FlowScene
from loomwire_editor.document.geometry import is_note
from loomwire_editor.widgets.icons import kind_color
from loomwire_editor.widgets.theme import theme


class _Batch(NamedTuple):
    color: QColor
    rects: list[QRectF]


class Overview:
    """Of the scene as it is now. Make a new one when the scene is rearranged."""

    def __init__(self, scene: FlowScene) -> None:
        self._scene = scene

    def forget_wires(self) -> None:
        vars(self).pop("_lines", None)

    def paint_nodes(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for color, rects in self._batches:
            painter.setBrush(color)
            painter.drawRects(rects)

    def paint_all(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(theme().wire, 0))
        painter.drawLines(self._lines)
        self.paint_nodes(painter)
        outline = QPen(theme().text, 2)
        outline.setCosmetic(True)
        painter.setPen(outline)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        items = (self._scene.nodes.get(name) for name in self._scene.sheet.selection.nodes)
        painter.drawRects([item.frame() for item in items if item and item.isVisible()])

    @cached_property
    def extent(self) -> QRectF:
        return self._scene.drawing_rect()

    @cached_property
    def _lines(self) -> list[QLineF]:
        paths = (item.path for item in self._scene.wiring.items.values())
        return [QLineF(path.pointAtPercent(0), path.currentPosition()) for path in paths]

    @cached_property
    def _batches(self) -> list[_Batch]:
        plan, marks = self._scene.sheet.plan, self._scene.sheet.marks
        groups: dict[tuple[bool, str, bool], list[str]] = defaultdict(list)
        for name in plan.boxes.keys() - plan.hidden:
            status = marks.statuses.get(name) if marks else None
            groups[name not in plan.loops, status or plan.nodes[name].kind, bool(status)].append(name)
        return [
            _Batch(self._color(names[0]), [QRectF(*plan.boxes[name]) for name in names])
            for _, names in sorted(groups.items())
        ]

    def _color(self, name: str) -> QColor:
        plan, marks = self._scene.sheet.plan, self._scene.sheet.marks
        color = kind_color(plan.nodes[name].kind)
        if name in plan.loops or is_note(plan.settings[name]):
            return faded(color, 0.16)
        if marks is None:
            return theme().tint(color, 0.7)
        return status_color(marks.statuses[name]) if name in marks.statuses else theme().border
