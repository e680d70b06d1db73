"""Asks a model for named texts outside any run, as the tools for translators do."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

from loomwire_engine.effects.connections import Connection
from loomwire_engine.effects.context import EffectContext
from loomwire_engine.kinds.base import Result
from loomwire_engine.kinds.model.perform import perform
from loomwire_i18n import Reason, Refusal
from loomwire_i18n.translating.drafting import AnswerUnusable

_ATTEMPTS = 3
_PAUSE, _LONGEST_PAUSE = timedelta(seconds=1), timedelta(minutes=1)
_PASSING = ("service_unavailable", "service_error")
_UNUSABLE = ("answer_cut_off", "model_refused")


def ask_for_texts(
    connection: Connection[Any], cancelled: Event, system: str, prompt: str, names: Sequence[str]
) -> dict[str, str]:
    """Raises `Refusal`. A service in passing trouble is asked again."""
    context = EffectContext(Path(), "", connections={connection.name: connection}, cancelled=cancelled)
    fields = [{"name": name} for name in names]
    request = {"connection": connection.name, "system": system, "prompt": prompt, "fields": fields, "timeout": "5m"}
    for attempt in count(1):
        if cancelled.is_set():
            break
        outcome: Any = perform(request, context)
        if isinstance(outcome, Result):
            answer: Any = outcome.value
            return {name: context.hidden.text(answer["fields"][name]) for name in names}
        reason = context.hidden.merged(outcome.hidden).reason(outcome.reason)
        if outcome.code == "answer_unfit":  # its details name fields that the translator never saw
            raise AnswerUnusable(Reason("draft_empty"))
        if outcome.code in _UNUSABLE:
            raise AnswerUnusable(reason)
        pause = outcome.retry_after or _PAUSE * attempt
        if outcome.code not in _PASSING or attempt == _ATTEMPTS or pause > _LONGEST_PAUSE:
            raise Refusal(reason)
        cancelled.wait(pause.total_seconds())
    raise Refusal(Reason("effect_cancelled"))
