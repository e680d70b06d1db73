"""Durations such as `1h30m`, periods of the calendar such as `-1mo`, and ISO 8601 instants."""

import re
from calendar import monthrange
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

MAX_DURATION = timedelta(days=36_500)

_MILLISECONDS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}
_PART = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?(ms|s|m|h|d) ?")
_DURATION = re.compile(f"(?:{_PART.pattern}){{1,10}}")
_CALENDAR_PART = re.compile(r"([0-9]{1,15}) ?(mo|y) ?")
_PERIOD = re.compile(f"[+-]? ?(?:{_CALENDAR_PART.pattern}|{_PART.pattern}){{1,10}}")


@lru_cache(maxsize=32)
def parse_duration(text: str) -> timedelta | None:
    """None if the text is no duration, or one of over a hundred years."""
    if not _DURATION.fullmatch(text.strip()):
        return None
    milliseconds = round(sum(Decimal(count) * _MILLISECONDS[unit] for count, unit in _PART.findall(text)))
    if milliseconds > MAX_DURATION // timedelta(milliseconds=1):
        return None
    return timedelta(milliseconds=milliseconds)


class Period(NamedTuple):
    """Months and days differ in length, so they are counted on a calendar. The rest is time that passes."""

    months: int
    days: int
    milliseconds: int

    def after(self, instant: datetime, zone: tzinfo) -> datetime:
        """Raises `ValueError` or `OverflowError` beyond the calendar's ends."""
        if self.months or self.days:
            local = instant.astimezone(zone)
            year, month = divmod(12 * local.year + local.month - 1 + self.months, 12)
            day = min(local.day, monthrange(year, month + 1)[1])
            instant = local.replace(year=year, month=month + 1, day=day) + timedelta(days=self.days)
        return instant.astimezone(UTC) + timedelta(milliseconds=self.milliseconds)


def parse_period(text: str) -> Period | None:
    """A duration that may also have a sign, and whole months and years. None if the text is not one."""
    if not _PERIOD.fullmatch(text := text.strip()):
        return None
    months = sum(int(count) * (12 if unit == "y" else 1) for count, unit in _CALENDAR_PART.findall(text))
    parts = [(Decimal(count), unit) for count, unit in _PART.findall(_CALENDAR_PART.sub("", text))]
    days = sum(int(count) for count, unit in parts if unit == "d")
    rest = round(sum(count * _MILLISECONDS[unit] for count, unit in parts)) - days * _MILLISECONDS["d"]
    sign = -1 if text.startswith("-") else 1
    return Period(sign * months, sign * days, sign * rest)


def format_duration_code(duration: timedelta) -> str:
    """The duration as a flow file spells it."""
    rest, text = duration // timedelta(milliseconds=1), ""
    for unit, size in _MILLISECONDS.items():
        count, rest = divmod(rest, size)
        if count:
            text += f"{count}{unit}"
    return text or "0s"


def parse_instant(text: str) -> datetime | None:
    """None if the text is not ISO 8601. An instant with no offset is in UTC."""
    try:
        instant = datetime.fromisoformat(text.strip())
        return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def format_iso(instant: datetime) -> str:
    """In UTC, with a fraction only where there is one."""
    return instant.astimezone(UTC).isoformat(timespec="milliseconds" if instant.microsecond >= 1000 else "seconds")
