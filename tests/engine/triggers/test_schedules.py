from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from loomwire_engine.runtime import Worker
from tests.engine.runtime.working import together
from tests.engine.triggers.firing import NEEDS_A_NUMBER, no_writes
from tests.stores import only_sqlite

AMSTERDAM, NEW_YORK = "Europe/Amsterdam", "America/New_York"


def fired(site, zone="UTC", spelling="%d %H:%M"):
    times = (datetime.fromisoformat(each).astimezone(ZoneInfo(zone)) for each in site.inputs("scheduled_at"))
    return ", ".join(format(each, spelling) for each in times)


@pytest.mark.parametrize("restarting", [False, True], ids=["one worker", "a new worker each time"])
@pytest.mark.parametrize(
    ("zone", "midnight", "daily", "expected_daily", "expected_hourly"),
    [
        (AMSTERDAM, "2027-03-28T00:00+01:00", "30 2", "03:00+0200", "01+0100, 03+0200, 04+0200"),
        (AMSTERDAM, "2027-10-31T00:00+02:00", "30 2", "02:30+0200", "01+0200, 02+0200, 02+0100"),
        (NEW_YORK, "2027-03-14T00:00-05:00", "30 2", "03:00-0400", "01-0500, 03-0400, 04-0400"),
        (NEW_YORK, "2027-11-07T00:00-04:00", "30 1", "01:30-0400", "01-0400, 01-0500, 02-0500"),
    ],
)
def test_the_night_of_a_clock_change(site, clock, restarting, zone, midnight, daily, expected_daily, expected_hourly):
    clock.set(midnight)
    site.publish("schedule", name="daily", cron=f"{daily} * * *", timezone=zone, missed="none")
    site.publish("schedule", name="hourly", cron="@hourly", timezone=zone, missed="none")
    poller = site.poller("schedule")
    for _ in range(7):
        clock.add(minutes=30)
        (site.poller("schedule") if restarting else poller).poll()
    names = [run.flow for run in reversed(site.session.runs.page())]
    times = list(zip(names, fired(site, zone, "%H:%M%z").split(", "), strict=True))
    assert [time for name, time in times if name == "daily"] == [expected_daily]
    assert ", ".join(time.replace(":00", "") for name, time in times if name == "hourly") == expected_hourly


@pytest.mark.parametrize(
    ("missed", "expected"),
    [("once", "05 06:00, "), ("all", "04 12:00, 04 18:00, 05 00:00, 05 06:00, "), ("none", "")],
)
def test_a_day_with_no_worker(site, clock, missed, expected):
    site.publish("schedule", cron="0 */6 * * *", missed=missed)
    clock.add(days=1)
    site.session.work()
    assert {run.status for run in site.session.runs.page()} <= {"succeeded"}
    clock.set("2027-01-05T12:00Z")
    site.session.work()
    assert fired(site) == expected + "05 12:00"


@only_sqlite
def test_a_year_of_missed_seconds_is_one_run(site, clock):
    site.publish("schedule", cron="* * * * * *")
    clock.add(days=365)
    site.session.work()
    assert site.inputs() == [{"scheduled_at": "2028-01-04T08:30:00+00:00"}]


@only_sqlite
@pytest.mark.parametrize(("late", "count"), [(30, 1), (3000, 0)], ids=["busy", "asleep"])
def test_a_running_worker_that_is_late(site, clock, late, count):
    site.publish("schedule", cron="0 9 * * *", missed="none")
    poller = site.poller("schedule")
    assert poller.poll() == 1800
    clock.add(minutes=30, seconds=late)
    poller.poll()
    assert site.count() == count


def test_workers_that_race_share_a_backlog(site, clock):
    site.publish("schedule", cron="*/10 * * * *", missed="all")
    start = clock.now
    clock.add(hours=10)
    for done in together(*(lambda: Worker(site.store).work(once=True) for _ in range(4))):
        done.result()
    expected = [start + timedelta(minutes=10 * count) for count in range(1, 61)]
    assert list(map(datetime.fromisoformat, site.inputs("scheduled_at"))) == expected


def test_a_new_version_neither_repeats_nor_loses_a_time(site, clock):
    site.publish("schedule", cron="@hourly", missed="all")
    poller = site.poller("schedule")
    clock.set("2027-01-04T09:00Z")
    poller.poll()
    site.publish("schedule", cron="@hourly", missed="all", title="second")
    poller.poll()
    clock.set("2027-01-04T10:20Z")
    site.publish("schedule", cron="15 * * * *", missed="all")
    clock.set("2027-01-04T11:50Z")
    newest = site.publish("schedule", cron="45 * * * *", missed="all").publication
    clock.set("2027-01-04T13:00Z")
    poller.poll()
    assert fired(site) == "04 09:00, 04 10:00, 04 11:15, 04 12:45"
    assert [run.version for run in site.session.runs.page(3)] == [newest.version.id] * 3


def test_a_time_that_a_replaced_schedule_missed_still_runs_once(site, clock):
    site.publish("schedule", cron="@hourly")
    clock.add(hours=3)
    site.publish("schedule", cron="@yearly")
    site.session.work()
    assert fired(site) == "04 11:00"


def test_nothing_is_owed_for_the_time_that_a_flow_was_not_published(site, clock):
    site.publish("schedule", cron="@hourly", missed="all")
    poller = site.poller("schedule")
    poller.poll()
    site.session.flows.unpublish("it")
    clock.add(hours=2)
    poller.poll()
    site.publish("schedule", cron="@hourly", missed="all")
    clock.add(hours=1)
    poller.poll()
    assert fired(site) == "04 11:00"


def test_only_a_worker_of_its_pool_fires_it(site, clock):
    site.publish("schedule", cron="@hourly", pool="office")
    clock.add(hours=1)
    site.session.work()
    assert site.count() == 0
    Worker(site.store, pools=["office"]).work(once=True)
    assert [(run.pool, run.status, run.starter) for run in site.session.runs.page()] == [("office", "succeeded", "ada")]


def test_refused_input_is_reported_once_and_stops_nothing_else(site, clock):
    site.publish("schedule", name="bad", cron="@hourly", inputs=NEEDS_A_NUMBER)
    site.publish("schedule", name="good", cron="@hourly", inputs=[{"name": "region", "default": "north"}])
    for _ in range(3):
        clock.add(hours=1)
        site.session.work()
    assert site.inputs() == [{"region": "north"}] * 3
    (notice,) = site.session.notices.page()
    assert (notice.flow, notice.run, notice.kind) == ("bad", None, "trigger")
    assert "“amount” is required. Its type is “Number”" in notice.message


def test_an_idle_schedule_only_reads(site, clock, monkeypatch):
    site.publish("schedule", cron="@daily", missed="none")
    with no_writes(site.store, monkeypatch):
        clock.add(hours=5)
        site.session.work()


def look_at(clock, poller, *times):
    for time in times:
        clock.set(time if "T" in time else f"2027-01-04T{time}Z")
        poller.poll()


@pytest.mark.parametrize("missed", ["once", "all", "none"])
def test_a_schedule_recovers_from_a_clock_that_was_a_year_ahead(site, clock, missed):
    clock.set("2028-01-04T08:30Z")
    site.publish("schedule", cron="@hourly", missed=missed)
    pollers = [site.poller("schedule") for _ in range(2)]
    for time in ("2028-01-04T08:59Z", "2028-01-04T09:00Z", "08:40", "08:50", "09:00", "10:00"):
        for poller in pollers:
            look_at(clock, poller, time)
    assert fired(site, spelling="%Y %H:%M") == "2028 09:00, 2027 09:00, 2027 10:00"
    (notice,) = site.notices()
    assert "set back from Jan 4, 2028" in notice


@pytest.mark.parametrize(("cron", "expected"), [("@hourly", "09:00"), ("50 * * * *", "08:50")])
def test_publishing_again_revives_a_schedule_from_that_moment(site, clock, cron, expected):
    site.publish("schedule", cron="@hourly")
    look_at(clock, site.poller("schedule"), "2028-01-04T09:00Z")
    clock.set("2027-01-04T08:40Z")
    site.publish("schedule", cron=cron)
    look_at(clock, site.poller("schedule"), "09:10")
    assert (fired(site, spelling="%Y %H:%M"), len(site.notices())) == (f"2028 09:00, 2027 {expected}", 1)


def test_a_schedule_that_was_replaced_with_the_clock_ahead_stays_replaced(site, clock):
    site.publish("schedule", cron="@hourly")
    clock.add(days=365)
    site.publish("schedule", cron="15 * * * *")
    look_at(clock, site.poller("schedule"), "08:40", "09:00", "09:15", "10:00")
    assert (fired(site), len(site.notices())) == ("04 09:15", 1)


@pytest.mark.parametrize(
    ("cron", "looks", "expected", "notices"),
    [
        ("* * * * *", "09:00 08:57 08:58 09:00 09:01", "04 09:00, 04 09:01", 0),
        ("0 9 * * *", "09:00 07:10 08:00 09:00 2027-01-05T09:00Z", "04 09:00, 05 09:00", 1),
        ("@hourly", "09:00 07:50 08:00 09:00 10:00", "04 09:00, 04 10:00", 1),
        ("* * * * *", "09:00 08:00 08:01 08:02", "04 09:00, 04 08:01, 04 08:02", 1),
        ("0 9 * * *", "09:00 2027-01-02T08:00Z 2027-01-02T09:00Z", "04 09:00, 02 09:00", 1),
        ("0 8 * * *", "07:30 08:00", "04 08:00", 1),
    ],
    ids=["minutes", "daily, hours", "hourly, hours", "frequent, an hour", "days", "before any firing"],
)
@pytest.mark.parametrize("restarting", [False, True], ids=["one worker", "a new worker each time"])
def test_a_short_step_back_is_waited_out_and_a_long_one_is_not(site, clock, restarting, cron, looks, expected, notices):
    site.publish("schedule", cron=cron)
    poller = site.poller("schedule")
    for time in looks.split():
        look_at(clock, site.poller("schedule") if restarting else poller, time)
    assert (fired(site), len(site.notices())) == (expected, notices)


def test_a_new_version_after_a_short_step_back_repeats_no_time(site, clock):
    site.publish("schedule", cron="0 9 * * *")
    poller = site.poller("schedule")
    look_at(clock, poller, "09:00", "09:20")
    site.publish("schedule", cron="0 9,10 * * *")
    look_at(clock, poller, "08:20")
    site.publish("schedule", cron="0 9,10 * * *", title="third")
    look_at(clock, poller, "09:00", "10:00")
    assert fired(site) == "04 09:00, 04 10:00"
