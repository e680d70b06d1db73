"""Spells a table as CSV that reads back the same.

Reading has to guess at separators, titles and headers. Where it could guess wrong, the spelling settles the matter
with quotes that are not needed, which other programs do not notice.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal

from loomwire_engine.expressions.operators import to_text
from loomwire_engine.expressions.table_words import could_be_footer, is_usual_heading
from loomwire_engine.values import Json

_FORMULA = re.compile(r"'*(?![+-][0-9]+(?:[.,][0-9]+)*\Z)(?:[\t\r]|\s*[=+\-@＝＋－＠]|(?i:sep)=.?\Z)")
_NEEDS_QUOTES = re.compile(r'["\r\n\t;|\x1f\ufeff]')
_PLAIN_VALUE = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DIGITS = re.compile(r"\d+")
_UNLIKE_WORDS = re.compile(r"\A(?:\Z|\s|\ufeff|sep=|[\W_]*\d)|\s\Z|\d\D*\d\D*\d|\w@\w|://", re.IGNORECASE)


def csv_cell(value: Json) -> str:
    """An apostrophe in front keeps a spreadsheet from taking text for a formula. Text that has one gets another."""
    text = to_text(value)
    return f"'{text}" if _FORMULA.match(text) else text


def csv_cells(rows: Sequence[Sequence[Json]], mark: str = ".", settled: Collection[int] = ()) -> list[list[str]]:
    """1.182 could be read as 1182. In a column where no other figure shows the mark, it is spelt 1.1820.

    `settled` has the places of columns that need no such help.
    """
    table = [list(map(csv_cell, row)) for row in rows]
    for place, column in enumerate(zip(*rows, strict=True)):
        decimals = [cells for cells, value in zip(table, column, strict=True) if isinstance(value, Decimal)]
        fractions = [cells for cells in decimals if "." in cells[place]]
        for cells in fractions:
            cells[place] = cells[place].replace(".", mark)
        if fractions and place not in settled and all(_LIKE_THOUSANDS.fullmatch(cells[place]) for cells in fractions):
            fractions[0][place] += "0"
    return table


def cell_text(cell: str) -> str:
    """Undoes `csv_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def heading_text(cell: str) -> str:
    """Undoes what `csv_text` does to a heading."""
    return cell[1:] if cell.startswith("'") and not is_words(cell.lstrip("'")) else cell_text(cell)


def is_words(text: str) -> bool:
    """As a heading or a label usually is: not empty or padded, and no number, date, code or address."""
    return not _UNLIKE_WORDS.search(text)


def could_be_header(cells: Sequence[str]) -> bool:
    """Several words, no two alike."""
    return all(is_words(cell.strip()) for cell in reversed(cells)) and len(set(cells)) == len(cells) > 1


def are_like_codes(one: str, other: str) -> bool:
    """Such as A-9 and A-2051."""
    return bool(_DIGITS.search(one)) and _DIGITS.sub("0", one.strip()) == _DIGITS.sub("0", other.strip())


def loose(cell: str) -> str:
    """For telling a heading that comes again, perhaps with the byte-order mark of a second file."""
    return cell.strip(" \"'\ufeff").strip().casefold()


def needs_quotes(cell: str, separator: str) -> bool:
    """Also for a separator that is not this file's. A comma is the last one that reading would choose."""
    return bool(_NEEDS_QUOTES.search(cell)) or separator in cell


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def csv_line(cells: Sequence[str], separator: str, *, marked: bool = False) -> str:
    """A marked row has needless quotes around one cell. They say that it is data, whatever it looks like."""
    separator = separator if len(cells) > 1 else ","
    spelt = [quoted(cell) if needs_quotes(cell, separator) else cell for cell in cells]
    if marked and (bare := [place for place, cell in enumerate(spelt) if not cell.startswith('"')]):
        spelt[bare[0]] = quoted(spelt[bare[0]])
    return separator.join(spelt)


def csv_lines(
    rows: Iterable[Sequence[str]], header: Sequence[str], first: Sequence[str], separator: str
) -> Iterator[str]:
    """Marks the rows that would pass for empty, a footer or another header. `first` is the table's first row."""
    headings = set(map(loose, header)) - {""}
    codes = [(place, name) for place, name in enumerate(header) if is_words(name) and _DIGITS.search(name)]
    starts_with_value = not is_words(first[0].strip())
    has_figures = any(map(_DIGITS.search, first))
    for cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        like_header = not headings.isdisjoint(map(loose, filled)) or (
            starts_with_value and len(filled) > 1 and all(is_words(cell.strip()) for cell in filled)
        )
        like_header = like_header or any(are_like_codes(name, cells[place]) for place, name in codes)
        like_header = like_header or (could_be_header(filled) and (has_figures or any(map(is_usual_heading, filled))))
        yield csv_line(cells, separator, marked=like_header or not filled or could_be_footer(cells))


def csv_text(names: Sequence[str], rows: Sequence[Sequence[str]], separator: str = ",") -> str:
    """A header and at least one row. Quotes around every heading, above a row with fewer, say that it is the header."""
    header = [
        f"'{name}" if name.startswith("'") and not is_words(name.lstrip("'")) else csv_cell(name) for name in names
    ]
    lines = list(csv_lines(rows, header, rows[0], separator))
    could_be_title = len(names) == 1 and not _PLAIN_VALUE.fullmatch(rows[0][0])
    quotes_tell = not all(needs_quotes(cell, separator if len(names) > 1 else ",") for cell in header)
    if all(map(is_words, names)):
        top = quoted(header[0]) if could_be_title else csv_line(header, separator)
    elif quotes_tell and all(map(str.strip, names)) and lines[0] != separator.join(map(quoted, rows[0])):
        top = separator.join(map(quoted, header))
    else:  # quotes cannot tell it from the row below, so apostrophes do
        top = csv_line([_guarded(name) for name in names], separator)
    return "".join(f"{line}\r\n" for line in (top, *lines))


def _guarded(name: str) -> str:
    return csv_cell(name) if is_words(name.lstrip("'")) else f"'{name}"
