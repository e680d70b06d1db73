"""What an effect is given besides its request, and the limits that all effects keep."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from loomwire_engine.effects.connections import Connection, ConnectionType, S
from loomwire_engine.effects.servers import SshServer
from loomwire_engine.effects.watched import WatchedFiles
from loomwire_engine.values import parse_duration
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_i18n import Reason, Refusal

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 2**20
POLL_SECONDS = 0.05  # how soon a cancel is noticed


@dataclass(frozen=True)
class EffectContext:
    folder: Path  # the flow file's
    idempotency_key: str
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)  # those that this request holds
    servers: Mapping[str, SshServer] = field(default_factory=dict)
    connections: Mapping[str, Connection[Any]] = field(default_factory=dict)  # those that the node names
    cancelled: threading.Event = field(default_factory=threading.Event)
    in_doubt: bool = False  # an earlier attempt may have done the work
    watched: WatchedFiles = field(default_factory=WatchedFiles)
    withheld: tuple[str, ...] = ()  # variables of the environment that no command inherits
    hidden_before: Hidden = NOTHING  # by the run, before this step
    idempotent: bool = False  # the node's work may be done twice

    @property
    def hidden(self) -> Hidden:
        of_connections = (text for each in self.connections.values() for text in each.secret_texts)
        return NOTHING.with_secrets((*self.secrets.values(), *of_connections))

    def open(self, wanted: ConnectionType[S], name: str) -> Connection[S]:
        """The connection that one of the node's fields names."""
        found = self.connections[name]
        if found.type is not wanted:
            raise Refusal(Reason("connection_of_other_type", name=name, type=found.type.name, wanted=wanted.name))
        return found


def cancelled_in_time(target: str) -> Refusal:
    """For a cancel that came before anything was changed."""
    return Refusal(Reason("service_unavailable", target=target, detail=Reason("effect_cancelled")))


def timeout_of(request: Mapping[str, Any]) -> timedelta:
    timeout = parse_duration(request["timeout"])
    assert timeout is not None  # the kind wrote it
    return timeout
