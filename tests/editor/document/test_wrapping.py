from loomwire_editor.canvas.layout import tidy
from loomwire_editor.document.wrapping import unwrap, wrap
from tests.editor.document.arrangements import plan_of, wires
from tests.flows import flow, node, say


def test_wrapping_moves_the_wires_that_cross_to_the_loop():
    before = tidy(flow("start > a > b > z, a:error > sorry", *map(say, ["a", "b", "z", "sorry"])))
    wrapped = wrap(plan_of(before), ["a", "b"], "repeat").flow
    assert wires(wrapped) == {"start > repeat", "repeat:body > a", "a > b", "repeat > z", "repeat:error > sorry"}


def test_unwrapping_leads_every_open_end_and_failure_onward():
    before = flow(
        "start > each:body > ask:true > a, each > z, each:error > sorry",
        node("each", "foreach"),
        node("ask", "if", inside="each"),
        say("a", inside="each"),
        *map(say, ["z", "sorry"]),
    )
    assert wires(unwrap(plan_of(tidy(before)), "each").flow) == {
        "start > ask",
        "ask:true > a",
        "ask:false > z",
        "a > z",
        "ask:error > sorry",
        "a:error > sorry",
    }


def test_unwrapping_an_empty_loop_closes_the_gap():
    before = tidy(flow("start > each > z", node("each", "foreach"), say("z")))
    assert wires(unwrap(plan_of(before), "each").flow) == {"start > z"}
