"""Filters on instants, which are ISO 8601 text."""

from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from zoneinfo import ZoneInfo

from loomwire_engine.expressions.budget import Budget
from loomwire_engine.expressions.errors import Missing, mismatch
from loomwire_engine.expressions.filters.date_codes import read_date, write_date
from loomwire_engine.expressions.filters.function import FILTERS
from loomwire_engine.expressions.numbers import Number, tidy
from loomwire_engine.values import format_iso, parse_instant
from loomwire_engine.values.cron import is_zone
from loomwire_engine.values.time import parse_period
from loomwire_i18n import Reason


def _instant(text: str) -> datetime:
    instant = parse_instant(text)
    if instant is None:
        raise mismatch(Reason("text_not_date", text=text[:80]))
    return instant


def _zone(name: str) -> tzinfo:
    if name == "UTC":
        return UTC
    if not is_zone(name):  # `ZoneInfo` would also take `localtime`, the machine's own
        raise mismatch(Reason("timezone_unknown", name=name[:80]))
    return ZoneInfo(name)


@FILTERS.add("date")
def _date(budget: Budget, value: str, format: str | None = None, timezone: str = "UTC") -> str:
    """`timezone` is for text that has no offset or zone of its own."""
    zone = _zone(timezone)
    try:
        read = datetime.fromisoformat(value.strip()) if format is None else read_date(value.strip(), format, zone)
        return format_iso(read if read.tzinfo else read.replace(tzinfo=zone))
    except (ValueError, OverflowError):
        if format is None:
            raise mismatch(Reason("text_not_date", text=value[:80])) from None
        raise mismatch(Reason("text_not_in_format", text=value[:80], format=format[:80])) from None


@FILTERS.add("format_date")
def _format_date(budget: Budget, value: str, format: str = "%Y-%m-%d", timezone: str = "UTC") -> str:
    budget.spend(10 * len(format))
    try:
        return write_date(_instant(value).astimezone(_zone(timezone)), format)
    except OverflowError:
        raise mismatch(Reason("date_out_of_range")) from None


@FILTERS.add("shift")
def _shift(budget: Budget, value: str, by: str, timezone: str | None = None) -> str:
    """With no `timezone`, days and months are those of the instant as it is written."""
    period, instant = parse_period(by), _instant(value)
    if period is None:
        raise mismatch(Reason("shift_invalid", value=by[:80]))
    zone = (datetime.fromisoformat(value.strip()).tzinfo or UTC) if timezone is None else _zone(timezone)
    try:
        return format_iso(period.after(instant, zone))
    except (ValueError, OverflowError):
        raise mismatch(Reason("date_out_of_range")) from None


@FILTERS.add("seconds_since")
def _seconds_since(budget: Budget, value: str, earlier: str | None = None) -> Number:
    """`then | seconds_since` counts up to now, and `later | seconds_since(earlier)` between the two."""
    if earlier is None:
        try:
            value, earlier = str(budget.variables["now"]), value
        except KeyError:
            raise Missing("now") from None
    return tidy(Decimal((_instant(value) - _instant(earlier)) // timedelta(milliseconds=1)).scaleb(-3))
