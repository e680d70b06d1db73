"""What `Prepared` saves on SQLite: the same work with it, and with every statement going through SQLAlchemy."""

from contextlib import nullcontext
from functools import partial
from unittest.mock import patch

from loomwire_engine.store.prepared import Prepared
from tests.benchmarks import work
from tests.benchmarks.measuring import markdown, median

TURNS = 7
CASES = {
    "A run that is paused and resumed": work.pause_and_resume,
    "A step with an effect": partial(work.go_over_rows, name="reading", count=500),
    "A recorded step": work.count_recorded,
}


def _through_sqlalchemy():
    def run(prepared, connection, values):
        result = connection.execute(prepared.statement, values)
        return result.all() if result.returns_rows else []

    def run_for_each(prepared, connection, rows):
        if rows:
            connection.execute(prepared.statement, rows)

    return patch.multiple(Prepared, run=run, run_for_each=run_for_each)


def _compare(one_pass):
    costs = {nullcontext: [], _through_sqlalchemy: []}
    with work.new_session() as session:
        for _ in range(TURNS + 1):  # the first warms up
            for way, passes in costs.items():
                with way():
                    passes.append(one_pass(session))
    prepared, plain = (median(passes[1:]).cpu for passes in costs.values())
    return f"{prepared * 1e6:,.0f} µs", f"{plain * 1e6:,.0f} µs", f"{plain / prepared:.2f}×"


def table():
    heading = "CPU time on SQLite", "Prepared", "Through SQLAlchemy", "Ratio"
    return markdown(heading, *((title, *_compare(one_pass)) for title, one_pass in CASES.items()))


if __name__ == "__main__":
    print(table())
