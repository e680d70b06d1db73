"""The queue of mail to an approval's deciders, and their personal links.

A link's token is made when its mail is about to be sent, so the store only ever holds its hash.
"""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.store import runs
from loomwire_engine.store.columns import NOW
from loomwire_engine.store.statuses import ApprovalStatus, Right
from loomwire_engine.store.tables import accounts, approval_links, approvals, rights
from loomwire_engine.store.tables import approval_mails as mails
from loomwire_engine.store.triggers import hashed

_IS_PENDING = sa.exists().where(approvals.c.id == mails.c.approval, approvals.c.status == ApprovalStatus.PENDING)


class QueuedMail(NamedTuple):
    approval: int
    account: str
    address: str
    connection: str
    attempt: int
    token: str


class PersonalLink(NamedTuple):
    approval: int
    account: str


def reaches_someone(address: str | None) -> bool:
    """The domain `.invalid` is reserved for made-up addresses. A link that is sent there ends in a bounce or a log."""
    return address is not None and not address.lower().endswith(".invalid")


def enqueue(connection: sa.Connection, approval: int, run: int, deciders: tuple[str, ...], via: str) -> int:
    """For the deciders with an address; with none named, for all who may decide. Gives how many."""
    addressed = connection.execute(sa.select(accounts.c.name, accounts.c.email).where(accounts.c.email.is_not(None)))
    if deciders:
        names = [name for name, _ in addressed if name in deciders]
    else:
        names = [name for name, address in addressed if reaches_someone(address)]
        held, own = (
            set(connection.execute(sa.select(rights.c.account, rights.c.name))),
            runs.people_behind(connection, run),
        )
        names = [name for name in names if (name, Right.DECIDE) in held]
        names = [name for name in names if name not in own or (name, Right.DECIDE_OWN) in held]
    row = {"approval": approval, "connection": via, "attempts": 0, "reported": False}
    if names:
        connection.execute(mails.insert().values(due_at=NOW), [row | {"account": name} for name in names])
    return len(names)


def any_due(connection: sa.Connection) -> bool:
    return connection.scalar(sa.select(mails.c.approval).where(mails.c.due_at <= NOW).limit(1)) is not None


def claim(connection: sa.Connection, lease: timedelta) -> QueuedMail | None:
    """The next mail that is due, with a new link. If nothing is heard of it, it is due again after `lease`."""
    now = runs.now(connection)
    due = (
        sa.select(mails, accounts.c.email, approvals.c.status, approvals.c.deadline)
        .join_from(mails, accounts)
        .join_from(mails, approvals)
        .where(mails.c.due_at <= now)
        .order_by(mails.c.due_at)
        .limit(1)
        .with_for_update(skip_locked=True, of=mails)
    )
    while row := connection.execute(due).first():
        update = mails.update().filter_by(approval=row.approval, account=row.account)
        if row.email is None or row.status is not ApprovalStatus.PENDING or row.deadline <= now:
            connection.execute(update.values(due_at=None))
            continue
        connection.execute(update.values(due_at=now + lease, tried_at=now, attempts=row.attempts + 1))
        token, link = secrets.token_hex(20), {"approval": row.approval, "account": row.account}
        connection.execute(approval_links.insert().values(token_hash=hashed(token), **link))
        return QueuedMail(row.approval, row.account, row.email, row.connection, row.attempts + 1, token)
    return None


def finish_attempt(connection: sa.Connection, mail: QueuedMail, again_in: timedelta | None) -> None:
    """It changes nothing if the mail has since been queued anew, for another address."""
    due_at = None if again_in is None else runs.now(connection) + again_in
    update = mails.update().filter_by(approval=mail.approval, account=mail.account, attempts=mail.attempt)
    connection.execute(update.values(due_at=due_at))


def _neglected(before: datetime) -> sa.ColumnElement[bool]:
    return sa.and_(mails.c.due_at <= before, mails.c.attempts == 0, ~mails.c.reported)


def any_neglected(connection: sa.Connection, waited: timedelta, quiet: timedelta) -> bool:
    """Whether mail has `waited` so long for its first attempt, while no worker has tried any for `quiet`."""
    now = runs.now(connection)
    if connection.scalar(sa.select(mails.c.approval).where(_neglected(now - waited)).limit(1)) is None:
        return False
    return connection.scalar(sa.select(mails.c.approval).where(mails.c.tried_at > now - quiet).limit(1)) is None


def take_neglected(connection: sa.Connection, waited: timedelta) -> list[int]:
    """Their approvals, each given only once. The mail stays in the queue for as long as they are open."""
    connection.execute(mails.update().where(mails.c.due_at.is_not(None), ~_IS_PENDING).values(due_at=None))
    update = mails.update().where(_neglected(runs.now(connection) - waited)).values(reported=True)
    return sorted(set(connection.scalars(update.returning(mails.c.approval))))


def follow_address(connection: sa.Connection, account: str) -> None:
    """The links that went to an account's former address stop working, and what is still open is sent again."""
    connection.execute(approval_links.delete().filter_by(account=account))
    connection.execute(mails.update().where(mails.c.account == account, _IS_PENDING).values(due_at=NOW, attempts=0))


def find_link(connection: sa.Connection, token: str) -> PersonalLink | None:
    query = sa.select(approval_links.c.approval, approval_links.c.account).filter_by(token_hash=hashed(token))
    row = connection.execute(query).first()
    return PersonalLink(*row) if row else None
