"""The Tests panel, in the real window."""

import json
from threading import Event

from loomwire_engine.cli.app import main
from loomwire_engine.runtime import Session
from tests.editor.debugger.tester import Debugging
from tests.flows import flow, node, say

PAYING = flow(
    "start > ask:approved > pay > paid, ask:rejected > no",
    node("start", "trigger", inputs=[{"name": "amount", "type": "number"}]),
    node("ask", "approval", title="Pay?"),
    node("pay", "http", method="POST", url="http://127.0.0.1/pay", json="{{ input.amount }}", save_as="reply"),
    say("paid", "paid {{ input.amount }}: {{ reply.body }}"),
    say("no"),
)
REJECTED = {"name": "rejected", "input": {"amount": 1}, "mocks": {"ask": [{"decision": "reject"}]}}


def write_cases(folder, *cases):
    (folder / "main.test.json").write_text(json.dumps({"format": 1, "flow": "main.flow.json", "cases": cases}))


def saved_cases(folder):
    return json.loads((folder / "main.test.json").read_text())["cases"]


def test_a_case_is_made_without_typing_json(bench, tmp_path):
    user, tester = bench(PAYING)
    user.keys("Alt+8")
    user.click("new_case")
    user.click("confirm")
    assert "“Name”: A value is required" in user.reads()
    user.fill("case_name", "pays")
    user.fill("amount", "19.99")
    user.dialog.tabs.setCurrentIndex(1)
    for title in ("ask", "pay"):
        tester.pick_row("mocks", title)
        user.click("do_add_mock")
    user.fill("body", "thanks")
    user.dialog.tabs.setCurrentIndex(2)
    tester.tick("expects_log")
    user.click("fill_expected")
    user.until(lambda: user.find("expected_log").value())
    user.click("confirm")
    user.until(lambda: tester.cases == {"pays": "Passed"})
    assert saved_cases(tmp_path) == [
        {
            "name": "pays",
            "input": {"amount": 19.99},
            "mocks": {
                "ask": [{"decision": "approve"}],
                "pay": [{"result": {"status": 200, "headers": {}, "cookies": [], "body": "thanks"}}],
            },
            "expect": {"status": "succeeded", "log": ["paid 19.99: thanks"]},
        }
    ]
    assert main(["test", str(tmp_path)]) == 0


def test_enter_opens_the_chosen_case(bench, tmp_path):
    write_cases(tmp_path, REJECTED | {"expect": {"status": "succeeded"}})
    user, tester = bench(PAYING)
    user.keys("Alt+8")
    user.until(lambda: tester.cases)
    user.keys("Return")
    assert user.find("case_name").text() == "rejected"


def test_a_failing_case_shows_both_values_and_opens_at_its_first_difference(bench, tmp_path):
    write_cases(tmp_path, REJECTED | {"expect": {"status": "failed", "log": ["refused"]}})
    user, tester = bench(PAYING)
    user.keys("Ctrl+T")
    user.until(lambda: tester.cases == {"rejected": "Failed"})
    first = tester.rows("differences")["Log line 1"]
    assert (first.text(1), first.text(2)) == ('"refused"', '"no"')
    tester.tick("show_coverage")
    assert user.canvas.state.markers.uncovered >= {("pay", None), ("paid", None), ("ask", "approved")}
    assert {("no", None), ("ask", "rejected")}.isdisjoint(user.canvas.state.markers.uncovered)
    user.click("debug_difference")
    tester.waits_for("Paused before “no”")
    assert 'Log line 1: expected "refused", got "no"' in user.reads()


def test_an_edit_of_the_flow_runs_the_cases_again(bench, tmp_path):
    write_cases(tmp_path, REJECTED | {"expect": {"log": ["refused"]}})
    user, tester = bench(PAYING)
    user.keys("Ctrl+T")
    user.until(lambda: tester.cases == {"rejected": "Failed"})
    user.select("no")
    user.fill("message", "refused")
    user.until(lambda: tester.cases == {"rejected": "Passed"})


def test_editing_and_deleting_keep_what_else_the_file_holds(bench, tmp_path):
    expect = {"error": None, "output": None, "visited": ["start", "ask", "no"], "requests": {"pay": []}}
    kept = REJECTED | {"now": "2030-01-01T00:00:00Z", "expect": expect}
    write_cases(tmp_path, kept)
    user, tester = bench(PAYING)
    user.keys("Alt+8")
    user.until(lambda: tester.cases)
    user.keys("F2")
    write_cases(tmp_path, kept, outside := kept | {"name": "from outside"})
    user.fill("case_name", "from outside")
    user.click("confirm")
    user.until(lambda: "Two cases are named" in user.reads())
    user.fill("case_name", "renamed")
    user.click("confirm")
    user.until(lambda: tester.cases == {"renamed": "Passed", "from outside": "Passed"})
    assert saved_cases(tmp_path) == [kept | {"name": "renamed"}, outside]
    user.click("do_delete_case")
    user.press("Delete")
    user.until(lambda: saved_cases(tmp_path) == [outside])


def test_a_broken_file_is_named_and_not_overwritten(bench, tmp_path):
    (file := tmp_path / "main.test.json").write_text('{"format": 1,')
    user, tester = bench(flow("start > hello", say("hello")))
    user.keys("Ctrl+T")
    user.until(lambda: "before it is complete" in user.reads())
    user.keys("F5")
    tester.waits_for("Paused before “start”")
    user.click("do_save_case")
    user.until(lambda: user.dialog)
    assert file.read_text() == '{"format": 1,'


def test_a_stored_run_is_saved_as_a_case(bench, tmp_path):
    user, tester = bench(flow("start > hello", say("hello")))
    with Session() as session:
        session.work(run := session.runs.start(tmp_path / "main.flow.json"))
    user.shell.show_run(run)
    user.until(lambda: user.sees("save_test") and user.find("save_test").isEnabled())
    user.click("save_test")
    tester.save_case()
    user.until(lambda: tester.cases == {"Run 1": "Passed"})
    assert saved_cases(tmp_path)[0]["expect"] == {
        "status": "succeeded",
        "visited": ["start", "hello"],
        "log": ["hello"],
        "exact": True,
    }


def test_a_flow_with_no_file_is_saved_first(visit, tmp_path):
    user = visit()
    user.keys("Ctrl+N", "F5")
    user.click("do_save_case")
    user.name_file(tmp_path / "main.flow.json")
    Debugging(user).save_case()
    user.until((tmp_path / "main.test.json").exists)
    assert main(["test", str(tmp_path)]) == 0


def test_a_case_dialog_may_be_closed_while_it_saves(bench, tmp_path):
    user, tester = bench(flow("start > a", say("a")))
    user.keys("Alt+8")
    user.click("new_case")
    user.fill("case_name", "quick")
    user.window.context.client.run_task((slow_disk := Event()).wait)
    user.click("confirm")
    user.press("Cancel")
    user.settle()
    slow_disk.set()
    user.until(lambda: tester.cases == {"quick": "Passed"})
