"""The editor of a fixed set of named fields."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.forms.collections import ListEditor
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FieldEditor, discard
from loomwire_editor.forms.field import FormField
from loomwire_editor.forms.json_editor import JsonEditor
from loomwire_editor.widgets.direction import set_margins
from loomwire_engine.kinds.base.fields import FieldPath, FieldSpec, Role
from loomwire_engine.values import JsonType
from loomwire_i18n import tr


class RecordEditor(FieldEditor):
    """Edits a fixed set of named fields. Keys that are none of them come last."""

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self.fields: dict[str, FormField] = {}
        self._unknown_fields: dict[str, FormField] = {}
        self.known, self.unknown = QVBoxLayout(), QVBoxLayout()
        for layout in (self.known, self.unknown):
            layout.setSpacing(8 if context.catalog_path else 16)
            self.column.addLayout(layout)
        if context.catalog_path and not context.is_item:
            set_margins(self.column, 10, 2, 0, 0)
        if not context.catalog_path:
            self.column.setSpacing(16)
        for spec in context.spec.fields:
            self.fields[spec.name] = self._add(self.known, FormField(context.member(spec)))
        for name in context.spec.unused({}) if context.spec.unused else ():  # one with no value is never displayed
            self.fields[name].hide()

    @property
    def entries(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    def display(self) -> None:
        entries = self.entries
        for name in self._unknown_fields.keys() - entries.keys():
            discard(self._unknown_fields.pop(name))
        for name, value in entries.items():
            if name not in self.fields and name not in self._unknown_fields:
                context = self.context.member(FieldSpec(Role.DATA, name))
                self._unknown_fields[name] = self._add(self.unknown, FormField(context, value, known=False))
        for name, field in (self.fields | self._unknown_fields).items():
            field.load(entries.get(name, ABSENT))
        self.arrange()

    def arrange(self) -> None:
        """Brings in line what depends on several fields: data follows a choice of type beside it."""
        unused = self.context.spec.unused and set(self.context.spec.unused(self.entries)) - self.entries.keys()
        for name, field in self.fields.items():
            if unused is not None:
                field.setVisible(name not in unused)
            spec = field.context.spec
            chosen = self.entries.get(spec.name, spec.default)
            if chosen in spec.choices and set(spec.choices) <= set(JsonType):
                for other in self.fields.values():
                    if other.context.spec.role is Role.DATA and isinstance(other.editor, JsonEditor):
                        # No file can be written into a flow, so null is the one value that suits.
                        other.editor.expect(JsonType.NULL if chosen == JsonType.FILE else JsonType(chosen))
                    elif isinstance(other.editor, ListEditor) and chosen in (JsonType.TEXT, JsonType.NUMBER):
                        for row in other.editor.rows:  # the values to choose from
                            if isinstance(row.field.editor, JsonEditor):
                                row.field.editor.expect(JsonType(chosen))

    def parts(self) -> Sequence[FieldEditor]:
        return [*self.fields.values(), *self._unknown_fields.values()]

    def place(self, path: FieldPath, title: str) -> None:
        super().place(path, title)
        for name, field in (self.fields | self._unknown_fields).items():
            own = field.context.title
            field.place((*path, name), tr("inspector.part_of", field=title, part=own) if path else own)

    def reveal(self, path: FieldPath) -> None:
        if path and (field := (self.fields | self._unknown_fields).get(str(path[0]))):
            field.reveal(path[1:])

    def attach(self, button: QWidget) -> None:
        next(iter(self.fields.values())).attach(button)

    def store(self, changes: dict[str, Any], edit: FieldEdit) -> None:
        entries = {name: value for name, value in (self.entries | changes).items() if value is not ABSENT}
        if entries or self.entries:
            self.value = entries if entries or self.context.spec.required else ABSENT
        self.display()
        self.edited.emit(edit)

    def _add(self, layout: QVBoxLayout, field: FormField) -> FormField:
        field.edited.connect(partial(self._take, field))
        layout.addWidget(field)
        field.show()
        return field

    def _take(self, field: FormField, edit: FieldEdit) -> None:
        self.store({**edit.beside, field.context.spec.name: field.value}, replace(edit, beside={}))
