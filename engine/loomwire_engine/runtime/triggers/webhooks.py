"""Turns a webhook's request into a run, whatever web server received it."""

from collections.abc import Callable
from hmac import compare_digest
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.kinds.trigger import On
from loomwire_engine.runtime.starting import checked_input, upload_files
from loomwire_engine.runtime.triggers.bodies import read_body, read_upload
from loomwire_engine.runtime.triggers.watch import fire
from loomwire_engine.store import inbox, triggers
from loomwire_engine.store.database import Store, StoreError
from loomwire_engine.store.triggers import TriggerRow
from loomwire_i18n import Reason, Refusal


class Hook(NamedTuple):
    trigger: TriggerRow
    token: str


class Webhooks:
    def __init__(self, store: Store, on_fired: Callable[[], None] = lambda: None) -> None:
        self._store, self._on_fired = store, on_fired

    def open(self, flow: str, token: str) -> Hook:
        """Comes before the body is read, so that a stranger's is never kept. Raises `Refusal`."""
        with self._store.read() as connection:
            return Hook(_unlocked(connection, flow, token), token)

    def accept(
        self,
        hook: Hook,
        body: bytes,
        content_type: str,
        key: str | None,
        content_encoding: str = "",
        disposition: str = "",
    ) -> int:
        """The run's id, once it is stored. Raises `Refusal`."""
        published = hook.trigger.publication
        try:
            given = read_upload(body, content_type, published.trigger.file_inputs, content_encoding, disposition)
            if given is None:
                given = read_body(
                    body, content_type, {each.name: each.type for each in published.inputs}, content_encoding
                )
            checked_input(published.version, given)
        except StoreError:
            raise
        except Refusal as refusal:
            return self._refuse(hook, key, refusal)
        upload_files(self._store, published.version.program, given)
        with self._store.write() as connection:
            # The lock makes two requests with one key take turns, and lets none slip past an `unpublish`.
            trigger = _unlocked(connection, published.name, hook.token, lock=True)
            run = triggers.run_with_key(connection, trigger.id, key) if key else None
            if run is None:
                run = fire(connection, trigger, given)
                if key:
                    triggers.note_key(connection, trigger.id, key, run)
        self._on_fired()
        return run

    def _refuse(self, hook: Hook, key: str | None, refusal: Refusal) -> int:
        """A request that an earlier version took is still answered with its run."""
        with self._store.read() as connection:
            if key and (run := triggers.run_with_key(connection, hook.trigger.id, key)):
                return run
        if hook.trigger.trouble is None:  # senders seldom pass a refusal on, so the inbox hears of a version's first
            with self._store.write() as connection:
                if triggers.advance(connection, hook.trigger, trouble=refusal.reason.code):
                    inbox.add_trigger_notice(connection, hook.trigger.publication.name, refusal.reason)
        raise refusal


def _unlocked(connection: sa.Connection, flow: str, token: str, *, lock: bool = False) -> TriggerRow:
    trigger = triggers.find(connection, flow, On.WEBHOOK, lock=lock)
    if trigger is None:
        raise Refusal(Reason("hook_unknown"))
    if not compare_digest(triggers.hashed(token), trigger.token_hash or ""):
        raise Refusal(Reason("hook_token_wrong"))
    return trigger
