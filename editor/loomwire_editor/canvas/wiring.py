"""A scene's wires, and the way that each takes around the cards."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QGraphicsScene

from loomwire_editor.canvas.items.node import NodeItem
from loomwire_editor.canvas.items.note import NoteItem
from loomwire_editor.canvas.items.wire import WireItem, curve
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.document.boxes import Box
from loomwire_editor.document.edits import Socket
from loomwire_engine.flow import WireKey

_AT_ONCE = 150  # with more wires to route than this, each waits until it comes into view
_DETOUR = 200  # how far from the straight way a wire looks for cards to avoid
_PER_FRAME = 60
# On screen, a longer wire keeps its plain curve: to look at every card on its way would stall the view.
_LONGEST_ROUTED = 12_000
_MOST_OBSTACLES = 200


class Wiring:
    def __init__(self, scene: QGraphicsScene, sheet: Sheet, nodes: Mapping[str, NodeItem], *, lazy: bool) -> None:
        self._scene, self._sheet, self._nodes, self._lazy = scene, sheet, nodes, lazy
        self.items: dict[WireKey, WireItem] = {}
        self._rough: set[WireKey] = set()  # drawn straight, and not yet around the cards

    def follow(self, changed: Collection[str], ground: Sequence[Box]) -> None:
        """After the `changed` nodes have taken their places. `ground` is where moved nodes stood and stand."""
        shown = dict.fromkeys(filter(self._sheet.is_shown, self._sheet.plan.wires))
        for key in self.items.keys() - shown.keys():
            self._scene.removeItem(self.items.pop(key))
        self._rough &= shown.keys()
        if len(ground) > _AT_ONCE:
            self._rough.update(filter(self._is_routed, self.items))
        else:
            near = {item.key for box in ground for item in self.within(QRectF(*box.padded(20, 20)))}
            self._rough.update(filter(self._is_routed, near))
        new = [key for key in shown if key not in self.items]
        stretched = [key for key in self.items if key.source in changed or key.target in changed]
        self.items.update((key, WireItem(self._sheet, key)) for key in new)
        self.stretch([*stretched, *new])
        for key in new:
            self._scene.addItem(self.items[key])
        if not self._lazy or len(self._rough) <= _AT_ONCE:
            self._route(list(self._rough))

    def stretch(self, keys: Iterable[WireKey]) -> None:
        """Joins the wires' ends where their nodes stand now, and leaves the detours for `refine`."""
        for key in keys:
            self.items[key].setPos(0, 0)
            self._draw(key, ())
            if self._is_routed(key):
                self._rough.add(key)

    def refine(self, rect: QRectF) -> None:
        """Routes some of the wires in view. Their new shapes ask for the next frame, which routes more."""
        if self._rough:
            keys = [item.key for item in self.within(rect) if item.key in self._rough and item.pos().isNull()]
            self._route(keys[:_PER_FRAME])

    def within(self, rect: QRectF) -> list[WireItem]:
        found = self._scene.items(rect, Qt.ItemSelectionMode.IntersectsItemBoundingRect)
        return [item for item in found if isinstance(item, WireItem)]

    def socket_point(self, socket: Socket) -> QPointF:
        item = self._nodes[socket.node]
        return item.pos() + item.offset(socket)

    def obstacles(self, start: QPointF, end: QPointF, region: str | None) -> list[Box]:
        around = QRectF(start, end).normalized().adjusted(-_DETOUR, -_DETOUR, _DETOUR, _DETOUR)
        parents = self._sheet.plan.regions.parents
        boxes = [
            Box(item.x(), item.y(), item.rect.width(), item.rect.height())
            for item in self._scene.items(around, Qt.ItemSelectionMode.IntersectsItemBoundingRect)
            if isinstance(item, NodeItem) and not isinstance(item, NoteItem) and parents[item.node_id] == region
        ]
        return sorted(boxes) if len(boxes) <= _MOST_OBSTACLES else []

    def _is_routed(self, key: WireKey) -> bool:
        rect = self.items[key].boundingRect()
        return not self._lazy or rect.width() + rect.height() <= _LONGEST_ROUTED

    def _route(self, keys: list[WireKey]) -> None:
        # All the look-ups come first: the scene's index is rebuilt after each change of shape.
        regions = self._sheet.plan.region_after
        found = {key: self.obstacles(*self._ends(key), regions(key.source, key.port)) for key in keys}
        for key, obstacles in found.items():
            self._draw(key, obstacles)
        self._rough -= found.keys()

    def _ends(self, key: WireKey) -> tuple[QPointF, QPointF]:
        return self.socket_point(Socket(key.source, key.port)), self.socket_point(Socket(key.target, None))

    def _draw(self, key: WireKey, obstacles: Sequence[Box]) -> None:
        downward = self._sheet.is_failure(Socket(key.source, key.port))
        self.items[key].set_path(curve(*self._ends(key), obstacles, downward=downward))
