"""Dragging nodes: about the canvas, into and out of loops, and onto wires."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from loomwire_editor.canvas.gestures.gesture import Gesture
from loomwire_editor.canvas.gestures.guides import snap
from loomwire_editor.canvas.gestures.landing import Landing, landing_at
from loomwire_editor.canvas.hits import region_at
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import edits
from loomwire_editor.document.boxes import bounds
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import Flow
from loomwire_engine.validation import Finding
from loomwire_i18n import tr

_SNAP_PIXELS = 6
_MOST_NEIGHBOURS = 300
_LIFT = 10  # above all that stays where it is


class Move(Gesture):
    def __init__(self, stage: Stage, grabbed: str, start: QPointF) -> None:
        super().__init__(stage)
        plan = self._plan = stage.plan
        self._start, self._names = start, stage.selected
        self._carried = set(plan.with_contents(self._names))
        self._lead = next(name for name in (grabbed, *plan.regions.around(grabbed)) if name in self._names)
        self._home = plan.regions.parents[self._lead]
        near = (item.node_id for item in self.scene.nodes_in(stage.visible_rect()))
        self._neighbours = [plan.boxes[name] for name in near if name not in self._carried][:_MOST_NEIGHBOURS]
        wires = self.scene.wiring.items
        self._inner = [item for key, item in wires.items() if {key.source, key.target} <= self._carried]
        self._stretched = [key for key in wires if (key.source in self._carried) != (key.target in self._carried)]
        self._splices = not self._names[1:] and not self._stretched and edits.can_splice(plan.settings[self._lead])

        self._by, self._landing = (0.0, 0.0), Landing(self._home)
        self._into: dict[str | None, str | None] = {}
        self._guides: list[QLineF] = []
        self._judged: dict[object, Finding | None] = {}
        for item in (*(self.scene.nodes[name] for name in self._carried), *self._inner):
            item.setZValue(item.zValue() + _LIFT)

    def move(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        first, pull = self._plan.boxes[self._lead], point - self._start
        box, self._guides = first.moved(round(pull.x()), round(pull.y())), []
        if not modifiers & Qt.KeyboardModifier.AltModifier:
            box, self._guides = snap(box, self._neighbours, _SNAP_PIXELS / max(self.stage.zoom, 0.5))
        self._by = box.x - first.x, box.y - first.y
        # A loop is too large for its middle to say where it is meant to go.
        aim = point if self._lead in self._plan.loops else QPointF(*box.centre)
        self._landing = landing_at(self.scene, aim, splices=self._splices, carried=self._carried)
        self._into = self._other_regions() | {self._home: self._landing.region}
        self.refusal = self._judge()

        for name in self._carried:
            self.scene.nodes[name].setPos(*self._plan.boxes[name].moved(*self._by).corner)
        for item in self._inner:
            item.setPos(*self._by)
        self.scene.wiring.stretch(self._stretched)

    def finish(self) -> None:
        dropped = self.scene.nodes[self._lead].frame()
        self.cancel()
        if self.refusal:
            self.stage.spring_back(dropped, self.scene.nodes[self._lead].frame())
        elif self._landing.wire:
            self.stage.document.edit(tr("canvas.edit.splice", node=self.stage.sheet.title(self._lead)), self._flow())
        elif any(self._by):
            self.stage.document.edit(tr("canvas.edit.move", count=len(self._names)), self._flow())

    def cancel(self) -> None:
        for item in self._inner:
            item.setZValue(0)
        self.scene.put_back(self._carried)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(theme().accent, 0, Qt.PenStyle.DashLine))
        painter.drawLines(self._guides)
        dragged = QRectF(*self._plan.boxes[self._lead].moved(*self._by))
        self._landing.paint(painter, self.scene, dragged, refused=bool(self.refusal))

    def _other_regions(self) -> dict[str | None, str | None]:
        """Where the selected nodes of other loops go, each loop's together."""
        parents, found = self._plan.regions.parents, {}
        for region in {parents[name] for name in self._names} - {self._home}:
            whole = bounds(self._plan.boxes[name] for name in self._names if parents[name] == region)
            found[region] = region_at(self.scene, QPointF(*whole.moved(*self._by).centre), without=self._carried)
        return found

    def _judge(self) -> Finding | None:
        crossings = frozenset((old, new) for old, new in self._into.items() if old != new)
        question = crossings, self._landing.wire
        if any(question) and question not in self._judged:
            self._judged[question] = self.stage.objection(self._flow())
        return self._judged.get(question)

    def _flow(self) -> Flow:
        if self._landing.wire:
            return edits.splice_node(self._plan, self._lead, self._by, self._landing.wire)
        return edits.move_nodes(self._plan, self._names, self._by, self._into)
