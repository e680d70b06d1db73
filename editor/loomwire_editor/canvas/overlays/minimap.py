"""The whole drawing in a corner, with the part that is in view. A click or a drag goes there."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QFrame

from loomwire_editor.canvas.camera import Camera
from loomwire_editor.canvas.items.strokes import faded
from loomwire_editor.canvas.overview import Overview
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import tr

_PADDING = 8
_LOWEST_CANVAS = 340


class Minimap(QFrame):
    def __init__(self, camera: Camera) -> None:
        super().__init__(camera)
        self._camera = camera
        self._picture = QPixmap()
        self._pictured: Overview | None = None
        self.setObjectName("minimap")
        self.setAccessibleName(tr("canvas.minimap"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(160, 100)
        camera.looked.connect(self._follow)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._camera.centerOn(self._mapping().inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._pictured is not self._camera.overview or self._picture.devicePixelRatio() != self.devicePixelRatio():
            self._take_picture()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme().accent, 1))
            painter.setBrush(faded(theme().accent, 0.06))
            seen = self._mapping().mapRect(self._camera.visible_rect())
            painter.drawRoundedRect(seen.intersected(QRectF(self.rect()).adjusted(3.5, 3.5, -3.5, -3.5)), 4, 4)

    def _follow(self) -> None:
        """With all of the drawing in view, or little room for it, a map would only cover some of it."""
        drawn = self._camera.overview.extent.adjusted(10, 10, -10, -10)
        useful = self._camera.height() >= _LOWEST_CANVAS and not self._camera.visible_rect().contains(drawn)
        self.setVisible(useful or self.underMouse())
        self.update()

    def _take_picture(self) -> None:
        self._pictured = self._camera.overview
        self._picture = QPixmap(self.size() * self.devicePixelRatio())
        self._picture.setDevicePixelRatio(self.devicePixelRatio())
        self._picture.fill(Qt.GlobalColor.transparent)
        with QPainter(self._picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._mapping())
            self._camera.overview.paint_nodes(painter)

    def _mapping(self) -> QTransform:
        extent = self._camera.overview.extent
        room = QRectF(self.rect()).adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        scale = min(room.width() / extent.width(), room.height() / extent.height(), 0.15)
        shift = room.center() - extent.center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())
