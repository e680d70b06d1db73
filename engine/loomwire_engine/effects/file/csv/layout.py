"""Finds a table's separator and its header. `csv.Sniffer` takes decimal commas for separators, and knows no titles."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import median_low

from loomwire_engine.effects.file.csv.cells import read_date, read_number
from loomwire_engine.effects.surroundings import MAX_BYTES
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal

SAMPLE_SIZE = 2**17
NO_SEPARATOR = "\x1f"  # for a single column, in which a comma is data

_SEPARATORS = "\t;|,"  # the first wins a tie, being least likely in text
_SAMPLE_ROWS = 100
_MAX_TITLE_ROWS = 12
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[\t;|,]*(?:\r\n?|\n)', re.IGNORECASE)  # Excel's first line
_YEAR = re.compile(r"(?:19|20)\d\d")

csv.field_size_limit(MAX_BYTES)


class Unreadable(Refusal):
    """The reason is a clause. The facts are for `error.data`."""

    def __init__(self, reason: Reason, **facts: Json) -> None:
        super().__init__(reason)
        self.facts = facts


@dataclass(frozen=True)
class Row:
    cells: list[str]
    number: int  # as a spreadsheet counts, empty rows included
    line: int  # the lines of text above it

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @cached_property
    def width(self) -> int:
        return max(index for index, cell in enumerate(self.cells, 1) if cell.strip())

    @cached_property
    def values(self) -> set[int]:
        """Where it has a number or a date, which a heading seldom is."""
        return {index for index, cell in enumerate(self.cells) if read_number(cell) or read_date(cell)}

    @property
    def has_values(self) -> bool:
        return any(not _YEAR.fullmatch(self.cells[index].strip()) for index in self.values)

    @property
    def is_spaced(self) -> bool:
        """As a sentence is after its commas."""
        return len(self.filled) > 1 and all(cell.startswith(" ") for cell in self.filled[1:])


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Row
    above: list[Row]
    below: list[Row]  # only the first ones

    @property
    def fitting(self) -> int:
        """The rows that have the header's shape."""
        return sum(len(row.cells) > 1 and row.width <= len(self.header.cells) for row in self.below)

    @property
    def regularity(self) -> float:
        return self.fitting / len(self.below) if self.below else 1

    @property
    def follows_gap(self) -> bool:
        return bool(self.above) and self.above[-1].number + 1 < self.header.number


def heading_key(heading: str) -> str:
    """What two spellings of one heading have in common."""
    return " ".join(unicodedata.normalize("NFKC", heading).casefold().split())


def find_layout(text: str, wanted: Collection[str] = ()) -> Layout | None:
    """None if there is no row. The header is the row that has the `wanted` headings, if one does."""
    if "\0" in text[:SAMPLE_SIZE]:
        raise Unreadable(Reason("csv_holds_null"), setting="encoding")
    declared = _DECLARED.match(text)
    separators = declared[1] if declared else _SEPARATORS + NO_SEPARATOR
    samples = {separator: _sample(text, separator, skip=bool(declared)) for separator in separators}
    if not all(samples.values()):
        return None
    return _by_headings(samples, wanted) or _by_shape(samples)


def _sample(text: str, separator: str, skip: bool) -> list[Row]:
    lines = io.StringIO(text[:SAMPLE_SIZE], newline="")
    reader = csv.reader(islice(lines, skip, None), delimiter=separator)
    rows: list[Row] = []
    line = 0
    for number, cells in enumerate(reader, 1):
        if any(map(str.strip, cells)):
            rows.append(Row(cells, number, line + skip))
        if len(rows) == _SAMPLE_ROWS:
            break
        line = reader.line_num
    return rows


def _at(separator: str, rows: list[Row], index: int) -> Layout:
    return Layout(separator, rows[index], rows[:index], rows[index + 1 :])


def _by_headings(samples: dict[str, list[Row]], wanted: Collection[str]) -> Layout | None:
    keys = set(map(heading_key, wanted))
    found = [
        _at(separator, rows, index)
        for separator, rows in samples.items()
        for index, row in enumerate(rows)
        if keys and keys <= {heading_key(cell.strip(' "')) for cell in row.cells}
    ]
    # A title may be the very word that is wanted, so a wider row counts for more than an earlier one.
    return max(
        found, key=lambda it: (len(it.header.cells), it.separator == NO_SEPARATOR, -it.header.line), default=None
    )


def _by_shape(samples: dict[str, list[Row]]) -> Layout:
    tables = [table for separator, rows in samples.items() if (table := _table(separator, rows))]
    best = max(tables, key=_likelihood, default=None)
    if best and not _is_one_column(best):
        return best
    separator, rows = list(samples.items())[-1]
    return _column(separator, rows)


def _likelihood(table: Layout) -> tuple[float, ...]:
    return table.fitting, table.regularity, not table.header.has_values, -table.header.line, table.header.width


def _table(separator: str, rows: list[Row]) -> Layout | None:
    wide = [index for index, row in enumerate(rows) if row.width > 1 and (len(row.filled) > 1 or row.width == 2)]
    if not wide:
        return None
    usual = median_low(rows[index].width for index in wide)
    for count, index in enumerate(wide[1:_MAX_TITLE_ROWS], 1):
        layout = _at(separator, rows, index)
        fits = not layout.header.has_values and layout.header.width >= usual and layout.below
        if fits and all(_is_title(rows[earlier], layout, count) for earlier in wide[:count]):
            return layout
    return _at(separator, rows, wide[0])


def _is_title(row: Row, layout: Layout, titles: int) -> bool:
    """Of a row with several cells. It takes two signs, since a header taken for a title would lose data unseen."""
    header = layout.header
    set_apart = layout.follows_gap or row.has_values or (row.is_spaced and not header.is_spaced)
    heads_values = titles <= 2 and bool(set.intersection(*(below.values for below in layout.below)) - header.values)
    return set_apart and (len(row.cells) < header.width or len(row.filled) < header.width - 1 or heads_values)


def _is_one_column(table: Layout) -> bool:
    """Whether the supposed header is a value with a comma in it."""
    header = table.header
    if not table.above:
        return header.is_spaced and table.regularity == 0 and table.below[0].number > header.number + 1
    if table.regularity <= 0.5 or len(header.values) == len(header.filled):
        return True
    if table.follows_gap or any(len(row.cells) > 1 for row in table.above):
        return False
    if header.has_values or (header.values and header.is_spaced):
        return True
    if header.is_spaced and not any(row.values for row in table.below):
        raise _header_unclear(table.above[-1], header)
    return False


def _column(separator: str, rows: list[Row]) -> Layout:
    first_value = next((index for index, row in enumerate(rows) if row.values), 0)
    if first_value and all(row.values for row in rows[first_value:]):
        header = first_value - 1
        if header == 0 or rows[header].number > header + rows[0].number:
            return _at(separator, rows, header)
        raise _header_unclear(rows[0], rows[header])
    if len(rows) > 2 and rows[0].number + 1 < rows[1].number == rows[2].number - 1:
        raise _header_unclear(rows[0], rows[1])
    return _at(separator, rows, 0)


def _header_unclear(one: Row, other: Row) -> Unreadable:
    return Unreadable(
        Reason("csv_header_unclear", row=one.number, other=other.number), row=one.number, setting="columns"
    )
