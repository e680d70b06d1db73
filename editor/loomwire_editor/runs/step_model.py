"""A run's steps as rows. A row is worked out only when it is looked at."""

from enum import IntEnum
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from loomwire_editor.runs.history import History
from loomwire_editor.widgets.basic import tooltip
from loomwire_editor.widgets.icons import icon, kind_color
from loomwire_editor.widgets.lists import Index
from loomwire_editor.widgets.names import port_name, spell_rounds
from loomwire_editor.widgets.statuses import status_icon, time_taken
from loomwire_engine.kinds import KINDS
from loomwire_engine.store.words import status_word
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Step

_LONGEST_REMARK = 1000


class Column(IntEnum):
    STEP, ROUND, STATUS, PORT, TOOK, REMARK = range(6)


class StepModel(QAbstractTableModel):
    history: History | None = None
    count = 0

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else self.count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(Column)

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
            if column == Column.STEP and kind in KINDS:
                return icon(KINDS[kind].icon, kind_color(kind))
            return status_icon(step.last.status) if column == Column.STATUS else None
        text = self.history.title(step.last.node) if column == Column.STEP else _cell(step, kind, column)
        if role == roles.ToolTipRole:
            return tooltip(text) or None
        return one_line(text, 1000)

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


def _cell(step: "Step", kind: str, column: int) -> str:
    last = step.last
    if column == Column.ROUND:
        return spell_rounds(last.rounds)
    if column == Column.STATUS:
        return status_word(last.status)
    if column == Column.TOOK:
        return time_taken(step.started_at, last.ended_at)
    if column == Column.PORT:
        return port_name(kind, last.port)
    attempt = tr("runs.attempt", attempt=last.attempt) if last.attempt > 1 else ""
    return " · ".join(filter(None, (attempt, step.remark[:_LONGEST_REMARK])))
