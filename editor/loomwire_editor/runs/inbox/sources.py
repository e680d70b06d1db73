"""What the trays read from the store. All of it runs in the background."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from loomwire_engine.runtime import Session
from loomwire_i18n import Refusal


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Numbered)


@dataclass(frozen=True)
class Source(Generic[Item]):
    newest: Callable[[Session, int], list[Item]]
    again: Callable[[Session, Item], Item]  # one that is no longer among them, as it is now


@dataclass(frozen=True)
class Listing(Generic[Item]):
    items: list[Item]
    has_more: bool


def read_listing(source: Source[Item], wanted: int, selected: Sequence[Item], session: Session) -> Listing[Item]:
    """The newest, and those that are selected."""
    found = source.newest(session, wanted + 1)
    listed = {item.id for item in found[:wanted]}
    kept = [_again(source, session, item) for item in selected if item.id not in listed]
    return Listing(found[:wanted] + kept, len(found) > wanted)


def _again(source: Source[Item], session: Session, item: Item) -> Item:
    try:
        return source.again(session, item)
    except Refusal:  # pruned since
        return item
