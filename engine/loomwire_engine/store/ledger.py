"""What each attempt of each step came to. Entries are only ever added."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import sqlalchemy as sa

from loomwire_engine.kinds.base import Failure, LogLevel, LogLine
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.tables import ledger
from loomwire_engine.values import Json
from loomwire_engine.walk import Entry

# What a replay can work out again is recorded up to this many characters, so that a step's cost stays level.
PREVIEW_CHARACTERS = 2000

_ADD = Prepared(ledger.insert())


def rows_for(run: int, entries: Iterable[Entry]) -> list[dict[str, Any]]:
    return [
        {
            "run": run,
            "visit": entry.visit,
            "attempt": entry.attempt,
            "node": entry.node,
            "status": entry.status,
            "started_at": entry.started_at,
            "ended_at": entry.ended_at,
            "details": _details(entry),
        }
        for entry in entries
    ]


def add(connection: sa.Connection, rows: list[dict[str, Any]]) -> None:
    _ADD.run_for_each(connection, rows)


def entries(connection: sa.Connection, run: int, after: int = 0) -> tuple[list[Entry], int]:
    """A run's entries in the order in which they ended, and the `after` that gives only later ones."""
    rows = connection.execute(ledger.select().where(ledger.c.run == run, ledger.c.id > after).order_by(ledger.c.id))
    found = []
    for row in rows:
        after, details = row.id, row.details
        details["rounds"] = tuple(details.get("rounds", ()))
        if "failure" in details:
            details["failure"] = Failure.from_json(details["failure"])
        if "log" in details:
            details["log"] = LogLine(LogLevel(details["log"][0]), details["log"][1])
        times = {"started_at": row.started_at, "ended_at": row.ended_at}
        found.append(Entry(row.visit, row.attempt, row.node, status=row.status, **times, **details))
    return found, after


def _details(entry: Entry) -> dict[str, Any]:
    inputs, result = _Preview(), _Preview()
    details = {
        "rounds": entry.rounds or None,
        "port": entry.port,
        "inputs": inputs.of(entry.inputs) or None,
        "result": entry.result if entry.answered else result.of(entry.result),
        "answered": entry.answered or None,
        "abridged": inputs.abridged or result.abridged or None,
        "failure": entry.failure and entry.failure.to_json(),
        "missing": entry.missing,
        "log": entry.log and list(entry.log),
    }
    return {key: value for key, value in details.items() if value is not None}


class _Preview:
    """The start of a value, found without going through the rest."""

    def __init__(self) -> None:
        self._room = PREVIEW_CHARACTERS
        self.abridged = False

    def of(self, value: Json) -> Json:
        self._room -= 8
        if not isinstance(value, (str, list, dict)):
            return value
        room = max(self._room, 0)
        shown: str | list[Json] | dict[str, Json]
        if isinstance(value, str):
            shown = value[:room]
            self._room -= len(shown)
        elif isinstance(value, list):
            shown = [self.of(item) for item in value[: room // 8] if self._room > 0]
        else:
            shown = {key: self.of(item) for key, item in islice(value.items(), room // 8) if self._room > len(key)}
        self.abridged |= len(shown) < len(value)
        return shown
