"""The settings of a loop's pace."""

import json

import pytest

from loomwire_engine.flow import dump_flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import validate
from tests.engine.walk.walking import Walked
from tests.flows import flow, node, say


def looping(**settings):
    return flow("start > l:body > a", node("l", "foreach", items="[1, 2]", **settings), say("a", inside="l"))


@pytest.mark.parametrize("wrong", [0, -1, 2.5, True, None, "", "4", "ALL", "{{ input.n }}", [], {"a": "b"}])
def test_a_wrong_parallel_gets_one_finding(wrong):
    [finding] = validate(looping(parallel=wrong))
    assert finding.message == '“parallel”: The value must be a whole number from 1 up, or "all".'


@pytest.mark.parametrize(
    ("wrong", "begins"),
    [
        *(
            (rate, "“rate”: The value must give “rounds” and “per”")
            for rate in (4, "4/s", [], {}, {"rounds": 4}, {"per": "1s"})
        ),
        *(
            ({"rounds": 4, "per": per}, "“rate.per”: The value must be a duration")
            for per in ("0s", "0.1ms", "-1s", "", 1, None)
        ),
        ({"rounds": 0, "per": "1s"}, "“rate.rounds”: The value must be at least 1"),
        ({"rounds": "all", "per": "1s"}, "“rate.rounds”: The value must be a whole number"),
    ],
)
def test_a_wrong_rate_gets_one_finding(wrong, begins):
    [finding] = validate(looping(rate=wrong))
    assert finding.message.startswith(begins)


def test_a_period_from_data_must_be_above_zero_too():
    [failed] = [entry for entry in Walked(looping(rate={"rounds": 1, "per": "{{ 0 }}s"})).entries if entry.failure]
    assert "above zero" in str(failed.failure.reason)


def test_the_file_keeps_all():
    made = looping(parallel="all", rate=None)
    assert validate(made) == []
    assert json.loads(dump_flow(made))["nodes"][1]["config"]["parallel"] == "all"


@pytest.mark.parametrize(
    ("settings", "summary"),
    [
        ({"parallel": 1}, "item in rows"),
        ({"parallel": 20}, "20 at a time · item in rows"),
        ({"rate": {"rounds": 4, "per": "1s"}}, "at most 4 per 1s · item in rows"),
        ({"parallel": "all", "rate": {"rounds": 4, "per": "1m"}}, "all at once · at most 4 per 1m · item in rows"),
    ],
)
def test_the_summary_tells_the_pace(settings, summary):
    kind = KINDS["foreach"]
    assert kind.summary(kind.parse({"items": "rows", **settings})) == summary
