"""Where a table starts: which rows are its title, and which is its header."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from loomwire_engine.expressions.csv_text import are_like_codes, is_words
from loomwire_engine.kinds.file.tables.concatenated import heads_table
from loomwire_engine.kinds.file.tables.rows import (
    NUMBERS,
    VALUES,
    CellShape,
    TableRow,
    TableUnreadable,
    heading_key,
    unnamed,
)
from loomwire_i18n import Reason

SAMPLE_ROWS = 100
_MAX_TITLE_ROWS = 60
_MAX_LIKE_TITLE_ROWS = 4  # more rows of one pattern are a table
_ADDRESS = re.compile(r"\S+@\S+\.\w+|https?://\S+")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[- ]?\w{2,3})?")  # 2030, 2030-01, 2030 Q1 or 2030 JAN


@dataclass(frozen=True)
class TableStart:
    """A table's first row, among the first rows of a file. `doubt` says why it cannot be read from there."""

    rows: Sequence[TableRow]
    index: int
    has_header: bool = True
    doubt: TableUnreadable | None = None

    @property
    def row(self) -> TableRow:
        return self.rows[self.index]

    @property
    def above(self) -> Sequence[TableRow]:
        return self.rows[: self.index]

    @property
    def below(self) -> Sequence[TableRow]:
        return self.rows[self.index + 1 :]

    @property
    def block(self) -> list[TableRow]:
        """The rows below that are surely the table's: those before a gap or a note."""
        below = self.below
        pairs = takewhile(lambda pair: _goes_on(*pair), pairwise(below))
        return [*below[:1], *(row for _, row in pairs)]

    @property
    def follows_gap(self) -> bool:
        return self.index > 0 and not self.row.follows(self.rows[self.index - 1])

    @property
    def heads_values(self) -> bool:
        """Whether it has text above a column of numbers or dates."""
        block = self.block
        return any(look is CellShape.TEXT and _holds(block, place, VALUES) for place, look in enumerate(self.row.looks))

    @property
    def looks_like_data(self) -> bool:
        block = self.block
        votes = [_vote(self.row, place, block) for place in range(self.row.width)]
        return 1 in votes and sum(votes) >= 0

    def has_headings(self, wanted: Collection[str]) -> bool:
        headings = _keys(self.row)
        empty = {unnamed(place) for place, cell in enumerate(self.row.cells) if not cell.strip()}
        keys = set(map(heading_key, wanted))
        return keys <= headings | empty and not keys.isdisjoint(headings)


def find_start(rows: Sequence[TableRow], wanted: Collection[str] = (), header: bool | None = None) -> TableStart:
    """Of at least one row, none of them blank unless marked. The header has the `wanted` headings, if any row does."""
    if header is False:
        return _series(rows) or _without_header(rows)
    start = _by_shape(rows, header)
    if named := _by_headings(start, wanted):
        return _doubting(named, _earlier_table(named, is_named=True))
    if start.doubt is None and header is None and (data := start if start.looks_like_data else _series(rows, start)):
        number = data.row.number
        return _doubting(
            start, TableUnreadable(Reason("table_header_missing", row=number), row=number, setting="header")
        )
    return start


def header_unclear(one: TableRow, other: TableRow) -> TableUnreadable:
    why = Reason("csv_header_unclear", row=one.number, other=other.number)
    return TableUnreadable(why, row=one.number, setting="columns")


def second_header(first: TableRow, second: TableRow) -> TableUnreadable:
    return TableUnreadable(Reason("table_second_header", row=second.number, other=first.number), row=second.number)


def _goes_on(above: TableRow, row: TableRow) -> bool:
    return row.follows(above) and len(row.cells) >= len(above.cells) and (above.is_spaced or not row.is_spaced)


def _doubting(start: TableStart, doubt: TableUnreadable | None) -> TableStart:
    return TableStart(start.rows, start.index, doubt=doubt)


def _keys(row: TableRow) -> set[str]:
    return {heading_key(heading.strip(' "')) for heading in row.headings() if heading is not None}


def _holds(block: Sequence[TableRow], place: int, looks: Collection[CellShape]) -> bool:
    """Whether most of a column looks so."""
    found = [look for row in block if (look := row.look(place)) is not CellShape.EMPTY]
    return 2 * sum(look in looks for look in found) > len(found)


def _vote(row: TableRow, place: int, block: Sequence[TableRow]) -> int:
    """1 if the cell looks like data, and -1 if it looks like the heading of its column."""
    look, cell = row.look(place), row.cells[place].strip()
    if look is CellShape.YEAR:
        return int(_holds(block, place, {CellShape.YEAR}) and row.looks.count(CellShape.YEAR) == 1)
    if look is CellShape.DATE and _holds(block, place, NUMBERS):
        return -1
    if look in VALUES:
        return 1
    if look is CellShape.EMPTY:
        return 0
    if _holds(block, place, VALUES):
        return -1
    if cell.startswith("'"):
        return 0
    column = [below.cells[place].strip() if place < below.width else "" for below in block]
    if is_words(cell):
        unmarked = [other for other, below in zip(column, block, strict=True) if not below.is_marked]
        is_code = 2 * sum(are_like_codes(cell, other) for other in unmarked) > len(block)
        return int(is_code or 2 * unmarked.count(cell) > max(2, len(block)))
    return int(bool(_ADDRESS.fullmatch(cell)) or any(are_like_codes(cell, other) for other in column))


def _by_headings(by_shape: TableStart, wanted: Collection[str]) -> TableStart | None:
    if by_shape.has_headings(wanted):
        return by_shape
    starts = (TableStart(by_shape.rows, index) for index in range(len(by_shape.rows) if wanted else 0))
    # A title may be the very word that is wanted.
    found = [start for start in starts if start.has_headings(wanted)]
    return min(found, key=lambda it: (len(it.row.filled) == 1, it.row.has_values), default=None)


def _is_wide(row: TableRow) -> bool:
    return len(row.filled) > 1 or row.width == 2


def _by_shape(rows: Sequence[TableRow], header: bool | None) -> TableStart:
    wide = [index for index, row in enumerate(rows) if _is_wide(row)]
    if all(len(row.cells) == 1 for row in rows):
        return _one_column(rows, header)
    start = TableStart(rows, wide[0] if wide else 0)
    for index in wide[1:_MAX_TITLE_ROWS]:
        later = TableStart(rows, index)
        if _is_below_title(later):
            if doubt := _earlier_table(later, is_named=False):
                return _doubting(start, doubt)
            start = later
    if start.index and not start.follows_gap and len(rows[start.index - 1].cells) == 2 and start.looks_like_data:
        return TableStart(rows, start.index - 1) if rows[start.index - 1].width == 1 < start.row.width == 2 else start
    return start


def _is_below_title(start: TableStart) -> bool:
    """It takes two signs, since a header taken for a title would lose data unseen."""
    row = start.row
    titles = [above for above in start.above if _is_wide(above)]
    if row.is_marked or (
        row.has_values and (start.looks_like_data or (not start.heads_values and CellShape.DATE not in row.looks))
    ):
        return False
    if row.is_spaced and not start.heads_values and not all(title.is_spaced for title in titles):
        return False  # a sentence in a footer
    is_labelled = any(title.has_values or title.filled[0].endswith(":") for title in titles)
    is_prose = all(title.is_spaced for title in titles) and not row.is_spaced
    if all(len(title.filled) < len(row.filled) for title in titles):
        is_fitted = not start.below or len(start.below[0].cells) >= row.width or start.follows_gap
        return is_fitted and (
            start.follows_gap or start.heads_values or is_prose or (is_labelled and _are_labels(titles))
        )
    if len(row.filled) < row.width - 1 or not start.below or start.below[0].width > len(row.cells):
        return False
    first = titles[0]
    if not (first.has_values or first.filled[0].endswith(":") or is_prose):
        return len(titles) == 1 and start.follows_gap and start.heads_values
    is_unlike = not all(any(title.looks == below.looks for below in start.block) for title in titles)
    if not _are_labels(titles) and not (start.follows_gap and len(titles) == 1):
        return False
    if start.follows_gap:
        return (start.heads_values and len(row.filled) > 1) or (is_unlike and len(row.filled) == len(row.cells))
    return start.heads_values and is_unlike and all(len(title.filled) <= 2 for title in titles)


def _are_labels(rows: Sequence[TableRow]) -> bool:
    """Such as "Account; 123"."""
    alike = len(rows) > _MAX_LIKE_TITLE_ROWS and len({row.looks for row in rows}) == 1
    return not alike and all(row.look(0) is CellShape.TEXT for row in rows)


def _earlier_table(start: TableStart, *, is_named: bool) -> TableUnreadable | None:
    """The complaint if what is above a header is no title, but an export of its own."""
    above, header = start.above, start.row
    wide = [index for index, row in enumerate(above) if _is_wide(row)]
    for index in wide:
        earlier = TableStart(above, index)
        row, block = earlier.row, earlier.block
        if row.has_values or len(row.filled) < row.width or not block or block[0].width < 2:
            continue
        shared = _keys(row) & _keys(header)
        is_related = len(shared) > 1 or heading_key(row.cells[0]) == heading_key(header.cells[0])
        is_summary = start.follows_gap and len(block) == 1 and (is_named or block[0].look(0) is CellShape.TEXT)
        is_table = index == wide[0] and block[0].follows(row) and earlier.heads_values
        is_list = _are_labels(block) and (row.width == 2 or len({below.width for below in block}) > 1)
        is_export = heads_table(row, block, by_shape=not is_named) and not (is_named and start.follows_gap)
        if is_related or is_export or (is_table and not is_summary and not is_list):
            return second_header(row, header)
    data = [above[index] for index in wide if above[index].look(0) in VALUES and len(above[index].filled) > 2]
    return second_header(data[0], header) if len(data) > 1 else None


def _one_column(rows: Sequence[TableRow], header: bool | None) -> TableStart:
    if rows[0].cells[0].startswith("'"):  # as a heading is written that could be taken for something else
        return TableStart(rows, 0)
    is_value = [row.look(0) in VALUES for row in rows]
    first = is_value.index(True) if any(is_value) else 0
    if first > 1 and not rows[1].is_marked and all(row.look(0) is not CellShape.TEXT for row in rows[first:]):
        start = TableStart(
            rows, max(index for index in range(first) if not index or rows[index].look(0) is CellShape.TEXT)
        )
        if start.index and start.row.number > start.index + rows[0].number:
            return start
        if start.index and not header:
            return _doubting(start, header_unclear(rows[0], start.row))
    if len(rows) > 2 and not header and not rows[1].follows(rows[0]) and rows[2].follows(rows[1]) and first != 1:
        return TableStart(rows, 0, doubt=header_unclear(rows[0], rows[1]))
    return TableStart(rows, 0)


def _series(rows: Sequence[TableRow], supposed: TableStart | None = None) -> TableStart | None:
    """Figures by period, with no header, right below labels such as "Unit; Index". Statistics offices export these."""
    index = next((index for index, row in enumerate(rows) if _PERIOD.fullmatch(row.cells[0].strip())), 0)
    start = TableStart(rows, index, has_header=False)
    labels = rows[supposed.index if supposed else 0 : index]
    if len(labels) < _MAX_LIKE_TITLE_ROWS or all(row.is_ours for row in labels) or _holds(labels[1:], 1, NUMBERS):
        return None
    is_series = all(_PERIOD.fullmatch(row.cells[0].strip()) for row in start.block) and _holds(start.block, 1, NUMBERS)
    return start if is_series and all(row.look(0) is CellShape.TEXT for row in labels) else None


def _without_header(rows: Sequence[TableRow]) -> TableStart:
    found = 0
    for index, row in enumerate(rows[1:_MAX_TITLE_ROWS], 1):
        start = TableStart(rows, index)
        titles = start.above
        wide = [title for title in titles if _is_wide(title)]
        is_narrower = all(
            len(title.cells) < row.width or (start.follows_gap and len(title.filled) < len(row.filled))
            for title in titles
        )
        is_unlike = not any(title.starts_like(row) for title in wide)
        if is_narrower and is_unlike and _are_labels(wide) and titles[0].look(0) is CellShape.TEXT:
            found = index
    return TableStart(rows, found, has_header=False)
