"""What the walker reports: an entry for each attempt that has ended."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from loomwire_engine.kinds.base import Failure, LogLine, Notice
from loomwire_engine.values import Json


class StepStatus(StrEnum):
    DONE = "done"
    WAITING = "waiting"
    SKIPPED = "skipped"
    FAILED = "failed"
    CANCELLED = "cancelled"


@dataclass(slots=True)
class LedgerEntry:
    visit: int
    attempt: int
    node: str
    rounds: tuple[int, ...]
    status: StepStatus
    started_at: datetime
    ended_at: datetime | None
    port: str | None = None
    inputs: Json = None  # what its settings read, by path; for an action, its request
    result: Json = None
    answered: bool = False  # the result came from outside, so no replay could work it out again
    abridged: bool = False  # the store kept only the start of the inputs or the result
    failure: Failure | None = None
    missing: str | None = None  # the path that made a condition false
    log: LogLine | None = None
    notice: Notice | None = None
    sensitive: bool = False  # all of its inputs and its result are hidden
    visited_at: datetime | None = None  # of a first attempt that was put off
