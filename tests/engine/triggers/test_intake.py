"""Webhooks that share a commit, and a listener that remembers their triggers."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from loomwire_engine.runtime.triggers import webhooks
from loomwire_engine.runtime.web import hooks, waiting
from loomwire_engine.runtime.web.intake import Intake
from loomwire_engine.store import responses
from loomwire_engine.store.database import StoreError
from loomwire_i18n import Reason
from tests.engine.runtime.working import eventually
from tests.engine.triggers.calling import refusal
from tests.engine.triggers.firing import NEEDS_A_NUMBER
from tests.flows import node
from tests.stores import only_sqlite

ECHO = node("answer", "respond", json="{{ input }}")


def address(published):
    return f"/hooks/{published.publication.name}?token={published.token}"


@pytest.fixture
def in_one_commit(client, monkeypatch):
    """Posts while an earlier commit is held up, so that all share the next. Gives their responses."""

    def post_all(first, posts, meanwhile=lambda: None):
        sizes, waiting, go = [], [], threading.Event()

        def start(self, admissions, real=webhooks.Webhooks.start):
            try:
                return real(self, admissions)
            finally:
                sizes.append(len(admissions))
                assert go.wait(30)

        def wait(self, admission, real=Intake._start):
            waiting.append(admission)
            return real(self, admission)

        monkeypatch.setattr(webhooks.Webhooks, "start", start)
        monkeypatch.setattr(Intake, "_start", wait)
        with ThreadPoolExecutor(len(posts) + 1) as pool:
            pool.submit(client.post, first, json="first")
            eventually(lambda: sizes)
            calls = [pool.submit(client.post, **each) for each in posts]
            eventually(lambda: len(waiting) > len(posts))
            meanwhile()
            go.set()
        assert sizes[:2] == [1, len(posts)]
        return [each.result() for each in calls]

    return post_all


def test_each_request_of_a_commit_has_its_own_outcome(site, in_one_commit, monkeypatch):
    def fire(connection, trigger, given, real=webhooks.fire, **facts):
        run = real(connection, trigger, given, **facts)
        if given == "bad":
            connection.exec_driver_sql("INSERT INTO runs (id) VALUES (0)")
        return run

    def revoke():
        site.session.flows.new_token("revoked")
        site.session.flows.unpublish("gone")

    monkeypatch.setattr(webhooks, "fire", fire)
    url, revoked, gone = (address(site.publish("webhook", name=name)) for name in ("it", "revoked", "gone"))
    twice = {"url": url, "json": "twice", "headers": {"Idempotency-Key": "k"}}
    posts = [twice, {"url": url, "json": "bad"}, {"url": revoked}, twice, {"url": gone}, {"url": url, "json": "good"}]
    answers = in_one_commit(url, posts, revoke)
    assert [each.status_code for each in answers] == [202, 500, 401, 202, 404, 202]
    assert answers[0].json() == answers[3].json() != answers[5].json()
    assert sorted(site.inputs()) == ["first", "good", "twice"]


def test_a_flows_limit_holds_within_a_commit(site, in_one_commit):
    wait = node("wait", "delay", for_="1h")
    url = address(site.publish("webhook", then=wait, limits={"concurrent": 2}))
    in_one_commit(url, [{"url": url}] * 4)
    site.session.work()
    assert [run.status for run in reversed(site.session.runs.page())] == ["waiting"] * 2 + ["queued"] * 3


@only_sqlite
def test_a_commit_in_doubt_is_not_made_again(site, in_one_commit, monkeypatch):
    @contextmanager
    def write(real=site.store.write):
        with real() as connection:
            yield connection
        raise StoreError(Reason("store_silent", store="it"))

    url = address(site.publish("webhook"))
    answers = in_one_commit(url, [{"url": url}] * 3, lambda: monkeypatch.setattr(site.store, "write", write))
    monkeypatch.delattr(site.store, "write")
    assert (list(map(refusal, answers)), site.count()) == ([(503, "hook_unavailable")] * 3, 4)


def test_a_new_version_reads_the_very_next_request(site, client):
    url = address(site.publish("webhook"))
    statuses = [client.post(url, data={"amount": "1"}).status_code]
    for settings, form in [({"inputs": NEEDS_A_NUMBER}, "2"), ({}, "three"), ({"methods": ["PUT"]}, "4")]:
        site.publish("webhook", **settings)
        statuses.append(client.post(url, data={"amount": form}).status_code)
    assert (statuses, site.inputs("amount")) == ([202, 202, 202, 405], ["1", 2, "three"])


def test_many_callers_each_get_their_own_answer_with_no_poll_or_read(site, served, monkeypatch):
    monkeypatch.setattr(waiting, "POLL_SECONDS", 60)
    monkeypatch.setattr(hooks, "answer_of", lambda *given, **options: None)
    url = address(site.publish("webhook", then=ECHO))
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda n: served.post(url, json=n, timeout=20).json(), range(100))) == list(range(100))


@only_sqlite
def test_a_later_answer_is_not_passed_on_as_the_runs_own(site, client):
    heard, later = [], [node("pause", "delay", for_="1h"), node("again", "respond", json="later")]
    url = address(site.publish("webhook", then=[ECHO, *later]))
    responses.listeners(site.store).append(lambda run, response: heard.append(response and response["json"]))
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(client.post, url, json="first")
        eventually(site.count)
        site.session.work()
    site.session.runs.wake(1)
    site.session.work()
    assert (call.result().json(), heard) == ("first", ["first", None])
