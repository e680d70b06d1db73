"""What the items of one scene paint from: the arrangement, the findings, the selection and the run."""

from collections.abc import Collection, Iterable

from loomwire_editor.canvas.layout import place_missing
from loomwire_editor.document import geometry
from loomwire_editor.document.arrangement import Arrangement
from loomwire_editor.document.decorations import DebugMarkers, RunDecorations
from loomwire_editor.document.document import Document, Selection
from loomwire_editor.document.edits import Socket, has_input
from loomwire_editor.widgets.names import port_name
from loomwire_engine.flow import BODY, FlowChange, WireKey
from loomwire_engine.validation import Finding


class SceneState:
    def __init__(self, document: Document, *, on_screen: bool) -> None:
        self.on_screen = on_screen  # an export leaves out what only an author needs
        self.selection = Selection()
        self.hovered: str | None = None
        self.decorations: RunDecorations | None = None
        self.wires_of_run: frozenset[WireKey] | None = None  # None if the run's flow is not known
        self.markers = DebugMarkers()
        self.findings: dict[str | WireKey, list[Finding]] = {}
        self._reported: list[Finding] = []
        self.read(document, ())

    def read(self, document: Document, collapsed: Collection[str]) -> None:
        """Reads the whole document. Tables are replaced, not changed, so that an earlier copy can be compared."""
        structure = document.report.structure
        self.arrangement = Arrangement(place_missing(document.flow), structure.regions, structure.settings, collapsed)
        self.read_report(document)
        self.wired: dict[str, set[str | None]] = {}  # ports, and None for the input
        self.turns: dict[WireKey, int] = {}  # only for wires that share a port
        self._leaving: dict[tuple[str, str], list[WireKey]] = {}
        self._note_wires(self.arrangement.wires)

    def revise(self, document: Document, change: FlowChange) -> list[WireKey] | None:
        """Applies a small change and returns the new wires. Returns None if the caller must `read` instead."""
        before, arrangement = self.arrangement, self.arrangement.revised(change, document.report.structure.settings)
        if arrangement is None:
            return None
        self.arrangement = arrangement
        self.read_report(document)
        new = [
            key
            for key in dict.fromkeys(change.added_wires or ())
            if key in arrangement.wires and key not in before.wires
        ]
        self._note_wires(new)
        return new

    def first_of_port(self, wire: WireKey) -> WireKey:
        return self._leaving[wire[:2]][0]

    def title(self, name: str) -> str:
        return self.arrangement.nodes[name].title

    def port_name(self, name: str, port: str) -> str:
        return port_name(self.arrangement.nodes[name].kind, port)

    def summary(self, name: str) -> str | None:
        """The text on a node's card, or None while its settings are invalid."""
        settings = self.arrangement.settings[name]
        if settings.kind is None or settings.config is None:
            return None
        return settings.kind.summary(settings.config)

    def is_failure(self, socket: Socket) -> bool:
        return socket.port in geometry.failure_ports(self.arrangement.settings[socket.node])

    def is_of_run(self, wire: WireKey) -> bool:
        """Whether a run is shown, and had this wire."""
        return self.decorations is not None and (self.wires_of_run is None or wire in self.wires_of_run)

    def is_wired(self, socket: Socket) -> bool:
        return socket.port in self.wired.get(socket.node, ())

    def sockets(self, name: str) -> list[Socket]:
        settings = self.arrangement.settings[name]
        ports = [port for port in settings.ports if port != BODY or name not in self.arrangement.collapsed]
        return [Socket(name, port) for port in ([None, *ports] if has_input(settings) else ports)]

    def shown_sockets(self, name: str) -> list[Socket]:
        attended = name == self.hovered or name in self.selection.nodes
        return [each for each in self.sockets(name) if attended or self.is_wired(each) or not self.is_failure(each)]

    def is_shown(self, wire: WireKey) -> bool:
        return wire.source not in self.arrangement.hidden and wire.target not in self.arrangement.hidden

    def read_report(self, document: Document) -> None:
        self.round_limit, self.switched_off = document.flow.limits.rounds, document.report.structure.switched_off
        if not self.on_screen or document.findings == self._reported:
            return
        self._reported, self.findings = document.findings, {}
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
