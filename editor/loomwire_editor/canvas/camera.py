"""A view that pans and zooms over a flow's scene, and draws less of it from far away."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmapCache,
    QResizeEvent,
    QShowEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsView

from loomwire_editor.canvas.ground import paint_ground
from loomwire_editor.canvas.overview import Overview
from loomwire_editor.canvas.scene import FlowScene
from loomwire_editor.document.document import Document
from loomwire_editor.document.viewpoint import Viewpoint

MIN_ZOOM, MAX_ZOOM = 0.02, 3.0
OVERVIEW_BELOW = 0.25
_LEGIBLE_ZOOM = 0.6
_ZOOM_PER_STEP = 1.25
_CACHE_KB = 32 * 1024  # for each device pixel to a point: Qt's 10 MB hold only 30 cards on a HiDPI screen
_NOTCH, _ZOOM_PER_NOTCH, _PIXELS_PER_NOTCH = 120, 1.15, 80


class Camera(QGraphicsView):
    looked = Signal()  # what is in view has changed

    def __init__(self, document: Document) -> None:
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
        self.flow_scene.rearranged.connect(self._survey)
        self.flow_scene.redrawn.connect(self._follow_scene)
        self._make_room(self.overview.extent)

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
        if self.zoom < OVERVIEW_BELOW:
            self.zoom_to(1)
        visible = self.visible_rect()
        # Of something larger than the view, its top left corner.
        rect = QRectF(rect.topLeft(), rect.size().boundedTo(visible.size() * 0.7))
        if not visible.intersects(rect):
            self.centerOn(rect.center())
        elif not visible.contains(rect):
            self.ensureVisible(rect, 60, 60)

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

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = QPointF(event.angleDelta()) / _NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.zoom * _ZOOM_PER_NOTCH ** notches.y(), event.position())
            return
        step = notches * _PIXELS_PER_NOTCH if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
        sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not step.x()
        self.pan_by(-(QPointF(step.y(), 0) if sideways else step))

    def viewportEvent(self, event: QEvent) -> bool:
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
            self.looked.emit()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        paint_ground(painter, rect)

    def _open_on_the_start(self) -> None:
        """The whole flow if it can be read that way, else its beginning."""
        self.fit()
        trigger = self.flow_scene.document.report.structure.trigger
        if trigger and (self.zoom < _LEGIBLE_ZOOM or len(self.flow_scene.nodes) == 1):
            self.zoom_to(1 if self.zoom == 1 else 0.8)
            start, whole, room = self.flow_scene.nodes[trigger].frame(), self.overview.extent, self.visible_rect()
            level = whole if whole.height() <= room.height() else start
            self.centerOn(start.left() - 60 + room.width() / 2, level.center().y())

    def _survey(self) -> None:
        self.overview = Overview(self.flow_scene)
        self._make_room(self.overview.extent)
        self.looked.emit()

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
