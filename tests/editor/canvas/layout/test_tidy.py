import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_editor.canvas.layout import tidy
from loomwire_editor.document import geometry
from loomwire_engine.flow import dump_flow, parse_flow
from tests.editor.canvas.layout.drawing import Drawing, inside, overlap, random_flow, switch
from tests.flows import flow, node, say

random_flows = st.builds(random_flow, st.integers(0, 10**6), st.integers(0, 40))


def drawn(paths, *nodes):
    """Names in the paths that are not among the nodes become log nodes."""
    names = dict.fromkeys(stop.split(":")[0].strip() for stop in paths.replace(",", ">").split(">"))
    given_names = {"start", "", *(each["id"] for each in nodes)}
    return Drawing(tidy(flow(paths, *nodes, *(say(name) for name in names if name not in given_names))))


def from_the_top(drawing, names):
    return sorted(names, key=lambda name: drawing.boxes[name][1])


@given(random_flows)
def test_nothing_overlaps_and_wires_run_rightwards_past_the_cards(messy):
    drawing = Drawing(tidy(messy))
    assert drawing.overlaps() == []
    assert drawing.wires_through_cards() == []
    assert drawing.wires_out_of_loops() == []
    for wire in drawing.structure.wires:
        start, end = drawing.ends(*wire)
        assert start[0] < end[0]


@settings(max_examples=40)
@given(random_flows)
def test_nodes_stand_on_the_grid_and_within_their_loops(messy):
    drawing = Drawing(tidied := tidy(messy))
    for each in tidied.nodes:
        assert each.at[0] % geometry.GRID == each.at[1] % geometry.GRID == 0
        if each.parent:
            x, y, width, height = drawing.boxes[each.id]
            assert each.at[0] >= geometry.LOOP_LEFT
            assert each.at[1] >= geometry.LOOP_TOP
            assert inside((x + width, y + height), drawing.boxes[each.parent], 1 - geometry.LOOP_BOTTOM)


@settings(max_examples=20)
@given(random_flows)
def test_a_tidy_flow_stays_as_it_is(messy):
    reopened = parse_flow(dump_flow(tidy(messy)), "test")
    assert tidy(reopened) is reopened


def test_the_size_that_a_loop_had_does_not_matter():
    def with_size(size):
        return tidy(
            flow("start > each > a > b, each:error > b", node("each", "foreach", size=size), say("a"), say("b"))
        )

    assert with_size([2000, 900]) == with_size(None)


def test_only_moved_nodes_are_new_and_they_share_their_configs():
    before = flow("start > a", node("start", "trigger", at=[0, 0]), say("a", at=[5, 900]))
    after = tidy(before)
    assert after.nodes[0] is before.nodes[0]
    assert after.nodes[1].at == (260, 0)
    assert after.nodes[1].config is before.nodes[1].config
    assert after.wires is before.wires


def test_a_chain_is_straight_through_nested_loops():
    drawing = drawn(
        "start > a > outer > z, outer:body > inner > c, inner:body > b",
        node("outer", "foreach", size=[5000, 5000]),
        node("inner", "foreach", inside="outer"),
        say("b", inside="inner"),
        say("c", inside="outer"),
    )
    for wire in drawing.structure.wires:
        start, end = drawing.ends(*wire)
        assert start[1] == end[1], wire
    assert drawing.boxes["outer"][2] < 1000


def test_branches_are_in_port_order_whatever_the_order_in_the_file():
    drawing = drawn("s:error > e, s:default > d, s:c > c > c2 > c3, s:a > a, s:b > b, start > s", switch("s"))
    assert from_the_top(drawing, "edcba") == list("abcde")


def test_the_way_that_goes_on_stays_level_with_the_trigger():
    drawing = drawn("start > check:true > quit, check:false > a > b", node("check", "if"))
    assert drawing.boxes["quit"][1] < drawing.boxes["b"][1] == drawing.boxes["start"][1]


@pytest.mark.parametrize(
    "paths",
    [
        "start > p:true > a > z, p:false > z",
        "start > p:true > z, p:false > a > z",
        "start > p:true > q:true > a > j > z, q:false > b > j, p:false > c > z",
        "start > s:a > a > a2 > z, s:b > b > z, s:c > c > z, s:default > z",
        "start > call > a > z, call:fault > f, call:error > e",
        "start > a > b > c, a:error > h, b:error > h, c:error > h > z",
    ],
)
def test_branches_that_nest_do_not_cross(paths):
    kinds = [node("p", "if"), node("q", "if"), switch("s"), node("call", "http")]
    assert drawn(paths, *kinds).crossings() == []


def test_notes_go_above_the_flow_and_unreachable_nodes_below():
    drawing = drawn("lost > found, start > a", node("memo", "note", size=[333, 111]))
    assert from_the_top(drawing, ["lost", "start", "memo"]) == ["memo", "start", "lost"]
    assert drawing.boxes["memo"][2:] == (333, 111)


def test_an_unreachable_node_stands_near_what_it_leads_to():
    drawing = drawn("start > a > b > c, stray > c")
    assert drawing.boxes["stray"][0] == drawing.boxes["b"][0]


def test_loose_nodes_fill_rows():
    boxes = drawn("", *(say(f"n{number}") for number in range(100))).boxes.values()
    assert 1 < max(box[0] for box in boxes) / max(box[1] for box in boxes) < 4


def test_a_draft_with_every_mistake_is_laid_out():
    draft = flow(
        "a > b > a, a > ghost, a:nope > b, b > b, a > held, held > b, odd:body > ward, odd:out > a, one:body > astray",
        node("start", "trigger", inside="one"),
        say("a"),
        say("a"),
        say("b"),
        node("odd", "teleport"),
        say("ward", inside="odd"),
        node("one", "foreach", inside="two"),
        node("two", "foreach", inside="one"),
        say("held", inside="one"),
        say("astray", inside="ghost"),
        say("in-a-card", inside="b"),
    )
    tidied = tidy(draft)
    assert [each.id for each in tidied.nodes] == [each.id for each in draft.nodes]
    drawing = Drawing(tidied)
    assert drawing.overlaps() == []
    assert not any(overlap((*tidied.nodes[2].at, 190, 60), box) for box in drawing.siblings("a"))


def test_a_flow_with_a_vast_note_still_opens_once_tidied():
    tidied = tidy(flow("", node("each", "foreach"), node("memo", "note", inside="each", size=[1e8, 1e8])))
    assert parse_flow(dump_flow(tidied), "test").nodes == tidied.nodes


def test_a_flow_of_no_nodes_is_tidy():
    empty = flow("").model_copy(update={"nodes": ()})
    assert tidy(empty) is empty


@pytest.mark.parametrize("port", ["next", "error", "body"])
def test_length_and_depth_need_no_recursion(port):
    names = [f"n{number}" for number in range(1500)]
    parents = [None, *names[:-1]] if port == "body" else [None] * len(names)
    loops = (node(name, "foreach", inside=parent) for name, parent in zip(names, parents, strict=True))
    drawing = Drawing(tidy(flow("start > " + f":{port} > ".join(names), *loops)))
    assert sorted(names, key=drawing.boxes.__getitem__) == names
