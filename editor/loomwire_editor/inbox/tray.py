"""A live list of what waits for a person, beside the sheet for what is selected in it."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QWidget

from loomwire_editor.inbox.cards import Card, CardList
from loomwire_editor.inbox.feed import Feed, Item, Source
from loomwire_editor.inbox.sheet import Blank, Sheet, Side
from loomwire_editor.store_client.hub import Hub
from loomwire_editor.widgets.focus import chain_focus
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import PAGE
from loomwire_i18n import Reason, tr

_MOST_NAMED = 5


class Tray(QWidget, Generic[Item]):
    """What someone else deals with while it is selected stays in view, so that no button changes its meaning."""

    run_requested = Signal(object)
    dealt_with = Signal(str)  # says what was done

    def __init__(self, hub: Hub, name: str, source: Source[Item], blank: Blank) -> None:
        super().__init__()
        self.hub, self.feed, self.blank = hub, Feed(hub, source, self), blank
        self.items: dict[int, Item] = {}
        self._acting = self._moving = self._unreadable = False
        self.list, self.sheet = CardList(name), Sheet()
        self.side, self._faces = Side(self.list), QStackedWidget()
        self._faces.addWidget(QWidget())  # until the first read, nobody knows that it is empty
        self._faces.addWidget(blank)
        self._faces.addWidget(self.sheet)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.side)
        row.addWidget(self._faces, 1)
        self.side.more.clicked.connect(self._show_older)
        self.list.picked.connect(self._take_pick)
        self.list.entered.connect(self.sheet.enter)
        self.feed.missed.connect(self._show_trouble)
        hub.ticked.connect(self._tick)
        hub.state_changed.connect(self._tick)
        hub.store_left.connect(self.start_over)

    @property
    def selected(self) -> list[Item]:
        return [self.items[each] for each in self.list.selected]

    def card(self, item: Item) -> Card:
        raise NotImplementedError

    def present(self, items: list[Item]) -> None:
        """Fills the sheet. It is called at every refresh."""
        raise NotImplementedError

    def start_over(self) -> None:
        self.feed.wanted = PAGE
        self.show_items([])
        self.feed.read([], self.show_items)

    def go_to(self, wanted: Item) -> None:
        """However far down the list it is."""
        self.feed.read([wanted], lambda items: self.show_items(items, sum(item.id > wanted.id for item in items)))

    def act(
        self, work: Callable[[Session], object], deed: str, refused: Callable[[Reason], object] | None = None
    ) -> None:
        """Deals with what is selected, and then moves on to the next."""

        def failed(reason: Reason) -> None:
            self._acting = False
            (refused or self.sheet.complain)(reason)

        if not (self._acting or self._moving):
            self._acting, done = True, partial(self.move_on, deed, self.selected)
            self.sheet.trouble.say(None)
            self.hub.ask(work, lambda _: done(), failed, self)

    def move_on(self, deed: str, handled: list[Item]) -> None:
        def show(items: list[Item]) -> None:
            if self.list.selected == [item.id for item in handled]:
                self.show_items(items, sum(item.id > handled[0].id for item in items))
            else:
                self._refresh(items)

        self._acting, self._moving = False, True
        self.feed.read([], show)
        self.hub.refresh()
        if deed:
            titles = "; ".join(self.card(item).title for item in handled[:_MOST_NAMED])
            self.dealt_with.emit(tr("inbox.dealt_with", deed=deed, titles=titles))

    def open_run(self) -> None:
        self.run_requested.emit(self.selected[0].run)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        for part in (self.sheet.footer, self.sheet.page, self.sheet.scroller, self.side):
            chain_focus(self, part)
        if not event.spontaneous():  # someone who comes back wants what waits now
            self.feed.read([], self.show_items)

    def _tick(self) -> None:
        if self.isVisible() and not self.feed.is_reading and not self._acting:
            self.feed.read(self.selected, self._refresh)

    def _refresh(self, items: list[Item]) -> None:
        self.show_items([*self.selected, *items])  # the selection may have moved during the read

    def show_items(self, items: list[Item], place: int | None = None) -> None:
        self.items, had_selection = {item.id: item for item in items}, self.list.selected
        self.list.show_cards([self.card(self.items[each]) for each in sorted(self.items, reverse=True)])
        self.side.more.setVisible(self.feed.has_more)
        if self._unreadable:
            self.blank.show_trouble(None)
            self.sheet.trouble.say(None)
        self._unreadable = self._moving = False
        if place is not None or self.items.keys().isdisjoint(had_selection):
            self.list.go_to(place or 0)
        self._present()

    def _take_pick(self) -> None:
        self.sheet.trouble.say(None)
        self._present()

    def _present(self) -> None:
        if selected := self.selected:
            self.present(selected)
        elif self.items:
            self.list.go_to(max(self.list.currentIndex().row(), 0))
        elif self.sheet.isAncestorOf(self.focusWidget() or self):
            self.list.setFocus()
        self._faces.setCurrentWidget(self.sheet if self.items else self.blank)

    def _show_trouble(self, reason: Reason) -> None:
        self._moving, self._unreadable = False, True
        self.blank.show_trouble(str(reason))
        self.sheet.complain(reason)
        self._faces.setCurrentWidget(self.sheet if self.items else self.blank)

    def _show_older(self) -> None:
        self.feed.wanted += max(PAGE, self.feed.wanted // 2)
        self.list.setFocus()
        self.feed.read(self.selected, self._refresh)
