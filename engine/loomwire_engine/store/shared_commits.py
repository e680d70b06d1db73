"""Several writes in one commit, so that they wait for the disk once."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import sqlalchemy as sa

from loomwire_engine.store.database import Store, StoreError

T = TypeVar("T")


def commit_together(
    store: Store,
    writes: Sequence[Callable[[sa.Connection], T]],
    *,
    first: Callable[[sa.Connection], object] | None = None,
    last: Callable[[sa.Connection], object] | None = None,
) -> list[T | Exception]:
    """Gives each write's result, or what it raised. Trouble with the store, or in `first` or `last`, is raised.

    A write that raises leaves nothing behind: the transaction starts over without it. So each must be repeatable.
    That is rare, whereas savepoints would cost every write two more statements. It also starts over after a deadlock,
    since the writes of two such commits may add the same blobs in opposite orders.
    """
    outcomes: dict[int, T | Exception] = {}
    left = list(range(len(writes)))
    while True:
        in_hand = None
        try:
            with store.write() as connection:
                if first:
                    first(connection)
                for in_hand in left:
                    outcomes[in_hand] = writes[in_hand](connection)
                in_hand = None
                if last:
                    last(connection)
        except StoreError as trouble:
            if not trouble.is_deadlock:
                raise
        except Exception as error:
            if in_hand is None:
                raise
            outcomes[in_hand] = error
            left.remove(in_hand)
        else:
            return [outcomes[at] for at in range(len(writes))]
