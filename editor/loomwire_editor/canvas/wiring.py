"""A scene's wires, and the way that each takes around the cards."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsScene

from loomwire_editor.canvas.items.node import NodeItem
from loomwire_editor.canvas.items.note import NoteItem
from loomwire_editor.canvas.items.wire import WireItem, curve
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.document.boxes import Box
from loomwire_editor.document.edits import Socket
from loomwire_engine.flow import WireKey

_AT_ONCE = 150  # with more wires to route than this, each waits until it comes into view
_NEAR = QMarginsF(20, 20, 20, 20)
_DETOUR = QMarginsF(200, 200, 200, 200)  # how far from its way a wire looks for cards to avoid
_MOST_SEARCHES = 8
_PER_FRAME = 60
_AHEAD = QMarginsF(100, 100, 100, 100)  # beyond the view, so that few frames of a pan have to look
# On screen, a longer wire keeps its plain curve: to look at every card on its way would stall the view.
_LONGEST_ROUTED = 12_000
_MOST_OBSTACLES = 200


class Wiring:
    def __init__(self, scene: QGraphicsScene, sheet: Sheet, nodes: Mapping[str, NodeItem]) -> None:
        self._scene, self._sheet, self._nodes, self._lazy = scene, sheet, nodes, sheet.on_screen
        self.items: dict[WireKey, WireItem] = {}
        self._rough: set[WireKey] = set()  # drawn straight, and not yet around the cards
        self._refined = QRectF()  # no rough wire lies here

    def drop_gone(self) -> None:
        shown, wires = self._sheet.is_shown, self._sheet.plan.wires
        for key in [key for key in self.items if key not in wires or not shown(key)]:
            self._scene.removeItem(self.items.pop(key))
            self._rough.discard(key)

    def follow(self, changed: Collection[str], ground: Sequence[Box]) -> None:
        """After the `changed` nodes have taken their places. `ground` is where moved nodes stood and stand."""
        self._refined = QRectF()
        if len(ground) > _AT_ONCE:
            self._rough.update(self.items)
        else:
            self._rough.update(item.key for box in ground for item in self.within(QRectF(*box) + _NEAR))
        self.stretch([key for key in self.items if key.source in changed or key.target in changed])
        self._route_if_few()

    def add_missing(self) -> None:
        self.add([key for key in self._sheet.plan.wires if key not in self.items])
        self._route_if_few()

    def add(self, keys: Iterable[WireKey]) -> None:
        """They get their detours when they are first in view."""
        for key in filter(self._sheet.is_shown, keys):
            self.items[key] = WireItem(self._sheet, key)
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
        item = self._nodes[socket.node]
        return item.pos() + item.offset(socket)

    def way_round(self, start: QPointF, end: QPointF, region: str | None, *, downward: bool) -> QPainterPath:
        """A detour that leaves the area searched for cards may meet others there, so the area grows to hold it."""
        area = QRectF(start, end).normalized() + _DETOUR
        path = curve(start, end, self._obstacles(area, region), downward=downward)
        for _ in range(_MOST_SEARCHES):
            if area.contains(path.boundingRect() + _NEAR):
                break
            area |= path.boundingRect() + _DETOUR
            if obstacles := self._obstacles(area, region):
                path = curve(start, end, obstacles, downward=downward)
        return path

    def _obstacles(self, around: QRectF, region: str | None) -> list[Box]:
        parents = self._sheet.plan.regions.parents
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
        regions = self._sheet.plan.region_after
        paths = [self.way_round(*self._ends(key), regions(*key[:2]), downward=self._is_downward(key)) for key in keys]
        for key, path in zip(keys, paths, strict=True):
            if path != self.items[key].path:
                self.items[key].set_path(path)

    def _ends(self, key: WireKey) -> tuple[QPointF, QPointF]:
        return self.socket_point(Socket(key.source, key.port)), self.socket_point(Socket(key.target, None))

    def _is_downward(self, key: WireKey) -> bool:
        return self._sheet.is_failure(Socket(key.source, key.port))
