"""Reaching a store that the window is not yet connected to. All of it runs in the background."""

from contextlib import closing
from typing import NamedTuple

from loomwire_engine.runtime import Session
from loomwire_engine.store import schema
from loomwire_engine.store.address import file_path, is_server, with_password
from loomwire_engine.store.database import Store


class Login(NamedTuple):
    location: str  # empty for the default
    database_password: str
    account: str
    password: str

    @property
    def address(self) -> str:
        """For connecting, and never for saving. Raises `Refusal`."""
        if not is_server(self.location):
            return self.location and str(file_path(self.location))
        return with_password(self.location, self.database_password) if self.database_password else self.location


def try_out(login: Login) -> None:
    Session(login.address or None, login.account or None, login.password or None).close()


def upgrade(login: Login) -> None:
    """An empty store gets the login as its first account."""
    with closing(Store(login.address or None)) as store:
        schema.upgrade(store, login.account if login.password else None, login.password or None)
