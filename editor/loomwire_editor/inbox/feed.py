"""Keeps a tray's items up to date with the store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal

from loomwire_editor.store_client.hub import Hub
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import PAGE
from loomwire_i18n import Reason, Refusal


class Entry(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def run(self) -> int | None: ...


Item = TypeVar("Item", bound=Entry)


@dataclass(frozen=True)
class Source(Generic[Item]):
    """Its functions run in the background."""

    newest: Callable[[Session, int], list[Item]]
    again: Callable[[Session, Item], Item]  # one that is no longer among them, as it is now

    def read(self, wanted: int, kept: Sequence[Item], session: Session) -> tuple[list[Item], bool]:
        """The newest and the kept ones, and whether there are more."""
        found = self.newest(session, wanted + 1)
        listed = {item.id for item in found[:wanted]}
        others = [self._again(session, item) for item in kept if item.id not in listed]
        return found[:wanted] + others, len(found) > wanted

    def _again(self, session: Session, item: Item) -> Item:
        try:
            return self.again(session, item)
        except Refusal:  # pruned since
            return item


class Feed(QObject, Generic[Item]):
    """Only the latest read is answered."""

    missed = Signal(object)  # Reason

    def __init__(self, hub: Hub, source: Source[Item], parent: QObject) -> None:
        super().__init__(parent)
        self.source, self.wanted = source, PAGE
        self.has_more = self.is_reading = False
        self._hub, self._latest = hub, 0

    def read(self, kept: Sequence[Item], then: Callable[[list[Item]], object]) -> None:
        self._latest, self.is_reading = self._latest + 1, True
        work = partial(self.source.read, self.wanted, kept)
        self._hub.ask(work, partial(self._take, self._latest, then), partial(self._miss, self._latest), self)

    def _take(self, read: int, then: Callable[[list[Item]], object], found: tuple[list[Item], bool]) -> None:
        if read == self._latest:
            self.is_reading, self.has_more = False, found[1]
            then(found[0])

    def _miss(self, read: int, reason: Reason) -> None:
        if read == self._latest:
            self.is_reading = False
            self.missed.emit(reason)
