"""What flows may name: servers, and secrets."""

from typing import Any

import sqlalchemy as sa

from loomwire_engine.store.database import insert
from loomwire_engine.store.tables import secret_names, servers


def all_servers(connection: sa.Connection) -> dict[str, dict[str, Any]]:
    return {row.name: row.settings for row in connection.execute(servers.select().order_by(servers.c.name))}


def save_server(connection: sa.Connection, name: str, settings: dict[str, Any]) -> None:
    row = insert(connection, servers).values(name=name, settings=settings)
    connection.execute(row.on_conflict_do_update(index_elements=["name"], set_={"settings": settings}))


def remove_server(connection: sa.Connection, name: str) -> None:
    connection.execute(servers.delete().where(servers.c.name == name))


def all_secret_names(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(secret_names.c.name)))


def add_secret_name(connection: sa.Connection, name: str) -> None:
    connection.execute(insert(connection, secret_names).values(name=name).on_conflict_do_nothing())


def remove_secret_name(connection: sa.Connection, name: str) -> None:
    connection.execute(secret_names.delete().where(secret_names.c.name == name))
