"""The canvas: a flow to look at and, unless it is read-only, to draw on."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip

from loomwire_editor.canvas.actions.adding import add_after_selection
from loomwire_editor.canvas.actions.menu import open_menu
from loomwire_editor.canvas.actions.table import add_canvas_actions
from loomwire_editor.canvas.drops import DropKind, dragged_kind
from loomwire_editor.canvas.hits import hit_at
from loomwire_editor.canvas.items.strokes import draw_line, font
from loomwire_editor.canvas.overlays.minimap import Minimap
from loomwire_editor.canvas.overlays.placing import EDGE
from loomwire_editor.canvas.overlays.zoom_bar import ZoomBar
from loomwire_editor.canvas.pointer import Pointer
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.canvas.tips import tip_for
from loomwire_editor.document.document import Document
from loomwire_editor.document.marks import RunMarks
from loomwire_editor.widgets.actions import ActionRegistry
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import tr

HEAD = QSizeF(260, 140)  # as much of a loop as has to be seen


class Canvas(Stage):
    def __init__(self, document: Document, *, read_only: bool = False) -> None:
        super().__init__(document, read_only=read_only)
        self.setObjectName("run_canvas" if read_only else "canvas")
        self.setAccessibleName(tr("canvas.name"))
        self.setAcceptDrops(not read_only)
        self.viewport().setMouseTracking(True)
        self.mouse = Pointer(self)
        self.registry = ActionRegistry(self, Qt.ShortcutContext.WidgetShortcut)
        add_canvas_actions(self.registry, self)
        self._zoom_bar, self.minimap = ZoomBar(self), Minimap(self)

    def add_node(self, kind: str) -> None:
        """After the selected node and wired from its first free port, or else in view."""
        add_after_selection(self, kind)

    def bring_into_view(self, rect: QRectF) -> None:
        """And out from under the minimap and the zoom bar."""
        super().bring_into_view(rect)
        head = QRectF(rect.topLeft(), rect.size().boundedTo(HEAD))
        seen = self.mapFromScene(head).boundingRect()
        for cover in (self.minimap, self._zoom_bar):
            if not cover.isHidden() and cover.geometry().intersects(seen):
                self.pan_by(QPointF(0, min(seen.bottom() - cover.y() + EDGE, seen.top() - EDGE)))
                return

    def bring_node_into_view(self, node: str) -> None:
        if item := self.flow_scene.nodes.get(node):
            self.bring_into_view(item.frame())

    def node_rect(self, node: str) -> QRect:
        """In the viewport."""
        return self.viewportTransform().mapRect(self.flow_scene.nodes[node].frame()).toRect()

    def show_run(self, marks: RunMarks | None) -> None:
        self.flow_scene.set_marks(marks)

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
            self.mouse.begin(DropKind(self, kind))
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._drag_to(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.interrupt()

    def dropEvent(self, event: QDropEvent) -> None:
        self._drag_to(event)
        self.mouse.finish()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            tip = tip_for(self.sheet, hit_at(self.flow_scene, self.scene_point(event.pos())))
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        if event.type() == QEvent.Type.Leave:
            self.pointer_position = None
            self.flow_scene.set_hovered(None)
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._zoom_bar.adjustSize()
        self._zoom_bar.move(EDGE, self.height() - self._zoom_bar.height() - EDGE)
        self.minimap.move(self.width() - self.minimap.width() - EDGE, self.height() - self.minimap.height() - EDGE)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        super().drawForeground(painter, rect)
        if self.mouse.gesture:
            self.mouse.gesture.paint(painter)
        elif len(self.plan.nodes) == 1 and not self.read_only:
            (only,) = self.flow_scene.nodes.values()
            line = QRectF(only.frame().topRight() + QPointF(28, 20), only.frame().topRight() + QPointF(700, 40))
            draw_line(painter, line, tr("canvas.first_step"), font(13), theme().muted)

    def _drag_to(self, event: QDropEvent) -> None:
        """What is no kind, such as a file, is left for the window."""
        event.setAccepted(isinstance(self.mouse.gesture, DropKind))
        if event.isAccepted():
            self.mouse.drag_to(event.position(), event.modifiers())
