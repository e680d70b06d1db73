"""Times as a list gives them."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from babel.dates import format_timedelta

from loomwire_i18n import format_instant, locale_name, tr


def from_now(instant: datetime) -> str:
    """Never in seconds, which would keep the list moving."""
    gap = instant - datetime.now(UTC)
    if timedelta(minutes=-1) < gap < timedelta(seconds=2):
        return tr("inbox.just_now")
    return _in_words(round(gap / timedelta(minutes=1)) or 1, locale_name())


@lru_cache(maxsize=4096)
def _in_words(minutes: int, locale: str) -> str:
    gap = timedelta(minutes=minutes)
    return format_timedelta(gap, granularity="minute", threshold=1.5, add_direction=True, locale=locale)


def in_full(instant: datetime) -> str:
    return tr("inbox.instant", at=format_instant(instant), relative=from_now(instant))
