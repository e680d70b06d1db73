"""Filters on instants, which are ISO 8601 text."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from zoneinfo import ZoneInfo

from loomwire_engine.expressions.budget import Budget
from loomwire_engine.expressions.errors import Missing, mismatch
from loomwire_engine.expressions.filters.function import FILTERS
from loomwire_engine.expressions.numbers import Number, tidy
from loomwire_engine.values import format_iso, parse_duration, parse_instant
from loomwire_i18n import Reason

MAX_FORMAT_LENGTH = 200


def _instant(text: str) -> datetime:
    instant = parse_instant(text)
    if instant is None:
        raise mismatch(Reason("text_not_date", text=text[:80]))
    return instant


def _zone(name: str) -> tzinfo:
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        raise mismatch(Reason("timezone_unknown", name=name[:80])) from None


@FILTERS.add("date")
def _date(budget: Budget, value: str, format: str | None = None, timezone: str = "UTC") -> str:
    """`timezone` is for text that has no offset of its own."""
    zone = _zone(timezone)
    try:
        if format is None:
            read = datetime.fromisoformat(value.strip())
        else:
            read = datetime.strptime(value.strip()[:MAX_FORMAT_LENGTH], format[:MAX_FORMAT_LENGTH])  # noqa: DTZ007
        return format_iso(read if read.tzinfo else read.replace(tzinfo=zone))
    except (ValueError, OverflowError, re.error):
        if format is None:
            raise mismatch(Reason("text_not_date", text=value[:80])) from None
        raise mismatch(Reason("text_not_in_format", text=value[:80], format=format[:80])) from None


@FILTERS.add("format_date")
def _format_date(budget: Budget, value: str, format: str = "%Y-%m-%d", timezone: str = "UTC") -> str:
    budget.spend(10 * len(format))
    instant, zone = _instant(value), _zone(timezone)
    try:
        return instant.astimezone(zone).strftime(format)
    except (ValueError, OverflowError):
        raise mismatch(Reason("text_not_in_format", text=value[:80], format=format[:80])) from None


@FILTERS.add("shift")
def _shift(budget: Budget, value: str, by: str) -> str:
    duration = parse_duration(re.sub(r"^\s*[+-]", "", by))
    if duration is None:
        raise mismatch(Reason("setting_not_duration", field="shift", value=by[:80]))
    try:
        return format_iso(_instant(value) + (-duration if by.lstrip().startswith("-") else duration))
    except OverflowError:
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
