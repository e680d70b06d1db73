"""The rules about where nodes stand and how wires join them."""

from collections.abc import Callable, Iterator
from functools import cached_property

import networkx as nx

from loomwire_engine.flow import BODY, Flow, Node, OutlineRow, Regions, WireKey, outline_of
from loomwire_engine.kinds.base import Ends, Family, Loop
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_engine.validation.settings import Settings
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason

MAX_LOOP_DEPTH = 3


class Structure:
    """A flow's nodes and legal wires, and the errors of those that were left out or stand wrong."""

    def __init__(self, flow: Flow, settings_of: Callable[[Node], Settings]) -> None:
        self.errors: list[Finding] = []
        self.nodes: dict[str, Node] = {}
        for node in flow.nodes:
            if node.id in self.nodes:
                self.errors.append(Finding(Reason("node_duplicate", id=node.id), node=node.id))
            self.nodes.setdefault(node.id, node)
        self.settings = {name: settings_of(node) for name, node in self.nodes.items()}
        self._settings_of = settings_of
        self._misplaced: set[str] = set()
        self.regions = Regions(self._parents())
        self.trigger = self._find_trigger()
        self.errors.extend(self._placement_errors())
        self.wires: dict[WireKey, None] = {}  # the legal ones, in file order
        self.graph: nx.DiGraph[str] = nx.DiGraph()
        self._admit([wire.key for wire in flow.wires])

    @cached_property
    def outline(self) -> list[OutlineRow]:
        return outline_of(self.trigger, self.wires) if self.trigger else []

    def is_loop(self, node: str) -> bool:
        return isinstance(self.settings[node].kind, Loop)

    def family(self, node: str) -> Family | None:
        kind = self.settings[node].kind
        return kind.family if kind else None

    def refuse_wire(self, wire: WireKey) -> Finding | None:
        """The finding that this wire would get as the last in the file."""
        return self._wire_error(wire, lambda: nx.has_path(self.graph, wire.target, wire.source))

    def wire_judge(
        self, *, source: str | None = None, target: str | None = None
    ) -> Callable[[WireKey], Finding | None]:
        """`refuse_wire` for many wires that share one end, with one search of the graph for them all."""
        if source is not None:
            before = nx.ancestors(self.graph, source)
            return lambda wire: self._wire_error(wire, lambda: wire.target in before)
        after = nx.descendants(self.graph, target)
        return lambda wire: self._wire_error(wire, lambda: wire.source in after)

    def cycle_closed_by(self, wire: WireKey) -> list[str]:
        """The nodes on a shortest way from a backward wire's target to its source."""
        try:
            return list(nx.shortest_path(self.graph, wire.target, wire.source))
        except nx.NetworkXNoPath:
            return [wire.target, wire.source]

    def refuse_change(self, changed: Flow) -> Finding | None:
        """The first error of structure that the changed flow has and this one has not."""
        known = {(error.code, error.node, error.wire) for error in self.errors}
        errors = Structure(changed, self._settings_of).errors
        return next((error for error in errors if (error.code, error.node, error.wire) not in known), None)

    def warnings(self) -> Iterator[Finding]:
        reached = {row.node for row in self.outline}
        filled = {wire.source for wire in self.wires if wire.port == BODY}
        for name, node in self.nodes.items():
            if self.trigger and name not in reached and self.family(name) not in (Family.NOTE, Family.TRIGGER):
                yield Finding(Reason("node_unreachable", node=node.title), Severity.WARNING, name)
            if self.is_loop(name) and name not in filled:
                yield Finding(Reason("loop_empty", node=node.title), Severity.WARNING, name)

    def _parents(self) -> dict[str, str | None]:
        """Each node's loop. One whose `in` is wrong is blamed, and counts as at the top level."""
        parents: dict[str, str | None] = {}
        for name, node in self.nodes.items():
            parents[name] = parent = node.parent
            # A kind that this release does not know may well be a loop, and has its finding already.
            if parent is not None and (parent not in self.nodes or (self.family(parent) and not self.is_loop(parent))):
                self._misplace(parents, name, Reason("parent_no_loop", parent=parent))
        holding: nx.DiGraph[str] = nx.DiGraph((name, parent) for name, parent in parents.items() if parent is not None)
        places = {name: place for place, name in enumerate(parents)}
        for ring in nx.strongly_connected_components(holding):
            last = max(ring, key=places.__getitem__)
            if parents[last] in ring:
                self._misplace(parents, last, Reason("parent_holds_itself"))
        return parents

    def _misplace(self, parents: dict[str, str | None], name: str, detail: Reason) -> None:
        parents[name] = None
        self._misplaced.add(name)
        self.errors.append(Finding(Reason("parent_invalid", node=self.nodes[name].title, detail=detail), node=name))

    def _find_trigger(self) -> str | None:
        triggers = [name for name in self.nodes if self.family(name) is Family.TRIGGER]
        at_top = [name for name in triggers if not self.regions.depth[name]]
        if not triggers:
            self.errors.append(Finding(Reason("trigger_missing")))
        self.errors.extend(Finding(Reason("trigger_multiple"), node=name) for name in at_top[1:])
        return at_top[0] if at_top else None

    def _placement_errors(self) -> Iterator[Finding]:
        for name, node in self.nodes.items():
            kind, depth = self.settings[name].kind, self.regions.depth[name]
            if kind is None or name in self._misplaced:
                continue
            if depth and kind.family is Family.TRIGGER:
                yield Finding(Reason("trigger_inside_loop"), node=name)
            elif depth and kind.ends is Ends.RUN:
                yield Finding(Reason("end_inside_loop", node=node.title), node=name, hint=Reason("hint_use_break"))
            elif not depth and kind.ends is Ends.LOOP:
                yield Finding(Reason("break_outside_loop"), node=name)
            elif depth >= MAX_LOOP_DEPTH and self.is_loop(name):
                yield Finding(Reason("loop_too_deep", limit=MAX_LOOP_DEPTH), node=name)

    def _admit(self, wires: list[WireKey]) -> None:
        # Only a wire inside a knot of the whole graph can close a cycle, which spares the others a search.
        whole: nx.DiGraph[str] = nx.DiGraph((wire.source, wire.target) for wire in wires)
        knots = {name: number for number, knot in enumerate(nx.strongly_connected_components(whole)) for name in knot}
        self.graph.add_nodes_from(self.nodes)
        for wire in wires:
            knotted = knots[wire.source] == knots[wire.target]
            error = self.refuse_wire(wire) if knotted else self._wire_error(wire, lambda: False)
            if error:
                self.errors.append(error)
            else:
                self.wires[wire] = None
                self.graph.add_edge(wire.source, wire.target)

    def _wire_error(self, wire: WireKey, closes_cycle: Callable[[], bool]) -> Finding | None:
        for end in (wire.source, wire.target):
            if end not in self.nodes:
                return Finding(Reason("node_unknown", id=end), wire=wire)
        source, target = self.nodes[wire.source].title, self.nodes[wire.target].title
        settings = self.settings[wire.source]
        if settings.kind and wire.port not in settings.ports:
            ports = Reason("hint_ports", ports=", ".join(settings.ports)) if settings.ports else None
            hint = nearest(wire.port, settings.ports) or ports
            return Finding(Reason("port_unknown", node=source, port=wire.port), wire=wire, hint=hint)
        if self.family(wire.target) is Family.NOTE:
            return Finding(Reason("port_unknown", node=target, port=Reason("port_input")), wire=wire)
        if wire in self.wires:
            return Finding(Reason("wire_duplicate", source=source, target=target), wire=wire)
        if self.family(wire.target) is Family.TRIGGER:
            return Finding(Reason("wire_into_trigger"), wire=wire)
        if self.regions.holds(wire.target, wire.source):
            detail = Reason("backward_to_own_loop", source=source, target=target)
            return Finding(Reason("wire_backward", detail=detail), wire=wire, hint=Reason("hint_rounds_end"))
        if wire.source == wire.target or closes_cycle():
            itself = wire.source == wire.target
            detail = (
                Reason("backward_to_itself", node=source)
                if itself
                else Reason("backward_order", source=source, target=target)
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
