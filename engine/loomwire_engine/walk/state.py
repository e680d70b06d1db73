"""The state of a run between two steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from loomwire_engine.flow import WireKey
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.values import Json
from loomwire_engine.values.credentials import credentials_in
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_engine.walk.program import Program


class FrameKind(StrEnum):
    """What to do with a node on the stack: run it, pass over it, or end its loop's round."""

    RUN = "run"
    PASS = "pass"
    BEACON = "beacon"


# Python 3.11 looks a member up on its enum slowly, and every step needs these several times.
RUN, PASS, BEACON = FrameKind


class Frame(NamedTuple):
    node: str
    mark: FrameKind


@lru_cache(maxsize=50_000)
def _frame(node: str, mark: FrameKind) -> Frame:
    """Finding one takes a fraction of the time that making one does."""
    return Frame(node, mark)


_ROUND = attrgetter("round")


class WaitKind(StrEnum):
    TIME = "time"
    DECISION = "decision"
    EFFECT = "effect"  # its intent is on record, and its result not yet
    CALL = "call"  # for another run
    MEMORY = "memory"  # never stored: the commit that would store it answers it
    ATTEMPT = "attempt"  # the next attempt starts at `until`, or with none at once
    RATE = "rate"  # a loop's next round starts at `until`


# The waits that a request began, and that a `Result` or a `Failure` ends.
REQUESTED = (WaitKind.EFFECT, WaitKind.CALL, WaitKind.MEMORY)


class RunEnding(StrEnum):
    SUCCEEDED = "succeeded"
    FAULTED = "faulted"
    FAILED = "failed"


class PendingVisit(NamedTuple):
    """A visit that has begun and not ended."""

    node: str
    visit: int
    visited_at: datetime
    attempted_at: datetime
    attempt: int = 0  # the last one that was started
    earlier_attempts: int = 0  # those before the last resubmit
    wait: WaitKind = WaitKind.ATTEMPT
    until: datetime | None = None
    in_doubt: bool = False  # an earlier attempt may have done the work

    @property
    def ticket(self) -> str:
        """Names this wait, and no later one of the run."""
        return f"{self.visit}.{self.attempt}"


class LoopStart(NamedTuple):
    """What every round of a parallel loop starts from."""

    variables: dict[str, Json]
    items: list[Json]  # of the loops around it


class OpenLoop(NamedTuple):
    visit: PendingVisit
    rounds: int | None
    items: list[Json] | None
    error_before: Failure | None
    round: int = 0
    item: Json = None
    # Chunks that halve in length, so that adding an item copies and stores few of the earlier ones.
    collected: tuple[list[Json], ...] = ()
    weight: int = 0
    gap: timedelta | None = None  # of its `rate`
    next_start: datetime | None = None
    between: bool = False  # its latest round has ended, and the next has not begun
    parallel: bool = False
    start: LoopStart | None = None  # of a parallel loop whose rounds are walked in order
    # Of a parallel loop whose rounds have states of their own. `round` is then how many have begun.
    forked: bool = False  # they are under way
    unfinished: int = 0
    halted: bool = False  # a round has failed, so the others begin nothing more

    def with_collected(self, value: Json, weight: int) -> "OpenLoop":
        chunks = [*self.collected, [value]]
        while len(chunks) > 1 and len(chunks[-1]) >= len(chunks[-2]):
            chunks[-2:] = [chunks[-2] + chunks[-1]]
        return self._replace(collected=tuple(chunks), weight=self.weight + weight)


@dataclass(slots=True)
class RunState:
    """All that the walker needs to go on. It changes only its own copy, so an earlier state stays valid."""

    run: dict[str, Json]
    input: Json
    stack: list[Frame]
    arrivals: dict[str, tuple[int, int]]  # for nodes with wires still to come: how many were settled, how many taken
    variables: dict[str, Json]
    loops: list[OpenLoop]
    visits: int = 0
    error: Failure | None = None  # the one that led to the node in hand
    pending: PendingVisit | None = None
    declared: Result | None = None  # a person said that the failed step is done
    ending: RunEnding | None = None
    output: Json = None
    failure: Failure | None = None
    # For a node that is still to run, the failure that leads to it. For an open loop, the latest one of its round.
    errors: dict[str, Failure] = field(default_factory=dict)
    watched: dict[str, str] = field(default_factory=dict)  # the stamp of the file that started the run, by its path
    hidden: Hidden = NOTHING  # changes nothing that the run does
    # In a replay, by node and rounds: see `worded`.
    wordings: Mapping[tuple[str, tuple[int, ...]], Mapping[str, str]] = field(default_factory=dict)
    forks: bool = False  # its driver walks a parallel loop's rounds side by side; see `walk.parallel`
    floor: int = 0  # in the state of such a round: how many of `loops` are around it, its own included
    commits: int = 0  # while rounds are under way, so that no two continuations are alike
    only_first: bool = False  # when it is resubmitted, of several failed rounds only the earliest goes on

    def copy(self) -> "RunState":
        return RunState(
            self.run,
            self.input,
            self.stack.copy(),
            self.arrivals.copy(),
            self.variables.copy(),
            self.loops.copy(),
            self.visits,
            self.error,
            self.pending,
            self.declared,
            self.ending,
            self.output,
            self.failure,
            self.errors.copy(),
            self.watched,
            self.hidden,
            self.wordings,
            self.forks,
            self.floor,
            self.commits,
            self.only_first,
        )

    @property
    def rounds(self) -> tuple[int, ...]:
        return tuple(map(_ROUND, self.loops))

    @property
    def is_forked(self) -> bool:
        """Whether it waits for the rounds of its innermost loop."""
        return len(self.loops) > self.floor and self.loops[-1].forked

    def return_to(self, start: LoopStart) -> None:
        """Forgets all that a round of a parallel loop has set."""
        self.variables = start.variables.copy()
        for depth, item in enumerate(start.items):
            self.loops[depth] = self.loops[depth]._replace(item=item)

    @property
    def node(self) -> str | None:
        """Where the run is: the node in hand, or else the one whose turn it is."""
        if self.pending:
            return self.pending.node
        return self.stack[-1].node if self.stack else None

    def take_input(self, program: Program, given: Json) -> None:
        """Raises `Refusal` if the trigger does not take it."""
        self.input = admitted = program.trigger_config.admit(given)
        self.hidden = self.hidden.with_paths(program.sensitive_paths).with_texts(credentials_in(admitted))
        if self.hidden.paths and isinstance(admitted, dict):
            paths = self.hidden.paths
            self.hidden = self.hidden.with_all_of([item for key, item in admitted.items() if f"input.{key}" in paths])

    def set_by_hand(self, program: Program, name: str, value: Json) -> None:
        """`name` may be `input`. Raises `Refusal` if the trigger does not take that."""
        if name == "input":
            self.take_input(program, value)
        else:
            self.hidden = self.hidden.with_texts(credentials_in({name: value}))
            self.assign(program, name, value)

    def assign(self, program: Program, name: str, value: Json) -> None:
        """There is one namespace, so inside a loop its item's name means the item."""
        depth = len(self.loops)
        while depth:
            depth -= 1
            if program.nodes[self.loops[depth].visit.node].item_name == name:
                self.loops[depth] = self.loops[depth]._replace(item=value)
                return
        self.variables[name] = value

    def settle(self, program: Program, wires: list[WireKey], port: str | None) -> None:
        """Settles wires in order, those from `port` as taken, and pushes in reverse the nodes that this makes ready."""
        ready = []
        for wire in wires:
            node, is_taken = wire.target, wire.port == port
            target = program.nodes[node]
            settled, taken = self.arrivals.pop(node, (0, 0))
            settled, taken = settled + 1, taken + is_taken
            if self.error and is_taken:
                self.pass_error_to(node)
            if settled < target.incoming:
                self.arrivals[node] = (settled, taken)
            elif taken >= target.needs:
                ready.append(_frame(node, RUN))
            else:
                ready.append(_frame(node, PASS))
                self.errors.pop(node, None)
        self.stack += ready[::-1]

    def pass_error_to(self, node: str) -> None:
        """Where branches meet, the later failure counts."""
        other = self.errors.get(node)
        if self.error and (other is None or other.visit <= self.error.visit):
            self.errors[node] = self.error
