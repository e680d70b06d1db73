"""Hidden values, files and corrected runs in the window's debugger."""

import sys

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QTreeWidgetItemIterator

from loomwire_editor.debugger.dialogs import VariableDialog
from loomwire_editor.debugger.timeline_panel import TimelinePanel
from loomwire_editor.store_client.client import StoreClient
from loomwire_engine.debug import replay
from loomwire_engine.runtime import Session
from loomwire_engine.values.hidden import MASK
from tests.flows import flow, node, say
from tests.servers.web import Reply, web_service

TOKEN = "tok-5f2c9a71"


@pytest.fixture
def web():
    with web_service() as service:
        yield service


def session_of(user):
    return user.shell.design.page.debugging


def all_shown(user):
    texts = [each.text() + each.toolTip() for kind in (QLabel, QLineEdit) for each in user.window.findChildren(kind)]
    texts += [each.toPlainText() for each in user.window.findChildren(QPlainTextEdit)]
    for name in ("debug_variables", "watches"):
        tree = user.find(name)
        for _ in range(4):
            tree.expandAll()
        for item in [each.value() for each in QTreeWidgetItemIterator(tree)]:
            tree.setCurrentItem(item)
            next(each for each in tree.actions() if each.text().startswith("Copy")).trigger()
            texts += [item.text(0), item.text(1), item.toolTip(1), QApplication.clipboard().text()]
    steps = user.window.findChild(TimelinePanel)
    steps.follow(session_of(user))
    model = steps.model()
    texts += [model.index(row, column).data() for row in range(model.rowCount()) for column in range(6)]
    return "\n".join(texts).lower()


def logging_in(url):
    return flow(
        "start > login > tell > pay > count",
        node("login", "http", url=url, save_as="reply"),
        say("tell", "got {{ reply.body.access_token }}"),
        node("pay", "http", url=url + "/salary", sensitive=True, save_as="paid"),
        say("count", "{{ paid.body | number }}"),
    )


def test_no_moment_shows_a_hidden_value(bench, web):
    web.replies = [Reply(body=b'{"access_token": "%s"}' % TOKEN.encode()), Reply(body=b'"plenty of money"')]
    user, tester = bench(logging_in(web.url))
    user.keys("F5", "F5")
    session = session_of(user)
    session.marks.watches = ["reply.body.access_token | upper", "paid.body | number"]
    user.click("for_real")
    user.click("trust_flow")
    tester.waits_for("“pay” asks for an answer")
    user.click("for_real")
    tester.waits_for("Failed: “count”")
    assert session.current.variables["paid"]["body"] == "plenty of money"
    for position in reversed(range(session.current.timeline.end + 1)):
        session.go_to(position)
        if session.current.question:
            user.click("give_answer")
        shown = all_shown(user)
        assert f"got {MASK}" in shown
        assert [word for word in (TOKEN, "plenty", "/salary") if word in shown] == []
        if user.dialog:
            user.dialog.reject()


def test_an_edit_around_a_mask_keeps_the_true_value_and_one_of_the_mask_is_refused(bench, web):
    web.replies = [Reply(body=b'{"access_token": "%s", "note": "old"}' % TOKEN.encode())]
    user, tester = bench(logging_in(web.url))
    user.keys("F5", "F5")
    user.click("for_real")
    user.click("trust_flow")
    tester.waits_for("“pay” asks for an answer")
    session = session_of(user)
    VariableDialog(user.window, session, ["reply", "body"]).open()
    user.fill("access_token", MASK + "x")
    user.click("confirm")
    assert "still holds" in user.reads()
    user.fill("access_token", MASK)
    user.fill("note", "new")
    user.click("confirm")
    assert session.current.variables["reply"]["body"] == {"access_token": TOKEN, "note": "new"}

    session.go_to(2)
    user.click("give_answer")
    user.fill("status", "201")
    user.click("confirm")
    tester.waits_for("Paused before “tell”")
    reply = session.current.variables["reply"]
    assert (reply["status"], reply["body"]["access_token"]) == (201, TOKEN)


def test_an_action_is_answered_with_a_file(bench, tmp_path):
    (scan := tmp_path / "scan.pdf").write_bytes(b"%PDF\xff")
    user, tester = bench(flow("start > get", node("get", "http", url="http://127.0.0.1/", save_as="reply")))
    user.keys("F5", "F5")
    user.click("give_answer")
    user.click("mock_file")
    user.name_file(scan)
    user.until(user.find("mock_file").isEnabled)
    user.click("confirm")
    tester.waits_for("Succeeded")
    assert session_of(user).values["reply"]["body"].read() == b"%PDF\xff"
    tester.rows("debug_variables")["reply"].setExpanded(True)
    user.settle()
    assert user.sees("save_file")


@pytest.mark.parametrize(("location", "seen"), [("postgresql://127.0.0.1/runs", "none"), ("runs.db", "mine")])
def test_a_command_done_for_real_does_not_get_the_stores_password(bench, monkeypatch, location, seen):
    monkeypatch.setenv("PGPASSWORD", "mine")
    monkeypatch.setattr(StoreClient, "location", location)
    script = "import os; print(os.environ.get('PGPASSWORD', 'none'))"
    user, tester = bench(
        flow(
            "start > look", node("look", "command", server="local", argv=[sys.executable, "-c", script], save_as="out")
        )
    )
    user.keys("F5", "F5")
    user.click("for_real")
    user.click("trust_flow")
    tester.waits_for("Succeeded")
    assert session_of(user).values["out"]["stdout"].strip() == seen


def test_a_run_that_was_corrected_is_debugged_on_each_of_its_versions(bench):
    def version(paths, *nodes, share):
        return flow(
            f"start > each, each:body > share, {paths}",
            node("each", "foreach", items="[2, 0, 1]"),
            node("share", "set", inside="each", values={"part": share}),
            *nodes,
            name="main",
        )

    first = version("share > gone", say("gone", inside="each"), share="{{ 6 / item }}")
    second = version("share > new", node("new", "set", inside="each", values={"x": 1}), share="{{ item }}")
    user, tester = bench(second)
    with Session() as store:
        store.work(run := store.runs.start(first))
        store.failed.resubmit(store.failed.page()[0].id, flow=second)
        store.work()
        record = store.runs.record(run)
    session = session_of(user)
    session.load(lambda _: replay(record), pytest.fail)
    tester.waits_for("Succeeded")
    assert (session.notice, session.outdated) == (None, False)
    assert {"gone", "new"} <= set(all_shown(user).split())
    for position in reversed(session.current.timeline.rests):
        session.go_to(position)
        user.window.grab()
        assert not session.outdated
    session.go_to(session.current.timeline.end)
    session.go_to_round("each", 1)
    user.canvas.setFocus()
    user.keys("F11")
    assert (tester.standing, session.decorations.current) == ("Paused before “gone” (round 1)", "gone")
    session.go_to_round("each", 3)
    assert tester.standing == "Paused before “share” (round 3)"

    session.go_to_round("each", 2)
    session.set_variable("item", 3)
    assert session.outdated
    user.keys("F5")
    tester.waits_for("Succeeded")
    assert (session.values["part"], "x" in session.values) == (6, False)


def test_a_session_starts_with_a_file_and_a_sensitive_input(bench, tmp_path):
    (scan := tmp_path / "scan.pdf").write_bytes(b"%PDF\xff")
    inputs = [{"name": "scan", "type": "file"}, {"name": "pin", "type": "text", "sensitive": True}]
    telling = say("tell", "{{ input.scan.size }} bytes for {{ input.pin | upper }}")
    user, tester = bench(flow("start > tell", node("start", "trigger", inputs=inputs), telling))
    user.keys("F5")
    user.until(lambda: user.sees("input:scan"))
    user.find("input:scan").setText(str(scan))
    user.find("input:pin").setText("open sesame")
    user.keys("Return")
    tester.waits_for("Paused before “start”")
    user.canvas.setFocus()
    user.keys("F5")
    tester.waits_for("Succeeded")
    shown = all_shown(user)
    assert (f"5 bytes for {MASK}" in shown, "sesame" in shown, "scan.pdf" in shown) == (True, False, True)
