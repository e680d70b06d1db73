from hypothesis import given
from hypothesis import strategies as st

from loomwire_editor.document.boxes import Box, first_free_below, push_aside

places, lengths = st.integers(-500, 500), st.integers(40, 600)
boxes = st.builds(Box, places, places, lengths, lengths)


@given(st.lists(boxes, min_size=1, max_size=12), st.integers(1, 12))
def test_nothing_overlaps_a_pusher_or_what_was_pushed(given_boxes, pusher_count):
    before = {str(number): box for number, box in enumerate(given_boxes)}
    pushers = list(before)[:pusher_count]
    moved = push_aside(before, pushers)
    after = before | moved
    assert pushers[0] not in moved
    assert not [
        (one, other)
        for one in (*pushers, *moved)
        for other in after
        if one != other and after[one].overlaps(after[other])
    ]
    assert push_aside(after, pushers) == {}


def test_a_push_runs_down_a_row_and_keeps_its_order():
    row = {
        "loop": Box(0, 0, 400, 200),
        "a": Box(380, 0, 190, 60),
        "b": Box(630, 0, 190, 60),
        "far": Box(2000, 0, 190, 60),
    }
    assert {name: box.corner for name, box in push_aside(row, ["loop"]).items()} == {"a": (460, 0), "b": (710, 0)}


@given(boxes, st.lists(boxes, max_size=12))
def test_the_first_free_spot_is_free(box, taken):
    assert not any(first_free_below(box, taken).overlaps(other) for other in taken)
