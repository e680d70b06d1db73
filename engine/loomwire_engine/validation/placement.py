"""The rules about where nodes stand."""

from collections.abc import Callable, Iterator

from loomwire_engine.flow import (
    Flow,
    LoopTree,
    Node,
)
from loomwire_engine.flow.graph import cyclic_components
from loomwire_engine.kinds.base import Ends, Family, Loop
from loomwire_engine.validation.findings import Finding
from loomwire_engine.validation.settings import ParsedConfig
from loomwire_i18n import Reason

MAX_LOOP_DEPTH = 3


class Placement:
    """A flow's nodes and its loops, and the errors of those that were left out or stand wrong."""

    def __init__(self, flow: Flow, settings_of: Callable[[Node], ParsedConfig]) -> None:
        self.flow = flow
        self.errors: list[Finding] = []
        self.nodes: dict[str, Node] = {}
        for node in flow.nodes:
            if node.id in self.nodes:
                self.errors.append(Finding(Reason("node_duplicate", id=node.id), node=node.id))
            self.nodes.setdefault(node.id, node)
        self.settings = {name: settings_of(node) for name, node in self.nodes.items()}
        self._settings_of = settings_of
        self._misplaced: set[str] = set()
        self.regions = LoopTree(self._parents())
        self.trigger = self._find_trigger()
        self.errors.extend(self._placement_errors())

    def is_loop(self, node: str) -> bool:
        return isinstance(self.settings[node].kind, Loop)

    def family(self, node: str) -> Family | None:
        kind = self.settings[node].kind
        return kind.family if kind else None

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
