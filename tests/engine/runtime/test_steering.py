import pytest

from loomwire_engine.store.queue import ClaimLost
from loomwire_engine.store.statuses import Right
from tests.engine.runtime.working import (
    asking,
    claim,
    lines,
    meanwhile,
    minutes_to_wake,
    posting,
    sleeping,
    started,
    walk,
    woken,
    worked,
)
from tests.flows import flow, node, say
from tests.stores import refused


def test_pausing_and_resuming_cuts_no_delay_short(session):
    run = started(session, sleeping()).run.id
    session.runs.pause(run)
    assert (worked(session, run).status, session.runs.count_timers()) == ("paused", 0)
    session.runs.resume(run)
    assert (worked(session, run).status, minutes_to_wake(session, run)) == ("waiting", 60)


def test_waking_twice_ends_only_one_delay(session):
    naps = flow("start > one > two", node("one", "delay", for_="1h"), node("two", "delay", for_="2h"))
    run = started(session, naps).run.id
    session.runs.wake(run)
    assert (woken(session, run).status, minutes_to_wake(session, run)) == ("waiting", 120)


def test_waking_decides_no_approval(session):
    assert woken(session, started(session, asking()).run.id).status == "waiting"


def test_a_pause_during_an_effect_keeps_its_result_and_goes_no_further(session, web):
    run = session.runs.start(posting(web))
    web.replies = [meanwhile(lambda: session.runs.pause(run))]
    report = worked(session, run)
    assert (report.status, lines(report), report.variables["reply"]["status"]) == ("paused", ["before"], 200)
    session.runs.resume(run)
    assert (lines(worked(session, run)), len(web.requests)) == (["before", "after"], 1)


def test_a_pause_while_the_row_is_held_withholds_the_next_effect(session, store, web):
    run = session.runs.start(posting(web))
    held = claim(store)
    session.runs.pause(run)
    walk(store, held)
    assert (worked(session, run).status, web.requests) == ("paused", [])
    session.runs.resume(run)
    report = worked(session, run)
    assert (report.status, [step.last.attempt for step in report.steps]) == ("succeeded", [1, 1, 1, 1])


def test_a_cancel_while_the_row_is_held_stands(session, store, web):
    run = session.runs.start(posting(web))
    held = claim(store)
    session.runs.cancel(run)
    with pytest.raises(ClaimLost):
        walk(store, held)
    assert (worked(session, run).status, web.requests) == ("cancelled", [])


def test_a_decision_after_the_worker_looked_is_not_lost(session, store, person, monkeypatch):
    judge, run = person("judge", Right.DECIDE), started(session, asking()).run.id
    session.runs.wake(run)
    held, write = claim(store), store.write

    def decide_first():
        judge.approvals.approve(judge.approvals.page()[0].id)
        return write()

    monkeypatch.setattr(store, "write", decide_first)
    walk(store, held)
    assert session.runs.show(run).status == "waiting"
    assert lines(worked(session, run)) == ["yes"]


def test_a_decision_on_a_paused_run_waits_for_its_resume(session, person):
    judge, run = person("judge", Right.DECIDE), started(session, asking()).run.id
    session.runs.pause(run)
    judge.approvals.reject(judge.approvals.page()[0].id)
    assert worked(session, run).status == "paused"
    session.runs.resume(run)
    assert lines(worked(session, run)) == ["no"]


def test_each_step_is_one_visit(session, web):
    run = session.runs.start(posting(web))
    with refused("run_not_paused"):
        session.runs.step(run)
    session.runs.pause(run)
    for visits in (1, 2, 3):
        session.runs.step(run)
        report = worked(session, run)
        assert (report.status, len(report.steps), len(web.requests)) == ("paused", visits, visits // 3)
    session.runs.step(run)
    assert worked(session, run).status == "succeeded"


def test_steps_add_up_and_a_wait_is_part_of_its_visit(session):
    run = session.runs.start(sleeping())
    session.runs.pause(run)
    session.runs.step(run)
    session.runs.step(run)
    assert [step.last.status for step in worked(session, run).steps] == ["done", "waiting"]
    report = woken(session, run)
    assert (report.status, [step.last.status for step in report.steps]) == ("paused", ["done", "done"])


def test_steering_needs_the_right_and_a_run_that_goes_on(session, person):
    ended, onlooker = started(session, flow("start > a", say("a"))).run.id, person("onlooker")
    for action in ("pause", "resume", "step", "wake", "cancel"):
        for who, run, code in (
            (onlooker, ended, "right_missing"),
            (session, ended, "run_ended"),
            (session, 10**30, "run_unknown"),
        ):
            with refused(code):
                getattr(who.runs, action)(run)
