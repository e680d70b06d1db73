"""Measures a flow as it would be drawn, and makes random flows to draw."""

from itertools import combinations, pairwise
from math import dist
from random import Random

from loomwire_editor.canvas.layout import route
from loomwire_editor.document import geometry
from loomwire_editor.document.boxes import Box
from loomwire_engine.flow import BODY
from loomwire_engine.validation import Structure, parse_config
from tests.flows import flow, node


class Drawing:
    def __init__(self, drawn):
        self.structure = structure = Structure(drawn, parse_config)
        self.boxes = {}
        for name in structure.regions.order:
            each, parent = structure.nodes[name], structure.regions.parents[name]
            left, top = self.boxes[parent][:2] if parent else (0, 0)
            self.boxes[name] = Box(
                left + each.at[0], top + each.at[1], *geometry.own_size(each, structure.settings[name])
            )

    def ends(self, source, port, target):
        settings, (x, y, *size) = self.structure.settings, self.boxes[source]
        leaving, arriving = geometry.port_offset(settings[source], port, size), geometry.input_offset(settings[target])
        return (x + leaving[0], y + leaving[1]), (self.boxes[target][0], self.boxes[target][1] + arriving[1])

    def siblings(self, name):
        regions = self.structure.regions
        return [self.boxes[other] for other in regions.children(regions.parents[name])]

    def spline(self, wire):
        downward = wire.port in geometry.failure_ports(self.structure.settings[wire.source])
        return route(*self.ends(*wire), self.siblings(wire.target), downward=downward)

    def overlaps(self):
        parents = self.structure.regions.parents
        pairs = ((a, b) for a, b in combinations(self.boxes, 2) if parents[a] == parents[b])
        return [(a, b) for a, b in pairs if overlap(self.boxes[a], self.boxes[b])]

    def wires_through_cards(self):
        return [wire for wire in self.structure.wires if passes_through(self.spline(wire), self.siblings(wire.target))]

    def wires_out_of_loops(self):
        parents = self.structure.regions.parents
        inner = (wire for wire in self.structure.wires if parents[wire.target])
        return [
            wire
            for wire in inner
            if not all(inside(point, self.boxes[parents[wire.target]], 1) for point in points(self.spline(wire)))
        ]

    def crossings(self):
        """Wires that share a node are left out: they meet anyway."""
        paths = {wire: points(self.spline(wire), step=20) for wire in self.structure.wires}
        return [
            (a, b)
            for a, b in combinations(paths, 2)
            if a[:2] != b[:2]
            and a.target != b.target
            and any(_cross(*one, *other) for one in pairwise(paths[a]) for other in pairwise(paths[b]))
        ]


def overlap(a, b):
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def inside(point, box, margin):
    return all(box[axis] - margin < point[axis] < box[axis] + box[axis + 2] + margin for axis in (0, 1))


def points(spline, step=8):
    found = [spline[0]]
    for first in range(0, len(spline) - 1, 3):
        piece = spline[first : first + 4]
        count = int(sum(dist(*pair) for pair in pairwise(piece)) / step) + 1
        for t in (place / count for place in range(1, count + 1)):
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
            found.append(tuple(sum(w * p[axis] for w, p in zip(weights, piece, strict=True)) for axis in (0, 1)))
    return found


def passes_through(spline, boxes):
    return any(inside(point, box, -1) for point in points(spline) for box in boxes)


def _cross(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) < -1e-6 and side(c, d, a) * side(c, d, b) < -1e-6


PORTS = {
    "log": ["next"] * 4 + ["error"],
    "http": ["next"] * 3 + ["fault", "error"],
    "if": ["true", "false"],
    "switch": ["a", "b", "c", "default"],
    "foreach": ["next"] * 3 + ["error"],
}


def switch(name, ports="abc", **settings):
    return node(name, "switch", cases=[{"port": port, "when": "true"} for port in ports], **settings)


def random_flow(seed, count):
    """Legal in its structure, with nested loops, joins, long wires, notes and nodes that nothing leads to."""
    random = Random(seed)
    nodes, paths, ports = [], [], {None: ["start"]}
    for name in (f"n{number}" for number in range(count)):
        loop = random.choice([*ports, *list(ports)[-1:] * 2])
        if random.random() < 0.05:
            nodes.append(node(name, "note", inside=loop, size=[random.randint(100, 400), random.randint(40, 200)]))
            continue
        kind = random.choice([*PORTS, "log", "log", "http", "if"])
        nodes.append(switch(name, inside=loop) if kind == "switch" else node(name, kind, inside=loop))
        for _ in range(random.choice([0, *[1] * 8, 2, 2, 3])):
            paths.append(f"{random.choice(ports[loop][-random.choice([2, 4, 12]) :])} > {name}")
        ports[loop] += [f"{name}:{port}" for port in random.sample(PORTS[kind], 2)]
        if kind == "foreach":
            ports[name] = [f"{name}:{BODY}"]
    return flow(",".join(dict.fromkeys(paths)), *nodes)
