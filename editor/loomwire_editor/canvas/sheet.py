"""All that the items of one scene draw from: the plan, the findings, the selection and the run."""

from collections import defaultdict
from collections.abc import Collection

from loomwire_editor.canvas import geometry
from loomwire_editor.canvas.layout import place_missing
from loomwire_editor.canvas.marks import RunMarks
from loomwire_editor.document.document import Document, Selection
from loomwire_editor.document.edits import Socket, has_input
from loomwire_editor.document.plan import Plan
from loomwire_engine.flow import BODY, WireKey
from loomwire_engine.kinds.base import Family
from loomwire_engine.validation import Finding
from loomwire_i18n import kind_text


class Sheet:
    def __init__(self, document: Document) -> None:
        self.selection = Selection()
        self.hovered: str | None = None
        self.marks: RunMarks | None = None
        self.read(document, ())

    def read(self, document: Document, collapsed: Collection[str]) -> None:
        """Replaces each table with a new one, so that a copy made before can be compared."""
        structure = document.report.structure
        self.plan = Plan(place_missing(document.flow), structure.regions, structure.settings, collapsed)
        self.round_limit = document.flow.limits.rounds
        self.findings: dict[str | WireKey, list[Finding]] = {}
        for finding in document.report.findings:
            if subject := finding.wire or finding.node:
                self.findings.setdefault(subject, []).append(finding)
        self.wired: dict[str, set[str | None]] = {}  # ports, and None for the input
        siblings: dict[tuple[str, str], list[WireKey]] = defaultdict(list)
        for wire in self.plan.wires:
            self.wired.setdefault(wire.source, set()).add(wire.port)
            self.wired.setdefault(wire.target, set()).add(None)
            siblings[wire.source, wire.port].append(wire)
        # Only for wires that share a port.
        self.turns = {wire: turn for wires in siblings.values() if wires[1:] for turn, wire in enumerate(wires, 1)}

    def title(self, name: str) -> str:
        node, kind = self.plan.nodes[name], self.plan.settings[name].kind
        # These read as one sentence with their summary: "For each invoice in rows".
        if not node.label and kind and kind.family in (Family.LOOP, Family.TRIGGER):
            return kind_text(node.kind, "name") or node.kind
        return node.title

    def port_name(self, name: str, port: str) -> str:
        return kind_text(self.plan.nodes[name].kind, "ports", port, "name") or port

    def summary(self, name: str) -> str | None:
        """None while the node's settings are not whole."""
        settings = self.plan.settings[name]
        if settings.kind is None or settings.config is None:
            return None
        return settings.kind.summary(settings.config)

    def is_failure(self, socket: Socket) -> bool:
        return socket.port in geometry.failure_ports(self.plan.settings[socket.node])

    def is_wired(self, socket: Socket) -> bool:
        return socket.port in self.wired.get(socket.node, ())

    def sockets(self, name: str) -> list[Socket]:
        settings = self.plan.settings[name]
        ports = [port for port in settings.ports if port != BODY or name not in self.plan.collapsed]
        return [Socket(name, port) for port in ([None, *ports] if has_input(settings) else ports)]

    def shown_sockets(self, name: str) -> list[Socket]:
        attended = name == self.hovered or name in self.selection.nodes
        return [each for each in self.sockets(name) if attended or self.is_wired(each) or not self.is_failure(each)]

    def is_shown(self, wire: WireKey) -> bool:
        return wire.source not in self.plan.hidden and wire.target not in self.plan.hidden
