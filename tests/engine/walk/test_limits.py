import pytest

from tests.engine.walk.walking import Walked
from tests.flows import flow, node, say


def looping(kind, limits=None, **config):
    loop = node("loop1", kind, **config)
    return flow(
        "start > loop1:body > a, loop1 > after", loop, say("a", inside="loop1"), say("after"), limits=limits or {}
    )


@pytest.mark.parametrize(
    ("kind", "config", "limits", "rounds", "fails"),
    [
        ("foreach", {"items": "input.rows[:100]"}, {}, 100, False),
        ("foreach", {"items": "input.rows"}, {}, 0, True),
        ("foreach", {"items": "input.rows"}, {"rounds": 101}, 101, False),
        ("repeat", {"times": 100}, {}, 100, False),
        ("repeat", {"times": 101}, {}, 0, True),
        ("repeat", {"times": 10**30}, {}, 0, True),
        ("repeat", {"times": 4, "max_rounds": 3}, {}, 0, True),
        ("repeat", {"while": "loop.index <= 100"}, {}, 100, False),
        ("repeat", {"while": True}, {}, 100, True),
        ("repeat", {"until": "loop.index == 3", "max_rounds": 3}, {}, 3, False),
        ("repeat", {"until": False, "max_rounds": 3}, {}, 3, True),
        ("repeat", {"until": False, "max_rounds": 50}, {"rounds": 5}, 5, True),
    ],
)
def test_too_many_rounds_is_an_error_and_never_a_cut(kind, config, limits, rounds, fails):
    walked = Walked(looping(kind, limits, **config), {"rows": list(range(101))})
    assert walked.log == ["a"] * rounds + ["after"] * (not fails)
    assert walked.code == ("loop_limit_exceeded" if fails else None)


def test_a_loops_error_port_takes_its_limit():
    loop = node("loop1", "repeat", times=101)
    walked = Walked(flow("start > loop1:error > caught", loop, say("caught", "{{ error.code }} {{ error.node }}")))
    assert walked.log == ["loop_limit_exceeded loop1"]


@pytest.mark.parametrize(("visits", "log"), [(6, "a a a after"), (5, "a a a"), (3, "a"), (1, "")])
def test_the_trigger_and_a_loop_are_one_visit_each_and_the_visit_past_the_limit_does_not_happen(visits, log):
    walked = Walked(looping("repeat", {"visits": visits}, times=3))
    assert (walked.log, walked.state.visits) == (log.split(), visits)
    assert walked.code == (None if visits == 6 else "visit_limit_exceeded")


def test_no_port_catches_the_visit_limit():
    nodes = node("loop1", "repeat", times=600), say("a", inside="loop1"), say("b", inside="loop1"), say("c")
    walked = Walked(flow("start > loop1:body > a:error > b, loop1:error > c", *nodes, limits={"rounds": 600}))
    assert (walked.code, walked.log) == ("visit_limit_exceeded", ["a"] * 498)


def test_a_wait_is_one_visit():
    assert Walked(flow("start > nap", node("nap", "delay", for_="1h"), limits={"visits": 2})).code is None


def test_a_value_that_doubles_each_round_is_stopped():
    nodes = node("init", "set", values={"x": [1]}), node("loop1", "repeat", times=100)
    double = node("double", "set", inside="loop1", values={"x": ["{{ x }}", "{{ x }}"]})
    assert Walked(flow("start > init > loop1:body > double", *nodes, double)).code == "expression_too_costly"
