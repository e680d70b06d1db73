"""From launch to a usable window, beside importing the libraries that the window stands on."""

import sys
import tempfile
import time
from pathlib import Path

from loomwire_resources import examples
from tests.benchmarks.measuring import Cost, at_most, figures, markdown, median

LAUNCHES = 7
# Not those that only a worker or a migration loads. Qt comes last, which is the quickest order.
LIBRARIES = "typer, babel, platformdirs, simplejson, pydantic.main, lark, networkx, argon2, sqlalchemy, qtawesome"
REPORT = "import json, time; print(json.dumps({'at': time.monotonic(), 'cpu': time.process_time()}))"


def _launch(home, arguments):
    own = {"LOOMWIRE_HOME": str(home), "LOOMWIRE_DB": str(home / "store.db"), "QT_QPA_PLATFORM": "offscreen"}
    start = time.monotonic()
    found = figures([sys.executable, *arguments], PYTHONDONTWRITEBYTECODE="", **own)
    return Cost(found["at"] - start, found["cpu"])


def table():
    example = max(examples().values(), key=lambda path: path.stat().st_size)
    window = "-m", "tests.benchmarks.launch_run"
    commands = ("-c", f"import {LIBRARIES}; {REPORT}"), window, (*window, example)
    with tempfile.TemporaryDirectory() as folder:  # the first turn makes the stores, and is not counted
        turns = [[_launch(Path(folder, str(n)), each) for n, each in enumerate(commands)] for _ in range(1 + LAUNCHES)]
    imports, *launches = map(median, zip(*turns[1:], strict=True))
    rows = (
        (title, f"{cost.wall:.2f} s", at_most(cost.wall / imports.wall, 1.5), f"{cost.cpu / imports.cpu:.2f}×")
        for title, cost in zip(("To the welcome page", "To the largest example"), launches, strict=True)
    )
    return markdown((f"Launch, against {imports.wall:.2f} s of imports", "Time", "By the clock", "By CPU time"), *rows)
