"""The scene's items for wires, and the layer that keeps them routed around the cards."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from loomwire_editor.canvas.layout import route
from loomwire_editor.canvas.node_items import NodeItem, NoteItem
from loomwire_editor.canvas.painting import BADGE_RADIUS, PORT_RADIUS, BoundedItem, draw_badge, draw_line, font, square
from loomwire_editor.canvas.scene_state import SceneState
from loomwire_editor.document.boxes import Box
from loomwire_editor.document.edits import Socket
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import Point, WireKey

# Long antialiased lines wider than a pixel are 12 times slower to draw.
_HAIRLINE_BELOW_ZOOM, _HAIRLINE_OVER_LENGTH = 0.5, 5000
_LARGEST_CACHED = 60_000  # of the area around a wire; copying a larger pixmap costs more than drawing the line
_CACHED, _UNCACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache, QGraphicsItem.CacheMode.NoCache

_AT_ONCE = 150  # with more wires to route than this, each waits until it comes into view
_NEAR = QMarginsF(20, 20, 20, 20)
_DETOUR = QMarginsF(200, 200, 200, 200)  # how far from its way a wire looks for cards to avoid
_MOST_SEARCHES = 8
_PER_FRAME = 60
_AHEAD = QMarginsF(100, 100, 100, 100)  # beyond the view, so that few frames of a pan have to look
# On screen, a longer wire keeps its plain curve: to look at every card on its way would stall the view.
_LONGEST_ROUTED = 12_000
_MOST_OBSTACLES = 200
_NO_PATH = QPainterPath()


def curve(start: Point, end: Point, obstacles: Sequence[Box] = (), *, downward: bool = False) -> QPainterPath:
    """A wire's path from the rim of one port to the rim of the other."""
    start = (start[0], start[1] + PORT_RADIUS) if downward else (start[0] + PORT_RADIUS, start[1])
    first, *rest = route(start, (end[0] - PORT_RADIUS, end[1]), obstacles, downward=downward)
    path = QPainterPath()
    path.moveTo(*first)
    for place in range(0, len(rest), 3):
        path.cubicTo(*rest[place], *rest[place + 1], *rest[place + 2])
    return path


class WireItem(BoundedItem):
    """The item of one wire."""

    def __init__(self, state: SceneState, key: WireKey) -> None:
        super().__init__()
        self.state, self.key = state, key
        self.path = _NO_PATH
        self._chip: QRectF | None = None

    def set_path(self, path: QPainterPath) -> None:
        self.path, self._chip = path, None
        margin = BADGE_RADIUS + 3
        bounds = path.boundingRect().adjusted(-margin, -margin, margin, margin)
        self.setRect(bounds)
        small = self.state.on_screen and bounds.width() * bounds.height() <= _LARGEST_CACHED
        self.setCacheMode(_CACHED if small else _UNCACHED)  # which also drops the pixmap of the old shape

    def passes(self, point: QPointF, within: float) -> bool:
        stroker = QPainterPathStroker()
        stroker.setWidth(2 * within)
        return stroker.createStroke(self.path).contains(point)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        pen = self._pen()
        far = self.state.on_screen and painter.worldTransform().m11() < _HAIRLINE_BELOW_ZOOM
        long = self.state.on_screen and self.rect().width() + self.rect().height() > _HAIRLINE_OVER_LENGTH
        if far or long:
            pen.setWidth(0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not long)
        painter.strokePath(self.path, pen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if findings := self.state.findings.get(self.key):
            draw_badge(painter, self.path.pointAtPercent(0.5), findings[0].severity)
        elif not far and (turn := self.state.turns.get(self.key)):
            self._paint_turn(painter, turn, pen.color(), widget)

    def _pen(self) -> QPen:
        state, colors = self.state, theme()
        failing = state.is_failure(Socket(self.key.source, self.key.port))
        style = Qt.PenStyle.DashLine if failing else Qt.PenStyle.SolidLine
        if self.key in state.selection.wires:
            return QPen(colors.accent, 2.5, style)
        if state.decorations is None or not state.is_of_run(self.key):
            return QPen(colors.wire, 1.5, style)
        if self.key[:2] in state.decorations.taken:
            return QPen(colors.danger if failing else colors.success, 2.5, style)
        return QPen(colors.border, 1.5, style)

    def _paint_turn(self, painter: QPainter, turn: int, color: QColor, widget: QWidget | None) -> None:
        if self._chip is None:
            # Near its target, where the wires of one port have parted.
            length = self.path.length()
            self._chip = square(self.path.pointAtPercent(self.path.percentAtLength(max(length / 2, length - 24))), 16)
        chip = self._chip
        if widget and not painter.worldTransform().mapRect(chip).intersects(QRectF(widget.rect())):
            return
        painter.setPen(QPen(color, 1))
        painter.setBrush(theme().surface)
        painter.drawEllipse(chip)
        label = chip.adjusted(-6, 0, 6, 0)
        draw_line(painter, label, str(turn), font(10, strong=True), theme().text, Qt.AlignmentFlag.AlignHCenter)


class WireLayer:
    """Holds a scene's wire items, and routes each around the cards."""

    def __init__(self, scene: QGraphicsScene, state: SceneState, nodes: Mapping[str, NodeItem]) -> None:
        self._scene, self._state, self._nodes, self._lazy = scene, state, nodes, state.on_screen
        self.items: dict[WireKey, WireItem] = {}
        self._rough: set[WireKey] = set()  # drawn straight, and not yet around the cards
        self._refined = QRectF()  # no rough wire lies here

    def drop_gone(self) -> None:
        shown, wires = self._state.is_shown, self._state.arrangement.wires
        for key in [key for key in self.items if key not in wires or not shown(key)]:
            self._scene.removeItem(self.items.pop(key))
            self._rough.discard(key)

    def follow(self, changed: Collection[str], areas: Sequence[Box]) -> None:
        """Reroutes after the `changed` nodes have moved. `areas` are where they stood and where they stand."""
        self._refined = QRectF()
        if len(areas) > _AT_ONCE:
            self._rough.update(self.items)
        else:
            self._rough.update(item.key for box in areas for item in self.within(QRectF(*box) + _NEAR))
        self.stretch([key for key in self.items if key.source in changed or key.target in changed])
        self._route_if_few()

    def add_missing(self) -> None:
        self.add([key for key in self._state.arrangement.wires if key not in self.items])
        self._route_if_few()

    def add(self, keys: Iterable[WireKey]) -> None:
        """Adds items for wires. They are routed round the cards when they are first in view."""
        for key in filter(self._state.is_shown, keys):
            self.items[key] = WireItem(self._state, key)
            self.stretch([key])
            self._scene.addItem(self.items[key])

    def stretch(self, keys: Iterable[WireKey]) -> None:
        """Joins the wires' ends where their nodes stand now, and leaves the detours for `refine`."""
        for key in keys:
            self.items[key].setPos(0, 0)
            self.items[key].set_path(curve(*self._ends(key), (), downward=self._is_downward(key)))
            self._rough.add(key)
            self._refined = QRectF()

    def refine(self, rect: QRectF) -> None:
        """Routes some of the wires in view, and asks for another frame if there are more."""
        if self._rough and not self._refined.contains(rect):
            area = rect + _AHEAD
            keys = [item.key for item in self.within(area) if item.key in self._rough and item.pos().isNull()]
            self._route(keys[:_PER_FRAME])
            if keys[_PER_FRAME:]:
                self._scene.update(rect)
            else:
                self._refined = area

    def within(self, rect: QRectF) -> list[WireItem]:
        found = self._scene.items(rect, Qt.ItemSelectionMode.IntersectsItemBoundingRect)
        return [item for item in found if isinstance(item, WireItem)]

    def socket_point(self, socket: Socket) -> QPointF:
        return QPointF(*self._place_of(socket.node, socket.port))

    def _place_of(self, node: str, port: str | None) -> Point:
        """In plain numbers, since making Qt's points for thousands of wires shows when a file opens."""
        item = self._nodes[node]
        across, down = item.place_of(port)
        return item.x() + across, item.y() + down

    def way_round(self, start: Point, end: Point, region: str | None, *, downward: bool) -> QPainterPath:
        """A detour that leaves the area searched for cards may meet others there, so the area grows to hold it."""
        area = QRectF(QPointF(*start), QPointF(*end)).normalized() + _DETOUR
        path = curve(start, end, self._obstacles(area, region), downward=downward)
        for _ in range(_MOST_SEARCHES):
            if area.contains(path.boundingRect() + _NEAR):
                break
            area |= path.boundingRect() + _DETOUR
            if obstacles := self._obstacles(area, region):
                path = curve(start, end, obstacles, downward=downward)
        return path

    def _obstacles(self, around: QRectF, region: str | None) -> list[Box]:
        parents = self._state.arrangement.regions.parents
        boxes = [
            Box(item.x(), item.y(), item.body.width(), item.body.height())
            for item in self._scene.items(around, Qt.ItemSelectionMode.IntersectsItemBoundingRect)
            if isinstance(item, NodeItem) and not isinstance(item, NoteItem) and parents[item.node_id] == region
        ]
        return sorted(boxes) if len(boxes) <= _MOST_OBSTACLES else []

    def _is_routed(self, key: WireKey) -> bool:
        rect = self.items[key].boundingRect()
        return not self._lazy or rect.width() + rect.height() <= _LONGEST_ROUTED

    def _route_if_few(self) -> None:
        if not self._lazy or len(self._rough) <= _AT_ONCE:
            self._route(list(self._rough))

    def _route(self, keys: list[WireKey]) -> None:
        self._rough.difference_update(keys)
        keys = list(filter(self._is_routed, keys))
        # All the look-ups come first: the scene's index is updated after each change of shape.
        regions = self._state.arrangement.region_after
        paths = [self.way_round(*self._ends(key), regions(*key[:2]), downward=self._is_downward(key)) for key in keys]
        for key, path in zip(keys, paths, strict=True):
            if path != self.items[key].path:
                self.items[key].set_path(path)

    def _ends(self, key: WireKey) -> tuple[Point, Point]:
        return self._place_of(key.source, key.port), self._place_of(key.target, None)

    def _is_downward(self, key: WireKey) -> bool:
        return self._state.is_failure(Socket(key.source, key.port))
