"""Paths, cycles and the run order, on seeded random graphs."""

import subprocess
import sys
from random import Random

import networkx as nx
import pytest

from loomwire_engine.flow import NEXT, WireGraph, WireKey, outline_of, wires_on_cycles
from loomwire_engine.validation import Structure, parse_config
from loomwire_resources import examples
from tests.flows import flow, say

NAMES = "abcdefgh"


def random_wires(random):
    count = random.randrange(14)
    drawn = (WireKey(random.choice(NAMES), random.choice([NEXT, "error"]), random.choice(NAMES)) for _ in range(count))
    return list(dict.fromkeys(drawn))


def digraph(wires):
    graph = nx.DiGraph([(wire.source, wire.target) for wire in wires])
    graph.add_nodes_from(NAMES)
    return graph


def test_a_wire_is_on_a_cycle_if_its_target_leads_to_its_source():
    random = Random(1)
    for _ in range(500):
        graph = digraph(wires := random_wires(random))
        assert wires_on_cycles(wires) == {wire for wire in wires if nx.has_path(graph, wire.target, wire.source)}


def test_a_graph_that_is_given_other_wires_forgets_the_earlier_ones():
    random, graph = Random(2), WireGraph()
    for _ in range(200):
        graph.set_wires(wires := random_wires(random))
        fresh = digraph(wires)
        assert graph.has_path("a", "h") == nx.has_path(fresh, "a", "h")  # the last question before the change
        for name in NAMES:
            assert graph.reachable_from(name) == {name, *nx.descendants(fresh, name)}
            assert graph.leading_to(name) == {name, *nx.ancestors(fresh, name)}
            assert graph.has_path("a", name) == nx.has_path(fresh, "a", name)


def test_the_outline_has_just_what_the_trigger_reaches_and_each_node_after_its_sources():
    random = Random(3)
    for _ in range(500):
        wires = [wire for wire in random_wires(random) if wire.source < wire.target]
        order = [row.node for row in outline_of("a", wires)]
        assert sorted(order) == sorted({"a", *nx.descendants(digraph(wires), "a")})
        assert all(order.index(wire.source) < order.index(wire.target) for wire in wires if wire.source in order)


@pytest.mark.parametrize(
    ("paths", "order"),
    [
        ("start > a, start > b, b > a, b > c", "bac"),  # a depth-first search has `c` before `a`
        ("start > a > c, start > b", "acb"),  # a breadth-first search has `b` before `c`
        ("start > a, start > b, c > a", "ab"),
    ],
)
def test_the_order_that_stored_runs_depend_on(paths, order):
    structure = Structure(flow(paths, *map(say, "abc")), parse_config)
    assert [row.node for row in structure.outline] == ["start", *order]
    assert structure.reached == {"start", *order}


def test_help_validation_and_flow_tests_do_not_load_networkx():
    code = """
import sys
from loomwire_engine.cli import main
assert main(["--help"]) == 0
for file in sys.argv[1:]:
    assert [main([command, file]) for command in ("validate", "outline", "test")] == [0, 0, 0]
assert "networkx" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", code, *examples().values()], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
