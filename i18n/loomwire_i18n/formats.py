"""Numbers, instants and durations as the reader's region writes them, in the words of the reader's language.

Babel is imported on first use, because most commands format none of these.
"""

from datetime import UTC, date, datetime, timedelta
from decimal import MAX_PREC, Decimal, localcontext
from functools import cache, lru_cache
from typing import Literal

from loomwire_i18n.catalog import PSEUDO_RTL_LANGUAGE, SOURCE_LANGUAGE, is_for_another_reader, language, readers_region
from loomwire_i18n.region import Category, region

_MILLISECONDS = {"day": 86_400_000, "hour": 3_600_000, "minute": 60_000, "second": 1000, "millisecond": 1}
_BORROWED = {"pt": "pt_BR", PSEUDO_RTL_LANGUAGE: "he"}


def locale_name(code: str | None = None) -> str:
    """The locale for Babel and Qt that goes with a language, by default the present one."""
    return _locale_name(code or language())


@cache
def _locale_name(code: str) -> str:
    from babel.localedata import exists

    return _BORROWED.get(code) or (code if exists(code) else SOURCE_LANGUAGE)


def regional_locale(category: Category = "LC_NUMERIC") -> str:
    """The user's region, or with none the language's own."""
    return (readers_region() if is_for_another_reader() else region(category)) or locale_name()


def date_locale() -> str:
    """For names of days and months: the region's, where it speaks the present language."""
    regional, own = regional_locale("LC_TIME"), locale_name()
    return regional if regional.partition("_")[0] == own.partition("_")[0] else own


@cache
def language_name(code: str) -> str:
    """As its own speakers write it, for a list to choose from."""
    from babel import Locale
    from babel.localedata import exists

    name = (Locale.parse(locale_name(code)).display_name if exists(code) else None) or code
    return name[0].upper() + name[1:]


def format_number(number: int | Decimal) -> str:
    from babel.numbers import format_decimal

    with localcontext(prec=MAX_PREC):  # with the usual 28 digits, Babel rounds a longer number or fails on it
        return format_decimal(number, locale=regional_locale(), decimal_quantization=False)


def format_size(size: int) -> str:
    """Of a file. Each unit is 1,024 of the one before, as in the limits."""
    power = min(max(size.bit_length() - 1, 0) // 10, 3)
    unit = ("byte", "kilobyte", "megabyte", "gigabyte")[power]
    amount = round(Decimal(size) / 1024**power, 1).normalize()
    return _with_unit(amount, f"digital-{unit}", "short" if power else "long")


def _with_unit(amount: int | Decimal, unit: str, length: Literal["short", "long"] = "long") -> str:
    from babel.numbers import format_decimal
    from babel.units import format_unit

    # Given the region's figures as text, Babel would always choose the singular.
    words = format_unit(amount, unit, length, locale=locale_name())
    return words.replace(format_decimal(amount, locale=locale_name()), format_number(amount), 1)


def format_share(share: float) -> str:
    """In whole percent, rounded down, so that only all of something is 100%."""
    from babel.numbers import format_percent

    return format_percent(Decimal(int(round(share * 100, 6))) / 100, locale=regional_locale())


def format_instant(instant: datetime) -> str:
    """In the machine's time zone."""
    from babel.dates import format_datetime

    regional = regional_locale("LC_TIME")
    try:
        local = instant.astimezone()
        if regional == date_locale():
            return format_datetime(local, locale=regional)
        return f"{format_day(local)} {format_clock(local)}"
    except (OverflowError, OSError, ValueError):  # the calendar ends there, and on Windows sooner
        return instant.isoformat(" ", "seconds")


def format_day(day: date) -> str:
    """In figures alone, where the region's month would be a foreign word."""
    from babel.dates import format_date, format_skeleton

    regional = regional_locale("LC_TIME")
    if regional == date_locale():
        return format_date(day, locale=regional)
    return format_skeleton("yMd", datetime(day.year, day.month, day.day, tzinfo=UTC), locale=regional)


def format_clock(time: datetime, length: Literal["short", "medium"] = "medium") -> str:
    """The time of day in its own zone, on the region's clock of 12 or 24 hours."""
    from babel.dates import format_time, get_time_format

    pattern = get_time_format(length, regional_locale("LC_TIME")).pattern
    pattern = pattern.replace("B", "a")  # AM or PM, since "in the morning" has another place in each language
    return format_time(time.time(), pattern, locale=date_locale())


def format_duration(duration: timedelta) -> str:
    """Exact, where Babel's own `format_timedelta` would round 90 minutes to 2 hours."""
    from babel.lists import format_list

    rest, parts = duration // timedelta(milliseconds=1), []
    for unit, size in _MILLISECONDS.items():
        count, rest = divmod(rest, size)
        if count:
            parts.append((count, unit))
    words = [_with_unit(count, f"duration-{unit}") for count, unit in parts or [(0, "second")]]
    try:
        return format_list(words, style="unit", locale=locale_name())
    except KeyError:  # Babel lacks the patterns that a language takes from its ordinary lists, as German does
        return format_list(words, locale=locale_name())


@lru_cache(maxsize=1024)
def plural_form(count: int, code: str) -> str:
    from babel import Locale

    return Locale.parse(locale_name(code)).plural_form(count)
