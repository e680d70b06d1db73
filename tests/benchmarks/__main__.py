"""Measures Loomwire beside its peers, and prints the table of docs/performance.md in Markdown. Linux only."""

import argparse
import os
import platform
import re
import sqlite3
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from tests.benchmarks import node_red, peers
from tests.benchmarks.measuring import rows_of

# Modules of this package, in the table's order. Each has a function `rows`, which gives its `Row`s.
PARTS = (
    "server",
    "engine",
    "prepared",
    "crowd",
    "workers",
    "growth",
    "keeping",
    "memory",
    "expressions",
    "workbooks",
    "launch",
    "canvas",
    "data_panel",
    "scrub",
    "mutation",
)
HEADING = "Work", "Loomwire", "Set against", "Ratio", "Target", "Holds"


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}, {gigabytes:.0f} GB, Linux,"
        f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
        f" Load average at the start: {os.getloadavg()[0]:.1f}."
    )


def show(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def measure(part):
    """Prints a part's rows, and says whether it could be measured. A new process spares it what others left behind."""
    began = time.monotonic()
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            rows = process.submit(rows_of, part).result()
    except (Exception, SystemExit):
        traceback.print_exc()
        show((f"The part `{part}` failed", "", "", "", "", "**no**"))
        return False
    for row in rows:
        show(row.cells())
    if not sys.stdout.isatty():  # there it would break up the table
        print(f"{part}: {time.monotonic() - began:.0f} s", file=sys.stderr)
    return True


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--peers-python", help="a Python that has LangGraph and NodeGraphQt; else they are installed")
    parser.add_argument("--node-red", metavar="RED_JS", help="Node-RED's red.js; else it is installed with npm")
    given = parser.parse_args()
    if given.node_red:
        os.environ[node_red.GIVEN] = given.node_red
    if given.peers_python:
        os.environ[peers.GIVEN] = given.peers_python
    print(machine(), end="\n\n")
    show(HEADING)
    show(["---"] * len(HEADING))
    failed = [part for part in given.only if not measure(part)]
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
