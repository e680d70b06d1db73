from contextlib import closing, suppress
from datetime import timedelta
from random import Random

import pytest
import sqlalchemy as sa

from loomwire_engine.runtime import Session, Worker
from loomwire_engine.store import database
from loomwire_engine.store.database import Store
from loomwire_engine.store.statuses import Right
from tests.engine.runtime.working import asking, eventually, run_out_claims, sleeping, standing_worker, started, worked
from tests.flows import flow, node
from tests.servers.web import closed_port
from tests.stores import only_postgresql, only_sqlite, refused, sql

LARGE = {"text": Random(0).randbytes(250_000).hex()}
COPYING = flow("start > copy", node("copy", "set", values={"copy": "{{ input.text }}!"}))


def fill_disk(store):
    """From now on the database gives this `Store` its own error for a full disk. Gives what makes room again."""
    if store.path:
        store.close()
        sa.event.listen(store.engine, "connect", lambda made, _: made.execute("PRAGMA max_page_count = 1"))
        return store.close
    body = "BEGIN RAISE disk_full; END"
    sql(store, f"CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
    sql(store, "CREATE TRIGGER no_room BEFORE INSERT ON blobs EXECUTE FUNCTION no_room()")
    return lambda: sql(store, "DROP FUNCTION no_room CASCADE")


def test_a_full_disk_is_named_and_what_was_committed_goes_on_later(session, store):
    run = session.runs.start(COPYING, LARGE)
    make_room = fill_disk(session.store)
    with refused("store_full"):
        session.runs.start(COPYING, {"text": LARGE["text"][::-1]})
    with refused("store_full"):
        Worker(session.store, lease=timedelta(milliseconds=400)).work(once=True)
    make_room()
    run_out_claims(store)
    with Session() as later:
        assert [each.id for each in later.runs.page()] == [run]
        assert worked(later, run).variables == {"copy": LARGE["text"] + "!"}


def test_a_locked_store_is_named_and_can_still_be_read(session, store, monkeypatch):
    run = started(session, sleeping()).run.id
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    with Session() as impatient:
        with store.write() as other_program:
            other_program.exec_driver_sql("UPDATE waits SET attempts = attempts")
            with refused("store_locked"):
                impatient.runs.cancel(run)
            assert impatient.runs.show(run).status == "waiting"
        impatient.runs.cancel(run)


@only_sqlite
@pytest.mark.parametrize("kept", [0, 4096], ids=["no database", "damaged pages"])
def test_a_damaged_file_is_named_and_left_as_it_is(session, store, kept):
    started(session, sleeping())
    session.close()
    store.close()
    whole = store.path.read_bytes()
    store.path.write_bytes(damaged := whole[:kept].ljust(len(whole), b"?"))
    with refused("store_damaged"), Session() as opened:
        opened.runs.page()
    assert store.path.read_bytes() == damaged


@only_sqlite
def test_damage_is_not_backed_up_as_if_all_were_well(session, store, tmp_path):
    started(session, sleeping())
    [(page,)] = sql(store, "SELECT rootpage FROM sqlite_master WHERE name = 'ledger'")
    session.close()
    store.close()
    with store.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"?" * 4096)
    with refused("store_damaged"):
        session.back_up(tmp_path / "copy.db")
    assert list(tmp_path.glob("copy*")) == []


def test_a_table_that_is_gone_is_named(session, store):
    sql(store, "DROP TABLE notices")
    with refused("store_unavailable") as refusal:
        session.notices.page()
    assert "notices" in str(refusal.value.reason)


@only_postgresql
def test_a_server_that_only_reads_is_named(store, location):
    with (
        Session(location + "?options=-c%20default_transaction_read_only%3Don") as replica,
        refused("store_unavailable"),
    ):
        replica.runs.start(sleeping())


@only_postgresql
def test_a_server_that_is_away_or_says_no_is_named_without_the_password(location):
    url = sa.make_url(location)
    with closed_port() as port:
        for wrong in (url.set(port=port), url.set(database="absent"), url.set(password="not-" + url.password)):
            with refused("store_unavailable") as refusal:
                Session(wrong.render_as_string(hide_password=False))
            assert url.password not in str(refusal.value.reason)


@only_postgresql
def test_a_mistyped_setting_in_the_url_is_named(location):
    with refused("store_setting_misspelt") as refusal:
        Session(location + "?sslmod=require")
    assert "sslmode" in str(refusal.value.reason)
    with refused("store_unavailable"):
        Session(location + "?connect_timeout=soon")


@only_postgresql
def test_a_standing_worker_outlasts_the_loss_of_its_connections(session, store):
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    with closing(Store()) as own, standing_worker(own):
        first = session.runs.start(sleeping())
        eventually(lambda: session.runs.show(first).status == "waiting")
        sql(store, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        session.runs.wake(first)
        assert eventually(lambda: session.runs.show(first).status == "succeeded")


@only_postgresql
def test_a_run_that_is_followed_outlasts_a_server_that_drops_idle_connections(session, store, monkeypatch):
    monkeypatch.setattr(database, "UNCHECKED_SECONDS", 0)
    session.users.grant("ada", Right.DECIDE, Right.DECIDE_OWN)
    run = session.runs.start(asking())
    session.work()
    with closing(Store()) as own:
        session.runs.wake(run)
        Worker(own, run=run).work(once=True)
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        sql(store, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        session.approvals.approve(session.approvals.page()[0].id)
        Worker(own, run=run).work()
    assert session.runs.show(run).status == "succeeded"


def test_a_write_is_all_or_nothing_on_connections_that_polls_have_used(session, store):
    started(session, sleeping())
    with closing(Store()) as own:
        with suppress(KeyError), own.quick_read():
            with own.quick_read(), own.quick_read():
                pass
            raise KeyError
        for _ in range(4):  # the pool hands them out in turn
            with suppress(KeyError), own.write() as connection:
                connection.exec_driver_sql("DELETE FROM waits")
                raise KeyError
    assert len(sql(store, "SELECT run FROM waits")) == 1


def test_each_poll_sees_what_was_committed_before_it(session, store):
    for expected in range(3):
        with store.quick_read() as connection:
            assert connection.exec_driver_sql("SELECT count(*) FROM runs").scalar() == expected
        session.runs.start(sleeping())
