"""Reads a database's address, and finds the driver for it.

No refusal quotes an address, since any part of a mistyped one may be a password.
"""

import os
import re
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, NoSuchModuleError

from loomwire_engine.connections.database.driver import DatabaseDriver
from loomwire_engine.effects.connections import SettingInvalid
from loomwire_i18n import Reason, Refusal

if TYPE_CHECKING:
    from loomwire_engine.connections.database import DatabaseSettings

_SECRET = re.compile(r"password|passwd|pwd|secret|token", re.IGNORECASE)
_SECRET_INSIDE = re.compile(rf"({_SECRET.pattern})\s*=", re.IGNORECASE)
# An address that names no driver gets ours. So does one that names an asynchronous driver, which cannot serve here.
_POSTGRES = re.compile(r"postgres(ql)?(\+(psycopg|psycopg_async|asyncpg))?")
_MYSQL = re.compile(r"(mysql|mariadb)(\+(pymysql|aiomysql|asyncmy))?")
_PACKAGES = {"psycopg2": "psycopg2-binary", "MySQLdb": "mysqlclient", "mysql": "mysql-connector-python"}  # by module


def split_address(text: str) -> tuple[str, str]:
    """The address as it is kept and shown, and the password that was in it. Raises `SettingInvalid`."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise SettingInvalid("url", Reason("shape_database_address")) from None
    if not text.strip().isprintable():
        raise SettingInvalid("url", Reason("shape_one_line"))
    if url.get_backend_name() == "sqlite":
        return _anchored(url).render_as_string(), ""
    password = url.password or url.normalized_query.get("password", ("",))[-1]
    url = url._replace(password=None).difference_update_query(["password"])
    options = ((name, value) for name, values in url.normalized_query.items() for value in values)
    if "@" in f"{url.host}{url.database}" or any(
        _SECRET.search(name) or _SECRET_INSIDE.search(value) for name, value in options
    ):
        raise SettingInvalid("url", Reason("shape_password_astray"))
    return url.render_as_string(), password


def _anchored(url: URL) -> URL:
    """A SQLite file's path in full, so that it means the same to every worker."""
    if url.host or url.username:  # sqlite://books.db
        raise SettingInvalid("url", Reason("shape_database_address"))
    path = (url.database or "").removeprefix("file:" if "uri" in url.query else "")
    if path in ("", ":memory:"):
        return url.set(database=path)
    whole = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (Path's raises for "~nobody")
    return url.set(database=str(whole)).difference_update_query(["uri"])


def driver_for(settings: "DatabaseSettings", timeout: timedelta) -> DatabaseDriver:
    """Not yet connected. Raises `Refusal` if it is not installed."""
    url = make_url(settings.url)._replace(password=settings.password or None)
    if url.get_backend_name() == "sqlite":
        from loomwire_engine.connections.database.sqlite import SqliteDriver

        return SqliteDriver(url.set(drivername="sqlite"), timeout)
    if _POSTGRES.fullmatch(url.drivername):
        try:
            from loomwire_engine.connections.database.postgres import PostgresDriver
        except ImportError:
            raise Refusal(Reason("driver_missing", name="PostgreSQL", package='"psycopg[binary]"')) from None
        return PostgresDriver(url.set(drivername="postgresql+psycopg"), timeout)
    if _MYSQL.fullmatch(url.drivername):
        try:
            from loomwire_engine.connections.database.mysql import MysqlDriver
        except ImportError:
            raise Refusal(Reason("driver_missing", name=url.drivername, package='"PyMySQL[rsa]"')) from None
        return MysqlDriver(url.set(drivername="mysql+pymysql"), timeout)
    try:
        return DatabaseDriver(url, timeout)
    except NoSuchModuleError:
        raise Refusal(Reason("driver_unknown", name=url.drivername)) from None
    except ImportError as error:
        module = (error.name or url.get_driver_name()).partition(".")[0]
        raise Refusal(Reason("driver_missing", name=url.drivername, package=_PACKAGES.get(module, module))) from None
