"""The table of a run's steps."""

from bisect import bisect_left
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent

from loomwire_editor.runs.history import History
from loomwire_editor.runs.step_model import Column, StepModel
from loomwire_editor.widgets.lists import paint_placeholder
from loomwire_editor.widgets.table import RowTable
from loomwire_engine.store.words import status_word
from loomwire_engine.walk import StepStatus
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Step

_SHOWN_FROM = {Column.PORT: 560, Column.TOOK: 700}  # the table's width
_PADDING = 44  # around a status, with its icon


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

    def show_history(self, history: History | None) -> None:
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
        for column, width in zip(Column, (min(max(room // 5, 130), 260), 60, status, 84, 100), strict=False):
            self.setColumnHidden(column, room < _SHOWN_FROM.get(column, 0))
            self.setColumnWidth(column, max(width, self.horizontalHeader().sectionSizeHint(column)))
        self.setColumnHidden(Column.ROUND, not (history and any(node.parent for node in history.nodes.values())))

    def _note_place(self, value: int) -> None:
        self._at_end = value == self.verticalScrollBar().maximum()

    def _keep_to_end(self, least: int, most: int) -> None:
        """It shows the newest step, unless the reader has scrolled away or picked one."""
        if self._at_end and not self.selectionModel().hasSelection():
            self.verticalScrollBar().setValue(most)

    def _announce(self) -> None:
        if not self._quiet and (step := self.selected):
            self.step_picked.emit(step)
