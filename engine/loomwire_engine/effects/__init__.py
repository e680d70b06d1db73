"""The work that actions do outside Loomwire: HTTP requests, commands and files."""

from dataclasses import replace
from importlib import import_module

from loomwire_engine.effects.surroundings import Surroundings, cancelled_in_time
from loomwire_engine.kinds.base import Effect, Failure, Result
from loomwire_engine.values.credentials import credentials_in
from loomwire_engine.values.file_value import Interruption
from loomwire_i18n import Reason, Refusal

__all__ = ["Surroundings", "perform"]


def perform(effect: Effect, around: Surroundings) -> Result | Failure:
    """Blocks until the work is done, has failed or is cancelled. The outcome is true, and says what to hide of it."""
    outcome = _attempt(effect, around)
    found = credentials_in(outcome.value if isinstance(outcome, Result) else outcome.data)
    return replace(outcome, hidden=outcome.hidden.merged(around.hidden).with_texts(found))


def _attempt(effect: Effect, around: Surroundings) -> Result | Failure:
    if around.cancelled.is_set():
        return Failure.error(cancelled_in_time(effect.kind).reason)
    performer = import_module(f"{__name__}.{effect.kind}")
    try:
        outcome: Result | Failure = performer.perform(effect.request, around)
    except Interruption:
        raise
    except Refusal as refusal:
        return Failure.error(refusal.reason)
    except Exception as error:  # its text may hold a secret, so it must not travel on to a log
        return Failure.error(Reason("outcome_unknown", detail=f"{type(error).__name__}: {error}"))
    return outcome
