"""What a canvas shows of a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from loomwire_engine.walk.entries import StepStatus


@dataclass(frozen=True)
class RunMarks:
    statuses: Mapping[str, StepStatus] = field(default_factory=dict)
    taken: frozenset[tuple[str, str]] = frozenset()  # node, port
    rounds: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # by loop: the round shown, the rounds so far
    current: str | None = None
