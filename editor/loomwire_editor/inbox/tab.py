"""What the Inbox's tabs have in common: loading their items, listing them, and acting on the selected ones."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from loomwire_editor.inbox.card_list import InboxCard, InboxCardList
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Button, ButtonLook, Caption, Label
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import chain_focus, focus_first
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import PAGE
from loomwire_i18n import Reason, Refusal, tr

_WIDEST = 860
_SIDE_WIDTH = 400
_MARGIN = 28
_MOST_NAMED = 5
_MOST_SELECTED = 100_000
_POLL_SECONDS_PER_THOUSAND = 1  # a list of thousands is read again less often, or the window would stutter


class InboxItem(Protocol):
    """An approval, a failed event or a notice."""

    @property
    def id(self) -> int: ...

    @property
    def run(self) -> int | None: ...


Item = TypeVar("Item", bound=InboxItem)


@dataclass(frozen=True)
class ItemSource(Generic[Item]):
    """How a tab's items are read from the store. Its functions run in the background."""

    newest: Callable[[Session, int], list[Item]]
    reload: Callable[[Session, Item], Item]  # one that is no longer among them, as it is now

    def read(self, wanted: int, kept: Sequence[Item], session: Session) -> tuple[list[Item], bool]:
        """The newest and the kept ones, and whether there are more."""
        found = self.newest(session, wanted + 1)
        listed = {item.id for item in found[:wanted]}
        others = [self._reload(session, item) for item in kept if item.id not in listed]
        return found[:wanted] + others, len(found) > wanted

    def _reload(self, session: Session, item: Item) -> Item:
        try:
            return self.reload(session, item)
        except Refusal:  # pruned since
            return item


class ItemLoader(QObject, Generic[Item]):
    """Reads a tab's items in the background. Only the latest read is answered."""

    read_failed = Signal(object)  # Reason

    def __init__(self, client: StoreClient, source: ItemSource[Item], parent: QObject) -> None:
        super().__init__(parent)
        self.source, self.wanted = source, PAGE
        self.has_more = self.is_reading = False
        self._client, self._latest = client, 0

    def read(self, kept: Sequence[Item], then: Callable[[list[Item]], object]) -> None:
        self._latest, self.is_reading = self._latest + 1, True
        work = partial(self.source.read, self.wanted, kept)
        self._client.request(work, partial(self._take, self._latest, then), partial(self._miss, self._latest), self)

    def _take(self, read: int, then: Callable[[list[Item]], object], found: tuple[list[Item], bool]) -> None:
        if read == self._latest:
            self.is_reading, self.has_more = False, found[1]
            then(found[0])

    def _miss(self, read: int, reason: Reason) -> None:
        if read == self._latest:
            self.is_reading = False
            self.read_failed.emit(reason)


class ListPane(QFrame):
    """The left side of a tab: filters, the list, and a button for older items."""

    def __init__(self, cards: QWidget) -> None:
        super().__init__()
        self.setObjectName("inbox_side")
        self.setFixedWidth(_SIDE_WIDTH)
        self.head, self.more = QHBoxLayout(), Button(tr("inbox.older"), "flat", "chevron-down")
        self.selecting = QHBoxLayout()
        for row in (self.head, self.selecting):
            row.setContentsMargins(8, 0, 8, 0)
        column = QVBoxLayout(self)
        set_margins(column, 0, 10, 1, 6)
        column.addLayout(self.head)
        column.addLayout(self.selecting)
        column.addWidget(cards, 1)
        column.addWidget(self.more, 0, Qt.AlignmentFlag.AlignHCenter)
        self.more.hide()


class DetailPane(QWidget):
    """The right side of a tab: `body` scrolls, and `footer` with its buttons stays in reach."""

    def __init__(self) -> None:
        super().__init__()
        self.page, self.footer = QWidget(), QFrame()
        self.footer.setObjectName("inbox_footer")
        self.body, self.foot = _column(self.page, 24), _column(self.footer, 14)
        self.body.setSpacing(16)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.scroller = FormScrollArea()
        self.scroller.setAccessibleName(tr("column.details"))
        self.scroller.setWidget(self.page)
        # Stacked until the width is known, or they would widen the window.
        self.trouble, self.buttons = Caption(look="danger"), QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self.trouble.setObjectName("trouble")
        self.foot.addWidget(self.trouble)
        self.foot.addLayout(self.buttons)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.scroller, 1)
        column.addWidget(self.footer)

    def add_button(
        self, name: str, text: str, pressed: Callable[[], object], look: ButtonLook = "plain", glyph: str | None = None
    ) -> Button:
        button = Button(text, look, glyph)
        button.setObjectName(name)
        button.clicked.connect(pressed)
        self.buttons.addWidget(button)
        return button

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Buttons that do not fit side by side go one below the other."""
        widths = [each.sizeHint().width() + self.buttons.spacing() for each in self.footer.findChildren(Button)]
        fit = sum(widths) <= min(self.width() - 2 * _MARGIN, _WIDEST)
        self.buttons.setDirection(QBoxLayout.Direction.LeftToRight if fit else QBoxLayout.Direction.TopToBottom)

    def enter(self) -> None:
        if self.isVisible():
            focus_first(self.footer)

    def complain(self, reason: Reason) -> None:
        self.trouble.say(str(reason))


def _column(host: QWidget, margin: int) -> QVBoxLayout:
    """Not wider than reads well."""
    inner, row = QWidget(maximumWidth=_WIDEST), QHBoxLayout(host)
    row.setContentsMargins(_MARGIN, margin, _MARGIN, margin)
    row.addWidget(inner, 1)
    row.addStretch()
    column = QVBoxLayout(inner)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(10)
    return column


class EmptyState(QWidget):
    """Stands in for the detail pane while the list is empty, and says what will be there."""

    def __init__(self, glyph: str, title: str, hint: str) -> None:
        super().__init__()
        self._glyph, self._hint = glyph, hint
        self.title, self.text = Label(title, "lead"), Label(hint, "muted", wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(60, 0, 60, 0)
        column.addStretch()
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            column.addWidget(label)
        column.addStretch()

    def show_trouble(self, trouble: str | None) -> None:
        self.title.setVisible(not trouble)
        self.text.setText(trouble or self._hint)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.title.isVisible():
            with QPainter(self) as painter:
                icon(self._glyph, theme().wire).paint(painter, self.width() // 2 - 24, self.title.y() - 60, 48, 48)


class InboxTab(QWidget, Generic[Item]):
    """A live list of items beside the details of the selected ones. Subclasses fill both.

    What someone else deals with while it is selected stays in view, so that no button changes its meaning.
    """

    run_requested = Signal(object)
    handled = Signal(str)  # says what was done

    def __init__(self, client: StoreClient, name: str, source: ItemSource[Item], empty_state: EmptyState) -> None:
        super().__init__()
        self.client, self.loader, self.empty_state = client, ItemLoader(client, source, self), empty_state
        self.items: dict[int, Item] = {}
        self._acting = self._moving = self._unreadable = False
        self._selectors: list[Button] = []
        self._next_poll = 0.0
        self.list, self.detail_pane = InboxCardList(name), DetailPane()
        self.list_pane, self._stack = ListPane(self.list), QStackedWidget()
        self._stack.addWidget(QWidget())  # until the first read, nobody knows that it is empty
        self._stack.addWidget(empty_state)
        self._stack.addWidget(self.detail_pane)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.list_pane)
        row.addWidget(self._stack, 1)
        self.list_pane.more.clicked.connect(self._show_older)
        self.list.picked.connect(self._take_pick)
        self.list.entered.connect(self.detail_pane.enter)
        self.loader.read_failed.connect(self._show_trouble)
        client.polled.connect(self._tick)
        client.state_changed.connect(self._tick)
        client.store_changed.connect(self.start_over)

    @property
    def selected(self) -> list[Item]:
        return [self.items[each] for each in self.list.selected]

    def card(self, item: Item) -> InboxCard:
        raise NotImplementedError

    def show_details(self, items: list[Item]) -> None:
        """Fills the detail pane. It is called at every refresh."""
        raise NotImplementedError

    def allow_several(self, similarity: Callable[[Item], Hashable], explanation: str) -> None:
        """Lets several be selected, with buttons for all of them and for those with the same `similarity`."""

        def select_alike() -> None:
            chosen = set(map(similarity, self.selected))
            self._select(lambda item: similarity(item) in chosen)

        self.list.setSelectionMode(self.list.SelectionMode.ExtendedSelection)
        every = Button(tr("inbox.select_all"), "flat", "checkbox-multiple-marked-outline")
        alike = Button(tr("inbox.select_alike"), "flat", "filter-outline")
        alike.setToolTip(explanation)
        every.clicked.connect(lambda: self._select(lambda _: True))
        alike.clicked.connect(select_alike)
        for name, button in (("select_all", every), ("select_alike", alike)):
            button.setObjectName(name)
            self.list_pane.selecting.addWidget(button)
            self._selectors.append(button)
        self.list_pane.selecting.addStretch()

    def _select(self, is_meant: Callable[[Item], bool]) -> None:
        """Also those on pages that are not shown yet."""

        def select(items: list[Item]) -> None:
            self.show_items(items)
            self.list.select({item.id for item in items if is_meant(item)})

        self.loader.wanted = max(self.loader.wanted, _MOST_SELECTED)
        self.loader.read([], select)

    def start_over(self) -> None:
        self.loader.wanted = PAGE
        self.show_items([])
        self.loader.read([], self.show_items)

    def go_to(self, wanted: Item) -> None:
        """However far down the list it is."""
        self.loader.read([wanted], lambda items: self.show_items(items, sum(item.id > wanted.id for item in items)))

    def act(
        self, work: Callable[[Session], object], outcome: str, refused: Callable[[Reason], object] | None = None
    ) -> None:
        """Deals with what is selected, and then moves on to the next."""

        def failed(reason: Reason) -> None:
            self._acting = False
            (refused or self.detail_pane.complain)(reason)

        if not (self._acting or self._moving):
            self._acting, done = True, partial(self.move_on, outcome, self.selected)
            self.detail_pane.trouble.say(None)
            self.client.request(work, lambda _: done(), failed, self)

    def move_on(self, outcome: str, handled: list[Item]) -> None:
        def show(items: list[Item]) -> None:
            if self.list.selected == [item.id for item in handled]:
                self.show_items(items, sum(item.id > handled[0].id for item in items))
            else:
                self._refresh(items)

        self._acting, self._moving = False, True
        self.loader.read([], show)
        self.client.refresh()
        if outcome:
            titles = "; ".join(self.card(item).title for item in handled[:_MOST_NAMED])
            titles += "; …" * (len(handled) > _MOST_NAMED)
            self.handled.emit(tr("inbox.dealt_with", deed=outcome, titles=titles))

    def open_run(self) -> None:
        self.run_requested.emit(self.selected[0].run)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        for part in (self.detail_pane.footer, self.detail_pane.page, self.detail_pane.scroller, self.list_pane):
            chain_focus(self, part)
        if not event.spontaneous():  # someone who comes back wants what waits now
            self.loader.read([], self.show_items)

    def _tick(self) -> None:
        if self.isVisible() and not self.loader.is_reading and not self._acting and monotonic() >= self._next_poll:
            self.loader.read(self.selected, self._refresh)

    def _refresh(self, items: list[Item]) -> None:
        self.show_items([*self.selected, *items])  # the selection may have moved during the read

    def show_items(self, items: list[Item], place: int | None = None) -> None:
        self.items, had_selection = {item.id: item for item in items}, self.list.selected
        self.list.show_cards([self.card(self.items[each]) for each in sorted(self.items, reverse=True)])
        self.list_pane.more.setVisible(self.loader.has_more)
        for button in self._selectors:
            button.setEnabled(bool(items))
        if self._unreadable:
            self.empty_state.show_trouble(None)
            self.detail_pane.trouble.say(None)
        self._unreadable = self._moving = False
        self._next_poll = monotonic() + (len(self.items) // 1000) * _POLL_SECONDS_PER_THOUSAND
        if place is not None or self.items.keys().isdisjoint(had_selection):
            self.list.go_to(place or 0)
        self._present()

    def _take_pick(self) -> None:
        self.detail_pane.trouble.say(None)
        self._present()

    def _present(self) -> None:
        if selected := self.selected:
            self.show_details(selected)
        elif self.items:
            self.list.go_to(max(self.list.currentIndex().row(), 0))
        elif self.detail_pane.isAncestorOf(self.focusWidget() or self):
            self.list.setFocus()
        self._stack.setCurrentWidget(self.detail_pane if self.items else self.empty_state)

    def _show_trouble(self, reason: Reason) -> None:
        self._moving, self._unreadable = False, True
        self.empty_state.show_trouble(str(reason))
        self.detail_pane.complain(reason)
        self._stack.setCurrentWidget(self.detail_pane if self.items else self.empty_state)

    def _show_older(self) -> None:
        self.loader.wanted += max(PAGE, self.loader.wanted // 2)
        self.list.setFocus()
        self.loader.read(self.selected, self._refresh)
