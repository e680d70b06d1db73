"""A case's mocks: each action and approval with its answers in order, and a form for the chosen one."""

from collections.abc import Iterator, Mapping

from PySide6.QtWidgets import QHBoxLayout, QWidget

from loomwire_editor.debugger.columns import Column
from loomwire_editor.debugger.mocks import MockEditor, describe, first_mock
from loomwire_editor.lists.rows import Row, RowList
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.forms import scrolling
from loomwire_editor.widgets.glyphs import Glyph
from loomwire_engine.debug.cases.checks import is_action, is_approval
from loomwire_engine.debug.cases.model import Mock
from loomwire_engine.flow import Flow
from loomwire_i18n import format_number, tr

Spot = tuple[str, int | None]  # a node, and one of its answers


class MockList(QWidget):
    def __init__(self, flow: Flow, mocks: Mapping[str, list[Mock]]) -> None:
        super().__init__()
        self._nodes = {node.id: node for node in flow.nodes if is_action(node) or is_approval(node)}
        self._mocks = {name: list(mocks.get(name, ())) for name in {**self._nodes, **mocks}}
        self._spot: Spot | None = None
        self.list, self._editor = RowList(tr("tests.mocks"), empty=tr("tests.no_actions"), strong=False), MockEditor()
        self.list.setObjectName("mocks")
        column = Column(tr("tests.answers"), self.list)
        self._add = column.offer("add_mock", tr("inspector.add"), "plus", "Ins", self._add_answer)
        self._remove = column.offer("remove_mock", tr("debug.remove"), "delete-outline", "Del", self._remove_answer)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(14)
        line.addWidget(column, 4)
        line.addWidget(scrolling(Caption(tr("tests.mocks_help"), "muted"), self._editor), 5)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self._editor.edited.connect(self._take)
        first = next(iter(self._mocks), None)
        self._show((first, 0 if self._mocks[first] else None) if first else None)

    def mocks(self) -> dict[str, list[Mock]]:
        return {name: mocks for name, mocks in self._mocks.items() if mocks}

    def _rows(self) -> Iterator[Row]:
        for name, mocks in self._mocks.items():
            if node := self._nodes.get(name):
                yield Row(node.title, "" if mocks else tr("tests.no_mock"), (name, None), node.kind)
            elif mocks:
                yield Row(name, tr("tests.node_gone"), (name, None), glyph=("alert-outline", "warning"))
            for place, mock in enumerate(mocks):
                yield Row(*describe(mock), (name, place), aside=format_number(place + 1), glyph=_glyph(mock), depth=1)

    def _show(self, spot: Spot | None) -> None:
        self._spot = None
        self._list_rows(spot)
        self._choose()

    def _list_rows(self, spot: Spot | None) -> None:
        self.list.show_rows(list(self._rows()))
        place = next((place for place, row in enumerate(self.list.rows) if row.subject == spot), 0)
        self.list.setCurrentIndex(self.list.index(place))

    def _choose(self) -> None:
        index = self.list.currentIndex()
        spot = self.list.rows[index.row()].subject if index.isValid() else None
        name, place = spot or ("", None)
        editable = name in self._nodes and place is not None
        if editable and place is not None and spot != self._spot:
            self._editor.load(self._nodes[name], self._mocks[name][place])
        self._spot = spot
        self._editor.setVisible(editable)
        self._add.setEnabled(name in self._nodes)
        self._remove.setEnabled(bool(self._mocks.get(name)))

    def _take(self) -> None:
        if self._spot and self._spot[1] is not None:
            self._mocks[self._spot[0]][self._spot[1]] = self._editor.mock()
            self._list_rows(self._spot)

    def _add_answer(self) -> None:
        assert self._spot
        name, place = self._spot
        mocks = self._mocks[name]
        after = len(mocks) if place is None else place + 1
        mocks.insert(after, mocks[after - 1] if mocks else first_mock(self._nodes[name]))
        self._show((name, after))
        chain_focus(self.list, self._editor)

    def _remove_answer(self) -> None:
        """On a node's own row, all of its answers."""
        assert self._spot
        name, place = self._spot
        mocks = self._mocks[name]
        del mocks[slice(None) if place is None else slice(place, place + 1)]
        self._show((name, min(place or 0, len(mocks) - 1) if mocks else None))


def _glyph(mock: Mock) -> Glyph:
    return ("alert-outline", "warning") if mock.fault or mock.error else ("subdirectory-arrow-right", "muted")
