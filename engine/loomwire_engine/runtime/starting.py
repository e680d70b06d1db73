"""Puts a run on the queue, in the transaction of whoever starts it: a person, a trigger or a call."""

import sqlalchemy as sa

from loomwire_engine.expressions import weigh
from loomwire_engine.store import queue, runs
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.shelf import Shelf
from loomwire_engine.store.versions import Version
from loomwire_engine.values import Json, format_iso
from loomwire_engine.walk import begin
from loomwire_i18n import Reason, Refusal


def admitted(version: Version, given: Json) -> Json:
    """The run's `input`. Raises `Refusal` if the flow does not take it."""
    try:
        weigh(given)
    except Refusal as refusal:
        raise Refusal(Reason("input_invalid", detail=refusal.reason)) from None
    return version.program.trigger_config.admit(given)


def start_run(connection: sa.Connection, version: Version, given: Json, *, pool: str, starter: str) -> RunRow:
    """Input that the flow does not take is refused before anything is written."""
    given = admitted(version, given)
    run = runs.add(connection, version.name, version.id, pool, starter, version.author)
    facts: dict[str, Json] = {"id": run.id, "flow": run.flow, "started_at": format_iso(run.started_at)}
    shelf = Shelf().holding(begin(version.program, given, facts))
    shelf.write(connection, run.id)
    queue.enqueue(connection, run.id, pool, shelf.continuation)
    return run
