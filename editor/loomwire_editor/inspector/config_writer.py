"""Turns what a node's form holds into steps of the document's history."""

from typing import Any

from loomwire_editor.document.document import Document
from loomwire_editor.forms.editor import Edit, same
from loomwire_editor.inspector.paths import value_at, with_config
from loomwire_editor.inspector.renaming import Name, Named
from loomwire_engine.flow import Flow
from loomwire_i18n import tr


class ConfigWriter:
    def __init__(self, document: Document, node_id: str) -> None:
        self._document, self._node = document, node_id
        self._name: Name | None = None  # the one that is being changed
        self._typed = ""
        self._last: Edit | None = None
        self._written: Flow | None = None

    def write(self, config: dict[str, Any], edit: Edit) -> None:
        document = self._document
        if same(config, document.node(self._node).config):
            return
        if not self._goes_on(edit):
            path = edit.path if edit.old_key is None else (*edit.path[:-1], edit.old_key)
            structure, is_key = document.report.structure, edit.old_key is not None
            self._name = Name.at(document.flow, structure, self._node, path, is_key=is_key) if edit.stint else None
        if self._name:
            self._typed = str(edit.path[-1]) if self._name.slot.is_key else value_at(config, edit.path) or ""
            step, flow = tr("inspector.step.rename", name=self._name.slot.text), self._name.renamed(self._typed)
        else:
            step, flow = tr("inspector.step.change", field=edit.title), self._configured(config)
        self._last, self._written = edit, flow
        document.edit(step, flow, merge_key=edit.stint)

    def shared_rename(self) -> tuple[Name, str] | None:
        """The variable that was just renamed in one field only, and its new name."""
        name = self._name
        if name and name.named is Named.VARIABLE and self._written is self._document.flow and name.is_shared:
            return (name, self._typed) if name.can_become(self._typed) else None
        return None

    def rename_everywhere(self) -> None:
        if (offer := self.shared_rename()) and self._last:
            name, new = offer
            step = tr("inspector.step.rename", name=name.slot.text)
            self._document.edit(step, name.renamed(new, everywhere=True), merge_key=self._last.stint)

    def _goes_on(self, edit: Edit) -> bool:
        """Also after the focus was away, if the name was left half made: its uses have not followed yet."""
        if self._last is None or edit.stint is None or self._written is not self._document.flow:
            return False
        was_at = edit.path if edit.old_key is None else (*edit.path[:-1], edit.old_key)
        same_field = was_at == self._last.path and (edit.old_key is None) == (self._last.old_key is None)
        half_made = self._name is not None and not self._name.can_become(self._typed)
        return edit.stint is self._last.stint or (same_field and half_made)

    def _configured(self, config: dict[str, Any]) -> Flow:
        """A port that goes takes its wires along."""
        flow = with_config(self._document.flow, self._node, config)
        settings = self._document.report.structure.settings[self._node]
        gone = set(settings.ports) - set(settings.kind.ports_for(config)) if settings.kind else set()
        wires = tuple(wire for wire in flow.wires if wire.source != self._node or wire.port not in gone)
        return flow.model_copy(update={"wires": wires}) if gone else flow
