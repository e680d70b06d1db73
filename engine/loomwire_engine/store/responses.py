"""The answer that a run has for the caller of its webhook. It lasts as long as the run."""

from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakKeyDictionary

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from loomwire_engine.store.blobs import batched
from loomwire_engine.store.database import Store
from loomwire_engine.store.packing import Unpacker, ValueView
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.tables import responses, runs
from loomwire_i18n import Reason, Refusal

_ADD = {
    "sqlite": Prepared(sqlite.insert(responses).on_conflict_do_nothing().returning(responses.c.run)),
    "postgresql": Prepared(postgresql.insert(responses).on_conflict_do_nothing().returning(responses.c.run)),
}
_FIND = Prepared(sa.select(responses.c.content).where(responses.c.run == sa.bindparam("the_run")))
_UNANSWERED = sa.select(runs.c.id).where(
    runs.c.id.in_(sa.bindparam("runs", expanding=True)),
    runs.c.ended_at.is_(None),
    ~sa.exists().where(responses.c.run == runs.c.id),
)

Listener = Callable[[int, Any], None]

_listeners = WeakKeyDictionary[Store, list[Listener]]()


def add(connection: sa.Connection, run: int, content: str) -> bool:
    """`content` is the JSON of what `StoredState.keep` gave. A run's first answer stands: says if this is it."""
    return bool(_ADD[connection.dialect.name].run(connection, {"run": run, "content": content}))


def find(connection: sa.Connection, run: int, view: ValueView = ValueView.TRUE) -> dict[str, Any] | None:
    """Raises `Refusal` if this machine cannot read its true values."""
    row = _FIND.first(connection, {"the_run": run})
    if row is None:
        return None
    unpacker = Unpacker(connection, view)
    response: dict[str, Any] = unpacker.unpack(unpacker.load(row[0])).value
    if unpacker.lost:
        raise Refusal(Reason("hidden_value_lost", path="response"))
    return response


def unanswered(connection: sa.Connection, among: Iterable[int]) -> set[int]:
    """The runs that have not answered and still can."""
    return {run for some in batched(among) for run in connection.scalars(_UNANSWERED, {"runs": some})}


def listeners(store: Store) -> list[Listener]:
    """Each is called with a run once this process has committed its answer or its end, and with that answer or None."""
    return _listeners.setdefault(store, [])
