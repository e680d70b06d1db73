"""What the command line says of parallel rounds, and does to many approvals."""

import threading

import pytest

from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import Right
from tests.flows import flow, node, say
from tests.servers.web import Reply
from tests.stores import refused, web

__all__ = ["web"]

ASK = node("ask", "approval", title="Pay {{ item }}?", timeout="2d", on_expiry="skip", inside="each")


def each(items="[1, 2, 3, 4]", **settings):
    return node("each", "foreach", items=items, **{"parallel": "all"} | settings)


@pytest.fixture
def asking(loomwire):
    with Session() as session:
        session.users.grant(session.account, Right.DECIDE, Right.DECIDE_OWN)
    loomwire.save("start > each:body > ask", each(), ASK)
    return loomwire.text("run main.flow.json", exits=3)


def counts(loomwire):
    return [(each["done"], each["waiting"], each["failed"]) for each in loomwire("runs show 1")["parallel"]]


def test_the_counts_and_the_hint_follow_the_approvals(loomwire, asking):
    assert "0 of 4 rounds done, 0 running, 4 waiting, 0 failed." in asking
    assert "Approvals that need an answer: 4.\nTo see them: loomwire approvals list --run 1" in asking
    assert (len(loomwire("approvals list --run 1")), loomwire("approvals list --run 2")) == (4, [])
    decided = loomwire("approvals approve 3 1 --comment Fine")
    assert [(each["id"], each["comment"]) for each in decided] == [(1, "Fine"), (3, "Fine")]
    assert loomwire("approvals reject 2")["status"] == "rejected"
    shown = loomwire.text("runs show 1")
    assert "“Pay 4?” needs an answer" in shown
    assert "loomwire worker --once" in shown
    loomwire("worker --once")
    assert counts(loomwire) == [(3, 1, 0)]
    loomwire("runs cancel 1")
    assert all(waiting == 0 for _, waiting, _ in counts(loomwire))


def test_one_refusal_leaves_all_undecided_and_says_which(loomwire, asking):
    loomwire("approvals reject 3")
    error = loomwire("approvals approve 1 2 3 4", exits=2)["error"]
    assert error["code"] == "approval_settled"
    assert error["message"].startswith("Nothing was decided, because of approval 3, “Pay 3?”.")
    assert loomwire("approvals reject 1 99", exits=2)["error"]["code"] == "approval_unknown"
    assert [each["id"] for each in loomwire("approvals list")] == [4, 2, 1]
    assert "Rejected: 3." in loomwire.text("approvals reject 1 2 4 4")


@pytest.mark.parametrize("parallel", [1, 2])
def test_a_wait_for_the_rate_is_named_and_not_offered_to_be_skipped(loomwire, parallel):
    loop = each(parallel=parallel, rate={"rounds": 1, "per": "1h"})
    loomwire.save("start > each:body > tell", loop, say("tell", inside="each"))
    for shown in (loomwire.text("run main.flow.json", exits=3), loomwire.text("runs wake 1")):
        assert "keeps to its rate" in shown
        assert "runs wake" not in shown
        assert "item = null" not in shown


def test_failed_rounds_are_listed(loomwire, web):
    together = threading.Barrier(4)

    def reply(handler):
        together.wait(20)
        Reply(404 if handler.path in ("/2", "/4") else 200, b"")(handler)

    web.replies = [reply]
    loomwire.save("start > each:body > get", each(), node("get", "http", url=web.url + "/{{ item }}", inside="each"))
    assert "Several rounds failed: 2, 4." in loomwire.text("run main.flow.json", exits=1)
    assert counts(loomwire)[0][2] == 2


@pytest.mark.parametrize("command", ["run main.flow.json", "worker --once"])
def test_slots_bound_the_actions_under_way(loomwire, web, command):
    pairs, lock, under_way, seen = threading.Barrier(2), threading.Lock(), set(), []

    def reply(handler):
        with lock:
            under_way.add(handler.path)
            seen.append(len(under_way))
        pairs.wait(20)
        under_way.discard(handler.path)
        Reply(200, b"")(handler)

    web.replies = [reply]
    get = node("get", "http", url=web.url + "/{{ item }}", inside="each")
    loomwire.save("start > each:body > get", each(str(list(range(20)))), get)
    if command.startswith("worker"):
        loomwire("run main.flow.json --detach", exits=3)
    loomwire(command, "--slots=2")
    assert (len(seen), max(seen)) == (20, 2)
    assert "--slots" in loomwire.text(command, "--slots=0", exits=2)


def test_a_session_refuses_to_work_with_no_slots():
    with Session() as session, refused("slots_invalid"):
        session.work(session.runs.start(flow("start > hello", say("hello"))), slots=0)
