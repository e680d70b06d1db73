"""Actions and approvals in the window's debugger."""

import pytest

from loomwire_engine.runtime import Session
from tests.flows import flow, node, say
from tests.servers.web import Reply, web_service


def fetching(url):
    return flow(
        "start > twice > done, twice:body > get:fault > missed",
        node("twice", "repeat", times="2", collect="reply.body | default('none')", save_as="bodies"),
        node("get", "http", inside="twice", url=url + "/{{ loop.index }}", save_as="reply"),
        say("missed", inside="twice"),
        node("done", "stop", output="{{ bodies | join(' ') }}"),
    )


@pytest.fixture
def web():
    with web_service() as service:
        yield service


def test_an_action_is_done_for_real_once_however_often_it_is_stepped_through(bench, web):
    web.replies = [Reply(body=b'"real"')]
    user, tester = bench(fetching(web.url))
    user.keys("F5", "F5")
    tester.waits_for("“get” asks for an answer (round 1)")
    user.click("for_real")
    assert web.requests == []
    user.click("trust_flow")
    tester.waits_for("“get” asks for an answer (round 2)")
    user.click("give_answer")
    user.choose("mock_outcome", "Fault")
    user.click("confirm")
    tester.waits_for("Succeeded")
    user.keys("Ctrl+Shift+F5", "F5")
    tester.waits_for("Succeeded")
    assert (tester.values("debug_variables")["(Output)"], len(web.requests)) == ('"real none"', 1)


def test_a_connection_is_used_for_real_and_its_credential_is_neither_shown_nor_saved(bench, web, tmp_path):
    web.replies = [Reply(body=b'"seen example-key-4471"')]
    with Session() as session:
        session.connections.save(
            "shop", {"type": "http", "url": web.url, "auth": "bearer", "token": "example-key-4471"}
        )
    get = node("get", "http", connection="shop", url="/", save_as="reply")
    user, tester = bench(flow("start > get > done", get, node("done", "stop", output="{{ reply.body }}")))
    user.keys("F5", "F5")
    user.click("for_real")
    user.click("trust_flow")
    tester.waits_for("Succeeded")
    assert web.requests[0].headers["Authorization"] == "Bearer example-key-4471"
    assert tester.values("debug_variables")["(Output)"] == '"seen ********"'
    user.click("do_save_case")
    tester.save_case()
    user.until((tmp_path / "main.test.json").exists)
    saved = (tmp_path / "main.test.json").read_text(encoding="utf-8")
    assert ("seen" in saved, "example-key" in saved) == (True, False)


def test_a_pinned_answer_is_given_every_time(bench, web):
    user, tester = bench(fetching(web.url))
    user.keys("F5", "F5")
    tester.tick("pin_answer")
    user.click("give_answer")
    user.fill("body", "made")
    user.click("confirm")
    tester.waits_for("Succeeded")
    assert (tester.values("debug_variables")["(Output)"], web.requests) == ('"made made"', [])
    tester.pick_row("debug_stack", "get")
    user.keys("Del")
    assert user.canvas.state.markers.pinned == set()


def test_a_slow_action_can_be_called_off(bench, web):
    web.replies = [web.hold]
    user, tester = bench(fetching(web.url))
    user.keys("F5", "F5")
    user.click("for_real")
    user.click("trust_flow")
    user.until(web.holding.is_set)
    assert tester.standing == "Doing “get” for real… (round 1)"
    user.keys("F6")
    tester.waits_for("“get” asks for an answer, attempt 2 (round 1)")
    user.until(web.abandoned.is_set)


def test_an_approval_is_decided_by_keyboard(bench):
    ask = node("ask", "approval", title="Pay <b>it</b>?", save_as="answer")
    user, tester = bench(flow("start > nap > ask", node("nap", "delay", for_="30d"), ask))
    user.keys("F5", "F5", "F5")
    assert "Pay <b>it</b>?" in user.reads()
    assert user.focused() == "approve"
    user.keys("Tab", "Space")
    tester.waits_for("Succeeded")
    assert tester.values("debug_variables")["answer"].startswith('outcome: "rejected"')
    assert user.focused() == "canvas"
