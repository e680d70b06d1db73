import json

from loomwire_editor.document import edits
from loomwire_editor.document.arrangement import Arrangement
from loomwire_engine.flow import WireKey, dump_flow, parse_flow
from loomwire_engine.values import dump_json
from tests.flows import document, flow, node, say


def saved(user):
    return json.loads(dump_flow(user.document.flow))


def test_a_wires_misspelled_key_is_corrected_with_a_click(inspect):
    made = document("start > a", node("a", "file", path="a.txt"), say("b"))
    made["wires"].append({"from": "a", "prot": "error", "to": "b"})
    user = inspect(parse_flow(dump_json(made), "test"))
    user.select(wires=[WireKey("a", "next", "b")])
    assert "“prot”" in user.find("findings").text()
    user.click("rename-key:prot")
    assert saved(user)["wires"][1] == {"from": "a", "port": "error", "to": "b"}
    assert user.document.report.findings == []
    user.document.history.undo()
    assert [each.code for each in user.document.report.findings] == ["key_unknown"]


def test_a_nodes_key_is_removed_after_other_edits(inspect):
    user = inspect(flow("start > a", say("a") | {"colour": "red", "lable": "Hi", "x-owner": "Ada"}), "a")
    user.fill("message", "new")
    assert not user.sees("rename-key:colour")
    assert not user.sees("remove-key:x-owner")
    user.click("remove-key:colour")
    user.click("rename-key:lable")
    assert saved(user)["nodes"][1] == say("a", "new", label="Hi") | {"x-owner": "Ada"}
    assert not user.sees("findings")
    assert not user.sees("remove-key:lable")


def test_the_keys_of_the_flow_and_its_limits_are_removed(inspect):
    user = inspect(flow("start > a", say("a"), author="Ada", limits={"round": 5, "x-why": "slow"}))
    user.click("remove-key:author")
    user.click("remove:limits.round")
    assert user.document.report.findings == []
    assert saved(user)["limits"] == {"x-why": "slow"}
    assert "author" not in saved(user)


def test_a_setting_of_another_trigger_shows_and_can_be_emptied(inspect):
    user = inspect(flow("start > a", node("start", "trigger", cron="@daily"), say("a")), "start")
    assert any("unless “Starts” is set to: On a schedule" in text for text in user.texts())
    user.fill("cron", "")
    assert user.document.report.findings == []


def test_free_keys_outlast_edits(inspect):
    made = document("start > a", say("a") | {"x-node": 1}, say("b"), limits={"x-limits": 2})
    made["wires"][0]["x-wire"] = 3
    user = inspect(parse_flow(dump_json(made | {"$schema": "flow.schema.json"}), "test"), "a")
    user.fill("message", "new")
    user.select()
    user.fill("name", "greet")
    user.fill("limits.rounds", "7")
    structure = user.document.report.structure
    arrangement = Arrangement(user.document.flow, structure.regions, structure.settings)
    user.document.edit(
        "rewire", edits.connect(arrangement, WireKey("start", "next", "b"), WireKey("start", "next", "a"))
    )
    kept = saved(user)
    assert (kept["$schema"], kept["name"], kept["nodes"][1]["x-node"]) == ("flow.schema.json", "greet", 1)
    assert kept["limits"] == {"rounds": 7, "x-limits": 2}
    assert kept["wires"] == [{"from": "start", "to": "b", "x-wire": 3}]
