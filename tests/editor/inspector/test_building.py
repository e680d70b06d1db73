"""Filling in a node: pasted JSON, the order of Tab, a form that stands still, and nodes that do not run."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tests.editor.inspector.user import opens_menus
from tests.flows import flow, node

pytestmark = opens_menus


@pytest.fixture
def edit(inspect):
    return lambda kind, **config: inspect(flow("start > it", node("it", kind, **config)), "it")


def paste(user, name, text):
    QGuiApplication.clipboard().setText(text)
    user.click(name)
    user.keys("Ctrl+A", "Ctrl+V")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('{"id": 7}', {"id": 7}),
        ('[\r\n  {"id": 7}\r\n]\r\n', [{"id": 7}]),
        ('{"id": {{ run.id }}, "to": "{{ now }}"}', {"id": "{{ run.id }}", "to": "{{ now }}"}),
        ("{{ now }}", "{{ now }}"),
        ("[{{ now }}]", "[{{ now }}]"),
        ('{"id": 7', '{"id": 7'),
    ],
)
def test_pasted_json_is_that_value(edit, text, value):
    user = edit("http", url="https://example.invalid", method="POST")
    paste(user, "json", text)
    assert user.config("it")["json"] == value
    user.document.history.undo()
    assert "json" not in user.config("it")


def test_typed_json_is_that_value_and_can_be_typed_on(edit):
    user = edit("stop")
    user.fill("output", "[1]")
    assert user.config("it") == {"output": [1]}
    user.type(" of 3")
    assert user.config("it") == {"output": "[1] of 3"}


@pytest.mark.parametrize(
    ("value", "chosen", "kept"),
    [
        ('{"id": 7}', "Object", {"id": 7}),
        ('{"id": 7}', "List", [{"id": 7}]),
        ("[1, 2]", "List", [1, 2]),
        ({"id": 7}, "Text", '{"id": 7}'),
        (["a", "b"], "Text", '["a", "b"]'),
        (["a", "b"], "Object", {"1": "a", "2": "b"}),
        ([{"id": 7}], "Object", {"id": 7}),
        (1, "True or false", True),
        ("words", "Number", 0),
    ],
)
def test_a_change_of_type_keeps_what_it_can_and_changing_back_keeps_all(edit, value, chosen, kept):
    user = edit("stop", output=value)
    user.menu("type:output", chosen)
    assert user.config("it") == {"output": kept}
    user.menu("type:output", {str: "Text", dict: "Object", list: "List", int: "Number"}[type(value)])
    assert user.config("it") == {"output": value}


@pytest.mark.parametrize(
    ("kind", "field", "made"),
    [("set", "values", {"n": 1}), ("http", "headers", {"n": "1"}), ("switch", "cases", None)],
)
def test_tab_goes_from_a_rows_first_box_to_its_second_and_last_to_its_menu(edit, kind, field, made):
    user = edit(kind)
    user.click(f"add:{field}")
    user.type("n")
    user.keys("Escape", "Tab")
    assert user.focused().startswith(f"field:{field}")
    user.type("1")
    if made:
        assert user.config("it")[field] == made
    stops = []
    while user.focused() != f"add:{field}" and len(stops) < 9:
        stops.append(user.focused())
        user.keys("Tab")
    assert stops[-1].startswith("row:")


def places(user):
    shown = (each for each in user.panel.findChildren(QWidget) if each.isVisible())
    named = (each for each in shown if each.objectName().startswith(("field:", "add:")))
    return {each.objectName(): (each.mapTo(user.panel, QPoint()), each.width()) for each in named}


@pytest.mark.parametrize(("field", "text"), [("url", "http://a.b"), ("save_as", "a 1"), ("url", "{{ nope }}")])
def test_the_form_stands_still_while_findings_come_and_go(edit, field, text):
    user = edit("http")
    user.click(field)
    before = places(user)
    for character in text:
        user.type(character)
        user.settle()
        assert places(user) == before, user.texts()


def test_the_rows_that_bring_the_scroll_bar_move_nothing_above_them(edit):
    user = edit("set")
    before = places(user)
    for _ in range(12):
        user.click("add:values")
    assert places(user)["field:values"] == before["field:values"]


def test_a_node_that_is_not_wired_up_gets_advice_that_is_no_finding(inspect):
    user = inspect(flow("start > a", node("a", "set", values={"rows": []}), node("it", "http")), "it")
    assert "“URL”: A value is required." in user.texts()
    assert [each.code for each in user.document.report.findings] == ["node_unreachable"]
    user.fill("url", "{{ ro")
    assert "rows" in user.completions()


def test_a_disabled_node_is_not_checked_until_it_is_enabled(inspect):
    user = inspect(flow("start > it", node("it", "http") | {"disabled": True}), "it")
    assert any("is disabled" in each for each in user.texts())
    assert "“URL”: A value is required." not in user.texts()
    user.click("enable")
    assert ("“URL”: A value is required." in user.texts(), user.sees("enable")) == (True, False)
