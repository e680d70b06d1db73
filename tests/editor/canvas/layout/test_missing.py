from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_editor.canvas.layout import place_missing, tidy
from tests.editor.canvas.layout.drawing import Drawing, random_flow
from tests.flows import flow, node, say

START = node("start", "trigger", at=[1000, 500])


def places(paths, *nodes):
    return {each.id: each.at for each in place_missing(flow(paths, START, *nodes)).nodes}


def test_a_flow_with_every_place_is_left_alone():
    whole = flow("start > a", START, say("a", at=[1000, 500]))
    assert place_missing(whole) is whole


def test_a_flow_with_no_places_is_tidied():
    bare = random_flow(1, 12)
    assert place_missing(bare) == tidy(bare)


def test_new_nodes_follow_in_line():
    assert places("start > a > b", say("b"), say("a")) == {"start": (1000, 500), "a": (1260, 500), "b": (1520, 500)}


def test_a_taken_place_is_passed_over():
    assert places("start > a", say("a"), say("there", at=[1250, 490]))["a"] == (1260, 590)


def test_a_node_goes_before_the_one_it_leads_to():
    assert places("a > b", say("a"), say("b", at=[0, 0]))["a"] == (-260, 0)


def test_a_failure_leads_down():
    assert places("a:error > b", say("a", at=[0, 0]), say("b"))["b"] == (260, 100)


def test_a_node_with_no_wires_goes_under_the_others():
    assert places("", say("a"))["a"] == (1000, 600)


def test_a_new_loop_is_given_room_for_what_it_holds():
    held = [say(name, inside="each") for name in "abc"]
    found = places("start > each > z, each:body > a > b > c", node("each", "foreach"), say("z"), *held)
    assert found["a"] == (60, 70)
    assert found["z"][0] > found["each"][0] + found["c"][0] + 190


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_placed_nodes_are_kept_and_nothing_overlaps(seed):
    random, whole = Random(seed), tidy(random_flow(seed, 25))
    lose = [each.parent is None and each.id != "start" and random.random() < 0.4 for each in whole.nodes]
    nodes = [
        each.model_copy(update={"at": None}) if lost else each for each, lost in zip(whole.nodes, lose, strict=True)
    ]
    placed = place_missing(whole.model_copy(update={"nodes": tuple(nodes)}))
    assert [new is not old for new, old in zip(placed.nodes, nodes, strict=True)] == lose
    assert Drawing(placed).overlaps() == []
