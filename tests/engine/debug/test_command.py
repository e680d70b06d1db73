"""`loomwire test`."""

import json
from xml.etree import ElementTree

import pytest

from loomwire_engine.cli.app import main
from loomwire_engine.flow import save_flow
from tests.engine.debug.debugging import pricing
from tests.flows import flow, node, say

GOOD = {
    "name": "adds up",
    "input": {"items": ["a", "b"]},
    "mocks": {"get": [{"result": {"body": 0.1}}, {"result": {"body": 0.2}}]},
    "expect": {"status": "succeeded", "log": ["total 0.3"], "requests": {"get": [{}, {"query": {"item": "b"}}]}},
}


def suite(*cases, **top):
    return json.dumps({"format": 1, "flow": "prices.flow.json", "cases": cases} | top)


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(text, *arguments, a_flow=None):
        save_flow(a_flow or pricing(), "prices.flow.json")
        (tmp_path / "prices.test.json").write_bytes(text.encode())
        status = main(["test", *(arguments or ["."])])
        return status, "".join(capsys.readouterr())

    return check


@pytest.mark.parametrize("path", [".", "prices.test.json", "prices.flow.json"])
def test_a_case_passes_with_no_store(check, tmp_path, path):
    status, said = check("\ufeff" + suite(GOOD) + "\r\n", path)
    assert status == 0
    assert "Passed adds up" in said
    assert "Nodes covered: 6 of 6" in said
    assert not (tmp_path / "store.db").exists()


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ({"status": "failed"}, 'Status: expected "failed", got "succeeded"'),
        ({"error": "boom"}, 'Error code: expected "boom", got (nothing)'),
        ({"log": []}, 'Log line 1: expected (nothing), got "total 0.3"'),
        ({"visited": ["start", "each"]}, 'Step 2: expected "each", got "zero"'),
        ({"output": False}, "Value of output: expected false, got null"),
        ({"variables": {"reply": {"body": "0.2"}}}, 'Value of reply.body: expected "0.2", got 0.2'),
        ({"variables": {"unset": None}}, "Value of unset: expected null, got (nothing)"),
        ({"requests": {"get": [{}]}}, "Number of requests of “get”: expected 1, got 2"),
        ({"requests": {"get": [{"method": "PUT"}, {}]}}, 'Request 1 of “get”, at method: expected "PUT", got "GET"'),
    ],
)
def test_each_expectation_can_fail(check, expect, message):
    status, said = check(suite(GOOD | {"expect": expect}), ".", "--json")
    assert (status, json.loads(said)["cases"][0]["message"]) == (1, message)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "The content is empty"),
        (suite(GOOD)[:-1], "before it is complete"),
        ("[]", '"format": 1'),
        (suite(GOOD, format=3), "Upgrade Loomwire"),
        (suite(GOOD, flow="gone.flow.json"), "no file gone.flow.json"),
        (suite(), "no test cases"),
        (suite(GOOD, GOOD), "Two cases are named “adds up”"),
        (suite(GOOD | {"expect": {}}), "Nothing is expected"),
        (suite(GOOD | {"expect": {"variables": {}, "status": None}}), "Nothing is expected"),
        (suite(GOOD | {"expect": {"logs": []}}), "“cases[0].expect.logs” is not known; the keys there are status"),
        (suite(GOOD | {"expect": {"status": "ok"}}), "must be one of: succeeded"),
        (suite(GOOD | {"expect": {"visited": ["strat"]}}), "Did you mean “start”?"),
        (suite(GOOD | {"expect": {"requests": {"add": []}}}), "“add” makes no request"),
        (suite(GOOD | {"expect": {"requests": {"nowhere": []}}}), "no node “nowhere”"),
        (suite(GOOD | {"mocks": {"nowhere": [{"result": 1}]}}), "no node “nowhere”"),
        (suite(GOOD | {"mocks": {"add": [{"result": 1}]}}), "takes no mock"),
        (suite(GOOD | {"mocks": {"get": []}}), "must not be empty"),
        (suite(GOOD | {"mocks": {"get": {"result": 1}}}), "must be a list"),
        (suite(GOOD | {"mocks": {"get": [{"body": 1}]}}), "the keys there are decision, result"),
        (suite(GOOD | {"mocks": {"get": [{"decision": "approve"}]}}), "exactly one of"),
        (suite(GOOD | {"mocks": {"get": [{"result": 1, "fault": "x"}]}}), "exactly one of"),
        (suite(GOOD | {"now": "tomorrow"}), "must be a date and time"),
    ],
    ids=lambda each: each if len(each) < 40 else "",
)
def test_a_bad_file_is_refused_with_its_cause(check, text, cause):
    status, said = check(text)
    assert status == 2
    assert cause in said


def test_a_path_with_no_tests_is_no_pass_even_beside_one_that_has_some(check, tmp_path):
    (tmp_path / "empty").mkdir()
    assert check(suite(GOOD), "prices.test.json", "empty")[0] == 2


def test_a_node_is_named_as_on_its_card_with_the_id_that_a_case_uses(check):
    labelled = flow("start > get", node("get", "http", label="Get price", url="http://127.0.0.1/"))
    case = {"name": "works", "expect": {"status": "succeeded"}}
    assert "“Get price (get)”, which has no mock" in check(suite(case), a_flow=labelled)[1]
    failing = flow("start > log", say("log", "{{ 1 / 0 }}"))
    assert "ended at “Log (log)”" in check(suite(case), a_flow=failing)[1]


def test_a_missing_mock_fails_and_coverage_names_what_was_missed(check):
    status, said = check(suite(GOOD | {"mocks": {}}))
    assert status == 1
    assert "“get”, which has no mock" in said
    assert "No case reaches: add, done" in said
    assert "No case takes: each.next, get.next" in said
    assert "mock_missing" in json.loads(check(suite(GOOD | {"mocks": {}}), ".", "--json")[1])["cases"][0]["message"]


@pytest.mark.parametrize(
    ("given", "expect", "status"),
    [
        ("three", {"error": "input_invalid"}, 0),
        (3, {"error": "input_invalid"}, 1),
        ("three", {"error": None}, 1),
        ("three", {"error": "input_invalid", "log": ["never checked"]}, 1),
    ],
)
def test_a_case_can_expect_its_input_to_be_refused(check, given, expect, status):
    typed = flow("start", node("start", "trigger", inputs=[{"name": "n", "type": "number"}]))
    assert check(suite({"name": "input", "input": {"n": given}, "expect": expect}), a_flow=typed)[0] == status


def test_junit_is_xml_whatever_a_name_holds(check, tmp_path):
    check(suite(GOOD, GOOD | {"name": "<a&b>\x01", "expect": {"log": []}}), ".", "--junit", "out/junit.xml")
    root = ElementTree.parse(tmp_path / "out/junit.xml").getroot()
    assert (root.get("tests"), root.get("failures")) == ("2", "1")
    assert root.find(".//failure/..").get("name") == "<a&b>\\x01"


def test_calls_are_mocked_like_actions(check):
    calling = flow(
        "start > order > wait:error > late",
        node("order", "call", flow="supplier", mode="deferred", save_as="ticket"),
        node("wait", "await", ticket="{{ ticket }}", timeout="2h"),
        say("late", "{{ error.code }} at {{ now }}"),
    )
    case = {
        "name": "late",
        "now": "2030-01-01T00:00:00Z",
        "mocks": {"order": [{"result": 7}], "wait": [{"error": "response_timeout"}]},
        "expect": {"log": ["response_timeout at 2030-01-01T02:00:00+00:00"], "requests": {"wait": [{"ticket": 7}]}},
    }
    status, said = check(suite(case), a_flow=calling)
    assert status == 0, said
