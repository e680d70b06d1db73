"""What the benchmarks share: processes of their own, medians, verdicts and Markdown."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PASSES = 3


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


def at_least(ratio, target):
    return f"{ratio:.1f}×, {'holds' if ratio >= target else 'SHORT of'} {target}×"


def at_most(ratio, target):
    return f"{ratio:.2f}×, {'within' if ratio <= target else 'OVER'} {target}×"


def markdown(heading, *rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))
