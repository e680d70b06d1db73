from hypothesis import given, settings

from loomwire_engine.flow import parse_flow
from loomwire_engine.validation import outline, validate
from loomwire_engine.values import dump_json, load_json
from loomwire_engine.walk import Program, RunEnding
from loomwire_engine.walk.continuation import state_from_json, state_to_json
from tests.engine.walk.recursive import RecursiveWalk
from tests.engine.walk.walking import Walked
from tests.generated import documents, flows, transitions


@given(documents())
@settings(max_examples=500)
def test_the_stack_machine_does_what_plain_recursion_does(document):
    expected, walked = RecursiveWalk(document), Walked(parse_flow(dump_json(document), "generated"))
    state = walked.state
    # The loops around a failure are still open, and have no entry yet.
    steps = {loop.visit.visit: [loop.visit.node, state.rounds[:depth], None] for depth, loop in enumerate(state.loops)}
    steps |= {entry.visit: [entry.node, entry.rounds, entry.port] for entry in walked.entries}
    assert [steps[visit] for visit in sorted(steps)] == expected.steps
    assert walked.log == expected.log
    assert (state.ending, walked.code or state.output) == expected.end
    if state.ending is not RunEnding.FAILED:  # a failed run keeps its variables as the step found them
        assert {name: value for name, value in state.variables.items() if name != "answer"} == expected.variables


@given(flows())
@settings(max_examples=200)
def test_going_through_json_at_every_step_changes_nothing(flow):
    def stored(state):
        return state_from_json(load_json(dump_json(state_to_json(state), compact=True)))

    # The straight walk is read only once it is over, so this also shows that no step changes an earlier state.
    assert list(transitions(Program(flow), between=stored)) == list(transitions(Program(flow)))


@given(flows())
def test_a_run_follows_the_outline(flow):
    places = {row.node: place for place, row in enumerate(outline(flow))}
    parents = {node.id: node.parent for node in flow.nodes}

    def position(node, rounds):
        return (*position(parents[node], rounds[:-1]), rounds[-1], places[node]) if rounds else (places[node],)

    positions = [position(entry.node, entry.rounds) for entry in Walked(flow).entries]
    assert positions == sorted(set(positions))


@given(flows())
def test_what_validation_calls_unreachable_never_runs(flow):
    unreachable = {finding.node for finding in validate(flow) if finding.code == "node_unreachable"}
    assert unreachable == {node.id for node in flow.nodes} - {row.node for row in outline(flow)}
    assert unreachable.isdisjoint(Walked(flow).visited.split())
