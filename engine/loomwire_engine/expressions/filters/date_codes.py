"""Reads and writes dates by `strftime`'s codes, the same on every machine.

The standard library takes names from the process's locale, which Qt sets, and `%Z` and `%s` from the machine's zone.
Which codes it knows depends on the system.
"""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from loomwire_engine.expressions.errors import mismatch
from loomwire_engine.values.cron import is_zone
from loomwire_i18n import Reason

MAX_FORMAT_LENGTH = 200

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# By hours east of UTC. Names with several common meanings, such as CST and IST, are left out.
_ZONE_NAMES = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "MDT",
    -5: "EST CDT",
    -4: "EDT",
    0: "UTC UT GMT Z WET",
    1: "CET MEZ WEST BST",
    2: "CEST MESZ EET SAST",
    3: "EEST MSK",
    8: "HKT SGT AWST",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_ZONE_OFFSETS = {name: timedelta(hours=hours) for hours, names in _ZONE_NAMES.items() for name in names.split()}
_OFFSET = r"([+-])(\d\d?)(?::?([0-5]\d))?"
_NAMED_OFFSET = re.compile(f"(?:UTC|GMT)?{_OFFSET}")
_LITERAL_ZONE = re.compile(rf"(?<![A-Za-z])(?:(?:UTC|GMT){_OFFSET}|{'|'.join(_ZONE_OFFSETS)})(?![A-Za-z])")

_CODE = re.compile(r"%(?P<flags>[-_0^#]*)(?P<width>[1-9]\d?)?[EO]?(?P<code>:z|[A-Za-z%])")
_SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "h": "%b",
    "n": "\n",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "t": "\t",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
    "X": "%H:%M:%S",
}

# Each with its width, and what fills that.
_NUMBERS: dict[str, tuple[Callable[[datetime], int], int, str]] = {
    "C": (lambda at: at.year // 100, 2, "0"),
    "d": (lambda at: at.day, 2, "0"),
    "e": (lambda at: at.day, 2, " "),
    "f": (lambda at: at.microsecond, 6, "0"),
    "g": (lambda at: at.isocalendar().year % 100, 2, "0"),
    "G": (lambda at: at.isocalendar().year, 4, "0"),
    "H": (lambda at: at.hour, 2, "0"),
    "I": (lambda at: at.hour % 12 or 12, 2, "0"),
    "j": (lambda at: at.timetuple().tm_yday, 3, "0"),
    "k": (lambda at: at.hour, 2, " "),
    "l": (lambda at: at.hour % 12 or 12, 2, " "),
    "m": (lambda at: at.month, 2, "0"),
    "M": (lambda at: at.minute, 2, "0"),
    "s": (lambda at: (at - _EPOCH) // timedelta(seconds=1), 1, " "),
    "S": (lambda at: at.second, 2, "0"),
    "u": (lambda at: at.isoweekday(), 1, "0"),
    "U": (lambda at: (at.timetuple().tm_yday + 6 - at.isoweekday() % 7) // 7, 2, "0"),
    "V": (lambda at: at.isocalendar().week, 2, "0"),
    "w": (lambda at: at.isoweekday() % 7, 1, "0"),
    "W": (lambda at: (at.timetuple().tm_yday + 6 - at.weekday()) // 7, 2, "0"),
    "y": (lambda at: at.year % 100, 2, "0"),
    "Y": (lambda at: at.year, 4, "0"),
}
_WORDS: dict[str, Callable[[datetime], str]] = {
    "a": lambda at: _DAYS[at.weekday()][:3],
    "A": lambda at: _DAYS[at.weekday()],
    "b": lambda at: _MONTHS[at.month - 1][:3],
    "B": lambda at: _MONTHS[at.month - 1],
    "p": lambda at: "AM" if at.hour < 12 else "PM",
    "P": lambda at: "am" if at.hour < 12 else "pm",
    "z": lambda at: at.isoformat(timespec="seconds")[19:].replace(":", ""),
    ":z": lambda at: at.isoformat(timespec="seconds")[19:],
    "Z": lambda at: at.tzname() or "",
    "%": lambda at: "%",
}

_READ_AS = {"A": "a", "B": "b", "e": "d", "k": "H", "l": "I", "P": "p", ":z": "z"}
_PATTERNS = {
    "a": "|".join(f"{name}|{name[:3]}" for name in _DAYS),
    "b": "|".join(f"{name}|{name[:3]}" for name in _MONTHS),
    "d": r"3[01]|[12]\d|[0 ]?[1-9]",
    "f": r"\d{1,9}",
    "H": r"2[0-3]|[01 ]?\d",
    "j": r"36[0-6]|3[0-5]\d|[0-2]?\d?\d",
    "p": "AM|PM",
    "s": r"-?\d{1,12}",
    "y": r"\d\d",
    "z": r"[+-]\d\d(?::?[0-5]\d(?::?[0-5]\d)?)?|Z",
    "Z": rf"(?:UTC|GMT)?{_OFFSET}|[A-Z]{{1,20}}(?:/[\w+-]{{1,30}}){{0,2}}",
    **dict.fromkeys("GY", r"\d{4}"),
    **dict.fromkeys("Im", r"1[0-2]|[0 ]?[1-9]"),
    **dict.fromkeys("MS", r"6[01]|[0-5]?\d"),
    **dict.fromkeys("uw", r"\d"),
    **dict.fromkeys("UVW", r"5[0-3]|[0-4]?\d"),
}


def write_date(at: datetime, format: str) -> str:
    def spell(found: re.Match[str]) -> str:
        flags, code, width, fill = found["flags"], found["code"], 0, " "
        if code in _NUMBERS:
            number, width, fill = _NUMBERS[code]
            text = str(number(at))
        elif code in _WORDS:
            text = _WORDS[code](at)
        elif code in _SHORTHANDS:
            text = write_date(at, _SHORTHANDS[code])
        else:
            raise mismatch(Reason("date_code_unknown", name=found[0][:80]))
        if code == "f":  # a fraction, so a width cuts it: `%3f` gives milliseconds
            return text.ljust(99, "0")[: int(found["width"] or width)]
        fill = "0" if "0" in flags else " " if "_" in flags else fill
        # `%#d` is how Windows spells `%-d`.
        text = text if "-" in flags or "#" in flags else text.rjust(int(found["width"] or width), fill)
        return text.upper() if "^" in flags else text

    return _CODE.sub(spell, format)


def read_date(text: str, format: str, zone: tzinfo) -> datetime:
    """`zone` is for text that names none. Raises `ValueError` or `OverflowError` if the text does not fit."""
    if len(format) > MAX_FORMAT_LENGTH or len(text) > 2 * MAX_FORMAT_LENGTH:
        raise ValueError(format)
    format = _CODE.sub(lambda found: _SHORTHANDS.get(found["code"], found[0]), format)
    found = _pattern(format).fullmatch(" ".join(text.split()))
    if found is None:
        raise ValueError(text)
    fields = {code: spelled.strip() for code, spelled in found.groupdict().items()}
    if "s" in fields:
        return _EPOCH + timedelta(seconds=float(f"{fields['s']}.{fields.get('f', 0)}"))
    literal = _LITERAL_ZONE.search(_CODE.sub(" ", format))
    name = fields.pop("Z", literal and literal[0])
    read = _from_fields(fields)
    return read if read.tzinfo else read.replace(tzinfo=_named_zone(name, read.year, zone) if name else zone)


def _pattern(format: str) -> re.Pattern[str]:
    def literal(text: str) -> str:
        return " ".join(map(re.escape, re.split(r"\s+", text)))

    pattern, end, format = "", 0, format.strip()
    for found in _CODE.finditer(format):
        code = _READ_AS.get(found["code"], found["code"])
        if code != "%" and code not in _PATTERNS:
            raise mismatch(Reason("date_code_unknown", name=found[0][:80]))
        pattern += literal(format[end : found.start()]) + ("%" if code == "%" else f"(?P<{code}>{_PATTERNS[code]})")
        end = found.end()
    try:
        return re.compile(pattern + literal(format[end:]), re.IGNORECASE)
    except re.error:  # a code is there twice
        raise ValueError(format) from None


def _from_fields(fields: dict[str, str]) -> datetime:
    """Turns the names into numbers, which `strptime` reads alike in every locale."""
    if month := fields.pop("b", None):
        fields["m"] = str([name[:3] for name in _MONTHS].index(month[:3].title()) + 1)
    if day := fields.pop("a", None):
        fields["u"] = str([name[:3] for name in _DAYS].index(day[:3].title()) + 1)
    if half := fields.pop("p", "").upper():
        hour = int(fields.pop("I", "") or fields.get("H", "0"))
        fields["H"] = str(hour if hour > 12 else hour % 12 + 12 * (half == "PM"))
    if "f" in fields:
        fields["f"] = fields["f"][:6]
    if "z" in fields:
        fields["z"] = fields["z"].upper() + "00" * (len(fields["z"]) == len("+01"))
    if not fields.keys() & {"Y", "y", "G"}:
        fields["Y"] = "1900"  # as `strptime` assumes, though later Pythons warn of it
    return datetime.strptime("|".join(fields.values()), "|".join(f"%{code}" for code in fields))  # noqa: DTZ007


def _named_zone(name: str, year: int, given: tzinfo) -> tzinfo:
    """An abbreviation that the `given` zone uses has the meaning that it has there."""
    short = name.upper()
    if offset := _NAMED_OFFSET.fullmatch(short):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    for month in (1, 7):
        season = datetime(year, month, 1, tzinfo=given)
        if (season.tzname() or "").upper() == short:
            return timezone(season.utcoffset() or timedelta())
    if short in _ZONE_OFFSETS:
        return timezone(_ZONE_OFFSETS[short])
    if is_zone(name):
        return ZoneInfo(name)
    raise mismatch(Reason("timezone_unclear", name=name))
