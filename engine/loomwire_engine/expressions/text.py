"""Values as text."""

import re
from decimal import Decimal

from loomwire_engine.expressions.numbers import tidy
from loomwire_engine.values import Json, dump_json

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+([.,][0-9]+)*")


def to_text(value: Json) -> str:
    """Nothing for null, and JSON for whatever is not text already."""
    if isinstance(value, str):
        return value
    if isinstance(value, Decimal):
        return f"{Decimal(tidy(value)):f}"
    if type(value) is int:
        return str(value)
    return "" if value is None else dump_json(value)


def csv_cell(value: Json) -> str:
    """An apostrophe in front keeps a spreadsheet from taking text for a formula."""
    text = to_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
