import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QVBoxLayout, QWidget

from loomwire_editor.canvas.view import Canvas
from loomwire_editor.document.document import Document
from loomwire_editor.document.edits import new_flow
from loomwire_editor.widgets.actions import Section
from tests.editor.canvas.samples import chain, looped, refusal, selected, steps, wires
from tests.editor.hand import LEFT, Hand
from tests.flows import flow, say

OFFSCREEN_LACKS = "This plugin does not support"


def test_a_flow_with_a_loop_is_built_by_keyboard_alone(draw):
    canvas, hand = draw(new_flow())
    hand.move(hand.spot(600, 400))
    for kind in ("for each", "if", "approval", "log"):
        hand.keys("Tab")
        hand.pick(kind)
    hand.keys("Left", "Left", "W")
    hand.pick("false log")
    assert wires(canvas) == [
        "trigger > foreach",
        "foreach:body > if",
        "if:true > approval",
        "approval:approved > log",
        "if:false > log",
    ]


def test_wire_to_offers_only_what_the_rules_allow(draw):
    canvas, hand = draw(chain())
    canvas.reveal("b")
    hand.keys("W")
    assert {choice.keywords for choice in canvas.picker.matches} == {"loose"}


def test_a_wire_is_selected_and_deleted_by_keyboard(draw):
    canvas, hand = draw(chain())
    canvas.reveal("a")
    hand.keys("Shift+W", "Down", "Return", "Backspace")
    assert wires(canvas) == ["start > a"]


def test_arrows_move_and_extend_the_selection(draw):
    canvas, hand = draw(chain())
    canvas.reveal("start")
    hand.keys("Right", "Down")
    assert selected(canvas) == {"loose"}
    hand.keys("Up", "Ctrl+Right")
    assert selected(canvas) == {"a", "b"}
    hand.keys("Ctrl+A")
    assert len(selected(canvas)) == 4


def test_a_row_of_nudges_is_one_step(draw):
    canvas, hand = draw(chain())
    canvas.reveal("loose")
    hand.keys("Shift+Right", "Shift+Right", "Shift+Up")
    assert (canvas.document.node("loose").at, steps(canvas)) == ((320, 290), ["Move a node"])


def test_a_loop_is_resized_and_collapsed_by_keyboard(draw):
    canvas, hand = draw(looped())
    canvas.reveal("each")
    hand.keys("Ctrl+Shift+Down", "Ctrl+Shift+Left", "C")
    assert (canvas.document.node("each").size, canvas.arrangement.collapsed) == ((490, 310), {"each"})


def test_the_keys_resize_a_loop_only_while_it_is_open(draw):
    canvas, hand = draw(looped())
    canvas.reveal("each")
    hand.keys("C", "Ctrl+Shift+Down")
    assert (canvas.document.node("each").size, steps(canvas)) == ((500, 300), [])
    hand.keys("Esc")
    hand.click(hand.head("each"))
    hand.keys("C", "Ctrl+Shift+Down")
    assert canvas.document.node("each").size == (500, 310)


def test_move_into_loop_and_out_again(draw):
    canvas, hand = draw(looped())
    canvas.reveal("loose")
    hand.keys("M", "Return")
    assert canvas.document.node("loose").parent == "each"
    assert not canvas.node_rect("loose").intersects(canvas.node_rect("inner"))
    hand.keys("M", "Return")
    assert canvas.document.node("loose").parent is None
    canvas.reveal("after")
    hand.keys("M", "Return")
    assert (refusal(canvas), len(steps(canvas))) == ("wire_enters_loop", 2)


def test_find_goes_to_a_node_out_of_view(draw):
    canvas, hand = draw(flow("", say("far", "the needle", at=[9000, 9000])))
    hand.keys("Ctrl+F")
    hand.pick("needle")
    assert selected(canvas) == {"far"}
    assert canvas.viewport().rect().contains(canvas.node_rect("far"))


def test_tidy_is_one_step_and_none_when_all_is_tidy(draw):
    canvas, hand = draw(looped())
    hand.keys("T", "T")
    assert steps(canvas) == ["Tidy up"]


@pytest.mark.qt_log_ignore(OFFSCREEN_LACKS, extend=True)
def test_the_focus_can_leave_both_ways(qtbot):
    window, before, canvas, after = QWidget(), QLineEdit(), Canvas(Document(chain())), QLineEdit()
    column = QVBoxLayout(window)
    for widget in (before, canvas, after):
        column.addWidget(widget)
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    for keys, reached in ((["Shift+Tab"], before), (["Shift+Backtab"], before), (["Tab", "Tab"], after)):
        canvas.setFocus()
        Hand(canvas).keys(*keys)
        assert QApplication.focusWidget() is reached


def test_every_command_has_a_name_a_text_and_keys_of_its_own(draw):
    for read_only in (False, True):
        commands = draw(chain(), read_only=read_only)[0].registry.listed(Section.CANVAS)
        keys = [key.toString() for action in commands for key in action.shortcuts()]
        assert len(set(keys)) == len(keys)
        assert all(keys)
        assert all(action.objectName() and "canvas." not in action.text() for action in commands)


@pytest.mark.qt_log_ignore(OFFSCREEN_LACKS, extend=True)
def test_the_context_menu_acts_on_what_it_was_opened_on(draw, qtbot):
    canvas, hand = draw(chain())
    point = hand.head("loose")
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, canvas.mapToGlobal(point))
    QApplication.sendEvent(canvas.viewport(), event)
    menu = canvas.findChild(QMenu)
    offered = {action.objectName(): action for action in menu.actions()}
    assert "unwrap" not in offered
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(offered["delete"]).center())
    assert "loose" not in canvas.flow_scene.nodes
