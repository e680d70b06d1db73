"""Fixtures that run a test once on SQLite and once on PostgreSQL. A folder's conftest imports them all."""

import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial

import pytest
import sqlalchemy as sa
from argon2 import PasswordHasher

from loomwire_engine.runtime import Session
from loomwire_engine.store import accounts, schema, tables
from loomwire_engine.store.database import Store
from loomwire_engine.values.zstd import zstd
from loomwire_i18n import Refusal
from tests.servers.postgres import shared_cluster
from tests.servers.web import web_service

PASSWORD = "open sesame"

only_sqlite = pytest.mark.parametrize("location", ["sqlite"], indirect=True)
only_postgresql = pytest.mark.parametrize("location", ["postgresql"], indirect=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path, monkeypatch):
    """A database, which `LOOMWIRE_DB` names. It is empty unless the test asks for `store`."""
    monkeypatch.setattr(accounts, "PasswordHasher", partial(PasswordHasher, time_cost=1, memory_cost=8, parallelism=1))
    # Hundreds of tests lose a worker, and none should wait for it.
    monkeypatch.setattr("loomwire_engine.runtime.worker.GRACE_SECONDS", 0)
    monkeypatch.setattr("loomwire_engine.runtime.worker.GRACE_AFTER_GAP_SECONDS", 0)
    with ExitStack() as stack:
        found = str(tmp_path / "store.db")
        if request.param == "postgresql":
            cluster = shared_cluster(request.config)
            options = f"TEMPLATE {_new_store(cluster)}" if "store" in request.fixturenames else ""
            found = stack.enter_context(cluster.database(options))
        monkeypatch.setenv("LOOMWIRE_DB", found)
        yield found


@cache
def _new_store(cluster):
    """The name of a database to copy, which is quicker than to make the tables again."""
    cluster.execute("CREATE DATABASE new_store")
    with closing(Store(cluster.url("new_store"))) as made:
        schema.upgrade(made, "ada", PASSWORD)
    return "new_store"


@pytest.fixture
def store(location, monkeypatch):
    """A new store. The environment logs in to its first account, `ada`."""
    monkeypatch.setenv("LOOMWIRE_USER", "ada")
    monkeypatch.setenv("LOOMWIRE_PASSWORD", PASSWORD)
    with closing(Store(location)) as made:
        schema.upgrade(made, "ada", PASSWORD)
        yield made


@pytest.fixture
def session(store):
    with Session() as opened:
        yield opened


@pytest.fixture
def person(session):
    """Adds an account with the rights given, and gives its session."""
    with ExitStack() as stack:

        def add(name, *rights):
            session.users.add(name, PASSWORD)
            session.users.grant(name, *rights)
            return stack.enter_context(Session(user=name))

        yield add


@pytest.fixture
def web():
    with web_service() as service:
        yield service


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.reason.code == code
    assert "{{" not in str(caught.value.reason)


def sql(store, statement, **values):
    """Behind Loomwire's back. Gives the rows, if there are any."""
    with store.write() as connection:
        result = connection.execute(sa.text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else None


def readable(store):
    """All that someone without the key can get out of the store: its files, its rows, and its blobs unpacked."""
    found = []
    if store.path:  # by another process, since closing the file here would drop SQLite's locks
        files = store.path.parent.glob(f"{store.path.name}*")
        found.append(subprocess.run(["cat", *files], capture_output=True, check=True).stdout)
    with store.read() as connection:
        for name in sa.inspect(connection).get_table_names():
            found += [repr(row).encode() for row in connection.execute(sa.text(f"SELECT * FROM {name}"))]
        for content in connection.scalars(sa.select(tables.blob_pieces.c.content)):
            with suppress(zstd.ZstdError):
                found.append(zstd.decompress(content))
    return b"".join(found)
