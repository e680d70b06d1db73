"""What becomes of a schedule when the clock is found behind the point that the schedule has reached.

Either the clock ran ahead, or it is wrong now, and nothing tells which. A short step back is waited out, so that no
time fires twice. After a long one, waiting would silence the schedule, so it goes on from the new time.
"""

from datetime import datetime, timedelta
from itertools import islice, takewhile
from typing import Any, NamedTuple

from loomwire_engine.store.triggers import Trigger
from loomwire_i18n import Reason

ALWAYS_WAITED = timedelta(minutes=5)
# A longer step is waited out only within both of these, so that a frequent schedule is not silent for hours.
LONGEST_WAIT = timedelta(hours=3)
MOST_TIMES_SKIPPED = 3

_SECOND = timedelta(seconds=1)


class Correction(NamedTuple):
    notice: Reason
    changes: dict[str, Any]  # to the trigger; none while it only waits


def clock_correction(trigger: Trigger, now: datetime) -> Correction | None:
    """None if the clock was not set back, or by too little to matter."""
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
        return Correction(notice, {}) if skipped else None
    # A schedule that was replaced while the clock ran ahead must not stay in force until then.
    ended = [(schedule, min(until, resume)) for schedule, until in former]
    return Correction(notice, {"fired_until": min(fired_until, resume), "former_schedules": ended})


def _times_skipped(trigger: Trigger, now: datetime) -> int:
    """Those that waiting would pass over, counted no further than matters."""
    schedule = trigger.publication.trigger.schedule
    assert schedule
    return len(list(islice(takewhile(trigger.fired_until.__ge__, schedule.after(now)), MOST_TIMES_SKIPPED + 1)))


def _ends_on_a_firing(trigger: Trigger) -> bool:
    """If not, the schedule was published or passed over its times there, and has nothing to repeat."""
    schedules = [trigger.publication.trigger.schedule, *(schedule for schedule, _ in trigger.former_schedules)]
    return any(each and each.last_between(trigger.fired_until - _SECOND, trigger.fired_until) for each in schedules)
