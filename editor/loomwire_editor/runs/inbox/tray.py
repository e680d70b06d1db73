"""A live list of what waits for a person, beside the sheet for what is selected in it."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from loomwire_editor.inspector.form.focus import focus_first
from loomwire_editor.look.widgets import Button
from loomwire_editor.runs.hub import Hub
from loomwire_editor.runs.inbox.cards import Card, CardList
from loomwire_editor.runs.inbox.sheet import Blank, Sheet
from loomwire_editor.runs.inbox.sources import Listing, Numbered, Source, read_listing
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import PAGE
from loomwire_i18n import Reason, tr

Item = TypeVar("Item", bound=Numbered)
_LIST_WIDTH = 420


class Tray(QWidget, Generic[Item]):
    """What someone else deals with while it is selected stays in view, so that no button changes its meaning."""

    run_requested = Signal(object)

    def __init__(self, hub: Hub, name: str, source: Source[Item], blank: Blank) -> None:
        super().__init__()
        self.hub, self.source, self.blank = hub, source, blank
        self.items: dict[int, Item] = {}
        self._wanted, self._reading, self._acting, self._resume_at = PAGE, False, False, 0
        self._era = 0  # of the list: an answer from an earlier one is dropped
        self.list, self.sheet, self.more = CardList(name), Sheet(), Button(tr("inbox.older"), "flat", "chevron-down")
        self.head = QHBoxLayout()
        self.head.setContentsMargins(16, 0, 16, 0)
        self._side, self._faces = QFrame(objectName="inbox_side"), QStackedWidget()
        self._side.setFixedWidth(_LIST_WIDTH)
        column = QVBoxLayout(self._side)
        column.setContentsMargins(0, 10, 1, 6)
        column.addLayout(self.head)
        column.addWidget(self.list, 1)
        column.addWidget(self.more, 0, Qt.AlignmentFlag.AlignHCenter)
        self._faces.addWidget(blank)
        self._faces.addWidget(self.sheet)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._side)
        row.addWidget(self._faces, 1)
        self.setFocusProxy(self.list)
        self.more.hide()
        self.more.clicked.connect(self._show_older)
        self.list.picked.connect(self._take_pick)
        self.list.entered.connect(self._enter_sheet)
        hub.ticked.connect(self.refresh)
        hub.store_left.connect(self.start_over)
        hub.state_changed.connect(self.refresh)

    @property
    def selected(self) -> list[Item]:
        return [self.items[each] for each in self.list.selected]

    def card(self, item: Item) -> Card:
        raise NotImplementedError

    def present(self, items: list[Item]) -> None:
        """Fills the sheet. It is called at every refresh."""
        raise NotImplementedError

    def start_over(self) -> None:
        self._wanted, self._resume_at = PAGE, 0
        self.items = {}
        self.list.show_cards([])
        self._present()
        self._read_anew()

    def refresh(self) -> None:
        if self.isVisible() and not self._reading and not self._acting:
            self._reading = True
            work = partial(read_listing, self.source, self._wanted, self.selected)
            self.hub.ask(work, partial(self._take, self._era), self._show_trouble, self)

    def act(
        self,
        work: Callable[[Session], object],
        refused: Callable[[Reason], object] | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Deals with what is selected, and then moves on to the next."""
        dealt_with = self.list.selected

        def done(_: object) -> None:
            self._acting = False
            then()
            if self.list.selected == dealt_with:
                self.move_on()
            else:
                self._read_anew()

        def failed(reason: Reason) -> None:
            self._acting = False
            (refused or self.sheet.complain)(reason)

        if not self._acting:
            self._acting = True
            self.sheet.trouble.say(None)
            self.hub.ask(work, done, failed, self)

    def move_on(self) -> None:
        self._acting, self._resume_at = True, min((index.row() for index in self.list.selectedIndexes()), default=0)
        self._era += 1
        self.hub.refresh()
        self.hub.ask(partial(read_listing, self.source, self._wanted, []), self._resume, self._show_trouble, self)

    def open_run(self) -> None:
        if run := getattr(self.selected[0], "run", None):
            self.run_requested.emit(run)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _resume(self, listing: Listing[Item]) -> None:
        self._acting = False
        self.list.blockSignals(True)
        self.list.clearSelection()
        self._take(self._era, listing)
        self.list.blockSignals(False)
        self._take_pick()

    def _read_anew(self) -> None:
        self._era, self._reading = self._era + 1, False
        self.refresh()

    def _take(self, era: int, listing: Listing[Item]) -> None:
        self._reading = False
        if era != self._era:
            return
        self.items = {item.id: item for item in (*self.selected, *listing.items)}  # selected since it was asked for
        self.list.show_cards([self.card(self.items[each]) for each in sorted(self.items, reverse=True)])
        self.more.setVisible(listing.has_more)
        self.blank.show_trouble(None)
        if self.items and not self.list.selected:
            self.list.go_to(self._resume_at)
        self._resume_at = 0
        self._present()

    def _take_pick(self) -> None:
        self.sheet.trouble.say(None)
        self._present()

    def _present(self) -> None:
        if selected := self.selected:
            self.present(selected)
            self._faces.setCurrentWidget(self.sheet)
        elif not self.items:
            if self.sheet.isAncestorOf(self.focusWidget() or self):
                self.list.setFocus()
            self._faces.setCurrentWidget(self.blank)
        else:
            self.list.go_to(max(self.list.currentIndex().row(), 0))

    def _show_trouble(self, reason: Reason) -> None:
        self._reading = self._acting = False
        self.blank.show_trouble(str(reason))
        self.sheet.complain(reason)

    def _show_older(self) -> None:
        self._wanted = len(self.items) + max(PAGE, len(self.items) // 2)
        self.list.setFocus()
        self._read_anew()

    def _enter_sheet(self) -> None:
        focus_first(self.sheet.footer)
