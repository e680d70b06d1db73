"""The editor of a fixed set of named fields."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.forms.anything import AnyEditor
from loomwire_editor.forms.editor import ABSENT, Edit, Editor, Setting, discard
from loomwire_editor.forms.field import Field
from loomwire_engine.kinds.base.fields import FieldPath, FieldSpec, Role
from loomwire_engine.values import JsonType
from loomwire_i18n import tr


class RecordEditor(Editor):
    """Keys that are none of its fields come last."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.fields: dict[str, Field] = {}
        self._strangers: dict[str, Field] = {}
        self.known, self.unknown = QVBoxLayout(), QVBoxLayout()
        for layout in (self.known, self.unknown):
            layout.setSpacing(8 if setting.words_at else 16)
            self.column.addLayout(layout)
        if setting.words_at and not setting.is_item:
            self.column.setContentsMargins(10, 2, 0, 0)
        if not setting.words_at:
            self.column.setSpacing(16)
        for spec in setting.spec.fields:
            self.fields[spec.name] = self._add(self.known, Field(setting.member(spec)))

    @property
    def entries(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    def display(self) -> None:
        entries = self.entries
        for name in self._strangers.keys() - entries.keys():
            discard(self._strangers.pop(name))
        for name, value in entries.items():
            if name not in self.fields and name not in self._strangers:
                setting = self.setting.member(FieldSpec(Role.DATA, name))
                self._strangers[name] = self._add(self.unknown, Field(setting, value, known=False))
        for name, field in (self.fields | self._strangers).items():
            field.load(entries.get(name, ABSENT))
        self.arrange()

    def arrange(self) -> None:
        """Brings in line what depends on several fields: data follows a choice of type beside it."""
        for field in self.fields.values():
            spec = field.setting.spec
            chosen = self.entries.get(spec.name, spec.default)
            if chosen in spec.choices and set(spec.choices) <= set(JsonType):
                for other in self.fields.values():
                    if other.setting.spec.role is Role.DATA and isinstance(other.editor, AnyEditor):
                        # No file can be written into a flow, so null is the one value that suits.
                        other.editor.expect(JsonType.NULL if chosen == JsonType.FILE else JsonType(chosen))

    def parts(self) -> Sequence[Editor]:
        return [*self.fields.values(), *self._strangers.values()]

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        for name, field in (self.fields | self._strangers).items():
            own = field.setting.title
            field.place((*path, name), tr("inspector.part_of", field=title, part=own) if path else own)

    def reveal(self, path: FieldPath) -> None:
        if path and (field := (self.fields | self._strangers).get(str(path[0]))):
            field.reveal(path[1:])

    def attach(self, button: QWidget) -> None:
        next(iter(self.fields.values())).attach(button)

    def store(self, changes: dict[str, Any], edit: Edit) -> None:
        entries = {name: value for name, value in (self.entries | changes).items() if value is not ABSENT}
        if entries or self.entries:
            self.value = entries if entries or self.setting.spec.required else ABSENT
        self.display()
        self.edited.emit(edit)

    def _add(self, layout: QVBoxLayout, field: Field) -> Field:
        field.edited.connect(partial(self._take, field))
        layout.addWidget(field)
        field.show()
        return field

    def _take(self, field: Field, edit: Edit) -> None:
        self.store({field.setting.spec.name: field.value}, edit)
