"""An editor of plain JSON data, for use outside the inspector."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEditor, FormContext
from loomwire_editor.forms.factory import make_editor
from loomwire_editor.forms.field import FormField, annotate_fields
from loomwire_editor.forms.json_editor import JsonEditor
from loomwire_editor.widgets.focus import chain_focus, focus_first
from loomwire_engine.kinds.base.fields import FieldSpec, Role
from loomwire_engine.values import Json, JsonType
from loomwire_i18n import tr


class ValueEditor(QWidget):
    """With a `json_type` it offers only that type. Its controls take their names from its own accessible name."""

    edited = Signal()

    def __init__(self, json_type: JsonType | None = None) -> None:
        super().__init__()
        self._type = json_type
        spec = FieldSpec(Role.DATA, required=True)
        self._field = FormField(FieldContext(FormContext(self._make, own_history=True), spec, "", is_item=True))
        self._field.edited.connect(self._take)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._field, 0, Qt.AlignmentFlag.AlignTop)
        self.set_value(self.value())

    def value(self) -> Json:
        """Where a number is asked for: None while it is blank, and the text while that is no number."""
        value: Json = self._field.value
        if self._field.value is ABSENT:
            blanks: dict[JsonType | None, Json] = {JsonType.BOOLEAN: False, JsonType.LIST: [], JsonType.OBJECT: {}}
            value = blanks.get(self._type, "")
        return None if value == "" and self._type is JsonType.NUMBER else value

    def set_value(self, value: Json) -> None:
        self._field.load(value)
        self._settle()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._settle()
        return super().event(event)

    def setAccessibleName(self, name: str) -> None:
        super().setAccessibleName(name)
        self._settle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        focus_first(self._field)

    def _make(self, context: FieldContext, value: Any) -> FieldEditor:
        if context.depth or context.spec.role is not Role.DATA:
            return make_editor(context, value)
        return JsonEditor(replace(context, title=tr("column.value")), self._type)

    def _take(self) -> None:
        self._settle()
        self.edited.emit()

    def _settle(self) -> None:
        self._field.place((), self.accessibleName() or tr("column.value"))
        annotate_fields(self._field)
        chain_focus(self, self._field)
