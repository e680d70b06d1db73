"""What a node saw in a replayed run, for the previews of its settings."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.debug.replay import Replay
from loomwire_engine.debug.timeline import Timeline
from loomwire_engine.kinds.base import Action, When


class LoopRound(NamedTuple):
    loop: str
    rounds: tuple[int, ...]  # of the loops around it, and then its own
    visit: int  # of any step in it


class PreviewPoint(NamedTuple):
    visit: int | None  # none for a node that did not run, which sees the end of `around` or of the run
    around: LoopRound | None = None
    own: LoopRound | None = None  # of a loop


def scope_at(replay: Replay, point: PreviewPoint) -> MaskedScope:
    visit, around, own = point
    timeline = replay.timeline_around(visit)
    if visit and visit <= timeline.last.visits:
        masked_scope = _before(timeline, visit)
    else:
        masked_scope = _in_round(replay, around)[When.ROUND_END] if around else _at(timeline, timeline.end)
    if own:
        masked_scope.in_round = _in_round(replay, own)
    return masked_scope


def _at(timeline: Timeline, position: int) -> MaskedScope:
    """With the time of the step that follows."""
    state, now = timeline.state_at(position), timeline.moments[min(position + 1, timeline.end)].now
    return MaskedScope.at(timeline.program_at(position), state, now, timeline.last.hidden)


def _first_of(timeline: Timeline, visit: int) -> int:
    return min(bisect_left(timeline.moments, visit, key=lambda moment: moment.visits), timeline.end)


def _before(timeline: Timeline, visit: int) -> MaskedScope:
    """Its last attempt, if it was repaired."""
    first = _first_of(timeline, visit)
    for position in range(_first_of(timeline, visit + 1), first, -1):
        if timeline.moments[position].edited and (pending := (state := timeline.state_at(position)).pending):
            program = timeline.program_at(position)
            if pending.visit == visit and isinstance(program.nodes[pending.node].kind, Action):
                return MaskedScope.at(program, state, pending.visited_at, timeline.last.hidden)
            if pending.visit == visit:
                return _at(timeline, position)
    return _at(timeline, first - 1)


def _in_round(replay: Replay, of: LoopRound) -> dict[When, MaskedScope]:
    timeline = replay.timeline_around(of.visit, len(of.rounds))
    depth, inside = len(of.rounds), max(_first_of(timeline, of.visit) - 1, 0)

    def is_in(position: int) -> bool:
        same = timeline.moments[position].rounds[:depth] == of.rounds
        return same and timeline.loops_at(position)[depth - 1 : depth] == [of.loop]

    first = bisect_left(range(inside), True, key=is_in)
    last = max(bisect_left(range(timeline.end + 1), True, inside, key=lambda position: not is_in(position)) - 1, 0)
    # A round turns within the step that ends it, so no moment has its item beside the variables that it left.
    during, after = timeline.state_at(last), min(last + 1, timeline.end)
    ended = replace(during, loops=during.loops[:depth], variables=timeline.state_at(after).variables)
    program, hidden, moments = timeline.program_at(last), timeline.last.hidden, timeline.moments
    return {
        When.ROUND_START: MaskedScope.at(
            timeline.program_at(first), timeline.state_at(first), moments[first].now, hidden
        ),
        When.ROUND_END: MaskedScope.at(program, ended, moments[after].now, hidden),
    }
