import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from loomwire_engine.runtime import Session
from loomwire_engine.store import schema, tables
from loomwire_engine.store.database import Store
from tests.engine.runtime.working import asking, started, together
from tests.servers.postgres import shared_cluster
from tests.stores import PASSWORD, only_postgresql, only_sqlite, refused, sql


def shape(connection):
    inspector = sa.inspect(connection)
    parts = (inspector.get_columns, inspector.get_pk_constraint, inspector.get_foreign_keys, inspector.get_indexes)
    found = {name: json.dumps([part(name) for part in parts], default=str) for name in inspector.get_table_names()}
    del found["alembic_version"]
    if connection.dialect.name == "sqlite":
        query = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        return found, sorted(connection.exec_driver_sql(query).scalars())
    return found


def contents(store):
    with store.read() as connection:
        names = sa.inspect(connection).get_table_names()
    return store.path.read_bytes() if store.path else {name: sql(store, f"SELECT * FROM {name}") for name in names}


def test_migrating_gives_the_schema_of_a_fresh_store(store):
    with store.write() as connection:
        fresh = shape(connection)
        tables.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        schema.migrate(connection)
        assert shape(connection) == fresh
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    assert schema.revision(store) == schema.REVISIONS[-1]


def test_a_newer_store_is_refused_untouched(store):
    sql(store, "UPDATE alembic_version SET version_num = '9999'")
    before = contents(store)
    for opening in (Session, lambda: schema.upgrade(store)):
        with refused("store_newer"):
            opening()
    assert contents(store) == before


@pytest.mark.parametrize("revision", [None, "ae1027a6acf", "0001"])
def test_the_database_of_another_program_is_refused_untouched(location, revision):
    with closing(Store()) as store:
        sql(store, "CREATE TABLE recipes (name TEXT)")
        if revision:
            sql(store, "CREATE TABLE alembic_version (version_num TEXT)")
            sql(store, "INSERT INTO alembic_version VALUES (:revision)", revision=revision)
        before = contents(store)
        for opening in (Session, lambda: schema.upgrade(store, "ada", PASSWORD)):
            with refused("store_foreign"):
                opening()
        assert contents(store) == before


def test_many_can_make_one_store_together(location):
    def make():
        with closing(Store()) as store:
            schema.upgrade(store, "ada", PASSWORD)
            return sql(store, "SELECT name FROM accounts")

    assert [each.result() for each in together(*[make] * 4)] == [[("ada",)]] * 4


@only_postgresql
def test_a_shared_store_is_made_only_on_request_and_with_a_password(location):
    with refused("store_needs_upgrade") as refusal:
        Session()
    assert sa.make_url(location).password not in str(refusal.value.reason)
    with closing(Store()) as store:
        with refused("first_password_missing"):
            schema.upgrade(store)
        assert contents(store) == {}


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_cannot_hold_all_text_is_refused(request, encoding):
    database = shared_cluster(request.config).database(f"TEMPLATE template0 ENCODING {encoding}")
    with database as url, closing(Store(url)) as store, refused("store_not_utf8"):
        schema.upgrade(store, "ada", PASSWORD)


@only_sqlite
def test_an_older_file_is_backed_up_and_then_migrated(store, monkeypatch):
    old, backups = schema.REVISIONS[-1], []
    monkeypatch.setattr(schema, "REVISIONS", [*schema.REVISIONS, "9999"])
    monkeypatch.setattr(schema, "migrate", lambda _: backups.extend(store.path.parent.glob("*.backup")))
    Session().close()
    [backup] = backups
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [(old,)]


@only_sqlite
def test_a_backup_is_a_store_in_which_runs_go_on(session, tmp_path):
    run, target = started(session, asking()).run.id, tmp_path / "copy.db"
    session.back_up(target)
    session.runs.cancel(run)
    with refused("backup_exists"):
        session.back_up(target)
    with refused("file_unwritable"):
        session.back_up(tmp_path / "no such folder" / "copy.db")
    with Session(target) as copy:
        assert (copy.runs.show(run).status, len(copy.approvals.page())) == ("waiting", 1)


def test_a_backup_needs_admin(person, tmp_path):
    with refused("right_missing"):
        person("onlooker").back_up(tmp_path / "copy.db")


@only_postgresql
def test_a_shared_store_is_left_to_pg_dump(session, tmp_path):
    with refused("backup_needs_pg_dump"):
        session.back_up(tmp_path / "copy.db")


@pytest.mark.parametrize("wrong", ["mysql://127.0.0.1/x", "sqlite://", "://", "postgresql://127.0.0.1:port/x"])
def test_a_location_that_makes_no_sense_is_refused(wrong):
    with refused("store_location_invalid"):
        Session(wrong)


def test_a_folder_is_no_store(tmp_path):
    with refused("store_unavailable"):
        Session(Path(tmp_path))
