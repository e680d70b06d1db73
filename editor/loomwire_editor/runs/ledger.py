"""The panel with a run's steps and, beside them, what the picked one read and gave."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter

from loomwire_editor.runs.history import History, history_of
from loomwire_editor.runs.step_table import StepTable
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_engine.values import Json
from loomwire_engine.walk import LedgerEntry
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Step


def data_of(entry: LedgerEntry) -> dict[str, Json]:
    parts = {
        tr("column.inputs"): entry.inputs or None,
        tr("runs.step.result"): entry.result,
        tr("column.error"): entry.failure.data if entry.failure else None,
    }
    return {name: value for name, value in parts.items() if value is not None}


class Ledger(QSplitter):
    node_picked = Signal(str)
    step_picked = Signal(object)  # Step

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._history: History | None = None
        self.table, self.values = StepTable(), JsonTree(tr("runs.step.data"), tr("runs.step.no_data"))
        self.addWidget(self.table)
        self.addWidget(self.values)
        self.setSizes([600, 300])
        self.setFocusProxy(self.table)
        self.values.hide()
        self.table.step_picked.connect(self._pick)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)

    def show_report(self, report: "RunReport | None") -> None:
        self._history = history_of(report, self._history) if report else None
        self.table.show_history(self._history)
        self._show_selected(unfolded=False)

    def _pick(self, step: "Step") -> None:
        self.step_picked.emit(step)
        self.node_picked.emit(step.last.node)

    def _show_selected(self, *changes: object, unfolded: bool = True) -> None:
        step = self.table.selected
        self.values.setVisible(step is not None)
        self.values.show_values(data_of(step.last) if step else {}, unfolded=unfolded)
