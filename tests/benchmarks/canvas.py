"""The canvas beside NodeGraphQt, and editing among 5,000 nodes beside the same among 1,000."""

import sys
from statistics import median

from tests.benchmarks.measuring import PASSES, Row, duration, figures, megabytes
from tests.benchmarks.peers import peers_python

SIZES = FEW, MANY = 1000, 5000
# How many times faster than the peer each should be, at each size.
RACES = (
    ("Open a file", "open", (7, 15)),
    ("Pan at 100%", "pan", (2, 5)),
    ("Pan with everything in view", "pan_all", (8, 50)),
    ("Drag 100 nodes", "drag", (4, 8)),
    ("Add a wire, all checks included", "wire", (1, 20)),
)
MOST_BYTES = 220e6, 300e6
FLOWS = "variables", "loop"  # every node reads a variable: at the top level, or inside one parallel loop
FRAME_SECONDS = 1 / 60


def _measure(python, module, nodes):
    return figures([python, "-m", f"tests.benchmarks.{module}", str(nodes)], QT_QPA_PLATFORM="offscreen")


def _race(nodes):
    """Each side's medians. A process opens only one file cold, and a single sample varies by a third."""
    sides = (sys.executable, "canvas_run"), (peers_python(), "canvas_peer")
    turns = [[_measure(*side, nodes) for side in sides] for _ in range(PASSES)]
    return [{key: median(run[key] for run in runs) for key in runs[0]} for runs in zip(*turns, strict=True)]


def race_rows(nodes, ours, theirs):
    size = SIZES.index(nodes)
    for title, key, targets in RACES:
        peer, ratio = f"NodeGraphQt: {duration(theirs[key])}", theirs[key] / ours[key]
        yield Row(f"{title}, {nodes:,} nodes", duration(ours[key]), peer, ratio, at_least=targets[size])
    used, most = ours["memory"], MOST_BYTES[size]
    limit = f"The limit: {megabytes(most)} (NodeGraphQt: {megabytes(theirs['memory'])})"
    yield Row(f"The window's memory, {nodes:,} nodes", megabytes(used), limit, used / most, at_most=1)


def editing_rows(few, many):
    """Each is of the flow that does worse."""
    among = f"among {MANY:,} nodes that read variables"
    for title, work in (("Draw a wire", "wire"), ("Type a letter", "letter")):
        ratio, key = max((many[key] / few[key], key) for key in (f"{flow}_{work}" for flow in FLOWS))
        yield Row(f"{title} {among}", duration(many[key]), f"Among {FEW:,}: {duration(few[key])}", ratio, at_most=3)
    wait, check = (max(many[f"{flow}_{work}"] for flow in FLOWS) for work in ("wait", "check"))
    title = f"The longest that input waits during their check, which takes {duration(check)}"
    yield Row(title, duration(wait), f"A frame: {duration(FRAME_SECONDS)}", wait / FRAME_SECONDS, at_most=1)


def rows():
    ours = {}
    for nodes in SIZES:
        ours[nodes], theirs = _race(nodes)
        yield from race_rows(nodes, ours[nodes], theirs)
    yield from editing_rows(ours[FEW], ours[MANY])
