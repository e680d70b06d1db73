"""Flows as they were when runs started on them. A version never changes."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

import sqlalchemy as sa

from loomwire_engine.flow import Flow, dump_flow, parse_flow
from loomwire_engine.store.columns import NOW
from loomwire_engine.store.database import Lock, insert, lock
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.tables import flow_versions, publications, repairs, runs
from loomwire_engine.values import dump_json
from loomwire_engine.walk import Program

_FIELDS = flow_versions.c["id", "name", "document", "folder", "author"]
_GET = Prepared(sa.select(*_FIELDS).where(flow_versions.c.id == sa.bindparam("version")))


@dataclass(frozen=True)
class Version:
    id: int
    name: str
    flow: Flow
    folder: Path
    author: str

    @cached_property
    def program(self) -> Program:
        return Program(self.flow)


def keep(connection: sa.Connection, flow: Flow, name: str, folder: Path, author: str) -> int:
    """Running one file many times stores it once."""
    row = {"name": name, "document": dump_flow(flow).decode(), "folder": str(folder), "author": author}
    digest = sha256(dump_json(row, compact=True).encode()).hexdigest()
    known = sa.select(flow_versions.c.id).where(flow_versions.c.digest == digest)
    lock(connection, Lock.VERSIONS, shared=True)  # so that it is not pruned before anything refers to it
    found: int | None = connection.scalar(known)
    if found is None:
        new = insert(connection, flow_versions).values(digest=digest, created_at=NOW, **row)
        connection.execute(new.on_conflict_do_nothing())
    return found or connection.execute(known).scalar_one()


def get(connection: sa.Connection, version: int) -> Version:
    return _parsed(*_GET.run(connection, {"version": version})[0])


@lru_cache(maxsize=64)
def _parsed(version: int, name: str, document: str, folder: str, author: str) -> Version:
    return Version(version, name, parse_flow(document, name), Path(folder), author)


def names(connection: sa.Connection) -> list[str]:
    return sorted(connection.scalars(sa.select(flow_versions.c.name).distinct()))


def remove_unused(connection: sa.Connection) -> None:
    lock(connection, Lock.VERSIONS)
    unused = (~sa.exists().where(table.c.version == flow_versions.c.id) for table in (runs, publications, repairs))
    connection.execute(flow_versions.delete().where(*unused))
