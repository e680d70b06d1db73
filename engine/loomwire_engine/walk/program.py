"""A valid flow, compiled for the walker."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from loomwire_engine.expressions import Read, compile_expression, compile_template
from loomwire_engine.flow import BODY, Flow, Join, Node, WireKey, outline_of
from loomwire_engine.kinds import KINDS, trigger
from loomwire_engine.kinds.base import Action, Kind, Loop, Role, When
from loomwire_engine.kinds.base.disabled import SKIPPED, is_disabled
from loomwire_engine.kinds.base.memory import Remembering
from loomwire_engine.values.shape import spell_path


@dataclass
class CompiledNode:
    """A reachable node, with its kind, its parsed config and its outgoing wires."""

    node: Node
    kind: Kind[Any]
    wires: list[WireKey]  # less those from `body`
    body: list[WireKey]
    incoming: int

    def __post_init__(self) -> None:
        self.id = self.node.id
        self.needs = self.incoming if self.node.join is Join.ALL else 1  # how many wires must be taken for it to run
        self.acts = isinstance(self.kind, Action)
        self.disabled = self.kind is SKIPPED
        self.wired = {wire.port for wire in self.wires}

    @cached_property
    def config(self) -> Any:
        return self.kind.parse(self.node.config)

    @cached_property
    def save_as(self) -> str | None:
        return getattr(self.config, "save_as", None)

    @cached_property
    def item_name(self) -> str | None:
        return self.kind.item_name(self.config) if isinstance(self.kind, Loop) else None

    @cached_property
    def rounds_at_once(self) -> int:
        return self.kind.rounds_at_once(self.config) if isinstance(self.kind, Loop) else 1

    @cached_property
    def reads(self) -> dict[str, Read]:
        """What a visit reads, by path."""
        return self.reads_at(When.VISIT)

    @property
    def is_compiled(self) -> bool:
        """Whether its expressions have been parsed, as its first visit does."""
        return "reads" in vars(self)

    @cached_property
    def sensitive(self) -> bool:
        return getattr(self.config, "sensitive", False)

    @cached_property
    def hidden_parts(self) -> tuple[str, ...]:
        return tuple(self.kind.hidden_parts(self.node.config))

    @cached_property
    def remembers(self) -> bool:
        return isinstance(self.kind, Remembering)

    def reads_at(self, *moments: When) -> dict[str, Read]:
        found = {}
        for slot in self.kind.slots(self.node.config):
            if slot.when in moments and (slot.role.is_expression or slot.role.is_template):
                compiled = compile_expression(slot.text) if slot.role.is_expression else compile_template(slot.text)
                found.update({spell_path((read.name, *read.keys)): read for read in compiled.reads})
        return found

    @cached_property
    def secrets(self) -> list[str]:
        return [str(read.keys[0]) for read in self.reads.values() if read.name == "secrets"]


class Program:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.limits = flow.limits
        nodes = {node.id: node for node in flow.nodes}
        self.trigger = next(node.id for node in flow.nodes if node.kind == trigger.KIND.name)
        disabled = {node.id for node in flow.nodes if is_disabled(node)}
        wires = [wire.key for wire in flow.wires if wire.port != BODY or wire.source not in disabled]
        reached = dict.fromkeys(row.node for row in outline_of(self.trigger, wires))
        leaving: dict[tuple[str, bool], list[WireKey]] = defaultdict(list)
        incoming = Counter[str]()
        for wire in wires:
            if wire.source in reached:
                leaving[wire.source, wire.port == BODY].append(wire)
                incoming[wire.target] += 1
        self.nodes = {
            name: CompiledNode(
                nodes[name],
                SKIPPED if name in disabled else KINDS.for_stored(nodes[name].kind, nodes[name].config),
                leaving[name, False],
                leaving[name, True],
                incoming[name],
            )
            for name in reached
        }

    def with_nodes(self, flow: Flow, nodes: dict[str, CompiledNode]) -> "Program":
        """For a flow that is wired as this one is, without compiling it anew."""
        made = object.__new__(Program)
        made.flow, made.limits, made.trigger, made.nodes = flow, self.limits, self.trigger, nodes
        return made

    @property
    def trigger_config(self) -> trigger.TriggerConfig:
        config: trigger.TriggerConfig = self.nodes[self.trigger].config
        return config

    @cached_property
    def remembers(self) -> bool:
        return any(each.remembers for each in self.nodes.values())

    @cached_property
    def responds(self) -> bool:
        return any(each.kind.responds for each in self.nodes.values())

    @cached_property
    def sensitive_paths(self) -> frozenset[str]:
        """The inputs that are `sensitive`, the variables that such nodes set, and the hidden parts of others."""
        paths = {f"input.{each.name}" for each in self.trigger_config.inputs if each.sensitive}
        for each in self.nodes.values():
            ends = [""] if each.node.config.get("sensitive") else [f".{part}" for part in each.hidden_parts]
            slots = each.kind.slots(each.node.config) if ends else ()
            paths |= {slot.text + end for slot in slots if slot.role is Role.VARIABLE for end in ends}
        return frozenset(paths)
