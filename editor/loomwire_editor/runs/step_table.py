"""A run's steps, a row each. A row is worked out only when it is looked at."""

import html
from bisect import bisect_left
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from loomwire_editor.look.icons import icon, kind_color
from loomwire_editor.look.theme import theme
from loomwire_editor.panels.rows import Index
from loomwire_editor.runs.history import History
from loomwire_editor.runs.statuses import status_icon, time_taken
from loomwire_engine.kinds import KINDS
from loomwire_engine.store.words import status_word
from loomwire_i18n import kind_text, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Step

_STEP, _ROUND, _STATUS, _PORT, _TOOK, _REMARK = range(6)
_WIDTHS = (180, 70, 120, 90, 130)
_LONGEST_REMARK = 1000


class _Steps(QAbstractTableModel):
    history: History | None = None
    count = 0

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else self.count

    def columnCount(self, parent: Index | None = None) -> int:
        return _REMARK + 1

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
            if column == _STEP and kind in KINDS:
                return icon(KINDS[kind].icon, kind_color(kind))
            return status_icon(step.last.status) if column == _STATUS else None
        text = self.history.title(step.last.node) if column == _STEP else _cell(step, kind, column)
        if role == roles.ToolTipRole:
            return f"<p>{html.escape(text)}</p>" if text else None
        return " ".join(text.split())

    def follow(self, history: History | None) -> None:
        count = len(history.visits) if history else 0
        if history is not self.history:
            self.beginResetModel()
            self.history, self.count = history, count
            self.endResetModel()
        elif count > self.count:
            self.beginInsertRows(QModelIndex(), self.count, count - 1)
            self.count = count
            self.endInsertRows()


def port_name(kind: str, port: str | None) -> str:
    return (kind_text(kind, "ports", port, "name") or port) if port else ""


def _cell(step: "Step", kind: str, column: int) -> str:
    last = step.last
    if column == _ROUND:
        return ".".join(map(str, last.rounds))
    if column == _STATUS:
        word = status_word(last.status)
        return tr("runs.status_attempts", status=word, attempts=last.attempt) if last.attempt > 1 else word
    if column == _TOOK:
        return time_taken(step.started_at, last.ended_at)
    return port_name(kind, last.port) if column == _PORT else step.remark[:_LONGEST_REMARK]


class StepTable(QTableView):
    step_picked = Signal(object)  # Step

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False, tabKeyNavigation=False)
        self._steps, self._quiet = _Steps(self), False
        self.setObjectName("ledger")
        self.setAccessibleName(tr("panel.ledger"))
        self.setModel(self._steps)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(28)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.hide()
        for column, width in enumerate(_WIDTHS):
            self.setColumnWidth(column, max(width, header.sectionSizeHint(column)))
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def selected(self) -> "Step | None":
        rows = self.selectionModel().selectedRows()
        return self._steps.step(rows[0].row()) if rows else None

    def show_history(self, history: History | None) -> None:
        """It keeps to the newest step, unless the reader has scrolled away or picked one."""
        bar, before = self.verticalScrollBar(), (self._steps.history, self._steps.count)
        at_end = history is not before[0] or (bar.value() == bar.maximum() and self.selected is None)
        self._steps.follow(history)
        self.horizontalHeader().setVisible(bool(self._steps.count))
        if at_end and before != (history, self._steps.count):
            self.scrollToBottom()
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
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme().muted)
                painter.drawText(self.viewport().rect().adjusted(18, 10, -12, 0), Qt.TextFlag.TextWordWrap, text)

    def _announce(self) -> None:
        if not self._quiet and (step := self.selected):
            self.step_picked.emit(step)
