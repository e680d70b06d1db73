"""The page of one node."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.forms.config import ConfigEditor
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.forms.editor import ABSENT, FailedLine, FieldContext, FieldEdit, FieldEditor, FormContext
from loomwire_editor.forms.factory import make_editor
from loomwire_editor.forms.field import FormField, annotate_fields
from loomwire_editor.forms.record import RecordEditor
from loomwire_editor.forms.text.box import TextBox
from loomwire_editor.forms.text.completion import CompletionKind, CompletionScope
from loomwire_editor.forms.text_editors import NameEditor
from loomwire_editor.inspector.config_writer import ConfigWriter, value_at, with_node
from loomwire_editor.inspector.kind_forms.call import CallEditor
from loomwire_editor.inspector.kind_forms.operation import OperationEditor
from loomwire_editor.inspector.kind_forms.trigger import TriggerEditor, zone_choices
from loomwire_editor.inspector.pages.page import InspectorPage
from loomwire_editor.inspector.store_info import StoreInfo
from loomwire_editor.value_viewer.references import items_around
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.focus import focus_first
from loomwire_editor.widgets.icons import IconTile
from loomwire_editor.widgets.names import kind_name
from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.flow import Join, Node
from loomwire_engine.kinds import KINDS, trigger
from loomwire_engine.kinds.base import Failure, Family, Suggested
from loomwire_engine.kinds.base.fields import FieldPath, FieldSpec, Role, When
from loomwire_engine.values import Json
from loomwire_i18n import kind_text, tr

LastRun = Callable[[str], Mapping[str, Json] | None]
LastFailure = Callable[[str], tuple[Failure, Node] | None]  # with the node as it was in that run

_STORED_NAMES = {Suggested.ACCOUNTS: CompletionKind.ACCOUNT, Suggested.SECRETS: CompletionKind.SECRET}


class NodePage(InspectorPage):
    form: FieldEditor

    def __init__(
        self,
        document: Document,
        node_id: str,
        last_run: LastRun,
        last_failure: LastFailure,
        store_info: StoreInfo,
        parent: QWidget,
    ) -> None:
        super().__init__(document, parent)
        self._id, self._last_run, self._store_info = node_id, last_run, store_info
        self._last_failure = last_failure
        self._kind = document.node(node_id).kind
        self._writer = ConfigWriter(document, node_id)
        self._title = kind_name(self._kind)
        self._label = TextBox()
        self._label.is_heading = True
        self._label.setObjectName("label")
        self._label.setAccessibleName(tr("column.label"))
        self._label.setToolTip(tr("column.label"))
        self._unlabelled = document.node(node_id).model_copy(update={"label": None}).title
        self._label.setPlaceholderText(self._unlabelled)
        self._label.typed.connect(self._take_label)
        description = kind_text(self._kind, "description") or tr("inspector.unknown_kind")
        self.add_header(IconTile(kind=self._kind), self._label, "", description)
        self._add_disabled_notice()
        self.form = self._make_form()
        self.form.edited.connect(self._take_config)
        self.column.addWidget(self.form)
        self._add_rename_offer()
        self._join = _join_field()
        self._join.edited.connect(self._take_join)
        self.column.addWidget(self._join)

    def refresh(self) -> None:
        document, node = self.document, self.document.node(self._id)
        self._label.set_text(node.label or "")
        self.subtitle.say(self._subtitle(labelled=bool(node.label)))
        self.form.load(node.config)
        self.form.place((), self._title)
        findings = [finding for finding in document.findings if finding.node == self._id]
        self.show_findings(annotate_fields(self.form, [*findings, *document.report.advice(self._id)]))
        self._show_disabled(node)
        self._join.load(node.join.value)
        incoming = sum(wire.target == self._id for wire in document.flow.wires)
        self._join.setVisible(incoming > 1 or node.join is not Join.ANY)
        offer = self._writer.shared_rename()
        self._shared.say(offer and tr("inspector.name_shared", old=offer[0].slot.text, new=offer[1]))
        self._everywhere.setVisible(offer is not None)
        self.rearranged.emit()

    def _subtitle(self, *, labelled: bool) -> str:
        """What the title leaves unsaid. An id that the editor made up says no more than the kind."""
        if self._unlabelled != self._id:
            return self._title if labelled else ""
        return tr("inspector.kind_and_id", kind=self._title, id=self._id) if labelled else self._title

    def _make_form(self) -> FieldEditor:
        kind = KINDS.get(self._kind)
        is_note = kind is not None and kind.family is Family.NOTE
        form = FormContext(
            self._make_editor,
            words=lambda path: kind_text(self._kind, *path),
            completion_scope=self._completion_scope,
            last_run=lambda: self._last_run(self._id),
            failed_line=self._failed_line,
            correct=self.document.correct,
            folder=lambda: self.document.path and self.document.path.parent,
            connections=self._store_info.connections,
            long_texts=frozenset(spec.name for spec in kind.fields) if kind and is_note else frozenset(),
        )
        if kind is None:
            return RecordEditor(FieldContext(form, FieldSpec(Role.RECORD, required=True), self._title))
        if kind is trigger.KIND:
            return TriggerEditor(form, self._title, self.document, self._store_info)
        if kind.starts_runs:
            return CallEditor(form, kind, self._title, self._store_info)
        if kind.calls_operations:
            (described := OperationEditor(form, kind, self._title)).retitled.connect(self._follow_operation)
            return described
        return ConfigEditor(form, kind, self._title)

    def _failed_line(self, path: FieldPath) -> FailedLine | None:
        """Only while the code is what ran: after an edit, the number may be another line's."""
        failure, ran = self._last_failure(self._id) or (None, None)
        if not (failure and ran) or value_at(ran.config, path) != value_at(self.document.node(self._id).config, path):
            return None
        line = failure.data.get("line") if isinstance(failure.data, dict) else None
        return FailedLine(line, str(failure.reason)) if type(line) is int and line > 0 else None

    @property
    def offers_stored_names(self) -> bool:
        kind = KINDS.get(self._kind)
        return kind is not None and any(each in kind.suggestions.values() for each in _STORED_NAMES)

    def _make_editor(self, context: FieldContext, value: Any) -> FieldEditor:
        kind, is_text = KINDS.get(self._kind), context.spec.role in (Role.PLAIN, Role.TEXT)
        suggested = kind.suggestions.get(".".join(context.catalog_path[1:])) if kind and is_text else None
        if suggested is Suggested.TIME_ZONES:
            editor = NameEditor(context, zone_choices, CompletionKind.ZONE)
        elif suggested is Suggested.FLOWS:
            editor = NameEditor(context, lambda: list(self._store_info.published or ()), CompletionKind.FLOW)
        elif isinstance(suggested, Suggested):
            editor = NameEditor(context, lambda: self._store_info.names.get(suggested, ()), _STORED_NAMES[suggested])
        elif suggested:
            editor = NameEditor(context, partial(list, suggested), CompletionKind.KEY)
        else:
            return make_editor(context, value)
        editor.load(value)
        return editor

    def _add_disabled_notice(self) -> None:
        self._disabled = Caption(look="plain")
        self._enable = LinkButton(tr("canvas.edit.enable"), "power")
        self._enable.setObjectName("enable")
        self._enable.clicked.connect(self._enable_node)
        self._add_offer(self._disabled, self._enable)

    def _show_disabled(self, node: Node) -> None:
        is_off = self._id in self.document.report.structure.switched_off
        meaning = tr("inspector.disabled") if node.disabled else tr("inspector.in_disabled")
        self._disabled.say(meaning if is_off else None)
        self._enable.setVisible(node.disabled)

    def _enable_node(self) -> None:
        self._label.setFocus()
        self._change_node(tr("canvas.edit.enable"), None, disabled=False)

    def _add_rename_offer(self) -> None:
        self._shared = Caption()
        self._everywhere = LinkButton(tr("inspector.rename_everywhere"), "find-replace")
        self._everywhere.setObjectName("rename-everywhere")
        self._everywhere.clicked.connect(self._rename_everywhere)
        self._add_offer(self._shared, self._everywhere)

    def _add_offer(self, caption: Caption, button: LinkButton) -> None:
        offer = QVBoxLayout()
        offer.setSpacing(2)
        offer.addWidget(caption)
        offer.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        self.column.addLayout(offer)

    def _completion_scope(self, path: FieldPath, when: When) -> CompletionScope:
        report, checked = self.document.report, self.document.report_on(self._id)
        earlier: list[str] = []  # a later entry of a `set` sees the ones before it
        for slot, read in report.structure.settings[self._id].uses:
            if slot.path == path[: len(slot.path)]:
                break
            earlier += [slot.text] if read is None and slot.is_key else []
        names = dict.fromkeys((*earlier, *checked.variables.visible(self._id, when)))
        start = report.structure.settings[report.structure.trigger].config if report.structure.trigger else None
        facts = tuple(trigger.FACTS.get(start.on, ())) if isinstance(start, trigger.TriggerConfig) else ()
        values, shapes = self._last_run(self._id) or {}, partial(checked.shapes_seen_by, self._id, when)
        values = values.in_round.get(when, values) if isinstance(values, MaskedScope) else values
        loops = items_around(report.structure, self._id, when)
        return CompletionScope(list(names), checked.variables.inputs or facts, values, shapes, loops, earlier)

    def _take_config(self, edit: FieldEdit) -> None:
        before = self.document.flow
        self._writer.write(self.form.value, edit)
        if self.document.flow is before:
            self.refresh()

    def _rename_everywhere(self) -> None:
        focus_first(self.form)
        self._writer.rename_everywhere()

    def _take_label(self) -> None:
        self._change_node(tr("inspector.step.label"), self._label.merge_key, label=self._label.text() or None)

    def _follow_operation(self, old_title: str | None, title: str, merge_key: object) -> None:
        """A label that the user wrote stays."""
        if self.document.node(self._id).label in (None, old_title):
            self._change_node(tr("inspector.step.label"), merge_key, label=title)

    def _take_join(self, edit: FieldEdit) -> None:
        self._change_node(tr("inspector.step.change", field=edit.title), None, join=Join(self._join.value))

    def _change_node(self, step: str, merge_key: object, **fields: Any) -> None:
        self.document.edit(step, with_node(self.document.flow, self._id, **fields), merge_key=merge_key)


def _join_field() -> FormField:
    words: dict[tuple[str, ...], str] = {
        ("help",): tr("inspector.join.help"),
        ("choices", Join.ANY): tr("inspector.join.any"),
        ("choices", Join.ALL): tr("inspector.join.all"),
    }
    spec = FieldSpec(Role.CHOICE, default=Join.ANY.value, choices=tuple(each.value for each in Join))
    field = FormField(FieldContext(FormContext(make_editor, words.get), spec, tr("inspector.join.name")), ABSENT)
    field.place(("join",), field.context.title)
    field.annotate(())
    return field
