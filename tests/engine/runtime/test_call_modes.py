"""Where a called flow's output, fault and error go, in each mode."""

import pytest

from tests.engine.runtime.calling import QUOTE, call, caller, events, notices, runs_of
from tests.engine.runtime.working import lines, started, woken, worked
from tests.flows import flow, node, say
from tests.stores import refused, sql

REPLY = flow("start > heard", say("heard"), name="reply")


@pytest.fixture(autouse=True)
def _quote(session):
    session.flows.publish(QUOTE)


@pytest.mark.parametrize("mode", ["sync", "deferred"])
@pytest.mark.parametrize(
    ("symbol", "said"), [("known", "40"), ("odd", "fault no_such_symbol"), ("broken", "error value_missing")]
)
def test_a_caller_that_waits_receives_the_outcome_and_nobody_else_does(session, mode, symbol, said):
    report = started(session, caller(mode, handling=True), symbol=symbol)
    assert (report.status, lines(report)[-1]) == ("succeeded", said)
    assert events(session) == notices(session) == []


@pytest.mark.parametrize(
    ("symbol", "failed", "noticed"),
    [("known", [], []), ("odd", [], [("quote", "no_such_symbol")]), ("broken", [("quote", "value_missing")], [])],
)
@pytest.mark.parametrize(
    ("mode", "caller_ends_first"), [("oneway", False), ("oneway", True), ("deferred", False), ("deferred", True)]
)
def test_an_error_that_nobody_collects_is_a_failed_event(session, mode, caller_ends_first, symbol, failed, noticed):
    run = session.runs.start(
        flow("start > call > nap", call(mode), node("nap", "delay", for_="1h")), {"symbol": symbol}
    )
    if caller_ends_first:
        session.flows.publish(QUOTE, pool="later")
    assert worked(session, run).status == "waiting"
    if mode == "deferred":
        assert events(session) == notices(session) == []
    assert woken(session, run).status == "succeeded"
    session.work(runs_of(session, "quote")[0].run.id)
    assert (events(session), notices(session)) == (failed, noticed)


@pytest.mark.parametrize(
    ("symbol", "status", "output", "error"),
    [
        ("known", "succeeded", {"price": 40}, None),
        ("odd", "faulted", None, ("fault", "no_such_symbol")),
        ("broken", "failed", None, ("error", "value_missing")),
        ("slow", "cancelled", None, ("error", "call_cancelled")),
    ],
)
def test_a_callback_hears_however_the_call_ends(session, symbol, status, output, error):
    session.flows.publish(REPLY)
    report = started(session, caller("callback", callback="reply"), symbol=symbol)
    if symbol == "slow":
        session.runs.cancel(report.variables["ticket"])
        session.work()
    [reply] = runs_of(session, "reply")
    given = reply.state.input
    assert (report.status, reply.status) == ("succeeded", "succeeded")
    assert (given["ticket"], given["status"], given["output"]) == (report.variables["ticket"], status, output)
    assert (given["error"] and (given["error"]["kind"], given["error"]["code"])) == error
    assert events(session) == notices(session) == []
    assert [(link.flow, link.is_callback) for link in session.runs.show(report.run.id).calls] == [
        ("quote", False),
        ("reply", True),
    ]


def test_a_callback_gets_the_inputs_that_it_declares_and_fails_on_its_own_account(session):
    inputs = [{"name": "status"}, {"name": "error", "type": "object", "default": {}}]
    start = node("start", "trigger", inputs=inputs)
    session.flows.publish(flow("start > oops", start, say("oops", "{{ 1 / 0 }}"), name="reply"))
    started(session, caller("callback", callback="reply"), symbol="known")
    assert runs_of(session, "reply")[0].state.input == {"status": "succeeded", "error": {}}
    assert events(session) == [("reply", "division_by_zero")]


def test_a_callback_that_cannot_start_is_a_failed_event_until_it_can(session):
    started(session, caller("callback", callback="reply"), symbol="known")
    [called] = runs_of(session, "quote")
    assert (called.status, events(session)) == ("succeeded", [("quote", "flow_unwired")])
    assert called.trouble.code == "callback_not_started"
    with refused("flow_unwired"):
        session.failed.resubmit(called.event.id)
    with refused("callback_cannot_change"):
        session.failed.declare_done(called.event.id)
    session.flows.publish(REPLY)
    session.failed.resubmit(called.event.id)
    session.work()
    assert [reply.state.input["output"] for reply in runs_of(session, "reply")] == [{"price": 40}]
    assert (events(session), len(runs_of(session, "quote"))) == ([], 1)


@pytest.mark.parametrize("mode", ["sync", "deferred"])
def test_a_caller_waits_as_a_row_with_no_wake_time(session, mode):
    report = started(session, caller(mode, handling=True), symbol="slow")
    [called] = runs_of(session, "quote")
    assert (report.status, report.wake_at, report.awaited.run) == ("waiting", None, called.run.id)
    assert (called.caller.run, called.caller.node, called.run.starter) == (report.run.id, "call", "ada")
    assert woken(session, report.run.id).status == "waiting"
    session.runs.wake(called.run.id)
    assert lines(worked(session, report.run.id)) == ["on", "40"]
    assert sql(session.store, "SELECT * FROM waits") == []
