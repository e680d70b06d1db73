"""What flows remember between runs: one memory's keys, what the chosen key holds, and the buttons that clear them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSizePolicy

from loomwire_editor.settings.page import GrowingTablePage
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.value_viewer.json_tree import JsonTree, summarize
from loomwire_editor.widgets.basic import tooltip
from loomwire_editor.widgets.forms import named
from loomwire_engine.runtime import Session
from loomwire_engine.runtime.memories import MemoryEntry, owner_text
from loomwire_engine.store.memory import MemoryOwner
from loomwire_engine.store.statuses import PAGE
from loomwire_engine.values.text import one_line
from loomwire_i18n import Refusal, format_instant, tr

_LATEST_ITEMS = 100


class MemoryPage(GrowingTablePage[MemoryEntry]):
    def __init__(self, client: StoreClient) -> None:
        headings = tr("column.key"), tr("memory.holds"), tr("memory.changed"), tr("memory.expires")
        super().__init__(client, tr("memory.title"), tr("memory.purpose"), headings, tr("memory.none"))
        self._owners: list[MemoryOwner] = []
        self._preferred: MemoryOwner | None = None
        self._detailed: MemoryEntry | None = None
        self._flows = named(QComboBox(), "memory_flow", tr("column.flow"))
        self._flows.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._find = named(QLineEdit(placeholderText=tr("memory.find")), "memory_key", tr("memory.find"))
        self._contents = named(JsonTree(tr("memory.holds")), "memory_contents", tr("memory.holds"))
        self._contents.hide()
        for tree in (self.table, self._contents):  # or the buttons would be scrolled out of sight
            tree.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            tree.setMinimumHeight(100)
        self.body.insertLayout(0, choosers := QHBoxLayout())
        choosers.addWidget(self._flows, 3)
        choosers.addWidget(self._find, 2)
        self.body.insertWidget(2, self._contents, 1)
        self.setTabOrder(self._flows, self._find)
        self.setTabOrder(self._find, self.table)
        self.setTabOrder(self.table, self._contents)
        self.add_row_button("clear_key", tr("memory.clear_key"), self._clear_key, "danger")
        self.add_row_button("clear_memory", tr("memory.clear_all"), self._clear_all, "danger")
        self._flows.activated.connect(self._choose)
        self._find.textEdited.connect(self._look_again)
        self._show_owners([])

    @property
    def _owner(self) -> MemoryOwner | None:
        return self._owners[self._flows.currentIndex()] if self._owners else None

    def prefer(self, owner: MemoryOwner) -> None:
        """Opens on this memory, or if it is empty, on that of the published flow of its name."""
        self._preferred = owner

    def refresh(self) -> None:
        self.client.request(lambda session: session.memory.owners(), self._show_owners, self.complain, self)
        super().refresh()

    def reader(self) -> Callable[[Session], dict[str, MemoryEntry]]:
        return partial(_read, self._owner, self._find.text(), self.wanted)

    def cells(self, key: str, item: MemoryEntry) -> Sequence[str]:
        held = one_line(summarize(item.value), 22) if item.seen is None else item.seen_text
        return item.key, held, format_instant(item.used_at), format_instant(item.expires_at) if item.expires_at else ""

    def follow_selection(self) -> None:
        super().follow_selection()
        owner, entry = self._owner, self.items.get(self.table.key or "")
        self._contents.setVisible(entry is not None)
        if owner and entry and entry != self._detailed:
            self._detailed = entry
            self.client.request(partial(_entry, owner, entry.id), self._show_contents, self.complain, self)

    def _show_contents(self, entry: MemoryEntry | None) -> None:
        if entry and entry.seen is None:
            self._contents.show_values({entry.key: entry.value}, unfolded=True)
        elif entry:
            self._contents.show_values({tr("memory.latest"): [each.id for each in entry.latest]}, unfolded=True)

    def _show_owners(self, owners: list[MemoryOwner]) -> None:
        before, preferred, self._preferred = self._owner, self._preferred, None
        wanted = [before] if preferred is None else [preferred, MemoryOwner(preferred.flow)]
        chosen = next((each for each in wanted if each in owners), wanted[0])
        # An emptied one stays chosen, so that "Clear all" never comes to stand for another flow's.
        listed = owners if chosen is None or chosen in owners else [*owners, chosen]
        if listed != self._owners:
            self._owners = listed
            self._flows.clear()
            self._flows.addItems([_short_text(each) for each in listed])
        self._flows.setCurrentIndex(listed.index(chosen) if chosen else 0)
        for control in (self._flows, self._find):
            control.setEnabled(bool(listed))
        if self._owner != before:
            self._choose()

    def _choose(self) -> None:
        self._flows.setToolTip(tooltip(owner_text(self._owner) if self._owner else ""))
        self._find.clear()
        self._forget()
        self._look_again()

    def _look_again(self) -> None:
        self.wanted, self.table.empty = PAGE, tr("memory.no_such_key") if self._find.text() else tr("memory.empty")
        self.table.viewport().update()
        super().refresh()

    def _clear_key(self, key: str) -> None:
        entry = self.items[key]
        question = tr("memory.clear_key_question", key=one_line(entry.key, 60))
        self._confirm_clearing(question, tr("memory.clear_key"), entry.id)

    def _clear_all(self, key: str) -> None:
        if owner := self._owner:
            self._confirm_clearing(tr("memory.clear_all_question", flow=owner.flow), tr("memory.clear_all"), None)

    def _confirm_clearing(self, question: str, verb: str, key: int | None) -> None:
        if owner := self._owner:
            why = f"{owner_text(owner)}\n\n{tr('memory.clear_why')}"
            self.confirm(question, why, verb, lambda session: session.memory.clear(owner, key))


def _short_text(owner: MemoryOwner) -> str:
    """The end of a path tells more than its start."""
    file = owner.file and str(
        PurePath("…", *parts[-2:]) if len(parts := PurePath(owner.file).parts) > 3 else owner.file
    )
    return one_line(owner_text(owner._replace(file=file)))


def _read(owner: MemoryOwner | None, key: str, limit: int, session: Session) -> dict[str, MemoryEntry]:
    found: list[MemoryEntry] = []
    if owner:
        found = list(filter(None, [_entry(owner, key, session)])) if key else session.memory.page(owner, limit)
    return {str(entry.id): entry for entry in found}


def _entry(owner: MemoryOwner, key: str | int, session: Session) -> MemoryEntry | None:
    try:
        return session.memory.get(owner, key, _LATEST_ITEMS)
    except Refusal as refusal:
        if refusal.reason.code != "memory_key_unknown":
            raise
    return None
