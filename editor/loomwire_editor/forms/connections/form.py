"""The form of a connection's settings, made from its type's model."""

from typing import Any

from pydantic import BaseModel
from PySide6.QtCore import Qt

from loomwire_editor.forms.controls import LinkButton, MoreSettingsButton
from loomwire_editor.forms.editor import ABSENT, FieldContext, FieldEdit, FieldEditor, FormContext
from loomwire_editor.forms.factory import make_editor
from loomwire_editor.forms.record import RecordEditor
from loomwire_editor.widgets.forms import hidden_text
from loomwire_engine.effects.connections import ConnectionType
from loomwire_engine.kinds.base.fields import FieldSpec, Role, fields_of
from loomwire_engine.values.hidden import MASK
from loomwire_i18n import connection_text, tr


class SecretEditor(FieldEditor):
    """A saved secret is known here only by its mask, which stands until something is typed."""

    def __init__(self, context: FieldContext) -> None:
        super().__init__(context)
        self.control = self._box = hidden_text("")
        self._box.setFixedHeight(34)
        self._box.textEdited.connect(self._take)
        self._forget = LinkButton("", "close")
        self._forget.setFixedSize(26, 34)
        self._forget.setAccessibleName(tr("inspector.remove_value"))
        self._forget.setToolTip(tr("inspector.remove_value"))
        self._forget.clicked.connect(self._clear)
        self.head.addWidget(self._box, 1)
        self.attach(self._forget)
        self._forget.hide()
        self._is_saved = False

    def display(self) -> None:
        self._show_saved(self.value == MASK)
        self._box.setText(self.value if isinstance(self.value, str) and not self._is_saved else "")

    def _show_saved(self, is_saved: bool) -> None:
        self._is_saved = is_saved
        self._box.setPlaceholderText(tr("connections.secret_saved") if is_saved else "")
        self._forget.setVisible(is_saved)

    def _take(self, text: str) -> None:
        self.commit(text.rstrip("\r\n") or (MASK if self._is_saved else ABSENT))  # a line end that was copied with it

    def _clear(self) -> None:
        self._box.setFocus()
        self.load(ABSENT)
        self.commit(ABSENT)


def _make(context: FieldContext, value: Any) -> FieldEditor:
    if context.spec.role is not Role.SECRET:
        return make_editor(context, value)
    editor = SecretEditor(context)
    editor.load(value)
    return editor


class ConnectionForm(RecordEditor):
    def __init__(self, type_: ConnectionType[Any]) -> None:
        form = FormContext(_make, lambda path: connection_text(type_.name, *path), own_history=True)
        model: type[BaseModel] = type_.model
        specs = fields_of(model)
        usual = [each for each in specs if each.required or each.role is Role.SECRET or each.name in type_.in_view]
        rare = [each for each in specs if each not in usual]
        super().__init__(FieldContext(form, FieldSpec(Role.RECORD, required=True, fields=(*usual, *rare)), type_.name))
        self.type, self._rare = type_, {each.name for each in rare}
        self._fold = MoreSettingsButton()
        self._fold.switched.connect(self._follow_fold)
        self.known.insertWidget(len(usual), self._fold, 0, Qt.AlignmentFlag.AlignLeft)
        self.known.setSpacing(12)

    @property
    def settings(self) -> dict[str, Any]:
        """Less what was typed for a choice that has been left since."""
        unused = set(self.type.unused_fields(self.entries))
        return {"type": self.type.name} | {name: value for name, value in self.entries.items() if name not in unused}

    def arrange(self) -> None:
        used = self.fields.keys() - set(self.type.unused_fields(self.entries))
        for name, field in self.fields.items():
            field.setVisible(name in used and (self._fold.is_open or name not in self._rare))
        self._fold.setVisible(bool(used & self._rare))

    def unfold_for(self, *names: str) -> None:
        if self._rare.intersection(names) and not self._fold.is_open:
            self._fold.switch()

    def _follow_fold(self) -> None:
        self.arrange()
        self.edited.emit(FieldEdit(self.context.title, self.path))
