"""A row of a file, and what its cells look like."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from loomwire_engine.expressions.csv_text import is_words
from loomwire_engine.kinds.file.tables.cells import is_missing, read_date, read_number
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal

_YEAR = re.compile(r"(?:19|20)\d\d")


class TableUnreadable(Refusal):
    """A table cannot be read. The facts are for `error.data`."""

    def __init__(self, reason: Reason, **facts: Json) -> None:
        super().__init__(reason)
        self.facts = facts


class TableTooLarge(Refusal):
    """A table is over a limit."""


class CellShape(Enum):
    EMPTY = auto()
    TEXT = auto()
    YEAR = auto()
    WHOLE = auto()
    FRACTION = auto()
    DATE = auto()


NUMBERS = frozenset({CellShape.YEAR, CellShape.WHOLE, CellShape.FRACTION})
VALUES = NUMBERS | {CellShape.DATE}


@dataclass
class TableRow:
    """A file that has no short rows, as a sheet has none, gives all of them the same number of cells."""

    cells: list[str]
    number: int  # as a spreadsheet counts, empty rows included
    passed: int = field(default=0, kw_only=True)  # rows of plain data right above, which it stands for

    @property
    def is_marked(self) -> bool:
        """Whether its file says that it is data, whatever it looks like."""
        return False

    @property
    def is_ours(self) -> bool:
        """Whether it is spelt as Loomwire would write it."""
        return False

    def texts(self) -> list[str]:
        """What its cells mean as data."""
        return self.cells

    def headings(self) -> list[str | None]:
        """What they mean as a header. None is no heading."""
        return [cell.strip() or None for cell in self.cells]

    def figures(self, place: int) -> list[str]:
        """What it, and the rows that it stands for, add to the total of a column."""
        return self.cells[place : place + 1]

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.cells))

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @cached_property
    def width(self) -> int:
        """Up to its last filled cell."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell.strip()), default=0)

    @cached_property
    def looks(self) -> tuple[CellShape, ...]:
        return tuple(_look(cell.strip()) for cell in self.cells[: self.width])

    def look(self, place: int) -> CellShape:
        return self.looks[place] if place < self.width else CellShape.EMPTY

    @property
    def has_values(self) -> bool:
        """Numbers or dates, which a heading seldom is. A year often is one."""
        return any(look in VALUES and look is not CellShape.YEAR for look in self.looks)

    @property
    def is_words(self) -> bool:
        return all(is_words(cell.strip()) for cell in self.filled)

    @cached_property
    def is_spaced(self) -> bool:
        """As a sentence is after its commas."""
        return len(self.filled) > 1 and all(cell.startswith(" ") for cell in self.filled[1:])

    def follows(self, other: "TableRow") -> bool:
        """With no empty row between."""
        return self.number - self.passed == other.number + 1

    def starts_like(self, other: "TableRow") -> bool:
        return all(look is other.look(place) for place, look in enumerate(self.looks))


def heading_key(heading: str) -> str:
    """What two spellings of one heading have in common."""
    return " ".join(unicodedata.normalize("NFKC", heading).casefold().split())


def unnamed(place: int) -> str:
    return f"column_{place + 1}"


def _look(cell: str) -> CellShape:
    if is_missing(cell):
        return CellShape.EMPTY
    if is_words(cell):
        return CellShape.TEXT
    if cell.isdigit():
        return CellShape.YEAR if _YEAR.fullmatch(cell) else CellShape.WHOLE
    if read_date(cell):
        return CellShape.DATE
    if read_number(cell):
        return CellShape.FRACTION if "." in cell or "," in cell else CellShape.WHOLE
    return CellShape.TEXT
