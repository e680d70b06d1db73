"""Values as text."""

from decimal import Decimal

from loomwire_engine.expressions.numbers import tidy
from loomwire_engine.values import Json, json_text


def to_text(value: Json) -> str:
    """Nothing for null, and JSON for whatever is not text already. Raises `Refusal` at a file."""
    if isinstance(value, str):
        return value
    if isinstance(value, Decimal):
        return f"{Decimal(tidy(value)):f}"
    if type(value) is int:
        return str(value)
    return "" if value is None else json_text(value)
