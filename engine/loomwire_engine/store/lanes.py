"""`limits.concurrent`: the runs of such a flow stand in line, and are not due until there is room for them.

Everything here needs `calls.lock_ties`.
"""

import sqlalchemy as sa

from loomwire_engine.store.queue import NOW_UNLESS_PAUSED
from loomwire_engine.store.tables import waits

_OF_FLOW = waits.c.lane == sa.bindparam("flow")
_FIRST = (
    sa.select(waits.c.run, waits.c.room).where(_OF_FLOW, waits.c.in_line == sa.true()).order_by(waits.c.run).limit(1)
)
_INSIDE = sa.select(sa.func.count()).where(_OF_FLOW, waits.c.in_line == sa.false())


def join(connection: sa.Connection, run: int, flow: str, room: int) -> None:
    connection.execute(
        waits.update().where(waits.c.run == run).values(lane=flow, room=room, in_line=True, wake_at=None)
    )
    let_in(connection, flow)


def let_in(connection: sa.Connection, flow: str) -> None:
    """Oldest first. Each run goes by the limit of its own version."""
    lane = {"flow": flow}
    while (first := connection.execute(_FIRST, lane).first()) and connection.scalar(_INSIDE, lane) < first.room:
        connection.execute(
            waits.update().where(waits.c.run == first.run).values(in_line=False, wake_at=NOW_UNLESS_PAUSED)
        )
