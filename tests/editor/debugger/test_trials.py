"""Trying a node, running to one, pinning its answer and waiting for a request, in the window."""

import shlex
import shutil
import subprocess

import httpx2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from loomwire_editor.debugger.trials import waiting
from loomwire_engine.flow import save_flow
from loomwire_engine.runtime import Session
from loomwire_engine.values.folders import data_folder
from tests.flows import flow, node, say
from tests.servers.web import Reply, web_service


@pytest.fixture
def web():
    with web_service() as service:
        service.replies = [Reply(body=b'{"name": "Ann"}')] * 9
        yield service


@pytest.fixture
def build(visit, tmp_path):
    def build(a_flow=None):
        (folder := tmp_path / "flows").mkdir(exist_ok=True)
        if a_flow:
            save_flow(a_flow, folder / "main.flow.json")
        return visit(folder / "main.flow.json")

    return build


def greeting(web, **settings):
    fetch = node("get", "http", url=web.url, save_as="got", **settings)
    return flow("start > get > greet", fetch, say("greet", "Hello {{ got.body.name }}"))


def on(user, name, *keys):
    user.canvas.reveal(name)
    user.select()
    user.hand.click(user.hand.head(name))
    user.keys(*keys)


def sees(user, text):
    user.until(lambda: text in user.reads())


def agrees(user, button="trust_flow"):
    user.until(lambda: user.dialog and user.sees(button))
    user.click(button)


def gave(user, name):
    user.until(lambda: not user.shell.design.page.trial_tab.session.busy)
    step = user.shell.design.page.sources.current.step(name)
    return step.result or dict(step.assigned)


def retype(user, text):
    user.until(lambda: user.dialog and user.sees("pinned_json"))
    user.keys("Ctrl+A")
    user.type(text)
    user.click("confirm")


def test_a_node_is_tried_on_what_earlier_ones_gave_and_no_run_is_stored(build, web):
    user = build(greeting(web))
    on(user, "greet", "Shift+F4")
    agrees(user)
    sees(user, "Ran up to “greet”")
    user.click("do_try_node")
    sees(user, "Tried “greet”")
    assert (gave(user, "greet"), len(web.requests)) == ("Hello Ann", 1)
    with Session() as session:
        assert session.runs.page() == []


def test_it_asks_by_name_before_a_post(build, web):
    user = build(greeting(web, method="POST"))
    on(user, "greet", "F4")
    agrees(user)
    sees(user, "Do “get” for real?")
    user.keys("Esc")
    assert web.requests == []
    on(user, "greet", "F4")
    agrees(user, "for_real")
    sees(user, "Tried “greet”")
    assert len(web.requests) == 1


def test_the_round_and_the_answers_come_from_the_last_run(build, web):
    post = node("post", "http", method="POST", url=web.url, save_as="got", inside="each")
    line = say("line", "{{ item }} {{ got.body.name }}", inside="each")
    user = build(flow("start > each:body > post > line", node("each", "foreach", items="[5, 6, 7]"), post, line))
    user.keys("Ctrl+R")
    agrees(user)
    sees(user, "Succeeded")
    on(user, "line", "Ctrl+Shift+D")
    user.until(lambda: user.sees("data_round_1"))
    user.find("data_round_1").setFocus()
    user.keys("Down")
    user.click("do_try_node")
    sees(user, "Tried “line” (round 2)")
    assert (gave(user, "line"), len(web.requests)) == ("6 Ann", 3)


def test_a_slow_action_is_cancelled_and_a_failure_is_told(build, web):
    web.replies = [web.hold, Reply(status=404)]
    user = build(greeting(web))
    on(user, "get", "F4")
    agrees(user)
    user.until(lambda: web.requests)
    user.click("cancel_trial")
    on(user, "get", "F4")
    sees(user, "“get” failed")
    assert "404" in user.reads()


def test_the_menu_tries_a_node_and_says_why_it_is_not_reached(build):
    user = build(flow("start > check:true > yes", node("check", "if", when="1 > 2"), say("yes"), say("odd", "{{")))
    on(user, "yes")
    point = user.canvas.viewport().rect().center()
    QApplication.sendEvent(user.canvas, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, point, point))
    user.until(lambda: isinstance(QApplication.activePopupWidget(), QMenu))
    menu = QApplication.activePopupWidget()
    entry = next(action for action in menu.actions() if action.text() == "Try this node")
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
    sees(user, "“check” leaves by “false”")


def test_an_approval_is_decided_on_the_spot(build):
    user = build(flow("start > ok:approved > yes", node("ok", "approval", title="Well?"), say("yes")))
    on(user, "yes", "F4")
    agrees(user, "approve")
    sees(user, "Tried “yes”")


def test_a_pin_is_edited_lasts_and_never_reaches_a_run(build, web, tmp_path):
    user = build(greeting(web))
    written = (tmp_path / "flows" / "main.flow.json").read_bytes()
    on(user, "get", "F4")
    agrees(user)
    sees(user, "Tried “get”")
    user.click("do_toggle_pin")
    assert user.canvas.state.markers.pinned == {"get"}
    user.click("do_edit_pin")
    retype(user, '{"body": oops}')
    assert "This is not JSON" in user.reads()
    user.find("pinned_json").setFocus()
    retype(user, '{"body": {"name": "Bob"}}')
    sees(user, "It gave its pinned answer")
    user.keys("Ctrl+S")
    user.window.close_unasked()

    user = build()
    user.until(lambda: user.canvas.state.markers.pinned == {"get"})
    user.shell.design.show_panel(outline := user.shell.design.panels.outline)
    assert "Its answer is pinned." in next(row.spoken for row in outline.rows if row.subject == "get")
    on(user, "greet", "F4")
    sees(user, "Tried “greet”")
    assert gave(user, "greet") == "Hello Bob"
    user.keys("Ctrl+R")
    sees(user, "Succeeded")
    user.until(lambda: user.shell.design.page.sources.current.step("greet"))
    assert (gave(user, "greet"), len(web.requests)) == ("Hello Ann", 2)
    assert [path.read_bytes() for path in (tmp_path / "flows").iterdir()] == [written]


def test_a_pin_follows_undo_and_save_as_and_answers_the_debugger(build, web, tmp_path):
    user = build(greeting(web))
    on(user, "get", "F8")
    retype(user, '{"body": {"name": "Bob"}}')
    on(user, "get", "Del")
    assert user.canvas.state.markers.pinned == set()
    user.keys("Ctrl+Z", "Ctrl+Shift+S")
    user.name_file(copy := tmp_path / "copy.flow.json")
    user.keys("Ctrl+W")
    user.open(copy)
    user.until(lambda: user.canvas.state.markers.pinned == {"get"})
    user.keys("F5", "F5")
    sees(user, "Succeeded")
    assert (gave(user, "greet"), web.requests) == ("Hello Bob", [])


def test_a_hidden_value_stays_hidden_and_whole_in_an_edited_pin(build, web):
    web.replies = [Reply(body=b'{"name": "Ann", "api_key": "k-51x9a77f"}')]
    user = build(greeting(web))
    on(user, "get", "F4")
    agrees(user)
    sees(user, "Tried “get”")
    user.click("do_edit_pin")
    shown = user.find("pinned_json").toPlainText()
    assert "k-51x9" not in shown
    user.find("pinned_json").setPlainText(shown.replace("Ann", "Bob"))
    user.click("confirm")
    pinned = user.shell.design.page.debugging.pins.get("get")
    assert pinned.value["body"] == {"name": "Bob", "api_key": "k-51x9a77f"}
    assert gave(user, "get")["got"]["body"] == {"name": "Bob", "api_key": "********"}


def hooked(**settings):
    line = say("line", "{{ input.id }} {{ run.request.headers['x-shop'] | default('') }}")
    return flow("start > line", node("start", "trigger", on="webhook", **settings), line)


def test_a_caught_request_feeds_trials_and_the_run_dialog(build):
    user = build(hooked())
    on(user, "start", "Ctrl+Shift+D")
    user.click("do_wait_for_request")
    url = user.find("address").text()
    assert url.startswith("http://127.0.0.1:")
    assert httpx2.post(url.partition("?")[0], json={"id": 1}, trust_env=False).status_code == 401
    sees(user, "A request was refused")
    headers = {"X-Shop": "north", "Authorization": "Basic c2VjcmV0LXdvcmQ="}
    assert httpx2.post(url, json={"id": 7, "password": "swordfish-99"}, headers=headers, trust_env=False).is_success
    sees(user, "Tried “start”")
    on(user, "line", "F4")
    sees(user, "Tried “line”")
    assert gave(user, "line") == "7 north"
    user.keys("Ctrl+R")
    user.until(lambda: user.dialog)
    assert user.dialog.typed() == {"id": 7, "password": ""}
    request = user.dialog.request()
    assert (request["headers"]["x-shop"], "authorization" in request["headers"], request["query"]) == (
        "north",
        False,
        {},
    )
    assert not any(b"swordfish" in path.read_bytes() for path in data_folder().rglob("*") if path.is_file())


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
@pytest.mark.parametrize("method", ["POST", "GET"])
def test_the_curl_line_works_as_it_is_copied(build, method):
    user = build(hooked(methods=[method], inputs=[{"name": "id", "type": "number"}]))
    user.keys("Ctrl+Shift+R")
    user.click("copy_curl")
    subprocess.run([*shlex.split(QApplication.clipboard().text()), "--noproxy", "*", "-sf"], check=True, timeout=20)
    sees(user, "Tried “start”")


def test_the_wait_times_out_and_can_begin_again(build, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_TO_WAIT", 0)
    user = build(hooked())
    user.keys("Ctrl+Shift+R")
    sees(user, "No request came in time")
    monkeypatch.setattr(waiting, "SECONDS_TO_WAIT", 60)
    user.click("wait_again")
    assert httpx2.post(user.find("address").text(), json={"id": 1}, trust_env=False).is_success
    sees(user, "Tried “start”")


def test_a_call_starts_no_run_and_takes_a_pinned_answer(build):
    call = node("other", "call", flow="prices", save_as="price")
    user = build(flow("start > other > tell", call, node("tell", "notify", title="{{ price }}")))
    on(user, "tell", "F4")
    agrees(user, "give_answer")
    retype(user, "42")
    sees(user, "Tried “tell”")
    with Session() as session:
        assert (session.runs.page(), session.notices.page(5), gave(user, "other")) == ([], [], {"price": 42})


def test_a_call_is_tried_with_the_flow_beside_it(build, tmp_path):
    user = build(flow("start > other", node("other", "call", flow="prices", save_as="price")))
    save_flow(flow("start > end", node("end", "stop", output=42), name="prices"), tmp_path / "flows" / "p.flow.json")
    on(user, "other", "F4")
    sees(user, "Tried “other”")
    assert gave(user, "other") == {"price": 42}


def test_the_memory_is_read_and_never_changed(build):
    user = build(flow("start > count", node("count", "memory", op="add", key="n", value=1, save_as="n")))
    user.keys("Ctrl+R")
    sees(user, "Succeeded")
    user.keys("Ctrl+R")
    user.until(lambda: user.shell.design.page.live.run == 2 and "Succeeded" in user.reads())
    on(user, "count", "F4")
    sees(user, "Tried “count”")
    assert gave(user, "count") == {"n": 2}
    user.keys("Ctrl+R")
    sees(user, "Succeeded")
    user.until(lambda: user.shell.design.page.live.run == 3 and user.shell.design.page.live.report)
    user.until(lambda: user.shell.design.page.live.report.status.has_ended)
    with Session() as session:
        assert session.runs.record(3).state.variables == {"n": 3}
