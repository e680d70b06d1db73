from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loomwire_engine.values import (
    JsonInvalid,
    dump_json,
    exact,
    format_duration_code,
    format_iso,
    parse_duration,
    parse_instant,
    parse_json,
)
from loomwire_engine.values.files import file_time
from loomwire_engine.values.user_input import read_typed

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.decimals(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(VALUES, st.booleans())
@settings(max_examples=50)
def test_json_comes_back_as_it_went(value, compact):
    assert parse_json(dump_json(value, compact=compact).encode()) == value


def test_python_values_become_exact():
    assert exact({"a": (0.1, 10**30, True)}) == {"a": [Decimal("0.1"), 10**30, True]}


@pytest.mark.parametrize("value", [float("nan"), Decimal("Infinity"), {1, 2}, object(), 10**5000], ids=type)
def test_what_json_cannot_hold_is_refused(value):
    with pytest.raises(JsonInvalid):
        exact(value)


@pytest.mark.parametrize("text", ["1e99999", "1e-99999", "9" * 5000, "1e" + "9" * 30], ids=lambda text: text[:9])
def test_a_number_too_long_to_work_with_is_refused(text):
    with pytest.raises(JsonInvalid, match="digits"):
        parse_json(text)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("500ms", 0.5), ("90s", 90), ("1h30m", 5400), ("1h 30m", 5400), ("1.5d", 129_600), (" 0s ", 0), ("1m1ms", 60.001)],
)
def test_durations(text, seconds):
    assert parse_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "5", "m", "-5m", "5M", "1w", "1h30", "٥m", "36501d", "9" * 99 + "s"])
def test_what_is_no_duration(text):
    assert parse_duration(text) is None


@given(st.integers(0, 10**12))
def test_a_duration_is_spelled_as_it_is_read(milliseconds):
    duration = timedelta(milliseconds=milliseconds)
    assert parse_duration(format_duration_code(duration)) == duration


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("2030-01-31T09:00:00Z", "2030-01-31T09:00:00+00:00"),
        ("2030-01-01T00:30+01:00", "2029-12-31T23:30:00+00:00"),
        ("2030-01-31 09:00:00.25", "2030-01-31T09:00:00.250+00:00"),
        ("2030-01-31", "2030-01-31T00:00:00+00:00"),
        ("31/01/2030", None),
        ("0001-01-01T00:00+05:00", None),
    ],
)
def test_instants_are_stored_in_utc(text, stored):
    instant = parse_instant(text)
    assert (instant and format_iso(instant)) == stored


@pytest.mark.parametrize(
    ("text", "declared", "value"),
    [
        ("007", "text", '"007"'),
        ("true", "text", '"true"'),
        ("007", "number", "7"),
        ("+1.50", "number", "1.50"),
        ("-0.5", "number", "-0.5"),
        (".5", "number", "0.5"),
        ("1,5", "number", '"1,5"'),
        ("True", "boolean", "true"),
        ("[1]", "list", "[1]"),
        ("007", None, '"007"'),
        ('{"a": null}', None, '{"a": null}'),
        ("NaN", None, '"NaN"'),
        ("", None, '""'),
    ],
)
def test_typed_text_is_read_as_the_declared_type_else_as_json_else_as_text(text, declared, value):
    assert dump_json(read_typed(text, declared)) == value


@pytest.mark.parametrize(("days", "date"), [(1, "1970-01-02"), (-1, "1969-12-31"), (10**7, "1970-01-01")])
def test_a_file_of_any_age_has_a_time(days, date):
    assert format_iso(file_time(days * 86_400 * 10**9)) == f"{date}T00:00:00+00:00"
