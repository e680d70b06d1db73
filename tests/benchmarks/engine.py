"""The engine beside LangGraph and bare SQLite, on the same work and in the same run."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.performing import perform
from tests.benchmarks import work
from tests.benchmarks.measuring import Cost, Row, duration, median, number, timed
from tests.benchmarks.peers import peers_python

TURNS = 7  # the two sides take turns, so that a busy moment hurts neither alone
SHORTEST_TURN = 0.4  # in seconds
EFFECTS = COMMITS = 500


def _turn(one_pass):
    passes, until = [], time.monotonic() + SHORTEST_TURN
    while time.monotonic() < until:
        passes.append(one_pass())
    return median(passes)


def race(*sides):
    """The seconds that a unit of work takes on each side, after a pass to warm up."""
    for one_pass in sides:
        one_pass()
    turns = [[_turn(one_pass) for one_pass in sides] for _ in range(TURNS)]
    return [median(costs).wall for costs in zip(*turns, strict=True)]


@contextmanager
def langgraph():
    """Gives a function that has LangGraph do one pass of some work."""

    def one_pass(name, units):
        print(name, file=peer.stdin, flush=True)
        return Cost(*(seconds / units for seconds in json.loads(peer.stdout.readline())))

    command = [peers_python(), "-I", Path(__file__).with_name("langgraph_run.py"), str(work.ROUNDS), str(work.RUNS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        yield one_pass


def _rates(title, unit, target, ours, theirs):
    rates = f"{number(1 / ours)} {unit}/s", f"LangGraph: {number(1 / theirs)} {unit}/s"
    return Row(title, *rates, theirs / ours, at_least=target)


def step_less_its_effect(session):
    """The effect is timed where it happens: in a loop of its own, with warm caches, it would seem cheaper."""
    effects = []

    def perform_timed(*arguments):
        outcome = []
        effects.append(timed(lambda: outcome.append(perform(*arguments)), EFFECTS))
        return outcome[0]

    with patch("loomwire_engine.runtime.executor.perform", perform_timed):
        whole = work.read_for_rows(session, EFFECTS)
    assert len(effects) == EFFECTS
    return Cost(whole.wall - sum(each.wall for each in effects), whole.cpu - sum(each.cpu for each in effects))


@contextmanager
def bare_commits(path):
    """Gives a pass of commits through Python's `sqlite3`, each of one short row with one index, as for a wait."""

    def commit_each():
        for due in range(COMMITS):
            with database:
                database.execute("INSERT INTO waits (due, state) VALUES (?, ?)", (due, "x" * 200))

    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE waits (id INTEGER PRIMARY KEY, due INTEGER, state TEXT); CREATE INDEX due ON waits (due)"
        )
        yield partial(timed, commit_each, COMMITS)


def rows():
    with langgraph() as peer:
        ours = partial(work.count_in_memory, checked_program(work.COUNTING))
        yield _rates("Steps in memory", "steps", 10, *race(ours, partial(peer, "in memory", work.STEPS)))
        with work.new_session() as session:
            ours = partial(work.count_recorded, session)
            yield _rates("Recorded steps", "steps", 10, *race(ours, partial(peer, "recorded", work.STEPS)))
        with work.new_session() as session:
            ours = partial(work.pause_and_resume, session)
            together, theirs = partial(ours, together=True), partial(peer, "paused", work.RUNS)
            singly, together, theirs = race(ours, together, theirs)
        yield _rates("Runs paused and resumed, each approved in its own commit", "runs", 6, singly, theirs)
        yield _rates("The same, all approved in one call", "runs", None, together, theirs)
    with work.new_session() as session, bare_commits(session.store.path.with_name("bare.db")) as commits:
        step, commit = race(partial(step_less_its_effect, session), commits)
    peer = f"Two bare commits: {duration(2 * commit)}"
    yield Row("A step with an effect, less the effect", duration(step), peer, step / commit / 2, at_most=3)
