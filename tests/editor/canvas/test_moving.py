from PySide6.QtCore import QPoint, Qt

from tests.editor.canvas.samples import START, chain, selected, steps, wires
from tests.flows import flow, say

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier


def test_a_node_moves_to_the_grid_in_one_step(draw):
    canvas, hand = draw(chain())
    hand.drag(hand.head("loose"), hand.head("loose") + QPoint(123, 58))
    assert (canvas.document.node("loose").at, steps(canvas)) == ((420, 360), ["Move a node"])


def test_a_node_lines_up_with_a_neighbour_unless_alt_is_held(draw):
    canvas, hand = draw(flow("", START, say("odd", at=[403, 207]), say("a", at=[800, 400])))
    hand.drag(hand.head("a"), hand.head("a") - QPoint(0, 189))
    assert canvas.document.node("a").at == (800, 207)
    hand.drag(hand.head("a"), hand.head("a") + QPoint(13, 2), modifiers=ALT)
    assert canvas.document.node("a").at == (813, 209)


def test_wires_follow_a_drag_and_escape_puts_all_back(draw):
    canvas, hand = draw(chain())
    before = canvas.node_rect("a"), hand.on_wire("a", "b")
    hand.hold(hand.head("a"), hand.spot(500, 500))
    assert (hand.on_wire("a", "b", along=0) - hand.port("a")).manhattanLength() < 8
    hand.keys("Esc")
    hand.release()
    assert (canvas.node_rect("a"), hand.on_wire("a", "b")) == before
    assert steps(canvas) == []


def test_an_undo_during_a_drag_ends_the_drag(draw):
    canvas, hand = draw(chain())
    hand.drop("if", hand.spot(800, 400))
    hand.hold(hand.head("if"), hand.spot(900, 500))
    canvas.document.history.undo()
    hand.move(hand.spot(950, 500))
    hand.release()
    assert canvas.document.flow == chain()


def test_a_loose_node_dropped_on_a_wire_is_spliced_in(draw):
    canvas, hand = draw(chain())
    hand.drag(hand.head("loose"), hand.on_wire("a", "b"))
    assert (wires(canvas), steps(canvas)) == (["start > a", "a > loose", "loose > b"], ["Insert loose"])


def test_clicks_select(draw):
    canvas, hand = draw(chain())
    hand.click(hand.head("a"))
    hand.click(hand.head("b"), SHIFT)
    assert selected(canvas) == {"a", "b"}
    hand.click(hand.head("a"), SHIFT)
    assert selected(canvas) == {"b"}
    hand.click(hand.spot(900, 500))
    assert (selected(canvas), steps(canvas)) == (set(), [])


def test_a_rubber_band_selects_nodes_that_then_move_together(draw):
    canvas, hand = draw(chain())
    hand.drag(hand.spot(250, -40), hand.spot(750, 100))
    assert selected(canvas) == {"a", "b"}
    hand.drag(hand.head("a"), hand.head("a") + QPoint(0, 120))
    assert [canvas.document.node(name).at for name in "ab"] == [(300, 120), (700, 120)]
    assert (hand.on_wire("a", "b", along=1) - hand.input("b")).manhattanLength() < 8
    assert steps(canvas) == ["Move 2 nodes"]


def test_escape_gives_back_the_selection_from_before_the_band(draw):
    canvas, hand = draw(chain())
    hand.click(hand.head("loose"))
    hand.hold(hand.spot(250, -40), hand.spot(750, 100))
    hand.keys("Esc")
    assert selected(canvas) == {"loose"}


def test_escape_gives_back_a_selected_wire_too(draw):
    canvas, hand = draw(chain())
    hand.click(hand.on_wire("a", "b"))
    hand.hold(hand.spot(250, 250), hand.spot(750, 400))
    hand.keys("Esc")
    assert (selected(canvas), canvas.document.selection.wires) == (set(), {("a", "next", "b")})


def test_a_drag_to_the_edge_pans_the_view(draw, qtbot):
    canvas, hand = draw(chain())
    left = canvas.visible_rect().left()
    hand.hold(hand.head("loose"), QPoint(canvas.width() + 40, 400))
    qtbot.waitUntil(lambda: canvas.visible_rect().left() > left + 30)
    hand.release()
    assert canvas.node_rect("loose").contains(QPoint(canvas.width() + 40, 400))


def test_a_double_click_or_enter_asks_for_the_inspector(draw):
    canvas, hand = draw(chain())
    asked = []
    canvas.edit_requested.connect(asked.append)
    hand.double_click(hand.head("a"))
    hand.keys("Right", "Return")
    assert asked == ["a", "b"]
