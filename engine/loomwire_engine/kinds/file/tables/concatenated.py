"""Tells the header of another export from a title, a footer or a row, where it shares no heading with the table."""

import re
from collections.abc import Sequence

from loomwire_engine.expressions.csv_text import could_be_header
from loomwire_engine.expressions.table_words import LABEL, TOTAL_OR_BALANCE, is_usual_heading
from loomwire_engine.kinds.file.tables.rows import VALUES, CellShape, TableRow

_SEPARATOR = re.compile(r"[\t;|,]")


def heads_table(top: TableRow, below: Sequence[TableRow], *, by_shape: bool = False) -> bool:
    """Whether rows that stand apart are a table, rather than labels such as "Holder; Ann" and "Account; 123".

    With `by_shape`, like figures below a word are sign enough.
    """
    headings = top.cells[: top.width]
    if not below or not could_be_header(headings) or top.is_spaced or headings[0].endswith(":"):
        return False
    if not below[0].follows(top) or any(len(row.cells) < top.width or row.width > top.width for row in below):
        return False
    if any(TOTAL_OR_BALANCE.search(row.cells[0]) or LABEL.search(row.cells[0]) for row in below[:2]):
        return False  # a statement's summary
    is_labelled = bool(LABEL.search(headings[0]))
    if is_labelled and len(below) == 1:
        return False
    if by_shape and not is_labelled and len(below) > 1 and below[0].has_values and below[0].looks == below[1].looks:
        return True
    usual = [place for place, cell in enumerate(headings) if is_usual_heading(cell)]
    if len(usual) > 1 or any(all(row.look(place) in VALUES for row in below) for place in usual):
        return True
    return all(map(str.islower, headings)) and not any(row.cells[0].islower() for row in below)


def interrupts(first: TableRow, above: TableRow, suspect: TableRow, below: TableRow) -> bool:
    """Whether a row of words in the midst of a table is a header. One word among figures, as "absent" is, is none."""
    if not below.follows(suspect) or below.width > suspect.width or CellShape.EMPTY in suspect.looks:
        return False
    places = range(suspect.width)
    before = {place for place in places if first.look(place) in VALUES and above.look(place) in VALUES}
    after = {place for place in places if below.look(place) in VALUES}
    if before and len(suspect.cells) == len(below.cells) < min(len(first.cells), len(above.cells)):
        return True
    if len(before) > 1 and after:
        return True
    is_lower = [row.cells[0].islower() for row in (first, above, suspect, below)]
    if before and is_lower == [False, False, True, False] and all(map(str.islower, suspect.cells)):
        return True
    if before and any(first.look(place) is above.look(place) is CellShape.TEXT for place in after):
        return True
    usual = {place for place in places if is_usual_heading(suspect.cells[place])}
    if any(is_usual_heading(row.cells[place]) for row in (first, below) for place in usual if place < row.width):
        return False  # a list of such words
    return bool(usual & before) or len(usual) == suspect.width or (len(usual) > 1 and bool(before or after))


def split_otherwise(top: TableRow, below: TableRow) -> tuple[TableRow, TableRow] | None:
    """Both rows by the separator of another export, if the first has that one only."""
    found = _SEPARATOR.search(top.cells[0]) if len(top.cells) == 1 and not top.is_marked else None
    if not found:
        return None
    line = ",".join(below.cells)  # as it was, if decimal commas have split it
    return TableRow(top.cells[0].split(found[0]), top.number), TableRow(line.split(found[0]), below.number)
