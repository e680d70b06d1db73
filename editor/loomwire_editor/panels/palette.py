"""The kinds of node, to drag onto the canvas, click, or search for."""

from itertools import groupby

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QDrag, QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QVBoxLayout

from loomwire_editor.document.clipboard import KIND_MIME
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.lists.search import SearchField
from loomwire_editor.widgets.icons import paint_kind_tile
from loomwire_editor.widgets.names import kind_name
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Family
from loomwire_i18n import kind_text, tr

_TILE = 32


def _heading(family: Family) -> str:
    headings = {
        Family.LOGIC: tr("palette.logic"),
        Family.LOOP: tr("palette.loops"),
        Family.WAITING: tr("palette.waiting"),
        Family.ACTION: tr("palette.actions"),
    }
    return headings.get(family, tr("palette.other"))


class _KindList(RowList):
    def startDrag(self, actions: Qt.DropAction) -> None:
        kind = self.rows[self.currentIndex().row()].subject
        mime, tile = QMimeData(), QPixmap(*[round(_TILE * self.devicePixelRatio())] * 2)
        mime.setData(KIND_MIME, kind.encode())
        tile.setDevicePixelRatio(self.devicePixelRatio())
        tile.fill(Qt.GlobalColor.transparent)
        with QPainter(tile) as painter:
            paint_kind_tile(painter, QRectF(0, 0, _TILE, _TILE), kind)
        drag = QDrag(self)
        drag.setMimeData(mime)
        drag.setPixmap(tile)
        drag.setHotSpot(QPoint(_TILE // 2, _TILE // 2))
        drag.exec(Qt.DropAction.CopyAction)
        self.clearSelection()


class NodePalette(QFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("palette")
        self.setMinimumWidth(170)
        self.kinds = _KindList(tr("palette.name"), empty=tr("palette.nothing"), row_height=32, strong=False)
        self.kinds.setDragEnabled(True)
        self.kinds.taken.connect(self._choose)
        self.search = SearchField(tr("palette.search"), self.kinds)
        self.search.textChanged.connect(self._filter)
        top = QVBoxLayout()
        top.setContentsMargins(10, 10, 10, 0)
        top.addWidget(self.search)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(top)
        column.addWidget(self.kinds)
        self._filter()

    def _filter(self) -> None:
        # A new flow has its trigger already, so that kind comes last.
        kinds = sorted(KINDS.values(), key=lambda kind: kind.family is Family.TRIGGER)
        rows = [
            ListRow(
                kind_name(each.name),
                subject=each.name,
                kind=each.name,
                spoken=kind_text(each.name, "description") or "",
            )
            for each in kinds
        ]
        if self.search.text().strip():
            ranks = {row: self.search.rank(row.title, f"{row.subject} {row.spoken}") for row in rows}
            self.kinds.show_rows(
                sorted((row for row in rows if ranks[row] is not None), key=lambda row: ranks[row] or 0)
            )
            self.kinds.go_to_first()
        else:
            groups = groupby(rows, lambda row: _heading(KINDS[row.subject].family))
            self.kinds.show_rows([row for heading, group in groups for row in (ListRow(heading), *group)])

    def _choose(self, kind: str) -> None:
        self.search.clear()
        self.kinds.clearSelection()
        self.chosen.emit(kind)
