import pytest
from PySide6.QtCore import QPoint

from loomwire_engine.flow import WireKey
from tests.editor.canvas.samples import START, chain, looped, refusal, steps, wires
from tests.flows import flow, node, say


def test_a_wire_is_drawn_from_a_port(draw):
    canvas, hand = draw(chain())
    hand.wire("a", "loose")
    assert wires(canvas)[-1] == "a > loose"
    assert steps(canvas) == ["Add a wire"]


def test_a_wire_is_drawn_from_an_input(draw):
    canvas, hand = draw(chain())
    hand.drag(hand.input("loose"), hand.port("start"))
    assert wires(canvas)[-1] == "start > loose"


def test_a_wire_may_be_let_go_anywhere_on_a_card(draw):
    canvas, hand = draw(chain())
    hand.drag(hand.port("a", "error"), hand.head("loose"))
    hand.drag(hand.input("loose"), hand.head("b"))
    assert wires(canvas)[-2:] == ["a:error > loose", "b > loose"]


def test_legal_targets_light_up_and_the_rest_dim(draw):
    canvas, hand = draw(chain())
    hand.hold(hand.port("b"), hand.spot(900, 400))
    assert [socket.node for socket in canvas.mouse.gesture.lit] == ["loose"]
    assert {name for name, item in canvas.flow_scene.nodes.items() if item.opacity() < 1} == {"start", "a"}
    hand.keys("Esc")
    assert all(item.opacity() == 1 for item in canvas.flow_scene.nodes.values())


def test_a_backward_wire_says_why_and_shows_its_cycle(draw):
    canvas, hand = draw(chain())
    hand.hold(hand.port("b"), hand.input("a"))
    assert canvas.bubble.accessibleName() == (
        "This wire points back. a runs before b. To do something again, put it in a Repeat."
    )
    assert canvas.mouse.gesture.cycle == ["a", "b"]
    hand.release()
    assert refusal(canvas) == "wire_backward"
    assert steps(canvas) == []


@pytest.mark.parametrize(
    ("source", "port", "target", "code"),
    [
        ("inner", "next", "after", "wire_leaves_loop"),
        ("loose", "next", "inner", "wire_enters_loop"),
        ("inner", "next", "each", "wire_backward"),
        ("loose", "next", "loose", "wire_backward"),
        ("loose", "next", "start", "wire_into_trigger"),
        ("each", "body", "inner", "wire_duplicate"),
    ],
)
def test_an_illegal_wire_changes_nothing(draw, source, port, target, code):
    canvas, hand = draw(looped())
    hand.wire(source, target, port)
    assert (refusal(canvas), steps(canvas)) == (code, [])


def test_escape_cancels_a_wire(draw):
    canvas, hand = draw(chain())
    hand.hold(hand.port("a"), hand.input("loose"))
    hand.keys("Esc")
    hand.release()
    assert steps(canvas) == []


def test_a_wire_brought_back_to_its_port_is_dropped_quietly(draw):
    canvas, hand = draw(chain())
    hand.drag(hand.port("a"), hand.port("a") + QPoint(10, 0))
    assert (steps(canvas), refusal(canvas), canvas.picker.isVisible()) == ([], None, False)


def test_a_wire_is_picked_up_by_its_nearer_end(draw):
    canvas, hand = draw(chain())
    hand.drag(hand.on_wire("start", "a", along=0.7), hand.input("loose"))
    assert wires(canvas) == ["start > loose", "a > b"]
    hand.drag(hand.on_wire("a", "b", along=0.3), hand.port("loose"))
    assert wires(canvas) == ["start > loose", "loose > b"]
    assert steps(canvas) == ["Move a wire", "Move a wire"]


def test_a_selected_wire_is_picked_up_at_its_input(draw):
    canvas, hand = draw(chain())
    hand.click(hand.on_wire("a", "b"))
    hand.drag(hand.input("b"), hand.input("loose"))
    assert wires(canvas) == ["start > a", "a > loose"]


def test_a_wire_put_back_or_dropped_on_nothing_stays(draw):
    canvas, hand = draw(chain())
    for end in (hand.input("b"), hand.spot(900, 500)):
        hand.drag(hand.on_wire("a", "b", along=0.7), end)
        assert (steps(canvas), refusal(canvas)) == ([], None)
        assert canvas.flow_scene.wiring.items[WireKey("a", "next", "b")].isVisible()


def test_the_wires_of_one_port_show_their_order_which_can_change(draw):
    canvas, hand = draw(flow("start > a, start > b", START, say("a", at=[400, 0]), say("b", at=[400, 200])))
    hand.click(hand.on_wire("start", "b"))
    hand.keys("[", "[")
    assert canvas.state.turns == {("start", "next", "b"): 1, ("start", "next", "a"): 2}
    assert steps(canvas) == ["Reorder wires"]


def test_a_wire_is_deleted(draw):
    canvas, hand = draw(chain())
    hand.click(hand.on_wire("a", "b"))
    hand.keys("Del")
    assert (wires(canvas), steps(canvas)) == (["start > a"], ["Delete a wire"])


def test_a_failure_port_shows_when_hovered_selected_or_wired(draw):
    canvas, hand = draw(flow("a:error > b", START, node("a", "log", at=[300, 0]), say("b", at=[600, 200])))

    def shows(name):
        return (name, "error") in canvas.state.shown_sockets(name)

    assert (shows("a"), shows("b")) == (True, False)
    hand.move(hand.head("b"))
    assert shows("b")
    hand.click(hand.head("b"))
    hand.move(hand.spot(0, 400))
    assert shows("b")


def test_a_wire_goes_round_a_card_that_is_put_in_its_way(draw):
    canvas, hand = draw(flow("start > a > b", START, say("a", at=[300, 300]), say("b", at=[900, 300])))
    hand.drag(hand.head("start"), hand.spot(690, 330))
    path = canvas.flow_scene.wiring.items[WireKey("a", "next", "b")].path
    card = canvas.flow_scene.nodes["start"].frame()
    assert not any(card.contains(path.pointAtPercent(step / 100)) for step in range(101))
