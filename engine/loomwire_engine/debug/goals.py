"""How far the debugger is to go. A goal is asked at each moment that the run comes to."""

from collections.abc import Callable

from loomwire_engine.debug.timeline import Snapshot

Goal = Callable[[Snapshot], bool]


def into() -> Goal:
    """One visit. It stops inside an action or an approval, where the answer can be seen and changed."""
    return lambda moment: moment.resting or moment.request is not None


def over(here: Snapshot) -> Goal:
    """One visit, and for a loop all of its rounds."""
    return lambda moment: moment.resting and len(moment.rounds) <= len(here.rounds)


def out(here: Snapshot) -> Goal:
    return lambda moment: moment.resting and len(moment.rounds) < len(here.rounds)


def next_round(here: Snapshot) -> Goal:
    depth = len(here.rounds)
    if not depth:
        return lambda moment: moment.resting and bool(moment.rounds)
    return lambda moment: moment.resting and moment.rounds[:depth] != here.rounds


def round_of(rounds: tuple[int, ...]) -> Goal:
    """A later round of a loop that is open, or else the first step after that loop."""
    depth = len(rounds)
    return lambda moment: moment.resting and (len(moment.rounds) < depth or moment.rounds[:depth] >= rounds)


def node(name: str, rounds: tuple[int, ...] | None = None) -> Goal:
    return lambda moment: moment.resting and moment.node == name and rounds in (None, moment.rounds)


def end() -> Goal:
    return lambda moment: False
