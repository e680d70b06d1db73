"""One input of a run. A value too large for a form is shown as a tree, until it is cleared."""

from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.forms.values import ValueEditor
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import Button, Label
from loomwire_engine.values import Json, JsonType, type_name
from loomwire_i18n import tr

_MOST_VALUES_IN_A_FORM = 30
_LONGEST_TEXT_IN_A_FORM = 10_000


class InputField(QWidget):
    edited = Signal()

    def __init__(self, name: str, json_type: JsonType | None) -> None:
        super().__init__()
        self._name = name
        self._large: Json = None
        self._editor, self._tree = ValueEditor(json_type), JsonTree(name)
        self._blank = self._editor.value()
        self._editor.setObjectName(f"input:{name}")
        self._editor.setAccessibleName(name)
        self._tree.setObjectName("large_input")
        self._tree.setFixedHeight(200)
        self._clear = Button(tr("runs.input.clear"), "flat", "backspace-outline", icon_only=True)
        heading = QHBoxLayout()
        heading.addWidget(Label(name, "heading"))
        heading.addWidget(Label(str(type_name(json_type)) if json_type else "", "caption"), 1)
        heading.addWidget(self._clear)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addLayout(heading)
        column.addWidget(self._editor)
        column.addWidget(self._tree)
        self._editor.edited.connect(self.edited)
        self._clear.clicked.connect(self._start_anew)
        self.set_value(self._blank)

    def value(self) -> Json:
        return self._editor.value() if self._large is None else self._large

    def is_blank(self) -> bool:
        return self.value() == self._blank

    def set_value(self, value: Json) -> None:
        large = not _fits_a_form(value)
        self._large = value if large else None
        self._editor.set_value(self._blank if large or value is None else value)
        self._tree.show_values({self._name: value} if large else {}, unfolded=True)
        self._editor.setVisible(not large)
        self._tree.setVisible(large)
        self._clear.setVisible(large)
        self.setFocusProxy(self._tree if large else self._editor)

    def _start_anew(self) -> None:
        self.set_value(None)
        self.setFocus()
        self.edited.emit()


def _fits_a_form(value: Json) -> bool:
    values = [value]
    for each in values:
        if isinstance(each, list | dict):
            values += islice(each.values() if isinstance(each, dict) else each, _MOST_VALUES_IN_A_FORM)
        if len(values) > _MOST_VALUES_IN_A_FORM or (isinstance(each, str) and len(each) > _LONGEST_TEXT_IN_A_FORM):
            return False
    return True
