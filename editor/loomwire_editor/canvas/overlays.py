"""The widgets that float over a canvas: the bubble of a refusal, the zoom bar and the minimap."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QIcon,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QWidget

from loomwire_editor.canvas.overview import Overview
from loomwire_editor.canvas.painting import faded
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.direction import reading_direction, set_margins
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, themes
from loomwire_engine.validation import Finding
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_editor.canvas.view import Canvas

EDGE = 14

_WIDEST_TEXT = 380
_ABOVE_POINTER = 44
_LINGER_MS = 5000

_PADDING = 8
_LOWEST_CANVAS = 340


def place_near(widget: QWidget, point: QPoint, gap: QPoint) -> None:
    """Shows a widget below and to the right of a point, or as near to that as its parent has room for."""
    parent = widget.parentWidget()
    assert parent
    x = min(point.x() + gap.x(), parent.width() - widget.width() - EDGE)
    y = point.y() + gap.y()
    lowest = parent.height() - widget.height() - EDGE
    if y > lowest:
        above = point.y() - abs(gap.y()) - widget.height()
        y = min(above, lowest) if above >= EDGE else lowest
    widget.move(max(EDGE, x), max(EDGE, y))
    widget.show()
    widget.raise_()


class RefusalBubble(QFrame):
    """Says why something cannot be done, where it was tried."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("refusal")
        self.setLayoutDirection(reading_direction())  # not the canvas's
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.finding: Finding | None = None
        self._sign, self._reason, self._hint = Label(), Label(look="heading", wrap=True), Label(wrap=True)
        self._fading = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._fading.timeout.connect(self.dismiss)
        grid = QGridLayout(self)
        set_margins(grid, 11, 9, 14, 9)
        grid.setHorizontalSpacing(7)
        grid.setVerticalSpacing(3)
        grid.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        grid.addWidget(self._sign, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._reason, 0, 1)
        grid.addWidget(self._hint, 1, 1)
        self.hide()

    def say(self, finding: Finding, near: QPoint) -> None:
        self._fading.stop()
        if finding != self.finding:
            self._write(finding)
        # Above the card that the pointer is on, since what the refusal is about lies around and below it.
        lift = self.height() + _ABOVE_POINTER
        place_near(self, near, QPoint(-12, -lift if near.y() - lift >= EDGE else _ABOVE_POINTER))

    def linger(self) -> None:
        """Stays a little while, now that no pointer holds it."""
        self._fading.start()

    def dismiss(self) -> None:
        self.finding = None
        self.hide()

    def _write(self, finding: Finding) -> None:
        self.finding = finding
        self._sign.setPixmap(icon("cancel", theme().on_bubble).pixmap(16))
        texts = {self._reason: str(finding.reason), self._hint: str(finding.hint or "")}
        self.ensurePolished()
        width = max(label.fontMetrics().horizontalAdvance(text) for label, text in texts.items()) + 6
        for label, text in texts.items():
            label.setText(text)
            label.setFixedWidth(min(width, _WIDEST_TEXT))
            label.setVisible(bool(text))
        self.adjustSize()
        self.setAccessibleName(finding.message)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, finding.message))


class ZoomBar(QFrame):
    """The zoom buttons. They take no focus, since each has a key on the canvas."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.setObjectName("zoom_bar")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._level = Button(tr("canvas.action.actual_size"), "flat", icon_only=True)
        self._level.setFixedWidth(52)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 2, 2, 2)
        row.setSpacing(0)
        for button, slot in (
            (Button(tr("canvas.action.zoom_out"), "flat", "minus", icon_only=True), canvas.zoom_out),
            (self._level, canvas.actual_size),
            (Button(tr("canvas.action.zoom_in"), "flat", "plus", icon_only=True), canvas.zoom_in),
            (Button(tr("canvas.action.fit"), "flat", "fit-to-screen-outline", icon_only=True), canvas.fit),
        ):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.repeats = True
            button.clicked.connect(slot)
            row.addWidget(button)
        canvas.viewport_changed.connect(self._show_level)
        self._show_level()
        themes.changed.connect(self._bake_icons)
        self._bake_icons()

    def _bake_icons(self) -> None:
        """The bar is repainted with each frame of the canvas, and an icon from a font would be drawn anew each time."""
        for button in self.findChildren(Button):
            baked = QIcon()
            for ratio in {1, 2, self.devicePixelRatio()}:
                baked.addPixmap(button.icon().pixmap(button.iconSize() * ratio, 1))
            button.setIcon(baked)

    def _show_level(self) -> None:
        self._level.setText(tr("canvas.zoom_level", percent=round(self._canvas.zoom * 100)))


class Minimap(QFrame):
    """The whole drawing in a corner, with the part that is in view. A click or a drag goes there."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._picture = QPixmap()
        self._pictured: Overview | None = None
        self.setObjectName("minimap")
        self.setAccessibleName(tr("canvas.minimap"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(160, 100)
        canvas.viewport_changed.connect(self._follow)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._canvas.centerOn(self._mapping().inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._pictured is not self._canvas.overview or self._picture.devicePixelRatio() != self.devicePixelRatio():
            self._take_picture()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme().accent, 1))
            painter.setBrush(faded(theme().accent, 0.06))
            seen = self._mapping().mapRect(self._canvas.visible_rect())
            painter.drawRoundedRect(seen.intersected(QRectF(self.rect()).adjusted(3.5, 3.5, -3.5, -3.5)), 4, 4)

    def _follow(self) -> None:
        """With all of the drawing in view, or little room for it, a map would only cover some of it."""
        drawn = self._canvas.overview.extent.adjusted(10, 10, -10, -10)
        useful = self._canvas.height() >= _LOWEST_CANVAS and not self._canvas.visible_rect().contains(drawn)
        self.setVisible(useful or self.underMouse())
        self.update()

    def _take_picture(self) -> None:
        self._pictured = self._canvas.overview
        self._picture = QPixmap(self.size() * self.devicePixelRatio())
        self._picture.setDevicePixelRatio(self.devicePixelRatio())
        self._picture.fill(Qt.GlobalColor.transparent)
        with QPainter(self._picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._mapping())
            self._canvas.overview.paint_nodes(painter)

    def _mapping(self) -> QTransform:
        extent = self._canvas.overview.extent
        room = QRectF(self.rect()).adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        scale = min(room.width() / extent.width(), room.height() / extent.height(), 0.15)
        shift = room.center() - extent.center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())
