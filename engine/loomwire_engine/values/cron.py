"""The instants that a cron line names in a time zone.

cronsim only walks the wall clock here. Its own rules for clock changes drop `0 */2 * * *` in spring, and can give
an instant in the past in autumn.
"""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from loomwire_i18n import Reason, Refusal

MAX_LINE = 500

_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
# The values of each part, seconds first, in the order in which they come round.
_CYCLES = (range(60), range(60), range(24), range(1, 32), range(1, 13), range(7))
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")
_NAMES = {4: dict(zip(_MONTHS, _CYCLES[4], strict=True)), 5: dict(zip(_WEEKDAYS, _CYCLES[5], strict=True))}
_RANGE = re.compile(r"(\w+)-(\w+)(?:/(0*[1-9]\d*))?", re.ASCII)
_LARGEST_CLOCK_CHANGE = timedelta(hours=3)
_ANY_DAY = datetime(2000, 1, 1)  # noqa: DTZ001 (a wall clock's time)


@cache
def zone_names() -> frozenset[str]:
    """Less `localtime`, which would mean something else to each worker."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def is_zone(name: str) -> bool:
    return name == "UTC" or name in zone_names()


def cron_problem(line: str) -> Reason | None:
    """What is wrong with a cron line, if anything."""
    from cronsim import CronSim, CronSimError

    if len(line) > MAX_LINE:
        return Reason("shape_too_long", limit=MAX_LINE)
    parts = _parts(line)
    if len(parts) != 6:
        return Reason("cron_shape")
    for index, part in enumerate(parts):
        try:
            CronSim(_for_cronsim([part if place == index else "*" for place in range(6)]), _ANY_DAY)
        except (CronSimError, TypeError, AssertionError):  # the last two for mixtures such as "1L/2"
            return _part_problems(part)[index]
    try:
        next(CronSim(_for_cronsim(parts), _ANY_DAY))
    except (CronSimError, StopIteration):
        return Reason("cron_never")
    return None


def _part_problems(part: str) -> tuple[Reason, ...]:
    sixtieth = Reason("cron_minute", part=part)
    others = (Reason("cron_hour", part=part), Reason("cron_day", part=part), Reason("cron_month", part=part))
    return (sixtieth, sixtieth, *others, Reason("cron_weekday", part=part))


def _parts(line: str) -> list[str]:
    """Seconds first."""
    parts = _SHORTHANDS.get(line.strip().lower(), line).split()
    return ["0", *parts] if len(parts) == 5 else parts


def _for_cronsim(parts: list[str]) -> str:
    """cronsim refuses a range that wraps round, such as `FRI-MON` or `22-2`, so it gets a list instead."""
    return " ".join(",".join(_unwrapped(term, place) for term in part.split(",")) for place, part in enumerate(parts))


def _unwrapped(term: str, place: int) -> str:
    found, cycle, names = _RANGE.fullmatch(term.upper()), _CYCLES[place], _NAMES.get(place, {})
    if not found:
        return term
    first, last = (int(end) if end.isdigit() else names.get(end, -1) for end in found.group(1, 2))
    highest = 7 if place == 5 else cycle[-1]  # 7 is Sunday too
    if not cycle[0] <= last < first <= highest:
        return term
    values = [*range(first, cycle.stop), *range(cycle.start, last + 1)]
    return ",".join(map(str, values[:: int(found[3] or 1)]))


@dataclass(frozen=True)
class Schedule:
    """A cron line in a time zone."""

    cron: str  # one that `cron_problem` passes
    timezone: str

    def after(self, instant: datetime) -> Iterator[datetime]:
        """Each later instant once, in order and in UTC."""
        from cronsim import CronSim

        if not is_zone(self.timezone):  # a worker's machine may know fewer zones than the author's
            raise Refusal(Reason("shape_at", key=self.timezone, problem=Reason("shape_timezone")))
        zone, parts, last = ZoneInfo(self.timezone), _parts(self.cron), instant.astimezone(UTC)
        # Just before the clock goes back, the times that it has already shown are still to come.
        soon = last + _LARGEST_CLOCK_CHANGE
        start = min(_wall_time(last, zone), _wall_time(soon, zone) - _LARGEST_CLOCK_CHANGE)
        line = _for_cronsim(parts)
        is_frequent = len(CronSim(line, start).hours) == 24 or "*" in parts[1] or "/" in parts[1]
        passes = [_instants(CronSim(line, start), zone, fold) for fold in ((0, 1) if is_frequent else (0,))]
        for found in heapq.merge(*passes):
            if found > last:
                yield (last := found)

    def last_between(self, after: datetime, until: datetime) -> datetime | None:
        """Looks back ever further, so that a year of minutes is not walked through."""
        reach, start, last = timedelta(seconds=2), until, None
        while last is None and start > after:
            start, reach = max(after, until - reach), reach * 4
            for found in self.after(start):
                if found > until:
                    break
                last = found
        return last


def _wall_time(instant: datetime, zone: ZoneInfo) -> datetime:
    return instant.astimezone(zone).replace(tzinfo=None)


def _instants(wall_times: Iterator[datetime], zone: ZoneInfo, fold: int) -> Iterator[datetime]:
    """A time that the clock skips becomes the first one after the jump."""
    for wall in wall_times:
        while _wall_time(instant := wall.replace(tzinfo=zone, fold=fold).astimezone(UTC), zone) != wall:
            wall = wall.replace(second=0) + timedelta(minutes=1)
        yield instant
