"""What `Prepared` saves on SQLite: the same work with it, and with every statement going through SQLAlchemy."""

from contextlib import nullcontext
from unittest.mock import patch

from loomwire_engine.store.prepared import Prepared
from tests.benchmarks import work
from tests.benchmarks.measuring import Row, duration, median

TURNS = 3


def _through_sqlalchemy():
    def run(prepared, connection, values):
        result = connection.execute(prepared.statement, values)
        return result.all() if result.returns_rows else []

    def run_for_each(prepared, connection, rows):
        if rows:
            connection.execute(prepared.statement, rows)

    return patch.multiple(Prepared, run=run, run_for_each=run_for_each)


def rows():
    costs = {nullcontext: [], _through_sqlalchemy: []}
    with work.new_session() as session:
        for _ in range(TURNS + 1):  # the first warms up
            for way, passes in costs.items():
                with way():
                    passes.append(work.pause_and_resume(session))
    prepared, plain = (median(passes[1:]).cpu for passes in costs.values())
    peer = f"With every statement through SQLAlchemy: {duration(plain)}"
    yield Row(
        "CPU time for a run that is paused and resumed", duration(prepared), peer, plain / prepared, at_least=1.25
    )
