"""The JSON and the exit statuses that programs rely on."""

import pytest

from loomwire_engine.store.accounts import system_user
from tests.flows import node, say

RUN = "run main.flow.json"
ASK = node("ask", "approval", title="May I?")
ECHO = node("end", "stop", output="{{ input }}")
INPUTS = [{"name": "code", "type": "text", "default": "a"}, {"name": "n", "type": "number", "default": 0}]


def test_validate_and_outline(loomwire):
    loomwire.save("start > l:body > a", node("l", "repeat", times=1), say("a", inside="l"), say("lost"))
    assert [each["code"] for each in loomwire("validate main.flow.json")["findings"]] == ["node_unreachable"]
    assert [(row["node"], row["depth"]) for row in loomwire("outline main.flow.json")] == [
        ("start", 0),
        ("l", 0),
        ("a", 1),
    ]
    assert "nodes" in loomwire("schema")["properties"]


@pytest.mark.parametrize("command", ["validate", "run", "publish"])
def test_a_flow_with_errors_gives_its_findings(loomwire, command):
    loomwire.save("start > a > a", say("a"))
    assert [each["code"] for each in loomwire(command, "main.flow.json", exits=1)["findings"]] == ["wire_backward"]
    assert loomwire("runs list") == []


@pytest.mark.parametrize(
    ("last", "flags", "exits", "status", "step"),
    [
        (say("a"), "", 0, "succeeded", "done"),
        (say("a", "{{ 1 / 0 }}"), "", 1, "failed", "failed"),
        (node("a", "fault", code="no"), "", 1, "faulted", "done"),
        (node("a", "delay", for_="1h"), "", 3, "waiting", "waiting"),
        (node("a", "delay", for_="50ms"), "--wait", 0, "succeeded", "done"),
        (say("a"), "--detach", 3, "queued", None),
    ],
)
def test_run(loomwire, last, flags, exits, status, step):
    loomwire.save("start > a", last)
    run = loomwire(f"{RUN} {flags}", exits=exits)
    assert run.keys() >= {"id", "flow", "status", "wake_at", "variables", "output", "error", "log", "steps"}
    assert (run["flow"], run["status"], bool(run["error"]), bool(run["wake_at"])) == (
        "main",
        status,
        exits == 1,
        exits == 3,
    )
    assert [each["status"] for each in run["steps"][1:]] == ([step] if step else [])
    assert loomwire(f"runs show {run['id']}") == run


@pytest.mark.parametrize(
    ("flags", "stdin", "expected"),
    [
        ("", b"", {"code": "a", "n": 0}),
        ("--set code=12 --set n=012", b"", {"code": "12", "n": 12}),
        ("--set code=a=b", b"", {"code": "a=b", "n": 0}),
        ("--input - --set n=2", '{"code": "é",\r\n"n": 1}'.encode("utf-8-sig"), {"code": "é", "n": 2}),
    ],
)
def test_input(loomwire, flags, stdin, expected):
    loomwire.save("start > end", node("start", "trigger", inputs=INPUTS), ECHO)
    assert loomwire(f"{RUN} {flags}", stdin=stdin)["output"] == expected


@pytest.mark.parametrize("given", ["null", "7", "[1.10]", '"\\u0000\\ud800"', "123456789012345678901234567890.5"])
def test_with_no_declared_inputs_any_json_passes_unchanged(loomwire, given):
    loomwire.save("start > end", ECHO)
    assert f'"output":{given},' in loomwire.text(f"{RUN} --input - --json", stdin=given.encode())


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("frobnicate", "usage_invalid"),
        ("validate", "usage_invalid"),
        ("runs show abc", "usage_invalid"),
        ("runs list --limit 0", "usage_invalid"),
        ("validate absent.flow.json", "file_not_found"),
        ("validate .", "file_unreadable"),
        ("run absent", "flow_unwired"),
        (f"{RUN} --set n=many", "input_invalid"),
        (f"{RUN} --set other=1", "input_invalid"),
        (f"{RUN} --set n", "assignment_invalid"),
        (f"{RUN} --input -", "input_invalid"),
        (f"{RUN} --wait --detach", "options_clash"),
        (f"runs show {10**30}", "run_unknown"),
        (f"runs cancel -- -{10**30}", "run_unknown"),
        ("approvals approve 1", "approval_unknown"),
        ("failed show 1", "failed_event_unknown"),
        ("failed done 1 --result {", "option_invalid"),
        ("worker --lease 5", "option_invalid"),
        ("users grant nobody run", "account_unknown"),
        ("users add ada --password-stdin", "password_empty"),
        ("store backup main.flow.json", "backup_exists"),
    ],
)
def test_a_refusal_has_a_code_and_the_same_words_for_people(loomwire, line, code):
    loomwire.save("", node("start", "trigger", inputs=INPUTS))
    error = loomwire(line, exits=2)["error"]
    assert error["code"] == code
    assert loomwire.text(line, exits=2).strip() == error["message"]
    assert loomwire("runs list") == []


def test_lists_are_newest_first_and_say_when_there_is_more(loomwire):
    loomwire.save("start > ask", ASK)
    ids = [loomwire(RUN, exits=3)["id"] for _ in range(3)]
    assert [run["id"] for run in loomwire("runs list --limit 2")] == [ids[2], ids[1]]
    assert [each["run"] for each in loomwire("approvals list --before 2")] == [ids[0]]
    assert f"--before {ids[1]}" in loomwire.text("runs list --limit 2")
    assert "--before" not in loomwire.text("runs list --limit 3")


def test_the_command_that_a_refusal_prints_lets_someone_alone_decide(loomwire):
    loomwire.save("start > ask:approved > yes", ASK, say("yes"))
    loomwire(RUN, exits=3)
    loomwire(loomwire.text("approvals approve 1", exits=2).partition("loomwire ")[2])
    loomwire("approvals approve 1 --comment", "Go on")
    assert loomwire("runs show 1")["log"] == []  # deciding walks nothing
    loomwire("worker --once")
    assert loomwire("runs show 1")["log"] == ["yes"]
    assert loomwire("approvals list") == []
    [decided] = loomwire("approvals list --all")
    assert (decided["status"], decided["by"], decided["comment"]) == ("approved", system_user(), "Go on")


@pytest.mark.parametrize("code", ["code", "input.code"])
def test_a_resubmit_takes_set_as_run_does(loomwire, code):
    share = say("a", "{{ input.code | upper }} {{ 6 / input.n }}")
    loomwire.save("start > a", node("start", "trigger", inputs=INPUTS), share)
    loomwire(RUN, exits=1)
    [event] = loomwire("failed list")
    assert (event["run"], event["node"], event["code"], event["attempts"]) == (1, "a", "division_by_zero", 1)
    loomwire(f"failed resubmit {event['id']} --set n=2 --set {code}=12")
    loomwire("worker --once")
    assert loomwire("runs show 1")["log"] == ["12 3"]
    assert "dealt with" in loomwire.text("failed show 1")


def test_a_variable_comes_before_an_input_of_its_name(loomwire):
    loomwire.save("start > s > a", node("s", "set", values={"n": "{{ input.n }}"}), say("a", "{{ input.n / n }}"))
    loomwire(f"{RUN} --set n=0", exits=1)
    loomwire("failed resubmit 1 --set n=2")
    loomwire("worker --once")
    assert loomwire("runs show 1")["log"] == ["0"]


def test_piped_input_that_is_no_json_is_called_standard_input(loomwire):
    loomwire.save("start > a", say("a"))
    assert "Standard input must hold JSON" in loomwire.text("run main.flow.json --input -", exits=2)


@pytest.mark.parametrize(("name", "told"), [("divisor", False), ("input.n", False), ("n", False), ("divsor", True)])
def test_a_resubmit_says_which_change_has_no_effect(loomwire, name, told):
    loomwire.save("start > a > b", node("a", "set", values={"divisor": 0}), say("b", "{{ input.n / divisor }}"))
    loomwire("run main.flow.json --set n=1", exits=1)
    (event,) = loomwire("failed list")
    assert ("changes nothing" in loomwire.text(f"failed resubmit {event['id']} --set {name}=2")) is told
