"""The rules about a flow's structure: which loop holds each node, and which wires are legal."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cache, cached_property

from loomwire_engine.flow import (
    BODY,
    NEXT,
    Flow,
    FlowChange,
    LoopTree,
    Node,
    OutlineRow,
    WireGraph,
    WireKey,
    outline_of,
    wires_on_cycles,
)
from loomwire_engine.flow.graph import cyclic_components
from loomwire_engine.kinds import approval
from loomwire_engine.kinds.base import Ends, Family, Loop, When
from loomwire_engine.kinds.base.disabled import is_disabled
from loomwire_engine.validation.config import ParsedConfig, as_skipped
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_engine.values.shape import nearest
from loomwire_i18n import Reason

MAX_LOOP_DEPTH = 3


class Structure:
    """A flow's nodes, loops and legal wires, with an error for each one that is misplaced or left out."""

    def __init__(self, flow: Flow, settings_of: Callable[[Node], ParsedConfig]) -> None:
        self.flow = flow
        self.errors: list[Finding] = []
        self.nodes: dict[str, Node] = {}
        for node in flow.nodes:
            if node.id in self.nodes:
                self.errors.append(Finding(Reason("node_duplicate", id=node.id), node=node.id))
            self.nodes.setdefault(node.id, node)
        self.settings = {name: settings_of(node) for name, node in self.nodes.items()}
        self.parallel_loops = {name for name, settings in self.settings.items() if settings.is_parallel}
        self.disabled = {name for name, node in self.nodes.items() if node.disabled and is_disabled(node)}
        self.skipped_setters: dict[str, str] = {}  # of `as_run`: by variable, a disabled node that would have set it
        self._settings_of = settings_of
        self._misplaced: set[str] = set()
        self.regions = LoopTree(self._parents())
        self.trigger = self._find_trigger()
        self.errors.extend(self._placement_errors())
        self.wires: dict[WireKey, None] = {}  # the legal ones, in file order
        self._shared_graph = cache(WireGraph)  # made on first use, and handed on to each revision
        self._admit([wire.key for wire in flow.wires])

    def is_loop(self, node: str) -> bool:
        return isinstance(self.settings[node].kind, Loop)

    def family(self, node: str) -> Family | None:
        kind = self.settings[node].kind
        return kind.family if kind else None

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
            revised._forget("notable")
        if any(old.label != new.label for old, new in replaced):
            revised._forget("warnings")
        for wire in added:
            revised._admit_last(wire)
        return revised

    def as_run(self) -> "Structure":
        """What the rules about variables and paths follow: a disabled node does nothing, and a loop has no round."""
        if not self.disabled:
            return self
        run = copy(self)
        run._forget("reached", "outline", "warnings", "notable")
        run.settings = self.settings | {name: as_skipped(self.settings[name]) for name in self.disabled}
        run.wires = {wire: None for wire in self.wires if wire.port != BODY or wire.source not in self.disabled}
        run.parallel_loops = self.parallel_loops - self.switched_off
        run.skipped_setters = {
            slot.text: name
            for name in self.regions.in_order(self.switched_off & self.reached)
            for slot, read in self.settings[name].uses
            if read is None and slot.when is When.VISIT
        }
        failing = (wire.source for wire in run.wires if wire.source in self.disabled and wire.port != NEXT)
        run.skipped_setters.update(("error", name) for name in failing)
        return run

    @cached_property
    def switched_off(self) -> set[str]:
        """The disabled nodes, and all that they hold."""
        off = set(self.disabled)
        for name in self.regions.order if off else ():
            if self.regions.parents[name] in off:
                off.add(name)
        return off

    @cached_property
    def notable(self) -> dict[str, ParsedConfig]:
        """The settings that a rule may have something to say about."""
        return {
            name: each
            for name, each in self.settings.items()
            if each.findings or each.uses or each.has_expressions or each.calls or each.kind is approval.KIND
        }

    def is_unreachable(self, node: str) -> bool:
        """With no trigger no node is, since the trigger's absence is the mistake."""
        if self.trigger is None or node in self.reached:
            return False
        return self.family(node) not in (Family.NOTE, Family.TRIGGER)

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

    @cached_property
    def warnings(self) -> list[Finding]:
        return list(self._warnings())

    def _parents(self) -> dict[str, str | None]:
        """Each node's loop. One whose `in` is wrong is blamed, and counts as at the top level."""
        parents: dict[str, str | None] = {}
        for name, node in self.nodes.items():
            parents[name] = parent = node.parent
            # A kind that this release does not know may well be a loop, and has its finding already.
            if parent is not None and (parent not in self.nodes or (self.family(parent) and not self.is_loop(parent))):
                self._misplace(parents, name, Reason("parent_no_loop", parent=parent))
        holding = [(name, parent) for name, parent in parents.items() if parent is not None]
        order = {name: index for index, name in enumerate(parents)}
        for last in sorted(
            (max(ring, key=order.__getitem__) for ring in cyclic_components(holding)), key=order.__getitem__
        ):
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
            if node.disabled and name not in self.disabled:
                yield Finding(Reason("disabled_not_allowed", node=node.title), node=name)
            if kind is None or name in self._misplaced:
                continue
            if depth and kind.family is Family.TRIGGER:
                yield Finding(Reason("trigger_inside_loop"), node=name)
            elif depth and kind.ends is Ends.RUN:
                yield Finding(Reason("end_inside_loop", node=node.title), node=name, hint=Reason("hint_use_break"))
            elif not depth and kind.ends is Ends.LOOP:
                yield Finding(Reason("break_outside_loop"), node=name)
            elif kind.ends is Ends.LOOP and node.parent in self.parallel_loops:
                reason = Reason("break_in_parallel", loop=self.nodes[node.parent].title)
                yield Finding(reason, node=name, hint=Reason("hint_one_at_a_time"))
            elif depth >= MAX_LOOP_DEPTH and self.is_loop(name):
                yield Finding(Reason("loop_too_deep", limit=MAX_LOOP_DEPTH), node=name)

    def _warnings(self) -> Iterator[Finding]:
        filled = {wire.source for wire in self.wires if wire.port == BODY}
        filled |= {name for name, settings in self.settings.items() if settings.collects}
        for name, node in self.nodes.items():
            if self.is_unreachable(name):
                yield Finding(Reason("node_unreachable", node=node.title), Severity.WARNING, name)
            if self.is_loop(name) and name not in filled and name not in self.switched_off:
                yield Finding(Reason("loop_empty", node=node.title), Severity.WARNING, name)

    def _stands_alike(self, old: Node, new: Node) -> bool:
        """Whether all the errors, which may quote the node's label, stay as they are."""
        return (
            len(self.nodes) == len(self.flow.nodes)
            and (old.kind, old.parent, old.disabled) == (new.kind, new.parent, new.disabled)
            and (old.label == new.label or not self.errors)
            and self.settings[old.id].ports == self._settings_of(new).ports
            and self.settings[old.id].is_parallel == self._settings_of(new).is_parallel
            and self.settings[old.id].collects == self._settings_of(new).collects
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
        graph, self.wires = self.graph, self.wires | {wire: None}
        graph.add(wire, self.wires)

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
            reason = Reason("port_unknown", node=target.title, port="input")
            return Finding(reason.worded_as(Reason("wire_into_note", node=target.title)), wire=wire)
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
