"""The page of a wire, or of several things at once. It leads to the nodes concerned."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.document.document import Document, Selection
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.inspector.pages.page import InspectorPage, heading
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.icons import IconTile
from loomwire_editor.widgets.names import port_name
from loomwire_engine.flow import WireKey
from loomwire_engine.kinds import KINDS
from loomwire_i18n import kind_text, tr

_MOST_LISTED = 15
_LINK_WIDTH = 220


class SelectionPage(InspectorPage):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(document, parent)
        self._selection = document.selection
        self._links: dict[str, LinkButton] = {}
        self._list = QVBoxLayout()
        self._list.setSpacing(2)
        if len(self._selection.wires) == 1 and not self._selection.nodes:
            self._describe_wire(*self._selection.wires)
        else:
            self._describe_several()
        self.column.addLayout(self._list)

    def refresh(self) -> None:
        report = self.document.report
        for name, link in self._links.items():
            if node := report.structure.nodes.get(name):
                title = link.fontMetrics().elidedText(node.title, Qt.TextElideMode.ElideRight, _LINK_WIDTH)
                link.show_as(title, KINDS[node.kind].icon if node.kind in KINDS else "help")
        self.show_findings(
            [each for each in self.document.findings if each.wire in self._selection.wires][:_MOST_LISTED]
        )
        self.rearranged.emit()

    def _describe_wire(self, wire: WireKey) -> None:
        source = self.document.report.structure.nodes.get(wire.source)
        kind = source.kind if source else ""
        port = tr("inspector.wire.port", port=port_name(kind, wire.port))
        meaning = kind_text(kind, "ports", wire.port, "help") or ""
        self.add_header(IconTile(icon_name="ray-start-arrow"), heading(tr("inspector.wire.title")), port, meaning)
        for title, name in ((tr("inspector.wire.from"), wire.source), (tr("inspector.wire.to"), wire.target)):
            self._list.addWidget(Caption(title, "heading"))
            self._add_link(name)
            self._list.addSpacing(10)

    def _describe_several(self) -> None:
        nodes, wires = self._selection.nodes, self._selection.wires
        counts = [tr("inspector.several.nodes", count=len(nodes))] if nodes else []
        counts += [tr("inspector.several.wires", count=len(wires))] if wires else []
        title, hint = heading(tr("inspector.several.title")), tr("inspector.several.hint")
        self.add_header(IconTile(icon_name="select-group"), title, dotted(*counts), hint)
        listed = [name for name in self.document.report.structure.nodes if name in nodes]
        for name in listed[:_MOST_LISTED]:
            self._add_link(name)
        if listed[_MOST_LISTED:]:
            self._list.addWidget(Caption(tr("inspector.several.more", number=len(listed) - _MOST_LISTED)))

    def _add_link(self, name: str) -> None:
        if name in self._links or name not in self.document.report.structure.nodes:
            self._list.addWidget(Caption(name, "muted"))
            return
        link = self._links[name] = LinkButton(name, "help")
        link.setObjectName(f"node:{name}")
        link.clicked.connect(partial(self._select, name))
        self._list.addWidget(link)

    def _select(self, name: str) -> None:
        self.document.select(Selection(frozenset({name})))
