"""Prepares a run's pending effect and performs it, for a worker and for the debugger alike."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from loomwire_engine.effects.connections import Connection
from loomwire_engine.effects.context import EffectContext, cancelled_in_time
from loomwire_engine.effects.secrets import read_secret
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Action, Effect, Failure, Result
from loomwire_engine.values.file_value import Interruption
from loomwire_engine.values.hidden import NOTHING
from loomwire_engine.values.json import files_in
from loomwire_engine.walk import Program, RunState, resolve_request
from loomwire_i18n import Reason, Refusal

ConnectionOpener = Callable[[str], Connection[Any]]

_LARGEST_LOGIN = 2**16  # bytes


def action_of(effect: Effect) -> Action[Any]:
    kind = KINDS[effect.kind]
    assert isinstance(kind, Action)
    return kind


def prepare(
    program: Program, state: RunState, masked: Effect, context: EffectContext, open_connection: ConnectionOpener
) -> tuple[Effect, EffectContext] | Failure:
    """Fills the secrets in, opens the node's connections, and completes the context. Neither may be stored."""
    assert state.pending
    node = program.nodes[state.pending.node]
    try:
        secrets = {name: read_secret(name) for name in node.secrets}
        connections = {name: open_connection(name) for name in node.kind.connections_in(node.node.config)}
    except Interruption:
        raise
    except Refusal as refusal:
        return Failure.of(refusal)
    effect = resolve_request(program, state, secrets) if secrets else masked
    if isinstance(effect, Failure):
        return replace(effect, hidden=NOTHING.with_secrets(secrets.values()))
    assert isinstance(effect, Effect)
    idempotent = action_of(effect).may_repeat(node.config)
    return effect, replace(
        context, secrets=secrets, connections=connections, hidden_before=state.hidden, idempotent=idempotent
    )


def perform(effect: Effect, context: EffectContext) -> Result | Failure:
    """Blocks until the work is done, has failed or is cancelled. The outcome is true, and says what to hide of it."""
    outcome = _attempt(effect, context)
    value = outcome.value if isinstance(outcome, Result) else outcome.data
    # A login may be answered under a type that makes it a file.
    files = (file for file in files_in(value) if file.size <= _LARGEST_LOGIN)
    said = [value, outcome.printed, *(file.read().decode(errors="replace") for file in files)]
    found = action_of(effect).credentials(effect.request, said)
    return replace(outcome, hidden=outcome.hidden.merged(context.hidden).with_texts(found))


def _attempt(effect: Effect, context: EffectContext) -> Result | Failure:
    if context.cancelled.is_set():
        return Failure.of(cancelled_in_time(effect.kind))
    try:
        outcome = action_of(effect).perform(effect.request, context)
    except Interruption:
        raise
    except Refusal as refusal:
        return Failure.of(refusal)
    except Exception as error:  # its text may hold a secret, so it must not travel on to a log
        return Failure.error(Reason("outcome_unknown", detail=f"{type(error).__name__}: {error}"))
    return outcome if isinstance(outcome, Result | Failure) else Result(outcome)
