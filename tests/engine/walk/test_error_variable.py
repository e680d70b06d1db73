"""Which failure the variable `error` holds."""

from loomwire_engine.walk import Program, refit, reopen, step
from loomwire_engine.walk.continuation import state_from_json, state_to_json
from tests.engine.walk.walking import Walked
from tests.flows import flow, node, say
from tests.generated import transitions


def bug(id, **settings):
    return say(id, "{{ 1 / 0 }}", **settings)


def tell(id, **settings):
    return say(id, id + ":{{ error.node | default('none') }}", **settings)


FORKED = flow("start > a:error > b:error > x, a:error > y", bug("a"), bug("b"), tell("x"), tell("y"))


def test_each_branch_sees_the_failure_that_led_to_it():
    assert Walked(FORKED).log == ["x:b", "y:a"]


def test_a_branch_that_no_failure_led_to_sees_none():
    drawn = flow("start > a:error > x, start > y", bug("a"), tell("x"), tell("y"))
    assert Walked(drawn, checked=False).log == ["x:a", "y:none"]


def test_where_branches_meet_the_later_failure_counts():
    paths = "start > a:error > b:error > z, a:error > y > z"
    assert Walked(flow(paths, bug("a"), bug("b"), say("y"), tell("z"))).log == ["y", "z:b"]


def test_a_failure_inside_a_loop_does_not_replace_the_one_that_led_to_the_loop():
    nodes = bug("a"), node("r", "repeat", times="2"), tell("first", inside="r"), bug("b", inside="r")
    paths = "start > a:error > r:body > first > b:error > x, r > after"
    walked = Walked(flow(paths, *nodes, tell("x", inside="r"), tell("after")))
    assert walked.log == ["first:a", "x:b", "first:a", "x:b", "after:a"]


def test_the_end_of_a_round_sees_its_latest_failure():
    loop = node("r", "repeat", times="2", collect="error.node | default('none')", save_as="seen")
    pick = node("first", "if", when="loop.first", inside="r")
    paths = "start > r:body > first:true > b:error > x, r:body > y"
    drawn = flow(paths, loop, pick, bug("b", inside="r"), say("x", inside="r"), say("y", inside="r"))
    assert Walked(drawn, checked=False).state.variables == {"seen": ["b", "none"]}


def finished(program, state, now):
    said = []
    while not state.ending:
        made = step(program, state, now)
        state, said = made.state, said + [entry.log.text for entry in made.entries if entry.log]
    return said


def after(name, program):
    made = next(each for each in transitions(program, None) if each.entries[-1].node == name)
    return made.state, made.entries[-1].ended_at


def test_it_survives_a_continuation():
    state, now = after("b", program := Program(FORKED))
    assert finished(program, state_from_json(state_to_json(state)), now) == ["x:b", "y:a"]


def test_in_a_continuation_of_format_1_all_branches_keep_its_one_error():
    state, now = after("b", program := Program(FORKED))
    stored = {key: value for key, value in state_to_json(state).items() if key not in ("errors", "watched")}
    assert finished(program, state_from_json(stored | {"format": 1}), now) == ["x:b", "y:b"]


def test_a_branch_that_a_correction_adds_sees_it_too():
    old = Program(flow("start > a:error > b:error > x", bug("a"), bug("b"), bug("x")))
    made = list(transitions(old, None))
    ended = {entry.node: entry for each in made for entry in each.entries if entry.node != "x"}
    state = reopen(new := Program(FORKED), refit(old, new, made[-1].state, ended), {})
    first = step(new, state, now := ended["b"].ended_at, object())
    assert [first.entries[0].log.text, *finished(new, first.state, now)] == ["x:b", "y:a"]
