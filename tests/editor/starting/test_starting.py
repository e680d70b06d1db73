import json
import os
from decimal import Decimal

import pytest

from loomwire_editor.starting.trust import describe_access
from tests.editor.runs.samples import GREETING, bills, invoices
from tests.engine.values.test_mail import WHOLE
from tests.flows import flow, node, say

TYPED = flow(
    "start > hello",
    node(
        "start",
        "trigger",
        inputs=[
            {"name": "name"},
            {"name": "count", "type": "number"},
            {"name": "rate", "type": "number", "default": 2},
            {"name": "remark", "default": None},
        ],
    ),
    say("hello"),
)


def echoing(word):
    return flow("start > echo", node("echo", "command", server="local", argv=["echo", word]))


def ask_to_run(user):
    user.live.start(user.window)
    user.until(lambda: user.dialog)


def type_in(user, name, text):
    user.find(f"input:{name}").setFocus()
    user.keys("Ctrl+A")
    user.type(text)


def load(user, path):
    user.click("load_input")
    user.name_file(path)


def started_with(user):
    user.until(lambda: user.live.report)
    given = user.live.report.state.input
    user.live.clear()
    return given


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pay.flow.json"


def test_a_flow_that_takes_no_input_starts_at_once(open_flow):
    user = open_flow(GREETING)
    user.live.start(user.window)
    assert started_with(user) == {}


@pytest.mark.parametrize("text", ["{{ input.name }}", "{{input}}", "a\n{{\ninput }}"])
def test_a_flow_that_reads_undeclared_input_is_asked_for_it(open_flow, tmp_path, text):
    user = open_flow(flow("start > hello", say("hello", text)))
    (tmp_path / "any.json").write_text('{"name": "Ada"}')
    ask_to_run(user)
    load(user, tmp_path / "any.json")
    user.click("start_run")
    assert started_with(user) == {"name": "Ada"}


@pytest.mark.parametrize("saved", [True, False])
def test_inputs_are_typed_checked_and_remembered(open_flow, path, saved):
    user = open_flow(TYPED, path if saved else None)
    ask_to_run(user)
    user.type("007")
    user.click("start_run")
    assert "“count” is required. Its type is “Number”" in user.find("input_problem").text()
    user.type("many")
    user.click("start_run")
    assert "“count” must be of the type “Number”" in user.find("input_problem").text()
    type_in(user, "count", "1.10")
    user.keys("Return")
    expected = {"name": "007", "count": Decimal("1.10"), "rate": 2, "remark": None}
    assert started_with(user) == expected
    ask_to_run(user)
    user.keys("Ctrl+Return")
    assert started_with(user) == expected


def test_a_sample_beside_the_flow_fills_the_form_while_it_is_the_newer(open_flow, path, tmp_path):
    sample, other = tmp_path / "pay.input.json", tmp_path / "other.json"
    sample.write_text(json.dumps(bills(1)))
    other.write_text(json.dumps(bills(2)))
    user = open_flow(invoices(), path)
    ask_to_run(user)
    assert user.find("input:invoices").value() == bills(1)["invoices"]
    load(user, other)
    user.click("start_run")
    assert started_with(user) == bills(2)
    for age, expected in ((-60, bills(2)), (120, bills(1))):
        os.utime(sample, (0, sample.stat().st_mtime + age))
        ask_to_run(user)
        assert user.find("input:invoices").value() == expected["invoices"]
        user.keys("Escape")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bare_list_of_10000_rows_is_the_flows_one_list(open_flow, tmp_path, encoding):
    given = bills(*range(10_000))
    (tmp_path / "rows.json").write_text(json.dumps(given["invoices"]), encoding)
    user = open_flow(invoices())
    ask_to_run(user)
    load(user, tmp_path / "rows.json")
    user.until(lambda: user.sees("large_input"))
    assert user.find("large_input").topLevelItem(0).text(1) == "list of 10,000 items"
    user.click("start_run")
    assert started_with(user) == given


@pytest.mark.parametrize(
    ("content", "said"),
    [('{"name": ', "line 1"), ('{"nmae": "x"}', "no input “nmae”"), ("3", "must be an object")],
)
def test_a_file_that_does_not_fit_is_named_and_starts_nothing(open_flow, tmp_path, session, content, said):
    (tmp_path / "bad.json").write_text(content)
    user = open_flow(TYPED)
    ask_to_run(user)
    load(user, tmp_path / "bad.json")
    user.until(lambda: user.sees("input_problem"))
    assert said in user.find("input_problem").text()
    assert session.runs.page() == []


@pytest.mark.parametrize("inputs", [[], [{"name": "subject"}, {"name": "attachments", "type": "list"}]])
def test_a_flow_for_mail_is_tried_with_a_blank_message_or_a_saved_one(open_flow, path, tmp_path, inputs):
    (tmp_path / "saved.eml").write_bytes(WHOLE)
    start = node("start", "trigger", on="mail", connection="post", inputs=inputs)
    user = open_flow(flow("start > hello", start, say("hello", "{{ input.subject }}")), path)
    ask_to_run(user)
    load(user, tmp_path / "saved.eml")
    user.click("start_run")
    given = started_with(user)
    assert (given["subject"], given["attachments"][0].name) == ("Größe 5", "Maß.pdf")
    ask_to_run(user)
    user.click("start_run")
    assert started_with(user)["attachments"] == []


def test_a_file_from_elsewhere_is_asked_about_once(open_flow, path):
    user = open_flow(echoing("hello"), path)
    ask_to_run(user)
    assert "local: echo hello" in user.find("reach").toPlainText()
    user.keys("Return")
    assert user.dialog is None
    ask_to_run(user)
    user.click("trust_flow")
    user.until(lambda: user.live.run == 1)
    again = open_flow(echoing("hello"), path)
    again.live.start(again.window)
    again.until(lambda: again.live.run == 2)
    ask_to_run(changed := open_flow(echoing("goodbye"), path))
    assert "goodbye" in changed.find("reach").toPlainText()


def test_what_is_written_here_is_trusted_and_what_a_reload_brings_is_not(open_flow, path):
    user = open_flow(GREETING, path)
    document = user.live.document
    document.edit("type", echoing("mine"))
    user.settle()
    document.history.setClean()
    user.settle()
    reopened = open_flow(echoing("mine"), path)
    reopened.live.start(reopened.window)
    reopened.until(lambda: reopened.live.run)
    document.edit("reload", echoing("theirs"))
    document.history.setClean()
    ask_to_run(user)
    assert "theirs" in user.find("reach").toPlainText()


def test_the_reach_names_all_and_hides_nothing(tmp_path):
    reaching = flow(
        "start > a > b > c > d > e",
        node("a", "command", server="web", argv=["sh"], stdin="ls\nrm x", env={"KEY": "{{ secrets.DEPLOY }}"}),
        node("b", "http", url="https://bank.example@other.example/pay"),
        node("c", "http", url="https://{{ input.host }}/x"),
        node("d", "file", op="copy", folder="in", path="a.csv", to_folder="../out"),
        node("e", "call", flow="book"),
    )
    assert describe_access(reaching, tmp_path) == {
        "Commands that it runs": ["web: KEY='{{ secrets.DEPLOY }}' sh <<< 'ls\\nrm x'"],
        "Secrets that it uses": ["DEPLOY"],
        "Hosts that it contacts": ["other.example", "https://{{ input.host }}/x"],
        "Folders that it reads": [str(tmp_path / "in")],
        "Folders that it changes": [str(tmp_path.parent / "out")],
        "Flows that it calls": ["book"],
    }


def test_tab_goes_through_the_form_in_order(open_flow):
    user = open_flow(TYPED)
    ask_to_run(user)
    stops = []
    for _ in range(7):
        stops.append(user.dialog.focusWidget().accessibleName())
        user.keys("Tab")
    assert stops == ["name", "count", "rate", "remark", "Load a JSON file…", "Cancel", "Run"]
