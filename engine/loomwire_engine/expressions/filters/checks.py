"""The tests, as in `x is defined`, and `default`."""

from typing import Any

from loomwire_engine.expressions.budget import Budget
from loomwire_engine.expressions.errors import Missing
from loomwire_engine.expressions.filters.function import FILTERS, TESTS
from loomwire_engine.expressions.numbers import is_number
from loomwire_engine.expressions.operators import COMPARISONS, Comparison
from loomwire_engine.values import FileValue, Json


@FILTERS.add("default", takes_missing=True)
def _default(budget: Budget, value: Any, default_value: Json = "", boolean: bool = False) -> Json:
    return default_value if isinstance(value, Missing) or (boolean and (not value or _empty(budget, value))) else value


@TESTS.add("defined", takes_missing=True)
def _defined(budget: Budget, value: Any) -> bool:
    return not isinstance(value, Missing)


@TESTS.add("undefined", takes_missing=True)
def _undefined(budget: Budget, value: Any) -> bool:
    return isinstance(value, Missing)


@TESTS.add("none")
def _none(budget: Budget, value: Json) -> bool:
    return value is None


@TESTS.add("empty")
def _empty(budget: Budget, value: Json) -> bool:
    return value.size == 0 if isinstance(value, FileValue) else value in (None, "", [], {})


@TESTS.add("file")
def _file(budget: Budget, value: Json) -> bool:
    return isinstance(value, FileValue)


@TESTS.add("number")
def _number(budget: Budget, value: Json) -> bool:
    return is_number(value)


@TESTS.add("string")
def _string(budget: Budget, value: Json) -> bool:
    return isinstance(value, str)


@TESTS.add("startingwith")
def _startingwith(budget: Budget, value: str, text: str) -> bool:
    return value.startswith(text)


@TESTS.add("endingwith")
def _endingwith(budget: Budget, value: str, text: str) -> bool:
    return value.endswith(text)


def _add_comparison(name: str, compare: Comparison) -> None:
    @TESTS.add(name)
    def test(budget: Budget, value: Json, other: Json) -> bool:
        return compare(budget, value, other)


# The signs are for `selectattr('n', '>', 1)`.
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "in": "in"}.items():
    _add_comparison(_name, COMPARISONS[_sign])
    _add_comparison(_sign, COMPARISONS[_sign])
_add_comparison("equalto", COMPARISONS["=="])
