import time
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loomwire_engine.runtime.web.pages.reader import Reader
from loomwire_i18n import format_number

REGIONS = ("en", "de", "de-CH", "fr", "es", "es-MX", "it", "ja", "nl", "pl", "pt-BR", "sv", "en-IN", "ar-EG", "zz", "")


@pytest.mark.parametrize(
    ("region", "typed", "number"),
    [
        ("en", "1,234", "1234"),
        ("en", "1.234", "1.234"),
        ("en", "12,5", "12.5"),
        ("en", " -.5 ", "-0.5"),
        ("en", "+007", "7"),
        ("de", "1.234", "1234"),
        ("de", "1,234", "1.234"),
        ("de", "1.234,50", "1234.50"),
        ("de", "12.5", "12.5"),
        ("de", "0.125", "0.125"),
        ("de-CH", "1’234.50", "1234.50"),
        ("fr", "1\u202f234,5", "1234.5"),
        ("es-MX", "1,234", "1234"),
        ("es", "1,234", "1.234"),
        ("sv,en", "1,234", "1.234"),
        ("sv", "−3", "-3"),
        ("en-IN", "12,34,567.5", "1234567.5"),
        ("ja", "１２，０００", "12000"),
    ],
)
def test_a_number_is_read_as_its_region_writes_it(region, typed, number):
    assert str(Reader.of(region).read_number(typed)) == number


@pytest.mark.parametrize(
    "typed", ["1.234", "", ".", "-", "1e5", "NaN", "1_0", "12 5", "1,2,3", "1.2.3", "7 €", "9" * 5000]
)
def test_what_is_no_number_or_could_be_two_is_not_guessed(typed):
    assert Reader.of("fr").read_number(typed) is None


@given(st.sampled_from(REGIONS), st.integers(-(10**12), 10**12), st.integers(0, 6))
def test_a_number_that_was_shown_reads_back_the_same(region, digits, places):
    reader, number = Reader.of(region), Decimal(digits).scaleb(-places)
    assert reader.read_number(reader.spell_number(number)) == number


@pytest.mark.parametrize(
    ("header", "language"),
    [("de-AT,en;q=0.9", "de"), ("en;q=0.1, pl", "pl"), ("fr;q=0, *", "en"), ("../x, ja-JP", "ja"), ("pseudo", "en")],
)
def test_the_language_is_the_browsers_most_wanted(header, language):
    assert Reader.of(header).language == language


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs TZ")
@pytest.mark.parametrize(
    ("zone", "spelled"),
    [("UTC0", "12:00 UTC"), ("CST6", "06:00 CST (UTC-06:00)"), ("<+03>-3", "15:00 UTC+03:00")],
)
def test_a_time_names_its_zone_beyond_doubt(monkeypatch, zone, spelled):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("TZ", zone)
        time.tzset()
        found = Reader.of("de").spell_instant(datetime(2030, 1, 2, 12, tzinfo=UTC))
    time.tzset()
    assert found == f"02.01.2030, {spelled}"


@pytest.mark.parametrize(
    ("header", "spelled", "count"),
    [
        ("en-GB", "2 Jan 2030, 17:00", "12,500"),
        ("sv-SE", "2030-01-02, 17:00", "12 500"),
        ("de-CH", "02.01.2030, 17:00", "12’500"),
    ],
)
def test_the_browsers_region_decides_even_with_no_catalog(header, spelled, count):
    reader = Reader.of(header)
    assert reader.spell_instant(datetime(2030, 1, 2, 17).astimezone()).startswith(spelled)
    with reader.addressed():
        assert " ".join(format_number(12500).split()).replace("'", "’") == count
