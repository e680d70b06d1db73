"""Decimal arithmetic, in which a whole result is an integer and only division rounds."""

import decimal
from decimal import Decimal
from typing import TypeAlias, TypeGuard

from loomwire_engine.expressions.budget import too_costly
from loomwire_engine.values import Json
from loomwire_engine.values.json import MAX_DIGITS
from loomwire_i18n import Reason, Refusal

Number: TypeAlias = int | Decimal

# Wide enough that no sum or product of two allowed numbers is rounded.
EXACT = decimal.Context(prec=5 * MAX_DIGITS, rounding=decimal.ROUND_HALF_UP)
_DIVISION = decimal.Context(prec=28, rounding=decimal.ROUND_HALF_UP)
_TOO_LONG = 10**MAX_DIGITS


def is_number(value: Json) -> TypeGuard[Number]:
    return type(value) is int or type(value) is Decimal


def tidy(number: Number) -> Number:
    """With no trailing zeros. Refuses a number that could not be stored and read again."""
    if isinstance(number, Decimal):
        number = number.normalize(EXACT)
        _, digits, exponent = number.as_tuple()
        if len(digits) > MAX_DIGITS or abs(number.adjusted()) > MAX_DIGITS:
            raise _too_long()
        if int(exponent) < 0:
            return number
        number = int(number)
    if abs(number) >= _TOO_LONG:
        raise _too_long()
    return number


def _too_long() -> Refusal:
    return too_costly(Reason("costly_digits", limit=MAX_DIGITS))


def add(left: Number, right: Number) -> Number:
    return tidy(left + right if type(left) is type(right) is int else EXACT.add(left, right))


def subtract(left: Number, right: Number) -> Number:
    return tidy(left - right if type(left) is type(right) is int else EXACT.subtract(left, right))


def multiply(left: Number, right: Number) -> Number:
    return tidy(left * right if type(left) is type(right) is int else EXACT.multiply(left, right))


def divide(left: Number, right: Number) -> Number:
    whole, rest = _floor_divmod(left, right)
    return tidy(_DIVISION.divide(left, right) if rest else whole)


def floor_divide(left: Number, right: Number) -> Number:
    return tidy(_floor_divmod(left, right)[0])


def modulo(left: Number, right: Number) -> Number:
    return tidy(_floor_divmod(left, right)[1])


def _floor_divmod(left: Number, right: Number) -> tuple[Number, Number]:
    if not right:
        raise Refusal(Reason("division_by_zero"))
    if isinstance(left, int) and isinstance(right, int):
        return divmod(left, right)
    whole, rest = EXACT.divmod(left, right)
    # Decimal divides towards zero, and integers towards minus infinity.
    return (EXACT.subtract(whole, 1), EXACT.add(rest, right)) if rest and (rest < 0) != (right < 0) else (whole, rest)


def round_to(number: Number, places: int, rounding: str = decimal.ROUND_HALF_UP) -> Decimal:
    if abs(places) > MAX_DIGITS:
        raise _too_long()
    rounded = Decimal(number).quantize(Decimal((0, (1,), -places)), rounding, EXACT)
    return rounded if rounded else rounded.copy_abs()
