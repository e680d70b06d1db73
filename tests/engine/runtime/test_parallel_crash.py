"""A worker is stopped, frozen or cut off at each commit in turn of a run whose rounds go side by side."""

import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from types import SimpleNamespace

import pytest

from loomwire_engine.runtime import executor, parallel, writer
from loomwire_engine.store.database import StoreError
from loomwire_engine.store.queue import ClaimLost
from loomwire_engine.store.statuses import DEFAULT_LEASE, Right
from tests.engine.runtime.doomed import DoomedStore, FreezingStore
from tests.engine.runtime.working import claim, run_out_claims, walk
from tests.flows import flow, node
from tests.servers.web import Reply
from tests.stores import sql

LINES = {"a": [1, 2], "b": [1], "c": [1]}
PLACES = [f"{order}/{line}" for order, lines in LINES.items() for line in lines]
REFUSED = "b/1"  # the first time
PADDING = "large enough to be kept apart " * 50
OUTPUT = [[[f"{order}{line}" for line in lines], order + PADDING] for order, lines in LINES.items()]
SHIP = flow("start > end", node("end", "stop", output="{{ input.order ~ input.padding }}"), name="ship")


def ordering(url):
    orders = {"items": "input.orders", "as_": "order", "collect": "[booked, shipped]", "save_as": "all"}
    parts = {"items": "input.lines[order]", "as_": "line", "collect": "order ~ line", "save_as": "booked"}
    shipping = {"order": "{{ order }}", "padding": "{{ input.padding }}"}
    url += "/{{ run.id }}/{{ order }}"
    return flow(
        "start > orders:body > fetch > parts:body > book > tell, parts > ask:approved > nap > ship, "
        "ask:rejected > nap, orders > end",
        node("orders", "foreach", parallel=2, **orders),
        node("fetch", "http", url=url, inside="orders"),
        node("parts", "foreach", parallel="all", inside="orders", **parts),
        node("book", "http", method="POST", url=url + "/{{ line }}", json="{{ input.padding }}", inside="parts"),
        node("tell", "notify", title="{{ order }}/{{ line }}", inside="parts"),
        node("ask", "approval", title="{{ order }}", inside="orders"),
        node("nap", "delay", for_="1h", inside="orders"),
        node("ship", "call", flow="ship", input=shipping, save_as="shipped", inside="orders"),
        node("end", "stop", output="{{ all }}"),
    )


class Ordering:
    """One run, and what people do for it. A POST in doubt is declared done unseen, so only Loomwire could repeat it."""

    def __init__(self, session, web):
        self._session, self._web, self.in_doubt, self._refusals = session, web, set(), 0
        self._run = session.runs.start(ordering(web.url), {"orders": list(LINES), "lines": LINES, "padding": PADDING})

    def _received(self, method):
        prefix = f"/{self._run}/"
        paths = (each.path for each in self._web.requests if each.method == method)
        return Counter(path.removeprefix(prefix) for path in paths if path.startswith(prefix))

    def see_through(self, disturbed=None):
        session, store = self._session, self._session.store
        for _ in range(30):
            run_out_claims(store)
            while held := claim(store):
                with suppress(ClaimLost, StoreError):
                    walk(disturbed if disturbed and not disturbed.struck else store, held)
                run_out_claims(store)
            report = session.runs.show(self._run)
            if report.status == "succeeded":
                return
            self._attend(report)
        pytest.fail(f"stuck: {report.status}, {[row for row, _ in report.rounds]}")

    def _attend(self, report):
        session = self._session
        if report.event:
            place = "{order}/{line}".format_map(report.variables_in_scope)
            if report.error.code == "outcome_unknown":
                self.in_doubt.add(place)
                session.failed.declare_done(report.event.id)
            else:
                assert (report.error.code, place) == ("http_status", REFUSED)
                self._refusals += 1
                session.failed.resubmit(report.event.id)
        elif pending := session.approvals.page():
            session.approvals.approve([each.id for each in pending])
        else:
            session.runs.wake(self._run)

    def check(self):
        report, posts = self._session.runs.show(self._run), self._received("POST")
        assert report.output == OUTPUT
        posts[REFUSED] -= self._refusals
        assert all(posts[place] in ((0, 1) if place in self.in_doubt else (1,)) for place in PLACES), posts
        assert Counter(step.last.node for step in report.steps) == {
            **dict.fromkeys(("start", "orders", "end"), 1),
            **dict.fromkeys(("fetch", "parts", "ask", "nap", "ship"), len(LINES)),
            **dict.fromkeys(("book", "tell"), len(PLACES)),
        }
        fetches = sorted((step for step in report.steps if step.last.node == "fetch"), key=lambda it: it.last.rounds)
        for order, step in zip(LINES, fetches, strict=True):  # made again only if its result was never committed
            assert 1 <= self._received("GET")[order] <= len(step.attempts)
            assert {attempt.failure.code for attempt in step.attempts[:-1]} <= {"outcome_unknown"}
        assert (self._titles("notices"), self._titles("approvals")) == (PLACES, list(LINES))
        assert [link.status for link in report.calls] == ["succeeded"] * len(LINES)
        assert sql(self._session.store, "SELECT count(*) FROM rounds") == [(0,)]

    def _titles(self, table):
        rows = sql(self._session.store, f"SELECT title FROM {table} WHERE run = :run", run=self._run)
        return sorted(title.strip('"') for (title,) in rows)


@pytest.fixture(autouse=True)
def _shop(session, web, monkeypatch):
    for module in (executor, parallel):
        monkeypatch.setattr(module, "BATCH_SECONDS", float("inf"))
    monkeypatch.setattr(writer, "COMMIT_RETRY_SECONDS", 0)
    session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)
    session.flows.publish(SHIP)

    def reply(handler):
        is_first = sum(each.path == handler.path for each in web.requests) == 1
        Reply(400 if is_first and handler.path.endswith(REFUSED) else 200)(handler)

    web.replies = [reply]


@pytest.mark.parametrize("after", [False, True], ids=["before", "after"])
@pytest.mark.parametrize("fatal", [True, False], ids=["stopped", "cut off"])
def test_no_round_is_lost_and_no_action_is_done_again(session, web, fatal, after):
    in_doubt = set()
    with closing(DoomedStore()) as doomed:
        for commit in count(1):
            doomed.doom(commit, after=after, fatal=fatal)
            run = Ordering(session, web)
            run.see_through(doomed)
            run.check()
            in_doubt |= run.in_doubt
            if not doomed.struck:
                break
    assert commit > 20
    assert bool(in_doubt) == fatal


@pytest.mark.parametrize("after", [False, True], ids=["before", "after"])
def test_a_frozen_worker_wakes_to_a_finished_run_and_adds_nothing(session, web, monkeypatch, after):
    slept = []
    steady = SimpleNamespace(monotonic=lambda: time.monotonic() + sum(slept), sleep=time.sleep)
    monkeypatch.setattr(writer, "time", steady)
    monkeypatch.setattr("loomwire_engine.store.queue.time", steady)

    def taken_over():
        run.see_through()
        slept.append(DEFAULT_LEASE.total_seconds())

    with closing(FreezingStore()) as freezing:
        for commit in count(1):
            freezing.freeze(commit, after=after, meanwhile=taken_over)
            run = Ordering(session, web)
            run.see_through(freezing)
            run.check()
            if not freezing.struck:
                break
    assert commit > 20
