"""From launch to a usable window, beside importing the dependencies."""

import sys
import tempfile
import time
from pathlib import Path

from loomwire_resources import examples
from tests.benchmarks.measuring import Cost, at_most, figures, markdown, median

LAUNCHES = 7
OTHERS = "alembic, cronsim, httpx2, keyring, polib, rich, starlette, uvicorn"  # those that the window does not load
# Qt comes last, which is the quickest order.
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
    importing = (("-c", f"import {names}; {REPORT}") for names in (f"{OTHERS}, {LIBRARIES}", LIBRARIES))
    commands = *importing, window, (*window, example)
    with tempfile.TemporaryDirectory() as folder:  # the first turn makes the stores, and is not counted
        turns = [[_launch(Path(folder, str(n)), each) for n, each in enumerate(commands)] for _ in range(1 + LAUNCHES)]
    every, own, *launches = (cost.wall for cost in map(median, zip(*turns[1:], strict=True)))
    rows = (
        (title, f"{seconds:.2f} s", at_most(seconds / every, 1.5), at_most(seconds / own, 1.5))
        for title, seconds in zip(("To the welcome page", "To the largest example"), launches, strict=True)
    )
    against = f"Against importing all dependencies, {every:.2f} s", f"Against the window's own, {own:.2f} s"
    return markdown(("Launch", "Time", *against), *rows)
