import os
import sqlite3
import stat
from contextlib import closing

import pytest

from loomwire_engine.runtime import Session
from loomwire_engine.store import schema
from loomwire_engine.store.database import Store
from tests.engine.runtime.working import sleeping
from tests.stores import only_sqlite, refused, sql

pytestmark = only_sqlite


@pytest.fixture
def open_umask():
    if os.name != "posix":
        pytest.skip("only POSIX has modes")
    before = os.umask(0)
    yield
    os.umask(before)


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.glob("*.db*")}


def test_a_new_store_its_journals_and_its_backups_are_private(open_umask, location, tmp_path):
    with Session() as session:
        session.runs.start(sleeping())
        session.back_up(tmp_path / "copy.db")
        assert modes(tmp_path) == dict.fromkeys(["store.db", "store.db-wal", "store.db-shm", "copy.db"], 0o600)


def test_a_store_made_by_an_upgrade_through_a_link_is_private(open_umask, location, tmp_path):
    (tmp_path / "link").symlink_to(location)
    with closing(Store(tmp_path / "link")) as store:
        schema.upgrade(store)
    assert modes(tmp_path) == {"store.db": 0o600}


def test_a_store_that_its_owner_has_shared_stays_so(open_umask, location, tmp_path):
    Session().close()
    (tmp_path / "store.db").chmod(0o660)
    with Session() as session:
        session.runs.start(sleeping())
        assert set(modes(tmp_path).values()) == {0o660}


def test_a_commit_goes_through_the_cache_of_the_drive(store):
    assert sql(store, "PRAGMA fullfsync") == [(1,)]


def test_an_old_sqlite_is_named_before_any_file_is_made(location, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with refused("sqlite_too_old") as refusal:
        Session()
    assert "SQLite 3.35 or later, and this Python has 3.34.1" in str(refusal.value.reason)
    assert modes(tmp_path) == {}
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    Session().close()
