"""The work that actions do outside Loomwire: HTTP requests, commands and files."""

from importlib import import_module

from loomwire_engine.effects.blanking import blank_outcome
from loomwire_engine.effects.surroundings import Surroundings, cancelled_in_time
from loomwire_engine.kinds.base import Effect, Failure, Result
from loomwire_i18n import Reason, Refusal

__all__ = ["Surroundings", "perform"]


def perform(effect: Effect, around: Surroundings) -> Result | Failure:
    """Blocks until the work is done, has failed or is cancelled. What it gives holds no secret."""
    return blank_outcome(_attempt(effect, around), around.secrets.values())


def _attempt(effect: Effect, around: Surroundings) -> Result | Failure:
    if around.cancelled.is_set():
        return Failure.error(cancelled_in_time(effect.kind).reason)
    performer = import_module(f"{__name__}.{effect.kind}")
    try:
        outcome: Result | Failure = performer.perform(effect.request, around)
    except Refusal as refusal:
        return Failure.error(refusal.reason)
    except Exception as error:  # its text may hold a secret, so it must not travel on to a log
        return Failure.error(Reason("outcome_unknown", detail=f"{type(error).__name__}: {error}"))
    return outcome
