"""A worker hears of a due run without polling."""

from contextlib import closing

import pytest

from loomwire_engine.runtime import Session, worker
from loomwire_engine.store import wakeups
from loomwire_engine.store.database import Store
from loomwire_engine.store.statuses import Right
from tests.engine.runtime.working import PATIENCE, asking, eventually, sleeping, standing_worker
from tests.servers.pgbouncer import pgbouncer
from tests.stores import only_postgresql, sql

LISTENERS = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"


@pytest.fixture
def no_polls(monkeypatch):
    monkeypatch.setattr(worker, "POLL_SECONDS", 2 * PATIENCE)
    monkeypatch.setattr(wakeups, "QUIET_SECONDS", 0.001)


def reaches(session, run, status):
    return eventually(lambda: session.runs.show(run).status == status)


def start_and_approve(session, working):
    session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)
    try:
        eventually(lambda: working._polled_at)
        assert reaches(session, run := session.runs.start(asking()), "waiting")
        session.approvals.approve(session.approvals.page()[0].id)
        assert reaches(session, run, "succeeded")
    finally:
        working.stop()
        working.nudge()


def test_a_worker_hears_of_its_own_process(session, no_polls):
    with standing_worker(session.store) as working:
        start_and_approve(session, working)


@only_postgresql
def test_a_worker_hears_of_others_also_after_its_connection_was_lost(session, store, no_polls, monkeypatch):
    monkeypatch.setattr(wakeups, "RECONNECT_SECONDS", 0.01)
    with closing(Store()) as own, standing_worker(own) as working:
        [(first,)] = eventually(lambda: sql(store, LISTENERS))
        sql(store, f"SELECT pg_terminate_backend({first}, 5000)")
        eventually(lambda: sql(store, LISTENERS + " AND state = 'idle'"))
        start_and_approve(session, working)
    assert eventually(lambda: not sql(store, LISTENERS))


@only_postgresql
def test_behind_a_pooler_a_worker_polls_and_leaves_no_session_listening(store, location):
    with pgbouncer(location, "transaction", sessions=1) as pooled, Session(pooled) as far, standing_worker(far.store):
        with Session(pooled) as other:
            assert reaches(other, other.runs.start(sleeping()), "waiting")
        assert sql(far.store, "SELECT pg_listening_channels()") == []
