from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loomwire_editor.canvas.layout import route
from loomwire_editor.document.boxes import Box
from tests.editor.canvas.layout.drawing import passes_through, points

SOURCE = Box(0, 0, 190, 60)
NEXT, ERROR = (190, 30), (160, 60)

coordinates = st.floats(-600, 600)
cells = st.tuples(st.integers(-3, 3), st.integers(-3, 3))


def assert_well_formed(spline, start, end, downward):
    assert len(spline) % 3 == 1
    assert (spline[0], spline[-1]) == (start, end)
    assert all(isfinite(value) for point in spline for value in point)
    along, across = (1, 0) if downward else (0, 1)
    assert spline[1][along] > start[along]
    assert spline[1][across] == pytest.approx(start[across])
    assert spline[-2][0] < end[0]
    assert spline[-2][1] == pytest.approx(end[1])


def test_a_free_wire_is_one_s_curve():
    assert route(NEXT, (290, 130), [SOURCE, Box(290, 100, 190, 60)]) == [NEXT, (240, 30), (240, 130), (290, 130)]


def test_a_free_failure_wire_is_one_bend():
    spline = route(ERROR, (260, 130), [SOURCE, Box(260, 100, 190, 60)], downward=True)
    assert len(spline) == 4
    assert_well_formed(spline, ERROR, (260, 130), True)


def test_a_failure_wire_from_the_rim_of_its_port_passes_under_a_tall_box():
    spline = route((160, 65), (1000, 30), [SOURCE, Box(260, 10, 660, 400)], downward=True)
    assert all(y > 410 for x, y in points(spline) if 260 < x < 920)


@pytest.mark.parametrize(("top", "side"), [(-200, 1), (25, -1)])
def test_a_card_is_passed_on_its_nearer_side(top, side):
    spline = route(NEXT, (600, 30), [SOURCE, Box(300, top, 190, 240)])
    assert not passes_through(spline, [(290, top - 10, 210, 260)])
    assert all((y - 30) * side > -0.01 for _, y in points(spline))


def test_a_longer_wire_runs_outside_a_shorter_one():
    row = [Box(260 * column, 0, 190, 60) for column in range(5)]
    short, long = route((450, 30), (780, 30), row), route(NEXT, (1040, 30), row)
    assert max(y for _, y in points(long)) > max(y for _, y in points(short)) + 8


def test_a_wire_back_to_the_next_row_runs_between_the_rows():
    target = Box(0, 160, 190, 60)
    spline = route(NEXT, (0, 190), [SOURCE, target])
    assert all(60 < y < 160 for x, y in points(spline) if 0 < x < 190)


@given(st.lists(cells, min_size=2, max_size=30, unique=True), st.randoms(use_true_random=False), st.booleans())
def test_a_wire_finds_its_way_among_scattered_cards(taken, random, downward):
    boxes = [Box(x * 260 + random.uniform(0, 50), y * 130 + random.uniform(0, 50), 190, 60) for x, y in taken]
    port = ERROR if downward else NEXT
    start, end = (boxes[0][0] + port[0], boxes[0][1] + port[1]), (boxes[1][0], boxes[1][1] + 30)
    spline = route(start, end, boxes, downward=downward)
    assert_well_formed(spline, start, end, downward)
    assert not passes_through(spline, boxes)


@given(coordinates, coordinates, st.lists(st.tuples(coordinates, coordinates), max_size=8), st.booleans())
def test_there_is_a_curve_wherever_the_pointer_and_the_cards_are(x, y, corners, downward):
    start = ERROR if downward else NEXT
    spline = route(start, (x, y), [SOURCE, *(Box(*corner, 190, 60) for corner in corners)], downward=downward)
    assert_well_formed(spline, start, (x, y), downward)


def test_a_target_that_is_walled_in_gets_the_plain_curve():
    walls = [Box(400, -100, 50, 260), Box(700, -100, 50, 260), Box(400, -100, 350, 50), Box(400, 110, 350, 50)]
    assert route(NEXT, (500, 40), walls) == route(NEXT, (500, 40), [])
