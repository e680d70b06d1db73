"""The rows of lists and maps."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QVBoxLayout

from loomwire_editor.forms.controls import MenuButton
from loomwire_editor.forms.editor import ABSENT, Setting
from loomwire_editor.forms.field import Field
from loomwire_editor.forms.text.box import TextBox
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.icons import icon
from loomwire_engine.kinds.base import Role
from loomwire_i18n import tr

_ROOM_FOR_ONE_LINE = 400


class Row(QFrame):
    """Its signals carry the row itself."""

    edited = Signal(object, object)  # and the Edit
    move_asked = Signal(object, int)  # and by how many places
    removal_asked = Signal(object)

    def __init__(self, setting: Setting, value: Any) -> None:
        super().__init__()
        self.is_first = self.is_last = False
        self.field = Field(setting, value)
        self.field.edited.connect(self._pass_on)
        self.menu_button = MenuButton("dots-vertical")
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


class ItemRow(Row):
    def __init__(self, setting: Setting, value: Any) -> None:
        super().__init__(setting, value)
        self.field.attach(self.menu_button)
        if setting.spec.role is Role.RECORD:
            self.make_card()


class EntryRow(Row):
    """While the typed key is empty or taken, the row is stored under the key that it had before the typing."""

    key_typed = Signal(object)

    def __init__(self, setting: Setting, key: str | None, value: Any) -> None:
        super().__init__(setting, value)
        self.key_box = TextBox(own_history=setting.form.own_history)
        self.key_box.setProperty("key", True)
        self.key_box.setPlaceholderText(tr("inspector.key"))
        self.key_box.typed.connect(self._announce_key)
        self.key_box.left.connect(self._settle)
        self.complaint = Caption(look="danger")
        head = QHBoxLayout()
        head.setSpacing(2)
        head.addWidget(self.key_box, 1)
        head.addWidget(self.menu_button, 0, Qt.AlignmentFlag.AlignTop)
        self.column.insertLayout(0, head)
        self.column.insertWidget(1, self.complaint)
        if self.field.editor.box:
            self.field.editor.box.setPlaceholderText(tr("inspector.value"))
        if setting.depth == 1:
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
        self.complaint.say(None)

    def _announce_key(self) -> None:
        self.key_typed.emit(self)

    def _settle(self) -> None:
        if self.key is not None:
            self.show_key(self.key)
