from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from loomwire_editor.document.edits import new_flow
from tests.editor.canvas.samples import chain, looped, refusal, selected, steps, wires
from tests.editor.hand import LEFT


def test_a_kind_dropped_from_the_palette_lands_under_the_pointer(draw):
    canvas, hand = draw(chain())
    hand.drop("if", hand.spot(800, 400))
    assert canvas.node_rect("if").contains(hand.spot(800, 400))
    assert (selected(canvas), steps(canvas), canvas.state.title("if")) == ({"if"}, ["Add If"], "If")
    hand.drop("if", hand.spot(800, 600))
    assert selected(canvas) == {"if_2"}


def test_what_is_no_kind_is_not_taken(draw):
    _, hand = draw(chain())
    assert not hand.carry("teleport", hand.spot(800, 400))


def test_a_kind_dropped_on_a_wire_is_spliced_in_and_makes_room(draw):
    canvas, hand = draw(chain())
    hand.drop("if", hand.on_wire("start", "a"))
    assert wires(canvas) == ["start > if", "a > b", "if:true > a"]
    start, new, following = (canvas.node_rect(name) for name in ("start", "if", "a"))
    assert start.right() < new.left() < new.right() < following.left()
    assert len(steps(canvas)) == 1


def test_a_kind_dropped_in_a_loop_is_inside_it(draw):
    canvas, hand = draw(looped())
    hand.drop("log", hand.spot(780, 280))
    assert canvas.document.node("log").parent == "each"
    assert canvas.node_rect("each").contains(canvas.node_rect("log"))


def test_a_stop_is_refused_before_it_is_dropped_in_a_loop(draw):
    canvas, hand = draw(looped())
    hand.carry("stop", hand.spot(600, 220))
    assert refusal(canvas) == "end_inside_loop"
    hand.drop("stop", hand.spot(600, 220))
    assert steps(canvas) == []


def test_a_double_click_offers_the_kinds(draw):
    canvas, hand = draw(chain())
    hand.double_click(hand.spot(800, 400))
    assert "trigger" not in [choice.kind for choice in canvas.picker.matches]
    hand.pick("dela")
    assert canvas.node_rect("delay").contains(hand.spot(800, 400))
    assert canvas.hasFocus()


def test_a_row_of_the_picker_can_be_clicked(draw):
    canvas, hand = draw(chain())
    hand.double_click(hand.spot(800, 400))
    rows = canvas.picker.rows
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualRect(rows.model().index(1, 0)).center())
    assert selected(canvas) == {canvas.picker.matches[1].kind}


def test_the_picker_closes_with_nothing_added(draw):
    canvas, hand = draw(chain())
    hand.keys("Tab")
    hand.pick("no such thing")
    hand.keys("Esc")
    assert (canvas.picker.isVisible(), canvas.hasFocus(), steps(canvas)) == (False, True, [])


def test_a_wire_dropped_on_empty_canvas_brings_a_wired_node(draw):
    canvas, hand = draw(chain())
    end = hand.spot(1000, 230)
    hand.drag(hand.port("b"), end)
    hand.pick("notify")
    assert (hand.input("notify") - end).manhattanLength() < 10
    hand.drag(hand.input("loose"), hand.spot(200, 330))
    hand.pick("set")
    assert wires(canvas)[-2:] == ["b > notify", "set > loose"]
    assert len(steps(canvas)) == 2


def test_a_wire_dropped_outside_its_loop_brings_a_node_inside(draw):
    canvas, hand = draw(looped())
    hand.drag(hand.port("inner"), hand.port("inner") + QPoint(100, 300))
    hand.pick("log")
    assert canvas.document.node("log").parent == "each"
    assert canvas.node_rect("each").contains(canvas.node_rect("log"))


def test_a_double_click_on_a_wire_inserts_a_node(draw):
    canvas, hand = draw(chain())
    hand.double_click(hand.on_wire("a", "b"))
    hand.pick("delay")
    assert wires(canvas) == ["start > a", "a > delay", "delay > b"]


def test_add_node_goes_on_from_the_first_free_port(draw):
    canvas, _ = draw(new_flow())
    canvas.reveal("trigger")
    for kind in ("foreach", "if", "log"):
        canvas.add_node(kind)
    for source in ("if", "foreach"):
        canvas.reveal(source)
        canvas.add_node("log")
    assert wires(canvas) == [
        "trigger > foreach",
        "foreach:body > if",
        "if:true > log",
        "if:false > log_2",
        "foreach > log_3",
    ]
    assert not canvas.node_rect("log").intersects(canvas.node_rect("log_2"))
    assert not canvas.node_rect("log_3").intersects(canvas.node_rect("foreach"))


def test_add_node_with_no_selection_finds_a_free_spot_in_view(draw):
    canvas, hand = draw(chain())
    for _ in range(2):
        canvas.add_node("log")
        hand.keys("Esc")
    assert not canvas.node_rect("log").intersects(canvas.node_rect("log_2"))
    assert canvas.viewport().rect().contains(canvas.node_rect("log_2"))


def test_add_node_says_why_a_kind_does_not_fit(draw):
    canvas, _ = draw(chain())
    canvas.add_node("break")
    assert (refusal(canvas), steps(canvas)) == ("break_outside_loop", [])


def test_a_note_is_added_at_the_pointer_and_resized(draw):
    canvas, hand = draw(chain())
    hand.move(hand.spot(800, 400))
    hand.keys("N")
    corner = canvas.node_rect("note").bottomRight() - QPoint(5, 5)
    hand.drag(corner, corner + QPoint(60, 40))
    assert canvas.document.node("note").size == (300, 120)
    assert steps(canvas) == ["Add Note", "Resize Note"]
