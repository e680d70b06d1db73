"""The variables that a person changed in a resubmit that has no record, as in a store of schema 0002."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from loomwire_engine.debug.timeline import variables_of
from loomwire_engine.kinds.base import Action, Role
from loomwire_engine.values import Json
from loomwire_engine.walk import LedgerEntry, Program, RunState


def with_part(whole: Any, keys: Sequence[str | int], part: Json) -> Json:
    """A copy that shares all else, since earlier states hold the same value."""
    if not keys:
        return part
    made = whole.copy()
    made[keys[0]] = with_part(whole[keys[0]], keys[1:], part) if keys[1:] else part
    return made  # type: ignore[no-any-return]


def recover_changes(
    program: Program, failed: RunState, later: Sequence[LedgerEntry], last: RunState
) -> dict[str, Json]:
    """`later` is the ledger after the failure, and `last` the state that it leads to."""
    had = variables_of(program, failed)
    compiled_nodes = [program.nodes[node] for node in {entry.node for entry in later} if node in program.nodes]
    written = {
        slot.text
        for compiled in compiled_nodes
        for slot in compiled.kind.slots(compiled.node.config)
        if slot.role is Role.VARIABLE
    }
    # What no later step wrote is still as the resubmit left it.
    known = {name: value for name, value in last.variables.items() if name not in written}
    retried = later[0]
    compiled = program.nodes.get(retried.node)
    if compiled and not isinstance(compiled.kind, Action) and isinstance(retried.inputs, dict) and not retried.abridged:
        for path, read in compiled.reads.items():
            if read.name in had and path in retried.inputs:
                with suppress(LookupError, TypeError, AttributeError):  # the value was given another shape
                    known[read.name] = with_part(known.get(read.name, had[read.name]), read.keys, retried.inputs[path])
    return {name: value for name, value in known.items() if had.get(name, had) != value}
