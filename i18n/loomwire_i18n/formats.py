"""Numbers, instants and durations as the reader's language writes them.

Babel is imported on first use, because most commands format none of these.
"""

from datetime import datetime, timedelta
from decimal import MAX_PREC, Decimal, localcontext
from functools import cache, lru_cache

from loomwire_i18n.catalog import SOURCE_LANGUAGE, language

_MILLISECONDS = {"day": 86_400_000, "hour": 3_600_000, "minute": 60_000, "second": 1000, "millisecond": 1}


def locale_name(code: str | None = None) -> str:
    """The locale for Babel and Qt that goes with a language, by default the present one."""
    return _locale_name(code or language())


@cache
def _locale_name(code: str) -> str:
    from babel.localedata import exists

    return "pt_BR" if code == "pt" else code if exists(code) else SOURCE_LANGUAGE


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
        return format_decimal(number, locale=locale_name(), decimal_quantization=False)


def format_size(size: int) -> str:
    """Of a file. Each unit is 1,024 of the one before, as in the limits."""
    from babel.units import format_unit

    power = min(max(size.bit_length() - 1, 0) // 10, 3)
    unit = ("byte", "kilobyte", "megabyte", "gigabyte")[power]
    return format_unit(
        Decimal(size) / 1024**power, f"digital-{unit}", "short" if power else "long", "#,##0.#", locale_name()
    )


def format_share(share: float) -> str:
    """In whole percent, rounded down, so that only all of something is 100%."""
    from babel.numbers import format_percent

    return format_percent(Decimal(int(round(share * 100, 6))) / 100, locale=locale_name())


def format_instant(instant: datetime) -> str:
    """In the machine's time zone."""
    from babel.dates import format_datetime

    try:
        return format_datetime(instant.astimezone(), locale=locale_name())
    except (OverflowError, OSError, ValueError):  # the calendar ends there, and on Windows sooner
        return instant.isoformat(" ", "seconds")


def format_duration(duration: timedelta) -> str:
    """Exact, where Babel's own `format_timedelta` would round 90 minutes to 2 hours."""
    from babel.lists import format_list
    from babel.units import format_unit

    rest, parts = duration // timedelta(milliseconds=1), []
    for unit, size in _MILLISECONDS.items():
        count, rest = divmod(rest, size)
        if count:
            parts.append((count, unit))
    words = [format_unit(count, f"duration-{unit}", locale=locale_name()) for count, unit in parts or [(0, "second")]]
    try:
        return format_list(words, style="unit", locale=locale_name())
    except KeyError:  # Babel lacks the patterns that a language takes from its ordinary lists, as German does
        return format_list(words, locale=locale_name())


@lru_cache(maxsize=1024)
def plural_form(count: int, code: str) -> str:
    from babel import Locale

    return Locale.parse(locale_name(code)).plural_form(count)
