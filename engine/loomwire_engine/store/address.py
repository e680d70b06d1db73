"""The address of a store: a file's path, or whatever libpq takes for a PostgreSQL server.

No refusal quotes an address that could not be read, since any part of it may be a password.
"""

import re
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import quote, unquote, unquote_to_bytes

from loomwire_i18n import Reason, Refusal

_SECRET = r"\w*password|\w*secret|scram_\w+_key"
_KEYWORD = (
    rf"{_SECRET}|host|hostaddr|port|dbname|user|service|passfile|options|replication|require\w+|\w+_timeout"
    r"|(ssl|gss|krb|oauth|keepalives|client_|channel_|target_|load_)\w*|\w*application_name|\w+_protocol_version"
)
# Mistyped ones count too, or they would become a file with a password in its name. `year=2030.db` is a file.
_SERVER = re.compile(rf"""[\s"']*(postgres(ql)?:|({_KEYWORD})\s*=|\w[\w ]*=.*[\s;]\w+\s*=)|.*://""", re.I | re.S)
_SQLITE_URL = re.compile(r"sqlite(?:\+\w+)?:///([^?]+)")
_URL = re.compile(
    r"""postgres(?:ql)?(?:\+\w+)?://
    (?: (?P<user>[^:/?\[]*)
        # A password may hold a bare / or ?, unless it then reads as a port, a database and a query.
        (?: :(?!\d*(?:,[^/?@]*)?(?:/[^?@]*)?\?\w+=) (?P<password>[^@]*) )?
    @ )?
    (?P<place>[^?]*) (?:\?(?P<query>.*))?""",
    re.X | re.S,
)


def is_server(address: str) -> bool:
    """Whether the address is meant for a server, valid or not."""
    return bool(_SERVER.match(address)) and not _SQLITE_URL.match(address)


def file_path(address: str) -> Path | None:
    """None for a server."""
    if is_server(address):
        return None
    url = _SQLITE_URL.match(address)
    try:
        return Path(unquote(url[1]) if url else address).expanduser().absolute()
    except RuntimeError:  # ~name, of no user
        raise Refusal(Reason("store_location_invalid")) from None


def parameters(address: str) -> dict[str, str]:
    """A server's connection parameters, as libpq reads them. Raises `Refusal`."""
    try:
        from psycopg import ProgrammingError, conninfo, pq
    except ImportError:
        raise Refusal(Reason("postgres_driver_missing")) from None
    invalid = Refusal(Reason("store_location_invalid"))
    try:
        url = _Url.read(address)
        found = {key: str(value) for key, value in conninfo.conninfo_to_dict(str(url or address)).items()}
    except UnicodeError:
        raise invalid from None
    except ProgrammingError:
        known = [option.keyword.decode() for option in pq.Conninfo.parse(b"")]
        for key in re.findall(r"(?:^|[\s?&])(\w+)\s*=", address):
            if key not in known and (near := get_close_matches(key.lower(), known, n=1, cutoff=0.75)):
                raise Refusal(Reason("store_setting_misspelt", setting=near[0])) from None
        raise invalid from None
    # Each of these is a password that has slipped into another part, which would be shown, and sent to a name server.
    shown = (value for key, value in found.items() if not _is_secret(key))
    if (
        "\0" in address
        or not re.fullmatch(r"[\d, ]*", found.get("port", ""))
        or (url and re.match(r"[^/]*@|.*@.*/", url.place))
        or "://" in found.get("dbname", "")
        or any(re.search(rf"\b({_SECRET})\s*=", value, re.I) for value in shown)
    ):
        raise invalid
    return found


def without_passwords(address: str) -> str:
    """For showing and for saving. Raises `Refusal`."""
    if not is_server(address):
        return address
    public = {key: value for key, value in parameters(address).items() if not _is_secret(key)}
    if url := _Url.read(address):
        url.password, url.query = "", [(key, value) for key, value in url.query if not _is_secret(key)]
        return str(url)
    return _keywords(public) or "postgresql://"


def with_password(address: str, password: str) -> str:
    """A server's address with this password in place of its own. Raises `Refusal`."""
    found = parameters(address)
    if url := _Url.read(address):
        url.query.append(("password", quote(password, safe="", errors="replace")))  # the last one counts
        return str(url)
    return _keywords(found | {"password": password})


def _is_secret(key: str) -> bool:
    return re.fullmatch(_SECRET, key) is not None


def _keywords(found: dict[str, str]) -> str:
    from psycopg.conninfo import make_conninfo

    return make_conninfo("", **found)


class _Url:
    """A URL in its parts, with the characters escaped that people leave bare and that libpq would misread."""

    def __init__(self, parts: dict[str, str]) -> None:
        self.user, self.password, self.place = _escaped(parts["user"]), _escaped(parts["password"]), parts["place"]
        self.query: list[tuple[str, str]] = []
        for key, _, value in (pair.partition("=") for pair in parts["query"].split("&") if pair):
            # The window has saved the spaces of `options` as +, which is no space to libpq.
            value = value.replace("+", " ") if key == "options" else value
            self.query.append((unquote(key), _escaped(value, safe="/,:")))

    @classmethod
    def read(cls, address: str) -> "_Url | None":
        found = _URL.fullmatch(address.strip())
        return cls(found.groupdict("")) if found else None

    def __str__(self) -> str:
        login = f"{self.user}:{self.password}" if self.password else self.user
        query = "&".join(f"{quote(key)}={value}" for key, value in self.query)
        return f"postgresql://{login and login + '@'}{self.place}{query and '?' + query}"


def _escaped(text: str, safe: str = "") -> str:
    return quote(unquote_to_bytes(text), safe=safe)


def password_variables(location: str) -> tuple[str, ...]:
    """The variables of the environment that may open this store, beside Loomwire's own."""
    return () if file_path(location) else ("PGPASSWORD",)
