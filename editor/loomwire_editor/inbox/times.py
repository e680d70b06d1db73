"""Formats times for the Inbox, such as "5 minutes ago"."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from babel.dates import format_timedelta

from loomwire_i18n import format_instant, locale_name, tr


def due_time(deadline: datetime) -> str:
    return tr("inbox.due_now") if _is_now(deadline) else tr("inbox.due", relative=relative_time(deadline))


def _is_now(instant: datetime) -> bool:
    return timedelta(minutes=-1) < instant - datetime.now(UTC) < timedelta(seconds=2)


def relative_time(instant: datetime) -> str:
    """In seconds only in the last minute before a deadline, since they keep the list moving."""
    gap = instant - datetime.now(UTC)
    if _is_now(instant):
        return tr("inbox.just_now")
    if timedelta() < gap < timedelta(minutes=1):
        return format_timedelta(gap.seconds, threshold=60, add_direction=True, locale=locale_name())
    return _in_words(round(gap / timedelta(minutes=1)), locale_name())


@lru_cache(maxsize=4096)
def _in_words(minutes: int, locale: str) -> str:
    gap = timedelta(minutes=minutes)
    return format_timedelta(gap, granularity="minute", threshold=1.5, add_direction=True, locale=locale)


def full_time(instant: datetime) -> str:
    return tr("inbox.instant", at=format_instant(instant), relative=relative_time(instant))
