"""All that the items of one scene draw from: the plan, the findings, the selection and the run."""

from collections.abc import Collection, Iterable

from loomwire_editor.canvas.layout import place_missing
from loomwire_editor.document import geometry
from loomwire_editor.document.document import Document, Selection
from loomwire_editor.document.edits import Socket, has_input
from loomwire_editor.document.marks import Flags, RunMarks
from loomwire_editor.document.plan import Plan
from loomwire_editor.widgets.names import card_title, port_name
from loomwire_engine.flow import BODY, FlowChange, WireKey
from loomwire_engine.validation import Finding


class Sheet:
    def __init__(self, document: Document, *, on_screen: bool) -> None:
        self.on_screen = on_screen  # an export leaves out what only an author needs
        self.selection = Selection()
        self.hovered: str | None = None
        self.marks: RunMarks | None = None
        self.flags = Flags()
        self.findings: dict[str | WireKey, list[Finding]] = {}
        self._reported: list[Finding] = []
        self.read(document, ())

    def read(self, document: Document, collapsed: Collection[str]) -> None:
        """Replaces each table that changes with a new one, so that a copy made before can be compared."""
        structure = document.report.structure
        self.plan = Plan(place_missing(document.flow), structure.regions, structure.settings, collapsed)
        self._read_report(document)
        self.wired: dict[str, set[str | None]] = {}  # ports, and None for the input
        self.turns: dict[WireKey, int] = {}  # only for wires that share a port
        self._leaving: dict[tuple[str, str], list[WireKey]] = {}
        self._note_wires(self.plan.wires)

    def revise(self, document: Document, change: FlowChange) -> list[WireKey] | None:
        """Gives the wires that are new to the drawing, or None if the plan has no shortcut and it must `read`."""
        before, plan = self.plan, self.plan.revised(change, document.report.structure.settings)
        if plan is None:
            return None
        self.plan = plan
        self._read_report(document)
        new = [key for key in dict.fromkeys(change.added_wires or ()) if key in plan.wires and key not in before.wires]
        self._note_wires(new)
        return new

    def first_of_port(self, wire: WireKey) -> WireKey:
        return self._leaving[wire[:2]][0]

    def title(self, name: str) -> str:
        return card_title(self.plan.nodes[name])

    def port_name(self, name: str, port: str) -> str:
        return port_name(self.plan.nodes[name].kind, port)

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

    def _read_report(self, document: Document) -> None:
        self.round_limit = document.flow.limits.rounds
        if not self.on_screen or document.report.findings == self._reported:
            return
        self._reported, self.findings = document.report.findings, {}
        for finding in self._reported:
            if subject := finding.wire or finding.node:
                self.findings.setdefault(subject, []).append(finding)

    def _note_wires(self, wires: Iterable[WireKey]) -> None:
        for wire in wires:
            source, port, target = wire
            self.wired.setdefault(source, set()).add(port)
            self.wired.setdefault(target, set()).add(None)
            siblings = self._leaving.setdefault((source, port), [])
            siblings.append(wire)
            if len(siblings) > 1:
                self.turns[siblings[0]], self.turns[wire] = 1, len(siblings)
