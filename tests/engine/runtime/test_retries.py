import pytest

from tests.engine.runtime.working import lines, minutes_to_wake, posting, started, woken, worked
from tests.flows import flow, node
from tests.servers.web import Reply, hang_up


def keys(web):
    return [request.headers["Idempotency-Key"] for request in web.requests]


def test_five_calls_ever_further_apart_and_then_a_failed_event(session, web):
    web.replies = [Reply(429)]
    run = started(session, posting(web)).run.id
    for calls, minutes in enumerate((1, 2, 4, 8), 1):
        assert (len(web.requests), minutes_to_wake(session, run)) == (calls, minutes)
        report = woken(session, run)
    assert (report.status, report.event.attempts, len(web.requests)) == ("failed", 5, 5)
    assert [entry.attempt for entry in report.steps[-1].attempts] == [1, 2, 3, 4, 5]
    assert len(set(keys(web))) == 1


def test_a_longer_retry_after_wins(session, web):
    web.replies = [Reply(429, headers={"Retry-After": "600"}), Reply()]
    run = started(session, posting(web)).run.id
    assert minutes_to_wake(session, run) == 10
    assert lines(woken(session, run)) == ["before", "after"]


@pytest.mark.parametrize("reply", [Reply(500), hang_up], ids=["500", "hang-up"])
def test_work_that_may_have_been_done_is_retried_only_if_idempotent(session, web, reply):
    web.replies = [reply]
    assert started(session, posting(web)).status == "failed"
    assert started(session, posting(web, idempotent=True)).status == "waiting"
    assert started(session, posting(web, method="PUT")).status == "waiting"


def test_a_fault_is_never_retried(session, web):
    web.replies = [Reply(404)]
    report = started(session, posting(web, method="GET"))
    assert (report.error.kind, report.event.attempts, len(web.requests)) == ("fault", 1, 1)


def test_each_round_and_each_run_has_a_key_of_its_own(session, web):
    send = node("send", "http", method="POST", url=web.url, inside="twice")
    for _ in range(2):
        started(session, flow("start > twice:body > send", node("twice", "repeat", times="2"), send))
    assert len(set(keys(web))) == 4


def test_a_resubmit_keeps_the_key_unless_it_changes_the_request(session, web):
    web.replies = [Reply(400)]
    report = started(session, posting(web, json={"to": "{{ input.to }}", "at": "{{ now }}"}), to="a")
    for variables in ({}, {"input.to": "b"}):
        session.failed.resubmit(report.event.id, variables=variables)
        report = worked(session, report.run.id)
    first, same, changed = keys(web)
    assert first == same != changed


def test_a_secret_reaches_the_service_and_never_the_store(session, web, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_TOKEN", "hunter2-hunter2")
    web.replies = [Reply(400, b'{"echo": "hunter2-hunter2"}')]
    report = started(session, posting(web, headers={"X-Token": "{{ secrets.TOKEN }}"}))
    assert web.requests[0].headers["X-Token"] == "hunter2-hunter2"
    assert "hunter2" not in repr((report.entries, report.continuation, report.event))
