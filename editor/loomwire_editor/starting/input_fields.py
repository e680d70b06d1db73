"""The fields of the input dialog: for plain data, for a choice, for a file, and for a sensitive value."""

from itertools import islice
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.forms.controls import ChoiceBox
from loomwire_editor.forms.value_editor import ValueEditor
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.dialogs import choose_file
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.forms import hidden_text, named
from loomwire_editor.widgets.paths import PathDrop
from loomwire_engine.kinds.base.inputs import Input, spell_choice
from loomwire_engine.values import FileValue, Json, JsonType, dump_json, type_name
from loomwire_engine.values.user_input import read_typed
from loomwire_i18n import kind_text, tr

_MOST_VALUES_IN_A_FORM = 30
_LONGEST_TEXT_IN_A_FORM = 10_000


class InputField(QWidget):
    """One input of a run. A value too large for a form is shown as a tree, until it is cleared."""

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
        self._tree.setMinimumHeight(200)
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
        column.addWidget(self._tree, 1)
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
        if isinstance(each, FileValue):
            return False
        if isinstance(each, list | dict):
            values += islice(each.values() if isinstance(each, dict) else each, _MOST_VALUES_IN_A_FORM)
        if len(values) > _MOST_VALUES_IN_A_FORM or (isinstance(each, str) and len(each) > _LONGEST_TEXT_IN_A_FORM):
            return False
    return True


class ChoiceField(QWidget):
    """One of an input's choices, or for a list any number of them."""

    edited = Signal()

    def __init__(self, declared: Input) -> None:
        super().__init__()
        self._choices: list[Json] = declared.choices
        self._box: ChoiceBox | None = None
        self._ticks: list[QCheckBox] = []
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addWidget(Label(declared.name, "heading"))
        names = {str(index): spell_choice(choice) for index, choice in enumerate(self._choices)}
        if declared.type == "list":
            for key, name in names.items():
                self._ticks.append(
                    tick := named(QCheckBox(name.replace("&", "&&")), f"input:{declared.name}:{key}", name)
                )
                tick.clicked.connect(self.edited)
                column.addWidget(tick)
        else:
            nothing = {"": tr("runs.input.no_choice")} if declared.nullable else {}
            self._box = named(ChoiceBox(nothing | names), f"input:{declared.name}", declared.name)
            self._box.setPlaceholderText(tr("runs.input.choose"))
            self._box.activated.connect(self.edited)
            column.addWidget(self._box)
        self.setFocusProxy(self._box or self._ticks[0])

    def value(self) -> Json:
        if self._box is None:
            return [choice for choice, tick in zip(self._choices, self._ticks, strict=True) if tick.isChecked()]
        return self._choices[int(key)] if (key := self._box.currentData()) else None

    def is_blank(self) -> bool:
        return self.value() in (None, [])

    def set_value(self, value: Json) -> None:
        if self._box is not None:
            self._box.show_choice(str(self._choices.index(value)) if value in self._choices else "")
        for choice, tick in zip(self._choices, self._ticks, strict=False):
            tick.setChecked(isinstance(value, list) and choice in value)


class _LineField(QWidget):
    edited = Signal()

    def __init__(self, name: str, caption: str, line: QLineEdit) -> None:
        super().__init__()
        self._line = named(line, f"input:{name}", name)
        line.setAccessibleDescription(caption)
        line.textEdited.connect(self.edited)
        heading, self._row = QHBoxLayout(), QHBoxLayout()
        heading.addWidget(Label(name, "heading"))
        heading.addWidget(Label(caption, "caption"), 1)
        self._row.addWidget(line, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addLayout(heading)
        column.addLayout(self._row)
        self.setFocusProxy(line)

    def is_blank(self) -> bool:
        return not self._line.text()


class FileField(_LineField):
    """Its value is a path, as text. The bytes are read when the run starts."""

    chosen = Signal(object)  # Path

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name, str(type_name(JsonType.FILE)), QLineEdit(placeholderText=tr("runs.input.no_file")))
        self._folder = folder
        choose = Button(tr("button.choose_file"))
        choose.setObjectName(f"choose:{name}")
        choose.setAutoDefault(False)
        choose.clicked.connect(self._choose)
        self._row.addWidget(choose)
        PathDrop(self._line, self._take)
        PathDrop(choose, self._take)

    def value(self) -> Json:
        return self._line.text().strip('"') or None  # as Windows copies a path

    def set_value(self, value: Json) -> None:
        self._line.setText(value if isinstance(value, str) else "")

    def _choose(self) -> None:
        folder = (self._folder / self._line.text()).parent if self._line.text() else self._folder
        choose_file(self, tr("button.choose_file"), {}, self._take, folder)

    def _take(self, path: Path) -> None:
        self.set_value(str(path))
        self.edited.emit()
        self.chosen.emit(path)


class SensitiveField(_LineField):
    def __init__(self, name: str, json_type: JsonType) -> None:
        sensitive = kind_text("trigger", "fields", "inputs", "fields", "sensitive", "name")
        super().__init__(name, dotted(str(type_name(json_type)), sensitive), hidden_text(name))
        self._type = json_type
        if json_type not in (JsonType.TEXT, JsonType.NUMBER):
            self._line.setPlaceholderText(tr("runs.input.as_json"))

    def value(self) -> Json:
        """None while it is blank: it is never remembered, and forgetting it must not start a run without it."""
        return None if self.is_blank() else read_typed(self._line.text(), self._type)

    def set_value(self, value: Json) -> None:
        self._line.setText(value if isinstance(value, str) else "" if value is None else dump_json(value, compact=True))
