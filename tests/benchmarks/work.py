"""The work that the engine is measured on. Each piece gives its cost, and is checked after the clock has stopped."""

import os
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from loomwire_engine.debug import Debugger, StopReason, goals
from loomwire_engine.runtime import Session
from loomwire_engine.store import schema
from loomwire_engine.store.database import Store
from loomwire_engine.store.statuses import Right
from tests.benchmarks.measuring import timed
from tests.flows import flow, node
from tests.stores import PASSWORD, sql

ROUNDS, STEPS, RUNS = 100, 400, 200  # as in the peer's script
FINAL = {"a": ROUNDS - 1, "b": ROUNDS, "c": ROUNDS + 1, "i": ROUNDS}
SMALL_FILE = "small.txt"


def assign(id, inside=None, /, **values):
    return node(id, "set", inside=inside, values=values)


def over_rows(paths, *body, **settings):
    each = node("each", "foreach", items="input.rows", as_="row", **settings)
    return flow(f"start > each:body > {paths}", each, *body, limits={"rounds": 10_000, "visits": 100_000})


COUNTING = flow(
    "start > zero > loop:body > s1 > s2 > s3 > s4",
    assign("zero", i=0),
    node("loop", "repeat", until=f"i == {ROUNDS}"),
    assign("s1", "loop", a="{{ i }}"),
    assign("s2", "loop", b="{{ a + 1 }}"),
    assign("s3", "loop", c="{{ b + 1 }}"),
    assign("s4", "loop", i="{{ i + 1 }}"),
)
FLOWS = {
    "counting": COUNTING,
    "asking": flow(
        "start > s1 > ask:approved > s2",
        assign("s1", a=1),
        node("ask", "approval", title="ok?"),
        assign("s2", b="{{ a + 1 }}"),
    ),
    "reading": over_rows("read", node("read", "file", inside="each", path=SMALL_FILE, save_as="text")),
}


@contextmanager
def new_session(url=None):
    """At a new store that has `FLOWS` published: SQLite in a temporary folder, or the empty database at `url`."""
    with tempfile.TemporaryDirectory() as folder:
        location = url or str(Path(folder, "store.db"))
        Path(folder, SMALL_FILE).write_text("small")
        with closing(Store(location)) as store:
            schema.upgrade(store, "ada", PASSWORD)
        login = {"LOOMWIRE_DB": location, "LOOMWIRE_USER": "ada", "LOOMWIRE_PASSWORD": PASSWORD}
        own_key = {"LOOMWIRE_HOME": folder, "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring"}
        with patch.dict(os.environ, login | own_key), Session() as session:
            session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)
            for name, each in FLOWS.items():
                session.flows.publish(each, path=Path(folder, f"{name}.flow.json"))
            yield session


def used_bytes(store):
    pages, free, size = (sql(store, f"PRAGMA {name}")[0][0] for name in ("page_count", "freelist_count", "page_size"))
    return (pages - free) * size


def finished(session, run, steps):
    """The run's variables."""
    report = session.runs.show(run)
    assert (report.status, len(report.entries)) == ("succeeded", steps), report.error
    return report.variables


def count_in_memory(program):
    def count():
        debugger = Debugger.start(program, {}, "counting")
        assert debugger.run(goals.end()) is StopReason.END
        assert debugger.state.variables == FINAL

    return timed(count, STEPS)


def run_once(session, name, given, units):
    """The cost from starting a run to its end, and the run."""
    runs = []
    return timed(lambda: (runs.append(session.flows.start(name, given)), session.work()), units), runs[0]


def count_recorded(session):
    cost, run = run_once(session, "counting", {}, STEPS)
    assert finished(session, run, STEPS + 3) == FINAL
    return cost


def pause(session, count):
    runs = [session.flows.start("asking") for _ in range(count)]
    session.work()
    return runs


def approve(session, count, *, together=False):
    ids = [approval.id for approval in session.approvals.page(count)]
    for some in [ids] if together else ids:
        session.approvals.approve(some)


def check_resumed(session, runs):
    assert all(finished(session, run, 4) == {"a": 1, "b": 2} for run in runs)


def pause_and_resume(session, *, together=False):
    def both():
        runs.extend(pause(session, RUNS))
        approve(session, RUNS, together=together)
        session.work()

    runs = []
    cost = timed(both, RUNS)
    check_resumed(session, runs)
    return cost


def read_for_rows(session, count):
    """The cost for each row."""
    cost, run = run_once(
        session, "reading", {"rows": [{"id": n, "name": f"Customer {n}"} for n in range(count)]}, count
    )
    assert finished(session, run, count + 2)["text"] == "small"
    return cost
