"""A race cannot be drawn."""

import json

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication

from loomwire_editor.canvas import actions
from loomwire_editor.canvas.gestures import DropGesture
from loomwire_engine.flow import WireKey
from tests.editor.canvas.samples import START, refusal, steps, wires
from tests.flows import document, flow, node, say

RACE = "parallel_shares_variable"


def parallel(more="", *nodes, **settings):
    """The rounds set `x`, and the loose node `read` reads it."""
    return flow(
        "start > each:body > put" + more,
        START,
        node("each", "foreach", parallel=4, at=[300, 0], size=[600, 300], **({"items": "[1, 2]"} | settings)),
        node("put", "set", values={"x": 1}, inside="each", at=[340, 70]),
        say("read", "{{ x }}", at=[0, 500]),
        *nodes,
    )


def test_a_wire_is_refused_while_it_is_held(draw):
    canvas, hand = draw(parallel())
    hand.hold(hand.port("each"), hand.input("read"))
    assert refusal(canvas) == RACE
    assert "Collect" in canvas.bubble.accessibleName()
    hand.release()
    assert steps(canvas) == []


def test_a_wire_by_keyboard_is_refused(draw):
    canvas, hand = draw(parallel())
    canvas.select(["each"])
    actions.wire_to(canvas)
    hand.keys("R", "E", "A", "D", "Return")
    assert (refusal(canvas), steps(canvas)) == (RACE, [])


def test_a_race_that_is_there_holds_up_no_other_wire(draw):
    canvas, hand = draw(parallel(", each > read", say("other", at=[400, 500])))
    hand.wire("read", "other")
    assert wires(canvas)[-1] == "read > other"


def test_a_wire_does_not_take_its_turn_after_the_loop(draw):
    first = node("first", "set", values={"x": 0}, at=[0, 200])
    made = parallel("", first)
    order = flow("start > first > read, first > each:body > put")
    canvas, _ = draw(made.model_copy(update={"wires": order.wires}))
    canvas.select(wires=[WireKey("first", "next", "read")])
    actions.reorder(canvas, 1)
    assert (refusal(canvas), steps(canvas)) == (RACE, [])


def test_a_node_is_not_dropped_in_before_its_variable_is_set(draw):
    canvas, hand = draw(parallel())
    wire = canvas.flow_scene.wiring.items[WireKey("each", "body", "put")]
    hand.hold(hand.head("read"), canvas.mapFromScene(wire.path.pointAtPercent(0.5)))
    assert refusal(canvas) == RACE
    hand.release()
    assert steps(canvas) == []


def test_a_break_is_not_dropped_in_even_before_the_loop_has_items(draw):
    canvas, _ = draw(parallel(items=None))
    drop = DropGesture(canvas, "break")
    drop.move(QPointF(500, 230), Qt.KeyboardModifier.NoModifier)
    drop.finish()
    assert (drop.refusal.code, steps(canvas)) == ("break_in_parallel", [])


def test_a_break_is_not_pasted_in(draw):
    canvas, hand = draw(parallel())
    QGuiApplication.clipboard().setText(json.dumps(document("", node("out", "break"))))
    hand.move(hand.spot(400, 200))
    hand.keys("Ctrl+V")
    assert (refusal(canvas), steps(canvas)) == ("break_in_parallel", [])


def test_the_header_tells_the_pace(draw):
    canvas, _ = draw(parallel(rate={"rounds": 2, "per": "1s"}))
    assert canvas.flow_scene.nodes["each"].pace() == "4 at a time · at most 2 per 1s"
