"""Values to look through. Only what is unfolded is built, and a long list unfolds in ranges."""

import textwrap
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget
from shiboken6 import isValid

from loomwire_editor.value_viewer.expected import Expected, ExpectedList
from loomwire_editor.value_viewer.file_actions import describe_file, name_to_open, open_file, save_file
from loomwire_editor.widgets.basic import Button, ElidedLabel
from loomwire_editor.widgets.direction import isolate_cells, keep_left_to_right
from loomwire_editor.widgets.item_views import paint_placeholder
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.file_value import FileValue
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr

_AT_ONCE = 100
_LINE = 60  # characters; a longer text unfolds into lines
_LONGEST_TEXT = 20_000  # more is there to copy


class _TreeValue(NamedTuple):
    name: str
    value: Json
    span: range | None = None  # only these members of the value
    key: str | int | None = None


class JsonItem(QTreeWidgetItem):
    part: _TreeValue | None = None
    decorated = False


class _FileRow(QWidget):
    """Open and Save as, before the file's name. The keyboard reaches them through the tree's actions."""

    def __init__(self, file: FileValue) -> None:
        super().__init__()
        self.file = file
        line, name = QHBoxLayout(self), ElidedLabel()
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(0)
        if name_to_open(file):
            line.addWidget(
                self._button("open_file", tr("runs.file.open"), "open-in-new", partial(open_file, self, file))
            )
        line.addWidget(
            self._button("save_file", tr("command.save_as"), "download-outline", partial(save_file, self, file))
        )
        line.addSpacing(4)
        line.addWidget(name, 1)
        name.say(describe_file(file))

    def _button(self, name: str, text: str, icon_name: str, pressed: Callable[[], object]) -> Button:
        button = Button(text, "flat", icon_name, icon_only=True)
        button.setObjectName(name)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAutoDefault(False)
        button.clicked.connect(lambda: pressed())
        return button


class JsonTree(QTreeWidget):
    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__(columnCount=2)
        isolate_cells(keep_left_to_right(self))
        self.setUniformRowHeights(True)
        self.setHeaderHidden(True)
        self.setIndentation(16)
        self.empty = empty
        # Put off, since each row's widget or span would make Qt lay out the whole tree again.
        self._to_decorate: list[JsonItem] = []
        self._decorate_timer = QTimer(self, singleShot=True)
        self._decorate_timer.timeout.connect(self._decorate)
        self.setAccessibleName(name)
        self.setProperty("look", "values")
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.header().setMaximumSectionSize(240)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.copy_action = QAction(tr("runs.values.copy"), self, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        self.copy_action.setShortcut(QKeySequence.StandardKey.Copy)
        self.copy_action.triggered.connect(self._copy)
        self._open = self._offer_for_file(tr("runs.file.open"), "Return", open_file)
        self._save = self._offer_for_file(tr("command.save_as"), "Shift+Return", save_file)
        self.addAction(self.copy_action)
        self.currentItemChanged.connect(self._follow_current)
        self.itemExpanded.connect(self._fold)
        self.itemCollapsed.connect(self._fold)

    def show_values(self, values: Mapping[str, Json], *, unfolded: bool = False) -> None:
        """What was unfolded stays so."""
        self._fill(self.invisibleRootItem(), _members(_TreeValue("", dict(values))))
        for place in range(self.topLevelItemCount() if unfolded else 0):
            self.expand(self.model().index(place, 0))
        self._follow_current()

    def current_path(self) -> list[str | int]:
        """The keys that lead to the current row. A range, or a line of a text, stands for the value that it is in."""
        path: list[str | int] = []
        item: QTreeWidgetItem | None = self.currentItem()
        while isinstance(item, JsonItem):
            if item.part and item.part.key is not None:
                path.insert(0, item.part.key)
            item = item.parent()
        return path

    def expandAll(self) -> None:
        """Qt's own sends signals from inside its layout, and corrupts its memory when rows are built in answer."""
        waiting = [self.invisibleRootItem()]
        for parent in waiting:
            for item in filter(None, map(parent.child, range(parent.childCount()))):
                item.setExpanded(True)
                waiting.append(item)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            paint_placeholder(self, self.empty)

    def _offer_for_file(self, text: str, keys: str, handler: Callable[[QWidget, FileValue], object]) -> QAction:
        action = QAction(text, self, shortcutContext=Qt.ShortcutContext.WidgetShortcut, visible=False)
        action.setShortcuts([QKeySequence(keys), QKeySequence(keys.replace("Return", "Enter"))])
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: (file := self._current_file()) and handler(self, file))
        self.addAction(action)
        return action

    def _current_file(self) -> FileValue | None:
        item = self.currentItem()
        value = item.part.value if isinstance(item, JsonItem) and item.part else None
        return value if isinstance(value, FileValue) else None

    def _follow_current(self) -> None:
        file = self._current_file()
        self._open.setVisible(bool(file and name_to_open(file)))
        self._save.setVisible(bool(file))

    def _fill(self, parent: QTreeWidgetItem, parts: list[_TreeValue]) -> None:
        while parent.childCount() > len(parts):
            parent.takeChild(len(parts))
        for _ in range(parent.childCount(), len(parts)):
            parent.addChild(JsonItem())
        for place, part in enumerate(parts):
            item = parent.child(place)
            assert isinstance(item, JsonItem)
            if item.part is None or item.part.value is not part.value or item.part[::2] != part[::2]:
                self._describe(item, part)

    def _describe(self, item: JsonItem, part: _TreeValue) -> None:
        item.part, policy = part, QTreeWidgetItem.ChildIndicatorPolicy
        item.setText(0, one_line(part.name, 200, keep_spaces=True))
        item.setChildIndicatorPolicy(policy.ShowIndicator if _unfolds(part) else policy.DontShowIndicatorWhenChildless)
        self._fold(item)

    def _fold(self, item: JsonItem) -> None:
        assert item.part
        name, value, span, _ = item.part
        spelled_out = span or isinstance(value, FileValue) or (item.isExpanded() and isinstance(value, dict) and value)
        item.setText(1, "" if spelled_out else summarize(value) if name else str(value))
        self._fill(item, _members(item.part) if item.isExpanded() else [])
        if spelled_out or item.decorated:
            self._to_decorate.append(item)
            self._decorate_timer.start()

    def _decorate(self) -> None:
        """Gives a file its buttons, and lets a name with no value beside it run on, so that it widens no column."""
        items, self._to_decorate = self._to_decorate, []
        for item in items:
            if not (isValid(item) and item.treeWidget() and item.part):
                continue
            file = item.part.value if isinstance(item.part.value, FileValue) else None
            row = self.itemWidget(item, 1)
            if file and not (isinstance(row, _FileRow) and row.file is file):
                self.setItemWidget(item, 1, _FileRow(file))
            elif row and not file:
                self.removeItemWidget(item, 1)
            item.setData(1, Qt.ItemDataRole.AccessibleTextRole, file and describe_file(file))
            item.setFirstColumnSpanned(not (file or item.text(1)) and item.isExpanded())
            item.decorated = bool(file) or item.isFirstColumnSpanned()
        self.resizeColumnToContents(0)

    def _copy(self) -> None:
        item = self.currentItem()
        if isinstance(item, JsonItem) and item.part:
            _, value, span, _ = item.part
            if span and isinstance(value, list):
                value = value[span.start : span.stop]
            elif span and isinstance(value, dict):
                value = dict(islice(value.items(), span.start, span.stop))
            QApplication.clipboard().setText(value if isinstance(value, str) else dump_json(value))


def summarize(value: Json, *, nested: bool = False) -> str:
    if isinstance(value, Expected):
        return value.label
    if isinstance(value, FileValue):
        return value.name if nested else describe_file(value)
    if isinstance(value, list):
        return tr("runs.values.items", count=len(value))
    if isinstance(value, dict) and not nested and value:
        shown = [f"{key[:40]}: {summarize(each, nested=True)}" for key, each in islice(value.items(), 6)]
        return " ".join(", ".join([*shown, *["…"] * (len(value) > len(shown))]).splitlines())
    if isinstance(value, dict):
        return tr("runs.values.fields", count=len(value))
    return dump_json(value[:200] + "…" if isinstance(value, str) and len(value) > 200 else value)


def _unfolds(part: _TreeValue) -> bool:
    if isinstance(part.value, str):
        return bool(part.name) and (len(part.value) > _LINE or "\n" in part.value)
    return isinstance(part.value, list | dict | FileValue) and bool(part.value)


def _members(part: _TreeValue) -> list[_TreeValue]:
    """The lines of a text have no name."""
    value = part.value
    if isinstance(value, str) and _unfolds(part):
        text = value[:_LONGEST_TEXT] + "…" * (len(value) > _LONGEST_TEXT)
        return [_TreeValue("", piece) for line in text.splitlines() for piece in textwrap.wrap(line, _LINE) or [""]]
    if isinstance(value, FileValue):
        return [_TreeValue(name, fact) for name, fact in value.facts().items()]
    if not isinstance(value, list | dict):
        return []
    if isinstance(value, ExpectedList):
        return [_TreeValue(tr("data.each_item"), item, key=0) for item in value]
    span, size = part.span or range(len(value)), 1
    while len(span) > size * _AT_ONCE:
        size *= _AT_ONCE
    if size > 1:
        spans = (span[start : start + size] for start in range(0, len(span), size))
        return [_TreeValue(f"[{each[0]} … {each[-1]}]", value, each) for each in spans]
    if isinstance(value, list):
        return [_TreeValue(f"[{place}]", value[place], key=place) for place in span]
    return [_TreeValue(key or '""', each, key=key) for key, each in islice(value.items(), span.start, span.stop)]
