"""A list of objects as CSV text."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from loomwire_engine.effects.file.csv.layout import NO_SEPARATOR, Layout, find_layout
from loomwire_engine.effects.file.tables.body import Body
from loomwire_engine.effects.file.tables.cells import read_number
from loomwire_engine.effects.file.tables.columns import column_names, column_twice, places_of
from loomwire_engine.effects.file.tables.rows import Row, Unreadable, unnamed
from loomwire_engine.effects.file.tables.start import Start
from loomwire_engine.expressions.csv_text import csv_cell, csv_lines, csv_text
from loomwire_engine.kinds.file import DecimalMark
from loomwire_engine.values import Json
from loomwire_i18n import Reason

_Rows = list[dict[str, Json]]

_LINE_END = re.compile(r"\r\n?|\n")


def new_table(rows: _Rows, path: Path, settings: Mapping[str, Any]) -> str:
    names = _names(rows)
    if not names:
        return ""
    separator = "\t" if path.suffix.lower() == ".tsv" else ","
    has_header = settings.get("header") is not False
    if not has_header and set(names) == set(numbered := [unnamed(place) for place in range(len(names))]):
        names = numbered
    table = [[_cell(row.get(name), settings.get("decimal")) for name in names] for row in rows]
    if has_header:
        return csv_text(names, table, separator)
    return "".join(f"{line}\r\n" for line in csv_lines(table, (), table[0], separator))


def more_rows(rows: _Rows, text: str, ends_line: bool, settings: Mapping[str, Any]) -> str:
    """What to add to a file that begins with `text`."""
    names = _names(rows)
    if not names:
        return ""
    layout = find_layout(text, names, settings.get("header"))
    if layout is None:
        raise _no_column(names[0], [])
    start = layout.start
    if start.doubt:
        raise start.doubt
    by_place = _by_place(names, start)
    body = start.below if start.has_header else [start.row, *start.below]
    if layout.is_whole:
        _check_end(layout, body, insists=settings.get("header") is True)
    mark = settings.get("decimal") or _mark_in_use(start)
    places = range(len(start.row.cells))
    table = [[_cell(row.get(by_place[place]), mark) if place in by_place else "" for place in places] for row in rows]
    separator = "," if layout.separator == NO_SEPARATOR else layout.separator
    header = start.row.cells if start.has_header else []
    line_end = _line_end(text)
    lines = csv_lines(table, header, body[0].cells if body else table[0], separator)
    return ("" if ends_line else line_end) + "".join(line + line_end for line in lines)


def _names(rows: _Rows) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _by_place(names: list[str], start: Start) -> dict[int, str]:
    columns = column_names(start)
    if not start.has_header and len(names) == len(columns) and set(names).isdisjoint(columns):
        return dict(enumerate(names))
    by_place: dict[int, str] = {}
    for name in names:
        places = places_of(name, columns)
        if not places:
            raise _no_column(name, columns)
        if by_place.setdefault(places[0], name) != name:
            raise column_twice(name, start.row.number)
    return by_place


def _no_column(name: str, columns: list[str]) -> Unreadable:
    return Unreadable(Reason("csv_no_column_for", column=name, headings=", ".join(columns)[:400]), column=name)


def _check_end(layout: Layout, rows: Sequence[Row], *, insists: bool) -> None:
    """More rows would make data of a footer, or hide a row that is cut short."""
    body = Body(layout.start, insists=insists)
    for _ in body.walk(rows):
        pass
    if body.footer:
        number = body.footer[0].number
        raise Unreadable(Reason("table_ends_in_footer", row=number), row=number)


def _line_end(text: str) -> str:
    """The first one outside quotes."""
    found = _LINE_END.search(re.sub(r'"[^"]*"', "", text[:4096]))
    return found[0] if found else "\r\n"


def _mark_in_use(start: Start) -> DecimalMark:
    readings = [read_number(cell) for row in (start.row, *start.below) for cell in row.filled]
    marks = [mark for reading in readings if len(reading) == 1 for mark in reading]
    return max(DecimalMark, key=marks.count)


def _cell(value: Json, decimal: str | None) -> str:
    text = csv_cell(value)
    return text.replace(".", ",") if isinstance(value, Decimal) and decimal == DecimalMark.COMMA else text
