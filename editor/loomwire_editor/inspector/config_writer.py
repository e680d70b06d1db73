"""Turns the edits of a node's form into undo steps of the document, with what a rename changes elsewhere."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from loomwire_editor.document.document import Document
from loomwire_editor.forms.editor import FieldEdit, identical
from loomwire_engine.expressions import TokenKind, is_name, rename, tokens
from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds.base import Role, Slot, When
from loomwire_engine.kinds.base.fields import FieldPath
from loomwire_engine.kinds.trigger import TriggerKind
from loomwire_engine.validation import RESERVED_NAMES, Structure
from loomwire_engine.values import dump_json
from loomwire_i18n import tr


class NameKind(Enum):
    VARIABLE = auto()
    INPUT = auto()
    PORT = auto()


@dataclass(frozen=True)
class Renamer:
    """Renames a variable, an input or a port together with all that refers to it.

    It holds the flow as it was before the typing began. Each keystroke renames from that flow anew, so a name that is
    passed on the way leaves no trace.
    """

    flow: Flow
    structure: Structure
    node: str
    slot: Slot
    name_kind: NameKind

    @classmethod
    def at(cls, flow: Flow, structure: Structure, node: str, path: FieldPath, *, is_key: bool) -> "Renamer | None":
        kind = structure.settings[node].kind
        slots = kind.slots(structure.nodes[node].config) if kind else ()
        slot = next((each for each in slots if each.path == path and each.is_key == is_key), None)
        if slot and slot.role is Role.VARIABLE and _can_be_variable(slot.text):
            return cls(flow, structure, node, slot, NameKind.VARIABLE)
        if slot and slot.role is Role.PORT:
            return cls(flow, structure, node, slot, NameKind.PORT)
        if slot and isinstance(kind, TriggerKind) and path[0] == "inputs" and path[2:] == ("name",):
            return cls(flow, structure, node, slot, NameKind.INPUT)
        return None

    @cached_property
    def is_shared(self) -> bool:
        """Whether another field gives the same name, so that its uses still hold after a rename."""
        if self.name_kind is not NameKind.VARIABLE:
            return self.slot.text in self._siblings()
        if self._loop == self.node:
            return False
        return self._loop is not None or any(
            slot.role is Role.VARIABLE and slot.text == self.slot.text and (node.id, slot) != (self.node, self.slot)
            for node in self.structure.nodes.values()
            for slot in self._slots_in_scope(node)
        )

    def can_become(self, new: str) -> bool:
        if self.name_kind is NameKind.VARIABLE:
            return _can_be_variable(new) and new != self.slot.text
        return bool(new) and new != self.slot.text and new not in self._siblings()

    def renamed(self, new: str, *, everywhere: bool = False) -> Flow:
        """An empty name removes the key. A shared name changes in its own field only, unless `everywhere`."""
        flow, old = self.flow, self.slot.text
        in_force = new or self._default()
        if self.can_become(in_force) and (everywhere or not self.is_shared):
            if self.name_kind is NameKind.PORT:
                moved = {"port": in_force}
                wires = (w.model_copy(update=moved) if w.key[:2] == (self.node, old) else w for w in flow.wires)
                flow = flow.model_copy(update={"wires": tuple(wires)})
            else:
                flow = flow.model_copy(update={"nodes": tuple(self._follow(node, in_force) for node in flow.nodes)})
        config = next(node for node in flow.nodes if node.id == self.node).config
        if self.slot.is_key:
            return with_config(flow, self.node, rename_key(config, self.slot.path, new))
        return with_config(flow, self.node, with_value(config, self.slot.path, new or None))

    def _default(self) -> str:
        kind = self.structure.settings[self.node].kind
        assert kind
        return next((slot.text for slot in kind.slots({}) if slot.path == self.slot.path), "")

    def _siblings(self) -> list[str]:
        """The node's other ports or inputs."""
        kind = self.structure.settings[self.node].kind
        assert kind
        others = [slot for slot in kind.slots(self.structure.nodes[self.node].config) if slot != self.slot]
        names = [slot.text for slot in others if slot.path[::2] == self.slot.path[::2]]
        return [*names, *kind.ports, *kind.failure_ports] if self.name_kind is NameKind.PORT else names

    @cached_property
    def _loop(self) -> str | None:
        """The loop whose item the name is, if it is one."""
        return self._binder(self.node, self.slot)

    @cached_property
    def _binders(self) -> set[str]:
        return {
            name
            for name, settings in self.structure.settings.items()
            for slot, read in settings.uses
            if read is None and slot.when is When.ROUND_START and slot.text == self.slot.text
        }

    def _binder(self, node: str, slot: Slot) -> str | None:
        around = self.structure.regions.around(node)
        loops = around if slot.when is When.VISIT else (node, *around)
        return next((loop for loop in loops if loop in self._binders), None)

    def _slots_in_scope(self, node: Node) -> Iterator[Slot]:
        kind = self.structure.settings[node.id].kind
        if kind and node is self.structure.nodes[node.id]:
            for slot in kind.slots(node.config):
                if self.name_kind is NameKind.INPUT or self._binder(node.id, slot) == self._loop:
                    yield slot

    def _follow(self, node: Node, new: str) -> Node:
        config: Any = node.config
        old = self.slot.text
        rewrite: Callable[..., str] = rename if self.name_kind is NameKind.VARIABLE else _rename_input
        # A key comes after its value, so no path goes stale.
        for slot in self._slots_in_scope(node):
            if slot.role.is_expression or slot.role.is_template:
                text = rewrite(slot.text, old, new, template=slot.role.is_template) if old in slot.text else slot.text
                config = config if text == slot.text else with_value(config, slot.path, text)
            elif self.name_kind is NameKind.VARIABLE and slot.role is Role.VARIABLE and slot.text == old:
                config = (rename_key if slot.is_key else with_value)(config, slot.path, new)
        return node if config is node.config else node.model_copy(update={"config": config})


def _can_be_variable(name: str) -> bool:
    return is_name(name) and name not in RESERVED_NAMES


def _rename_input(text: str, old: str, new: str, *, template: bool) -> str:
    key = re.escape(old)
    access = re.compile(rf"""input\s*(?:\.\s*{key}(?!\w)|\[\s*(['"]){key}\1\s*\])""")
    spelled = f"input.{new}" if is_name(new) else f"input[{dump_json(new)}]"
    for token in reversed(tokens(text, template=template)):
        if token.kind is TokenKind.NAME and (found := access.match(text, token.start)):
            text = text[: found.start()] + spelled + text[found.end() :]
    return text


class ConfigWriter:
    def __init__(self, document: Document, node_id: str) -> None:
        self._document, self._node = document, node_id
        self._renamer: Renamer | None = None  # the one that is being changed
        self._typed = ""
        self._last: FieldEdit | None = None
        self._written: Flow | None = None

    def write(self, config: dict[str, Any], edit: FieldEdit) -> None:
        document = self._document
        if identical(config, document.node(self._node).config):
            return
        if not self._goes_on(edit):
            path = edit.path if edit.old_key is None else (*edit.path[:-1], edit.old_key)
            structure, is_key = document.report.structure, edit.old_key is not None
            self._renamer = (
                Renamer.at(document.flow, structure, self._node, path, is_key=is_key) if edit.merge_key else None
            )
        if self._renamer:
            self._typed = str(edit.path[-1]) if self._renamer.slot.is_key else value_at(config, edit.path) or ""
            step, flow = tr("inspector.step.rename", name=self._renamer.slot.text), self._renamer.renamed(self._typed)
        else:
            step, flow = tr("inspector.step.change", field=edit.title), self._configured(config)
        self._last, self._written = edit, flow
        document.edit(step, flow, merge_key=edit.merge_key)

    def shared_rename(self) -> tuple[Renamer, str] | None:
        """The variable that was just renamed in one field only, and its new name."""
        name = self._renamer
        if name and name.name_kind is NameKind.VARIABLE and self._written is self._document.flow and name.is_shared:
            return (name, self._typed) if name.can_become(self._typed) else None
        return None

    def rename_everywhere(self) -> None:
        if (offer := self.shared_rename()) and self._last:
            name, new = offer
            step = tr("inspector.step.rename", name=name.slot.text)
            self._document.edit(step, name.renamed(new, everywhere=True), merge_key=self._last.merge_key)

    def _goes_on(self, edit: FieldEdit) -> bool:
        """Also after the focus was away, if the name was left half made: its uses have not followed yet."""
        if self._last is None or edit.merge_key is None or self._written is not self._document.flow:
            return False
        was_at = edit.path if edit.old_key is None else (*edit.path[:-1], edit.old_key)
        same_field = was_at == self._last.path and (edit.old_key is None) == (self._last.old_key is None)
        half_made = self._renamer is not None and not self._renamer.can_become(self._typed)
        return edit.merge_key is self._last.merge_key or (same_field and half_made)

    def _configured(self, config: dict[str, Any]) -> Flow:
        """A port that goes takes its wires along."""
        flow = with_config(self._document.flow, self._node, config)
        settings = self._document.report.structure.settings[self._node]
        gone = set(settings.ports) - set(settings.kind.ports_for(config)) if settings.kind else set()
        wires = tuple(wire for wire in flow.wires if wire.source != self._node or wire.port not in gone)
        return flow.model_copy(update={"wires": wires}) if gone else flow


def value_at(value: Any, path: FieldPath) -> Any:
    """None where the path leads nowhere."""
    try:
        for part in path:
            value = value[part]
    except (LookupError, TypeError):
        return None
    return value


def with_value(outer: Any, path: FieldPath, value: Any) -> Any:
    """None removes the key."""
    part, rest = path[0], path[1:]
    copy = outer.copy()
    copy[part] = with_value(outer[part], rest, value) if rest else value
    if not rest and value is None:
        del copy[part]
    return copy


def rename_key(outer: Any, path: FieldPath, new: str) -> Any:
    """The entry keeps its place. If the new key is taken, nothing changes."""
    entries = value_at(outer, path[:-1])
    if new in entries:
        return outer
    return with_value(outer, path[:-1], {new if key == path[-1] else key: each for key, each in entries.items()})


def with_node(flow: Flow, node_id: str, **fields: object) -> Flow:
    """Of nodes that share an id, the first is the one that counts."""
    index = next(index for index, node in enumerate(flow.nodes) if node.id == node_id)
    changed = flow.nodes[index].model_copy(update=fields)
    return flow.model_copy(update={"nodes": (*flow.nodes[:index], changed, *flow.nodes[index + 1 :])})


def with_config(flow: Flow, node_id: str, config: dict[str, Any]) -> Flow:
    return with_node(flow, node_id, config=config)
