"""Moving the store's keys between machines, and giving up one that is lost."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from loomwire_engine.runtime.service import Service
from loomwire_engine.store import accounts, keys
from loomwire_engine.store.statuses import AuditAction, Right
from loomwire_engine.values import format_iso
from loomwire_i18n import Reason, Refusal


@dataclass(frozen=True)
class StoreKey:
    id: str
    created_at: datetime
    lost: bool
    here: bool  # this machine has it

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "created_at": format_iso(self.created_at), "lost": self.lost, "here": self.here}


class StoreKeys(Service):
    """A keyring may ask its owner first, so none is read inside a transaction."""

    def all(self) -> list[StoreKey]:
        """Oldest first."""
        with self._store.read() as connection:
            rows = keys.all_keys(connection)
        return [StoreKey(*row, here=self._store.keys.find(row.id) is not None) for row in rows]

    def export(self) -> str:
        """The keys that this machine has, as one line. A store that has none yet gets its first."""
        with self._store.read() as connection:
            accounts.require(connection, self._account, Right.ADMIN)
        usable = [each.id for each in self.all() if each.here or not each.lost]
        held = (
            [key for key in map(self._store.keys.find, usable) if key] if usable else [self._store.keys.for_writing()]
        )
        if not held:
            raise keys.KeyMissing(usable[0])
        with self._acting(Right.ADMIN) as connection:
            keys.register(connection, held[0].id)
            accounts.audit(connection, self._account, AuditAction.KEY_EXPORTED, keys=[key.id for key in held])
        return ",".join(key.text for key in held)

    def take(self, text: str) -> list[str]:
        """Keeps on this machine what `export` gave on another. Gives the ids."""
        given, known = keys.parse_keys(text), {each.id for each in self.all()}
        if not given:
            raise Refusal(Reason("store_key_invalid"))
        for key in given:
            if key.id not in known:
                raise Refusal(Reason("store_key_unknown", key=key.id))
        for key in given:
            self._store.keys.keep(key)
            with self._store.write() as connection:
                keys.set_lost(connection, key.id, False)
        return [key.id for key in given]

    def give_up(self, key: str) -> None:
        """Lets the runs that wait for a lost key go on. A step that reads one of its values then fails."""
        found = next((each for each in self.all() if each.id == key), None)
        if found is None:
            raise Refusal(Reason("store_key_unknown", key=key[:80]))
        if found.here:
            raise Refusal(Reason("store_key_not_lost", key=key))
        with self._acting(Right.ADMIN) as connection:
            keys.set_lost(connection, key, True)
            accounts.audit(connection, self._account, AuditAction.KEY_GIVEN_UP, key=key)
