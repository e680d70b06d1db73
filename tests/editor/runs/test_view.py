import socket

import pytest
from PySide6.QtWidgets import QLabel

from loomwire_editor.runs.ledger import StepColumn
from tests.editor.hand import Hand
from tests.editor.runs.samples import GREETING, bills, catch_up, click_row, invoices, rows_of
from tests.flows import flow, laxly_stored, node, say


def listed(user):
    catch_up(user, user.view.follower)
    return [row.subject for row in user.view.list.rows.rows]


def side(user):
    user.settle()
    return "\n".join(each.text() for each in user.view.page.details.findChildren(QLabel) if each.isVisible())


def ran(session, flow, given=None):
    run = session.runs.start(flow, given or {})
    session.work()
    return run


def test_an_empty_store_says_what_to_do_and_the_first_run_is_shown(open_runs, session):
    user = open_runs()
    user.until(lambda: "press Run" in user.find("runs_blank").text())
    ran(session, GREETING)
    user.until(lambda: user.sees("run_canvas"))
    assert user.find("run_status").text() == "Succeeded"


def test_the_list_is_paged_and_filtered(open_runs, session):
    waiting = ran(session, invoices(name="pay"), bills(5000))
    for _ in range(55):
        session.runs.start(GREETING)
    user = open_runs()
    assert listed(user) == list(range(56, 6, -1))
    user.click("runs_older")
    assert listed(user) == [6, 5, 4, 3, 2, 1]
    assert not user.find("runs_older").isEnabled()
    click_row(user, user.view.list.rows, 0)
    user.keys("Down")
    user.until(lambda: "Run 5" in side(user))
    user.click("runs_newer")
    assert listed(user)[0] == 56
    user.choose("status_filter", "Waiting")
    assert listed(user) == [waiting]
    user.choose("flow_filter", "flow")
    assert listed(user) == []


def test_the_ledger_the_canvas_and_the_details_follow_each_other(open_runs, session):
    user = open_runs(ran(session, invoices(), bills(10, 20, 30)))
    page = user.view.page
    click_row(user, page.steps, 4)
    assert (user.view.follower.decorations.rounds, page.canvas.selected) == ({"each": (2, 3)}, ["big"])
    assert "Takes one of two ways" in side(user)
    assert rows_of(page.details.values.topLevelItem(0)) == [("invoice.total", "20")]
    hand = Hand(page.canvas)
    hand.click(hand.head("book"))
    assert "Booked A-2" in side(user)
    assert page.steps.currentIndex().row() == 5
    page.canvas.pick_round("each", -1)
    assert "Booked A-1" in side(user)
    hand.click(hand.head("ask"))
    assert "did not come here" in side(user)


def test_each_run_is_drawn_on_the_version_that_it_ran(open_runs, session):
    first = ran(session, flow("start > old", say("old"), name="same"))
    second = ran(session, flow("start > new", say("new"), name="same"))
    user = open_runs(second)
    user.view.show_run(first)
    user.until(lambda: set(user.find("run_canvas").arrangement.nodes) == {"start", "old"})


def test_a_retried_step_lists_its_attempts(open_runs, session):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        user = open_runs(ran(session, flow("start > get", node("get", "http", url=url))))
        assert "Attempt 2 is at" in user.find("run_outlook").text()
        assert "127.0.0.1" in user.find("run_outlook").text()  # the reason names the host
        user.click("wake_run")
        catch_up(user, user.view.follower)
        session.work()
    user.until(lambda: "Attempt 3 is at" in user.find("run_outlook").text())
    click_row(user, user.view.page.steps, 1)
    assert user.view.page.steps.model().index(1, StepColumn.REMARK).data().startswith("Attempt 2 · ")
    assert "Attempts" in side(user)
    assert "service_unavailable" in side(user)


def test_an_error_leads_down_its_causes_and_a_called_run_back_to_its_caller(open_runs, session):
    session.flows.publish(flow("start > oops", say("oops", "{{ input.nothing }}"), name="inner"))
    session.flows.publish(flow("start > go", node("go", "call", flow="inner"), name="middle"))
    user = open_runs(ran(session, flow("start > go", node("go", "call", flow="middle"), name="outer")))
    assert "Caused by" in side(user)
    user.press("Run 3 of inner, at oops")
    user.until(lambda: user.find("run_title").text() == "inner")
    user.press("Run 2 of middle")
    user.until(lambda: user.find("run_title").text() == "middle")
    assert "Called runs" in side(user)


def test_a_caller_says_which_run_it_waits_for(open_runs, session):
    session.flows.publish(flow("start > nap", node("nap", "delay", for_="1h"), name="slow"))
    user = open_runs(ran(session, flow("start > go", node("go", "call", flow="slow"))))
    assert user.find("run_outlook").text() == "It waits for run 2 of slow."
    assert not user.sees("wake_run")
    user.click("open_awaited")
    user.until(lambda: user.find("run_title").text() == "slow")


def test_a_run_is_handed_to_the_debugger_and_to_a_test(open_runs, session):
    user, asked = open_runs(run := ran(session, GREETING)), []
    user.view.debug_requested.connect(lambda run: asked.append(("debug", run)))
    user.view.test_requested.connect(lambda run: asked.append(("test", run)))
    user.press("Open in debugger")
    user.press("Save as test")
    assert asked == [("debug", run), ("test", run)]


def test_pruning_the_run_on_show_leaves_a_sentence(open_runs, session):
    waiting = ran(session, invoices(), bills(5000))
    user = open_runs(ran(session, GREETING))
    user.click("runs_prune")
    user.fill("days", "0")
    user.click("confirm")
    user.until(lambda: user.dialog and "Removed 1 run" in user.reads())
    user.press("Close")
    assert listed(user) == [waiting]
    assert "no run 2" in user.find("runs_blank").text()


@pytest.mark.parametrize("shown", [1, 2])
def test_a_limit_that_a_called_run_hit_is_raised_from_either_page(open_runs, session, tmp_path, shown):
    looping = flow("start > each:body > tell", node("each", "repeat", times="150"), say("tell", inside="each"))
    session.flows.publish(looping, path=tmp_path / "inner.flow.json")
    caller = ran(session, flow("start > go", node("go", "call", flow="inner")))
    user = open_runs(shown)
    user.click("raise_limit")
    user.click("go_on")
    catch_up(user, user.view.follower)
    session.work()
    assert (session.runs.show(caller).status, len(session.runs.show(2).log)) == ("succeeded", 150)


def test_a_limit_is_raised_on_a_stored_version_with_ignored_keys(open_runs, session):
    nodes = node("each", "repeat", times="150"), say("tell", inside="each")
    with laxly_stored("start > each:body > tell", *nodes) as old:
        run = ran(session, old)
    user = open_runs(run)
    user.click("raise_limit")
    user.click("go_on")
    catch_up(user, user.view.follower)
    session.work()
    assert session.runs.show(run).status == "succeeded"


def test_tab_goes_through_the_view_in_reading_order(open_runs, session):
    session.flows.publish(flow("start > nap", node("nap", "delay", for_="1h"), name="slow"))
    user = open_runs(ran(session, flow("start > go", node("go", "call", flow="slow"))))
    listed(user)
    user.find("flow_filter").setFocus()
    stops = []
    while user.focused() not in stops:
        stops.append(user.focused())
        user.keys("Tab")
    expected = ["status_filter", "run_list", "debug_run", "pause_run", "run_canvas", "ledger", "run_link:2"]
    assert [stop for stop in stops if stop in expected] == expected
