"""Runs that are claimed together, and share commits."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta
from functools import partial

import pytest

from loomwire_engine.runtime import Worker, executor, steps, worker, worker_thread
from loomwire_engine.runtime.starting import start_run
from loomwire_engine.store import ledger, publications
from loomwire_engine.store.database import StoreError
from loomwire_engine.store.shared_commits import commit_together
from loomwire_engine.store.statuses import DEFAULT_POOL
from loomwire_i18n import Reason
from tests.engine.runtime.doomed import Died, DoomedStore
from tests.engine.runtime.working import PATIENCE, claim, eventually, lines, posting, run_out_claims, standing_worker
from tests.flows import flow, say
from tests.stores import only_postgresql, sql

GREETING = flow("start > hello", say("hello"))


@pytest.fixture
def unhurried(monkeypatch):
    """No clock ends a batch, so that a busy machine makes the same commits."""
    monkeypatch.setattr(worker_thread, "CHAIN_SECONDS", PATIENCE)
    monkeypatch.setattr(worker_thread, "BATCH_SECONDS", PATIENCE)
    monkeypatch.setattr(executor, "BATCH_SECONDS", PATIENCE)
    monkeypatch.setattr(worker, "HEAD_START_SECONDS", PATIENCE)
    monkeypatch.setattr(worker, "LONGEST_UNPOLLED_SECONDS", PATIENCE)


def greetings(session, count):
    return [session.runs.start(GREETING) for _ in range(count)]


def statuses(session, ids):
    return [session.runs.show(run).status for run in ids]


def counting_commits(store, monkeypatch):
    commits, write = [], store.write
    monkeypatch.setattr(store, "write", lambda: commits.append(1) or write())
    return commits


def at_step_of(monkeypatch, run, action):
    def step(program, state, *rest, real=steps.step):
        if state.run["id"] == run:
            action()
        return real(program, state, *rest)

    monkeypatch.setattr(steps, "step", step)


def test_a_write_that_raises_leaves_nothing_and_the_others_are_committed_once(store):
    def add(name, connection):
        connection.exec_driver_sql(f"INSERT INTO secret_names VALUES ('{name}')")
        return 1 // len(name)

    outcomes = commit_together(store, [partial(add, name) for name in ("a", "", "a", "b")])
    assert [each if each == 1 else type(each).__name__ for each in outcomes] == [
        1,
        "ZeroDivisionError",
        "IntegrityError",
        1,
    ]
    assert sorted(sql(store, "SELECT name FROM secret_names")) == [("a",), ("b",)]


@only_postgresql
def test_two_shared_commits_that_wait_for_each_other_are_both_made(store):
    halfway = {"a": threading.Event(), "b": threading.Event()}

    def add(name, connection):
        connection.exec_driver_sql(f"INSERT INTO secret_names VALUES ('{name}') ON CONFLICT DO NOTHING")
        halfway[name].set()
        return all(each.wait(PATIENCE) for each in halfway.values())

    with ThreadPoolExecutor() as threads:
        commits = [[partial(add, name) for name in order] for order in ("ab", "ba")]
        assert list(threads.map(partial(commit_together, store), commits)) == [[True, True]] * 2
    assert sorted(sql(store, "SELECT name FROM secret_names")) == [("a",), ("b",)]


def test_batches_grow_and_each_is_claimed_in_the_last_commit_of_the_one_before(session, store, monkeypatch, unhurried):
    ids, commits = greetings(session, 1 + 4 + 16), counting_commits(store, monkeypatch)
    working = Worker(store)
    working.work(once=True)
    assert (working.claims_executed, len(commits)) == (21, 1 + 3)
    assert [lines(session.runs.show(run)) for run in ids] == [["hello"]] * 21


@pytest.mark.parametrize("mishap", ["step", "write", "cancel"])
def test_one_bad_run_fails_no_other_of_its_batch(session, store, monkeypatch, unhurried, mishap):
    *others, bad, last = greetings(session, 5)

    def add(connection, rows, real=ledger.add):
        real(connection, rows)
        assert rows[0]["run"] != bad

    if mishap == "write":
        monkeypatch.setattr(ledger, "add", add)
    elif mishap == "step":
        at_step_of(monkeypatch, bad, lambda: 1 / 0)
    else:
        at_step_of(monkeypatch, last, lambda: statuses(session, [bad]) == ["running"] and session.runs.cancel(bad))
    Worker(store).work(once=True)
    assert [(each.status, lines(each)) for each in map(session.runs.show, [*others, last])] == [
        ("succeeded", ["hello"])
    ] * 4
    report = session.runs.show(bad)
    assert (report.status, lines(report)) == ("cancelled" if mishap == "cancel" else "waiting", [])


@pytest.mark.parametrize("after", [False, True], ids=["before", "after"])
@pytest.mark.parametrize("fatal", [True, False], ids=["stopped", "cut off"])
def test_a_shared_commit_that_is_lost_or_in_doubt_loses_and_repeats_nothing(session, store, unhurried, fatal, after):
    ids = greetings(session, 7)
    with closing(DoomedStore()) as doomed, suppress(Died):
        doomed.doom(3, after=after, fatal=fatal)
        Worker(doomed).work(once=True)
    run_out_claims(store)
    session.work()
    assert doomed.struck
    assert [(each.status, lines(each)) for each in map(session.runs.show, ids)] == [("succeeded", ["hello"])] * 7


def test_a_batch_that_takes_too_long_is_committed_in_parts(session, store, monkeypatch, unhurried):
    monkeypatch.setattr(worker_thread, "BATCH_SECONDS", -1)
    ids, seen = greetings(session, 5), []
    at_step_of(monkeypatch, ids[2], lambda: seen.append(statuses(session, ids)))
    Worker(store).work(once=True)
    assert seen[0] == ["succeeded", "succeeded", "running", "running", "running"]
    assert statuses(session, ids) == ["succeeded"] * 5


def test_a_run_that_was_abandoned_is_taken_over_alone(session, store, monkeypatch, unhurried):
    ids, seen = greetings(session, 3), []
    claim(store)
    run_out_claims(store)
    at_step_of(monkeypatch, ids[0], lambda: seen.append(statuses(session, ids)))
    working = Worker(store)
    working._context.batch_size = worker_thread.LARGEST_BATCH
    working.work(once=True)
    assert (seen[0], statuses(session, ids)) == (["running", "queued", "queued"], ["succeeded"] * 3)


def test_a_slow_step_holds_up_no_other_run_of_its_batch(session, store, monkeypatch):
    first, before, slow, after, last = greetings(session, 5)
    go_on = threading.Event()
    at_step_of(monkeypatch, slow, lambda: go_on.wait(PATIENCE))
    with standing_worker(store):
        try:
            eventually(lambda: set(statuses(session, [first, before, after, last])) == {"succeeded"})
            assert statuses(session, [slow]) == ["running"]
        finally:
            go_on.set()
        eventually(lambda: statuses(session, [slow]) == ["succeeded"])


def test_the_effects_of_a_batch_are_under_way_side_by_side(session, store, web):
    web.replies = [web.hold]
    ids = [*greetings(session, 1), *(session.runs.start(posting(web)) for _ in range(3)), *greetings(session, 1)]
    with standing_worker(store):
        eventually(lambda: len(web.requests) == 3)
        eventually(lambda: statuses(session, ids) == ["succeeded", *["running"] * 3, "succeeded"])
        for run in ids[1:-1]:
            session.runs.cancel(run)


def test_runs_are_claimed_in_the_commit_that_queues_them(session, store, tmp_path, monkeypatch, unhurried):
    session.flows.publish(GREETING, path=tmp_path / "greeting.flow.json")
    monkeypatch.setattr(worker, "POLL_SECONDS", PATIENCE)

    def start(connection):
        version = publications.get(connection, "greeting").version
        return start_run(connection, version, {}, pool=DEFAULT_POOL, starter="ada").id

    with standing_worker(store) as working:
        eventually(lambda: working._polled_at)
        commits = counting_commits(store, monkeypatch)
        ids = working.commit_and_claim([start] * 6)
        eventually(lambda: statuses(session, ids) == ["succeeded"] * 6 and working.claims_executed)
        assert len(commits) == 2
        working.stop()
        working.nudge()


@pytest.mark.parametrize("batch_size", [5, worker_thread.LARGEST_BATCH])
def test_a_worker_leaves_to_others_the_runs_for_which_it_has_no_thread(session, store, web, monkeypatch, batch_size):
    monkeypatch.setattr(worker, "LEAST_THREADS", 6)
    web.replies = [web.hold]
    ids = [session.runs.start(posting(web)) for _ in range(12)]
    monkeypatch.setattr(worker, "WorkerContext", partial(worker.WorkerContext, batch_size=batch_size))
    with standing_worker(store, slots=6):
        try:
            eventually(lambda: len(web.requests) == 6)
            assert sorted(statuses(session, ids)) == ["queued"] * 6 + ["running"] * 6
        finally:
            for run in reversed(ids):
                session.runs.cancel(run)


def store_is_full():
    raise StoreError(Reason("store_full", store="here"))


def test_a_run_that_the_store_cannot_take_leaves_no_other_of_its_batch_to_wait_for_its_lease(
    session, store, monkeypatch, unhurried
):
    first, before, bad, after, last = greetings(session, 5)
    at_step_of(monkeypatch, bad, store_is_full)
    with standing_worker(store, lease=timedelta(hours=1)):
        eventually(lambda: set(statuses(session, [first, before, after, last])) == {"succeeded"})
    assert statuses(session, [bad]) == ["running"]


def test_a_run_that_ends_every_worker_fails_alone(session, store, monkeypatch, unhurried):
    first, before, bad, after, last = greetings(session, 5)
    at_step_of(monkeypatch, bad, store_is_full)  # such a worker leaves all its claims behind
    for _ in range(executor.MAX_ATTEMPTS + 1):
        with suppress(StoreError):
            session.work()
        run_out_claims(store)
    session.work()
    assert statuses(session, [first, before, after, last, bad]) == ["succeeded"] * 4 + ["failed"]
