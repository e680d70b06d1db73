"""The debugger against stored runs, and against itself."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_engine.debug import StopReason, goals, replay, timeline
from loomwire_engine.debug.cases.recording import record_case
from loomwire_engine.debug.cases.running import run_case
from loomwire_engine.debug.progress import progress_at
from loomwire_engine.kinds.base import Verdict
from loomwire_engine.store.statuses import Right
from loomwire_engine.walk import WaitKind
from tests.engine.debug.debugging import debugging, finish, verdict_at
from tests.generated import flows
from tests.stores import only_sqlite


def stored_to_the_end(session, a_flow):
    run = session.runs.start(a_flow)
    while True:
        session.work(run)
        report = session.runs.show(run)
        if report.state.ending:
            return report
        pending = report.state.pending
        if pending.wait is not WaitKind.DECISION:
            session.runs.wake(run)
        else:
            approves = verdict_at(pending.visit) is Verdict.APPROVED
            (session.approvals.approve if approves else session.approvals.reject)(session.approvals.page()[0].id)


def story(entries, state):
    """Less the time of a decision, which is the only thing that the clock puts in a variable here."""
    steps = [(each.visit, each.node, each.rounds, each.status, each.port, each.log) for each in entries]
    variables = {name: value | {"at": None} if name == "answer" else value for name, value in state.variables.items()}
    return steps, variables, state.ending, state.output, state.failure and state.failure.code


def story_of(debugger):
    return story([entry for _, entry in debugger.timeline.entries()], debugger.timeline.last)


@only_sqlite
def test_a_stored_run_the_debugger_and_the_replay_agree(session):
    session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)

    @settings(max_examples=40)
    @given(flows())
    def agree(a_flow):
        report, debugger = stored_to_the_end(session, a_flow), debugging(a_flow)
        finish(debugger)
        replayed = replay(session.runs.record(report.run.id))
        assert story_of(debugger) == story(report.entries, report.state) == story_of(replayed.debugger)
        assert replayed.caveat is None

    agree()


@given(flows(), st.randoms(use_true_random=True))
def test_going_back_gives_the_state_that_was_and_forward_the_same_end(a_flow, random):
    with patch.object(timeline, "CHECKPOINT_EVERY", 7):
        first = debugging(a_flow)
        finish(first)
        debugger, states = first.restarted(first.program), []
        while not states or not states[-1].ending:
            states.append(debugger.state)
            debugger.run(lambda moment: True)
        for position in random.sample(range(len(states)), min(len(states), 8)):
            debugger.go_to(position)
            assert debugger.state == states[position]
            assert progress_at(debugger.timeline, position).statuses.keys() <= debugger.program.nodes.keys()
            debugger.timeline.cut(position)  # so that the way forward is walked, and not just read
            assert debugger.run(goals.end()) is StopReason.END
            assert debugger.state == states[-1]
            assert debugger.timeline.rests == first.timeline.rests


@settings(max_examples=50)
@given(flows())
def test_a_case_made_of_a_run_passes(a_flow):
    debugger = debugging(a_flow)
    finish(debugger)
    case, caveat = record_case("as it ran", debugger.timeline, debugger.program)
    assert caveat is None
    assert run_case(case, debugger.program, "flow").passed
