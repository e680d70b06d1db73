"""Durations such as `1h30m`, and ISO 8601 instants."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache

MAX_DURATION = timedelta(days=36_500)

_MILLISECONDS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}
_PART = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?(ms|s|m|h|d) ?")
_DURATION = re.compile(f"(?:{_PART.pattern}){{1,10}}")


@lru_cache(maxsize=32)
def parse_duration(text: str) -> timedelta | None:
    """None if the text is no duration, or one of over a hundred years."""
    if not _DURATION.fullmatch(text.strip()):
        return None
    milliseconds = round(sum(Decimal(count) * _MILLISECONDS[unit] for count, unit in _PART.findall(text)))
    if milliseconds > MAX_DURATION // timedelta(milliseconds=1):
        return None
    return timedelta(milliseconds=milliseconds)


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
