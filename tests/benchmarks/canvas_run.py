"""Does the peer script's work in Loomwire's real window, and prints one line of JSON as that script does.

python -m tests.benchmarks.canvas_run PEERS_FOLDER NODES
"""

import json
import os
import runpy
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import loomwire_engine.runtime  # noqa: F401  (before Qt, as at launch)

# isort: split
from PySide6.QtCore import QEvent, QEventLoop, QPointF, QRectF, QSize, QTimer
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QApplication, QGraphicsView

from loomwire_editor.document import edits
from loomwire_editor.inspector.config_writer import with_config
from loomwire_engine.flow import NEXT, WireKey
from loomwire_engine.validation import validate
from tests.flows import document, node, say

PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease
WIRES = 5
STARTING_MS = 3000  # the window opens its store and starts a worker, which is no part of opening a file


def grid_file(grid, path, *, variables):
    """The peer's grid as `log` nodes, with a trigger and a `set` that lead to its first column."""
    text = "Step {} of {{{{ total }}}}" if variables else "Step {}"
    cards = [
        say(f"n{place}", text.format(place), label=f"Step {place}", at=at) for place, at in enumerate(grid.positions)
    ]
    head = [node("start", "trigger", at=[-520, 0]), node("count", "set", values={"total": grid.count}, at=[-260, 0])]
    paths = [f"count > n{row}" for row in range(grid.rows)] + [f"n{a} > n{b}" for a, b, _ in grid.wires]
    path.write_text(json.dumps(document(",".join(["start > count", *paths]), *head, *cards)))
    return path


class Bench:
    """`view`, `look_at` and `pan` are what the peer script asks of an editor."""

    def __init__(self, peer, grid, window):
        self.peer, self.grid, self.window = peer, grid, window
        self.middle = QRectF(0, 0, peer.WIDTH, peer.HEIGHT)
        self.middle.moveCenter(grid.bounds.center())

    def open(self, path):
        """Also sizes the window, so that its canvas is as large as the peer's view, which costs a second frame."""
        self.window.files.open(path)
        self.view = next(each for each in self.window.findChildren(QGraphicsView, "canvas") if each.isVisible())
        self.look_at(self.middle)
        self.peer.settle()
        wanted = QSize(self.peer.WIDTH, self.peer.HEIGHT)
        self.window.resize(self.window.size() + wanted - self.view.viewport().size())
        self.look_at(self.middle)
        self.peer.settle()

    def look_at(self, rect):
        zoom = min(self.peer.WIDTH / rect.width(), self.peer.HEIGHT / rect.height())
        self.view.setTransform(QTransform.fromScale(zoom, zoom))
        self.view.centerOn(rect.center())

    def pan(self, pixels):
        bar = self.view.horizontalScrollBar()
        bar.setValue(bar.value() + pixels)

    def mouse(self, kind, point):
        self.peer.mouse(self.view, kind, QPointF(point))

    def drag(self, start, end):
        for kind, point in ((PRESS, start), (MOVE, end), (RELEASE, end)):
            self.mouse(kind, point)

    def drag_block(self):
        """Selects ten by ten cards with the rubber band, and drags them. Gives the cost of a move and of the drop."""
        grid, view = self.grid, self.view
        column, row = grid.cols // 2, grid.rows // 2
        first, held, last = (f"n{grid.at(column + step, row + step)}" for step in (-5, 0, 4))
        self.look_at(self.middle.adjusted(-1200, -750, 1200, 750))
        self.drag(view.node_rect(first).topLeft() + QPointF(30, -10).toPoint(), view.node_rect(last).center())
        self.look_at(self.middle)
        self.peer.settle()
        before, start = view.document.flow, QPointF(view.node_rect(held).center())
        self.mouse(PRESS, start)
        moving = self.peer.measure(lambda step: self.mouse(MOVE, start + QPointF(step + 12, step + 12)))
        dropping = self.peer.measure(lambda _: self.mouse(RELEASE, start + QPointF(40, 40)), 1)
        assert sum(old.at != new.at for old, new in zip(before.nodes, view.document.flow.nodes, strict=True)) == 100
        view.document.history.undo()
        view.select()
        self.peer.settle()
        return moving, dropping

    def add_wires(self, add):
        wires = [WireKey(f"n{source}", NEXT, f"n{target}") for source, target in self.grid.new_wires()[:WIRES]]
        opened, nodes = self.view.document, self.view.flow_scene.nodes
        self.view.centerOn((nodes[wires[0].target].frame() | nodes[wires[-1].target].frame()).center())
        self.peer.settle()
        cost = self.peer.measure(lambda step: add(wires[step]), WIRES)
        assert [wire.key for wire in opened.flow.wires[-cost["samples"] :]] == wires[: cost["samples"]]
        assert opened.report.findings == validate(opened.flow)
        opened.history.setIndex(0)
        self.peer.settle()
        return cost

    def connect(self, wire):
        """As the peer's wire is timed: the checks and the edit, with no mouse and no repaint."""
        opened = self.view.document
        assert opened.report.structure.refuse_wire(wire) is None
        opened.edit("wire", edits.connect(self.view.arrangement, wire))
        assert not opened.report.findings

    def draw_wire(self, wire):
        self.drag(self.view.port_point(wire.source, wire.port), self.view.port_point(wire.target, None))

    def type_letters(self):
        """The edit that the inspector makes for a keystroke, and the frame that shows it."""
        opened, name = self.view.document, f"n{self.grid.count // 2}"
        self.view.reveal(name)
        self.peer.settle()

        def letter(_):
            message = opened.node(name).config["message"] + "x"
            opened.edit("type", with_config(opened.flow, name, {"message": message}), merge_key=name)
            self.peer.settle()

        return self.peer.measure(letter, 10)


def run(peer, count, folder, window):
    grid = peer.Grid(count)
    bench = Bench(peer, grid, window)
    window.resize(peer.WIDTH + 600, peer.HEIGHT + 300)  # so that the panels have their full sizes
    starting = QEventLoop()
    QTimer.singleShot(STARTING_MS, starting.quit)
    starting.exec()
    plain = grid_file(grid, folder / "plain.flow.json", variables=False)
    result = {"load": peer.measure(lambda _: bench.open(plain), 1), "rss_mb": peer.rss_mb()}
    size = bench.view.viewport().size().toTuple()
    assert size == (peer.WIDTH, peer.HEIGHT), size
    result["pan_100"] = peer.measure_pan(bench, bench.middle, 20)
    result["pan_fit"] = peer.measure_pan(bench, grid.bounds, 2)
    result["drag_100"], result["drop_100"] = bench.drag_block()
    result["connect"] = bench.add_wires(bench.connect)
    result["draw_wire"] = bench.add_wires(bench.draw_wire)
    result["rss_used_mb"] = peer.rss_mb()
    bench.open(grid_file(grid, folder / "variables.flow.json", variables=True))
    result["connect_variables"] = bench.add_wires(bench.connect)
    result["keystroke"] = bench.type_letters()
    return result


def main(peers, count):
    peer = SimpleNamespace(**runpy.run_path(str(peers / "canvas.py")))
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(LOOMWIRE_HOME=folder, LOOMWIRE_DB=f"{folder}/store.db", LOOMWIRE_LANG="en")
        from loomwire_editor.window.main_window import MainWindow

        _app, window = QApplication([]), MainWindow()
        window.show()
        try:
            print(json.dumps(run(peer, count, Path(folder), window)), flush=True)
        finally:
            window.close_unasked()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
