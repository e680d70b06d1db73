"""One mistake gives one error, at the node or wire that is to blame."""

import pytest

from loomwire_engine.validation import Severity, validate
from tests.flows import flow, node, say


def loop(name, inside=None):
    return node(name, "repeat", times=2, inside=inside)


def errors(made):
    found = [finding for finding in validate(made) if finding.severity is Severity.ERROR]
    for finding in found:
        assert " " in finding.message
    return found


def blamed(made):
    return [f"{each.code} {each.node or f'{each.wire.source}>{each.wire.target}'}" for each in errors(made)]


A, B, C, L, M = say("a"), say("b"), say("c"), loop("l"), loop("m")
A_IN_L = say("a", inside="l")
NEST = [L, loop("m", "l"), loop("n", "m")]


@pytest.mark.parametrize(
    ("expected", "paths", "nodes"),
    [
        ("trigger_multiple u", "", [node("t", "trigger"), node("u", "trigger")]),
        ("trigger_inside_loop t", "", [L, node("t", "trigger", inside="l")]),
        ("node_duplicate a", "start > a", [A, A]),
        ("kind_unknown x", "start > x:any > a", [node("x", "teleport"), A]),
        ("kind_unknown x", "start > x:body > a", [node("x", "parallel"), say("a", inside="x")]),
        ("parent_invalid a", "start > a", [say("a", inside="nowhere")]),
        ("parent_invalid a", "start > b > a", [B, say("a", inside="b")]),
        ("parent_invalid l", "start > l", [loop("l", "l")]),
        ("parent_invalid m", "", [loop("l", "m"), loop("m", "l")]),
        ("node_unknown start>x", "start > x", []),
        ("node_unknown x>start", "x:odd > start", []),
        ("port_unknown a>b", "start > a:true > b", [A, B]),
        ("port_unknown a>b", "start > a:fault > b", [A, B]),
        ("port_unknown start>a", "start:error > a", [A]),
        ("port_unknown end>a", "start > end > a", [node("end", "stop"), A]),
        ("port_unknown start>n", "start > n", [node("n", "note")]),
        ("port_unknown a>start", "start > a:odd > start", [A]),
        ("wire_duplicate start>a", "start > a, start > a", [A]),
        ("wire_into_trigger start>start", "start > start", []),
        ("wire_into_trigger a>start", "start > l:body > a > start", [L, A_IN_L]),
        ("wire_backward a>a", "start > a > a", [A]),
        ("wire_backward c>a", "start > a > b > c > a", [A, B, C]),
        ("wire_backward a>b", "b > c > a, start > a > b", [A, B, C]),
        ("wire_backward b>a", "a > b > a", [A, B]),
        ("wire_backward l>l", "start > l:body > l", [L]),
        ("wire_backward a>l", "a > l, start > l:body > m:body > a", [L, loop("m", "l"), say("a", inside="m")]),
        ("wire_leaves_loop a>b", "start > l:body > a > b", [L, A_IN_L, B]),
        ("wire_leaves_loop l>b", "start > l:body > b", [L, B]),
        ("wire_leaves_loop a>b", "start > l:body > a > b, l > m", [L, M, A_IN_L, say("b", inside="m")]),
        ("wire_enters_loop start>a", "start > a", [L, A_IN_L]),
        ("wire_enters_loop l>a", "start > l > a", [L, A_IN_L]),
        ("wire_enters_loop l>a", "start > l:body > a", [L, loop("m", "l"), say("a", inside="m")]),
        ("loop_too_deep o", "", [*NEST, loop("o", "n")]),
        ("end_inside_loop x", "", [L, node("x", "stop", inside="l")]),
        ("end_inside_loop x", "", [L, node("x", "fault", inside="l", code="no")]),
        ("break_outside_loop x", "start > x", [node("x", "break")]),
        ("server_missing x", "start > x", [node("x", "command", argv=["ls"])]),
        ("server_missing x", "start > x", [node("x", "command", argv=["ls"], server="")]),
    ],
)
def test_structure(expected, paths, nodes):
    assert blamed(flow(paths, *nodes)) == [expected]


def test_a_flow_needs_a_trigger():
    made = flow("a > b", A, B)
    assert [each.code for each in validate(made.model_copy(update={"nodes": made.nodes[1:]}))] == ["trigger_missing"]


def test_a_bad_wire_counts_for_nothing_in_other_checks():
    assert blamed(flow("start > a:odd > b > a", A, B)) == ["port_unknown a>b"]


def test_three_loops_may_nest_and_two_ports_may_reach_one_node():
    nodes = *NEST, node("q", "if", when=True, inside="n"), node("x", "break", inside="n")
    assert validate(flow("start > l:body > m:body > n:body > q:true > x, q:false > x", *nodes)) == []


@pytest.mark.parametrize(
    ("code", "path", "kind", "config"),
    [
        ("config_invalid", "message", "log", {}),
        ("config_invalid", "mesage", "log", {"mesage": "x"}),
        ("config_invalid", "level", "log", {"message": "x", "level": "loud"}),
        ("config_invalid", "values", "set", {"values": []}),
        ("config_invalid", "values.now", "set", {"values": {"now": 1}}),
        ("config_invalid", "values.a b", "set", {"values": {"a b": 1}}),
        ("config_invalid", "as", "foreach", {"items": "[]", "as": "loop"}),
        ("config_invalid", "save_as", "foreach", {"items": "[]", "collect": "1"}),
        ("config_invalid", "times", "repeat", {}),
        ("config_invalid", "until", "repeat", {"while": "true", "until": "true"}),
        ("config_invalid", "max_rounds", "repeat", {"times": 1, "max_rounds": 0}),
        ("config_invalid", "strict", "if", {"when": "true", "strict": "yes"}),
        ("config_invalid", "cases", "switch", {"cases": []}),
        ("config_invalid", "cases[0].port", "switch", {"cases": [{"port": "default", "when": "true"}]}),
        ("config_invalid", "cases[0].port", "switch", {"cases": [{"port": "error", "when": "true"}]}),
        ("config_invalid", "for", "delay", {"for": "soon"}),
        ("config_invalid", "for", "delay", {"for": 5}),
        ("config_invalid", "until", "delay", {"until": "Friday"}),
        ("config_invalid", "save_as", "approval", {"title": "?", "save_as": "input"}),
        ("config_invalid", "on_expiry", "approval", {"title": "?", "on_expiry": "wait"}),
        ("config_invalid", "code", "fault", {"code": "{{ input.code }}"}),
        ("config_invalid", "retry.attempts", "http", {"url": "http://localhost", "retry": {"attempts": 0}}),
        ("expression_invalid", "when", "if", {"when": "1 +"}),
        ("expression_invalid", "when", "if", {"when": "{{ true }} and {{ true }}"}),
        ("expression_invalid", "values.x[1].y", "set", {"values": {"x": [1, {"y": "{{ 2 ** 3 }}"}]}}),
        ("expression_invalid", "message", "log", {"message": "{{ secrets.KEY }}"}),
        ("expression_invalid", "url", "http", {"url": "http://localhost/{{ secrets.KEY | upper }}"}),
    ],
)
def test_a_setting_is_named_with_the_place_in_it(code, path, kind, config):
    [finding] = errors(flow("start > x", node("x", kind, **config)))
    assert (finding.code, finding.node, finding.to_json()["path"]) == (code, "x", path)
    assert path.startswith(finding.field)
    assert path in finding.message


@pytest.mark.parametrize("limits", [{"rounds": 0}, {"rounds": 100_001}, {"visits": -1}, {"visits": 1_000_001}])
def test_limits_have_limits(limits):
    assert [(each.code, each.field) for each in validate(flow("", limits=limits))] == [("config_invalid", "limits")]
    assert validate(flow("", limits={"rounds": 100_000, "visits": 1_000_000})) == []


def test_a_finding_as_json_has_only_what_applies():
    wire, setting = (each.to_json() for each in validate(flow("start > a > a", say("a", "Sum: {{ 1 + }}"))))
    assert wire.keys() == {"code", "severity", "message", "wire"}
    assert (wire["severity"], wire["wire"]) == ("error", {"from": "a", "port": "next", "to": "a"})
    assert (setting["node"], setting["field"], setting["column"]) == ("a", "message", 11)
