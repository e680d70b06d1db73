"""NodeGraphQt's side of the canvas benchmark. It prints its figures as JSON.

PEERS_PYTHON -m tests.benchmarks.canvas_peer NODES
"""

import json
import os
import sys

from PySide6.QtWidgets import QApplication, QFrame

# isort: split
from NodeGraphQt import BaseNode, NodeGraph

from tests.benchmarks.canvas_work import VIEW, Grid, cpu_seconds, dragging, paint, panning, resident_bytes
from tests.benchmarks.measuring import timed


class Card(BaseNode):
    __identifier__ = "benchmark"

    def __init__(self):
        super().__init__()
        self.add_output("next")
        for name in ("straight", "diagonal"):  # an input takes one wire
            self.add_input(name)


def session_text(grid):
    nodes = {
        str(number): {"type_": Card.type_, "name": f"Step {number}", "pos": place}
        for number, place in enumerate(grid.places)
    }
    wires = [
        {"out": [str(source), "next"], "in": [str(target), port]}
        for port, pairs in (("straight", grid.straight), ("diagonal", grid.diagonal))
        for source, target in pairs
    ]
    return json.dumps({"nodes": nodes, "connections": wires})


class Peer:
    def __init__(self, grid):
        self.grid, self.graph = grid, NodeGraph()
        self.graph.register_node(Card)
        self.view = self.graph.viewer()
        self.view.setParent(None)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.resize(VIEW)
        self.view.show()
        paint()

    def open(self, text):
        self.graph.deserialize_session(json.loads(text))
        self.look_at(self.grid.middle)
        paint()

    def look_at(self, area):
        self.view.set_scene_rect(area.getRect())

    def pan(self, pixels):
        self.view._set_viewer_pan(pixels / self.view.transform().m11(), 0)

    def measure(self):
        grid, text = self.grid, session_text(self.grid)
        found = {"open": timed(lambda: self.open(text)).cpu, "memory": resident_bytes()}
        cards = self.graph.all_nodes()
        assert (len(cards), self.view.viewport().size()) == (grid.count, VIEW)
        found |= panning(self, grid)
        self.graph.clear_selection()
        for number in grid.block:
            cards[number].view.setSelected(True)
        paint()
        before, held = [card.view.pos() for card in cards], cards[grid.centre].view.sceneBoundingRect().center()
        found["drag"] = dragging(self.view, self.view.mapFromScene(held))
        assert sum(card.view.pos() != place for card, place in zip(cards, before, strict=True)) == len(grid.block)
        ports = [(cards[source].output(0), cards[target].input(1)) for source, target in grid.to_add]
        found["wire"] = cpu_seconds(lambda ends: ends[0].connect_to(ends[1]), ports)
        assert ports[0][1].connected_ports() == [ports[0][0]]
        return found


if __name__ == "__main__":
    application = QApplication([])
    peer = Peer(Grid(int(sys.argv[1])))
    print(json.dumps(peer.measure()), flush=True)
    os._exit(0)  # freeing its scene takes long
