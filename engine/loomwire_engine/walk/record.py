"""All that a store has of a run: enough to walk it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from loomwire_engine.walk.entries import LedgerEntry
from loomwire_engine.walk.program import Program
from loomwire_engine.walk.state import RunState


class Restart(NamedTuple):
    """A state that no step made: the run's first, or the one in which a repair left it."""

    entries: int  # how many came before it
    program: Program
    state: RunState


@dataclass(frozen=True)
class RunRecord:
    program: Program  # the version that it is on now
    entries: Sequence[LedgerEntry]
    state: RunState  # the last one
    started_at: datetime
    restarts: Sequence[Restart] = ()  # none if it was never repaired
    masked: bool = False  # this machine lacks the key, so masks stand for the hidden values
    read_to: int = 0  # where in the ledger a later record of the run goes on
