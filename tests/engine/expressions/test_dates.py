import locale
import time
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loomwire_engine.expressions import compile_expression
from loomwire_i18n import Refusal

BERLIN = "Europe/Berlin"


def value(text, /, **variables):
    return compile_expression(text).value(variables)


def read(text, format, zone="UTC"):
    return value("text | date(format, zone)", text=text, format=format, zone=zone)


def write(instant, format, zone="UTC"):
    return value("instant | format_date(format, zone)", instant=instant, format=format, zone=zone)


@pytest.mark.parametrize(
    ("spelled", "code", "zone", "in_utc"),
    [
        ("GMT", "%Z", BERLIN, "12:00"),
        ("utc", "%Z", BERLIN, "12:00"),
        ("GMT", "GMT", BERLIN, "12:00"),
        ("Z", "Z", BERLIN, "12:00"),
        ("Z", "%z", BERLIN, "12:00"),
        ("+05:30", "%z", BERLIN, "06:30"),
        ("-03", "%z", BERLIN, "15:00"),
        ("GMT+2", "%Z", BERLIN, "10:00"),
        ("GMT-0330", "GMT%z", BERLIN, "15:30"),
        ("+0800 (CST)", "%z (%Z)", BERLIN, "04:00"),
        ("CEST", "%Z", "UTC", "10:00"),
        ("EST", "%Z", BERLIN, "17:00"),
        ("ACST", "%Z", BERLIN, "02:30"),
        ("Asia/Tokyo", "%Z", BERLIN, "03:00"),
        ("CST", "%Z", "America/Chicago", "18:00"),
        ("CST", "%Z", "Asia/Shanghai", "04:00"),
        ("Uhr", "Uhr", BERLIN, "11:00"),
    ],
)
def test_a_zone_in_the_text_wins(spelled, code, zone, in_utc):
    assert read(f"31 Jan 2030 12:00 {spelled}", f"%d %b %Y %H:%M {code}", zone) == f"2030-01-31T{in_utc}:00+00:00"


@pytest.mark.parametrize(
    "text",
    [
        "'12:00 IST' | date('%H:%M %Z')",
        "'12:00 localtime' | date('%H:%M %Z')",
        "'12:00 GMT+99' | date('%H:%M %Z')",
        "'2030-01-31' | date(timezone='localtime')",
        "'1 1' | date('%d %d')",
        "'1' | date('%Q')",
        "'999999999999' | date('%s')",
        "'2030-01-31' | format_date('%Q')",
        "'9999-12-31T23:00' | format_date(timezone='Asia/Tokyo')",
        "'2030-01-31' | shift('1.5mo')",
        "'2030-01-31' | shift('')",
        "'2030-01-31' | shift('8000y')",
        "'2030-01-31' | shift('-999999999999999y')",
        "'2030-01-31' | shift('999999999999999d')",
        "'2030-01-31' | shift('1d', 'Mars')",
    ],
)
def test_what_is_unclear_or_out_of_range_is_refused(text):
    with pytest.raises(Refusal) as refused:
        value(text)
    assert refused.value.reason.code == "type_mismatch"


@pytest.fixture(params=["Asia/Tokyo", "America/Chicago"])
def _elsewhere(request):
    """Another zone, and German names where the system has them."""
    if not hasattr(time, "tzset"):
        pytest.skip("the process cannot change its zone")
    before = locale.setlocale(locale.LC_TIME)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        with suppress(locale.Error):
            locale.setlocale(locale.LC_TIME, "de_DE.UTF-8")
        yield
    time.tzset()
    locale.setlocale(locale.LC_TIME, before)


@pytest.mark.usefixtures("_elsewhere")
def test_the_machine_makes_no_difference():
    written = write("2030-03-05T14:00Z", "%s|%c|%x|%B %-d|%I %p|%Z %z %:z", BERLIN)
    assert written == "1898949600|Tue Mar  5 15:00:00 2030|03/05/30|March 5|03 PM|CET +0100 +01:00"
    assert read("1898949600", "%s", BERLIN) == "2030-03-05T14:00:00+00:00"
    assert read("March 5 2030 11 PM JST", "%B %d %Y %I %p %Z") == "2030-03-05T14:00:00+00:00"
    with pytest.raises(Refusal, match="CST"):
        read("12:00 CST", "%H:%M %Z")


instants = st.datetimes(datetime(1973, 1, 1), datetime(2068, 1, 1)).map(lambda at: at.replace(microsecond=0))  # noqa: DTZ001


@given(instants)
def test_numbers_are_written_as_the_standard_library_does(at):
    format = "%Y %y %m %d %H %I %M %S %f %j %U %W %G %V %u %w %z %%"
    assert write(at.isoformat(), format) == at.replace(tzinfo=UTC).strftime(format)


@given(
    instants,
    st.sampled_from(["%c %z", "%s", "%A, %e %B %Y %r %:z", "%G-W%V-%u %T%z", "%y%j%H%M%S%z", "%FT%T.%f%z"]),
    st.sampled_from(["UTC", BERLIN, "America/St_Johns", "Asia/Kathmandu"]),
)
def test_what_is_written_reads_back(at, format, zone):
    assert read(write(at.isoformat(), format, zone), format, "Asia/Tokyo") == at.replace(tzinfo=UTC).isoformat()


@pytest.mark.parametrize(
    ("start", "by", "end"),
    [
        ("2030-04-01 00:00", "-1d", "2030-03-31 00:00"),  # a day of 23 hours
        ("2030-04-01 00:00", "-24h", "2030-03-30 23:00"),
        ("2030-10-27 00:00", "1d", "2030-10-28 00:00"),  # and one of 25
        ("2030-03-30 02:30", "1d", "2030-03-31 03:30"),  # the clock skips 02:30
        ("2030-01-31 00:00", "1mo", "2030-02-28 00:00"),
        ("2032-01-31 00:00", "+1mo", "2032-02-29 00:00"),
        ("2032-02-29 09:00", "1y", "2033-02-28 09:00"),
        ("2030-03-01 00:00", "1mo", "2030-04-01 00:00"),
        ("2030-01-15 12:00", "-1y2mo3d4h5m", "2028-11-12 07:55"),
        ("2030-01-01 00:00", "1.5d", "2030-01-02 12:00"),
    ],
)
def test_shift_counts_on_the_zones_calendar(start, by, end):
    text = "start | date(timezone=zone) | shift(by, zone) | format_date('%F %R', zone)"
    assert value(text, start=start, by=by, zone=BERLIN) == end


def test_with_no_zone_shift_counts_from_the_date_as_it_is_written():
    assert value("'2030-03-01T00:00+01:00' | shift('1mo')") == "2030-03-31T23:00:00+00:00"
