"""A sleep, or a clock that is set, makes every lease run out although its holder lives."""

import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from loomwire_engine.runtime.worker import TakeoverPolicy
from loomwire_engine.store.statuses import DEFAULT_LEASE
from tests.engine.runtime.working import PATIENCE, claim, eventually, lines, run_out_claims, standing_worker, worked
from tests.flows import flow, node, say
from tests.stores import sql

HOUR = 3_600_000
END = datetime(2030, 1, 31, tzinfo=UTC)
WAITING = """
import pathlib, sys, time
folder = pathlib.Path(sys.argv[1])
with (folder / "began").open("a") as began:
    began.write("x")
while not (folder / "go").exists():
    time.sleep(0.02)
"""


@pytest.mark.parametrize(
    ("jump", "workers", "grace"),
    [(HOUR, 1, 0), (HOUR, 2, PATIENCE), (-HOUR, 1, 0)],
    ids=["the only worker", "two workers", "set back"],
)
def test_a_command_goes_on_when_the_clock_jumps(session, store, tmp_path, monkeypatch, jump, workers, grace):
    monkeypatch.setattr("loomwire_engine.runtime.worker.GRACE_SECONDS", grace)
    command = node("long", "command", server="local", argv=[sys.executable, "-c", WAITING, str(tmp_path)])
    run = session.runs.start(flow("start > long > after", command, say("after")))
    with ExitStack() as stack:
        for _ in range(workers):
            stack.enter_context(standing_worker(store, lease=timedelta(minutes=10)))
        stack.callback((tmp_path / "go").touch)
        eventually((tmp_path / "began").exists)
        [(token, end)] = sql(store, "SELECT token, wake_at FROM waits")
        sql(store, "UPDATE waits SET wake_at = wake_at - :jump", jump=jump)  # as the store's clock would see it
        eventually(lambda: sql(store, "SELECT wake_at FROM waits") != [(end - jump,)])
        assert sql(store, "SELECT token FROM waits") == [(token,)]
        (tmp_path / "go").touch()
        eventually(lambda: session.runs.show(run).status.has_ended)
    assert (lines(session.runs.show(run)), (tmp_path / "began").read_text()) == (["after"], "x")


def test_a_claim_in_its_grace_holds_up_no_other_run(session, store, monkeypatch):
    monkeypatch.setattr("loomwire_engine.runtime.worker.GRACE_SECONDS", float("inf"))
    held = session.runs.start(greeting := flow("start > hello", say("hello")))
    claim(store)
    run_out_claims(store)
    other = session.runs.start(greeting)
    with standing_worker(store):
        eventually(lambda: session.runs.show(other).status == "succeeded")
    assert session.runs.show(held).status == "running"
    monkeypatch.setattr("loomwire_engine.runtime.worker.GRACE_SECONDS", 0.2)
    assert worked(session, held).status == "succeeded"


@pytest.fixture
def clocks(monkeypatch):
    now = SimpleNamespace(wall=1e9, steady=100.0)
    monkeypatch.setattr(
        "loomwire_engine.runtime.worker.time", SimpleNamespace(time=lambda: now.wall, monotonic=lambda: now.steady)
    )
    return now


def seconds_until_taken(judge, clocks, expired=lambda second: [("theirs", END)], own=()):
    for second in range(60):
        judge.note_contact()
        if judge.abandoned("pool", expired(second), own):
            return second
        clocks.wall += 1
        clocks.steady += 1
    return None


def test_a_dead_workers_claim_is_taken_after_a_short_grace(clocks):
    assert seconds_until_taken(TakeoverPolicy(DEFAULT_LEASE), clocks) == 2


@pytest.mark.parametrize(("lease", "grace"), [(30, 15), (4, 4)])
def test_after_a_sleep_the_others_get_time_to_connect_again(clocks, lease, grace):
    judge = TakeoverPolicy(timedelta(seconds=lease))
    clocks.wall += 3600
    assert seconds_until_taken(judge, clocks) == grace


def test_a_claim_that_is_ones_own_or_was_renewed_is_never_taken(clocks):
    def renewed(second):
        return [("theirs", END + timedelta(seconds=second))]

    assert seconds_until_taken(TakeoverPolicy(DEFAULT_LEASE), clocks, own=["theirs"]) is None
    assert seconds_until_taken(TakeoverPolicy(DEFAULT_LEASE), clocks, renewed) is None
