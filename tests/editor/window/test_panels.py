import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from loomwire_editor.widgets.actions import Section
from loomwire_engine.flow import save_flow
from tests.flows import flow, node, say


@pytest.fixture
def user(visit, tmp_path):
    drawn = flow(
        "start > each:body > inner, each > last",
        say("last", "{{ nope }}", label="<b>Last</b>"),
        node("each", "foreach", items="input"),
        say("inner", inside="each"),
    )
    save_flow(drawn, path := tmp_path / "mine.flow.json")
    return visit(path, store=False)


def click_row(user, rows, title):
    place = next(place for place, row in enumerate(rows.rows) if row.title == title)
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=rows.visualRect(rows.index(place)).center())
    user.settle()


def test_a_problem_leads_to_its_field_and_goes_once_it_is_mended(user):
    problems = user.find("problems")
    click_row(user, problems, "<b>Last</b>")
    assert (user.document.selection.nodes, user.focused()) == ({"last"}, "field:message")
    user.type("now")
    user.until(lambda: not problems.rows)
    assert user.config("last") == {"message": "{{ now }}"}


def test_the_outline_is_in_run_order_and_in_step_with_the_canvas(user):
    user.keys("Alt+5")
    outline = user.find("outline")
    assert [(row.subject, row.depth) for row in outline.rows] == [("start", 0), ("each", 0), ("inner", 1), ("last", 0)]
    click_row(user, outline, "inner")
    assert user.document.selection.nodes == {"inner"}
    user.hand.click(user.hand.head("each"))
    user.until(lambda: [index.row() for index in outline.selectedIndexes()] == [1])


def test_the_palette_is_searched_and_adds_after_the_selection(user):
    user.canvas.reveal("inner")
    user.keys("Alt+1")
    user.type("appr")
    user.keys("Return")
    assert user.document.node("approval").parent == "each"
    assert user.document.flow.wires[-1].key == ("inner", "next", "approval")


def test_the_palette_finds_the_file_node_by_a_format(user):
    user.canvas.reveal("inner")
    user.keys("Alt+1")
    user.type("excel")
    user.keys("Return")
    assert user.document.flow.nodes[-1].kind == "file"


def test_the_command_palette_lists_every_action_with_its_keys(user):
    registry = user.shell.registry
    actions = [each for each in registry.listed(*Section) if each.isEnabled()]
    user.keys("Ctrl+K")
    listed = {(row.title, row.aside) for row in user.shell.command_palette.found.rows}
    wanted = {(each.text(), each.shortcut().toString()) for each in actions if not each.shortcut().isEmpty()}
    assert wanted - listed == {(registry["find"].text(), "Ctrl+K")}


def test_an_action_that_a_feature_adds_has_its_key_and_is_in_the_menu_and_the_command_palette(user):
    ran, allowed, registry = [], [], user.canvas.registry
    action = registry.add(Section.CANVAS, "shout", "Shout", "Ctrl+J", lambda: ran.append(1), lambda: allowed)
    registry.refresh()
    user.canvas.setFocus()
    user.keys("Ctrl+J")
    assert ran == []
    allowed.append(True)
    registry.refresh()
    user.keys("Ctrl+J", "Ctrl+K")
    user.type("Shout")
    user.keys("Return")
    assert ran == [1, 1]
    menu = user.shell.top_bar.menu
    menu.popup(user.window.pos())
    assert any(action in each.actions() for each in menu.findChildren(QMenu))
    user.keys("Esc", "Ctrl+N")
    assert action not in user.shell.registry.listed(Section.CANVAS)


def test_no_two_actions_share_a_key(user):
    keys = [keys.toString() for each in user.shell.registry.listed(*Section) for keys in each.shortcuts()]
    assert {each for each in keys if keys.count(each) > 1} == {"F5"}  # starts the debugger, or else continues


def test_the_command_palette_goes_to_a_node_and_runs_a_command(user):
    user.keys("Ctrl+K")
    user.type("inner")
    user.keys("Return")
    assert (user.document.selection.nodes, user.focused()) == ({"inner"}, "canvas")
    user.keys("Ctrl+K")
    user.type("duplicate")
    user.keys("Return")
    assert len(user.document.flow.nodes) == 5


def test_a_flow_with_errors_does_not_run_and_shows_the_first(user):
    user.keys("Ctrl+R")
    assert "nope" in user.reads()
    user.keys("Return")
    assert user.document.selection.nodes == {"last"}
