"""A list of objects as CSV text."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

from loomwire_engine.effects.file.csv.cells import read_number
from loomwire_engine.effects.file.csv.layout import NO_SEPARATOR, Layout, Unreadable, find_layout, heading_key
from loomwire_engine.expressions import csv_cell
from loomwire_engine.kinds.file import DecimalMark
from loomwire_engine.values import Json
from loomwire_i18n import Reason

_Rows = list[dict[str, Json]]

_LINE_END = re.compile(r"\r\n?|\n")


def new_table(rows: _Rows, path: Path, decimal: str | None) -> str:
    names = _names(rows)
    if not names:
        return ""
    table = [list(map(csv_cell, names)), *([_cell(row.get(name), decimal) for name in names] for row in rows)]
    return _lines(table, "\t" if path.suffix.lower() == ".tsv" else ",", "\r\n")


def more_rows(rows: _Rows, start: str, ends_line: bool, decimal: str | None) -> str:
    """What to add to a file that begins with `start`."""
    names = _names(rows)
    if not names:
        return ""
    layout = find_layout(start, [csv_cell(name) for name in names])
    header = layout.header.cells if layout else []
    places = {name: _place(name, header) for name in names}
    assert layout is not None  # or a name would have had no place
    if len(set(places.values())) < len(places):
        twice = next(name for name, place in places.items() if list(places.values()).count(place) > 1)
        raise Unreadable(Reason("csv_column_twice", column=twice, row=layout.header.number), column=twice)
    by_place = {place: name for name, place in places.items()}
    mark = decimal or _mark_in_use(layout)
    table = [
        [_cell(row.get(by_place[place]), mark) if place in by_place else "" for place in range(len(header))]
        for row in rows
    ]
    line_end = found[0] if (found := _LINE_END.search(start)) else "\r\n"
    separator = "," if layout.separator == NO_SEPARATOR else layout.separator
    return ("" if ends_line else line_end) + _lines(table, separator, line_end)


def _names(rows: _Rows) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _place(name: str, header: list[str]) -> int:
    for spell in (str.strip, heading_key):
        headings = [spell(heading.strip(' "')) for heading in header]
        for spelling in (spell(name), spell(csv_cell(name))):
            if spelling in headings:
                return headings.index(spelling)
    raise Unreadable(Reason("csv_no_column_for", column=name, headings=", ".join(header)[:400]), column=name)


def _mark_in_use(layout: Layout) -> DecimalMark:
    readings = [read_number(cell) for row in layout.below for cell in row.filled]
    marks = [mark for reading in readings if len(reading) == 1 for mark in reading]
    return max(DecimalMark, key=marks.count)


def _cell(value: Json, decimal: str | None) -> str:
    text = csv_cell(value)
    return text.replace(".", ",") if isinstance(value, Decimal) and decimal == DecimalMark.COMMA else text


def _lines(table: Iterable[list[str]], separator: str, line_end: str) -> str:
    lines = []
    for cells in table:
        line = io.StringIO()
        csv.writer(line, delimiter=separator).writerow(cells)  # it quotes only the line ends that it writes itself
        lines.append(line.getvalue().removesuffix("\r\n") + line_end)
    return "".join(lines)
