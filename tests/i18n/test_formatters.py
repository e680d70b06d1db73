"""Every formatter in every language, since Babel's data has gaps that show in only some of them."""

import inspect
import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from loomwire_engine.cli.app import main
from loomwire_engine.flow import save_flow
from loomwire_engine.values.time import MAX_DURATION
from loomwire_i18n import PSEUDO_LANGUAGE, format_duration, formats, set_language
from loomwire_i18n.catalog import SHIPPED_LANGUAGES
from tests.flows import flow, node

each_language = pytest.mark.parametrize("code", [*SHIPPED_LANGUAGES, PSEUDO_LANGUAGE])

FIRST, LAST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
UNITS = ("days", "hours", "minutes", "seconds", "milliseconds")
ARGUMENTS = {
    formats.format_number: st.integers() | st.decimals(allow_nan=False, allow_infinity=False),
    formats.format_share: st.floats(0, 1),
    formats.format_instant: st.datetimes(timezones=st.just(UTC)),
    formats.format_duration: st.timedeltas(timedelta(), MAX_DURATION),
    formats.format_size: st.integers(0, 2**32),
    formats.format_clock: st.datetimes(timezones=st.just(UTC)),
    formats.format_day: st.dates(),
}


def assert_readable(text):
    assert re.search(r"\d", text)
    assert not re.search(r"duration-|[{}]|None", text)


def test_no_formatter_is_left_out():
    named = {each for name, each in inspect.getmembers(formats) if name.startswith("format_")}
    assert named == set(ARGUMENTS)


@each_language
@given(st.tuples(*ARGUMENTS.values()))
@example((Decimal("1E+40"), 1.0, LAST, MAX_DURATION, 2**32, LAST, LAST.date()))
@example((Decimal("-1E-40"), 0.0, FIRST, timedelta(), 0, FIRST, FIRST.date()))
@settings(max_examples=30)
def test_each_formatter_gives_readable_text(code, arguments):
    set_language(code)
    for formatter, argument in zip(ARGUMENTS, arguments, strict=True):
        assert_readable(formatter(argument))


@each_language
@given(st.integers(-(10**60), 10**60), st.integers(0, 40))
@settings(max_examples=30)
def test_a_number_keeps_its_digits(code, whole, locations):
    set_language(code)
    written = formats.format_number(Decimal(f"{whole}E-{locations}"))
    assert re.sub(r"\D", "", written).strip("0") == str(abs(whole)).strip("0")


@each_language
@given(st.dictionaries(st.sampled_from(UNITS), st.integers(1, 23), min_size=1))
@example(dict.fromkeys(UNITS, 1))
@settings(max_examples=30)
def test_a_duration_names_each_of_its_parts(code, parts):
    set_language(code)
    written = format_duration(timedelta(**parts))
    assert_readable(written)
    assert re.findall(r"\d+", written) == [str(parts[unit]) for unit in UNITS if unit in parts]


@each_language
def test_the_outline_words_a_delay_of_three_parts(code, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LOOMWIRE_LANG", code)
    set_language(code)
    save_flow(flow("start > nap", node("nap", "delay", for_="1h30m15s")), file := tmp_path / "nap.flow.json")
    assert main(["outline", str(file)]) == 0
    assert re.search(r"1\D+30\D+15", capsys.readouterr().out)
