import os
import sys
from datetime import timedelta

import pytest

from loomwire_engine.runtime import Worker, steps
from loomwire_engine.store import queue
from loomwire_engine.store.prepared import driver
from loomwire_engine.store.queue import ClaimLost
from tests.engine.runtime.working import (
    PATIENCE,
    claim,
    eventually,
    lines,
    meanwhile,
    minutes_to_wake,
    posting,
    run_out_claims,
    sleeping,
    standing_worker,
    started,
    together,
    walk,
    woken,
    worked,
)
from tests.flows import flow, node, say
from tests.stores import only_sqlite, sql

GREETING = flow("start > hello", say("hello"))


def test_repeat_and_break_go_on_after_a_wait_in_each_round(session):
    looping = flow(
        "start > again:body > nap > tell > third:true > leave, again > after",
        node("again", "repeat", while_="true", collect="loop.index", save_as="seen"),
        node("nap", "delay", for_="1h", inside="again"),
        say("tell", "round {{ loop.index }}", inside="again"),
        node("third", "if", when="loop.index == 3", inside="again"),
        node("leave", "break", inside="again"),
        say("after", "{{ seen }}"),
    )
    report = started(session, looping)
    for number in (1, 2, 3):
        assert (report.status, report.steps[-1].last.rounds) == ("waiting", (number,))
        report = woken(session, report.run.id)
    assert (report.status, report.variables) == ("succeeded", {"seen": [1, 2]})
    assert lines(report)[:3] == ["round 1", "round 2", "round 3"]
    assert sql(session.store, "SELECT * FROM waits") == []


def test_of_many_who_claim_one_run_only_one_gets_it(session, store):
    session.runs.start(GREETING)
    claims = [each.result() for each in together(*[lambda: claim(store)] * 6)]
    assert sum(held is not None for held in claims) == 1


def test_two_workers_do_each_effect_once(session, store, web):
    ids = [session.runs.start(posting(web, json="{{ run.id }}")) for _ in range(8)]
    for each in together(session.work, lambda: Worker(store).work(once=True)):
        each.result()
    assert sorted(int(request.body) for request in web.requests) == ids
    assert [lines(session.runs.show(run)) for run in ids] == [["before", "after"]] * 8


def test_a_claim_that_runs_out_passes_on_and_its_holder_can_do_nothing(session, store, web):
    run = session.runs.start(posting(web))
    stalled = claim(store)
    assert worked(session, run).status == "running"
    run_out_claims(store)
    second = claim(store)
    with pytest.raises(ClaimLost):
        walk(store, stalled)
    assert (web.requests, session.runs.show(run).entries) == ([], [])
    walk(store, second)
    assert (session.runs.show(run).status, len(web.requests)) == ("succeeded", 1)


def test_a_post_whose_claim_ran_out_is_not_made_again(session, store, web):
    web.replies = [meanwhile(lambda: (run_out_claims(store), Worker(store).work(once=True)))]
    run = session.runs.start(posting(web))
    with pytest.raises(ClaimLost):
        walk(store, claim(store))
    report = worked(session, run)
    assert (report.status, report.error.code, len(web.requests)) == ("failed", "outcome_unknown", 1)


def test_a_lease_is_renewed_during_an_effect(session, store, web):
    web.replies = [web.hold]
    run = session.runs.start(posting(web))
    with standing_worker(store, lease=timedelta(seconds=1)):
        assert web.holding.wait(PATIENCE)
        first = sql(store, "SELECT wake_at FROM waits")
        eventually(lambda: sql(store, "SELECT wake_at FROM waits") > first)
        assert session.runs.show(run).status == "running"
        session.runs.cancel(run)


def test_only_its_holder_renews_a_lease(session, store):
    session.runs.start(GREETING)
    stalled = claim(store)
    run_out_claims(store)
    second = claim(store)
    run_out_claims(store)
    queue.renew(store, stalled)
    assert sql(store, "SELECT wake_at FROM waits") == [(0,)]
    queue.renew(store, second)
    assert claim(store) is None


@only_sqlite
def test_a_renewal_opens_no_transaction_and_leaves_later_commits_durable(session, store):
    session.runs.start(GREETING)
    held, statements = claim(store), []
    with store.connect() as connection:
        driver(connection).set_trace_callback(statements.append)
    queue.renew(store, held)
    assert [each.split()[0] for each in statements] == ["PRAGMA", "UPDATE", "PRAGMA"]
    assert sql(store, "PRAGMA synchronous") == [(2,)]


def test_a_commit_renews_a_lease_that_has_worn_and_leaves_a_fresh_one(session, store):
    run = session.runs.start(GREETING)
    held = claim(store)

    def lease_end_after_a_commit():
        with store.write() as connection:
            queue.lock_claim(connection, held)
            return queue.find(connection, run).wake_at

    run_out_claims(store)
    assert lease_end_after_a_commit() >= held.at + held.lease
    sql(store, "UPDATE waits SET wake_at = wake_at + 3600000")
    assert lease_end_after_a_commit() > held.at + timedelta(hours=1)


def test_five_lost_claims_in_a_row_make_a_failed_event(session, store):
    run = session.runs.start(GREETING)
    for _ in range(5):
        assert claim(store)
        run_out_claims(store)
    report = worked(session, run)
    assert (report.status, report.event.failure.code, report.event.attempts) == ("failed", "resume_failed", 5)


def test_five_resumes_that_trip_make_a_failed_event_that_can_be_resubmitted(session, monkeypatch):
    run = started(session, sleeping()).run.id
    with monkeypatch.context() as broken:
        broken.setattr(steps, "step", lambda *_: int("a secret"))
        for minutes in (1, 2, 4, 8):
            report = woken(session, run)
            assert (report.status, report.trouble.code) == ("waiting", "internal_error")
            assert minutes_to_wake(session, run) == minutes
        event = woken(session, run).event
    assert (event.failure.code, event.attempts) == ("resume_failed", 5)
    assert "a secret" not in str(event.failure.reason)
    session.failed.resubmit(event.id)
    assert lines(woken(session, run)) == ["after"]


def test_progress_starts_the_count_of_trips_again(session, store):
    run = session.runs.start(sleeping())
    for _ in range(4):
        claim(store)
        run_out_claims(store)
    assert worked(session, run).status == "waiting"
    assert sql(store, "SELECT attempts FROM waits") == [(0,)]


@pytest.mark.parametrize(
    ("continuation", "code"),
    [("{", "continuation_damaged"), ("[]", "continuation_damaged"), ('{"format": 99}', "continuation_newer")],
)
def test_one_bad_row_stops_no_other_run(session, store, continuation, code):
    bad, good = session.runs.start(GREETING), session.runs.start(GREETING)
    sql(store, "UPDATE waits SET continuation = :text WHERE run = :run", text=continuation, run=bad)
    assert worked(session, good).status == "succeeded"
    assert session.runs.show(bad).trouble.code == code
    session.runs.cancel(bad)
    assert session.runs.show(bad).status == "cancelled"


def test_one_slow_effect_holds_up_no_other_run(session, store, web):
    web.replies = [web.hold]
    slow = session.runs.start(posting(web))
    with standing_worker(store):
        assert web.holding.wait(PATIENCE)
        quick = session.runs.start(GREETING)
        eventually(lambda: session.runs.show(quick).status == "succeeded")
        assert session.runs.show(slow).status == "running"
        session.runs.cancel(slow)
        assert web.abandoned.wait(PATIENCE)


def test_cancel_ends_a_command(session, store, tmp_path):
    told = tmp_path / "pid"
    script = "import os, sys, time; open(sys.argv[1], 'w').write(str(os.getpid())); time.sleep(600)"
    command = node("long", "command", server="local", argv=[sys.executable, "-c", script, str(told)])
    run = session.runs.start(flow("start > long > after", command, say("after")))
    with standing_worker(store):
        pid = int(eventually(lambda: told.exists() and told.read_text()))
        session.runs.cancel(run)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    report = session.runs.show(run)
    assert (report.status, report.steps[-1].last.status, lines(report)) == ("cancelled", "cancelled", [])


def test_a_worker_that_is_stopped_records_its_effect_and_lets_go(session, store, web):
    worker = Worker(store)
    web.replies = [meanwhile(worker.stop)]
    run = session.runs.start(posting(web))
    worker.work()
    report = session.runs.show(run)
    assert (report.status, report.variables["reply"]["status"]) == ("queued", 200)
    assert (worked(session, run).status, len(web.requests)) == ("succeeded", 1)


def test_a_worker_serves_only_its_pools(session, store):
    run = session.runs.start(GREETING, pool="office")
    assert worked(session, run).status == "queued"
    Worker(store, pools=["cellar", "office"]).work(once=True)
    assert session.runs.show(run).status == "succeeded"


def test_a_worker_that_is_stopped_claims_no_further_run(session, store, web, monkeypatch):
    monkeypatch.setattr("loomwire_engine.runtime.worker_thread.CHAIN_SECONDS", float("inf"))
    worker, later = Worker(store), []
    web.replies = [meanwhile(lambda: (worker.stop(), later.append(session.runs.start(GREETING))))]
    session.runs.start(posting(web))
    worker.work()
    assert (worker.claims_executed, session.runs.show(later[0]).status) == (1, "queued")


def test_an_idle_worker_only_reads(session, store, monkeypatch):
    started(session, sleeping())
    monkeypatch.delattr(type(store), "write")
    worker = Worker(store)
    worker.work(once=True)
    assert worker.claims_executed == 0
