import json
from importlib.resources import files

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import flow_schema
from loomwire_engine.values import dump_json
from tests.flows import document, node, say
from tests.generated import documents


@pytest.fixture(scope="module")
def schema():
    described = json.loads(dump_json(flow_schema()))
    Draft202012Validator.check_schema(described)
    return Draft202012Validator(described)


@given(made=documents())
@settings(max_examples=15)
def test_valid_flows_fit(schema, made):
    schema.validate(made)


def test_the_examples_fit(schema):
    examples = list((files("loomwire_resources") / "examples").glob("*/*.flow.json"))
    assert examples
    for path in examples:
        schema.validate(json.loads(path.read_bytes()))


def test_every_kind_is_offered(schema):
    assert schema.schema["$defs"]["Node"]["properties"]["kind"]["enum"] == list(KINDS)


@pytest.mark.parametrize(
    "made",
    [
        {"nodes": []},
        document("", format=2),
        document("", limits={"rounds": 100_001}),
        document("", say("a b")),
        document("", say("a", join="some")),
        document("", say("a", at=[1])),
        document("", node("a", "teleport")),
        document("", {"id": "a", "kind": "log"}),
        document("", say("a", colour="red")),
        document("", node("a", "repeat", times=1, until="true")),
        document("") | {"wires": [{"from": "start"}]},
    ],
)
def test_mistakes_of_shape_do_not_fit(schema, made):
    assert not schema.is_valid(made)


@pytest.mark.parametrize(
    ("settings", "fits"),
    [({"sensitive": True}, True), ({"default": None}, True), ({"default": "a.pdf"}, False), ({"sensitive": 1}, False)],
)
def test_a_file_input_s_settings_are_described(schema, settings, fits):
    start = node("start", "trigger", inputs=[{"name": "scan", "type": "file", **settings}])
    assert schema.is_valid(document("", start)) is fits


@pytest.mark.parametrize(
    ("settings", "fits"),
    [
        ({"parallel": "all", "rate": {"rounds": 4, "per": "1s"}}, True),
        ({"parallel": 20, "rate": None}, True),
        ({"parallel": 0}, False),
        ({"parallel": "some"}, False),
        ({"rate": {"rounds": 0, "per": "1s"}}, False),
        ({"rate": {"rounds": 4}}, False),
    ],
)
def test_a_loop_s_pace_is_described(schema, settings, fits):
    assert schema.is_valid(document("", node("l", "foreach", items="[1]", **settings))) is fits
