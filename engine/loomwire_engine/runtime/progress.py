"""How far a run's parallel loops have come, worked out from their unfinished rounds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from loomwire_engine.store.rounds import RoundRow
from loomwire_engine.store.statuses import RoundPhase, RoundStatus, RunStatus
from loomwire_engine.walk import RunState
from loomwire_engine.walk.parallel import RoundKey
from loomwire_i18n import tr


class OpenRound(NamedTuple):
    """An unfinished round of a parallel loop. The last of its state's first `floor` loops is that loop."""

    row: RoundRow
    state: RunState


@dataclass(frozen=True)
class LoopProgress:
    """One visit of a parallel loop whose rounds have begun, and have not all ended."""

    owner: RunState  # whose innermost loop it is
    states: Mapping[int, RunState]  # of the unfinished rounds, by number
    numbers: Mapping[RoundPhase, Sequence[int]]  # ascending. What was cancelled or has not begun is in none.

    @property
    def node(self) -> str:
        return self.owner.loops[-1].visit.node

    @property
    def counts(self) -> dict[str, int]:
        phases = {phase.value: len(numbers) for phase, numbers in self.numbers.items()}
        return {"total": self.owner.loops[-1].rounds or 0, **phases}

    def sentence(self, title: str) -> str:
        return tr("run.rounds", node=title, **self.counts)

    def to_json(self) -> dict[str, Any]:
        return {"node": self.node, "rounds": list(self.owner.rounds[:-1]), **self.counts}


def progress_of(whole: RunState, rounds: Sequence[OpenRound], status: RunStatus) -> dict[int, LoopProgress]:
    """By the visit of each loop, an outer one before those in its rounds."""
    inside: dict[RoundKey | None, list[OpenRound]] = defaultdict(list)
    running: set[RoundKey | None] = set()
    for each in reversed(rounds):  # a round is running if one inside it is
        inside[owner := each.row.key.owner].append(each)
        if each.row.key in running or _is_running(each.row.status, status):
            running |= {each.row.key, owner}
    found = {}
    for key, state in [(None, whole), *((each.row.key, each.state) for each in rounds)]:
        loop = state.loops[-1] if len(state.loops) > state.floor else None
        if loop is None or not (loop.parallel and loop.round):
            continue
        own = {each.row.key.number: each for each in reversed(inside[key])}
        numbers: dict[RoundPhase, list[int]] = {phase: [] for phase in RoundPhase}
        for number in range(1, loop.round + 1):
            row = own[number].row if number in own else None
            if row is None:
                numbers[RoundPhase.DONE].append(number)
            elif row.status is RoundStatus.FAILED:
                numbers[RoundPhase.FAILED].append(number)
            elif status is not RunStatus.CANCELLED:
                numbers[RoundPhase.RUNNING if row.key in running else RoundPhase.WAITING].append(number)
        found[loop.visit.visit] = LoopProgress(state, {number: each.state for number, each in own.items()}, numbers)
    return found


def _is_running(status: RoundStatus, run: RunStatus) -> bool:
    return run is RunStatus.RUNNING and status in (RoundStatus.READY, RoundStatus.ACTING)
