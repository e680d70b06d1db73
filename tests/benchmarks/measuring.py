"""What the benchmarks share: the shape of a result, timing, medians, and processes of their own."""

import json
import math
import os
import statistics
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PASSES = 3


class Row(NamedTuple):
    """One figure of the table. A row with neither bound has no target."""

    work: str
    ours: str  # Loomwire's figure, with its unit
    peer: str  # what it is set against, with its name: "LangGraph: 140 runs/s"
    ratio: float  # of the two figures, the way round that the bound needs
    at_least: float | None = None
    at_most: float | None = None

    @property
    def holds(self):
        return (self.at_least or 0) <= self.ratio <= (math.inf if self.at_most is None else self.at_most)

    def cells(self):
        bounds = [
            f"{sign} {bound:g}×" for sign, bound in (("≥", self.at_least), ("≤", self.at_most)) if bound is not None
        ]
        verdict = ("yes" if self.holds else "**no**") if bounds else ""
        return self.work, self.ours, self.peer, f"{number(self.ratio)}×", ", ".join(bounds), verdict


def rows_of(part):
    return list(import_module(f"tests.benchmarks.{part}").rows())


def number(value):
    """To three digits, or whole if it has more."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{number(seconds * scale)} {unit}"


def megabytes(size):
    return f"{number(size / 1e6)} MB"


class Cost(NamedTuple):
    """Of one unit of work, in seconds."""

    wall: float
    cpu: float


def timed(work, units=1):
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return Cost((time.perf_counter() - wall) / units, (time.process_time() - cpu) / units)


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def figures(command, **environment):
    """The JSON on the last line that a command prints."""
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])
