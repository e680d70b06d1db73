"""Fires a schedule's times, also those that passed with no worker, and copes with a clock that is set back."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import Any, NamedTuple

from loomwire_engine.kinds.trigger import Missed
from loomwire_engine.runtime.triggers.watch import BATCH, Firing, PollContext, Watch
from loomwire_engine.store.database import StoreError
from loomwire_engine.store.triggers import TriggerRow
from loomwire_engine.values import format_iso
from loomwire_engine.values.cron import Schedule
from loomwire_i18n import Reason, Refusal

# A time from just before a worker started is not missed: another worker may be about to fire it.
BEFORE_START = timedelta(seconds=2)
# A running worker that is later than this was asleep with its machine, or cut off from the store.
LATEST = timedelta(minutes=1)
ALWAYS_WAITED = timedelta(minutes=5)
# A longer step is waited out only within both of these, so that a frequent schedule is not silent for hours.
LONGEST_WAIT = timedelta(hours=3)
MOST_TIMES_SKIPPED = 3

_SECOND = timedelta(seconds=1)


class ClockCorrection(NamedTuple):
    notice: Reason
    changes: dict[str, Any]  # to the trigger; none while it only waits


def clock_correction(trigger: TriggerRow, now: datetime) -> ClockCorrection | None:
    """What to do if the clock is behind the point that the schedule has reached. None if by too little to matter.

    Either the clock ran ahead, or it is wrong now, and nothing tells which. A short step back is waited out, so that no
    time fires twice. After a long one, waiting would silence the schedule, so it goes on from the new time.
    """
    fired_until, former = trigger.fired_until, trigger.former_schedules
    reached = max([fired_until, *(until for _, until in former)])
    if reached - now <= ALWAYS_WAITED:
        return None
    skipped = _times_skipped(trigger, now)
    is_kept = fired_until - now <= ALWAYS_WAITED or (
        fired_until - now <= LONGEST_WAIT and skipped <= MOST_TIMES_SKIPPED and _ends_on_a_firing(trigger)
    )
    if is_kept and skipped:
        notice, resume = Reason("clock_set_back_waiting", before=fired_until, now=now), fired_until
    else:
        notice, resume = Reason("clock_set_back", before=reached, now=now), max(fired_until, now) if is_kept else now
    if reached == resume:
        return ClockCorrection(notice, {}) if skipped else None
    # A schedule that was replaced while the clock ran ahead must not stay in force until then.
    ended = [(schedule, min(until, resume)) for schedule, until in former]
    return ClockCorrection(notice, {"fired_until": min(fired_until, resume), "former_schedules": ended})


def _times_skipped(trigger: TriggerRow, now: datetime) -> int:
    """Those that waiting would pass over, counted no further than matters."""
    schedule = trigger.publication.trigger.schedule
    assert schedule
    return len(list(islice(takewhile(trigger.fired_until.__ge__, schedule.after(now)), MOST_TIMES_SKIPPED + 1)))


def _ends_on_a_firing(trigger: TriggerRow) -> bool:
    """If not, the schedule was published or passed over its times there, and has nothing to repeat."""
    schedules = [trigger.publication.trigger.schedule, *(schedule for schedule, _ in trigger.former_schedules)]
    return any(each and each.last_between(trigger.fired_until - _SECOND, trigger.fired_until) for each in schedules)


class ScheduleWatch(Watch):
    _next: datetime | None = None  # kept, so that a look at an idle schedule computes nothing

    def follow(self, trigger: TriggerRow) -> None:
        super().follow(trigger)
        self._next = None

    def poll(self, context: PollContext) -> float | None:
        if correction := clock_correction(self.trigger, context.now):
            self._correct(correction)
        self._next = self._next or next(self._owed())
        while self._next <= context.now and not context.stopping.is_set():
            self._catch_up(self._next, context)
            self._next = next(self._owed())
        return None if context.once else (self._next - context.now).total_seconds()

    def _correct(self, correction: ClockCorrection) -> None:
        if correction.changes:
            self._add_notice(correction.notice, **correction.changes)
            self._next = None
        else:
            self.report(correction.notice)

    def _catch_up(self, first: datetime, context: PollContext) -> None:
        missed, now = self.trigger.publication.trigger.missed, context.now
        in_time = max(context.started - BEFORE_START, now - LATEST)
        if first <= in_time and missed is Missed.NONE:
            self._commit(fired_until=in_time)
            return
        if first <= in_time and missed is Missed.ONCE:
            found = (schedule.last_between(after, until or now) for schedule, after, until in self._stretches())
            times = [max(filter(None, found))]
        else:
            times = list(islice(takewhile(now.__ge__, self._owed()), BATCH))
        firings = [Firing({"scheduled_at": format_iso(each)}) for each in times]
        try:
            self._commit(firings, fired_until=times[-1], trouble=None)
        except StoreError:
            raise
        except Refusal as refusal:
            self.report(refusal.reason)
            self._commit(fired_until=now)

    def _stretches(self) -> Iterator[tuple[Schedule, datetime, datetime | None]]:
        """Each schedule that has been in force since the last firing, with its start and its end."""
        after, current = self.trigger.fired_until, self.trigger.publication.trigger.schedule
        for schedule, until in self.trigger.former_schedules:
            if until > after:
                yield schedule, after, until
                after = until
        assert current
        yield current, after, None

    def _owed(self) -> Iterator[datetime]:
        for schedule, after, until in self._stretches():
            yield from takewhile(until.__ge__, schedule.after(after)) if until else schedule.after(after)
