"""Fires a schedule's times, those that passed with no worker included."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice, takewhile

from loomwire_engine.kinds.trigger import Missed
from loomwire_engine.runtime.triggers.clock import Correction, clock_correction
from loomwire_engine.runtime.triggers.watch import BATCH, Firing, Moment, Watch
from loomwire_engine.store.database import StoreTrouble
from loomwire_engine.store.triggers import Trigger
from loomwire_engine.values import format_iso
from loomwire_engine.values.cron import Schedule
from loomwire_i18n import Refusal

# A time from just before a worker started is not missed: another worker may be about to fire it.
BEFORE_START = timedelta(seconds=2)
# A running worker that is later than this was asleep with its machine, or cut off from the store.
LATEST = timedelta(minutes=1)


class ScheduleWatch(Watch):
    _next: datetime | None = None  # kept, so that a look at an idle schedule computes nothing

    def follow(self, trigger: Trigger) -> None:
        super().follow(trigger)
        self._next = None

    def look(self, moment: Moment) -> float | None:
        if correction := clock_correction(self.trigger, moment.now):
            self._correct(correction)
        self._next = self._next or next(self._owed())
        while self._next <= moment.now and not moment.stopping.is_set():
            self._catch_up(self._next, moment)
            self._next = next(self._owed())
        return None if moment.once else (self._next - moment.now).total_seconds()

    def _correct(self, correction: Correction) -> None:
        if correction.changes:
            self._tell(correction.notice, **correction.changes)
            self._next = None
        else:
            self.report(correction.notice)

    def _catch_up(self, first: datetime, moment: Moment) -> None:
        missed, now = self.trigger.publication.trigger.missed, moment.now
        in_time = max(moment.started - BEFORE_START, now - LATEST)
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
        except StoreTrouble:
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
