"""Finds the kind that can have texts written over a connection, for the drafts of translators."""

from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import Any, Protocol, runtime_checkable

from loomwire_engine.connections.model import MODEL
from loomwire_engine.effects.connections import Connection
from loomwire_engine.kinds import KINDS
from loomwire_i18n import Reason, Refusal
from loomwire_i18n.translating.drafting import Ask


@runtime_checkable
class TextWriter(Protocol):
    def write_texts(
        self, connection: Connection[Any], cancelled: Event, system: str, prompt: str, names: Sequence[str]
    ) -> dict[str, str]: ...


def text_writer(connection: Connection[Any], cancelled: Event) -> Ask:
    for kind in KINDS.values():
        if any(field.connection is connection.type for field in kind.fields) and isinstance(kind, TextWriter):
            return partial(kind.write_texts, connection, cancelled)
    raise Refusal(
        Reason("connection_of_other_type", name=connection.name, type=connection.type.name, wanted=MODEL.name)
    )
