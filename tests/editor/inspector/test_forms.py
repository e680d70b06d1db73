from decimal import Decimal

import pytest

from tests.editor.inspector.user import opens_menus
from tests.flows import flow, node

pytestmark = opens_menus


@pytest.fixture
def edit(inspect):
    return lambda kind, **config: inspect(flow("start > it", node("it", kind, **config)), "it")


def test_an_emptied_field_loses_its_key(edit):
    user = edit("http", url="https://example.invalid", save_as="answer", retry={"attempts": 2}, accept=[404])
    user.fill("save_as", "")
    user.fill("retry.attempts", "")
    user.menu("row:accept[0]", "Remove")
    assert user.config("it") == {"url": "https://example.invalid"}
    assert user.sees("field:retry.attempts")


def test_less_used_fields_are_folded_away_unless_they_are_set(edit):
    user = edit("http", url="https://example.invalid", timeout="5s")
    assert [user.sees(f"field:{name}") for name in ("timeout", "retry", "json")] == [True, False, False]
    user.click("more")
    user.choose("method", "POST")
    assert [user.sees(f"field:{name}") for name in ("timeout", "retry", "json")] == [True, True, True]


def test_paging_shows_only_the_settings_of_its_method_also_before_one_is_chosen(edit):
    user = edit("http", url="https://example.invalid")
    user.click("more")
    assert [user.sees(f"field:paging.{name}") for name in ("by", "items", "cursor")] == [True, False, False]
    user.choose("paging.by", "Link header")
    assert [user.sees(f"field:paging.{name}") for name in ("by", "items", "cursor")] == [True, True, False]


def test_a_flag_with_three_states(edit):
    user = edit("http", idempotent=True)
    user.choose("idempotent", "No")
    assert user.config("it") == {"idempotent": False}
    user.choose("idempotent", "Automatic")
    assert user.config("it") == {}


def test_a_csv_file_is_said_to_have_no_header(edit):
    user = edit("file", path="a.csv")
    user.click("more")
    user.choose("header", "No")
    assert user.config("it") == {"path": "a.csv", "header": False}


def test_arrow_keys_choose_a_segment(edit):
    user = edit("approval")
    user.panel.focus_field(("on_expiry",))
    user.keys("Right")
    assert user.config("it") == {"on_expiry": "skip"}


def test_the_mode_switch_keeps_exactly_one(edit):
    user = edit("repeat", times=3)
    user.choose("mode", "While")
    user.fill("while", "true")
    user.choose("mode", "Until")
    assert user.config("it") == {"until": "true"}
    user.choose("mode", "Times")
    assert user.config("it") == {"times": 3}
    user.keys("Ctrl+Z")
    assert [user.sees("field:times"), user.find("until").text()] == [False, "true"]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("2", "2d"), ("1.5", "1.5d"), ("90 min", "90m"), ("2 hours", "2h"), ("500ms", "500ms"), ("1h30m", "1h30m")],
)
def test_a_duration_is_typed_freely(edit, typed, stored):
    user = edit("approval")
    user.fill("timeout", typed)
    assert user.find("timeout").text() == typed
    user.keys("Tab")
    assert user.config("it") == {"timeout": stored}


def test_a_duration_takes_a_unit_or_a_template(edit):
    user = edit("approval", timeout="2d")
    user.click("timeout")
    user.keys("Tab", "Up")
    assert user.config("it") == {"timeout": "2h"}
    user.fill("timeout", "{{ input.wait }}")
    assert user.config("it") == {"timeout": "{{ input.wait }}"}


def test_text_in_a_whole_number_is_not_stored(edit):
    user = edit("repeat", times=3, max_rounds=5)
    user.fill("max_rounds", "x")
    assert "This needs a whole number." in user.texts()
    user.keys("Tab")
    assert (user.find("max_rounds").text(), user.document.history.count()) == ("5", 0)


def test_a_list_is_built_and_ordered_by_keyboard(edit):
    user = edit("command", server="local")
    user.panel.focus_field(("argv",))
    user.keys("Space")
    user.type("-l")
    user.keys("Tab", "Tab", "Space")
    user.type("ls")
    user.keys("Alt+Up")
    assert user.config("it")["argv"] == ["ls", "-l"]
    assert user.focused() == "field:argv[0]"
    user.menu("row:argv[0]", "Move down")
    assert user.config("it")["argv"] == ["-l", "ls"]


def test_a_key_that_is_taken_overwrites_nothing(edit):
    user = edit("set", values={"total": 1})
    user.click("add:values")
    user.type("total")
    assert "There is already an entry called “total”." in user.texts()
    assert user.config("it") == {"values": {"total": 1}}
    user.type("2")
    assert user.config("it") == {"values": {"total": 1, "total2": ""}}


@pytest.mark.parametrize(
    ("typed", "stored"), [("0", 0), ("19.90", Decimal("19.90")), ("true", True), ("007", "007"), ("1 kg", "1 kg")]
)
def test_a_typed_value_gets_the_type_that_it_looks_like(edit, typed, stored):
    user = edit("stop")
    user.fill("output", typed)
    assert repr(user.config("it")["output"]) == repr(stored)
    assert user.find("output").text() == typed


def test_text_that_looks_like_a_number_stays_text(edit):
    user = edit("stop", output="12")
    user.fill("output", "13")
    assert user.config("it") == {"output": "13"}
    user.menu("type:output", "Number")
    assert user.config("it") == {"output": 13}


def test_nested_data_is_built_without_json(edit):
    user = edit("stop")
    user.menu("type:output", "Object")
    user.click("add:output")
    user.type("rows")
    user.menu("type:output.rows", "List")
    user.click("add:output.rows")
    user.type("{{ now }}")
    user.click("add:output.rows")
    user.menu("type:output.rows[1]", "True or false")
    user.choose("output.rows[1]", "True")
    assert user.config("it") == {"output": {"rows": ["{{ now }}", True]}}
    user.menu("type:output", "Remove this value")
    assert user.config("it") == {}


def test_a_default_is_read_as_its_inputs_type(inspect):
    user = inspect(flow("", node("it", "trigger", inputs=[{"name": "zip"}, {"name": "n", "type": "number"}])), "it")
    user.fill("inputs[0].default", "12345")
    user.fill("inputs[1].default", "12")
    assert [each["default"] for each in user.config("it")["inputs"]] == ["12345", 12]


def test_odd_values_are_kept_until_they_are_removed(edit):
    user = edit("log", message="a", level=["loud"], colour={"r": 1})
    user.fill("message", "b")
    assert user.config("it") == {"message": "b", "level": ["loud"], "colour": {"r": 1}}
    user.click("remove:colour")
    user.click("remove:level")
    assert user.config("it") == {"message": "b"}
    user.choose("level", "Error")
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (user.find("level[0]").text(), user.find("colour.r").text()) == ("loud", "1")


def test_an_unknown_kind_keeps_its_settings(edit):
    user = edit("teleport", to="Mars", crew=[1, 2])
    assert any(text.startswith("There is no kind of node called “teleport”.") for text in user.texts())
    user.fill("to", "Venus")
    assert user.config("it") == {"to": "Venus", "crew": [1, 2]}


def test_one_expression_can_stand_for_a_whole_map(edit):
    user = edit("sql", connection="books", query="select :a")
    user.click("expression:params")
    user.type("input.rows")
    assert user.config("it")["params"] == "{{ input.rows }}"
    user.click("remove:params")
    assert (user.sees("add:params"), user.sees("expression:params")) == (True, True)
    assert not edit("sql", params={"a": 1}).sees("expression:params")


def test_the_choices_of_a_text_are_texts_even_if_they_are_digits(edit):
    user = edit("model", connection="llm", prompt="?", fields=[{"name": "stars", "choices": ["one"]}])
    user.fill("fields[0].choices[0]", "1")
    assert user.config("it")["fields"][0]["choices"] == ["1"]
