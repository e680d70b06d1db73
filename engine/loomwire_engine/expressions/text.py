"""Values as text."""

from decimal import Decimal

from loomwire_engine.expressions.numbers import tidy
from loomwire_engine.values import Json, dump_json


def to_text(value: Json) -> str:
    """Nothing for null, and JSON for whatever is not text already."""
    if isinstance(value, str):
        return value
    if isinstance(value, Decimal):
        return f"{Decimal(tidy(value)):f}"
    if type(value) is int:
        return str(value)
    return "" if value is None else dump_json(value)
