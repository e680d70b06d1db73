"""The flow as a list in run order. For a screen reader this is the canvas, so each row also tells of its wires."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal

from loomwire_editor.document.document import Document
from loomwire_editor.document.idle_job import IdleJob
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.widgets.names import kind_name, port_name
from loomwire_engine.validation import Finding, Structure
from loomwire_engine.values.steps import Steps, Stepwise
from loomwire_i18n import tr


class OutlinePanel(RowList):
    picked = Signal(object)  # the ids of the rows that the user has selected
    _following = False  # Qt reports a selection before `__init__` is done

    def __init__(self) -> None:
        super().__init__(tr("panel.outline"), empty=tr("outline.empty"))
        self.setObjectName("outline")
        self.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self._findings: list[Finding] | None = None  # the same list until an edit does more than move nodes
        self._pinned = self._selected = frozenset[str]()
        self._names: Collection[str] = ()
        self._wording = IdleJob(self)

    def follow(self, document: Document, pinned: frozenset[str] = frozenset()) -> None:
        self._selected = document.selection.nodes
        findings, names = document.last_checked.findings, document.report.structure.regions.parents
        if findings is not self._findings or (pinned, names) != (self._pinned, self._names):
            rows = Stepwise(partial(_rows, document.report.structure, pinned))
            # A large flow's rows follow its check, and between events, unless one might be of a node that has gone.
            if document.is_large and names == self._names:
                self._wording.start(rows, lambda: self._show(rows.result()))
            else:
                self._wording.cancel()
                self._show(rows.result())
            self._findings, self._pinned, self._names = findings, pinned, names
        self._show_selection()

    def _show(self, rows: list[ListRow]) -> None:
        self._following = True
        if rows and [row.subject for row in rows] == [row.subject for row in self.rows]:  # no row needs a new place
            self._model.rows = rows
            self._model.dataChanged.emit(self.index(0), self.index(len(rows) - 1))
        else:
            self.show_rows(rows)
        self._show_selection()

    def _show_selection(self) -> None:
        self._following = True
        places = [place for place, row in enumerate(self.rows) if row.subject in self._selected]
        if set(places) != {index.row() for index in self.selectedIndexes()}:
            selection = QItemSelection()
            for place in places:
                selection.select(self.index(place), self.index(place))
            if places:
                self.setCurrentIndex(self.index(places[0]))
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._following:
            self.picked.emit([self.rows[index.row()].subject for index in self.selectedIndexes()])


def _rows(structure: Structure, pinned: frozenset[str]) -> Steps[list[ListRow]]:
    leaving = defaultdict(list)
    for source, port, target in structure.wires:
        yield
        name = port_name(structure.nodes[source].kind, port)
        leaving[source].append(tr("outline.wire", port=name, target=structure.nodes[target].title))

    def row(name: str, depth: int) -> ListRow:
        node, settings = structure.nodes[name], structure.settings[name]
        summary = settings.kind.summary(settings.config) if settings.kind and settings.config else ""
        inside = [tr("outline.inside", loop=structure.nodes[loop].title) for loop in structure.regions.around(name)]
        kind = kind_name(node.kind)
        spoken = " ".join((*[tr("trials.pinned")] * (name in pinned), *inside[:1], *leaving[name]))
        off = name in structure.switched_off
        detail = tr("outline.disabled") if off else summary
        return ListRow(node.title, detail, name, node.kind, aside=kind, depth=depth, spoken=spoken, greyed=off)

    reached = {name for name, _ in structure.outline}
    rows = []
    for name, depth in (*structure.outline, *((name, 0) for name in structure.nodes if name not in reached)):
        yield
        rows.append(row(name, depth))
    if rows[len(reached) :]:
        rows.insert(len(reached), ListRow(tr("outline.not_run")))
    return rows
