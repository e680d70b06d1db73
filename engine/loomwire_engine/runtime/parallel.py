"""Walks the rounds of a run's parallel loops side by side, under the run's one claim.

One thread takes all steps and makes all commits, so rounds share commits and need no locks. Only effects have threads.
A round that waits is a row, and nothing else.
"""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.effects.context import EffectContext
from loomwire_engine.kinds.base import Answer, Effect, Failure, Request
from loomwire_engine.kinds.base.memory import MemoryRequest
from loomwire_engine.performing import perform
from loomwire_engine.runtime import calling
from loomwire_engine.runtime.endings import attempts_made
from loomwire_engine.runtime.slots import SlotRequest, Slots
from loomwire_engine.runtime.steps import BATCH_SECONDS, POLL_SECONDS, StepRunner, Track
from loomwire_engine.store import calls, rounds
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.queue import ClaimLost
from loomwire_engine.store.rounds import RoundRow
from loomwire_engine.store.statuses import RoundStatus
from loomwire_engine.values import Json, stored_json
from loomwire_engine.walk import RunEnding, RunState, WaitKind, withhold_request
from loomwire_engine.walk.parallel import RoundKey, fork_of, has_collected
from loomwire_engine.walk.walker import fork_round, join_rounds

LOADED_AT_ONCE = 200


class _Launch(NamedTuple):
    track: Track
    effect: Effect
    context: EffectContext
    slot: SlotRequest


class _Rest(NamedTuple):
    """What a round that cannot move waits for."""

    until: datetime | None = None
    awaits: int | None = None


class RoundScheduler:
    def __init__(self, steps: StepRunner, slots: Slots) -> None:
        self._steps, self._slots, self._main = steps, slots, steps.main
        self._loaded: dict[RoundKey, Track] = {}  # those that can move, and owners
        self._resting: dict[Track, _Rest] = {}
        self._changed: dict[Track, None] = {}  # since the last commit
        # A track that can move is in one of these, or its effect is under way.
        self._ready: deque[Track] = deque()
        self._wanting_slot: deque[Track] = deque()
        self._launches: list[_Launch] = []  # their intents await the next commit
        self._calling: list[Track] = []  # as do theirs
        self._remembering: dict[Track, MemoryRequest] = {}  # the next commit answers them
        self._under_way: dict[Track, threading.Thread] = {}
        self._answers: deque[tuple[_Launch, Answer | BaseException]] = deque()
        self._joining: dict[Track, None] = {}  # owners whose rounds may all have come to rest
        self._slot: SlotRequest | None = None
        self._missing_key: KeyMissing | None = None  # raised once the effects under way have been recorded
        self._news = threading.Event()
        self._looked_at, self._is_hinted = 0.0, False

    def run(self) -> bool:
        """Until the run's own loop has ended, or nothing can move. Gives whether it then has to wait."""
        try:
            self._load_due(LOADED_AT_ONCE)
            self._ready.append(self._main)  # last, so that resubmitted steps come before new rounds
            while self._turn():
                pass
            if self._missing_key:
                raise self._missing_key
        except BaseException:
            self._steps.lost.set()  # their answers could not be recorded
            for thread in self._under_way.values():
                thread.join()
            raise
        finally:
            for slot in filter(None, (self._slot, *(launch.slot for launch in self._launches))):
                self._slots.release(slot)
        self._hand_over_rounds()
        rest = self._resting.get(self._main)
        self._steps.writer.next_start = rest.until if rest else None
        return self._main.state.is_forked and rest is not None and not self._joining

    def _turn(self) -> bool:
        steps = self._steps
        self._news.clear()
        if steps.lost.is_set():
            raise ClaimLost
        self._take_answers()
        if self._may_run():
            self._walk()
        if self._changed or self._is_hinted:
            self._commit()
        if not self._may_move():
            return self._wait()
        if self._join():
            return self._main.state.is_forked and not self._main.state.ending
        queued = len(self._ready) + len(self._wanting_slot)
        is_idle = not (queued or self._under_way)
        if is_idle or (queued < LOADED_AT_ONCE and time.monotonic() - self._looked_at >= POLL_SECONDS):
            self._load_due(LOADED_AT_ONCE + queued + len(self._under_way))
        return bool(self._ready or self._changed or self._is_hinted) or self._wait()

    def _may_run(self) -> bool:
        return self._steps.may_run() and not self._missing_key

    def _may_move(self) -> bool:
        """A step that a paused run is allowed is spoken for as soon as its action begins."""
        controls, begun = self._steps.writer.controls, len(self._launches) + len(self._under_way)
        return self._may_run() and not (controls.paused and begun + len(self._remembering) >= controls.steps)

    def _wait(self) -> bool:
        """For an answer, a slot or the rate. False if the first two cannot come."""
        if not (self._under_way or (self._wanting_slot and self._may_run())):
            return False
        rest, seconds = self._resting.get(self._main), POLL_SECONDS
        if rest and rest.until and self._may_move():
            seconds = min(seconds, (rest.until - self._steps.writer.now()).total_seconds())
        self._news.wait(max(seconds, 0.001))
        return True

    # Steps

    def _walk(self) -> None:
        writer, rest = self._steps.writer, self._resting.get(self._main)
        if rest and rest.until and rest.until <= writer.now():
            self._wake(self._main)
        give_way = time.monotonic() + BATCH_SECONDS
        while self._may_move() and time.monotonic() < give_way:
            waited = self._wanting_slot and self._wanting_slot[0]
            if waited and (waited.state.is_forked or self._is_held(waited) or self._has_slot()):
                self._move(self._wanting_slot.popleft(), has_waited=True)
            elif self._ready:
                self._move(self._ready.popleft(), has_waited=False)
            else:
                break
        if self._slot and not self._wanting_slot:
            self._slots.release(self._slot)
            self._slot = None

    def _move(self, track: Track, *, has_waited: bool) -> None:
        """One step, after which the track is queued again, rests or has ended."""
        steps, state = self._steps, track.state
        self._changed[track] = None
        if state.ending:
            self._end(track)
            return
        if state.is_forked:
            self._fork(track, has_waited=has_waited)
            return
        pending = None if state.declared else state.pending
        is_acting = pending and pending.wait in (WaitKind.EFFECT, WaitKind.CALL)
        if self._is_held(track) and not (is_acting or state.declared):
            self._rest(track, _Rest(None, self._awaited_visit(track)))
            return
        answer = pending and steps.answer(track, pending)
        if pending and answer is None:
            self._rest(track, _Rest(pending.until, self._awaited_visit(track)))
            return
        request = steps.step(track, answer).request
        if isinstance(request, Effect):
            self._begin_effect(track, request, has_waited=has_waited)
        elif isinstance(request, MemoryRequest):
            self._remembering[track] = request
        elif isinstance(request, Request):
            steps.call(track, request)
            self._calling.append(track)
        elif request:
            self._rest(track, _Rest(request.deadline, self._awaited_visit(track)))
        else:
            self._ready.appendleft(track)

    def _fork(self, owner: Track, *, has_waited: bool) -> None:
        steps, loop = self._steps, owner.state.loops[-1]
        now, room = steps.writer.now(), steps.program.nodes[loop.visit.node].rounds_at_once
        if loop.halted or (loop.round == loop.rounds and not loop.unfinished):
            self._rest(owner, _Rest())
            self._joining[owner] = None
        elif loop.round == loop.rounds or loop.unfinished >= room or self._is_held(owner):
            self._rest(owner, _Rest())
        elif loop.next_start and loop.next_start > now:
            self._rest(owner, _Rest(loop.next_start))
        elif self._wanting_slot and not has_waited:  # or "all" would begin every round, only to have it wait
            self._wanting_slot.append(owner)
        else:
            owner.state, first = fork_round(steps.program, steps.state_of(owner), now)
            self._main.state.hidden = first.hidden
            key = RoundKey(fork_of(owner.key, owner.state), loop.round + 1)
            self._loaded[key] = begun = Track(first, key, owner)
            self._changed[begun] = None
            self._ready.appendleft(begun)
            self._ready.append(owner)

    def _end(self, track: Track) -> None:
        owner = track.owner
        assert owner
        loop = owner.state.loops[-1]
        if has_collected(track.state):
            owner.state.loops[-1] = loop._replace(unfinished=loop.unfinished - 1)
        else:
            owner.state.loops[-1] = loop._replace(halted=True)
        self._changed[owner] = None
        self._rest(track, _Rest())
        self._wake(owner)

    def _rest(self, track: Track, rest: _Rest) -> None:
        self._resting[track] = rest
        for owner in _owners(track):
            if owner.state.is_forked and owner.state.loops[-1].halted:
                self._joining[owner] = self._changed[owner] = None

    def _wake(self, track: Track) -> None:
        if self._resting.pop(track, None) is not None:
            self._ready.append(track)

    def _is_held(self, track: Track) -> bool:
        """Whether another round has failed, so that this one begins nothing more."""
        return any(owner.state.loops[-1].halted for owner in _owners(track))

    def _awaited_visit(self, track: Track) -> int | None:
        steps, pending = self._steps, track.state.pending
        if pending and pending.wait is WaitKind.CALL:
            with steps.store.read() as connection:
                origin = calls.origin_of(
                    connection, calling.called_run(connection, steps.run.id, steps.program, track.state)
                )
            return origin.visit if origin else None
        return pending.visit if pending and pending.wait is WaitKind.DECISION else None

    # Effects

    def _has_slot(self) -> bool:
        self._slot = self._slot or self._slots.request(self._news.set)
        return self._slot.granted

    def _begin_effect(self, track: Track, masked: Effect, *, has_waited: bool) -> None:
        if (self._wanting_slot and not has_waited) or not self._has_slot():
            track.state = withhold_request(track.state)
            self._wanting_slot.append(track)
            return
        if has_waited and track.owner and (loop := track.owner.state.loops[-1]).gap:
            # Or the next round would act right after this one, which the lack of a slot has made late.
            track.owner.state.loops[-1] = loop._replace(next_start=self._steps.writer.now() + loop.gap)
            self._changed[track.owner] = None
        try:
            prepared = self._steps.prepare(track, masked)
        except KeyMissing as missing:
            self._missing_key, track.state = missing, withhold_request(track.state)
            return
        if isinstance(prepared, Failure):
            self._steps.step(track, prepared)
            self._ready.appendleft(track)
        else:
            assert self._slot
            self._launches.append(_Launch(track, *prepared, self._slot))
            self._slot = None

    def _launch(self) -> None:
        while self._launches:
            launch = self._launches.pop(0)
            if self._steps.may_run() and not self._is_held(launch.track):
                self._under_way[launch.track] = thread = threading.Thread(
                    target=partial(self._perform, launch), daemon=True
                )
                thread.start()
            else:
                self._slots.release(launch.slot)
                launch.track.state = withhold_request(launch.track.state)
                self._changed[launch.track] = None
                self._ready.append(launch.track)

    def _perform(self, launch: _Launch) -> None:
        try:
            self._answers.append((launch, perform(launch.effect, launch.context)))
        except BaseException as error:
            self._answers.append((launch, error))
        finally:
            self._slots.release(launch.slot)
            self._news.set()

    def _take_answers(self) -> None:
        while self._answers:
            launch, answer = self._answers.popleft()
            track = launch.track
            del self._under_way[track]
            if isinstance(answer, BaseException):
                raise answer
            self._steps.finish_effect(track, launch.context, answer)
            self._changed[track] = None
            if track.state.ending:  # at once, so that no round begins after a failure
                self._end(track)
            else:
                self._ready.appendleft(track)

    # The store

    def _commit(self) -> None:
        asked = self._take_memory_requests()
        self._hand_over_rounds()
        if asked:
            self._steps.remember(asked, partial(self._hand_over, asked))
            self._steps.confirm_claim()
            self._ready.extendleft(reversed(asked))  # first, so that no round begins after one of them has failed
        else:
            self._steps.commit_intent()
        self._is_hinted = False
        self._launch()
        self._ready += self._calling
        self._calling = []

    def _take_memory_requests(self) -> dict[Track, MemoryRequest]:
        """Less those of rounds that begin nothing more, which would use up items and never handle them."""
        asked, self._remembering = self._remembering, {}
        for track in list(asked):
            if self._is_held(track):
                del asked[track]
                track.state = withhold_request(track.state)
                self._ready.append(track)
            else:
                del self._changed[track]  # its row is made once it has its answer
        return asked

    def _hand_over_rounds(self) -> None:
        self._hand_over(self._changed)
        self._changed = {}

    def _hand_over(self, changed: Iterable[Track]) -> None:
        """Gives their rows to the writer, and forgets those that rest."""
        steps, rows = self._steps, []
        steps.stored.hide(self._main.state.hidden)
        for track in changed:
            if track.key and track.owner:
                rows.append(self._row(track, track.key, track.owner))
                if track in self._resting and not track.state.is_forked:
                    del self._resting[track], self._loaded[track.key]
        steps.writer.add_rounds(rows)

    def _row(self, track: Track, key: RoundKey, owner: Track) -> RoundRow:
        steps, rest = self._steps, self._resting.get(track)
        state = steps.state_of(track)
        if rest and has_collected(state):
            return RoundRow(key, RoundStatus.DONE, stored_json(steps.stored.keep(state.output)))
        # An owner stays due until it has looked at its rounds, so that the next worker does if this one dies.
        until, awaits = rest if rest and track not in self._joining else (steps.writer.now(), None)
        return RoundRow(
            key,
            _round_status(state, is_resting=rest is not None),
            steps.stored.keep_round(state, owner.state),
            until,
            awaits,
        )

    def _load_due(self, limit: int) -> None:
        steps, self._looked_at = self._steps, time.monotonic()
        with steps.store.read() as connection:
            self._is_hinted = rounds.has_hints(connection, steps.run.id)  # the next commit takes them
            due = rounds.due(connection, steps.run.id, limit)
            for row in sorted(due, key=lambda row: (-row.key.fork.count("/"), row.key.order)):  # owners last
                track = self._load(connection, row.key, row)
                track.skip_wait = row.skip_wait
                self._wake(track)

    def _load(self, connection: sa.Connection, key: RoundKey, row: RoundRow | None = None) -> Track:
        if key not in self._loaded:
            owner = self._load(connection, key.owner) if key.owner else self._main
            row = row or rounds.get(connection, self._steps.run.id, key)
            state = self._steps.stored.load_round(connection, owner.state, key.number, row.state)
            self._loaded[key] = track = Track(state, key, owner)
            self._resting[track] = _Rest(row.wake_at, row.awaits)
        return self._loaded[key]

    def _join(self) -> bool:
        """Ends the loops whose rounds have come to rest, the deepest first. Gives whether there were any."""
        if not self._joining or self._changed:
            return False
        depth = max(len(owner.state.loops) for owner in self._joining)
        with self._steps.store.read() as connection:
            for owner in [each for each in self._joining if len(each.state.loops) == depth]:
                del self._joining[owner]
                if owner.state.is_forked:
                    self._changed[owner] = None
                    if (ended := self._outcome(connection, owner)) is not None:
                        self._close(owner, ended)
        return True

    def _outcome(self, connection: sa.Connection, owner: Track) -> list[Json] | Failure | None:
        steps, fork = self._steps, fork_of(owner.key, owner.state)
        if not owner.state.loops[-1].halted:
            texts = rounds.collected(connection, steps.run.id, fork)
            return [value for text in texts for value in steps.stored.load_value(connection, text)]
        if rounds.any_acting(connection, steps.run.id, fork):
            return None
        first = rounds.first_failed(connection, steps.run.id, fork)
        ended = steps.stored.load_round(connection, owner.state, first.key.number, first.state)
        steps.writer.round_attempts = attempts_made(ended) if ended.pending else steps.writer.round_attempts
        return ended.failure

    def _close(self, owner: Track, ended: list[Json] | Failure) -> None:
        steps, fork, visit = self._steps, fork_of(owner.key, owner.state), owner.state.loops[-1].visit.visit
        if not isinstance(ended, list):
            self._forget_rounds_of(owner)
        after = steps.take(owner, join_rounds(steps.program, steps.state_of(owner), steps.writer.now(), ended)).state
        if not (after.ending is RunEnding.FAILED and after.loops and after.loops[-1].visit.visit == visit):
            steps.writer.close_fork(fork)  # or else its rounds stay, to be resubmitted
            steps.writer.round_attempts = None
        self._wake(owner)

    def _forget_rounds_of(self, owner: Track) -> None:
        inside = {key: each for key, each in self._loaded.items() if owner in _owners(each)}
        for key, track in inside.items():
            del self._loaded[key]
            self._resting.pop(track, None)
            self._joining.pop(track, None)
        gone = set(inside.values())
        self._ready, self._wanting_slot = (
            deque(each for each in queue if each not in gone) for queue in (self._ready, self._wanting_slot)
        )


def _owners(track: Track) -> Iterator[Track]:
    while track.owner:
        yield (track := track.owner)


def _round_status(state: RunState, *, is_resting: bool) -> RoundStatus:
    wait = state.pending.wait if state.pending else None
    if state.ending and not has_collected(state):  # also before its owner has been told
        return RoundStatus.FAILED
    if wait in (WaitKind.EFFECT, WaitKind.CALL):
        return RoundStatus.ACTING if wait is WaitKind.EFFECT else RoundStatus.CALLING
    return RoundStatus.WAITING if is_resting else RoundStatus.READY
