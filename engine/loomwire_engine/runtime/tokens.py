"""Keeps a connection's OAuth token in the store, and renews it so that no refresh token is spent twice."""

import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from typing import NoReturn
from uuid import uuid4

import sqlalchemy as sa

from loomwire_engine.connections.oauth import OAuthSettings
from loomwire_engine.connections.tokens import REQUEST_SECONDS, OAuthToken, TokenRefused, client_token, refreshed_token
from loomwire_engine.store import connections, inbox
from loomwire_engine.store.connections import ConnectionRow
from loomwire_engine.store.database import Store, StoreError
from loomwire_i18n import Reason, Refusal

RENEWAL_LEASE = timedelta(seconds=4 * REQUEST_SECONDS)  # connecting, sending and reading each have that long
POLL_SECONDS = 0.05


class TokenKeeper:
    """One worker takes a lease on the row and asks the provider. The others wait, and use what it stores."""

    def __init__(self, store: Store, row: ConnectionRow, settings: OAuthSettings) -> None:
        self._store, self._opened, self._settings = store, row, settings

    def __call__(self, rejected: str | None) -> str:
        try:
            return self._access_token(rejected)
        except StoreError as trouble:  # nothing has been sent, so this must not leave the step in doubt
            raise self._not_now(trouble.reason) from None

    def _access_token(self, rejected: str | None) -> str:
        give_up = time.monotonic() + 2 * RENEWAL_LEASE.total_seconds()
        while time.monotonic() < give_up:
            row, token = self._read()
            usable = token.access if token and token.access != rejected and not token.has_expired else None
            can_renew = not self._settings.signs_in or (token and token.refresh)
            if token and usable and not (token.is_due and can_renew):
                return usable
            if not can_renew:
                self._give_up(row, Reason("sign_in_needed", name=row.name))
            asked_at = time.monotonic()
            with self._store.write() as connection:
                has_lease = connections.begin_renewal(connection, row, RENEWAL_LEASE)
            if has_lease and time.monotonic() - asked_at < REQUEST_SECONDS:  # a stalled process may have lost it
                return self._renew(row, token, usable)
            if usable:
                return usable
            time.sleep(POLL_SECONDS)
        raise self._not_now(Reason("token_being_renewed"))

    def _read(self) -> tuple[ConnectionRow, OAuthToken | None]:
        with self._store.read() as connection:
            row = connections.find(connection, self._opened.name)
        if row is None or row.sealed != self._opened.sealed:  # its token may be for another service now
            raise self._not_now(Reason("connection_changed"))
        return row, OAuthToken(**connections.unseal(self._store, row, row.token)) if row.token else None

    def _renew(self, row: ConnectionRow, old: OAuthToken | None, usable: str | None) -> str:
        try:
            if self._settings.signs_in:
                assert old
                assert old.refresh
                token = refreshed_token(self._settings, old.refresh)
            else:
                token = client_token(self._settings)
        except Refusal as refusal:
            if isinstance(refusal, TokenRefused) and refusal.revoked and self._settings.signs_in:
                self._give_up(row, Reason("sign_in_needed", name=row.name), token=None, revision=uuid4().hex)
            self._write(lambda connection: connections.change(connection, row, renewing_until=None))
            if usable:
                return usable
            if isinstance(refusal, TokenRefused):
                self._give_up(row, refusal.reason)
            raise
        sealed = seal_token(self._store, row, token)
        self._write(lambda connection: keep_token(connection, row, sealed))
        return token.access

    def _give_up(self, row: ConnectionRow, trouble: Reason, **columns: object) -> NoReturn:
        def tell(connection: sa.Connection) -> None:
            if connections.note_trouble(connection, row, trouble):
                inbox.add_connection_notice(connection, row.name, trouble)
            if columns:
                connections.change(connection, row, renewing_until=None, **columns)

        self._write(tell)
        raise Refusal(trouble)

    def _write(self, write: Callable[[sa.Connection], object]) -> None:
        """A new refresh token exists nowhere else, so this outlasts a store that is briefly away."""
        give_up = time.monotonic() + RENEWAL_LEASE.total_seconds()
        while True:
            try:
                with self._store.write() as connection:
                    write(connection)
                return
            except StoreError:
                if time.monotonic() > give_up:
                    raise
                time.sleep(1)

    def _not_now(self, detail: Reason | str) -> Refusal:
        return Refusal(Reason("service_unavailable", target=self._opened.name, detail=detail))


def seal_token(store: Store, row: ConnectionRow, token: OAuthToken) -> bytes:
    return connections.seal(connections.key_of(store, row), row.name, asdict(token))


def keep_token(connection: sa.Connection, row: ConnectionRow, sealed: bytes) -> bool:
    """False if the connection has changed meanwhile."""
    kept = connections.change(connection, row, token=sealed, revision=uuid4().hex, renewing_until=None, trouble=None)
    if kept:
        inbox.dismiss_connection_notices(connection, row.name)
    return kept
