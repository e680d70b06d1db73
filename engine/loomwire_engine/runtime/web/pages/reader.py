"""A browser's language, and numbers and times as its reader writes them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from functools import lru_cache

from babel import Locale, UnknownLocaleError, dates, numbers

from loomwire_i18n import PSEUDO_LANGUAGES, is_right_to_left, language, locale_name
from loomwire_i18n.catalog import SOURCE_LANGUAGE, match_language, speaking
from loomwire_i18n.direction import displaying
from loomwire_i18n.formats import format_clock, format_day, regional_locale

_RANGE = re.compile(r"\s*([a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8}){0,3})\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")
_NUMBER = re.compile(r"([+-]?)([0-9.,' ]{1,200})")
# In threes, or as in India.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)*)[0-9]{3}")


@dataclass(frozen=True)
class Reader:
    language: str  # of the catalogs
    region: Locale  # the browser's own, which may have no catalog: Mexico and Spain write numbers differently

    @staticmethod
    def of(accept_language: str) -> "Reader":
        ranges = filter(None, map(_RANGE.fullmatch, accept_language[:300].split(",")))
        weighed = sorted(((float(each[2] or 1), each[1]) for each in ranges), key=lambda each: -each[0])
        wanted = [name for weight, name in weighed if weight]
        # No browser asks for a pseudo-language, so a worker that speaks one shows it to all.
        code = language() if language() in PSEUDO_LANGUAGES else match_language(wanted) or SOURCE_LANGUAGE
        return Reader(code, next(filter(None, map(_locale, wanted)), None) or Locale.parse(locale_name(code)))

    @staticmethod
    def of_this_machine() -> "Reader":
        return Reader(language(), Locale.parse(regional_locale("LC_TIME")))

    @property
    def direction(self) -> str:
        """As HTML's `dir` has it."""
        return "rtl" if is_right_to_left(self.language) else "ltr"

    @contextmanager
    def addressed(self) -> Iterator[None]:
        """Has sentences worded for this reader."""
        with speaking(self.language, str(self.region)), displaying():
            yield

    def spell_number(self, number: int | Decimal) -> str:
        """With no groups, since it may be a year or an order's number."""
        return f"{Decimal(number):f}".replace(".", self._point)

    def read_number(self, text: str) -> int | Decimal | None:
        """Either sign may be the decimal one. Where it could as well group thousands, as in 1.234, the region tells."""
        plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("’", "'")
        plain = "".join(str(unicodedata.decimal(each, each)) for each in plain[:300])  # Arabic digits too
        plain = plain.replace("\N{ARABIC DECIMAL SEPARATOR}", self._point).replace(
            "\N{ARABIC THOUSANDS SEPARATOR}", " "
        )
        if not (found := _NUMBER.fullmatch(plain)):
            return None
        sign, digits = found.groups()
        readings = {point: number for point in ".," if (number := _reading(sign, digits.strip(), point)) is not None}
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        is_own = self._point in digits or numbers.get_group_symbol(self.region) in digits
        return readings.get(self._point) if is_own else None

    def spell_instant(self, instant: datetime) -> str:
        """In the worker's time zone, which it names: with no script, the reader's is unknown."""
        try:
            local = instant.astimezone()
        except (OverflowError, OSError, ValueError):  # the calendar ends there
            local = instant
        with self.addressed():
            day, time = format_day(local), format_clock(local, "short")
        pattern = str(dates.get_datetime_format("short", self._words)).replace("'", "")
        name, offset = local.tzname() or "", str(timezone(local.utcoffset() or timedelta()))
        zone = offset if name == offset or not name[:1].isalpha() else f"{name} ({offset})"  # CST is several zones
        return f"{pattern.format(time, day)} {zone}"

    def spell_gap(self, instant: datetime) -> str:
        gap = instant - datetime.now(UTC)
        return dates.format_timedelta(gap, threshold=1.5, add_direction=True, locale=self._words)

    @property
    def _point(self) -> str:
        return "," if numbers.get_decimal_symbol(self.region) == "," else "."

    @property
    def _words(self) -> Locale:
        return self.region if self.region.language == self.language else Locale.parse(locale_name(self.language))


@lru_cache(maxsize=256)
def _locale(name: str) -> Locale | None:
    for each in (name, name.partition("-")[0]):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(each, sep="-")
    return None


def _reading(sign: str, digits: str, point: str) -> int | Decimal | None:
    whole, _, fraction = digits.partition(point)
    if grouped := _GROUPED.fullmatch(whole):
        whole = whole.replace(grouped[1], "")
    if not (whole + fraction).isdecimal():
        return None
    return Decimal(f"{sign}{whole}.{fraction}") if fraction else int(sign + whole)
