import pytest

from loomwire_engine.kinds.trigger import KIND, TriggerConfig
from loomwire_engine.validation import Validator
from tests.flows import flow, node


def findings(**config):
    return Validator().check(flow("", node("start", "trigger", **config))).findings


@pytest.mark.parametrize(
    ("config", "field", "words"),
    [
        ({"on": "schedule"}, "cron", "is required"),
        ({"on": "schedule", "cron": "0 25 * * *"}, "cron", "“25” where hours"),
        ({"on": "schedule", "cron": "@daily", "timezone": "amsterdam"}, "timezone", "perhaps Europe/Amsterdam"),
        ({"on": "schedule", "cron": "@daily", "timezone": "America/New York"}, "timezone", "perhaps America/New_York"),
        ({"on": "schedule", "cron": "@daily", "timezone": ""}, "timezone", "must name a time zone"),
        ({"on": "schedule", "cron": "@daily", "timezone": "localtime"}, "timezone", "must name a time zone"),
        ({"on": "schedule", "cron": "@daily", "missed": "some"}, "missed", "once, all, none"),
        ({"on": "folder"}, "path", "is required"),
        ({"on": "folder", "path": "{{ input.x }}"}, "path", "no expression"),
        ({"on": "folder", "path": "in", "pattern": "2027/*.csv"}, "pattern", "no folder"),
    ],
)
def test_a_mistake_is_a_finding_on_its_field(config, field, words):
    (finding,) = findings(**config)
    assert (finding.reason.code, finding.path) == ("config_invalid", (field,))
    assert words in finding.message


@pytest.mark.parametrize(
    ("config", "summary"),
    [
        ({"on": "schedule", "cron": "0 9 * * mon-fri", "timezone": "Asia/Tokyo"}, "0 9 * * mon-fri (Asia/Tokyo)"),
        ({"on": "folder", "path": "drop/", "pattern": "*.csv"}, "Watches drop/*.csv"),
        ({"on": "webhook"}, "Started by a webhook"),
    ],
)
def test_a_sound_trigger_says_on_its_card_what_starts_it(config, summary):
    assert not findings(**config)
    assert KIND.summary(TriggerConfig(**config)) == summary
