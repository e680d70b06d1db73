"""The state of one round of a parallel loop, and how it differs from the state that forked it, its owner.

A worker gives each round a state of its own, and the owner waits at the loop's beacon. The debugger and flow tests
walk the same rounds in order, in one state. Both come to the same result.
"""

from dataclasses import replace
from typing import NamedTuple

from loomwire_engine.values import Json
from loomwire_engine.walk.state import RunEnding, RunState


class RoundKey(NamedTuple):
    """Names a round within its run."""

    fork: str  # its owner's path, and then the visit of the loop, such as `3.2/17`
    number: int

    @property
    def path(self) -> str:
        return f"{self.fork}.{self.number}/"

    @property
    def owner(self) -> "RoundKey | None":
        """None for the run itself."""
        fork, _, number = self.fork.rpartition("/")[0].rpartition(".")
        return RoundKey(fork, int(number)) if fork else None

    @property
    def order(self) -> list[int]:
        """An owner comes before its rounds, and those in the order of the items."""
        return [int(part) for part in self.path[:-1].replace("/", ".").split(".")]


def fork_of(key: RoundKey | None, owner: RunState) -> str:
    return f"{key.path if key else ''}{owner.loops[-1].visit.visit}"


class RoundChanges(NamedTuple):
    """All that a round's state has beyond its owner's, which is all that a store needs to keep of it."""

    own: RunState  # with only the variables that it has set, and the loops that it has opened
    unset: list[str]
    items: dict[int, Json]  # those that it has set, by the depth of their loop


def round_state(owner: RunState, number: int) -> RunState:
    """As a round finds things, before its first node is on the stack."""
    loop = owner.loops[-1]
    assert loop.items
    loops = [*owner.loops[:-1], loop._replace(round=number, item=loop.items[number - 1], forked=False)]
    state = RunState(owner.run, owner.input, [], {}, owner.variables.copy(), loops, owner.visits)
    state.watched, state.hidden, state.forks, state.floor = owner.watched, owner.hidden, True, len(loops)
    return state


def changes_of(state: RunState, owner: RunState) -> RoundChanges:
    found = round_state(owner, state.loops[state.floor - 1].round)
    before = found.variables
    variables = {name: value for name, value in state.variables.items() if before.get(name, before) is not value}
    own = replace(state, run={}, input=None, variables=variables, loops=state.loops[state.floor :], watched={})
    items = {at: state.loops[at].item for at, loop in enumerate(found.loops) if state.loops[at].item is not loop.item}
    return RoundChanges(own, sorted(before.keys() - state.variables.keys()), items)


def with_changes(owner: RunState, number: int, changes: RoundChanges) -> RunState:
    found, own = round_state(owner, number), changes.own
    variables = {name: value for name, value in found.variables.items() if name not in changes.unset} | own.variables
    loops = [loop._replace(item=changes.items.get(at, loop.item)) for at, loop in enumerate(found.loops)]
    return replace(
        own,
        run=found.run,
        input=found.input,
        variables=variables,
        loops=loops + own.loops,
        visits=found.visits,
        watched=found.watched,
        hidden=found.hidden,
        forks=True,
        floor=found.floor,
    )


def has_collected(state: RunState) -> bool:
    """Whether a round has come to its end. Its `output` then lists what it adds to the loop's result."""
    return state.ending is RunEnding.SUCCEEDED
