"""Filters and tests. Importing a module registers those in it."""

from loomwire_engine.expressions.filters import checks, dates, files, formats, lists, scalars  # noqa: F401
from loomwire_engine.expressions.filters.function import FILTERS, TESTS, Function

__all__ = ["FILTERS", "TESTS", "Function"]
