"""Keeps a run's large values apart from its continuation, so that each is written once and then referred to."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from loomwire_engine.store.tables import kept_values
from loomwire_engine.values import Json, load_json, stored_json
from loomwire_engine.walk import State
from loomwire_engine.walk.continuation import state_from_json, state_to_json
from loomwire_i18n import Reason, Refusal

LARGEST_INLINE = 1000  # characters of JSON
SHORT_TEXT = 80  # stays under that however it is escaped
RECENT_CHARACTERS = 32_000_000


class RecentValues:
    """Spares a loop with a wait in its body from reading its whole list again in every round."""

    def __init__(self) -> None:
        self._values: OrderedDict[str, tuple[Json, int]] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, digest: str) -> Json:
        with self._lock:
            if digest not in self._values:
                return None
            self._values.move_to_end(digest)
            return self._values[digest][0]

    def put(self, digest: str, value: Json, size: int) -> None:
        with self._lock:
            if digest not in self._values:
                self._values[digest] = (value, size)
                self._size += size
            while self._size > RECENT_CHARACTERS:
                self._size -= self._values.popitem(last=False)[1][1]


_recent = RecentValues()


@dataclass
class Shelf:
    """A continuation, and the values that it refers to. Values never change in place, so identity finds them."""

    continuation: str = ""
    _digests: dict[int, tuple[str, Json]] = field(default_factory=dict)
    _small: dict[int, Json] = field(default_factory=dict)  # measured, and found to fit in the continuation
    _added: dict[str, str] = field(default_factory=dict)
    _dropped: set[str] = field(default_factory=set)

    def holding(self, state: State) -> "Shelf":
        """The shelf for a later state. It counts only once its `write` is committed."""
        later, stored = Shelf(), self._stored()

        def keep(value: Json) -> Any:
            if not isinstance(value, (list, dict, str)) or (isinstance(value, str) and len(value) <= SHORT_TEXT):
                return [value]
            if id(value) in self._small:
                later._small[id(value)] = value
                return [value]
            known = later._digests.get(id(value)) or self._digests.get(id(value))
            if known is None:
                body = stored_json(value)
                if len(body) <= LARGEST_INLINE:
                    later._small[id(value)] = value
                    return [value]
                known = (sha256(body.encode()).hexdigest()[:32], value)
                if known[0] not in stored:
                    later._added[known[0]] = body
            later._digests[id(value)] = known
            return known[0]

        later.continuation = stored_json(state_to_json(state, keep))
        later._dropped = stored - later._stored()
        return later

    def write(self, connection: sa.Connection, run: int) -> None:
        if self._added:
            rows = [{"run": run, "digest": digest, "body": body} for digest, body in self._added.items()]
            connection.execute(kept_values.insert(), rows)
        if self._dropped:
            connection.execute(
                kept_values.delete().where(kept_values.c.run == run, kept_values.c.digest.in_(self._dropped))
            )

    def _stored(self) -> set[str]:
        return {digest for digest, _ in self._digests.values()}


def unpack(connection: sa.Connection, run: int, continuation: str) -> tuple[State, Shelf]:
    """Raises `Refusal` if the continuation cannot be read."""
    shelf = Shelf(continuation)

    def fetch(kept: Any) -> Json:
        value: Json = kept[0] if isinstance(kept, list) else _recent.get(kept)
        if isinstance(kept, str):
            if value is None:
                query = sa.select(kept_values.c.body).where(kept_values.c.run == run, kept_values.c.digest == kept)
                body = connection.execute(query).scalar_one()
                _recent.put(kept, value := load_json(body), len(body))
            shelf._digests[id(value)] = (kept, value)
        return value

    try:
        return state_from_json(load_json(continuation), fetch), shelf
    except (ValueError, LookupError, TypeError, sa.exc.NoResultFound):
        raise Refusal(Reason("continuation_damaged")) from None
