"""Values laid out in rows and columns: a list as a table, JSON as lines, and what a search found.

Each is made on a background thread, and works a cell out only when it comes into view.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain, islice
from threading import Event
from typing import Any, NamedTuple

from loomwire_editor.value_viewer.expected import Expected
from loomwire_editor.value_viewer.json_tree import summarize
from loomwire_editor.value_viewer.places import ABSENT, holds, search, spell_place, value_at
from loomwire_editor.value_viewer.references import Keys
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr

MOST_FOUND = 100_000
_LONGEST = 300  # characters of a text in a cell or a line
_SAMPLED = 100  # rows that tell whether a column holds objects
_MOST_SPREAD, _DEEPEST_SPREAD = 12, 2  # an object with more keys, or deeper down, stays one column
_REMEMBERED_FROM = 32  # members, from which a container's lines are counted only once


class Cell(NamedTuple):
    text: str
    value: Any = ""  # which decides how it looks


class Grid:
    rows = 0
    headings: Sequence[str] = ()  # none for one column with no header
    is_code = False

    def cell(self, row: int, column: int) -> Cell:
        raise NotImplementedError

    def keys(self, row: int, column: int) -> Keys:
        raise NotImplementedError

    def row_heading(self, row: int) -> str | None:
        return None

    def column_keys(self, column: int) -> Keys | None:
        return None


def _cell(value: Any) -> Cell:
    if value is ABSENT:
        return Cell("", value)
    is_text = isinstance(value, str) and value and not isinstance(value, Expected)
    return Cell(one_line(value[: _LONGEST + 1], _LONGEST, keep_spaces=True) if is_text else summarize(value), value)


class TableGrid(Grid):
    """It has a column for each key that any row has. With a `query`, only the rows that hold it."""

    def __init__(self, values: Mapping[str, Json], of: Keys, query: str, cancelled: Event) -> None:
        self.of, self._items = of, value_at(values, of)
        self._columns = list(_columns(self._items))
        self.headings = [_heading(keys) for keys in self._columns]
        self._shown: Sequence[int] = range(len(self._items))
        if query:
            self._shown = [at for at, row in enumerate(self._items) if not cancelled.is_set() and holds(row, query)]
        self.rows = len(self._shown)

    def cell(self, row: int, column: int) -> Cell:
        item, keys = self._items[self._shown[row]], self._columns[column]
        has_own_columns = not keys and len(self._columns) > 1 and isinstance(item, dict | list)
        return _cell(ABSENT if has_own_columns else value_at(item, keys))

    def keys(self, row: int, column: int) -> Keys:
        return (*self.of, self._shown[row], *(self._columns[column] if column >= 0 else ()))

    def row_heading(self, row: int) -> str:
        return "…" if isinstance(self._items, Expected) else str(self._shown[row])

    def column_keys(self, column: int) -> Keys:
        return (*self.of, None, *self._columns[column])


def _columns(rows: list[Any], depth: int = 0) -> Iterator[Keys]:
    objects = [row for row in rows if isinstance(row, dict)]
    names = Counter(chain.from_iterable(objects))
    nested = {key for row in objects[:_SAMPLED] for key, each in row.items() if isinstance(each, dict)}
    for name in names:
        inner = [row[name] for row in objects if name in row] if name in nested and depth < _DEEPEST_SPREAD else []
        parts = list(islice(_columns(inner, depth + 1), _MOST_SPREAD + 1)) if inner else []
        spreads = 0 < len(parts) <= _MOST_SPREAD and all(isinstance(each, dict) for each in inner) and all(parts)
        yield from [(name, *keys) for keys in parts] if spreads else [(name,)]
    others = [row for row in rows if not isinstance(row, dict)] if len(objects) < len(rows) else []
    width = max((len(row) for row in others if isinstance(row, list)), default=0)
    yield from ((at,) for at in range(width))
    if not (names or width) or not all(isinstance(row, list) for row in others):
        yield ()


def _heading(keys: Keys) -> str:
    if not keys:
        return tr("column.value")
    return one_line(".".join(key or '""' if isinstance(key, str) else f"[{key}]" for key in keys), 80)


class FoundGrid(Grid):
    def __init__(self, values: Mapping[str, Json], query: str, cancelled: Event) -> None:
        self._values, self._found = values, list(islice(search(values, query, cancelled), MOST_FOUND))
        self.rows, self.headings = len(self._found), [tr("data.place"), tr("column.value")]

    def cell(self, row: int, column: int) -> Cell:
        keys = self._found[row]
        return _cell(value_at(self._values, keys)) if column else Cell(one_line(spell_place(keys), _LONGEST))

    def keys(self, row: int, column: int) -> Keys:
        return self._found[row]


class JsonGrid(Grid):
    """Indented JSON. No line is written until it is looked at: a line's place is found by counting."""

    is_code = True

    def __init__(self, values: Mapping[str, Json]) -> None:
        self._values = values
        self._layouts: dict[int, tuple[Sequence[Any], list[int]]] = {}
        self.rows = self._lines(values) if values else 0

    def cell(self, row: int, column: int) -> Cell:
        keys, value, is_end, is_last = self._find(row)
        name = f"{dump_json(keys[-1])}: " if keys and isinstance(keys[-1], str) and not is_end else ""
        if isinstance(value, dict | list) and value:
            text = ("{}" if isinstance(value, dict) else "[]")[is_end]
            is_last |= not is_end
        elif isinstance(value, Expected):
            text = f"<{value.label}>"
        else:
            text = dump_json(value[:_LONGEST] + "…" if isinstance(value, str) and len(value) > _LONGEST else value)
        return Cell(f"{'  ' * len(keys)}{name}{text}{',' * (not is_last)}", value if text[0] == "<" else "")

    def keys(self, row: int, column: int) -> Keys:
        return self._find(row)[0]

    def _lines(self, value: Any) -> int:
        if len(value) >= _REMEMBERED_FROM:
            return self._layout(value)[1][-1] + 1
        lines = len(value) + 2
        for each in value.values() if isinstance(value, dict) else value:
            if each and isinstance(each, dict | list):
                lines += self._lines(each) - 1
        return lines

    def _layout(self, value: Any) -> tuple[Sequence[Any], list[int]]:
        """A container's keys, and the line at which each member starts, and then that of its closing bracket."""
        if (known := self._layouts.get(id(value))) is None:
            members = value.values() if isinstance(value, dict) else value
            sizes = (self._lines(each) if each and isinstance(each, dict | list) else 1 for each in members)
            known = list(value) if isinstance(value, dict) else range(len(value)), list(accumulate(sizes, initial=1))
            self._layouts[id(value)] = known
        return known

    def _find(self, line: int) -> tuple[Keys, Any, bool, bool]:
        """Its place and value, whether it closes that value, and whether that is the last of its container."""
        keys: Keys = ()
        value: Any = self._values
        is_last = True
        while line:
            names, starts = self._layout(value)
            if line == starts[-1]:
                return keys, value, True, is_last
            at = bisect_right(starts, line) - 1
            keys, value, line, is_last = (*keys, names[at]), value[names[at]], line - starts[at], at == len(names) - 1
        return keys, value, False, is_last
