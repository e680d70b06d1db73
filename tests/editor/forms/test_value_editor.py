from decimal import Decimal

import pytest
from PySide6.QtCore import QPoint

from loomwire_editor.forms.value_editor import ValueEditor
from loomwire_editor.widgets.focus import controls_in
from loomwire_engine.values import JsonType
from tests.editor.inspector.user import User, opens_menus


@pytest.fixture
def edit(show):
    def edit(json_type=None):
        editor = ValueEditor(json_type)
        show(editor)
        return editor, User(editor)

    return edit


@pytest.mark.parametrize(
    ("json_type", "blank"),
    [(None, ""), (JsonType.TEXT, ""), (JsonType.NUMBER, None), (JsonType.BOOLEAN, False), (JsonType.LIST, [])],
)
def test_it_starts_blank(edit, json_type, blank):
    assert repr(edit(json_type)[0].value()) == repr(blank)


@pytest.mark.parametrize(
    ("json_type", "typed", "value"),
    [
        (JsonType.TEXT, "12", "12"),
        (JsonType.NUMBER, "012.50", Decimal("12.50")),
        (JsonType.NUMBER, "-.5", Decimal("-0.5")),
        (JsonType.NUMBER, "twelve", "twelve"),
        (None, "12", 12),
        (None, "{{ x }}", "{{ x }}"),
    ],
)
def test_typing(edit, qtbot, json_type, typed, value):
    editor, user = edit(json_type)
    editor.setFocus()
    with qtbot.waitSignal(editor.edited):
        user.type(typed)
    assert repr(editor.value()) == repr(value)
    assert ("This needs a number, such as 12 or 19.99." in user.texts()) == (typed == "twelve")


@opens_menus
def test_a_list_of_objects_is_built(edit):
    editor, user = edit(JsonType.LIST)
    user.click("add:")
    user.menu("type:[0]", "Object")
    user.click("add:[0]")
    user.type("total")
    user.fill("[0].total", "5")
    assert editor.value() == [{"total": 5}]


def test_setting_a_value_is_no_edit(edit, qtbot):
    editor, _ = edit()
    for value in ({"a": [1]}, None, True, [None], "1", 1):
        with qtbot.assertNotEmitted(editor.edited):
            editor.set_value(value)
        assert repr(editor.value()) == repr(value)


def test_it_has_its_own_undo(edit):
    editor, user = edit(JsonType.TEXT)
    user.fill("field:", "abc")
    user.keys("Ctrl+Z")
    assert editor.value() == ""


def test_a_long_list_is_kept_whole_and_shown_a_page_at_a_time(edit):
    editor, user = edit()
    editor.set_value(list(range(100_000)))
    user.fill("[0]", "7")
    assert editor.value() == [7, *range(1, 100_000)]
    assert not user.sees("field:[20]")
    user.click("rest:")
    assert user.focused() == "field:[20]"


def test_deep_data_stays_inside_the_width(edit):
    editor, user = edit()
    editor.window().resize(500, 3000)
    value = "core"
    for _ in range(20):
        value = [value]
    editor.set_value(value)
    for depth in range(2, 20):
        user.click("field:" + "[0]" * depth)
    core = user.find("field:" + "[0]" * 20)
    assert (core.text(), core.width() > 150) == ("core", True)
    assert all(
        each.mapTo(editor, QPoint(each.width(), 0)).x() <= 300 for each in controls_in(editor) if each.isVisible()
    )
