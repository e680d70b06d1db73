"""CSV text as a list of objects."""

import csv
import io
import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from loomwire_engine.effects.file.csv.cells import read_date, read_number
from loomwire_engine.effects.file.csv.layout import Layout, Unreadable, find_layout, heading_key
from loomwire_engine.effects.surroundings import cancelled_in_time
from loomwire_engine.expressions.budget import MAX_ITEMS
from loomwire_engine.kinds.file import ColumnType
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal

_QUOTED_CHARACTERS = 80


class _Column(NamedTuple):
    name: str
    place: int
    type: str = ColumnType.TEXT


def read_rows(text: str, settings: Mapping[str, Any], file: str, cancelled: threading.Event) -> Json:
    wanted = settings.get("columns", {})
    layout = find_layout(text, wanted)
    if layout is None:
        return []
    records = _records(text, layout)
    header = next(records)[1]
    columns = _picked(header, wanted, layout.header.number) if wanted else _all_columns(header, layout)
    # Under a heading that is empty at the end of the row, a value has most likely slipped from its place.
    width = max([layout.header.width, *(column.place + 1 for column in columns)])
    rows: list[Json] = []
    for number, cells in records:
        if cancelled.is_set():
            raise cancelled_in_time(file)
        if any(map(str.strip, cells[width:])):
            raise Unreadable(Reason("csv_row_too_long", row=number, expected=width), row=number)
        cells += [""] * (width - len(cells))
        rows.append({column.name: _convert(cells[column.place], column, number, settings) for column in columns})
        if len(rows) * (len(columns) + 1) > MAX_ITEMS:
            raise Refusal(Reason("file_too_large", file=file, detail=Reason("csv_too_many_cells", limit=MAX_ITEMS)))
    return rows


def _records(text: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    """The header and the rows below it that are not empty, each with its number."""
    lines = islice(io.StringIO(text, newline=""), layout.header.line, None)
    reader = csv.reader(lines, delimiter=layout.separator, strict=True, skipinitialspace=layout.header.is_spaced)
    number = layout.header.number
    try:
        for cells in reader:
            if number == layout.header.number or any(map(str.strip, cells)):
                yield number, cells
            number += 1
    except csv.Error:
        raise Unreadable(Reason("csv_quote_broken", row=number), row=number) from None


def _all_columns(header: list[str], layout: Layout) -> list[_Column]:
    """One with no heading is named by its place, or left out if it is the end of the row."""
    names = [heading.strip() or f"column_{place}" for place, heading in enumerate(header[: layout.header.width], 1)]
    if len(set(names)) < len(names):
        raise _twice(next(name for name, count in Counter(names).items() if count > 1), layout.header.number)
    return [_Column(name, place) for place, name in enumerate(names)]


def _picked(header: list[str], wanted: Mapping[str, str], row: int) -> list[_Column]:
    columns = []
    for name, type_ in wanted.items():
        exact = [place for place, heading in enumerate(header) if heading.strip() == name]
        places = exact or [place for place, heading in enumerate(header) if heading_key(heading) == heading_key(name)]
        if len(places) > 1:
            raise _twice(name, row)
        if not places:
            headings = ", ".join(filter(None, map(str.strip, header)))[: 5 * _QUOTED_CHARACTERS]
            why = Reason("csv_column_missing", column=name, row=row, headings=headings)
            raise Unreadable(why, row=row, column=name, setting="columns")
        columns.append(_Column(name, places[0], type_))
    return columns


def _twice(name: str, row: int) -> Unreadable:
    return Unreadable(Reason("csv_column_twice", column=name, row=row), row=row, column=name, setting="columns")


def _convert(cell: str, column: _Column, row: int, settings: Mapping[str, Any]) -> Json:
    if column.type == ColumnType.TEXT:
        return cell
    if not cell.strip():
        return None
    is_number = column.type == ColumnType.NUMBER
    setting = "decimal" if is_number else "date_order"
    chosen = settings.get(setting)
    readings: Mapping[Any, Json] = read_number(cell) if is_number else read_date(cell)
    fitting = [value for key, value in readings.items() if not chosen or key in (None, chosen)]
    if len(set(fitting)) == 1:
        return fitting[0]
    if fitting:
        problem = Reason("cell_number_ambiguous") if is_number else Reason("cell_date_ambiguous")
    elif readings:
        problem = Reason("cell_against_setting", setting=setting, choice=str(chosen))
    else:
        problem, setting = Reason("cell_not_number") if is_number else Reason("cell_not_date"), "columns"
    value = cell.strip()[:_QUOTED_CHARACTERS]
    why = Reason("csv_cell", row=row, column=column.name, value=value, problem=problem)
    raise Unreadable(why, row=row, column=column.name, value=value, setting=setting)
