"""The rules about how wires join nodes."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cache, cached_property

from loomwire_engine.flow import (
    BODY,
    Flow,
    FlowChange,
    Node,
    OutlineRow,
    WireGraph,
    WireKey,
    outline_of,
    wires_on_cycles,
)
from loomwire_engine.kinds.base import Family
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_engine.validation.placement import Placement
from loomwire_engine.validation.settings import ParsedConfig
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason


class Structure(Placement):
    """A flow's nodes and legal wires, and the errors of those that were left out or stand wrong."""

    def __init__(self, flow: Flow, settings_of: Callable[[Node], ParsedConfig]) -> None:
        super().__init__(flow, settings_of)
        self.wires: dict[WireKey, None] = {}  # the legal ones, in file order
        self._shared_graph = cache(WireGraph)  # made on first use, and handed on to each revision
        self._admit([wire.key for wire in flow.wires])

    def revised(self, change: FlowChange) -> "Structure":
        """The structure after an edit. Most edits only alter some nodes in place or add a wire, and keep the rest."""
        replaced, added = change.replaced_nodes, change.added_wires
        if replaced is None or added is None or added[1:] or not all(self._stands_alike(*pair) for pair in replaced):
            rebuilt = Structure(change.after, self._settings_of)
            rebuilt._shared_graph = self._shared_graph
            return rebuilt
        revised = copy(self)
        revised.flow = change.after
        if replaced:
            revised.nodes = self.nodes | {new.id: new for _, new in replaced}
            revised.settings = self.settings | {new.id: self._settings_of(new) for _, new in replaced}
        if any(old.label != new.label for old, new in replaced):
            revised._forget("warnings")
        for wire in added:
            revised._admit_last(wire)
        return revised

    @property
    def graph(self) -> WireGraph:
        """The legal wires. Revisions share one graph, so it is good only until another revision is asked for it."""
        graph = self._shared_graph()
        graph.set_wires(self.wires)
        return graph

    @cached_property
    def reached(self) -> set[str]:
        """The trigger, and the nodes that it leads to."""
        targets = {wire.target for wire in self.wires}
        # Legal wires form no cycle, so if only the trigger starts any of their paths, it leads to all targets.
        if self.trigger and {wire.source for wire in self.wires} - targets <= {self.trigger}:
            return targets | {self.trigger}
        return {row.node for row in self.outline}

    @cached_property
    def outline(self) -> list[OutlineRow]:
        return outline_of(self.trigger, self.wires) if self.trigger else []

    def refuse_wire(self, wire: WireKey) -> Finding | None:
        """The finding that this wire would get as the last in the file."""
        return self._wire_error(wire, lambda _: self.graph.has_path(wire.target, wire.source))

    def wire_judge(
        self, *, source: str | None = None, target: str | None = None
    ) -> Callable[[WireKey], Finding | None]:
        """`refuse_wire` for many wires that share one end, with one search of the graph for them all."""
        if source is not None:
            before = self.graph.leading_to(source)
            return lambda wire: self._wire_error(wire, lambda _: wire.target in before)
        assert target is not None
        after = self.graph.reachable_from(target)
        return lambda wire: self._wire_error(wire, lambda _: wire.source in after)

    def cycle_closed_by(self, wire: WireKey) -> list[str]:
        """The nodes on a shortest way from a backward wire's target to its source."""
        return self.graph.shortest_path(wire.target, wire.source) or [wire.target, wire.source]

    def refuse_change(self, changed: Flow) -> Finding | None:
        """The first error of structure that the changed flow has and this one has not."""
        known = {(error.code, error.node, error.wire) for error in self.errors}
        errors = self.revised(FlowChange(self.flow, changed)).errors
        return next((error for error in errors if (error.code, error.node, error.wire) not in known), None)

    @cached_property
    def warnings(self) -> list[Finding]:
        return list(self._warnings())

    def _warnings(self) -> Iterator[Finding]:
        filled = {wire.source for wire in self.wires if wire.port == BODY}
        for name, node in self.nodes.items():
            if self.trigger and name not in self.reached and self.family(name) not in (Family.NOTE, Family.TRIGGER):
                yield Finding(Reason("node_unreachable", node=node.title), Severity.WARNING, name)
            if self.is_loop(name) and name not in filled:
                yield Finding(Reason("loop_empty", node=node.title), Severity.WARNING, name)

    def _stands_alike(self, old: Node, new: Node) -> bool:
        """Whether all the errors, which may quote the node's label, stay as they are."""
        return (
            len(self.nodes) == len(self.flow.nodes)
            and (old.kind, old.parent) == (new.kind, new.parent)
            and (old.label == new.label or not self.errors)
            and self.settings[old.id].ports == self._settings_of(new).ports
        )

    def _forget(self, *cached: str) -> None:
        for name in cached:
            vars(self).pop(name, None)

    def _admit(self, wires: list[WireKey]) -> None:
        # Only a wire on a cycle of the whole graph can close one, which spares the others a search.
        suspects = wires_on_cycles(wires)
        admitted = cache(WireGraph)  # of the suspects

        def closes_cycle(wire: WireKey) -> bool:
            return wire in suspects and admitted().has_path(wire.target, wire.source)

        for wire in wires:
            if error := self._wire_error(wire, closes_cycle):
                self.errors.append(error)
                continue
            self.wires[wire] = None
            if wire in suspects:
                admitted().add(wire)

    def _admit_last(self, wire: WireKey) -> None:
        """Replaces each table that it changes, since an earlier structure shares them."""
        if error := self.refuse_wire(wire):
            self.errors = [*self.errors, error]
            return
        if wire.port == BODY or (wire.source in self.reached and wire.target not in self.reached):
            self._forget("reached", "warnings")
        self._forget("outline")
        self.wires = self.wires | {wire: None}

    def _wire_error(self, wire: WireKey, closes_cycle: Callable[[WireKey], bool]) -> Finding | None:
        for end in (wire.source, wire.target):
            if end not in self.nodes:
                return Finding(Reason("node_unknown", id=end), wire=wire)
        source, target, settings = self.nodes[wire.source], self.nodes[wire.target], self.settings[wire.source]
        if settings.kind and wire.port not in settings.ports:
            ports = Reason("hint_ports", ports=", ".join(settings.ports)) if settings.ports else None
            hint = nearest(wire.port, settings.ports) or ports
            return Finding(Reason("port_unknown", node=source.title, port=wire.port), wire=wire, hint=hint)
        if self.family(wire.target) is Family.NOTE:
            return Finding(Reason("port_unknown", node=target.title, port=Reason("port_input")), wire=wire)
        if wire in self.wires:
            return Finding(Reason("wire_duplicate", source=source.title, target=target.title), wire=wire)
        if self.family(wire.target) is Family.TRIGGER:
            return Finding(Reason("wire_into_trigger"), wire=wire)
        if self.regions.holds(wire.target, wire.source):
            detail = Reason("backward_to_own_loop", source=source.title, target=target.title)
            return Finding(Reason("wire_backward", detail=detail), wire=wire, hint=Reason("hint_rounds_end"))
        if wire.source == wire.target or closes_cycle(wire):
            itself = wire.source == wire.target
            detail = (
                Reason("backward_to_itself", node=source.title)
                if itself
                else Reason("backward_order", source=source.title, target=target.title)
            )
            return Finding(Reason("wire_backward", detail=detail), wire=wire, hint=Reason("hint_use_repeat"))
        return self._border_error(wire)

    def _border_error(self, wire: WireKey) -> Finding | None:
        parents = self.regions.parents
        start = wire.source if wire.port == BODY else parents[wire.source]
        end = parents[wire.target]
        if start == end or wire.source in self._misplaced or wire.target in self._misplaced:
            return None
        if start is not None and not self.regions.holds(start, wire.target):
            reason = Reason("wire_leaves_loop", loop=self.nodes[start].title)
            return Finding(reason, wire=wire, hint=Reason("hint_wire_from_next"))
        assert end is not None
        reason = Reason("wire_enters_loop", loop=self.nodes[end].title)
        return Finding(reason, wire=wire, hint=Reason("hint_wire_from_body"))
