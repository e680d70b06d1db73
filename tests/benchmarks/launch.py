"""From launch to a usable window, beside importing the window's own dependencies."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from loomwire_resources import examples
from tests.benchmarks.measuring import Row, duration, figures

LAUNCHES = 7
# Those of the window and its store. Qt comes last, which is the quickest order.
LIBRARIES = "typer, babel, platformdirs, simplejson, pydantic.main, lark, networkx, argon2, sqlalchemy, qtawesome"
FOR_FIRST_FRAME = "babel, platformdirs, simplejson, pydantic.main, lark, qtawesome"
REPORT = "import json, time; print(json.dumps({'usable': time.monotonic()}))"


def largest_example():
    return max(examples().values(), key=lambda path: path.stat().st_size)


def launch(home, *arguments):
    """The figures of a new Python process, with its moments counted from its start."""
    own = {"LOOMWIRE_HOME": str(home), "LOOMWIRE_DB": str(home / "store.db"), "QT_QPA_PLATFORM": "offscreen"}
    start = time.monotonic()
    found = figures([sys.executable, *arguments], PYTHONDONTWRITEBYTECODE="", **own)
    return found | {moment: found[moment] - start for moment in ("usable", "store") if moment in found}


def rows():
    window = "-m", "tests.benchmarks.launch_run"
    importing = (("-c", f"import {names}; {REPORT}") for names in (LIBRARIES, FOR_FIRST_FRAME))
    commands = *importing, window, (*window, largest_example())
    with tempfile.TemporaryDirectory() as folder:  # the first turn fills the data folders, and is not counted
        turns = [[launch(Path(folder, str(n)), *each) for n, each in enumerate(commands)] for _ in range(1 + LAUNCHES)]
    own, first, welcome, example = (statistics.median(turn[n]["usable"] for turn in turns[1:]) for n in range(4))
    store = statistics.median(turn[-1]["store"] for turn in turns[1:])
    against = f"Importing the window's dependencies: {duration(own)}"
    yield Row("Launch to the welcome page", duration(welcome), against, welcome / own, at_most=1.5)
    yield Row("Launch into the largest example", duration(example), against, example / own, at_most=1.5)
    yield Row("The same, until the store has answered too", duration(store), against, store / own)
    against = f"Importing only those that its first frame needs: {duration(first)}"
    yield Row("Launch into the largest example", duration(example), against, example / first)
