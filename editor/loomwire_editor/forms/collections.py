"""The editors of lists and maps."""

from collections.abc import Sequence
from itertools import count
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout

from loomwire_editor.forms.controls import Link
from loomwire_editor.forms.editor import ABSENT, Edit, Editor, Setting, discard
from loomwire_editor.forms.rows import EntryRow, ItemRow, Row
from loomwire_editor.forms.text.box import TextBox
from loomwire_editor.widgets.focus import focus_first, holds_focus
from loomwire_engine.kinds.base.fields import FieldPath, Role
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import tr

PAGE = 20  # rows that are built at a time; the rest of a long value is kept as it is

R = TypeVar("R", bound=Row)
Pair = tuple[Any, Any]  # an index or key, and its value


class _Rows(Editor, Generic[R]):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.rows: list[R] = []
        self.item = setting.item()
        self._rest: list[Pair] = []
        self._stack = QVBoxLayout()
        self._stack.setSpacing(6)
        self._more = Link("", "unfold-more-horizontal")
        self._more.clicked.connect(self._show_more)
        self._add = Link(tr("inspector.add"), "plus")
        self._add.clicked.connect(self._add_row)
        self.column.addLayout(self._stack)
        self.column.addWidget(self._more, 0, Qt.AlignmentFlag.AlignLeft)
        self.column.addWidget(self._add, 0, Qt.AlignmentFlag.AlignLeft)
        self._more.hide()

    def pairs(self) -> list[Pair]:
        raise NotImplementedError

    def gather(self, stored: list[R], rest: list[Pair]) -> Any:
        raise NotImplementedError

    def make_row(self, key: Any, value: Any) -> R:
        raise NotImplementedError

    def load_row(self, row: R, key: Any, value: Any) -> None:
        row.field.load(value)

    def blank(self) -> Any:
        spec = self.item.spec
        if spec.role is Role.CHOICE:
            return spec.choices[0]
        return ABSENT if spec.role is Role.INTEGER else ""

    def display(self, at_least: int = PAGE) -> None:
        pairs, stored = self.pairs(), self.stored()
        shown = pairs[: max(at_least, len(stored))]
        self._rest = pairs[len(shown) :]
        # Undo may have emptied a row that redo now fills again.
        spare = [row for row in self.rows if not row.is_stored()][: max(len(shown) - len(stored), 0)]
        reused = [row for row in self.rows if row in stored or row in spare]
        for row, pair in zip(reused, shown, strict=False):
            self.load_row(row, *pair)
        for row in reused[len(shown) :]:
            self._drop(row)
        for pair in shown[len(reused) :]:
            self._append(*pair)
        self._more.show_as(tr("inspector.show_more", count=len(self._rest)), "unfold-more-horizontal")
        self._more.setVisible(bool(self._rest))
        self._add.setVisible(not self._rest)

    def stored(self) -> list[R]:
        return [row for row in self.rows if row.is_stored()]

    def parts(self) -> Sequence[Editor]:
        return [row.field for row in self.rows]

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        self._more.setObjectName(f"rest:{spell_path(path)}")
        self._add.setObjectName(f"add:{spell_path(path)}")
        self._add.setAccessibleName(tr("inspector.add_to", field=title))
        for row in self.rows:
            row.is_first, row.is_last = row is self.rows[0], row is self.rows[-1]

    def place_row(self, row: R, part: str | int, title: str) -> None:
        row.field.place((*self.path, part), title)
        row.menu_button.setObjectName(f"row:{spell_path(row.field.path)}")
        row.menu_button.setAccessibleName(tr("inspector.row_menu", row=title))

    def reveal(self, path: FieldPath) -> None:
        keys = [key for key, _ in self.pairs()]
        if path and path[0] in keys:
            index = keys.index(path[0])
            self.display(index + 1)
            self.stored()[index].field.reveal(path[1:])

    def report(self, edit: Edit | None = None) -> None:
        gathered = self.gather(self.stored(), self._rest)
        was_empty = not self.pairs()
        if gathered or not was_empty:
            self.value = gathered if gathered or self.setting.spec.required else ABSENT
        self.edited.emit(edit or Edit(self.setting.title, self.path))

    def _append(self, key: Any, value: Any) -> R:
        row = self.make_row(key, value)
        row.edited.connect(self._take)
        row.move_asked.connect(self._move)
        row.removal_asked.connect(self._remove)
        self.rows.append(row)
        self._stack.addWidget(row)
        row.show()
        return row

    def _drop(self, row: R) -> None:
        if holds_focus(row):
            self._add.setFocus()
        self.rows.remove(row)
        self._stack.removeWidget(row)
        discard(row)

    def _take(self, _: R, edit: Edit) -> None:
        self.report(edit)

    def _add_row(self) -> None:
        row = self._append(None, self.blank())
        self.report()
        if isinstance(box := focus_first(row), TextBox):
            box.selectAll()  # so that typing replaces a suggested name

    def _show_more(self) -> None:
        first_new = len(self.rows)
        self.display(len(self.stored()) + PAGE)
        self.edited.emit(Edit(self.setting.title, self.path))
        focus_first(self.rows[min(first_new, len(self.rows) - 1)])

    def _move(self, row: R, by: int) -> None:
        index = self.rows.index(row) + by
        if 0 <= index < len(self.rows):
            self.rows.remove(row)
            self.rows.insert(index, row)
            self._stack.removeWidget(row)
            self._stack.insertWidget(index, row)
            self.report()

    def _remove(self, row: R) -> None:
        self._drop(row)
        self.report()


class ListEditor(_Rows[ItemRow]):
    def pairs(self) -> list[Pair]:
        return list(enumerate(self.value)) if isinstance(self.value, list) else []

    def gather(self, stored: list[ItemRow], rest: list[Pair]) -> Any:
        return [*(row.field.value for row in stored), *(value for _, value in rest)]

    def make_row(self, key: Any, value: Any) -> ItemRow:
        return ItemRow(self.item, value)

    def blank(self) -> Any:
        if self.item.spec.role is not Role.RECORD:
            return super().blank()
        # A port has a name from the start, so that it shows on the canvas and can be wired.
        return {spec.name: self._free_name(spec.name) for spec in self.item.spec.fields if spec.role is Role.PORT}

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        for index, row in enumerate(sorted(self.rows, key=lambda row: not row.is_stored())):
            self.place_row(row, index, tr("inspector.item_of", field=title, number=index + 1))

    def _free_name(self, key: str) -> str:
        taken = [item.get(key) for _, item in self.pairs() if isinstance(item, dict)]
        names = (tr("inspector.new_port", number=number) for number in count(len(taken) + 1))
        return next(name for name in names if name not in taken)


class MapEditor(_Rows[EntryRow]):
    def pairs(self) -> list[Pair]:
        return list(self.value.items()) if isinstance(self.value, dict) else []

    def gather(self, stored: list[EntryRow], rest: list[Pair]) -> Any:
        return {row.key: row.field.value for row in stored} | dict(rest)

    def make_row(self, key: Any, value: Any) -> EntryRow:
        row = EntryRow(self.item, key, value)
        row.key_typed.connect(self._take_key)
        return row

    def load_row(self, row: EntryRow, key: Any, value: Any) -> None:
        if key != row.key:
            row.show_key(key)
        row.field.load(value)

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        for row in self.rows:
            key = row.key or ""
            self.place_row(row, key, tr("inspector.part_of", field=title, part=key or tr("inspector.new_entry")))
            row.key_box.setObjectName(f"key:{spell_path(row.field.path)}")
            row.key_box.setAccessibleName(tr("inspector.key_in", field=title))

    def _take_key(self, row: EntryRow) -> None:
        typed, old = row.key_box.text(), row.key
        taken = typed in [*(other.key for other in self.rows if other is not row), *dict(self._rest)]
        row.key = typed if typed and not taken else row.settled_key
        row.complaint.say(tr("inspector.key_taken", key=typed) if taken else None)
        renamed_from = None if row.settled_key is None else old
        self.report(Edit(self.setting.title, (*self.path, row.key or ""), row.key_box.stint, renamed_from))
