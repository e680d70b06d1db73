"""Renames a variable, an input or a port together with all that refers to it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from loomwire_editor.inspector.paths import rename_key, with_config, with_value
from loomwire_engine.expressions import TokenKind, is_name, rename, tokens
from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds.base import Role, Slot, When
from loomwire_engine.kinds.base.fields import FieldPath
from loomwire_engine.kinds.trigger import TriggerKind
from loomwire_engine.validation import RESERVED_NAMES, Structure
from loomwire_engine.values import dump_json


class Named(Enum):
    VARIABLE = auto()
    INPUT = auto()
    PORT = auto()


@dataclass(frozen=True)
class Name:
    """A name that a node gives, in the flow as it was before the typing began.

    Each keystroke renames from that flow anew, so a name that is passed on the way leaves no trace.
    """

    flow: Flow
    structure: Structure
    node: str
    slot: Slot
    named: Named

    @classmethod
    def at(cls, flow: Flow, structure: Structure, node: str, path: FieldPath, *, is_key: bool) -> "Name | None":
        kind = structure.settings[node].kind
        slots = kind.slots(structure.nodes[node].config) if kind else ()
        slot = next((each for each in slots if each.path == path and each.is_key == is_key), None)
        if slot and slot.role is Role.VARIABLE and _can_be_variable(slot.text):
            return cls(flow, structure, node, slot, Named.VARIABLE)
        if slot and slot.role is Role.PORT:
            return cls(flow, structure, node, slot, Named.PORT)
        if slot and isinstance(kind, TriggerKind) and path[0] == "inputs" and path[2:] == ("name",):
            return cls(flow, structure, node, slot, Named.INPUT)
        return None

    @cached_property
    def is_shared(self) -> bool:
        """Whether another field gives the same name, so that its uses still hold after a rename."""
        if self.named is not Named.VARIABLE:
            return self.slot.text in self._siblings()
        if self._loop == self.node:
            return False
        return self._loop is not None or any(
            slot.role is Role.VARIABLE and slot.text == self.slot.text and (node.id, slot) != (self.node, self.slot)
            for node in self.structure.nodes.values()
            for slot in self._slots_in_scope(node)
        )

    def can_become(self, new: str) -> bool:
        if self.named is Named.VARIABLE:
            return _can_be_variable(new) and new != self.slot.text
        return bool(new) and new != self.slot.text and new not in self._siblings()

    def renamed(self, new: str, *, everywhere: bool = False) -> Flow:
        """An empty name removes the key. A shared name changes in its own field only, unless `everywhere`."""
        flow, old = self.flow, self.slot.text
        in_force = new or self._default()
        if self.can_become(in_force) and (everywhere or not self.is_shared):
            if self.named is Named.PORT:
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
        return [*names, *kind.ports, *kind.failure_ports] if self.named is Named.PORT else names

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
                if self.named is Named.INPUT or self._binder(node.id, slot) == self._loop:
                    yield slot

    def _follow(self, node: Node, new: str) -> Node:
        config: Any = node.config
        old = self.slot.text
        rewrite: Callable[..., str] = rename if self.named is Named.VARIABLE else _rename_input
        # A key comes after its value, so no path goes stale.
        for slot in self._slots_in_scope(node):
            if slot.role.is_expression or slot.role.is_template:
                text = rewrite(slot.text, old, new, template=slot.role.is_template) if old in slot.text else slot.text
                config = config if text == slot.text else with_value(config, slot.path, text)
            elif self.named is Named.VARIABLE and slot.role is Role.VARIABLE and slot.text == old:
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
