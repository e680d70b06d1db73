"""Puts the replayed rounds of parallel loops on one timeline, in the order of the items.

Its states are those that the debugger would have made, so a new future can start from any of them.
"""

from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

from loomwire_engine.debug.state_replay import ForkReplay, StateReplay, loop_place
from loomwire_engine.debug.timeline import Timeline, TimelineMoment
from loomwire_engine.expressions import weigh
from loomwire_engine.kinds.base import Failure
from loomwire_engine.walk import LedgerEntry, PendingVisit, Program, RunEnding, RunState, Transition, WaitKind
from loomwire_engine.walk.parallel import has_collected
from loomwire_engine.walk.state import Frame, FrameKind, LoopStart, OpenLoop


def in_order(whole: StateReplay) -> tuple[Timeline, int]:
    """With the position of the run's failure, or else of its end."""
    order = _Ordering(whole.timeline)
    stand = order.add(whole, is_over=False)
    timeline = order.finish(stand)
    timeline.hide(whole.timeline.last.hidden)
    return timeline, stand.position if stand and stand.ending is RunEnding.FAILED else timeline.end


class _Stand(NamedTuple):
    """Where a state that has not collected was left."""

    position: int
    ending: RunEnding | None


class _Held(NamedTuple):
    """A moment that may yet be joined with the next, since in order a step goes on until a node is to run."""

    moment: TimelineMoment
    program: Program
    state: RunState | None  # none at a fork or at a round's end, where a walk in order never stops


class _Ordering:
    def __init__(self, own: Timeline) -> None:
        first = replace(own.state_at(0), forks=False)
        self.timeline = Timeline(own.program_at(0), first, own.moments[0].now)
        self._held: _Held | None = None
        self._visits = 0
        self._numbers = [(0, 0)]  # of the visits that led to the round in hand: as stored, and in order
        self._gathered: list[OpenLoop] = []  # the parallel loops around it, with what earlier rounds collected

    def add(self, replayed: StateReplay, *, is_over: bool) -> _Stand | None:
        """`is_over` says that a loop around it has ended, which makes the rounds after a failed one moot."""
        source, owners, known = replayed.timeline, replayed.owners[0], len(self._numbers)
        stand, fork, state = None, None, source.state_at(0)
        for position, moment in enumerate(source.moments):
            state, program = source.state_at(position), source.program_at(position)
            owners = replayed.owners.get(position, owners)
            if fork and _fork_in(replayed, state) is fork and not state.declared:
                continue  # its rounds show the failure and the repair
            if moment.counted is not None and moment.visits > moment.counted:
                self._visits += 1
                self._numbers.append((moment.visits, self._visits))
            has_joined, fork, stand = fork is not None, _fork_in(replayed, state) if state.is_forked else None, None
            if fork or (state.floor and has_collected(state)):
                self._hold(moment, program, None, joins=has_joined)
            elif position and not (has_joined or moment.edited or state.ending) and self._can_step(program):
                self._flush()
                self.timeline.extend(moment.now, moment.answer)
            elif position or state.floor:
                self._hold(moment, program, self._as_one(owners, state), joins=has_joined and not moment.edited)
            if fork:
                stays = _fork_in(replayed, source.last) is fork and not source.last.declared
                stand = self._add_rounds(fork, replayed, is_over=is_over or not stays)
        del self._numbers[known:]
        if fork:
            return stand
        return None if state.floor and has_collected(state) else self._stand(state)

    def finish(self, stand: _Stand | None) -> Timeline:
        """The run goes on from where it stands, and not from its last round."""
        timeline = self.timeline
        if self._held and self._held.state:
            self._flush()
        if stand and (self._held or stand.position != timeline.end):
            moment = timeline.moments[stand.position]._replace(entries=(), answer=None, edited=False)
            state = replace(timeline.state_at(stand.position), visits=self._visits)
            self._hold(moment, timeline.program_at(stand.position), state, joins=False)
            self._flush()
        return timeline

    def _add_rounds(self, fork: ForkReplay, owner: StateReplay, *, is_over: bool) -> _Stand | None:
        """Gives where the earliest round stands that failed, or else the earliest unfinished one."""
        stands, last = list[_Stand](), owner.timeline.last
        self._gathered.append(fork.points[0].owners[-1].loops[-1])
        for each in fork.begun():
            stand, ended = self.add(each, is_over=is_over), each.timeline.last
            loop = self._gathered[-1]._replace(round=self._gathered[-1].round + 1)
            for value in ended.output if not stand and isinstance(ended.output, list) else ():
                loop = loop.with_collected(value, weigh(value))
            self._gathered[-1] = loop
            if stand:
                stands.append(stand)
            if is_over and stand and ended.ending:
                break
        if not stands and _fork_in(owner, last) is fork and not last.declared:
            stands.append(self._add_between_rounds(owner))
        self._gathered.pop()
        return next((each for each in stands if each.ending), stands[0] if stands else None)

    def _add_between_rounds(self, owner: StateReplay) -> _Stand:
        """All rounds that have begun have collected, and the loop has not ended."""
        source = owner.timeline
        state = self._as_one(next(reversed(owner.owners.values())), source.last)
        state.loops[-1] = loop = state.loops[-1]._replace(round=self._gathered[-1].round, between=True)
        if not state.ending:
            state.pending = loop.visit._replace(wait=WaitKind.RATE)
        now = (self._held.moment if self._held else self.timeline.moments[-1]).now
        self._hold(TimelineMoment(None, (), 0, now, resting=False), source.program, state, joins=False)
        return self._stand(state)

    def _stand(self, state: RunState) -> _Stand:
        return _Stand(self.timeline.end + bool(self._held), state.ending)

    def _can_step(self, program: Program) -> bool:
        """An early visit of a late round may get a number beyond the limit that it ran under."""
        return self._visits < program.limits.visits

    def _hold(self, moment: TimelineMoment, program: Program, state: RunState | None, *, joins: bool) -> None:
        moment, held = moment._replace(entries=tuple(map(self._renumbered, moment.entries))), self._held
        if held and (held.state is None or (joins and held.state.ending)):
            moment = moment._replace(
                entries=held.moment.entries + moment.entries,
                answer=held.moment.answer,
                now=moment.now if joins else held.moment.now,
            )
        else:
            self._flush()
        self._held = _Held(moment, program, state)

    def _flush(self) -> None:
        if self._held and (state := self._held.state):
            moment = self._held.moment
            made = Transition(state, list(moment.entries), moment.request)
            self.timeline.jump(made, moment.now, moment.answer, self._held.program, edited=moment.edited)
        self._held = None

    def _as_one(self, owners: tuple[RunState, ...], state: RunState) -> RunState:
        """Grafts the state of a round onto those of its owners."""
        made = replace(state.copy(), stack=[], arrivals={}, errors={}, loops=[], visits=self._visits)
        made.forks, made.floor, gathered = False, 0, iter(self._gathered)
        for each in (*owners, state):
            beacon = each.stack.index(Frame(made.loops[-1].visit.node, FrameKind.BEACON)) if each.floor else -1
            made.stack += each.stack[beacon + 1 :]
            made.arrivals |= each.arrivals
            made.errors |= {node: self._reordered(failure) for node, failure in each.errors.items()}
            around = zip(made.loops, each.loops, strict=False)
            made.loops = [loop._replace(round=seen.round, item=seen.item) for loop, seen in around]
            made.loops += [self._own_loop(loop) for loop in each.loops[each.floor :]]
            if len(each.loops) > each.floor and (loop := made.loops[-1]).parallel:
                start, so_far = LoopStart(each.variables, [it.item for it in each.loops[:-1]]), next(gathered, loop)
                made.loops[-1] = loop._replace(start=start, collected=so_far.collected, weight=so_far.weight)
        made.error = state.error and self._reordered(state.error)
        made.pending = state.pending and self._visit(state.pending)
        return made

    def _own_loop(self, loop: OpenLoop) -> OpenLoop:
        before = loop.error_before and self._reordered(loop.error_before)
        return loop._replace(
            visit=self._visit(loop.visit), error_before=before, forked=False, unfinished=0, halted=False
        )

    def _number(self, stored: int) -> int:
        return self._numbers[bisect_right(self._numbers, stored, key=lambda pair: pair[0]) - 1][1]

    def _visit(self, visit: PendingVisit) -> PendingVisit:
        return visit._replace(visit=self._number(visit.visit))

    def _reordered(self, failure: Failure) -> Failure:
        return replace(failure, visit=self._number(failure.visit))

    def _renumbered(self, entry: LedgerEntry) -> LedgerEntry:
        return replace(entry, visit=self._number(entry.visit))


def _fork_in(replayed: StateReplay, state: RunState) -> ForkReplay | None:
    """That of its innermost loop."""
    return replayed.forks.get(loop_place(state)) if len(state.loops) > state.floor else None
