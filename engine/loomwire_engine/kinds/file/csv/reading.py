"""Reads CSV text as a list of objects: finds its separator, and splits it into rows.

`csv.Sniffer` is not used, since it falls for decimal commas and knows no titles.
"""

import csv
import io
import re
import threading
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from loomwire_engine.effects.context import MAX_BYTES
from loomwire_engine.expressions.csv_text import cell_text, csv_line, heading_text, quoted
from loomwire_engine.kinds.file.tables.columns import read_table
from loomwire_engine.kinds.file.tables.concatenated import heads_table
from loomwire_engine.kinds.file.tables.rows import VALUES, TableRow, TableUnreadable
from loomwire_engine.kinds.file.tables.start import SAMPLE_ROWS, TableStart, find_start, header_unclear, second_header
from loomwire_engine.values import Json
from loomwire_i18n import Reason

SAMPLE_SIZE = 2**17
NO_SEPARATOR = "\x1f"  # for a single column, in which a comma is data

_SEPARATORS = "\t;|,"  # the first wins a tie, being least likely in text
_DECLARED = re.compile(r'("?)sep=([^\r\n"])\1[\t;|,]*(?:\r\n?|\n)', re.IGNORECASE)  # Excel's first line
_NULL_IN_FIRST_LINE = re.compile(r"[^\r\n\0]*[\r\n]?\0")  # as in UTF-16
_QUOTE_OR_BREAK = re.compile(r'"|\r\n?|\n')
_UNSPLIT = re.compile(r'[\t;|]|,(?! )|^"|"$')


def read_rows(text: str, settings: Mapping[str, Any], file: str, cancelled: threading.Event) -> Json:
    layout = find_layout(text, settings.get("columns", {}), settings.get("header"))
    if layout is None:
        return []
    rows = islice(layout.rows(text), layout.start.has_header, None)
    return read_table(layout.start, rows, settings, file, cancelled)


csv.field_size_limit(MAX_BYTES)


@dataclass
class CsvRecord(TableRow):
    text: str  # as the file spells it, without the line end
    offset: int  # of that text
    separator: str
    is_exact: bool = False  # of a header whose spaces are meant

    @cached_property
    def is_marked(self) -> bool:
        return '"' in self.text and self.text == csv_line(self.cells, self.separator, marked=True)

    @property
    def is_quoted(self) -> bool:
        return self.text == self.separator.join(map(quoted, self.cells))

    @property
    def is_ours(self) -> bool:
        return self.is_marked or self.text == csv_line(self.cells, self.separator)

    def texts(self) -> list[str]:
        return list(map(cell_text, self.cells)) if "'" in self.text else self.cells

    def headings(self) -> list[str | None]:
        cells = (cell if self.is_exact or cell.startswith("'") else cell.strip() for cell in self.cells)
        return [heading_text(cell) if cell else None for cell in cells]


@dataclass(frozen=True)
class CsvLayout:
    separator: str
    start: TableStart
    skips_spaces: bool  # after a separator

    def rows(self, text: str) -> Iterator[CsvRecord]:
        """From the table's first row on."""
        first = self.start.row
        assert isinstance(first, CsvRecord)
        return self._rows_from(text, first.offset, first.number)

    def last_rows(self, end: str, number: int) -> list[CsvRecord]:
        """The whole rows in the end of a text. A line break is inside a cell if an odd number of quotes follow it."""
        quotes = end.count('"')
        for found in _QUOTE_OR_BREAK.finditer(end):
            if found[0] == '"':
                quotes -= 1
            elif quotes % 2 == 0:
                return list(self._rows_from(end, found.end(), number))
        return []

    def _rows_from(self, text: str, offset: int, number: int) -> Iterator[CsvRecord]:
        for row in _records(text, self.separator, offset, number, strict=True, skips_spaces=self.skips_spaces):
            if not row.is_blank or (row.is_marked and len(row.cells) == len(self.start.row.cells)):
                yield row


def find_layout(text: str, wanted: Collection[str] = (), header: bool | None = None) -> CsvLayout | None:
    """None if there is no row."""
    if _NULL_IN_FIRST_LINE.match(text):
        raise TableUnreadable(Reason("csv_holds_null"), setting="encoding")
    declared = _DECLARED.match(text)
    separators = declared[2] if declared else _SEPARATORS + NO_SEPARATOR
    samples = {separator: _sample(text, separator, declared.end() if declared else 0) for separator in separators}
    if not all(samples.values()):  # nothing but separators, which are a table only if marked
        samples = {key: rows for key, rows in samples.items() if rows and rows[0].is_blank}
    if not samples:
        return None
    regular = [separator for separator, rows in samples.items() if _is_regular(rows, separator)]
    if regular:
        separator, rows = regular[0], samples[regular[0]]
        start = _quoted_header(rows) if header is not False else None
        start = start or find_start(rows, wanted, header)
    else:
        separator, start = _likeliest(samples, wanted, header)
    top = start.row
    assert isinstance(top, CsvRecord)
    skips_spaces = top.is_spaced and not top.is_exact and start.has_header
    if skips_spaces:  # a quote after such a space opens a heading
        top = next(_records(text, separator, top.offset, top.number, skips_spaces=True))
        start = replace(start, rows=[*start.above, top, *start.below])
    return CsvLayout(separator, start, skips_spaces)


def _records(
    text: str, separator: str, offset: int, number: int, *, strict: bool = False, skips_spaces: bool = False
) -> Iterator[CsvRecord]:
    lines = io.StringIO(text, newline="")
    lines.seek(offset)
    try:
        for cells in csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=skips_spaces):
            end = lines.tell()
            yield CsvRecord(cells, number, text[offset:end].rstrip("\r\n"), offset, separator)
            offset, number = end, number + 1
    except csv.Error:
        raise TableUnreadable(Reason("csv_quote_broken", row=number), row=number) from None


def _sample(text: str, separator: str, offset: int) -> list[CsvRecord]:
    rows: list[CsvRecord] = []
    for row in _records(text, separator, offset, 1):
        # A marked row that is empty is a row only if it is as wide as its table.
        is_row = not row.is_blank or (row.is_marked and len(row.cells) == len((rows or [row])[-1].cells))
        if is_row and row.cells:
            rows.append(row)
        if len(rows) == SAMPLE_ROWS or (row.offset > SAMPLE_SIZE and len(rows) > 1):
            break
    return rows


def _is_regular(rows: list[CsvRecord], separator: str) -> bool:
    """Whether the rows are all as wide, and hold no other separator outside quotes. Only one separator can do that."""
    count = len(rows[0].cells)
    fits = (count == 1) == (separator == NO_SEPARATOR)
    return fits and all(len(row.cells) == count and (row.is_quoted or row.is_ours) for row in rows)


def _quoted_header(rows: list[CsvRecord]) -> TableStart | None:
    """Quotes around every cell of the first row, but not of the second, make it the header."""
    first, *below = rows
    is_meant = first.is_words or first.text != csv_line(first.cells, first.separator)
    if (
        first.is_quoted
        and is_meant
        and all(first.cells)
        and below
        and below[0].follows(first)
        and not below[0].is_quoted
    ):
        exact = replace(first, is_exact=True)
        exact.width = len(first.cells)
        return TableStart([exact, *below], 0)
    return None


def _likeliest(
    samples: dict[str, list[CsvRecord]], wanted: Collection[str], header: bool | None
) -> tuple[str, TableStart]:
    starts = {separator: find_start(rows, wanted, header) for separator, rows in samples.items()}
    single = list(starts)[-1]
    named = [separator for separator, start in starts.items() if start.has_header and start.has_headings(wanted)]
    tables = [separator for separator in named or starts if len(starts[separator].row.cells) > 1]
    if not tables:
        return single, starts[single]
    best = max(tables, key=lambda separator: _likelihood(starts[separator]))
    if doubt := _joined(starts[best], [start for separator, start in starts.items() if separator != best]):
        return best, replace(starts[best], doubt=doubt)
    if named or len(starts) == 1:
        return best, starts[best]
    return (single, starts[single]) if _is_one_column(starts[best], starts[single]) else (best, _checked(starts[best]))


def _joined(table: TableStart, others: list[TableStart]) -> TableUnreadable | None:
    """The complaint if the supposed title is an export with another separator."""
    for other in others:
        above = [row for row in other.rows if row.number < table.row.number]
        wide = next((index for index, row in enumerate(above) if row.width > 1), None)
        if wide is not None and heads_table(above[wide], TableStart(above, wide).block):
            return second_header(above[wide], table.row)
        top, first = other.row, other.below[:1]
        if first and first[0].number < table.row.number and len(first[0].cells) == top.width > 1 and not top.has_values:
            is_table = other.heads_values and first[0].look(0) in VALUES and not top.is_spaced
            if is_table or (other.has_header and any(table.has_headings([cell]) for cell in top.filled)):
                return second_header(top, table.row)
    return None


def _fitting(start: TableStart) -> list[bool]:
    """For each row below, whether it has the first row's shape."""
    return [len(row.cells) > 1 and row.width <= len(start.row.cells) for row in start.below]


def _likelihood(start: TableStart) -> tuple[int, ...]:
    """How a table begins counts for more than its length, since a title or a footer may have more rows."""
    row, fitting = start.row, _fitting(start)
    is_split = not any(_UNSPLIT.search(cell) for place, cell in enumerate(row.cells) if row.look(place) not in VALUES)
    is_prose = row.is_spaced and not start.heads_values
    is_headed = start.has_header and not start.looks_like_data
    reaches_end = all(fitting[-1:])
    begins_well = all(fitting[:1]) and (bool(fitting) or is_headed)
    covers_most = begins_well and start.index == 0 and all(fitting) and len(fitting) > 2
    return (
        is_split or covers_most,
        not is_prose,
        begins_well,
        bool(fitting),
        is_headed,
        is_split,
        is_headed and start.heads_values,
        row.width,
        reaches_end,
        sum(fitting),
    )


def _is_one_column(table: TableStart, column: TableStart) -> bool:
    """Whether the supposed table is values with a separator in them."""
    first, fitting = table.row, _fitting(table)
    if any(len(row.cells) > 1 for row in table.above):
        return False
    if not table.above:
        is_alone = bool(fitting) and not any(fitting)
        return is_alone and (column.row.look(0) in VALUES or (first.is_spaced and not table.below[0].follows(first)))
    if any(row.number == first.number and row.look(0) in VALUES for row in column.rows):
        return True
    if all(fitting[:1]) and (
        (table.heads_values and not first.has_values) or (table.follows_gap and not first.is_spaced)
    ):
        return False
    if first.is_spaced and (not VALUES.isdisjoint(first.looks) or any(row.has_values for row in table.above)):
        return True
    while any(fitting) and not fitting[-1] and not first.is_spaced:  # a footer does not count against it
        fitting.pop()
    return 2 * sum(fitting) <= len(fitting) > 0


def _checked(table: TableStart) -> TableStart:
    """One column of names such as "Roe, Bob" cannot be told from a table below a title."""
    first = table.row
    if not table.above or table.follows_gap or table.doubt or any(len(row.cells) > 1 for row in table.above):
        return table
    is_unclear = table.has_header and first.is_spaced and not any(row.has_values for row in table.below)
    return replace(table, doubt=header_unclear(table.above[-1], first)) if is_unclear else table
