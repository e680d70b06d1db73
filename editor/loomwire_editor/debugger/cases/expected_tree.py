"""A tree of all that a case will expect, in which a tester unticks what it should not."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from loomwire_editor.widgets.direction import isolate_cells, route
from loomwire_editor.widgets.names import kind_name
from loomwire_engine.debug.called_flows import split_name
from loomwire_engine.debug.cases.differences import TEXT_FACTS, shown
from loomwire_engine.debug.cases.ignoring import EACH, Ignored, Path, dropping
from loomwire_engine.debug.cases.model import Expect
from loomwire_engine.flow import Node
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.values import FileValue
from loomwire_engine.values.file_value import FACTS
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, format_number, kind_text, tr

_GROUP = 100  # a longer list opens in groups, so that no step makes more rows than this
_OPEN_AT_FIRST = 40  # rows
_LONGEST_LINE = 300


class ExpectedPart(NamedTuple):
    title: str
    value: Any
    path: Path
    summary: str = ""  # in place of the value
    droppable: bool = True
    kind: str = ""  # of the node whose requests it is, since their keys are named after its settings
    items: range | None = None  # of a group, which stands for these of a long list or a large object


class _Row(QTreeWidgetItem):
    def __init__(self, part: ExpectedPart) -> None:
        super().__init__([one_line(part.title, _LONGEST_LINE), part.summary or _summary(part.value)])
        self.part = part
        if _opens(part.value):
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class ExpectedTree(QTreeWidget):
    """Rows are made when their parent opens, so a run of any length shows at once."""

    chosen = Signal(str)  # the whole text of the current row's value

    def __init__(self, expect: Expect, nodes: Mapping[str, Node]) -> None:
        super().__init__()
        isolate_cells(self)
        self.drops_alike = True  # whether a key is dropped from each request or item of its list
        self._expect, self._nodes = expect, nodes
        self._dropped: list[Path] = []
        self._rows: list[_Row] = []
        self.setProperty("look", "values")
        self.setUniformRowHeights(True)
        self.setHeaderLabels([tr("tests.review.what"), tr("tests.expected")])
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(0, 320)
        self._add(self.invisibleRootItem(), list(self._top_parts()))
        self.itemExpanded.connect(self._fill)
        self.itemChanged.connect(self._toggle)
        self.currentItemChanged.connect(self._choose)
        for row in list(self._rows):
            if row.part.path[0] not in ("visited", "log") and len(self._rows) < _OPEN_AT_FIRST:
                row.setExpanded(len(row.part.value) <= _OPEN_AT_FIRST // 2 if _opens(row.part.value) else False)
        self.setCurrentItem(self._rows[0])

    def expect(self) -> Expect:
        return dropping(self._expect, self._dropped)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt's own Space works only while the first column is the current one."""
        row = self.currentItem()
        if event.key() == Qt.Key.Key_Space and isinstance(row, _Row):
            if row.flags() & Qt.ItemFlag.ItemIsUserCheckable:
                self._toggle(row)
        else:
            super().keyPressEvent(event)

    def _top_parts(self) -> Iterator[ExpectedPart]:
        expect = self._expect
        if expect.status:
            yield ExpectedPart(tr("tests.review.ends"), status_word(RunStatus(expect.status)), ("status",))
        if expect.error:
            yield ExpectedPart(str(Reason("subject_error")), expect.error, ("error",))
        if expect.has("output"):
            yield ExpectedPart(tr("column.output"), expect.output, ("output",))
        if expect.response:
            yield ExpectedPart(tr("tests.response"), expect.response, ("response",))
        for name, made in expect.requests.items():
            title, kind = self._title(name), self._nodes[name].kind if name in self._nodes else ""
            if kind and not title.startswith(kind_name(kind)):
                title = f"{title} ({kind_name(kind)})"
            summary = tr("tests.review.times", count=len(made))
            yield ExpectedPart(title, made[0] if len(made) == 1 else made, ("requests", name), summary, kind=kind)
        if expect.exact:
            yield ExpectedPart(tr("tests.review.others"), tr("tests.review.none"), ("exact",))
        if expect.memory:
            yield ExpectedPart(tr("tests.memory_after"), expect.memory, ("memory",))
        if expect.log is not None:
            yield ExpectedPart(tr("tests.log"), expect.log, ("log",), "" if expect.log else tr("tests.review.none"))
        if expect.visited is not None:
            titles = [self._title(name) for name in expect.visited]
            summary = route(*titles[:_GROUP]) or tr("tests.review.none")
            yield ExpectedPart(tr("tests.visited"), titles, ("visited",), one_line(summary, _LONGEST_LINE))

    def _title(self, name: str) -> str:
        return split_name(name)[0] + self._nodes[name].title if name in self._nodes else name

    def _add(self, parent: QTreeWidgetItem, parts: list[ExpectedPart]) -> None:
        rows = [_Row(part) for part in parts]
        self._rows += rows
        self._show_ticks(rows)
        parent.addChildren(rows)

    def _fill(self, row: QTreeWidgetItem) -> None:
        if isinstance(row, _Row) and not row.childCount():
            self._add(row, list(_parts_of(row.part)))

    def _toggle(self, row: QTreeWidgetItem) -> None:
        assert isinstance(row, _Row)
        path = row.part.path
        if Ignored.of(self._dropped).at(*path).whole:
            self._dropped = [each for each in self._dropped if not Ignored.of([each]).at(*path).whole]
        else:
            within = (EACH if isinstance(key, int) and self.drops_alike else key for key in path[:-1])
            self._dropped.append((*within, path[-1]))
        self._show_ticks(self._rows)

    def _show_ticks(self, rows: list[_Row]) -> None:
        dropped, was_blocked = Ignored.of(self._dropped), self.blockSignals(True)
        for row in rows:
            part, flags = row.part, row.flags() & ~Qt.ItemFlag.ItemIsUserCheckable
            if part.droppable:
                is_dropped = dropped.at(*part.path).whole
                row.setCheckState(0, Qt.CheckState.Unchecked if is_dropped else Qt.CheckState.Checked)
                if not dropped.at(*part.path[:-1]).whole:
                    flags |= Qt.ItemFlag.ItemIsUserCheckable
                font = row.font(1)
                font.setStrikeOut(is_dropped)
                row.setFont(1, font)
            row.setFlags(flags)
        self.blockSignals(was_blocked)

    def _choose(self, row: QTreeWidgetItem | None) -> None:
        if isinstance(row, _Row):
            self.chosen.emit(row.part.value if isinstance(row.part.value, str) else row.text(1))


def _parts_of(part: ExpectedPart) -> Iterator[ExpectedPart]:
    value, path = part.value, part.path
    is_node = path[0] == "requests" and len(path) == 2
    if is_node and isinstance(value, dict):  # its only request
        path = (*path, 0)
    keys, items = list(value) if isinstance(value, dict) else range(len(value)), part.items or range(len(value))
    if len(items) > _GROUP:
        size = _GROUP
        while len(items) > size * _GROUP:
            size *= _GROUP
        for group in (items[start : start + size] for start in range(0, len(items), size)):
            title = f"{format_number(group[0] + 1)} \N{EN DASH} {format_number(group[-1] + 1)}"
            yield ExpectedPart(title, value, part.path, " ", droppable=False, kind=part.kind, items=group)
        return
    for key in (keys[index] for index in items):
        if isinstance(key, str):
            title = (part.kind and len(path) == 3 and kind_text(part.kind, "fields", key, "name")) or key
        else:
            title = tr("tests.review.request", number=key + 1) if is_node else format_number(key + 1)
        yield ExpectedPart(title, value[key], (*path, key), droppable=path[0] != "visited", kind=part.kind)


def _opens(value: Any) -> bool:
    return isinstance(value, list | dict) and bool(value) and not _is_facts(value)


def _is_facts(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() in (set(FACTS), set(TEXT_FACTS))


def _summary(value: Any) -> str:
    if isinstance(value, FileValue):
        value = value.facts()
    if _is_facts(value) and isinstance(value.get("characters"), int):
        return tr("tests.review.long_text", number=value["characters"])
    if _is_facts(value) and isinstance(value.get("name"), str):
        return tr("tests.review.file", name=value["name"])
    if isinstance(value, str) and value.strip():
        return one_line(value, _LONGEST_LINE)
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        return one_line(" · ".join(value[:_GROUP]), _LONGEST_LINE)
    return shown(value[:_GROUP] if isinstance(value, list) else value)
