"""Tables and sentences for people, or one JSON value for programs."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from loomwire_engine.values import dump_json
from loomwire_i18n import Reason, tr

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

# A terminal would obey these, or turn the rest of the line round, and they may come from users' data.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PIPED_WIDTH = 200
_SHORT_CELL = 26  # a date with its time
_GAP = 2


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    REFUSED = 2
    NOT_ENDED = 3
    INTERRUPTED = 130


class Styled(NamedTuple):
    text: str
    style: str


Cell = str | int | Styled | None


def printable(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


class Output:
    as_json = False

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console

        return Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH, markup=False, highlight=False, emoji=False)

    def give(self, value: Any, for_people: str | Callable[[], None]) -> None:
        if self.as_json:
            print(dump_json(value, compact=True))
        elif isinstance(for_people, str):
            self.say(for_people)
        else:
            for_people()

    def say(self, *cells: Cell) -> None:
        self.console.print(*map(_text, cells), soft_wrap=True)

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
        """Columns with nothing in them are left out. With no headings it is a list of facts."""
        from rich.table import Table

        cells = list(rows)
        shown = [place for place, column in enumerate(zip(*cells, strict=True)) if any(column)]
        if headings:
            cells.insert(0, [Styled(heading, "bold") for heading in headings])
        texts = [[_text(row[place]) for place in shown] for row in cells]
        widths = [max(text.cell_len for text in column) for column in zip(*texts, strict=True)]
        if headings and not sys.stdout.isatty():
            _print_lines(texts, widths)
            return
        # Numbers, statuses and dates stay whole, as long as that leaves some room to the rest.
        roomy = sum(min(width, _SHORT_CELL) + _GAP for width in widths) - _GAP <= self.console.width
        table = Table(box=None, pad_edge=False, show_header=False)
        for width in widths:
            table.add_column(overflow="fold", no_wrap=roomy and width <= _SHORT_CELL)
        for line in texts:
            table.add_row(*line)
        for segments in self.console.render_lines(table, pad=False):
            self.console.print(_joined(segments))

    def indent(self, text: str) -> None:
        """A paragraph under the line before it."""
        lines = _text(text).wrap(self.console, max(self.console.width - _GAP, 1)) if sys.stdout.isatty() else [text]
        for line in lines:
            self.say(" " * _GAP + str(line).rstrip())

    def page(
        self,
        found: Sequence[Any],
        limit: int,
        empty: str,
        headings: Sequence[str],
        row: Callable[[Any], Sequence[Cell]],
    ) -> None:
        """`found` has one more than `limit` if there are older ones."""
        shown = found[:limit]

        def for_people() -> None:
            self.table(headings, map(row, shown))
            if len(found) > limit:
                self.say(Styled(tr("cli.more", count=limit, before=shown[-1].id), "dim"))

        self.give([each.to_json() for each in shown], for_people if shown else empty)

    def refuse(self, reason: Reason) -> None:
        if self.as_json:
            self.give({"error": {"code": reason.code, "message": str(reason)}}, "")
        else:
            print(printable(str(reason)), file=sys.stderr)


def _text(cell: Cell) -> "Text":
    from rich.text import Text

    text, style = cell if isinstance(cell, Styled) else ("" if cell is None else str(cell), "")
    return Text(printable(text), style)


def _print_lines(rows: "list[list[Text]]", widths: list[int]) -> None:
    """For a pipe: each row is one line, however long, so that `grep` finds it whole."""
    widths = [min(width, 2 * _SHORT_CELL) for width in widths]
    for row in rows:
        padded = (text.plain + " " * (width - text.cell_len) for text, width in zip(row, widths, strict=True))
        print((" " * _GAP).join(padded).rstrip().replace("\n", "\\n"))


def _joined(line: Iterable[Any]) -> "Text":
    from rich.text import Text

    text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
    text.rstrip()
    return text


output = Output()
