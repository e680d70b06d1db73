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

# A terminal would obey these, and they may come from users' data.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PIPED_WIDTH = 200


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
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text.replace("\r\n", "\n"))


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
        table = Table(box=None, pad_edge=False, show_header=bool(headings), header_style="bold")
        for place in shown:
            table.add_column(headings[place] if headings else "", overflow="fold")
        for row in cells:
            table.add_row(*(_text(row[place]) for place in shown))
        for line in self.console.render_lines(table, pad=False):
            self.console.print(_joined(line))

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


def _joined(line: Iterable[Any]) -> "Text":
    from rich.text import Text

    text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
    text.rstrip()
    return text


output = Output()
