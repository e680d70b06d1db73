"""Network connections that are kept between requests."""

import time
from functools import partial

import pytest

from loomwire_engine.kinds.http import pool
from loomwire_engine.runtime import Session
from tests.engine.kinds.acting import act, verdict
from tests.engine.runtime.working import eventually
from tests.flows import flow, node
from tests.servers.web import Reply, hang_up, web_service


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 30)
    monkeypatch.setattr(pool, "POOL", pool.ChannelPool())
    monkeypatch.setattr("loomwire_engine.kinds.http.perform.POOL", pool.POOL)
    with web_service(protocol="HTTP/1.1") as running:
        yield running
        pool.POOL.close_idle()


@pytest.fixture
def send(service, tmp_path):
    return partial(act, "http", tmp_path, url=service.url, around={"idempotent": True})


def connections(service):
    """Of each request, numbered from 0 as they were opened."""
    peers = [each.peer for each in service.requests]
    return [list(dict.fromkeys(peers)).index(each) for each in peers]


def drop(handler):
    hang_up(handler)
    handler.close_connection = True


def test_reads_share_a_connection_and_no_cookie(send, service):
    service.replies = [Reply(headers={"Set-Cookie": "session=1"})]
    assert [verdict(send(method=method)) for method in ("GET", "OPTIONS", "HEAD")] == ["done"] * 3
    assert connections(service) == [0, 0, 0]
    assert [each.headers["Cookie"] for each in service.requests] == [None] * 3


def test_each_login_has_its_own(send, service):
    logins = [{}, {"headers": {"Authorization": "NTLM a"}}, {"headers": {"Cookie": "a=1"}}]
    logins += [{"url": service.url.replace("//", "//ann:pw@")}]
    for login in logins * 2:
        send(**login)
    assert connections(service) == [0, 1, 2, 3] * 2
    assert service.requests[4].headers["Authorization"] is None


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
def test_a_change_is_sent_once_and_over_a_new_connection(send, service, method):
    service.replies = [Reply(), Reply(), drop]
    outcomes = [send(), send(method=method), send(method=method)]
    assert list(map(verdict, outcomes)) == ["done", "done", "error outcome_unknown"]
    assert connections(service) == [0, 1, 2]


def test_a_read_is_sent_again_only_if_its_connection_was_a_kept_one(send, service):
    service.replies = [Reply(), drop, Reply(), drop]
    assert [verdict(send()) for _ in range(3)] == ["done", "done", "error outcome_unknown"]
    assert connections(service) == [0, 0, 1, 1, 2]


@pytest.mark.parametrize("pause", [0, 0.05], ids=["with it", "later"])
def test_what_a_server_sends_after_an_answer_is_not_the_next_one(send, service, pause):
    def two_answers(handler):
        first, stray = (b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n" + each for each in (b"a", b"b"))
        for part in (first, stray) if pause else (first + stray,):
            handler.wfile.write(part)
            time.sleep(pause)
        sent.append(True)

    sent, service.replies = [], [two_answers, Reply(body=b"c", headers={})]
    assert send().value["body"] == "a"
    eventually(lambda: sent)
    assert send().value["body"] == "c"


def test_an_idle_connection_is_closed(send, service, monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.05)
    service.replies = [lambda handler: (Reply()(handler), service.hold(handler))]
    assert verdict(send()) == "done"
    assert service.abandoned.wait(30)


@pytest.mark.parametrize(("idempotent", "used"), [(None, [0, 0]), (False, [0, 1])])
def test_a_node_says_whether_its_read_may_be_repeated(service, tmp_path, idempotent, used):
    gets = [node(name, "http", url=service.url, idempotent=idempotent) for name in "ab"]
    with Session(tmp_path / "store.db") as session:
        session.work(session.runs.start(flow("start > a > b", *gets)))
    assert connections(service) == used
