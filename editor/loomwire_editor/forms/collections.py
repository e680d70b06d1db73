"""The editors of lists and maps, and their rows."""

from collections.abc import Sequence
from itertools import count
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QVBoxLayout

from loomwire_editor.forms.controls import LinkButton, MenuButton
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FieldEditor, discard
from loomwire_editor.forms.field import FormField
from loomwire_editor.forms.text.box import TextBox
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.focus import focus_first, holds_focus
from loomwire_editor.widgets.icons import icon
from loomwire_engine.kinds.base.fields import FieldPath, Role
from loomwire_engine.values.shape import spell_path
from loomwire_i18n import tr

_ROOM_FOR_ONE_LINE = 400
PAGE = 20  # rows that are built at a time; the rest of a long value is kept as it is
Pair = tuple[Any, Any]  # an index or key, and its value


class CollectionRow(QFrame):
    """One row of a list or a map. Its signals carry the row itself."""

    edited = Signal(object, object)  # and the Edit
    move_asked = Signal(object, int)  # and by how many places
    removal_asked = Signal(object)

    def __init__(self, context: FieldContext, value: Any) -> None:
        super().__init__()
        self.is_first = self.is_last = False
        self.field = FormField(context, value)
        self.field.edited.connect(self._pass_on)
        self.menu_button = self.last_tab_stop = MenuButton("dots-vertical")
        self.menu_button.opening.connect(self._fill_menu)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)
        self.column.addWidget(self.field)

    def is_stored(self) -> bool:
        """A row that is not filled in far enough is on the screen only."""
        return self.field.value is not ABSENT

    def make_card(self) -> None:
        self.setProperty("look", "entry")
        self.column.setContentsMargins(8, 8, 8, 8)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.move_asked.emit(self, -1 if event.key() == Qt.Key.Key_Up else 1)
        else:
            event.ignore()

    def _pass_on(self, edit: object) -> None:
        self.edited.emit(self, edit)

    def _fill_menu(self, menu: QMenu) -> None:
        up = menu.addAction(icon("arrow-up"), tr("inspector.move_up"), lambda: self.move_asked.emit(self, -1))
        down = menu.addAction(icon("arrow-down"), tr("inspector.move_down"), lambda: self.move_asked.emit(self, 1))
        up.setShortcut("Alt+Up")
        up.setEnabled(not self.is_first)
        down.setShortcut("Alt+Down")
        down.setEnabled(not self.is_last)
        menu.addSeparator()
        menu.addAction(icon("delete-outline"), tr("inspector.remove"), lambda: self.removal_asked.emit(self))


class ListItemRow(CollectionRow):
    def __init__(self, context: FieldContext, value: Any) -> None:
        super().__init__(context, value)
        self.field.attach(self.menu_button)
        if context.spec.role is Role.RECORD:
            self.make_card()


class MapEntryRow(CollectionRow):
    """A key and its value.

    While the typed key is empty or taken, the row is stored under the key that it had before the typing.
    """

    key_typed = Signal(object)

    def __init__(self, context: FieldContext, key: str | None, value: Any) -> None:
        super().__init__(context, value)
        self.key_box = TextBox(own_history=context.form.own_history)
        self.key_box.setProperty("key", True)
        self.key_box.setPlaceholderText(tr("column.name"))
        self.key_box.typed.connect(self._announce_key)
        self.key_box.left.connect(self._settle)
        self.input_error = Caption(look="danger")
        head = QHBoxLayout()
        head.setSpacing(2)
        head.addWidget(self.key_box, 1)
        head.addWidget(self.menu_button, 0, Qt.AlignmentFlag.AlignTop)
        self.column.insertLayout(0, head)
        self.column.insertWidget(1, self.input_error)
        if self.field.editor.box:
            self.field.editor.box.setPlaceholderText(tr("column.value"))
        if context.depth == 1:
            self.make_card()
        self.show_key(key)

    def is_stored(self) -> bool:
        return self.key is not None and super().is_stored()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where there is room, a simple value stands beside its key."""
        beside = self.width() >= _ROOM_FOR_ONE_LINE and self.field.editor.box is not None
        self.column.setDirection(QVBoxLayout.Direction.LeftToRight if beside else QVBoxLayout.Direction.TopToBottom)
        self.column.setStretch(0, 2 * beside)
        self.column.setStretchFactor(self.field, 3 * beside)

    def show_key(self, key: str | None) -> None:
        self.key = self.settled_key = key
        self.key_box.set_text(key or "")
        self.input_error.say(None)

    def _announce_key(self) -> None:
        self.key_typed.emit(self)

    def _settle(self) -> None:
        if self.key is not None:
            self.show_key(self.key)


R = TypeVar("R", bound=CollectionRow)


class _CollectionEditor(FieldEditor, Generic[R]):
    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self.rows: list[R] = []
        self.item = context.item()
        self._rest: list[Pair] = []
        self._stack = QVBoxLayout()
        self._stack.setSpacing(6)
        self._more = LinkButton("", "unfold-more-horizontal")
        self._more.clicked.connect(self._show_more)
        self._add = LinkButton(tr("inspector.add"), "plus")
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

    def parts(self) -> Sequence[FieldEditor]:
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

    def report(self, edit: FieldEdit | None = None) -> None:
        gathered = self.gather(self.stored(), self._rest)
        was_empty = not self.pairs()
        if gathered or not was_empty:
            self.value = gathered if gathered or self.context.spec.required else ABSENT
        self.edited.emit(edit or FieldEdit(self.context.title, self.path))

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

    def _take(self, _: R, edit: FieldEdit) -> None:
        self.report(edit)

    def _add_row(self) -> None:
        row = self._append(None, self.blank())
        self.report()
        if isinstance(box := focus_first(row), TextBox):
            box.selectAll()  # so that typing replaces a suggested name

    def _show_more(self) -> None:
        first_new = len(self.rows)
        self.display(len(self.stored()) + PAGE)
        self.edited.emit(FieldEdit(self.context.title, self.path))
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


class ListEditor(_CollectionEditor[ListItemRow]):
    def load(self, value: Any) -> None:
        """A list that is left out shows its default, so that an added item does not take its place unseen."""
        super().load(value)
        if value is ABSENT and self.context.spec.default and not self.rows:
            self.display()

    def pairs(self) -> list[Pair]:
        items = self.context.spec.default if self.value is ABSENT else self.value
        return list(enumerate(items)) if isinstance(items, list) else []

    def gather(self, stored: list[ListItemRow], rest: list[Pair]) -> Any:
        return [*(row.field.value for row in stored), *(value for _, value in rest)]

    def make_row(self, key: Any, value: Any) -> ListItemRow:
        return ListItemRow(self.item, value)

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


class MapEditor(_CollectionEditor[MapEntryRow]):
    def pairs(self) -> list[Pair]:
        return list(self.value.items()) if isinstance(self.value, dict) else []

    def gather(self, stored: list[MapEntryRow], rest: list[Pair]) -> Any:
        return {row.key: row.field.value for row in stored} | dict(rest)

    def make_row(self, key: Any, value: Any) -> MapEntryRow:
        row = MapEntryRow(self.item, key, value)
        row.key_typed.connect(self._take_key)
        return row

    def load_row(self, row: MapEntryRow, key: Any, value: Any) -> None:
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

    def _take_key(self, row: MapEntryRow) -> None:
        typed, old = row.key_box.text(), row.key
        taken = typed in [*(other.key for other in self.rows if other is not row), *dict(self._rest)]
        row.key = typed if typed and not taken else row.settled_key
        row.input_error.say(tr("inspector.key_taken", key=typed) if taken else None)
        renamed_from = None if row.settled_key is None else old
        self.report(FieldEdit(self.context.title, (*self.path, row.key or ""), row.key_box.merge_key, renamed_from))
