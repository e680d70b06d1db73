"""The page of the flow itself, shown while nothing is selected."""

from typing import Any

from PySide6.QtWidgets import QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.forms.editor import FieldContext, FieldEdit, FieldEditor, FormContext, identical
from loomwire_editor.forms.factory import make_editor
from loomwire_editor.forms.field import annotate_fields
from loomwire_editor.forms.record import RecordEditor
from loomwire_editor.forms.text.completion import CompletionKind
from loomwire_editor.forms.text_editors import NameEditor
from loomwire_editor.inspector.pages.page import InspectorPage, heading
from loomwire_editor.inspector.store_info import StoreInfo
from loomwire_editor.widgets.icons import IconTile
from loomwire_engine.flow import Limits
from loomwire_engine.kinds.base.fields import FieldSpec, Role
from loomwire_engine.validation import Finding
from loomwire_i18n import tr

_LIMITS = tuple(FieldSpec(Role.INTEGER, name, default=field.default) for name, field in Limits.model_fields.items())
_FIELDS = (
    FieldSpec(Role.PLAIN, "name"),
    FieldSpec(Role.PLAIN, "description"),
    FieldSpec(Role.PLAIN, "on_failure"),
    FieldSpec(Role.RECORD, "limits", fields=_LIMITS),
)


class FlowSettingsPage(InspectorPage):
    form: RecordEditor

    def __init__(self, document: Document, store_info: StoreInfo, parent: QWidget) -> None:
        super().__init__(document, parent)
        self._store_info = store_info
        title = tr("inspector.flow.title")
        self.add_header(IconTile(icon_name="sitemap-outline"), heading(title), tr("inspector.flow.hint"))
        form = FormContext(self._make_editor, _words().get, long_texts=frozenset({"description"}))
        self.form = RecordEditor(FieldContext(form, FieldSpec(Role.RECORD, required=True, fields=_FIELDS), title))
        self.form.edited.connect(self._take)
        self.column.addWidget(self.form)
        self._shown: object = None

    def _make_editor(self, context: FieldContext, value: Any) -> FieldEditor:
        if context.spec.name != "on_failure":
            return make_editor(context, value)
        editor = NameEditor(context, lambda: list(self._store_info.published or ()), CompletionKind.FLOW)
        editor.load(value)
        return editor

    def is_stale(self) -> bool:
        return self._shown != (self._entries(), self._own_findings())

    def refresh(self) -> None:
        self.form.load(self._entries())
        self.form.place((), self.form.context.title)
        self.show_findings(annotate_fields(self.form, self._own_findings()))
        self._shown = self._entries(), self._own_findings()
        self.rearranged.emit()

    def _own_findings(self) -> list[Finding]:
        return [each for each in self.document.findings if each.node is None and each.wire is None]

    def _entries(self) -> dict[str, Any]:
        flow = self.document.flow
        given = flow.limits.model_fields_set
        limits = {name: value for name, value in flow.limits if name in given}
        entries = {"name": flow.name, "description": flow.description, "on_failure": flow.on_failure, "limits": limits}
        return {name: value for name, value in entries.items() if value}

    def _take(self, edit: FieldEdit) -> None:
        name = str(edit.path[0])
        value = self.form.entries.get(name)
        if identical(value, self._entries().get(name)):
            self.refresh()
            return
        changed = {name: Limits.model_validate(value or {}) if name == "limits" else value}
        step = tr("inspector.step.change", field=edit.title)
        self.document.edit(step, self.document.flow.model_copy(update=changed), merge_key=edit.merge_key)


def _words() -> dict[tuple[str, ...], str]:
    limit = ("fields", "limits", "fields")
    return {
        ("fields", "name", "name"): tr("column.name"),
        ("fields", "name", "help"): tr("inspector.flow.name_help"),
        ("fields", "description", "name"): tr("inspector.flow.description"),
        ("fields", "on_failure", "name"): tr("inspector.flow.on_failure"),
        ("fields", "on_failure", "help"): tr("inspector.flow.on_failure_help"),
        ("fields", "limits", "name"): tr("inspector.flow.limits"),
        (*limit, "rounds", "name"): tr("inspector.flow.rounds"),
        (*limit, "rounds", "help"): tr("inspector.flow.rounds_help"),
        (*limit, "visits", "name"): tr("inspector.flow.visits"),
        (*limit, "visits", "help"): tr("inspector.flow.visits_help"),
        (*limit, "concurrent", "name"): tr("inspector.flow.concurrent"),
        (*limit, "concurrent", "help"): tr("inspector.flow.concurrent_help"),
    }
