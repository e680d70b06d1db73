"""Limits on the size of values and on the work of one expression, checked before either is spent."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, Protocol

from loomwire_engine.values import MAX_NESTING, Json
from loomwire_engine.values.json import JoinedList, ListSegment
from loomwire_i18n import Reason, Refusal

MAX_ITEMS = 5_000_000
# So that the text of the largest file that a flow may read is still one value.
CHARACTERS_PER_ITEM = 24
MAX_WORK = 20_000_000
PREVIEW_WORK = 1_000_000  # for what the window works out while someone types
SHORTEST_JOINED = 32  # items
FULL_SEGMENT = 4096  # in weight


class Namespace(Protocol):
    def __getitem__(self, name: str, /) -> Json: ...


class OutOfWork(Refusal):
    def __init__(self) -> None:
        super().__init__(too_costly(Reason("costly_work")).reason)


class NotBrief(Exception):
    """No failure of the step, which can be taken outside `briefly`."""


_brevity = ContextVar[tuple[int, float] | None]("brevity", default=None)


@contextmanager
def briefly(work: int, until: float) -> Iterator[None]:
    """In here an expression raises `NotBrief` if it needs more `work`, or begins after `until` by `thread_time`."""
    token = _brevity.set((work, until))
    try:
        yield
    finally:
        _brevity.reset(token)


class Budget:
    """One evaluation: what it can see, and how much it may still do."""

    locals: dict[str, Json] = {}  # noqa: RUF012 (those of comprehensions, which replace it and never add to this one)
    changed: list[Json] | None = None  # for an observer: what has gone into the result in another form

    def __init__(self, variables: Namespace, work: int = MAX_WORK) -> None:
        self.variables = variables
        self._left = work
        if brevity := _brevity.get():
            self._left = min(work, brevity[0])
            if time.thread_time() > brevity[1]:
                raise NotBrief

    @cached_property
    def kept(self) -> dict[Hashable, Any]:
        """What is worked out and paid for once, however many items need it."""
        return {}

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise NotBrief if _brevity.get() else OutOfWork

    def read_through(self, value: Json) -> None:
        """Before work that visits every part of a value."""
        self.spend(weigh(value))

    def make_text(self, length: int) -> None:
        check_weight(length // CHARACTERS_PER_ITEM)
        self.spend(length // CHARACTERS_PER_ITEM)

    def make_list(self, length: int) -> None:
        check_weight(length)
        self.spend(length)


def too_costly(detail: Reason) -> Refusal:
    return Refusal(Reason("expression_too_costly", detail=detail))


def check_weight(weight: int) -> None:
    if weight > MAX_ITEMS:
        raise too_costly(Reason("costly_size", limit=MAX_ITEMS))


def weigh(value: Json) -> int:
    """The items in a value, a shared part counted each time and visited once. Refuses one over the limits."""
    if isinstance(value, (list, dict)):
        return _measure(value, {}, MAX_NESTING)[0]
    return 1 + len(value) // CHARACTERS_PER_ITEM if isinstance(value, str) else 1


def _measure(value: list[Json] | dict[str, Json], known: dict[int, tuple[int, int]], room: int) -> tuple[int, int]:
    """Its weight and its depth."""
    found = known.get(id(value))
    if not found and isinstance(value, JoinedList):
        found = sum([each.weight for each in value.segments]), max([each.depth for each in value.segments])
        check_weight(found[0])
    if (found[1] if found else 1) > room:
        raise too_costly(Reason("costly_nesting", limit=MAX_NESTING))
    if found:
        return found
    weight, depth, characters = len(value), 0, 0
    if isinstance(value, dict):
        characters = sum(len(key) for key in value if len(key) > CHARACTERS_PER_ITEM)
    for item in value.values() if isinstance(value, dict) else value:
        if type(item) is str:
            characters += len(item)
        elif type(item) is list or type(item) is dict or type(item) is JoinedList:
            inner = _measure(item, known, room - 1)
            weight, depth = weight + inner[0], max(depth, inner[1])
    weight += characters // CHARACTERS_PER_ITEM
    check_weight(weight)
    known[id(value)] = found = (weight, depth + 1)
    return found


def join_lists(left: list[Json], right: list[Json]) -> list[Json]:
    """Light segments are merged as they double, so there are few, and each item is copied only a few times."""
    if len(left) + len(right) < SHORTEST_JOINED:
        return left + right
    segments = list(_segments(left))
    for last in _segments(right):
        while segments and segments[-1].weight < min(2 * last.weight, FULL_SEGMENT) and last.weight < FULL_SEGMENT:
            before = segments.pop()
            last = ListSegment(before.items + last.items, before.weight + last.weight, max(before.depth, last.depth))
        segments.append(last)
    joined = JoinedList(left)
    joined += right
    joined.segments = tuple(segments)
    return joined


def _segments(items: list[Json]) -> tuple[ListSegment, ...]:
    if isinstance(items, JoinedList):
        return items.segments
    return (ListSegment(items, *_measure(items, {}, MAX_NESTING)),) if items else ()
