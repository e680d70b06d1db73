"""What reaches a PostgreSQL server: addresses, the user's settings, and poolers."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from loomwire_engine.runtime import Session, Worker
from loomwire_engine.store import database, schema
from loomwire_engine.store.database import Store
from tests.engine.runtime.working import lines, posting, sleeping, started, together
from tests.servers.pgbouncer import pgbouncer
from tests.servers.web import closed_port
from tests.stores import PASSWORD, only_postgresql, refused, sql

pytestmark = only_postgresql

LIMITS = "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"


@pytest.mark.parametrize(
    "form",
    [
        "host={host} port={port} dbname={database} user={username} password={password}",
        " password = '{password}'\tuser={username} dbname={database} hostaddr={host} port={port} sslpassword=hush ",
        "host={host},{host} port={closed},{port} dbname={database} user={username} password={password}",
        "postgresql://{username}:{password}@{host}:{closed},{host}:{port}/{database}?target_session_attrs=read-write",
        "postgres:///{database}?host={host}&port={port}&user={username}&password={password}&sslpassword=hush",
        "postgresql+psycopg://{username}:{password}@{host}:{port}/{database}",
    ],
)
def test_each_form_of_address_reaches_the_store_and_shows_no_password(session, location, tmp_path, monkeypatch, form):
    run, url = session.runs.start(sleeping()), sa.make_url(location)
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    with closed_port() as closed, Session(form.format(closed=closed, **url._asdict())) as opened:
        assert [each.id for each in opened.runs.page()] == [run]
        assert url.database in opened.store.name
        assert url.password not in opened.store.name
        assert "hush" not in opened.store.name
    assert list(folder.iterdir()) == []


def test_a_service_file_names_the_server(store, location, tmp_path, monkeypatch):
    service = "[flows]\nhost={host}\nport={port}\ndbname={database}\nuser={username}\npassword={password}\n"
    (tmp_path / "services").write_text(service.format(**sa.make_url(location)._asdict()))
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    monkeypatch.setenv("PGHOST", str(tmp_path))  # the file comes first
    with Session("service=flows") as opened:
        assert opened.store.name == "service=flows"
    with refused("store_unavailable") as refusal:
        Session("service=absent")
    assert "absent" in str(refusal.value.reason)


def test_pgoptions_count_beside_our_own_limits(store, monkeypatch):
    assert sql(store, LIMITS) == [("20s", "15s")]
    sql(store, "CREATE SCHEMA flows")
    monkeypatch.setenv("PGOPTIONS", "-c search_path=flows -c lock_timeout=7s")
    with closing(Store()) as own:
        schema.upgrade(own, "ada", PASSWORD)
        assert sql(own, LIMITS) == [("7s", "15s")]
    with Session() as opened:
        started(opened, sleeping())
    assert sql(store, "SELECT (SELECT count(*) FROM flows.runs), (SELECT count(*) FROM public.runs)") == [(1, 0)]


def test_the_isolation_that_the_locks_rely_on_is_kept(store, monkeypatch):
    monkeypatch.setenv("PGOPTIONS", "-c default_transaction_isolation=serializable")
    with closing(Store()) as own:
        assert sql(own, "SHOW transaction_isolation") == [("read committed",)]


@pytest.mark.parametrize(("mode", "sessions"), [("session", 40), ("transaction", 2)])
def test_a_store_is_made_and_worked_through_pgbouncer(location, web, mode, sessions):
    with pgbouncer(location, mode, sessions=sessions) as pooled, closing(Store(pooled)) as other:
        schema.upgrade(other, "ada", PASSWORD)
        with Session(pooled, "ada", PASSWORD) as opened:
            ids = [opened.runs.start(posting(web, json="{{ run.id }}")) for _ in range(12)]
            for each in together(opened.work, lambda: Worker(other).work(once=True)):
                each.result()
            assert [lines(opened.runs.show(run)) for run in ids] == [["before", "after"]] * 12
    assert sorted(int(request.body) for request in web.requests) == ids


def test_behind_a_pooler_the_limits_hold_and_nothing_stays_in_its_session(session, store, location, monkeypatch):
    import psycopg

    run = started(session, sleeping()).run.id
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    with pgbouncer(location, "transaction", sessions=1) as pooled, Session(pooled) as impatient:
        with store.write() as other_program, refused("store_locked"):
            other_program.exec_driver_sql("UPDATE waits SET attempts = attempts")
            impatient.runs.cancel(run)
        for _ in range(8):  # the driver would prepare the statement by now
            assert sql(impatient.store, LIMITS) == [("50ms", "15s")]
        with psycopg.connect(pooled) as neighbour:
            assert neighbour.execute(LIMITS).fetchall() == [("0", "0")]
            assert neighbour.execute("SELECT name FROM pg_prepared_statements").fetchall() == []
