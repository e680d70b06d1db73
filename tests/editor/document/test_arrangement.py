from loomwire_editor.canvas.layout import tidy
from loomwire_editor.document import edits
from loomwire_engine.flow import dump_flow, parse_flow
from tests.editor.canvas.samples import START, looped
from tests.editor.document.arrangements import plan_of
from tests.flows import flow, node, say


def test_a_flow_that_stands_well_is_left_as_it_is():
    for standing in (looped(), tidy(looped())):
        assert plan_of(standing).flow == standing


def test_growth_goes_outward_through_nested_loops():
    boxes = plan_of(
        flow(
            "",
            START,
            node("outer", "repeat", at=[300, 0]),
            node("inner", "repeat", inside="outer", at=[60, 70]),
            say("deep", inside="inner", at=[600, -200]),
            say("after", at=[1200, 0]),
        )
    ).boxes
    assert boxes["deep"].right < boxes["inner"].right < boxes["outer"].right < boxes["after"].x
    assert boxes["deep"].y > boxes["inner"].y > boxes["outer"].y


def test_no_move_gives_a_place_that_a_file_cannot_hold():
    moved = edits.move_nodes(plan_of(looped()), ["loose", "inner"], (1e12, 0), {})
    assert parse_flow(dump_flow(moved), "saved") == moved


def test_an_edit_keeps_keys_that_it_does_not_know():
    before = flow("start > a", START, {**say("a", at=[300, 0]), "colour": "red"}, owner="me")
    saved = dump_flow(edits.move_nodes(plan_of(before), ["a"], (10, 0), {}))
    assert saved == dump_flow(before).replace(b"300", b"310")
