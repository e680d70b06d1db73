"""The form of a call, with what the chosen flow takes and how it can refuse."""

from typing import Any

from PySide6.QtCore import Qt

from loomwire_editor.forms.config import ConfigEditor
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.forms.editor import FieldEdit, FormContext
from loomwire_editor.inspector.kind_forms.info_card import InfoCard
from loomwire_editor.inspector.store_info import FlowSignatures, StoreInfo
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.focus import focus_first
from loomwire_engine.kinds.base import Kind, Suggested
from loomwire_engine.kinds.base.inputs import Input
from loomwire_engine.values import Json, JsonType
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason, kind_text, tr

_BLANKS: dict[str, Json] = {JsonType.NUMBER: 0, JsonType.BOOLEAN: False, JsonType.LIST: [], JsonType.OBJECT: {}}


class _SignatureCard(InfoCard):
    def __init__(self, field: str) -> None:
        super().__init__(f"contract:{field}")
        self._warning, self._description = self.add("warning"), self.add("caption")
        self._inputs_heading = self.add("heading")
        self._inputs = self.add("plain")
        self._faults_heading = self.add("heading")
        self._faults = self.add("plain")

    def describe(self, name: str, published: FlowSignatures | None) -> None:
        """Nothing is said of a name that an expression gives, or before the store has answered."""
        flow, warning = (published or {}).get(name), None
        if published is not None and not flow and "{{" not in name:
            hint = nearest(name, published) or tr("inspector.call.publish_first")
            unwired = Reason("flow_unwired", name=name, hint=hint)
            warning = str(unwired) if name else None if published else tr("inspector.call.none_published")
        self._warning.say(warning)
        self._description.say(flow and flow.description)
        self._inputs_heading.say(flow and tr("column.inputs"))
        self._inputs.say(flow and ("\n".join(map(_spell, flow.inputs)) or tr("inspector.call.any_input")))
        self._faults_heading.say(flow and tr("column.faults"))
        self._faults.say(flow and ("\n".join(flow.faults) or tr("inspector.call.no_faults")))
        self.setVisible(bool(flow or warning))


def _spell(each: Input) -> str:
    type_ = kind_text("trigger", "fields", "inputs", "fields", "type", "choices", each.type) or each.type
    spelled = dotted(each.name, str(type_))
    return spelled if each.required else tr("inspector.call.optional", input=spelled)


class CallEditor(ConfigEditor):
    def __init__(self, form: FormContext, kind: Kind[Any], title: str, store_info: StoreInfo) -> None:
        super().__init__(form, kind, title)
        self._store_info = store_info
        self._signatures = {
            name: _SignatureCard(name) for name, each in kind.suggestions.items() if each is Suggested.FLOWS
        }
        for name, card in self._signatures.items():
            self.fields[name].column.addWidget(card)
        self._fill = LinkButton(tr("inspector.call.add_inputs"), "playlist-plus")
        self._fill.setObjectName("add-inputs")
        self._fill.clicked.connect(self._add_inputs)
        self._signatures["flow"].column.addWidget(self._fill, 0, Qt.AlignmentFlag.AlignLeft)

    def load(self, value: Any) -> None:
        """What is published may change though the value has not."""
        super().load(value)
        for field, card in self._signatures.items():
            card.describe(self._named(field), self._store_info.published)
        self._fill.setVisible(bool(self._lacking()))

    def _named(self, field: str) -> str:
        return str(self.entries.get(field) or "").strip()

    def _lacking(self) -> dict[str, Json]:
        flow, given = (self._store_info.published or {}).get(self._named("flow")), self.entries.get("input", {})
        if not flow or not isinstance(given, dict):
            return {}
        lacking = (each for each in flow.inputs if each.required and each.name not in given)
        return {each.name: _BLANKS.get(each.type, "") for each in lacking}

    def _add_inputs(self) -> None:
        field, filled = self.fields["input"], self.entries.get("input", {}) | self._lacking()
        focus_first(self.fields["flow"])  # this button is about to go
        self.store({"input": filled}, FieldEdit(field.context.title, ("input",)))
        focus_first(field)
