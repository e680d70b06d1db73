"""The inputs that the editor of plain data does not suit: a file, and a sensitive value."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.dialogs import choose_file
from loomwire_editor.widgets.forms import hidden_text, named
from loomwire_engine.values import Json, JsonType, dump_json, type_name
from loomwire_engine.values.user_input import read_typed
from loomwire_i18n import kind_text, tr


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
        choose = Button(tr("runs.input.choose_file"))
        choose.setObjectName(f"choose:{name}")
        choose.setAutoDefault(False)
        choose.clicked.connect(self._choose)
        self._row.addWidget(choose)

    def value(self) -> Json:
        return self._line.text().strip('"') or None  # as Windows copies a path

    def set_value(self, value: Json) -> None:
        self._line.setText(value if isinstance(value, str) else "")

    def _choose(self) -> None:
        folder = (self._folder / self._line.text()).parent if self._line.text() else self._folder
        choose_file(self, tr("runs.input.choose_file"), {}, self._take, folder)

    def _take(self, path: Path) -> None:
        self.set_value(str(path))
        self.edited.emit()
        self.chosen.emit(path)


class SensitiveField(_LineField):
    def __init__(self, name: str, json_type: JsonType) -> None:
        sensitive = kind_text("trigger", "fields", "inputs", "fields", "sensitive", "name")
        super().__init__(name, f"{type_name(json_type)} · {sensitive}", hidden_text(name))
        self._type = json_type
        if json_type not in (JsonType.TEXT, JsonType.NUMBER):
            self._line.setPlaceholderText(tr("runs.input.as_json"))

    def value(self) -> Json:
        """None while it is blank: it is never remembered, and forgetting it must not start a run without it."""
        return None if self.is_blank() else read_typed(self._line.text(), self._type)

    def set_value(self, value: Json) -> None:
        self._line.setText(value if isinstance(value, str) else "" if value is None else dump_json(value, compact=True))
