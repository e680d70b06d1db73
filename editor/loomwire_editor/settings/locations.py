"""Reaching a store that the window is not yet connected to. All of it runs in the background."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.runtime import Session
from loomwire_engine.store import schema
from loomwire_engine.store.database import Store


class Login(NamedTuple):
    location: str  # empty for the default
    database_password: str
    account: str
    password: str

    @property
    def address(self) -> str:
        """For connecting, and never for saving."""
        if "://" not in self.location:
            return self.location and str(Path(self.location).expanduser().absolute())
        with suppress(sa.exc.ArgumentError, ValueError):  # the store says what is wrong with it
            url = sa.make_url(self.location)
            return url.set(password=self.database_password or None).render_as_string(hide_password=False)
        return self.location


def without_passwords(address: str) -> str:
    if "://" not in address:
        return address
    url = sa.make_url(address)._replace(password=None)
    return url.difference_update_query([key for key in url.query if "password" in key]).render_as_string()


def try_out(login: Login) -> None:
    Session(login.address or None, login.account or None, login.password or None).close()


def upgrade(login: Login) -> None:
    """An empty store gets the login as its first account."""
    with closing(Store(login.address or None)) as store:
        schema.upgrade(store, login.account if login.password else None, login.password or None)
