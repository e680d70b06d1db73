"""The drawing and the gestures that both sides of the canvas benchmark get. It needs only Qt."""

import itertools
import math
import os
import statistics
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.measuring import timed

VIEW = QSize(1600, 1000)
PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease
_COLUMN_WIDTH, _ROW_HEIGHT = 260, 130
_PATIENCE_SECONDS = 2


class Grid:
    """A square of numbered nodes. Each is fed by the one on its left, and every third also by a diagonal one."""

    def __init__(self, count):
        self.count, self.height = count, math.isqrt(count - 1) + 1
        cells = [divmod(number, self.height) for number in range(count)]
        self.places = [(column * _COLUMN_WIDTH, row * _ROW_HEIGHT) for column, row in cells]
        self.straight = [(number - self.height, number) for number in range(self.height, count)]
        self.diagonal = [(left - 1, fed) for left, fed in self.straight if cells[fed][1] and sum(cells[fed]) % 3 == 0]
        self.whole = QRectF(0, 0, self.places[-1][0] + _COLUMN_WIDTH, self.height * _ROW_HEIGHT)
        self.middle = QRectF(QPointF(), VIEW)
        self.middle.moveCenter(self.whole.center())
        self.centre = cells[-1][0] // 2 * self.height + self.height // 2
        self.block = [self.centre + right * self.height + down for right in range(-5, 5) for down in range(-5, 5)]
        # Wires that skip a column, to nodes in view whose second input is free.
        near = {self.centre + right * self.height + down for right in range(3) for down in range(-2, 3)}
        free = sorted(near - {fed for _, fed in self.diagonal})
        self.to_add = [(fed - 2 * self.height, fed) for fed in free]


def cpu_seconds(work, inputs):
    """The median CPU time of `work` on each input, or on the first three or more of them if it is slow."""
    costs, end = [], time.monotonic() + _PATIENCE_SECONDS
    for each in inputs:
        costs.append(timed(lambda each=each: work(each)).cpu)
        if len(costs) >= 3 and time.monotonic() > end:
            break
    return statistics.median(costs)


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def paint():
    """A scene takes one turn of the event loop to note what has changed, and its view up to two more to paint it."""
    for _ in range(3):
        QApplication.processEvents()


def use_mouse(view, kind, point):
    button, point = Qt.MouseButton.LeftButton, QPointF(point)
    changed, down = (Qt.MouseButton.NoButton if kind == without else button for without in (MOVE, RELEASE))
    event = QMouseEvent(kind, point, view.viewport().mapToGlobal(point), changed, down, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(view.viewport(), event)
    paint()


def panning(editor, grid):
    """The cost of a frame, at full size and with everything in view. `editor` has `view`, `look_at` and `pan`."""

    def frame(pixels):
        editor.pan(pixels)
        editor.view.viewport().repaint()

    costs = {}
    for name, area, pixels in (("pan", grid.middle, 20), ("pan_all", grid.whole, 2)):
        editor.look_at(area)
        paint()
        costs[name] = cpu_seconds(frame, itertools.chain(*([way * pixels] * 10 for way in (1, -1, 1))))
    editor.look_at(grid.middle)
    paint()
    return costs


def dragging(view, start):
    """The cost of a mouse move with its frame, while what is selected is held at `start`."""
    start = QPointF(start)
    use_mouse(view, PRESS, start)
    cost = cpu_seconds(lambda far: use_mouse(view, MOVE, start + QPointF(far, far)), range(12, 42))
    use_mouse(view, RELEASE, start + QPointF(42, 42))
    return cost
