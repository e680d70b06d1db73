"""What the inspector knows beyond the document: what the store holds, and the address of webhooks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from loomwire_editor.forms.connections.known import KnownConnections
from loomwire_engine.kinds.base import Suggested
from loomwire_engine.kinds.base.inputs import Input
from loomwire_engine.kinds.trigger import On

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session
    from loomwire_engine.runtime.triggers.forms import FormAddress


class FlowSignature(NamedTuple):
    """A published flow, as its callers see it."""

    description: str
    inputs: list[Input]
    faults: list[str]
    form: "FormAddress | None" = None
    is_public: bool = False


FlowSignatures = Mapping[str, FlowSignature]
StoredNames = Mapping[Suggested, list[str]]


@dataclass
class StoreInfo:
    published: FlowSignatures | None = None  # until the store has answered
    connections: KnownConnections | None = None
    listening: tuple[str, int] | None = None  # the host and port at which the window's worker takes webhooks
    names: StoredNames = field(default_factory=dict)


def read_names(session: "Session") -> StoredNames:
    """For a background thread."""
    return {Suggested.ACCOUNTS: [each.name for each in session.users.all()], Suggested.SECRETS: session.secrets.names()}


def read_published(session: "Session") -> FlowSignatures:
    """For a background thread."""
    signatures = {}
    for each in session.flows.all():
        form = session.flows.form_address(each.name) if each.trigger.on is On.FORM else None
        description = each.version.flow.description or ""
        signatures[each.name] = FlowSignature(description, each.inputs, each.faults, form, each.trigger.is_public)
    return signatures
