"""The canvas widget: it pans and zooms over a flow and, unless it is read-only, edits it.

It hands the pointer to `pointer` and `gestures`, and keys and menus to `actions`.
"""

from collections.abc import Collection, Sequence
from math import ceil

from PySide6.QtCore import QEasingCurve, QEvent, QPoint, QPointF, QRect, QRectF, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
    QResizeEvent,
    QShowEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsView, QToolTip

from loomwire_editor.canvas.actions import add_canvas_actions, open_menu
from loomwire_editor.canvas.adding import add_after_selection
from loomwire_editor.canvas.gestures import DropGesture, dragged_kind
from loomwire_editor.canvas.hits import hit_at
from loomwire_editor.canvas.list_drop import ListDropGesture
from loomwire_editor.canvas.node_items import RADIUS
from loomwire_editor.canvas.overlays import EDGE, Minimap, RefusalBubble, ZoomBar
from loomwire_editor.canvas.overview import OVERVIEW_BELOW, Overview
from loomwire_editor.canvas.painting import draw_line, font
from loomwire_editor.canvas.picker import Picker, PickerChoice
from loomwire_editor.canvas.pointer import MouseHandler
from loomwire_editor.canvas.scene import FlowScene
from loomwire_editor.canvas.scene_state import SceneState
from loomwire_editor.canvas.tooltips import tooltip_for
from loomwire_editor.document.arrangement import Arrangement
from loomwire_editor.document.decorations import RunDecorations
from loomwire_editor.document.document import Document, Selection, Viewpoint
from loomwire_editor.document.edits import Addable, EditResult, Socket
from loomwire_editor.value_viewer.references import reference_in
from loomwire_editor.widgets.actions import ActionRegistry
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import Flow, WireKey
from loomwire_engine.store.statuses import RoundPhase
from loomwire_engine.validation import Finding
from loomwire_i18n import tr

MIN_ZOOM, MAX_ZOOM = 0.02, 3.0
_LEGIBLE_ZOOM = 0.6
_ZOOM_PER_STEP = 1.25
_CACHE_KB = 32 * 1024  # for each device pixel to a point: Qt's 10 MB hold only 30 cards on a HiDPI screen
_NOTCH, _ZOOM_PER_NOTCH, _PIXELS_PER_NOTCH = 120, 1.15, 80

HEAD = QSizeF(260, 140)  # as much of a loop as has to be seen

_DOT, _GAP = 2, 20
_DOTS_FROM_ZOOM = 0.5


class Canvas(QGraphicsView):
    """The view of one document, in the Design view or, read-only, on the page of a run."""

    viewport_changed = Signal()  # what is in view has changed
    edit_requested = Signal(str)  # node id
    round_picked = Signal(str, int)  # loop id, round
    breakpoint_clicked = Signal(str)  # node id
    credential_pasted = Signal(str, object)  # node id, PastedCredential
    interrupted = Signal()
    collapsed_changed = Signal()  # a loop was collapsed or opened

    def __init__(self, document: Document, *, read_only: bool = False) -> None:
        super().__init__()
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), round(_CACHE_KB * self.devicePixelRatio() ** 2)))
        self.flow_scene = FlowScene(document, parent=self)
        self.overview = Overview(self.flow_scene)
        self.opens_at: Viewpoint | None = None
        self._was_shown = False
        self._last_looked_at = QRectF()
        self.setScene(self.flow_scene)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setInteractive(False)  # items take no events: gestures do
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.flow_scene.rearranged.connect(self._rebuild_overview)
        self.flow_scene.redrawn.connect(self._follow_scene)
        self._make_room(self.overview.extent)
        self.document, self.read_only = document, read_only
        self.pointer_position: QPointF | None = None  # in the viewport
        self.menu_point: QPointF | None = None  # in the scene
        self.node_actions: list[QAction] = []  # of others, for the context menu
        self.bubble, self.picker = RefusalBubble(self), Picker(self)
        self._springing = QVariantAnimation(self, duration=220, easingCurve=QEasingCurve(QEasingCurve.Type.OutCubic))
        self._springing.valueChanged.connect(self._repaint)
        self._springing.finished.connect(self._repaint)
        # What the picker offers was worked out for the flow as it was.
        document.changed.connect(self.picker.dismiss)
        self.setObjectName("run_canvas" if read_only else "canvas")
        self.setAccessibleName(tr("canvas.name"))
        self.setAcceptDrops(not read_only)
        self.viewport().setMouseTracking(True)
        self.mouse = MouseHandler(self)
        self.registry = ActionRegistry(self, Qt.ShortcutContext.WidgetShortcut)
        add_canvas_actions(self.registry, self)
        self._zoom_bar, self.minimap = ZoomBar(self), Minimap(self)

    # Panning, zooming and painting

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def scene_point(self, point: QPointF | QPoint) -> QPointF:
        return self.viewportTransform().inverted()[0].map(QPointF(point))

    def visible_rect(self) -> QRectF:
        return self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def zoom_to(self, zoom: float, at: QPointF | None = None) -> None:
        """What is under `at`, a point of the viewport, stays there."""
        at = QRectF(self.viewport().rect()).center() if at is None else at
        held = self.scene_point(at)
        zoom = max(min(MIN_ZOOM, self.zoom), min(MAX_ZOOM, zoom))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._make_room(self.visible_rect())
        self.pan_by(self.viewportTransform().map(held) - at)

    def zoom_in(self) -> None:
        self.zoom_to(self.zoom * _ZOOM_PER_STEP)

    def zoom_out(self) -> None:
        self.zoom_to(self.zoom / _ZOOM_PER_STEP)

    def actual_size(self) -> None:
        self.zoom_to(1)

    def pan_by(self, pixels: QPointF) -> None:
        for bar, step in ((self.horizontalScrollBar(), pixels.x()), (self.verticalScrollBar(), pixels.y())):
            bar.setValue(bar.value() + round(step))

    def fit(self) -> None:
        """Shows the whole drawing, at no more than its own size."""
        extent, room = self.overview.extent, self.viewport().rect()
        zoom = max(1e-6, min(1, room.width() / extent.width(), room.height() / extent.height()))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._make_room(extent)
        self.centerOn(extent.center())

    def bring_into_view(self, rect: QRectF) -> None:
        """Pans until a rectangle of the scene is visible, and not under the minimap or the zoom bar."""
        if self.zoom < OVERVIEW_BELOW:
            self.zoom_to(1)
        visible = self.visible_rect()
        # Of something larger than the view, its top left corner.
        part = QRectF(rect.topLeft(), rect.size().boundedTo(visible.size() * 0.7))
        if not visible.intersects(part):
            self.centerOn(part.center())
        elif not visible.contains(part):
            self.ensureVisible(part, 60, 60)
        head = QRectF(rect.topLeft(), rect.size().boundedTo(HEAD))
        seen = self.mapFromScene(head).boundingRect()
        for cover in (self.minimap, self._zoom_bar):
            if not cover.isHidden() and cover.geometry().intersects(seen):
                self.pan_by(QPointF(0, min(seen.bottom() - cover.y() + EDGE, seen.top() - EDGE)))
                return

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._was_shown:
            return
        self._was_shown = True
        if self.opens_at:
            self.zoom_to(self.opens_at.zoom)
            self._make_room(QRectF(self.opens_at.centre, QSizeF(1, 1)))
            self.centerOn(self.opens_at.centre)
        else:
            self._open_on_the_start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A drawing that was in view as a whole stays so when a bar takes room, for as long as it can be read."""
        super().resizeEvent(event)
        whole, room = self.overview.extent.adjusted(8, 8, -8, -8), self.viewport().rect()
        legible = min(room.width() / whole.width(), room.height() / whole.height()) >= _LEGIBLE_ZOOM
        if legible and self._last_looked_at.contains(whole) and not self.visible_rect().contains(whole):
            self.fit()
        self._zoom_bar.adjustSize()
        self._zoom_bar.move(EDGE, self.height() - self._zoom_bar.height() - EDGE)
        self.minimap.move(self.width() - self.minimap.width() - EDGE, self.height() - self.minimap.height() - EDGE)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = QPointF(event.angleDelta()) / _NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.zoom * _ZOOM_PER_NOTCH ** notches.y(), event.position())
            return
        step = notches * _PIXELS_PER_NOTCH if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
        sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not step.x()
        self.pan_by(-(QPointF(step.y(), 0) if sideways else step))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            tip = tooltip_for(self.state, hit_at(self.flow_scene, self.scene_point(event.pos())))
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        if event.type() == QEvent.Type.Leave:
            self.pointer_position = None
            self.flow_scene.set_hovered(None)
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_to(self.zoom * (1 + event.value()), event.position())
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        visible = self.visible_rect()
        if self.zoom >= OVERVIEW_BELOW:
            self.flow_scene.wiring.refine(visible)
            super().paintEvent(event)
        else:
            with QPainter(self.viewport()) as painter:
                painter.setTransform(self.viewportTransform())
                self.drawBackground(painter, visible)
                self.overview.paint_all(painter)
                self.drawForeground(painter, visible)
        # Qt has no signal for a change of the transform, and anyone may set it.
        if visible != self._last_looked_at:
            self._last_looked_at = visible
            self.viewport_changed.emit()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        _paint_grid(painter, rect)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._springing.state() == QVariantAnimation.State.Running:
            painter.setPen(QPen(theme().danger, 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self._springing.currentValue(), RADIUS, RADIUS)
        if self.mouse.gesture:
            self.mouse.gesture.paint(painter)
        elif len(self.arrangement.nodes) == 1 and not self.read_only:
            (only,) = self.flow_scene.nodes.values()
            line = QRectF(only.frame().topRight() + QPointF(28, 20), only.frame().topRight() + QPointF(700, 40))
            draw_line(painter, line, tr("canvas.first_step"), font(13), theme().muted)

    def _open_on_the_start(self) -> None:
        """The whole flow if it can be read that way, else its beginning."""
        self.fit()
        trigger = self.flow_scene.document.report.structure.trigger
        if trigger and (self.zoom < _LEGIBLE_ZOOM or len(self.flow_scene.nodes) == 1):
            self.zoom_to(1 if self.zoom == 1 else 0.8)
            start, whole, room = self.flow_scene.nodes[trigger].frame(), self.overview.extent, self.visible_rect()
            level = whole if whole.height() <= room.height() else start
            self.centerOn(start.left() - 60 + room.width() / 2, level.center().y())

    def _rebuild_overview(self) -> None:
        self.overview = Overview(self.flow_scene)
        self._make_room(self.overview.extent)
        self.viewport_changed.emit()

    def _follow_scene(self) -> None:
        self.overview.forget_wires()
        self.viewport().update()

    def _make_room(self, rect: QRectF) -> None:
        """The range of the scroll bars only grows, so that no edit makes the view jump."""
        margin = max(3000, 2 * self.visible_rect().width())
        needed = rect.united(self.overview.extent).adjusted(-margin, -margin, margin, margin)
        if not self.sceneRect().contains(needed):
            # Scroll bars count in 32 bits, at the highest zoom too.
            self.setSceneRect(needed.united(self.sceneRect()).intersected(QRectF(-3e8, -3e8, 6e8, 6e8)))

    # What gestures, actions and other views ask of it

    @property
    def state(self) -> SceneState:
        return self.flow_scene.state

    @property
    def arrangement(self) -> Arrangement:
        return self.state.arrangement

    @property
    def selected(self) -> list[str]:
        """The selected nodes, less those inside a selected loop."""
        return self.arrangement.outermost(self.document.selection.nodes)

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
        shown, rounds = self.state.decorations.rounds.get(loop, (0, 0)) if self.state.decorations else (0, 0)
        if 1 <= shown + steps <= rounds:
            self.round_picked.emit(loop, shown + steps)

    def pick_round_in(self, loop: str, phase: RoundPhase) -> None:
        if self.state.decorations and (number := self.state.decorations.next_round(loop, phase)):
            self.round_picked.emit(loop, number)

    def select(self, nodes: Collection[str] = (), wires: Collection[WireKey] = ()) -> None:
        self.document.select(Selection(frozenset(nodes), frozenset(wires)))

    def refusal_for(self, flow: Flow) -> Finding | None:
        """In a large flow a race is not waited for. It is listed as an error once the edit has been checked."""
        verdict = self.document.judge(flow)
        return verdict.result() if verdict.is_done else None

    def try_edit(self, name: str, edited: EditResult, near: QPointF | None = None) -> bool:
        """Makes the edit if the rules allow it, and else says why not, near a point of the scene."""
        if finding := self.refusal_for(edited.flow):
            self.refuse(finding, near)
            return False
        self.document.edit(name, edited.flow)
        self.select(edited.nodes)
        return True

    def refuse(self, finding: Finding, near: QPointF | None = None) -> None:
        self.bubble.say(finding, self._spot(near))
        self.bubble.linger()

    def ask(self, prompt: str, choices: Sequence[PickerChoice], near: QPointF | None = None) -> None:
        self.picker.offer(prompt, choices, self._spot(near))

    def spring_back(self, dropped: QRectF, home: QRectF) -> None:
        """Animates an outline back to where a refused drag began. The nodes themselves are there at once."""
        self._springing.setStartValue(dropped)
        self._springing.setEndValue(home)
        self._springing.start()

    def reveal(self, node_id: str) -> None:
        """Selects a node and brings it into view, opening the loops around it."""
        if node_id in self.arrangement.nodes:
            self._uncover(node_id)
            self.select([node_id])
            self.bring_into_view(self.flow_scene.nodes[node_id].frame())

    def reveal_wire(self, key: WireKey) -> None:
        ends = [name for name in (key.source, key.target) if name in self.arrangement.nodes]
        if len(ends) == 1:
            self.reveal(ends[0])  # a wire to nowhere is not drawn
        elif ends:
            self._uncover(*ends)
            self.select(wires=[key])
            self.bring_into_view(self.flow_scene.wiring.items[key].boundingRect())

    def toggle_collapsed(self, loops: Collection[str]) -> None:
        self.flow_scene.set_collapsed(self.arrangement.collapsed.symmetric_difference(loops))
        selection = self.document.selection
        self.select(selection.nodes - self.arrangement.hidden, list(filter(self.state.is_shown, selection.wires)))
        self.collapsed_changed.emit()

    def port_point(self, node: str, port: str | None) -> QPoint:
        """A port's position in the viewport. With None for a port, that of the node's input."""
        return self.mapFromScene(self.flow_scene.socket_point(Socket(node, port)))

    def add_node(self, kind: Addable) -> None:
        """Adds a node after the selected one and wired from its first free port, or else in view."""
        add_after_selection(self, kind)

    def show_run(self, decorations: RunDecorations | None) -> None:
        self.flow_scene.set_decorations(decorations)
        self.registry.refresh()

    def bring_node_into_view(self, node: str) -> None:
        if item := self.flow_scene.nodes.get(node):
            self.bring_into_view(item.frame())

    def node_rect(self, node: str) -> QRect:
        """A node's rectangle in the viewport."""
        return self.viewportTransform().mapRect(self.flow_scene.nodes[node].frame()).toRect()

    def _uncover(self, *names: str) -> None:
        if around := self.arrangement.collapsed & {
            loop for name in names for loop in self.arrangement.regions.around(name)
        }:
            self.toggle_collapsed(around)

    def _spot(self, point: QPointF | None) -> QPoint:
        """Where to show a popup: at the point, or else below the selection, or else high in the middle of the view."""
        if point is None and (selected := self.selected):
            point = self.flow_scene.nodes[selected[0]].frame().bottomLeft()
        return QPoint(self.width() // 2 - 180, self.height() // 6) if point is None else self.mapFromScene(point)

    def _repaint(self) -> None:
        self.viewport().update()

    # Input

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouse.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer_position = event.position()
        self.mouse.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouse.release(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouse.double_click(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        open_menu(self, self.registry, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.mouse.space_held = True
        elif event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.mouse.gesture or self.bubble.finding:
            self.interrupt()
        else:
            self.select()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.mouse.space_held = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.mouse.space_held = False
        if event.reason() == Qt.FocusReason.ActiveWindowFocusReason:
            self.interrupt()  # the release will go to another window

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        kind = None if self.read_only else dragged_kind(event.mimeData())
        if kind:
            self.interrupt()
            self.mouse.begin(DropGesture(self, kind))
        elif not self.read_only and (reference := reference_in(event.mimeData())) and reference.gives_list:
            self.interrupt()
            self.mouse.begin(ListDropGesture(self, reference))
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._drag_to(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.interrupt()

    def dropEvent(self, event: QDropEvent) -> None:
        self._drag_to(event)
        self.mouse.finish()

    def _drag_to(self, event: QDropEvent) -> None:
        """Follows a dragged kind. Anything else, such as a file, is left for the window."""
        event.setAccepted(isinstance(self.mouse.gesture, DropGesture))
        if event.isAccepted():
            self.mouse.drag_to(event.position(), event.modifiers())


def _paint_grid(painter: QPainter, rect: QRectF) -> None:
    painter.fillRect(rect, theme().canvas)
    to_view = painter.worldTransform()
    if to_view.m11() < _DOTS_FROM_ZOOM:
        return
    # One row of dots is drawn and then copied, which spares thousands of points a frame.
    row, left = _dot_row(rect, to_view.m11(), painter.device().devicePixelRatio()), to_view.map(rect.topLeft()).x()
    painter.resetTransform()
    for number in range(int(rect.top() // _GAP), int(rect.bottom() // _GAP) + 2):
        painter.drawPixmap(round(left), round(to_view.m22() * (number * _GAP - _DOT / 2) + to_view.dy()), row)
    painter.setWorldTransform(to_view)


def _dot_row(rect: QRectF, zoom: float, ratio: float) -> QPixmap:
    row = QPixmap(ceil(rect.width() * zoom * ratio), ceil(_DOT * zoom * ratio))
    row.fill(theme().canvas)
    dots = QPen(theme().grid, _DOT, c=Qt.PenCapStyle.FlatCap)
    dots.setDashPattern([1, _GAP / _DOT - 1])
    with QPainter(row) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom * ratio, zoom * ratio)
        painter.setPen(dots)
        painter.drawLine(QPointF(-(rect.left() % _GAP) - _DOT / 2, _DOT / 2), QPointF(rect.width(), _DOT / 2))
    row.setDevicePixelRatio(ratio)
    return row
