"""The base classes of the pages of Settings: a plain page, and those with a live table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from loomwire_editor.forms.request_dialog import RequestDialog
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Button, ButtonLook, Caption, Label, restyle
from loomwire_editor.widgets.dialogs import DialogOption, ask
from loomwire_editor.widgets.direction import isolate_cells
from loomwire_editor.widgets.item_views import paint_placeholder
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import PAGE
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, tr

Item = TypeVar("Item")
_WIDEST_COLUMN = 240


class SettingsPage(QWidget):
    def __init__(self, client: StoreClient, title: str, purpose: str = "") -> None:
        super().__init__()
        self.client, self.title = client, title
        self.setAccessibleName(title)
        self.message, self.body = Caption(), QVBoxLayout()
        self.message.setObjectName("message")
        self.body.setSpacing(14)
        column = QVBoxLayout(self)
        column.setContentsMargins(28, 22, 28, 8)
        column.addWidget(Label(title, "title"))
        column.addWidget(Caption(purpose, "muted"))
        column.addSpacing(8)
        column.addLayout(self.body, 1)
        column.addWidget(self.message)

    def say(self, text: str | None) -> None:
        restyle(self.message, "look", "plain")
        self.message.say(text)

    def complain(self, reason: Reason) -> None:
        restyle(self.message, "look", "danger")
        self.message.say(str(reason))


def add_button(row: QHBoxLayout, name: str, text: str, pressed: Callable[[], object], look: ButtonLook) -> Button:
    button = Button(text, look)
    button.setObjectName(name)
    button.setAutoDefault(False)
    button.clicked.connect(pressed)
    row.addWidget(button)
    return button


class KeyedTable(QTreeWidget):
    """A table whose rows have keys. It keeps its selection when they change."""

    def __init__(self, name: str, headings: Sequence[str], empty: str) -> None:
        super().__init__()
        isolate_cells(self)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.rows: dict[str, Sequence[str]] = {}
        self.empty = empty
        self.setProperty("look", "table")
        self.setAccessibleName(name)
        self.setHeaderLabels(list(headings))

    @property
    def key(self) -> str | None:
        item = self.currentItem()
        return str(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def show_rows(self, rows: Mapping[str, Sequence[str]], *, to_new: bool = False) -> None:
        """With `to_new`, the selection goes to a row that was not there before."""
        if rows == self.rows:
            return
        key = next((each for each in rows if to_new and each not in self.rows), self.key)
        scrolled, self.rows = self.verticalScrollBar().value(), dict(rows)
        self.clear()
        for each, cells in rows.items():
            item = QTreeWidgetItem(self, [one_line(cell, 1000) for cell in cells])
            item.setData(0, Qt.ItemDataRole.UserRole, each)
            if each == key or self.currentItem() is None:
                self.setCurrentItem(item)
        for column in range(self.columnCount() - 1):
            width = max(self.sizeHintForColumn(column), self.header().sectionSizeHint(column)) + 10
            self.setColumnWidth(column, min(width, _WIDEST_COLUMN))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if to_new:
            self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            paint_placeholder(self, self.empty, centred=True)


class TablePage(SettingsPage, Generic[Item]):
    """A live table of what the store holds, with buttons under it."""

    def __init__(self, client: StoreClient, title: str, purpose: str, headings: Sequence[str], empty: str) -> None:
        super().__init__(client, title, purpose)
        self.items: Mapping[str, Item] = {}
        self.table, self.buttons = KeyedTable(title, headings, empty), QHBoxLayout()
        self.body.addWidget(self.table, 1)
        self.body.addLayout(self.buttons)
        self._needing_row: list[Button] = []
        self._unanswered, self._unread, self._saved = 0, False, False
        self.table.currentItemChanged.connect(self.follow_selection)
        client.polled.connect(self._tick)
        client.store_changed.connect(self._forget)

    def reader(self) -> Callable[[Session], Mapping[str, Item]]:
        raise NotImplementedError

    def cells(self, key: str, item: Item) -> Sequence[str]:
        raise NotImplementedError

    def add_button(self, name: str, text: str, pressed: Callable[[], object], look: ButtonLook = "plain") -> Button:
        return add_button(self.buttons, name, text, pressed, look)

    def add_row_button(self, name: str, text: str, pressed: Callable[[str], object], look: ButtonLook) -> Button:
        """`pressed` gets the key of the selected row."""
        button = self.add_button(name, text, lambda: self.table.key and pressed(self.table.key), look)
        button.setEnabled(False)
        self._needing_row.append(button)
        return button

    def follow_selection(self) -> None:
        for button in self._needing_row:
            button.setEnabled(bool(self.items))

    def refresh(self) -> None:
        self._unanswered += 1
        self.client.request(self.reader(), self._take, self._miss, self)

    def open_form(self, dialog: RequestDialog) -> None:
        self.say(None)
        dialog.accepted.connect(self._show_saved)
        dialog.open()

    def confirm(self, question: str, why: str, verb: str, work: Callable[[Session], Any]) -> None:
        def go_ahead() -> None:
            self.say(None)
            self.client.request(work, None, self.complain, self)
            self.refresh()

        ask(
            self,
            question,
            why,
            [DialogOption(tr("button.cancel"), look="primary"), DialogOption(verb, go_ahead, "danger")],
        )

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _show_saved(self) -> None:
        self._saved = True
        self.refresh()

    def _tick(self) -> None:
        if self.isVisible() and not self._unanswered:
            self.refresh()

    def _forget(self) -> None:
        self._show({})

    def _take(self, items: Mapping[str, Item]) -> None:
        self._unanswered -= 1
        if self._unread:
            self._unread = False
            self.say(None)
        self._show(items)

    def _miss(self, reason: Reason) -> None:
        self._unanswered, self._unread = self._unanswered - 1, True
        self.complain(reason)

    def _show(self, items: Mapping[str, Item]) -> None:
        self.items = items
        self.table.show_rows({key: self.cells(key, item) for key, item in items.items()}, to_new=self._saved)
        self._saved = False
        self.follow_selection()


class GrowingTablePage(TablePage[Item]):
    """A table of the newest items, with a button for older ones. Its `reader` reads as many as are `wanted`."""

    def __init__(self, client: StoreClient, title: str, purpose: str, headings: Sequence[str], empty: str) -> None:
        super().__init__(client, title, purpose, headings, empty)
        self.wanted = PAGE
        self._older = self.add_button("older", tr("inbox.older"), self._show_older)
        self._older.setEnabled(False)
        self.buttons.addStretch()

    def follow_selection(self) -> None:
        super().follow_selection()
        self._older.setEnabled(len(self.items) == self.wanted)

    def _show_older(self) -> None:
        self.wanted += max(PAGE, self.wanted // 2)
        self.table.setFocus()
        self.refresh()
