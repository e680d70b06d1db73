"""Numbers and dates as people spell them. Each function gives every reading, and guesses between none."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache, lru_cache

from loomwire_engine.expressions.numbers import Number, tidy
from loomwire_engine.kinds.file import DateOrder, DecimalMark

_LONGEST = 1000
_ROUNDING = Decimal("0.002")
_SIGN = re.compile(r"\((?P<owed>.*)\)|(?P<before>[+-]?)(?P<digits>.*?)(?P<after>-?)", re.DOTALL)


def _number_pattern(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other} '’])\d{{3}}(?:(?P=gap)\d{{3}})*"
    in_lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if other == "," else ""
    whole = rf"(?P<whole>{grouped}{in_lakhs}|\d*)"
    return re.compile(rf"(?=[{mark}]?\d){whole}(?:[{mark}](?P<fraction>\d*))?(?P<power>[eE][+-]?\d{{1,3}})?", re.ASCII)


_NUMBERS = {DecimalMark.POINT: _number_pattern(".", ","), DecimalMark.COMMA: _number_pattern(",", ".")}

_CURRENCY_CODE = re.compile(r"(?<=\d) ?([A-Z]{3})\Z")
_MISSING = re.compile(
    r"|[-–—]{1,3}|\.{1,3}|[…:]|\\n|#?n[/.] ?[adcv]\.?|n[ad]|nan|nat|nil|none|null|\(null\)|not (?:available|applicable)"
    r"|k\. ?a\.?|n\.?v\.?t\.?|s[/.][od]\.?|b[/.]d\.?|#nv|#n/b|なし|該当なし",
    re.IGNORECASE,
)

_LANGUAGES = ("en", "de", "de_AT", "es", "fr", "it", "ja", "nl", "pl", "pt")
_OTHER_MONTHS = {"mrz": 3, "maerz": 3}  # German, as Excel and keyboards without umlauts spell it
_WEEKDAY = re.compile(r"([a-z]+)(?:-feira)?\.?,? (?:den )?")
_JAPANESE = re.compile(r"(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?日(?: ?\(.\)| ?.曜日)? ?")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|\.?o|°| ?r\.?\Z)(?![a-z])| (?:of|del?)(?= )")
_PARTS = re.compile(r"([a-z]+|\d{1,4})[-/., ]+([a-z]+|\d{1,2})[-/., ]+(\d{1,4})\.?|(\d{4})(\d\d)(\d\d)", re.ASCII)
_TIME = re.compile(r"(?:t|,? )(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?([ap]m)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?\Z")
_CENTURY_TURNS_AT = 69  # as in POSIX: 68 is 2068, and 69 is 1969


def is_missing(text: str) -> bool:
    """Empty, or a way of saying that there is no value."""
    return bool(_MISSING.fullmatch(text.strip()))


def read_number(text: str) -> dict[DecimalMark, Number]:
    """What the text comes to with each decimal mark that fits it."""
    if len(text) > _LONGEST:
        return {}
    if not text.isascii() or "$" in text:
        text = "".join(_plain(character) for character in text)
    text = text.strip()
    if text[-1:].isupper() and (code := _CURRENCY_CODE.search(text)) and code[1] in _currencies():
        text = text[: code.start()]
    signed = _SIGN.fullmatch(text)
    assert signed is not None
    if signed["before"] and signed["after"]:
        return {}
    sign = "-" if signed["owed"] or "-" in (signed["before"], signed["after"]) else ""
    digits = (signed["owed"] or signed["digits"] or "").strip()
    readings = {}
    for mark, pattern in _NUMBERS.items():
        if found := pattern.fullmatch(digits):
            whole = "".join(filter(str.isdigit, found["whole"]))
            readings[mark] = tidy(Decimal(f"{sign}0{whole}.{found['fraction'] or 0}{found['power'] or ''}"))
    return readings


def adds_up(texts: Iterable[str], total: str) -> bool:
    """With either decimal mark, and but for the rounding of each."""
    readings = list(map(read_number, texts))
    for mark, claimed in read_number(total).items():
        figures = [Decimal(reading[mark]) for reading in readings if mark in reading]
        difference = abs(sum(figures) - Decimal(claimed))
        if figures and difference <= abs(Decimal(claimed)) * _ROUNDING:
            return True
    return False


def _plain(character: str) -> str:
    """A currency's sign says nothing of the amount."""
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)[0]
    return {"Sc": " ", "Zs": " "}.get(unicodedata.category(character), "-" if character in "−–" else character)


@lru_cache(maxsize=4096)
def read_date(text: str) -> dict[DateOrder | None, str]:
    """The ISO 8601 date for each order that fits the text, or under None if its spelling shows the order."""
    if len(text) > _LONGEST:
        return {}
    text = _FILLER.sub("", _JAPANESE.sub(r"\1-\2-\3 ", " ".join(_fold(text).split()))).strip()
    if readings := _read_date(text):  # first, since "mar" is a month as well as a Tuesday
        return readings
    weekday = _WEEKDAY.match(text)
    readings = _read_date(text[weekday.end() :]) if weekday else {}
    return readings if weekday and readings and _named(weekday[1], "days", shortest=2) else {}


def _read_date(text: str) -> dict[DateOrder | None, str]:
    clock = _TIME.search(text)
    found = _PARTS.fullmatch(text[: clock.start()] if clock else text)
    if not found:
        return {}
    parts = [part for part in found.groups() if part]
    readings = {}
    for key, order in _orders(parts).items():
        try:
            day = _day(**dict(zip(order.value, parts, strict=True)))
            readings[key] = _with_time(day, clock) if clock else day.isoformat()
        except ValueError:
            continue
    return readings


def _orders(parts: list[str]) -> dict[DateOrder | None, DateOrder]:
    if parts[0].isalpha():
        return {None: DateOrder.MDY}
    if len(parts[0]) == 4:
        return {None: DateOrder.YMD}
    if parts[1].isalpha():
        return {None: DateOrder.DMY}
    return {order: order for order in DateOrder}


def _day(y: str, m: str, d: str) -> date:
    if len(y) not in (2, 4) or len(d) > 2:
        raise ValueError
    named = _named(m, "months", shortest=3) if m.isalpha() else set()
    century = 0 if len(y) == 4 else 2000 if int(y) < _CENTURY_TURNS_AT else 1900
    return date(century + int(y), named.pop() if len(named) == 1 else int(m), int(d))


def _with_time(day: date, clock: re.Match[str]) -> str:
    """Midnight with no offset is how spreadsheets spell a plain date."""
    hour, rest, half, offset = int(clock[1]), clock[2], clock[3], clock[4] or ""
    if half:
        if not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + (12 if half == "pm" else 0)
    moment = time.fromisoformat(f"{hour:02}{rest}{'Z' if offset.isalpha() else offset}")
    return day.isoformat() if moment == time() else datetime.combine(day, moment).isoformat()


def _fold(text: str) -> str:
    """In lower case and without accents."""
    letters = text if text.isascii() else unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters.lower() if not unicodedata.combining(letter)).replace("ł", "l")


def _named(word: str, unit: str, shortest: int) -> set[int]:
    """The months or days whose name, in any of our languages, starts so."""
    return {number for name, number in _names(unit) if len(word) >= shortest and name.startswith(word)}


@cache
def _names(unit: str) -> set[tuple[str, int]]:
    from babel import Locale

    names = set(_OTHER_MONTHS.items()) if unit == "months" else set()
    for language in _LANGUAGES:
        forms = getattr(Locale.parse(language), unit)
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                names |= {(_fold(name), number) for number, name in forms[context][width].items()}
    return names


@cache
def _currencies() -> set[str]:
    from babel.numbers import list_currencies

    return list_currencies()
