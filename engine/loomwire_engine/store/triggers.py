"""Each published flow's trigger: how far it has fired, and its token.

A worker reads a trigger, looks at the clock or the folder, and then writes with `advance`, which fails if anything
has changed since the read. The runs are started in that transaction, so that a firing gives one or none at all.
"""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

import sqlalchemy as sa

from loomwire_engine.kinds.trigger import On
from loomwire_engine.store import keys, publications, runs, tables
from loomwire_engine.store.keys import EncryptionKeys
from loomwire_engine.store.prepared import Prepared
from loomwire_engine.store.publications import Publication
from loomwire_engine.store.tables import hook_keys, seen_files, triggers
from loomwire_engine.values.cron import Schedule

_LINK_CONTEXT = b"form link"


class LinkToken(NamedTuple):
    """Of a public form. Any worker checks its hash, and it is encrypted too, since it is handed out again and again."""

    hash: str
    key: str
    cipher: str

    def reveal(self, held: EncryptionKeys) -> str | None:
        """None on a machine that lacks the key."""
        key = held.find(self.key)
        return key.decrypt(bytes.fromhex(self.cipher), _LINK_CONTEXT).decode() if key else None


@dataclass(frozen=True)
class TriggerRow:
    id: int
    revision: int
    publication: Publication
    fired_until: datetime
    former_schedules: list[tuple[Schedule, datetime]]  # each with the instant at which it was replaced
    token_hash: str | None
    trouble: str | None
    link_token: LinkToken | None = None


_NAMED = triggers.c.flow == sa.bindparam("the_flow")
_FIND = triggers.select().where(_NAMED)
_LOCK = _FIND.with_for_update()
_READ, _READ_LOCKED = Prepared(_FIND), Prepared(_LOCK)
_CHANGE = triggers.update().where(_NAMED).values(revision=triggers.c.revision + 1)
_ADVANCE = _CHANGE.where(triggers.c.revision == sa.bindparam("read_at"))
_SERVED = (
    sa.select(triggers.c.flow, triggers.c.revision)
    .join(tables.publications, (tables.publications.c.name == triggers.c.flow) & tables.publications.c.live)
    .where(triggers.c.type == sa.bindparam("on"))
    .where(tables.publications.c.pool.in_(sa.bindparam("pools", expanding=True)))
)
_KEYED = Prepared(
    sa.select(hook_keys.c.run).filter_by(trigger=sa.bindparam("trigger"), key_hash=sa.bindparam("key_hash"))
)
_ADD_KEY = Prepared(hook_keys.insert())


def hashed(text: str) -> str:
    """A token is 256 random bits, so it needs no slow hash."""
    return sha256(text.encode(errors="surrogatepass")).hexdigest()


def arm(connection: sa.Connection, new: Publication, last: Publication | None) -> None:
    """`last` is the publication before it. A schedule that goes on keeps its place, and a new one starts now."""
    config, before = new.trigger, last.trigger.schedule if last and last.live else None
    row = connection.execute(_LOCK, {"the_flow": new.name}).first()
    now = runs.now(connection)
    state: dict[str, Any] = {"type": config.on, "trouble": None}
    if not config.is_public:
        state["link_token"] = None
    if not (row and before and config.schedule):
        state |= {"fired_until": now, "former_schedules": []}
    elif before != config.schedule:
        owed = [each for each in row.former_schedules if datetime.fromisoformat(each[2]) > row.fired_until]
        state["former_schedules"] = [*owed, [before.cron, before.timezone, now.isoformat()]]
    if row:
        connection.execute(_CHANGE, {"the_flow": new.name} | state)
    else:
        connection.execute(triggers.insert(), {"flow": new.name, "revision": 1} | state)


def disarm(connection: sa.Connection, flow: str) -> None:
    connection.execute(_CHANGE, {"the_flow": flow, "type": On.MANUAL})


def issue_token(connection: sa.Connection, flow: str, *, replace: bool) -> str | None:
    """None for a flow that is no webhook, or that keeps the token which it has."""
    token = secrets.token_hex(32)
    change = _CHANGE.where(triggers.c.type == On.WEBHOOK, sa.true() if replace else triggers.c.token_hash.is_(None))
    return token if connection.execute(change, {"the_flow": flow, "token_hash": hashed(token)}).rowcount else None


def issue_link_token(connection: sa.Connection, flow: str, held: EncryptionKeys, *, replace: bool) -> str | None:
    """None for a form that keeps the one which it has."""
    if not replace and connection.execute(_FIND, {"the_flow": flow}).one().link_token:
        return None
    token, key = secrets.token_hex(16), held.for_writing()
    stored = LinkToken(hashed(token), key.id, key.encrypt(token.encode(), _LINK_CONTEXT).hex())
    connection.execute(_CHANGE, {"the_flow": flow, "link_token": list(stored)})
    keys.register(connection, key.id)
    return token


def revisions(connection: sa.Connection, on: On, pools: Collection[str]) -> dict[str, int]:
    """Of the triggers of one type, by flow."""
    return {row.flow: row.revision for row in connection.execute(_SERVED, {"on": on, "pools": list(pools)})}


def find(connection: sa.Connection, flow: str, on: On, *, lock: bool = False) -> TriggerRow | None:
    row = (_READ_LOCKED if lock else _READ).first(connection, {"the_flow": flow})
    if row is None:
        return None
    trigger, _, its_type, revision, fired_until, schedules, token_hash, trouble, link = row
    if its_type is not on:
        return None
    former = [(Schedule(cron, zone), datetime.fromisoformat(until)) for cron, zone, until in schedules]
    publication, link_token = publications.get(connection, flow), LinkToken(*link) if link else None
    return TriggerRow(trigger, revision, publication, fired_until, former, token_hash, trouble, link_token)


def advance(connection: sa.Connection, read: TriggerRow, **changes: Any) -> bool:
    """False, with nothing changed, if another worker or a `publish` came first."""
    identity = {"the_flow": read.publication.name, "read_at": read.revision}
    if former := changes.get("former_schedules"):
        changes["former_schedules"] = [[each.cron, each.timezone, until.isoformat()] for each, until in former]
    return bool(connection.execute(_ADVANCE, identity | changes).rowcount)


def stamps_seen(connection: sa.Connection, trigger: int, folder: str) -> dict[str, str]:
    query = sa.select(seen_files.c.name, seen_files.c.stamp).filter_by(trigger=trigger, folder_hash=hashed(folder))
    return {row.name: row.stamp for row in connection.execute(query)}


def files_seen_elsewhere(connection: sa.Connection, trigger: int, folder: str) -> set[tuple[str, str]]:
    """The name and the stamp of each, from every other folder that the trigger has watched."""
    query = sa.select(seen_files.c.name, seen_files.c.stamp).filter_by(trigger=trigger)
    return {
        (row.name, row.stamp) for row in connection.execute(query.where(seen_files.c.folder_hash != hashed(folder)))
    }


def note_files(connection: sa.Connection, trigger: int, folder: str, stamps: Mapping[str, str | None]) -> None:
    """A file with no stamp is forgotten."""
    place = {"trigger": trigger, "folder_hash": hashed(folder)}
    connection.execute(seen_files.delete().filter_by(**place).where(seen_files.c.name.in_(stamps)))
    if rows := [place | {"name": name, "stamp": stamp} for name, stamp in stamps.items() if stamp]:
        connection.execute(seen_files.insert(), rows)


def run_with_key(connection: sa.Connection, trigger: int, key: str) -> int | None:
    row = _KEYED.first(connection, {"trigger": trigger, "key_hash": hashed(key)})
    return row[0] if row else None


def note_key(connection: sa.Connection, trigger: int, key: str, run: int) -> None:
    _ADD_KEY.run(connection, {"trigger": trigger, "key_hash": hashed(key), "run": run})
