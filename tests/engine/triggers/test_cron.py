from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loomwire_engine.values.cron import Schedule, cron_problem

AMSTERDAM, NEW_YORK = "Europe/Amsterdam", "America/New_York"
CHANGES = [
    (AMSTERDAM, datetime(2027, 3, 28, 1, tzinfo=UTC)),
    (AMSTERDAM, datetime(2027, 10, 31, 1, tzinfo=UTC)),
    (NEW_YORK, datetime(2027, 3, 14, 7, tzinfo=UTC)),
    (NEW_YORK, datetime(2027, 11, 7, 6, tzinfo=UTC)),
]
LINES = ["30 2 * * *", "30 1 * * *", "0 * * * *", "*/20 * * * *", "0 */2 * * *", "15,45 1-3 * * *", "*/30 1,2 * * *"]


@pytest.mark.parametrize(
    ("line", "zone", "start", "expected"),
    [
        ("30 2 * * *", AMSTERDAM, "2027-03-27T00:00", "27 02:30+0100, 28 03:00+0200, 29 02:30+0200"),
        ("30 2 * * *", NEW_YORK, "2027-03-13T00:00", "13 02:30-0500, 14 03:00-0400, 15 02:30-0400"),
        ("0,30 2,3 * * *", AMSTERDAM, "2027-03-28T00:00", "28 03:00+0200, 28 03:30+0200, 29 02:00+0200"),
        ("0 */2 * * *", AMSTERDAM, "2027-03-28T00:00", "28 03:00+0200, 28 04:00+0200"),
        ("0 * * * *", NEW_YORK, "2027-03-14T05:30", "14 01:00-0500, 14 03:00-0400, 14 04:00-0400"),
        ("30 2 * * *", AMSTERDAM, "2027-10-30T00:00", "30 02:30+0200, 31 02:30+0200, 01 02:30+0100"),
        ("30 1 * * *", NEW_YORK, "2027-11-06T00:00", "06 01:30-0400, 07 01:30-0400, 08 01:30-0500"),
        ("30 2 * * *", AMSTERDAM, "2027-10-31T01:10", "01 02:30+0100"),
        ("0 */2 * * *", AMSTERDAM, "2027-10-30T23:00", "31 02:00+0200, 31 04:00+0100"),
        ("@hourly", AMSTERDAM, "2027-10-30T23:30", "31 02:00+0200, 31 02:00+0100, 31 03:00+0100"),
        ("0 0-23 * * *", NEW_YORK, "2027-11-07T04:30", "07 01:00-0400, 07 01:00-0500, 07 02:00-0500"),
        ("*/30 1 * * *", NEW_YORK, "2027-11-07T05:10", "07 01:30-0400, 07 01:00-0500, 07 01:30-0500, 08 01:00-0500"),
        (" @Daily ", "America/Santiago", "2027-09-04T12:00", "05 01:00-0300, 06 00:00-0300"),
        ("0 9 L * *", "UTC", "2028-02-01T00:00", "29 09:00+0000, 31 09:00+0000"),
    ],
)
def test_the_times_of_a_line(line, zone, start, expected):
    times = Schedule(line, zone).after(datetime.fromisoformat(f"{start}Z"))
    shown = [f"{each.astimezone(ZoneInfo(zone)):%d %H:%M%z}" for each in islice(times, expected.count(",") + 1)]
    assert ", ".join(shown) == expected


@pytest.mark.parametrize(
    ("wrapping", "listed"),
    [
        ("0 9 * * SAT-SUN", "0 9 * * SAT,SUN"),
        ("0 9 * * fri-mon", "0 9 * * FRI,SAT,SUN,MON"),
        ("0 9 * * MON-SUN", "0 9 * * *"),
        ("0 9 * * 7-2", "0 9 * * SUN,MON,TUE"),
        ("0 9 * * 7-0", "0 9 * * SUN"),
        ("0 9 * * WED,6-1", "0 9 * * WED,SAT,SUN,MON"),
        ("0 9 * * FRI-TUE/2", "0 9 * * FRI,SUN,TUE"),
        ("0 9 1 NOV-FEB *", "0 9 1 11,12,1,2 *"),
        ("0 9 30-2 * *", "0 9 30,31,1,2 * *"),
        ("0 22-2 * * *", "0 22,23,0,1,2 * * *"),
        ("0 21-04/3 * * *", "0 21,0,3 * * *"),
        ("50-10/10 9 * * *", "50,0,10 9 * * *"),
        ("59-1 0 9 * * *", "59,0,1 0 9 * * *"),
    ],
)
def test_a_range_may_wrap_round(wrapping, listed):
    got, wanted = (list(islice(Schedule(line, AMSTERDAM).after(CHANGES[0][1]), 30)) for line in (wrapping, listed))
    assert (cron_problem(wrapping), got) == (None, wanted)


def test_a_wrong_part_is_quoted_as_it_was_typed():
    assert "“fri-mon,9”" in str(cron_problem("0 9 * * fri-mon,9"))


@given(st.sampled_from(LINES), st.sampled_from(CHANGES), st.integers(-7200, 7200))
def test_the_times_do_not_depend_on_when_a_worker_asks(line, change, seconds):
    schedule, day = Schedule(line, change[0]), timedelta(days=1)
    asked, start, end = change[1] + timedelta(seconds=seconds), change[1] - 2 * day, change[1] + 2 * day
    every = list(takewhile(lambda each: each < end, schedule.after(start)))
    assert every == sorted(set(every))
    assert next(schedule.after(asked)) == min(each for each in every if each > asked)
    assert schedule.last_between(start, asked) == max(each for each in every if each <= asked)


@pytest.mark.parametrize(("zone", "change"), CHANGES)
def test_a_frequent_schedule_keeps_its_pace_through_a_clock_change(zone, change):
    start = change - timedelta(hours=3)
    times = islice(Schedule("*/10 * * * *", zone).after(start), 36)
    assert list(times) == [start + timedelta(minutes=10 * count) for count in range(1, 37)]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("every day", "cron_shape"),
        ("@reboot", "cron_shape"),
        ("0 9 * * * backup.sh now", "cron_shape"),
        ("60 * * * *", "cron_minute"),
        ("*/0 * * * *", "cron_minute"),
        ("0 24 * * *", "cron_hour"),
        ("0 0 0 * *", "cron_day"),
        ("0 0 1 13 *", "cron_month"),
        ("0 0 * * FRI-MOON", "cron_weekday"),
        ("0 0 * * 8-1", "cron_weekday"),
        ("0 0 * * FRI-MON/0", "cron_weekday"),
        ("0 0 * * NOV-FEB", "cron_weekday"),
        ("0 24-2 * * *", "cron_hour"),
        ("0 0 28-0 * *", "cron_day"),
        ("0 0 * * 1L/2", "cron_weekday"),
        ("0 0 30 2 *", "cron_never"),
        ("0 0 */31 2 1#5", "cron_never"),
        ("1," * 300 + "1 * * * *", "shape_too_long"),
    ],
)
def test_a_wrong_line_names_its_wrong_part(line, code):
    assert cron_problem(line).code == code


@given(st.lists(st.just("*") | st.text("0127*/,-#LW²", min_size=1, max_size=4), min_size=5, max_size=6))
def test_any_line_is_refused_or_has_a_next_time(parts):
    line, now = " ".join(parts), CHANGES[0][1]
    assert cron_problem(line) or next(Schedule(line, AMSTERDAM).after(now)) > now
