"""The engine beside LangGraph and bare SQLite, on the same work and in the same run."""

import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.performing import perform
from tests.benchmarks import work
from tests.benchmarks.measuring import PASSES, Cost, at_least, at_most, figures, markdown, median, timed

TURNS = 5  # the two sides take turns, so that a busy moment hurts neither alone
SHORTEST_TURN = 1  # in seconds: about as long as the peer's
EFFECTS = 500
FEW_ROWS, MANY_ROWS = 1000, 10_000
LOOPS = {"reading": "with an effect in its body", "collecting": "that collects", "both": "that does both"}


def race(peer, case, one_pass):
    """Our cost and the peer's. As in the peer's script, a turn is a pass to warm up and the median of some more."""
    ours, theirs = [], []
    for _ in range(TURNS):
        found = figures([*peer, *case.split(), str(PASSES)])
        theirs.append(Cost(1 / found["per_s"], found["cpu_us_per_unit"] / 1e6))
        passes, until = [one_pass()], time.monotonic() + SHORTEST_TURN
        while len(passes) <= PASSES or time.monotonic() < until:
            passes.append(one_pass())
        ours.append(median(passes[1:]))
    return median(ours), median(theirs)


def _rates(title, unit, target, ours, theirs):
    rates = (f"{1 / cost.wall:,.0f} {unit}/s" for cost in (ours, theirs))
    return title, *rates, at_least(theirs.wall / ours.wall, target), f"{theirs.cpu / ours.cpu:.1f}×"


def _step_less_its_effect(session):
    """The effect is timed where it happens: in a loop of its own, with warm caches, it would seem cheaper."""
    effects = []

    def perform_timed(*arguments):
        outcome = []
        effects.append(timed(lambda: outcome.append(perform(*arguments)), EFFECTS))
        return outcome[0]

    with patch("loomwire_engine.runtime.executor.perform", perform_timed):
        whole = work.go_over_rows(session, "reading", EFFECTS)
    assert len(effects) == EFFECTS
    return Cost(whole.wall - sum(each.wall for each in effects), whole.cpu - sum(each.cpu for each in effects))


def _effect(ours, commit):
    costs = f"{ours.wall * 1e6:,.0f} µs", f"{commit.wall * 2e6:,.0f} µs"
    ratios = at_most(ours.wall / commit.wall / 2, 3), f"{ours.cpu / commit.cpu / 2:.2f}×"
    return "A step with an effect, against two bare commits", *costs, *ratios


def table(peers, python):
    peer = [Path(python).absolute(), "-B", Path(peers).absolute() / "engine.py"]

    def on_new_store(case, one_pass):
        with work.new_session() as session:
            return race(peer, case, partial(one_pass, session))

    in_memory = partial(work.count_in_memory, checked_program(work.COUNTING))
    return markdown(
        ("Engine, against LangGraph", "Loomwire", "Peer", "By the clock", "By CPU time"),
        _rates("w1: steps in memory", "steps", 10, *race(peer, "langgraph w1", in_memory)),
        _rates("w2: recorded steps", "steps", 10, *on_new_store("langgraph-sync w2", work.count_recorded)),
        _rates("w3: runs paused and resumed", "runs", 4, *on_new_store("langgraph-sync w3", work.pause_and_resume)),
        _effect(*on_new_store("sqlite3-full commit", _step_less_its_effect)),
    )


def _loop(name, rows):
    """The seconds that one run takes, and the bytes that it adds to a new store."""
    with work.new_session() as session:
        work.go_over_rows(session, name, 1)
        before = work.used_bytes(session.store)
        return work.go_over_rows(session, name, rows).wall * rows, work.used_bytes(session.store) - before


def _growth(name):
    turns = [(*_loop(name, FEW_ROWS), *_loop(name, MANY_ROWS)) for _ in range(TURNS)]
    few_time, few_size, many_time, many_size = (sorted(values)[TURNS // 2] for values in zip(*turns, strict=True))
    sizes = f"{few_time:.2f} s, {few_size / 1e6:.2f} MB", f"{many_time:.2f} s, {many_size / 1e6:.2f} MB"
    return *sizes, at_most(many_time / few_time, 12), at_most(many_size / few_size, 12)


def loops_table():
    heading = "A `foreach`", f"{FEW_ROWS:,} rows", f"{MANY_ROWS:,} rows", "Time", "Store size"
    return markdown(heading, *((title, *_growth(name)) for name, title in LOOPS.items()))
