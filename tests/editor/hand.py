"""A hand on a canvas: real mouse and key events, aimed by node id. Points are in the viewport."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from loomwire_editor.document.clipboard import KIND_MIME
from loomwire_engine.flow import WireKey

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Hand:
    def __init__(self, canvas):
        self.canvas, self.viewport = canvas, canvas.viewport()
        self._at, self._button, self._modifiers = QPoint(), Qt.MouseButton.NoButton, PLAIN

    def spot(self, x, y):
        """A point of the drawing."""
        return self.canvas.mapFromScene(x, y)

    def head(self, node):
        """Where a node is picked up: the middle of a card's head, or on a loop's title."""
        corner = self.canvas.flow_scene.nodes[node].pos()
        return self.spot(corner.x() + 95, corner.y() + 30)

    def port(self, node, port="next"):
        return self.canvas.port_point(node, port)

    def input(self, node):
        return self.canvas.port_point(node, None)

    def on_wire(self, source, target, port="next", along=0.5):
        path = self.canvas.flow_scene.wiring.items[WireKey(source, port, target)].path
        return self.canvas.mapFromScene(path.pointAtPercent(along))

    def press(self, point, button=LEFT, modifiers=PLAIN):
        self.move(point)
        self._button, self._modifiers = button, modifiers
        QTest.mousePress(self.viewport, button, modifiers, point)

    def move(self, point):
        # QTest.mouseMove sends nothing while no button is down, and drops the modifiers.
        for step in ((self._at + point) / 2, point):
            where = QPointF(step), QPointF(self.viewport.mapToGlobal(step))
            event = QMouseEvent(
                QMouseEvent.Type.MouseMove, *where, Qt.MouseButton.NoButton, self._button, self._modifiers
            )
            QApplication.sendEvent(self.viewport, event)
        self._at = point
        QApplication.processEvents()

    def release(self):
        QTest.mouseRelease(self.viewport, self._button, self._modifiers, self._at)
        self._button, self._modifiers = Qt.MouseButton.NoButton, PLAIN
        QApplication.processEvents()

    def hold(self, start, end, button=LEFT, modifiers=PLAIN):
        """A drag that has not been let go."""
        self.press(start, button, modifiers)
        self.move(end)

    def drag(self, start, end, button=LEFT, modifiers=PLAIN):
        self.hold(start, end, button, modifiers)
        self.release()

    def click(self, point, modifiers=PLAIN):
        self.press(point, LEFT, modifiers)
        self.release()

    def double_click(self, point):
        self.click(point)
        QTest.mouseDClick(self.viewport, LEFT, PLAIN, point)
        QTest.mouseRelease(self.viewport, LEFT, PLAIN, point)

    def wire(self, source, target, port="next"):
        self.drag(self.port(source, port), self.input(target))

    def wheel(self, point, *, notches=0, pixels=(0, 0), modifiers=PLAIN):
        where = QPointF(point), QPointF(self.viewport.mapToGlobal(point))
        turn = QPoint(*pixels), QPoint(0, 120 * notches)
        event = QWheelEvent(*where, *turn, Qt.MouseButton.NoButton, modifiers, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(self.viewport, event)

    def carry(self, kind, point):
        """Brings a kind from the palette over a point, and says whether the canvas takes it."""
        self._mime, self._at = QMimeData(), point
        self._mime.setData(KIND_MIME, kind.encode())
        for make in (QDragEnterEvent, QDragMoveEvent):
            event = make(QPointF(point), Qt.DropAction.CopyAction, self._mime, LEFT, PLAIN)
            QApplication.sendEvent(self.viewport, event)
        return event.isAccepted()

    def drop(self, kind, point):
        if self.carry(kind, point):
            event = QDropEvent(QPointF(point), Qt.DropAction.CopyAction, self._mime, LEFT, PLAIN)
            QApplication.sendEvent(self.viewport, event)

    def keys(self, *sequences):
        """Such as "Ctrl+G", each to whatever has the focus by then."""
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())

    def pick(self, text):
        """Searches the open picker and takes the first match."""
        assert self.canvas.picker.isVisible()
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.keys("Return")
