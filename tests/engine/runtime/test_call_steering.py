"""Cancelling, resubmitting and pruning through calls."""

from datetime import timedelta

import pytest

from loomwire_engine.runtime import Worker
from tests.engine.runtime.calling import QUOTE, call, caller, events, runs_of
from tests.engine.runtime.working import eventually, lines, posting, started, together, worked
from tests.flows import flow, node, say
from tests.servers.web import Reply

NAP = node("nap", "delay", for_="1h")


@pytest.mark.parametrize(
    ("mode", "status"),
    [("sync", "cancelled"), ("deferred", "cancelled"), ("callback", "waiting"), ("oneway", "waiting")],
)
def test_a_cancel_reaches_the_calls_that_the_caller_would_wait_for(session, mode, status):
    session.flows.publish(QUOTE)
    session.flows.publish(caller("sync", name="middle"))
    top = flow("start > call > nap", call(mode, flow="middle", callback="quote"), NAP)
    session.runs.cancel(started(session, top, symbol="slow").run.id)
    session.work()
    assert [runs_of(session, name)[0].status for name in ("middle", "quote")] == [status, status]
    assert events(session) == []


def test_a_cancel_does_not_hide_an_error_that_was_not_collected(session):
    session.flows.publish(QUOTE)
    session.runs.cancel(started(session, flow("start > call > nap", call("deferred"), NAP), symbol="broken").run.id)
    assert events(session) == [("quote", "value_missing")]


@pytest.mark.parametrize("mode", ["sync", "deferred"])
def test_a_caller_hears_that_its_call_was_cancelled(session, mode):
    session.flows.publish(QUOTE)
    report = started(session, caller(mode, handling=True), symbol="slow")
    session.runs.cancel(report.awaited.run)
    assert lines(worked(session, report.run.id))[-1] == "error call_cancelled"


def test_a_paused_caller_stays_paused_when_its_call_ends(session):
    session.flows.publish(QUOTE)
    report = started(session, caller("sync"), symbol="slow")
    session.runs.pause(report.run.id)
    session.runs.wake(report.awaited.run)
    assert worked(session, report.run.id).status == "paused"
    session.runs.resume(report.run.id)
    assert worked(session, report.run.id).status == "succeeded"


def test_cancelling_callers_while_their_calls_end_locks_nobody_out(session, store):
    session.flows.publish(QUOTE)
    reports = [started(session, flow("start > call > nap", call(), NAP), symbol="slow") for _ in range(8)]
    for report in reports:
        session.runs.wake(report.awaited.run)
    cancels = [lambda report=report: session.runs.cancel(report.run.id) for report in reports]
    for each in together(lambda: Worker(store).work(once=True), session.work, *cancels):
        each.result()
    assert all(run.status.has_ended for run in session.runs.page())


@pytest.mark.parametrize("mode", ["sync", "deferred"])
def test_a_resubmit_goes_on_in_the_called_run_that_failed(session, web, mode):
    web.replies = [Reply(500), Reply(500), Reply()]
    session.flows.publish(posting(web).model_copy(update={"name": "quote"}))
    session.flows.publish(caller(mode, name="middle"))
    report = started(session, caller(mode, flow="middle"))
    for _ in range(2):
        assert events(session) == [("caller", "service_error")]
        session.failed.resubmit(report.event.id)
        report = worked(session, report.run.id)
    [called] = runs_of(session, "quote")
    assert (report.status, lines(called), len(web.requests)) == ("succeeded", ["before", "after"], 3)
    assert (events(session), len(session.runs.page())) == ([], 3)


def test_a_resubmit_calls_anew_after_a_fault_or_with_other_input(session):
    session.flows.publish(QUOTE)
    report = started(session, caller("sync"), symbol="odd")
    for variables in ({}, {"input.symbol": "broken"}, {"input.symbol": "known"}):
        session.failed.resubmit(report.event.id, variables=variables)
        report = worked(session, report.run.id)
    assert [link.status for link in report.calls] == ["faulted", "faulted", "failed", "succeeded"]
    assert (report.status, events(session)) == ("succeeded", [])


def test_a_corrected_called_flow_is_used_in_the_run_that_failed(session):
    def dividing(by):
        return flow(
            "start > before > end", say("before"), node("end", "stop", output=f"{{{{ 6 / {by} }}}}"), name="quote"
        )

    session.flows.publish(dividing(0))
    report = started(session, caller("sync"))
    session.failed.resubmit(report.event.id, flow=dividing(2))
    assert worked(session, report.run.id).variables == {"got": 3}
    assert [lines(called) for called in runs_of(session, "quote")] == [["before"]]


def test_resubmitting_a_caller_that_gave_up_also_closes_the_event_of_its_call(session):
    session.flows.publish(QUOTE, pool="later")
    report = started(session, caller("deferred", timeout="{{ input.patience }}"), symbol="broken", patience="0s")
    event = eventually(lambda: worked(session, report.run.id).event)
    session.work(report.calls[0].run)
    assert events(session) == [("quote", "value_missing"), ("caller", "response_timeout")]
    session.failed.resubmit(event.id, variables={"input.patience": "1h"})
    assert (worked(session, report.run.id).awaited.status, events(session)) == ("queued", [])


def test_prune_spares_a_called_run_while_its_caller_may_turn_to_it(session):
    session.flows.publish(QUOTE)
    session.flows.publish(caller("sync", name="middle"))
    event = started(session, caller("sync", flow="middle"), symbol="broken").event
    assert session.runs.prune(timedelta()) == 0
    session.failed.discard(event.id)
    assert session.runs.prune(timedelta()) == 3


@pytest.mark.parametrize("mode", ["sync", "deferred"])
def test_declaring_done_applies_to_the_step_that_failed_however_deep(session, web, mode):
    web.replies = [Reply(500)]
    pay = node("pay", "http", method="POST", url=web.url, save_as="paid")
    order = flow("start > pay > ship > end", pay, say("ship"), node("end", "stop", output="{{ paid }}"), name="order")
    middle = node("call", "call", flow="order", save_as="got"), node("end", "stop", output="{{ got }}")
    session.flows.publish(order)
    session.flows.publish(flow("start > call > end", *middle, name="middle"))
    top = started(session, caller(mode, flow="middle"))
    session.failed.declare_done(top.event.id, result="by hand")
    assert worked(session, top.run.id).variables["got"] == "by hand"
    assert [(each.status, lines(each)) for each in runs_of(session, "order")] == [("succeeded", ["ship"])]
    assert (len(web.requests), events(session)) == (1, [])


def test_declaring_done_after_a_called_runs_own_fault_applies_to_the_call(session):
    session.flows.publish(QUOTE)
    top = started(session, caller("sync"), symbol="other")
    session.failed.declare_done(top.event.id, result={"price": 1})
    assert worked(session, top.run.id).variables["got"] == {"price": 1}
    assert [each.status for each in runs_of(session, "quote")] == ["faulted"]
