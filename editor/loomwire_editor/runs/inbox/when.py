"""Times as a list gives them."""

from datetime import UTC, datetime, timedelta

from babel.dates import format_timedelta

from loomwire_i18n import format_instant, locale_name, tr


def from_now(instant: datetime) -> str:
    """Never in seconds, which would keep the list moving."""
    gap = instant - datetime.now(UTC)
    if timedelta(minutes=-1) < gap < timedelta(seconds=2):
        return tr("inbox.just_now")
    return format_timedelta(gap, granularity="minute", threshold=1.5, add_direction=True, locale=locale_name())


def in_full(instant: datetime) -> str:
    return tr("inbox.instant", at=format_instant(instant), relative=from_now(instant))
