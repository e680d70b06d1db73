"""Loomwire's side of the canvas benchmark, in its real window. It prints its figures as JSON.

python -m tests.benchmarks.canvas_run NODES
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import networkx  # noqa: F401  (the window loads it soon after launch)

import loomwire_engine.runtime  # noqa: F401  (likewise)

# isort: split
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QTransform
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from loomwire_editor.document import edits
from loomwire_editor.files.recovery import WRITE_MILLISECONDS
from loomwire_editor.window.main_window import MainWindow
from loomwire_engine.flow import NEXT, WireKey
from loomwire_engine.validation import validate
from tests.benchmarks.canvas_work import (
    MOVE,
    PRESS,
    RELEASE,
    VIEW,
    Grid,
    dragging,
    paint,
    panning,
    resident_bytes,
    use_mouse,
)
from tests.benchmarks.measuring import timed
from tests.flows import document, node, say

STARTING_MS = 3000  # the window opens its store and starts a worker, which is no part of opening a file
LETTERS = "abcdefghijklmno"


def grid_file(grid, path, text, *, in_loop=False):
    """The grid as `log` nodes, with a trigger and a `set` that lead to its first column, or to a loop around it."""
    head = [node("start", "trigger", at=[-780, 0]), node("count", "set", values={"total": grid.count}, at=[-520, 0])]
    cards = [say(f"n{number}", text, label=f"Step {number}", at=at) for number, at in enumerate(grid.places)]
    paths = ["start > count", *(f"n{source} > n{target}" for source, target in grid.straight + grid.diagonal)]
    if in_loop:  # the rounds set a variable, so there are races to look for
        head.append(node("each", "foreach", items="[1, 2]", parallel=2, at=[-260, -100]))
        inside = [node("own", "set", values={"total": 1}, at=[-220, 0]), *cards]
        cards = [each | {"in": "each", "at": [each["at"][0] + 260, each["at"][1] + 100]} for each in inside]
        paths += ["count > each", "each:body > own"]
    paths += [f"{'own' if in_loop else 'count'} > n{number}" for number in range(grid.height)]
    path.write_text(json.dumps(document(",".join(paths), *head, *cards)))
    return path


class Bench:
    def __init__(self, grid, window):
        self.grid, self.window = grid, window
        self.wires = [WireKey(f"n{source}", NEXT, f"n{target}") for source, target in grid.to_add]

    def open(self, path):
        """Also sizes the window, so that its canvas is as large as the peer's view, which costs a second frame."""
        self.window.files.open(path)
        self.view = self.window.shell.design.page.canvas
        self.document = self.view.document
        self.look_at(self.grid.middle)
        paint()
        self.window.resize(self.window.size() + VIEW - self.view.viewport().size())
        self.look_at(self.grid.middle)
        paint()
        assert (self.view.viewport().size(), self.document.report.findings) == (VIEW, [])

    def close(self):
        self.window.context.workspace.close(self.window.context.workspace.current)
        wait(0)

    def look_at(self, area):
        zoom = min(VIEW.width() / area.width(), VIEW.height() / area.height())
        self.view.setTransform(QTransform.fromScale(zoom, zoom))
        self.view.centerOn(area.center())

    def pan(self, pixels):
        bar = self.view.horizontalScrollBar()
        bar.setValue(bar.value() + pixels)

    def drag_block(self):
        before = self.document.flow
        self.view.select([f"n{number}" for number in self.grid.block])
        paint()
        cost = dragging(self.view, self.view.node_rect(f"n{self.grid.centre}").center())
        moved = sum(old.at != new.at for old, new in zip(before.nodes, self.document.flow.nodes, strict=True))
        assert moved == len(self.grid.block)
        self.document.history.undo()
        self.view.select()
        paint()
        return cost

    def add_wires(self, add):
        """The cost of one."""
        costs = []
        for wire in self.wires:
            if add == self.draw_wire:  # the last one's check has ended, as it would have for a user
                self.catch_up()
            costs.append(timed(lambda wire=wire: add(wire)).cpu)
            assert self.document.flow.wires[-1].key == wire
        self.catch_up()
        assert self.document.findings == validate(self.document.flow)
        self.document.history.setIndex(0)
        self.catch_up()
        return sorted(costs)[len(costs) // 2]

    def connect(self, wire):
        """As the peer's wire is timed: with no mouse and no frame, but with all the checks."""
        assert self.document.report.structure.refuse_wire(wire) is None
        self.document.edit("wire", edits.connect(self.view.arrangement, wire))
        assert not self.document.report.findings

    def draw_wire(self, wire):
        start, end = self.view.port_point(wire.source, wire.port), self.view.port_point(wire.target, None)
        for kind, point in ((PRESS, start), (MOVE, end), (RELEASE, end)):
            use_mouse(self.view, kind, point)

    def type_letters(self):
        """The cost of a key in the inspector, with the frame that shows it."""
        name = f"n{self.grid.centre}"
        self.view.select([name])
        self.window.shell.design.inspector.focus_field(("message",))
        paint()
        costs = []
        for letter in LETTERS:
            self.catch_up()
            costs.append(timed(lambda letter=letter: self.type(letter)).cpu)
        assert LETTERS in self.document.node(name).config["message"]
        return sorted(costs)[len(costs) // 2]

    def type(self, letter):
        QTest.keyClick(self.window.focusWidget(), letter)
        paint()

    def catch_up(self):
        """Runs the event loop until the findings are of the flow as it is."""
        while self.document.last_checked is not self.document.report:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        paint()

    def aftermath(self):
        """How long the findings take after a letter, and the longest that input waits until the safety copy is made."""
        wait(4 * WRITE_MILLISECONDS)
        self.type("z")
        began, turns, checked = time.thread_time(), [], None
        end = time.monotonic() + 4 * WRITE_MILLISECONDS / 1000
        while checked is None or time.monotonic() < end:
            before = time.thread_time()
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            turns.append(time.thread_time() - before)
            if checked is None and self.document.last_checked is self.document.report:
                checked = time.thread_time() - began
        return checked, max(turns)


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def measure(grid, folder, window):
    bench = Bench(grid, window)
    window.resize(VIEW.width() + 600, VIEW.height() + 300)  # so that the panels have their full sizes
    wait(STARTING_MS)
    plain = grid_file(grid, folder / "plain.flow.json", "A step")
    found = {"open": timed(lambda: bench.open(plain)).cpu, "memory": resident_bytes()} | panning(bench, grid)
    found |= {"drag": bench.drag_block(), "wire": bench.add_wires(bench.connect)}
    for name, in_loop in (("variables", False), ("loop", True)):
        bench.close()
        bench.open(grid_file(grid, folder / f"{name}.flow.json", "A step of {{ total }}", in_loop=in_loop))
        found[f"{name}_wire"], found[f"{name}_letter"] = bench.add_wires(bench.draw_wire), bench.type_letters()
        found[f"{name}_check"], found[f"{name}_wait"] = bench.aftermath()
    return found


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(LOOMWIRE_HOME=folder, LOOMWIRE_DB=f"{folder}/store.db", LOOMWIRE_LANG="en")
        _application, window = QApplication([]), MainWindow()
        window.show()
        try:
            print(json.dumps(measure(Grid(count), Path(folder), window)), flush=True)
        finally:
            window.close_unasked()


if __name__ == "__main__":
    main(int(sys.argv[1]))
