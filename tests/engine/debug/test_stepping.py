from datetime import timedelta

import pytest

from loomwire_engine.debug import StopReason, goals
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.debug.progress import progress_at
from loomwire_engine.kinds.base import Decision, Failure, Result
from loomwire_engine.walk import RunEnding, StepStatus
from loomwire_i18n import Reason
from tests.engine.debug.debugging import debugging, lines, pricing, where
from tests.flows import flow, node, say
from tests.generated import START
from tests.stores import refused

GRID = flow(
    "start > rows > done, rows:body > cells > row, cells:body > cell",
    node("rows", "repeat", times="3"),
    node("cells", "foreach", inside="rows", items="['a', 'b']"),
    say("cell", "{{ item }}", inside="cells"),
    say("row", inside="rows"),
    say("done"),
)


def priced(*prices):
    debugger = debugging(pricing(), items=list(range(len(prices))))
    for price in prices:
        assert debugger.run(goals.end()) is StopReason.QUESTION
        debugger.answer(Result({"body": price}))
    assert debugger.run(goals.end()) is StopReason.END
    return debugger


@pytest.mark.parametrize(
    ("origin", "goal", "arrival"),
    [
        (("cells", (1,)), lambda _: goals.into(), ("cell", (1, 1))),
        (("cells", (1,)), goals.over, ("row", (1,))),
        (("cell", (2, 1)), goals.out, ("row", (2,))),
        (("row", (2,)), goals.out, ("done", ())),
        (("cell", (2, 1)), goals.next_round, ("cell", (2, 2))),
        (("cells", (2,)), goals.next_round, ("cells", (3,))),
    ],
)
def test_each_way_of_stepping(origin, goal, arrival):
    debugger = debugging(GRID)
    debugger.run(goals.node(*origin))
    assert debugger.run(goal(debugger.moment)) is StopReason.GOAL
    assert where(debugger) == arrival


def test_a_breakpoint_stops_where_its_condition_holds():
    debugger = debugging(GRID)
    debugger.breakpoints["cell"] = "item == 'b'"
    stops = []
    while debugger.run(goals.end()) is StopReason.BREAKPOINT:
        stops.append(debugger.moment.rounds)
    assert stops == [(1, 2), (2, 2), (3, 2)]


def test_a_condition_that_cannot_be_tested_stops_and_says_why():
    debugger = debugging(GRID)
    debugger.breakpoints["cell"] = "item > 1"
    assert debugger.run(goals.end()) is StopReason.BREAKPOINT
    assert debugger.trouble.code == "type_mismatch"


def test_the_picture_shows_only_the_round_in_hand():
    debugger = debugging(GRID)
    debugger.run(goals.node("cell", (2, 1)))
    picture = progress_at(debugger.timeline, debugger.position)
    assert picture.rounds == {"rows": (2, 3), "cells": (1, 2)}
    assert picture.statuses == {"start": StepStatus.DONE, "rows": StepStatus.WAITING, "cells": StepStatus.WAITING}
    assert picture.taken == {("start", "next"), ("rows", "body"), ("cells", "body")}


def test_a_variable_leads_back_to_the_step_that_set_it():
    debugger = priced(1, 2, 3)
    debugger.go_to(debugger.timeline.where_set("reply", debugger.position))
    assert where(debugger) == ("get", (3,))


def test_an_edit_in_the_past_makes_a_new_future_that_asks_nothing_twice():
    debugger = priced(1, 2, 3)
    debugger.go_to(debugger.timeline.round_start("each", (2,)))
    debugger.set_variable("total", 100)
    assert debugger.run(goals.end()) is StopReason.END
    assert lines(debugger) == ["total 105"]


def test_an_edit_that_changes_a_request_asks_again():
    debugger = priced(1, 2, 3)
    debugger.go_to(debugger.timeline.round_start("each", (2,)))
    debugger.set_variable("item", "other")
    assert debugger.run(goals.end()) is StopReason.QUESTION
    assert debugger.question.earlier.answer == Result({"body": 2})


def test_an_edit_at_a_failure_tries_the_step_again():
    debugger = priced(1, "two")
    assert debugger.state.ending is RunEnding.FAILED
    debugger.set_variable("reply", {"body": 2})
    debugger.run(goals.end())
    assert lines(debugger) == ["total 3"]
    with refused("debug_run_over"):
        debugger.set_variable("total", 0)


def test_a_changed_flow_gets_the_same_answers():
    debugger = priced(1, 2).restarted(checked_program(pricing(total="{{ total + reply.body * 10 }}")))
    assert debugger.run(goals.end()) is StopReason.END
    assert lines(debugger) == ["total 30"]


def test_a_pinned_error_is_retried_on_the_virtual_clock():
    debugger = debugging(pricing(), items=[1])
    debugger.run(goals.end())
    debugger.answer(Failure.error(Reason("service_unavailable")), pin=True)
    assert debugger.run(goals.end()) is StopReason.END
    assert debugger.timeline.answers_given["get"] == 5
    assert debugger.moment.now - START == timedelta(minutes=15)


def test_a_delay_and_an_expiry_move_the_clock():
    waits = node("nap", "delay", for_="30d"), node("ask", "approval", title="?", timeout="2d")
    debugger = debugging(flow("start > nap > ask", *waits))
    debugger.run(goals.end())
    debugger.answer(Decision(START))
    debugger.run(goals.end())
    assert debugger.moment.now - START == timedelta(days=32)
