"""The zoom buttons. They take no focus, since each has a key on the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout

from loomwire_editor.canvas.camera import Camera
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.theme import themes
from loomwire_i18n import tr


class ZoomBar(QFrame):
    def __init__(self, camera: Camera) -> None:
        super().__init__(camera)
        self._camera = camera
        self.setObjectName("zoom_bar")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._level = Button(tr("canvas.action.actual_size"), "flat", icon_only=True)
        self._level.setFixedWidth(52)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 2, 2, 2)
        row.setSpacing(0)
        for button, slot in (
            (Button(tr("canvas.action.zoom_out"), "flat", "minus", icon_only=True), camera.zoom_out),
            (self._level, camera.actual_size),
            (Button(tr("canvas.action.zoom_in"), "flat", "plus", icon_only=True), camera.zoom_in),
            (Button(tr("canvas.action.fit"), "flat", "fit-to-screen-outline", icon_only=True), camera.fit),
        ):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.repeats = True
            button.clicked.connect(slot)
            row.addWidget(button)
        camera.looked.connect(self._show_level)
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
        self._level.setText(tr("canvas.zoom_level", percent=round(self._camera.zoom * 100)))
