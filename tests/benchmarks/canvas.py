"""The canvas beside NodeGraphQt, on the same work and in the same run."""

import sys
from pathlib import Path

from tests.benchmarks.measuring import at_least, figures

SIZES = (1000, 5000)
# How many times faster than the peer each should be, at each size.
RACES = (
    ("Open a file", "load", (7, 15)),
    ("Pan at 100%", "pan_100", (2, 5)),
    ("Pan with everything in view", "pan_fit", (8, 50)),
    ("Drag 100 nodes", "drag_100", (4, 8)),
    ("Add a wire, all checks included", "connect", (1, 20)),
)
MOST_MEGABYTES = (220, 300)
UNRACED = (
    ("Let go of 100 nodes, with the repaint", "drop_100"),
    ("Draw a wire: press, move, release and three repaints", "draw_wire"),
    ("Add a wire where every node reads a variable", "connect_variables"),
    ("Type a letter in such a flow, with the repaint", "keystroke"),
)


def measure(peers, python, nodes):
    """Loomwire's figures and the peer's, each from a process of its own."""
    ours = [sys.executable, "-m", "tests.benchmarks.canvas_run", peers, str(nodes)]
    return _figures(ours), _figures([python, "-B", peers / "canvas.py", str(nodes)])


def _figures(command):
    return figures(command, QT_QPA_PLATFORM="offscreen", LOAD_LIMIT_S="1800")


def _race(ours, theirs, target):
    if "timeout_s" in theirs:
        return f"{ours['cpu_ms']:.1f} ms; the peer was stopped after {theirs['timeout_s']} s"
    ratio = theirs["cpu_ms"] / ours["cpu_ms"]
    return f"{ours['cpu_ms']:,.1f} against {theirs['cpu_ms']:,.1f} ms: {at_least(ratio, target)}"


def _memory(ours, theirs, most):
    verdict = "within" if ours["rss_mb"] <= most else "OVER"
    return f"{ours['rss_mb']} against {theirs['rss_mb']} MB, {verdict} {most} MB"


def _column(nodes, ours, theirs):
    size = SIZES.index(nodes)
    return {
        "Canvas, against NodeGraphQt": f"{nodes:,} nodes",
        "---": "---",
        **{title: _race(ours[key], theirs[key], targets[size]) for title, key, targets in RACES},
        "Memory": _memory(ours, theirs, MOST_MEGABYTES[size]),
        "Memory after panning, dragging and wiring": f"{ours['rss_used_mb']} MB",
        **{title: f"{ours[key]['cpu_ms']:,.1f} ms" for title, key in UNRACED},
    }


def table(peers, python):
    """In Markdown. `peers` holds the peers' scripts, and `python` is that of their own environment."""
    columns = [_column(nodes, *measure(Path(peers).absolute(), Path(python).absolute(), nodes)) for nodes in SIZES]
    return "\n".join(f"| {' | '.join([title, *(column[title] for column in columns)])} |" for title in columns[0])
