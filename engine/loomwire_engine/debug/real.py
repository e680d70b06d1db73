"""An action that the tester wants done for real."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

from loomwire_engine import effects
from loomwire_engine.effects.secrets import read_secret
from loomwire_engine.effects.servers import Server
from loomwire_engine.kinds.base import Ask, Effect, Failure, Result
from loomwire_engine.values.hidden import NOTHING
from loomwire_engine.walk import Program, State, resolve_effect
from loomwire_i18n import Refusal


def can_perform(request: Ask | Effect) -> bool:
    return isinstance(request, Effect) and find_spec(f"{effects.__name__}.{request.kind}") is not None


def perform_pending(
    program: Program,
    state: State,
    folder: Path,
    servers: Mapping[str, Server],
    withheld: tuple[str, ...],
    cancelled: threading.Event,
) -> Result | Failure:
    """Blocks. Each call is a request of its own to the other side, because the tester asked for it.

    `withheld` are the variables of the environment that a command must not inherit.
    """
    assert state.pending
    try:
        secrets = {name: read_secret(name) for name in program.places[state.pending.node].secrets}
    except Refusal as refusal:
        return Failure.error(refusal.reason)
    effect = resolve_effect(program, state, secrets)
    if isinstance(effect, Failure):
        return replace(effect, hidden=NOTHING.with_secrets(secrets.values()))
    assert isinstance(effect, Effect)
    around = effects.Surroundings(folder, uuid4().hex, secrets, servers, cancelled)
    return effects.perform(effect, replace(around, withheld=withheld, hidden_before=state.hidden))
