"""Takes an action from its config to its outcome, with no walker."""

from datetime import UTC, datetime

from loomwire_engine.effects.context import EffectContext
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Failure, Here, Result
from loomwire_engine.performing import perform
from loomwire_engine.validation.config import parse_config
from tests.flows import flow, node

PATIENCE = 60  # seconds after which something that should happen at once is taken never to happen


class Given(Here):
    def __init__(self, **variables):
        super().__init__(datetime(2030, 1, 1, tzinfo=UTC))
        self.variables = variables

    def __getitem__(self, name):
        return self.variables[name]


def config_of(kind, **config):
    return KINDS[kind].model.model_validate(config)


def effect_of(kind, input=None, secrets=None, **config):
    return KINDS[kind].step(config_of(kind, **config), Given(input=input, secrets=secrets or {}))


def findings_of(kind, **config):
    """The code and the field of each."""
    (made,) = (each for each in flow("", node("it", kind, **config)).nodes if each.id == "it")
    return [(finding.reason.code, *finding.path) for finding in parse_config(made).findings]


def act(kind, home, input=None, secrets=None, around=None, **config):
    surroundings = EffectContext(home, "key-1", secrets or {}, **around or {})
    return perform(effect_of(kind, input, secrets, **config), surroundings)


def verdict(outcome):
    """Such as "fault http_status"."""
    return f"{outcome.kind} {outcome.code}" if isinstance(outcome, Failure) else "done"


def shown(outcome):
    """As a report would have it."""
    if isinstance(outcome, Failure):
        return outcome.masked(outcome.hidden)
    return Result(outcome.hidden.value(outcome.value))
