import json

import pytest
from PySide6.QtGui import QGuiApplication

from tests.editor.canvas.samples import chain, looped, refusal, selected, steps, wires
from tests.flows import document, say


def test_a_loop_is_copied_as_json_and_pasted_with_fresh_ids(draw):
    canvas, hand = draw(looped())
    hand.click(hand.head("each"))
    hand.keys("Ctrl+C")
    assert [node["id"] for node in json.loads(QGuiApplication.clipboard().text())["nodes"]] == ["each", "inner"]
    hand.move(hand.spot(400, 400))
    hand.keys("Ctrl+V")
    assert (canvas.document.node("each_2").at, canvas.document.node("inner_2").parent) == ((400, 400), "each_2")
    assert (wires(canvas)[-1], selected(canvas)) == ("each_2:body > inner_2", {"each_2"})


def test_a_cut_pastes_into_a_loop_in_another_window(draw):
    first, hand = draw(chain())
    hand.drag(hand.spot(250, -40), hand.spot(750, 100))
    hand.keys("Ctrl+X")
    second, hand = draw(looped())
    hand.move(hand.spot(400, 200))
    hand.keys("Ctrl+V")
    assert set(first.flow_scene.nodes) == {"start", "loose"}
    assert (second.document.node("b").parent, wires(second)[-1]) == ("each", "a > b")


def test_a_whole_flow_with_no_places_pastes_without_its_trigger(draw):
    canvas, hand = draw(chain())
    QGuiApplication.clipboard().setText(json.dumps(document("start > x > y", say("x"), say("y"))))
    hand.keys("Ctrl+V")
    assert (selected(canvas), wires(canvas)[2:]) == ({"x", "y"}, ["x > y"])
    assert not canvas.node_rect("x").intersects(canvas.node_rect("y"))


def test_a_duplicate_stands_free_in_the_same_loop(draw):
    canvas, hand = draw(looped())
    hand.click(hand.head("inner"))
    hand.keys("Ctrl+D")
    assert canvas.document.node("inner_2").parent == "each"
    assert canvas.document.node("inner_2").config == {"message": "inner"}
    assert not canvas.node_rect("inner").intersects(canvas.node_rect("inner_2"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "clipboard_no_nodes"),
        ("<b>hello</b>", "clipboard_no_nodes"),
        ('{"format": 1, "nodes": []}', "clipboard_no_nodes"),
        ('{"format": 1, "nodes": [{"id": "t", "kind": "trigger"}]}', "trigger_multiple"),
        ('{"format": 1, "nodes": [{"id": "b", "kind": "break"}]}', "break_outside_loop"),
    ],
)
def test_what_cannot_be_pasted_says_why(draw, text, code):
    canvas, hand = draw(chain())
    QGuiApplication.clipboard().setText(text)
    hand.keys("Ctrl+V")
    assert (refusal(canvas), steps(canvas)) == (code, [])
