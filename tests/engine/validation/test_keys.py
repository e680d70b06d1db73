"""Nothing in a flow file is silently ignored."""

import json

import pytest
from jsonschema import Draft202012Validator

from loomwire_engine import FlowInvalid, Session
from loomwire_engine.flow import dump_flow, parse_flow
from loomwire_engine.validation import Validator, flow_schema, validate
from loomwire_engine.validation.keys import unknown_keys, without_ignored_keys
from loomwire_engine.values import dump_json
from loomwire_i18n import Refusal
from tests.flows import document, flow, laxly_stored, node, say

PLACES = {
    "flow": lambda made: made,
    "limits": lambda made: made["limits"],
    "node": lambda made: made["nodes"][1],
    "wire": lambda made: made["wires"][0],
}


def with_key(place, key, value=1):
    made = document("start > a", say("a"), limits={"visits": 9})
    PLACES[place](made)[key] = value
    return made


def opened(made):
    return parse_flow(dump_json(made), "test")


@pytest.fixture(scope="module")
def schema():
    return Draft202012Validator(json.loads(dump_json(flow_schema())))


@pytest.mark.parametrize(
    ("place", "key", "hint"),
    [
        ("wire", "prot", "“port”"),
        ("wire", "source", "“from”"),
        ("node", "lable", "“label”"),
        ("node", "parent", "“in”"),
        ("node", "Join", "“join”"),
        ("node", "level", "inside “config”"),
        ("flow", "limts", "“limits”"),
        ("flow", "rounds", "inside “limits”"),
        ("flow", "xylophone", "format, name, description"),
        ("flow", "", "format, name, description"),
        ("limits", "round", "“rounds”"),
    ],
)
def test_an_unknown_key_is_an_error_with_a_hint(schema, place, key, hint):
    made = with_key(place, key)
    (finding,) = validate(opened(made))
    assert (finding.code, finding.severity) == ("key_unknown", "error")
    assert f"“{key}”" in finding.message
    assert hint in finding.message
    assert (finding.node, finding.wire) == {"node": ("a", None), "wire": (None, ("start", "next", "a"))}.get(
        place, (None, None)
    )
    assert not schema.is_valid(made)
    assert PLACES[place](json.loads(dump_flow(opened(made))))[key] == 1  # a draft loses nothing


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("key", ["$schema", "x-owner", "x-"])
def test_free_keys_are_valid_and_kept(schema, place, key):
    made = with_key(place, key, {"any": [1, None]})
    assert validate(opened(made)) == []
    schema.validate(made)
    for kept in (opened(made), without_ignored_keys(opened(made))):
        assert PLACES[place](json.loads(dump_flow(kept)))[key] == {"any": [1, None]}


def test_a_misspelled_key_that_is_required_is_named():
    with pytest.raises(Refusal, match=r"wires\[0\]\.form.*wires\[0\]\.from"):
        opened(document("") | {"wires": [{"form": "a", "to": "b"}]})


@pytest.mark.parametrize("place", PLACES)
def test_a_revised_report_forgets_a_key_that_was_removed(place):
    draft = opened(with_key(place, "odd"))
    (unknown,) = unknown_keys(draft)
    assert Validator().check(draft).revised(unknown.mended(draft, None)).findings == []


@pytest.mark.parametrize(
    ("place", "key", "value", "correction"),
    [
        ("wire", "prot", "error", "port"),
        ("node", "jion", "all", "join"),
        ("node", "jion", "some", None),  # the file would no longer open
        ("limits", "visit", 5, None),  # it would replace a value
    ],
)
def test_a_correction_is_offered_only_where_it_is_safe(place, key, value, correction):
    (unknown,) = unknown_keys(opened(with_key(place, key, value)))
    assert unknown.correction == correction


def findings_of(made):
    found = validate(flow("" if made["kind"] == "trigger" else "start > a", made))
    return [(each.code, each.severity, each.field) for each in found], " ".join(each.message for each in found)


@pytest.mark.parametrize(
    ("made", "field", "choices"),
    [
        (node("a", "trigger", cron="@daily"), "cron", "schedule"),
        (node("a", "trigger", on="webhook", cron="@daily"), "cron", "schedule"),
        (node("a", "trigger", timezone="Asia/Tokyo"), "timezone", "schedule"),
        (node("a", "trigger", path="inbox"), "path", "folder"),
        (node("a", "trigger", on="schedule", cron="@daily", pattern="*.csv"), "pattern", "folder"),
        (node("a", "file", path="a.txt", content="new"), "content", "write, append"),
        (node("a", "file", path="a.txt", to="b.txt"), "to", "copy, move"),
        (node("a", "call", flow="f", callback="g"), "callback", "callback"),
    ],
)
def test_a_setting_that_wants_another_choice_is_an_error(made, field, choices):
    found, message = findings_of(made)
    assert found == [("config_invalid", "error", field)]
    assert message.endswith(f": {choices}.")


@pytest.mark.parametrize(
    ("made", "field"),
    [
        (node("a", "file", op="delete", path="a.txt", content="old"), "content"),
        (node("a", "file", path="a.json", date_order="dmy"), "date_order"),
        (node("a", "call", flow="f", mode="oneway", callback="g"), "callback"),
        (node("a", "await", ticket="1", retry={"attempts": 2}), "retry"),
    ],
)
def test_a_leftover_setting_is_a_warning(made, field):
    assert findings_of(made)[0] == [("setting_unused", "warning", field)]


def test_a_default_that_is_spelled_out_is_no_mistake():
    assert findings_of(node("a", "trigger", cron=None, timezone="UTC", missed="once", pattern="*"))[0] == []


def test_a_version_that_was_stored_with_ignored_keys_starts_and_goes_on(tmp_path):
    file = tmp_path / "old.flow.json"
    with Session() as session:
        with laxly_stored("start > nap > a", node("nap", "delay", for_="1h"), say("a")) as old:
            session.flows.publish(old, path=file)
        session.work(run := session.flows.start("old"))
        session.runs.wake(run)
        session.work(run)
        assert [line.text for line in session.runs.show(run).log] == ["a"]
        with pytest.raises(FlowInvalid):
            session.flows.publish(old, path=file)
    assert validate(without_ignored_keys(old)) == []
