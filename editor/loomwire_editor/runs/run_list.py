"""The list of stored runs: newest first, filtered, and a page at a time."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QModelIndex, QRect, QSignalBlocker, QSize, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.store_client.prune_dialog import PruneDialog
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.direction import dotted, mirrored
from loomwire_editor.widgets.icons import glyph_icon
from loomwire_editor.widgets.item_views import Index, paint_row_background, write_line
from loomwire_editor.widgets.statuses import GLYPHS
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_engine.store.statuses import PAGE, RunStatus
from loomwire_engine.store.words import status_word
from loomwire_i18n import Reason, format_instant, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session
    from loomwire_engine.store.runs import RunRow


class _Query(NamedTuple):
    before: int | None
    status: RunStatus | None
    flow: str | None

    def answer(self, session: "Session") -> "tuple[list[RunRow], list[str]]":
        return session.runs.page(PAGE + 1, self.before, status=self.status, flow=self.flow), session.runs.flow_names()


class RunList(QWidget):
    picked = Signal(object)  # run id
    listed = Signal()

    def __init__(self, client: StoreClient) -> None:
        super().__init__()
        self._client, self._quiet = client, False
        self._turned: list[int] = []  # for each page before this one, its last run
        self._marked: int | None = None
        self._flow, self._status = (
            self._filter("flow_filter", tr("column.flow")),
            self._filter("status_filter", tr("column.status")),
        )
        self._flow.addItem(tr("runs.list.all_flows"))
        self._status.addItems([tr("runs.list.all_statuses"), *map(status_word, RunStatus)])
        self.rows = RowList(tr("view.runs"))
        self.rows.setObjectName("run_list")
        self.rows.setItemDelegate(_RunRowDelegate(self.rows))
        self._newer = Button(tr("runs.list.newer"), "flat", "chevron-left", icon_only=True)
        self._older = Button(tr("runs.list.older"), "flat", "chevron-right", icon_only=True)
        self._page = Label(look="caption")
        self._arrange()
        self.rows.selectionModel().currentChanged.connect(self._announce)
        self._newer.clicked.connect(self._turn_back)
        self._older.clicked.connect(self._turn_on)
        for box in (self._flow, self._status):
            box.currentIndexChanged.connect(self._from_the_top)
        client.polled.connect(self.refresh)
        client.state_changed.connect(self.refresh)
        client.store_changed.connect(self._from_the_top)

    def mark(self, run: int | None) -> None:
        """Selects its row, if it is on this page, as no choice of the reader's."""
        place = next((place for place, row in enumerate(self.rows.rows) if row.subject == run), -1)
        self._marked, self._quiet = run, True
        self.rows.setAutoScroll(False)
        self.rows.setCurrentIndex(self.rows.index(place))
        self.rows.setAutoScroll(True)
        self._quiet = False

    def refresh(self) -> None:
        if self.isVisible():
            query = self._query()
            self._client.request(query.answer, partial(self._take, query), partial(self._take, query), self)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _filter(self, name: str, spoken: str) -> QComboBox:
        box = QComboBox()
        box.setObjectName(name)
        box.setAccessibleName(spoken)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return box

    def _arrange(self) -> None:
        prune = Button(tr("settings.prune"), "flat", "broom", icon_only=True)
        prune.clicked.connect(lambda: PruneDialog(self, self._client).open())
        above, below, column = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        above.setContentsMargins(10, 10, 10, 8)
        above.setSpacing(6)
        above.addWidget(self._flow)
        above.addWidget(self._status)
        below.setContentsMargins(10, 4, 10, 6)
        for name, widget in (("newer", self._newer), ("page", self._page), ("older", self._older), ("prune", prune)):
            widget.setObjectName(f"runs_{name}")
            below.addWidget(widget)
        below.insertStretch(3)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(above)
        column.addWidget(self.rows, 1)
        column.addLayout(below)

    def _query(self) -> _Query:
        status = (None, *RunStatus)[self._status.currentIndex()]
        flow = self._flow.currentText() if self._flow.currentIndex() > 0 else None
        return _Query(self._turned[-1] if self._turned else None, status, flow)

    def _take(self, query: _Query, answer: "tuple[list[RunRow], list[str]] | Reason") -> None:
        if query != self._query():
            return
        runs, flows = ([], []) if isinstance(answer, Reason) else answer
        self.rows.empty = tr("runs.list.no_match") if any(query) else ""
        self.rows.show_rows([_run_row(run) for run in runs[:PAGE]])
        self.mark(self._marked)
        self._offer_flows(sorted({*flows, query.flow} - {None}))  # type: ignore[arg-type]
        self._older.setEnabled(len(runs) > PAGE)
        self._newer.setEnabled(bool(self._turned))
        self._page.setText(tr("runs.list.page", page=len(self._turned) + 1))
        for widget in (self._newer, self._page, self._older):
            widget.setVisible(len(runs) > PAGE or bool(self._turned))
        self.listed.emit()

    def _offer_flows(self, flows: list[str]) -> None:
        box, chosen = self._flow, self._query().flow
        if flows != [box.itemText(place) for place in range(1, box.count())]:
            with QSignalBlocker(box):
                box.clear()
                box.addItems([tr("runs.list.all_flows"), *flows])
                box.setCurrentIndex(flows.index(chosen) + 1 if chosen else 0)

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid() and not self._quiet:
            self.picked.emit(self.rows.rows[index.row()].subject)

    def _turn_to(self, turned: list[int]) -> None:
        self._turned = turned
        self.rows.scrollToTop()
        self.refresh()

    def _from_the_top(self) -> None:
        self._turn_to([])

    def _turn_back(self) -> None:
        self._turn_to(self._turned[:-1])

    def _turn_on(self) -> None:
        if self.rows.rows and (last := self.rows.rows[-1].subject) not in self._turned:
            self._turn_to([*self._turned, last])


def _run_row(run: "RunRow") -> ListRow:
    detail = dotted(status_word(run.status), format_instant(run.started_at))
    spoken = dotted(tr("runs.page.run", run=run.id), run.flow)
    return ListRow(run.title or run.flow, detail, run.id, glyph=GLYPHS[run.status], aside=f"#{run.id}", spoken=spoken)


class _RunRowDelegate(QStyledItemDelegate):
    def __init__(self, rows: RowList) -> None:
        super().__init__(rows)
        self._list = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 50)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colors = self._list.rows[index.row()], theme()
        rect = option.rect.adjusted(6, 1, -6, -1)
        painter.save()
        paint_row_background(painter, rect, option.state)
        if row.glyph:
            glyph_icon(row.glyph).paint(painter, mirrored(QRect(rect.x() + 8, rect.y() + 6, 18, 18), rect))
        upper = QRect(rect.x() + 34, rect.y() + 5, rect.width() - 42, 20)
        aside = QFontMetrics(ui_font(12)).horizontalAdvance(row.aside) + 2
        for place, text, font, color in (
            (upper.adjusted(0, 0, -aside - 8, 0), row.title, ui_font(13, QFont.Weight.DemiBold), colors.text),
            (upper.adjusted(upper.width() - aside, 0, 0, 0), row.aside, ui_font(12), colors.muted),
            (upper.translated(0, 18), row.detail, ui_font(12), colors.muted),
        ):
            write_line(painter, mirrored(place, rect), text, font, color)
        painter.restore()
