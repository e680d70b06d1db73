"""A worker is stopped, or loses its connection, just before and just after each commit of a run in turn."""

from collections import Counter
from contextlib import closing, suppress
from itertools import count

import pytest

from loomwire_engine.runtime import Worker, executor, writer
from loomwire_engine.store.database import StoreError
from loomwire_engine.store.statuses import Right
from tests.engine.runtime.doomed import Died, DoomedStore
from tests.engine.runtime.working import lines, run_out_claims
from tests.flows import flow, node, say
from tests.stores import sql


def ordering(url):
    path = "/{{ order }}/{{ line }}"
    return flow(
        "start > orders:body > fetch > parts:body > book > tell, parts > ask:approved > nap, orders > end",
        node("orders", "foreach", items="input.orders", as_="order", collect="booked", save_as="all"),
        node("fetch", "http", url=url + "/{{ order }}", inside="orders"),
        node("parts", "foreach", items="input.lines[order]", as_="line", inside="orders", **COLLECTING),
        node("book", "http", method="POST", url=url + path, json="{{ input.padding }}", inside="parts"),
        node("tell", "notify", title=path, inside="parts"),
        node("ask", "approval", title="{{ order }}", inside="orders"),
        node("nap", "delay", for_="1h", inside="orders"),
        say("end", "{{ all }}"),
    )


COLLECTING = {"collect": "order ~ line", "save_as": "booked"}
INPUT = {"orders": ["a", "b"], "lines": {"a": [1, 2], "b": [1]}, "padding": "large enough to be kept apart " * 50}


def see_through(session, web, run, doomed):
    """Does what people would, to the run's end. Gives its report, and the steps whose outcome was unknown."""
    unknown = []
    while (report := session.runs.show(run)).status != "succeeded":
        if report.event:
            assert (report.error.code, report.error.node) == ("outcome_unknown", "book")
            unknown.append(path := report.steps[-1].last.inputs["url"].removeprefix(web.url))
            arrived = any(request.path == path for request in web.requests)
            (session.failed.declare_done if arrived else session.failed.resubmit)(report.event.id)
        elif pending := session.approvals.page():
            session.approvals.approve(pending[0].id)
        else:
            session.runs.wake(run)
        with suppress(Died, StoreError):
            Worker(session.store if doomed.struck else doomed).work(once=True)
        run_out_claims(session.store)
    return report, unknown


def outcome(session, report):
    steps = [(step.last.node, step.last.rounds, step.last.status, step.last.port) for step in report.steps]
    query = "SELECT title FROM {} WHERE run = :run ORDER BY id"
    told = [sql(session.store, query.format(table), run=report.run.id) for table in ("notices", "approvals")]
    return steps, report.variables, lines(report), told


@pytest.mark.parametrize("after", [False, True], ids=["before", "after"])
@pytest.mark.parametrize("fatal", [True, False], ids=["stopped", "cut off"])
def test_a_run_ends_as_an_undisturbed_one_does(session, web, monkeypatch, fatal, after):
    monkeypatch.setattr(executor, "BATCH_SECONDS", float("inf"))  # so that every run has the same commits
    monkeypatch.setattr(writer, "COMMIT_RETRY_SECONDS", 0)
    session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)
    the_flow, outcomes, unknowns = ordering(web.url), [], []
    with closing(DoomedStore()) as doomed:
        for commit in count(1):
            web.requests.clear()
            doomed.doom(commit, after=after, fatal=fatal)
            report, unknown = see_through(session, web, session.runs.start(the_flow, INPUT), doomed)
            outcomes.append(outcome(session, report))
            unknowns += unknown

            assert [each.path for each in web.requests if each.method == "POST"] == ["/a/1", "/a/2", "/b/1"]
            fetched = Counter(each.path for each in web.requests if each.method == "GET")
            assert fetched.total() <= len(fetched) + (fatal and not after)  # one whose result was never committed
            if not doomed.struck:
                break
    assert len(outcomes) > 20
    assert outcomes == [outcomes[-1]] * len(outcomes)
    assert unknowns == (["/a/1", "/a/2", "/b/1"] if fatal else [])
