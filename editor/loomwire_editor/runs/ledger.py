"""A run's ledger: the model and the table of its steps, and the panel around them."""

from bisect import bisect_left
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter

from loomwire_editor.runs.history import RunHistory, history_of
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import tooltip
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.icons import icon, kind_color
from loomwire_editor.widgets.item_views import Index, RowTable, paint_placeholder
from loomwire_editor.widgets.names import port_name, spell_rounds
from loomwire_editor.widgets.statuses import status_icon, time_taken
from loomwire_engine.kinds import KINDS
from loomwire_engine.store.words import status_word
from loomwire_engine.values import Json
from loomwire_engine.values.text import one_line
from loomwire_engine.walk import LedgerEntry, StepStatus
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Step

_LONGEST_REMARK = 1000
_PADDING = 44  # around a status, with its icon


class StepColumn(IntEnum):
    STEP, ROUND, STATUS, PORT, TOOK, REMARK = range(6)


class StepModel(QAbstractTableModel):
    history: RunHistory | None = None
    count = 0

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else self.count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(StepColumn)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        names = tr("column.step"), tr("column.round"), tr("column.status"), tr("column.port")
        return (*names, tr("runs.took"), tr("column.remark"))[section]

    def step(self, row: int) -> "Step | None":
        return self.history.step(self.history.visits[row]) if self.history and 0 <= row < self.count else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles, column = Qt.ItemDataRole, index.column()
        step = self.step(index.row()) if role in (roles.DisplayRole, roles.DecorationRole, roles.ToolTipRole) else None
        if step is None or self.history is None:
            return None
        node = self.history.nodes.get(step.last.node)
        kind = node.kind if node else ""
        if role == roles.DecorationRole:
            if column == StepColumn.STEP and kind in KINDS:
                return icon(KINDS[kind].icon, kind_color(kind))
            return status_icon(step.last.status) if column == StepColumn.STATUS else None
        text = self.history.title(step.last.node) if column == StepColumn.STEP else _cell(step, kind, column)
        if role == roles.ToolTipRole:
            return tooltip(text) or None
        return one_line(text, 1000)

    def follow(self, history: RunHistory | None) -> None:
        count = len(history.visits) if history else 0
        if history is not self.history:
            self.beginResetModel()
            self.history, self.count = history, count
            self.endResetModel()
        elif count > self.count:
            self.beginInsertRows(QModelIndex(), self.count, count - 1)
            self.count = count
            self.endInsertRows()


def _cell(step: "Step", kind: str, column: int) -> str:
    last = step.last
    if column == StepColumn.ROUND:
        return spell_rounds(last.rounds)
    if column == StepColumn.STATUS:
        return status_word(last.status)
    if column == StepColumn.TOOK:
        return time_taken(step.started_at, last.ended_at)
    if column == StepColumn.PORT:
        return port_name(kind, last.port)
    attempt = tr("runs.attempt", attempt=last.attempt) if last.attempt > 1 else ""
    return dotted(attempt, step.remark[:_LONGEST_REMARK])


_SHOWN_FROM = {StepColumn.PORT: 560, StepColumn.TOOK: 700}  # the table's width


class StepTable(RowTable):
    step_picked = Signal(object)  # Step

    def __init__(self) -> None:
        super().__init__("ledger", tr("panel.ledger"))
        self._steps, self._quiet, self._at_end = StepModel(self), False, True
        self.setModel(self._steps)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.verticalScrollBar().valueChanged.connect(self._note_place)
        self.verticalScrollBar().rangeChanged.connect(self._keep_to_end)
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def selected(self) -> "Step | None":
        rows = self.selectionModel().selectedRows()
        return self._steps.step(rows[0].row()) if rows else None

    def show_history(self, history: RunHistory | None) -> None:
        another = history is not self._steps.history
        self._steps.follow(history)
        self.horizontalHeader().setVisible(bool(self._steps.count))
        if another:
            self._share_width()
            self.scrollToBottom()
            self._at_end = True
        self.viewport().update()

    def mark(self, step: "Step | None") -> None:
        """Selects its row, as no choice of the reader's."""
        history, selected, self._quiet = self._steps.history, self.selected, True
        if step is None or history is None:
            self.clearSelection()
        elif selected is None or selected.last.visit != step.last.visit:
            self.selectRow(bisect_left(history.visits, step.last.visit))
        self._quiet = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.selected:
            self.clearSelection()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._steps.count:
            text = tr("runs.ledger.no_steps") if self._steps.history else tr("runs.ledger.empty")
            paint_placeholder(self, text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width()

    def _share_width(self) -> None:
        """In a narrow table the lesser columns give way to what a step says."""
        history, room, measure = self._steps.history, self.width(), self.fontMetrics().horizontalAdvance
        status = max(measure(status_word(each)) for each in StepStatus) + _PADDING
        for column, width in zip(StepColumn, (min(max(room // 5, 130), 260), 60, status, 84, 100), strict=False):
            self.setColumnHidden(column, room < _SHOWN_FROM.get(column, 0))
            self.setColumnWidth(column, max(width, self.horizontalHeader().sectionSizeHint(column)))
        self.setColumnHidden(StepColumn.ROUND, not (history and any(node.parent for node in history.nodes.values())))

    def _note_place(self, value: int) -> None:
        self._at_end = value == self.verticalScrollBar().maximum()

    def _keep_to_end(self, least: int, most: int) -> None:
        """It shows the newest step, unless the reader has scrolled away or picked one."""
        if self._at_end and not self.selectionModel().hasSelection():
            self.verticalScrollBar().setValue(most)

    def _announce(self) -> None:
        if not self._quiet and (step := self.selected):
            self.step_picked.emit(step)


def step_values(entry: LedgerEntry) -> dict[str, Json]:
    parts = {
        tr("step.printed"): entry.printed.rstrip() or None,
        tr("column.inputs"): entry.inputs or None,
        tr("column.result"): entry.result,
        tr("column.error"): entry.failure.data if entry.failure else None,
    }
    return {name: value for name, value in parts.items() if value is not None}


class LedgerPanel(QSplitter):
    """A run's steps and, beside them, the inputs and the result of the selected one."""

    node_picked = Signal(str)
    step_picked = Signal(object)  # Step

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._history: RunHistory | None = None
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
        self.values.show_values(step_values(step.last) if step else {}, unfolded=unfolded)
