"""Stored runs with real requests, opened in the debugger and saved as cases."""

import pytest

from loomwire_engine.debug import StopReason, goals, replay
from loomwire_engine.debug.cases.recording import record_case
from loomwire_engine.debug.cases.running import run_case
from loomwire_engine.values import dump_json
from loomwire_engine.walk import RunEnding
from tests.engine.debug.debugging import lines, pricing, where
from tests.flows import flow, node, say
from tests.servers.web import Reply
from tests.stores import only_sqlite, sql

pytestmark = only_sqlite


def replayed(session, run):
    session.work()
    return replay(session.runs.record(run))


@pytest.fixture
def failed(session, web):
    web.replies = [Reply(body=b"1"), Reply(body=b'"2"'), Reply(body=b"3")]
    run = session.runs.start(pricing(web.url), {"items": ["a", "b", "c"]})
    session.work()
    return run


def test_a_failed_run_opens_at_its_failure_and_repeats_no_request(session, web, failed):
    debugger, caveat = replayed(session, failed)
    assert (where(debugger), debugger.state.ending, caveat) == (("add", (2,)), RunEnding.FAILED, None)
    debugger.go_to(0)
    assert debugger.run(goals.end()) is StopReason.END
    assert len(web.requests) == 2


@pytest.mark.parametrize("repair", ["flow", "variable", "done"])
def test_a_repaired_run_replays_to_its_end(session, web, failed, repair):
    [event] = session.failed.page()
    if repair == "flow":
        session.failed.resubmit(event.id, flow=pricing(web.url, total="{{ total + reply.body | number }}"))
    elif repair == "variable":
        session.failed.resubmit(event.id, variables={"reply": {"body": 2}})
    else:
        session.failed.declare_done(event.id)
    debugger, caveat = replayed(session, failed)
    log = [line.text for line in session.runs.show(failed).log]
    assert (lines(debugger), caveat) == (log, None)
    sql(session.store, "DELETE FROM repairs")  # as a store of an earlier release has none
    assert lines(replayed(session, failed).debugger) == log != []


def test_a_run_that_waits_for_a_retry_can_be_taken_further(session, web):
    web.replies = [Reply(503)]
    debugger, caveat = replayed(session, session.runs.start(pricing(web.url), {"items": ["a"]}))
    assert debugger.run(goals.end()) is StopReason.QUESTION
    assert (debugger.question.attempt_key.attempt, caveat) == (2, None)


def test_a_case_holds_no_secret(session, web, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "hunter2-key")
    headers = {"Content-Type": "application/json", "X-Echo": "hunter2-key", "Set-Cookie": "session=fresh-token"}
    web.replies = [Reply(body=b"1", headers=headers)]
    asking = pricing(web.url, headers={"X-Key": "{{ secrets.KEY }}"})
    debugger, _ = replayed(session, session.runs.start(asking, {"items": ["a"], "note": "key is hunter2-key"}))
    case = record_case("priced", debugger.timeline, debugger.program).case
    assert web.requests[0].headers["X-Key"] == "hunter2-key"
    assert [word for word in ("hunter2", "fresh-token") if word in dump_json(case.spelled())] == []
    assert run_case(case, debugger.program, "flow").passed


def test_a_run_with_calls_replays_without_them(session):
    double = flow("start > out", node("out", "stop", output="{{ input.n * 2 }}"), name="double")
    session.flows.publish(double)
    calling = flow(
        "start > now > later > wait > broken:error > tell",
        node("now", "call", flow="double", input={"n": 1}, save_as="two"),
        node("later", "call", flow="double", input={"n": 2}, mode="deferred", save_as="ticket"),
        node("wait", "await", ticket="{{ ticket }}", save_as="four"),
        node("broken", "call", flow="double", input={"n": "text"}),
        say("tell", "{{ two }} {{ four }} {{ error.code }}"),
    )
    debugger, caveat = replayed(session, session.runs.start(calling))
    assert (lines(debugger), caveat) == (["2 4 type_mismatch"], None)
    assert record_case("calls", debugger.timeline, debugger.program).caveat is None


def test_a_cancelled_run_opens_at_the_question_that_it_was_left_with(session):
    session.work(run := session.runs.start(flow("start > ask", node("ask", "approval", title="May I?"))))
    session.runs.cancel(run)
    debugger, caveat = replayed(session, run)
    assert (debugger.question.request.title, caveat) == ("May I?", None)
